"""InfGNN, the graph attention network of Teng et al. (2021), and their Embedding index."""

from .infgnn import Embedding, embedding_index, train, trained

__all__ = ["Embedding", "embedding_index", "train", "trained"]
