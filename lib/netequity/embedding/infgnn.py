"""The equations of InfGNN: its layers, its score and its loss.

Each has two forms. "paper" is our reading of Teng et al.'s prose. "code" is what their public
training script computes, including the places where it departs from that prose.
"""

from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd.scipy.special import expit
from autograd.tracer import getval

from .graph import SAMPLES, Graph
from .settings import Settings
from .sparse_grad import Pairs, add_up, dots, mix, softmax, take

TERMS = ("proximity", "influence", "sparsity", "size")
_WIDTH = 16


def initial(graph: Graph, settings: Settings, random: np.random.Generator) -> dict[str, Any]:
    """Random starting values: a matrix and an attention vector for each head, and two vectors."""

    def drawn(shape: tuple[int, ...], inputs_and_outputs: int) -> np.ndarray:
        xavier = 2 / inputs_and_outputs**0.5  # Xavier's rule, with a gain of √2
        return random.normal(0, xavier if settings.form == "code" else _WIDTH**-0.5, shape)

    def head(inputs: int) -> tuple[np.ndarray, np.ndarray]:
        return drawn((inputs, _WIDTH), inputs + _WIDTH), drawn((2, _WIDTH), 2 * _WIDTH + 1)

    inputs, layers = graph.filled.shape[1], []
    for _ in range(settings.layers - 1):
        layers.append([head(inputs) for _ in range(settings.heads)])
        inputs = settings.heads * _WIDTH
    layers.append([head(inputs)])
    scored = inputs if settings.form == "code" else _WIDTH
    return {
        "layers": layers,
        "score": drawn((scored,), scored + 1),
        "estimate": drawn((2, scored), 2 * scored + 1),
    }


def forward(parameters: Any, graph: Graph, settings: Settings) -> tuple[Any, Any, Any]:
    """Each node's embedding, the numbers that its influence score is taken from, and the score."""
    outputs: list[Any] = []
    for depth, heads in enumerate(parameters["layers"], start=1):
        parts = []
        for matrix, vector in heads:
            if outputs:
                sent = anp.dot(outputs[-1], matrix)
            else:
                sent = mix(graph.features, matrix, graph.filled)
            parts.append(mix(_attention(sent, vector, graph, settings), sent, graph.attended))
        z = _side_by_side(parts)
        if settings.form == "code":
            z = _elu(z)
        elif (
            depth < settings.layers
        ):  # without negative numbers, no two embeddings could be opposed
            z = _relu(z)
        outputs.append(z)
    if settings.form == "code":
        embedding, scored = _side_by_side(outputs), outputs[-2]
    else:
        embedding = scored = outputs[-1]
    return embedding, scored, expit(anp.dot(scored, parameters["score"]))


def losses(parameters: Any, graph: Graph, settings: Settings, near: Pairs, far: Pairs) -> Any:
    """The four `TERMS` of the loss, given samples of each node's partners and of strangers."""
    z, scored, score = forward(parameters, graph, settings)
    n, pairs = len(score), graph.supporters
    skip_gram = anp.sum(_softplus(-dots(z, z, near))) + anp.sum(_softplus(dots(z, z, far)))
    marks = _marks(scored, parameters["estimate"], pairs)
    if settings.form == "paper":
        marks = _leaky_relu(marks, 0.2)
    estimate = add_up(softmax(marks, pairs) * take(score, pairs.column), pairs.row, n)
    disagreement = anp.mean((score - estimate) ** 2)
    if settings.form == "code":
        proximity = -skip_gram / (len(near.row) + len(far.row))  # the script has this minus sign
        influence = disagreement - SAMPLES * anp.sum(score)
        sparsity = np.count_nonzero(getval(score))  # which has no gradient
        size = anp.sqrt(anp.sum(z * z) + 1e-12)
    else:
        apart = take(score, far.column) - take(estimate, far.row)
        proximity = skip_gram / (n * SAMPLES)
        influence = disagreement - anp.mean(apart**2)
        sparsity = anp.mean(score)
        size = anp.mean(anp.sqrt(anp.sum(z * z, axis=1) + 1e-12))
    return anp.array([proximity, influence, sparsity, size])


def _attention(z: Any, vector: Any, graph: Graph, settings: Settings) -> Any:
    """The share of its attention that each node gives to each of those it averages over."""
    pairs = graph.attended
    if not settings.attention:
        return 1 / np.bincount(pairs.row)[pairs.row]
    marks = _marks(z, vector, pairs)
    if settings.form == "code":
        return softmax(_leaky_relu(marks, 0.01) * graph.intensity, pairs)
    return softmax(_leaky_relu(marks, 0.2) + np.log(graph.intensity), pairs)


def _marks(z: Any, vector: Any, pairs: Pairs) -> Any:
    """vector · [z_v ‖ z_u], from one number for each end rather than a row for each pair."""
    return take(anp.dot(z, vector[0]), pairs.row) + take(anp.dot(z, vector[1]), pairs.column)


def _side_by_side(blocks: list[Any]) -> Any:
    return blocks[0] if len(blocks) == 1 else anp.concatenate(blocks, axis=1)


def _relu(x: Any) -> Any:
    return x * (getval(x) > 0)


def _leaky_relu(x: Any, slope: float) -> Any:
    return x * (slope + (1 - slope) * (getval(x) > 0))


def _elu(x: Any) -> Any:
    positive = _relu(x)
    return positive + anp.expm1(x - positive)


def _softplus(x: Any) -> Any:
    """-ln σ(-x), written so that it neither overflows nor loses its slope at 0."""
    sign = 2.0 * (getval(x) > 0) - 1
    return _relu(x) + anp.log1p(anp.exp(-sign * x))
