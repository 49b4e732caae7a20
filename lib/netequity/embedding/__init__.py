"""InfGNN, the graph attention network of Teng et al. (2021), and their Embedding index."""

from .settings import AUTHORS, DEFAULT, PLAIN, Settings
from .training import Embedding, embedding_index, train, trained

__all__ = [
    "AUTHORS",
    "DEFAULT",
    "PLAIN",
    "Embedding",
    "Settings",
    "embedding_index",
    "train",
    "trained",
]
