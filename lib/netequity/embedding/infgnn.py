"""InfGNN, the graph attention network of Teng et al. (2021), and their Embedding index."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import autograd.numpy as anp
import numpy as np
import pandas as pd
from autograd import grad
from autograd.misc.optimizers import adam
from autograd.scipy.special import expit
from autograd.tracer import getval
from numpy.typing import ArrayLike
from scipy import sparse
from tqdm import tqdm

from .. import ranking
from ..core import checks
from ..core.chance import Rng, fork
from ..core.network import Network
from ..core.pairing import by_node
from .sparse_grad import Pairs, add_up, dots, mix, softmax, take

_LAYERS, _WIDTH, _SAMPLES = 3, 16, 5
_STEP_SIZE = 0.03
_TERMS = ["proximity", "influence", "sparsity", "size"]


class Embedding(NamedTuple):
    """What InfGNN learned about a network.

    Attributes
    ----------
    score, vectors : array
        Each node's influence score s, from 0 to 1, and its embedding z of 16 numbers.
    losses : DataFrame
        At each step, the four terms of the loss as means over nodes, and their weighted `total`.
    features : {"profiles", "structural"}
        What it learned from. A network without profiles uses the logarithms of `ranking.scores`.
    """

    score: np.ndarray
    vectors: np.ndarray
    losses: pd.DataFrame
    features: str


class _Graph(NamedTuple):
    features: np.ndarray  # the values at `filled`
    filled: Pairs
    supporters: Pairs  # the row's node is endorsed by the column's
    attended: Pairs  # the same, and each node itself
    log_intensity: np.ndarray
    partners: sparse.csr_array
    noise: np.ndarray  # each node's chance to be drawn as a negative sample


_trained: WeakKeyDictionary[Network, Embedding] = WeakKeyDictionary()


def train(
    net: Network,
    steps: int = 30,
    weights: Sequence[float] = (1.0, 0.01, 0.01),
    *,
    rng: Rng = None,
) -> Embedding:
    """Train InfGNN: three attention layers of width 16, by Adam on the whole network.

    Parameters
    ----------
    steps : int
        With 0, the result is that of an untrained network.
    weights : three numbers
        The weights of the influence loss, the sparsity of scores and the size of embeddings.

    Examples
    --------
    >>> import netequity as ne
    >>> model = train(ne.grow(ne.Phase(200, homophily=0.8, minority=0.3), rng=1), rng=1)
    >>> model.vectors.shape, model.features
    ((200, 16), 'structural')
    """
    steps = checks.count("steps", steps, least=0)
    if np.shape(weights) != (3,) or not all(
        isinstance(weight, Real) and 0 <= float(weight) <= 1000 for weight in weights
    ):
        raise ValueError(f"weights must be three numbers from 0 to 1,000, not {weights!r}")
    random, graph = fork(rng), _graph(net)
    history, loss = [], None

    def total(parameters: Any, _step: int) -> Any:
        # Holding the last step's arrays until now keeps their memory from going back to the
        # system between steps, which would take a quarter of the time.
        nonlocal loss
        terms = _losses(parameters, graph, *_samples(graph, random))
        loss = anp.dot(terms, np.array([1.0, *weights]))
        history.append([*getval(terms), getval(loss)])
        progress.update()
        return loss

    parameters = _initial(graph, random)
    with tqdm(total=steps, desc="Training", delay=2, leave=False) as progress:
        parameters = adam(grad(total), parameters, num_iters=steps, step_size=_STEP_SIZE)
    vectors, score = _forward(parameters, graph)
    losses = pd.DataFrame(history, columns=[*_TERMS, "total"]).rename_axis("step")
    return Embedding(score, vectors, losses, "structural" if net.profiles is None else "profiles")


def trained(net: Network) -> Embedding:
    """`train(net, rng=0)`, worked out once and remembered for as long as `net` is in use."""
    if net not in _trained:
        _trained[net] = train(net, rng=0)
    return _trained[net]


def embedding_index(
    net: Network, target: float, score: ArrayLike | None = None, least: int = 3
) -> np.ndarray:
    """Influence score times in-degree times `1 - abs(share - target)`.

    The share is the focal group's, among supporters with at least `least` interactions. `score`
    is by default that of `trained(net)`.

    >>> triangle = Network(np.array([[0, 1], [1, 2], [0, 2]]), group=np.array([1, 0, 0]))
    >>> embedding_index(triangle, target=0.5, score=[1, 1, 0.25])
    array([1. , 2. , 0.5])
    """
    fit = 1 - np.abs(ranking.supporter_share(net, least) - checks.share("target", target))
    score = trained(net).score if score is None else checks.scores(by_node("score", score, net.ids))
    return score * ranking.in_degree(net) * fit


def _forward(parameters: Any, graph: _Graph) -> tuple[Any, Any]:
    """Each node's embedding and influence score."""
    z, pairs = None, graph.attended
    for matrix, attention in parameters["layers"]:
        z = mix(graph.features, matrix, graph.filled) if z is None else anp.dot(_relu(z), matrix)
        logits = _pair_logits(z, attention, pairs) + graph.log_intensity
        z = mix(softmax(logits, pairs), z, pairs)
    return z, expit(anp.dot(z, parameters["score"]))


def _losses(parameters: Any, graph: _Graph, near: Pairs, far: Pairs) -> Any:
    """The terms of the loss, given samples of each node's partners and of nodes at large."""
    z, score = _forward(parameters, graph)
    n, pairs = len(score), graph.supporters
    proximity = anp.sum(_softplus(-dots(z, z, near))) + anp.sum(_softplus(dots(z, z, far)))
    attention = softmax(_pair_logits(z, parameters["estimate"], pairs), pairs)
    estimate = add_up(attention * take(score, pairs.column), pairs.row, n)
    apart = take(score, far.column) - take(estimate, far.row)
    influence = anp.mean((score - estimate) ** 2) - anp.mean(apart**2)
    size = anp.mean(anp.sqrt(anp.sum(z * z, axis=1) + 1e-12))
    return anp.array([proximity / (n * _SAMPLES), influence, anp.mean(score), size])


def _pair_logits(z: Any, vector: Any, pairs: Pairs) -> Any:
    """LeakyReLU(vector · [z_v ‖ z_u]), from one number for each end rather than a row per pair."""
    logits = take(anp.dot(z, vector[0]), pairs.row) + take(anp.dot(z, vector[1]), pairs.column)
    return logits * (0.2 + 0.8 * (getval(logits) > 0))


def _relu(x: Any) -> Any:
    return x * (getval(x) > 0)


def _softplus(x: Any) -> Any:
    """-ln σ(-x), written so that it neither overflows nor loses its slope at 0."""
    sign = 2.0 * (getval(x) > 0) - 1
    return _relu(x) + anp.log1p(anp.exp(-sign * x))


def _initial(graph: _Graph, random: np.random.Generator) -> dict[str, Any]:
    def vector(*shape: int) -> np.ndarray:
        return random.normal(0, _WIDTH**-0.5, (*shape, _WIDTH))

    inputs = [graph.filled.shape[1], *[_WIDTH] * (_LAYERS - 1)]
    layers = [(vector(n), vector(2)) for n in inputs]
    return {"layers": layers, "score": vector(), "estimate": vector(2)}


def _samples(graph: _Graph, random: np.random.Generator) -> tuple[Pairs, Pairs]:
    """For each node, five of its partners, and five nodes drawn by in-degree to the power 3/4."""
    shape, first = graph.partners.shape, graph.partners.indptr
    node = np.arange(shape[0], dtype=np.uint32).repeat(_SAMPLES)
    linked = node[np.diff(first)[node] > 0]
    partner = graph.partners.indices[random.integers(first[linked], first[linked + 1])]
    other = random.permutation(
        np.repeat(node[::_SAMPLES], random.multinomial(len(node), graph.noise))
    )
    return Pairs(linked, partner.astype(np.uint32), shape), Pairs(node, other, shape)


def _graph(net: Network) -> _Graph:
    checks.instance("net", net, Network)
    supporters = net.arcs().T.tocsr()
    n, degree = checks.count("the number of nodes", net.n_nodes), np.diff(supporters.indptr)
    checks.fits_in_memory(f"training on {n:,} nodes", 6000 * n + 800 * supporters.nnz)
    # A node attends to itself as much as to its average supporter.
    own = np.divide(supporters.sum(axis=1), degree, out=np.ones(n), where=degree > 0)
    attended = supporters + sparse.diags_array(own)
    noise = degree**0.75 if degree.any() else np.ones(n)
    features = _features(net)
    return _Graph(
        features.data,
        _pairs(features),
        _pairs(supporters),
        _pairs(attended),
        np.log(attended.data),
        supporters + supporters.T,
        noise / noise.sum(),
    )


def _pairs(matrix: sparse.csr_array) -> Pairs:
    row, column = (index.astype(np.uint32) for index in matrix.tocoo().coords)
    return Pairs(row, column, matrix.shape)


def _features(net: Network) -> sparse.csr_array:
    """Standardised numbers and one column for each category, or sparse rows of unit length."""
    table = net.profiles
    if table is None:
        table = ranking.scores(net)
        table = np.log1p(table / table.mean())
    if sparse.issparse(table):
        rows = sparse.csr_array(table, dtype=float, copy=True)
        rows.eliminate_zeros()
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
        return rows
    numbers = table.select_dtypes("number").astype(float)
    numbers = numbers.loc[:, numbers.nunique() > 1]
    columns = [sparse.csr_array(((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy())]
    for _, column in table.select_dtypes(exclude="number").items():
        code, names = pd.factorize(column)
        columns.append(sparse.eye_array(len(names) + 1, len(names), format="csr")[code])
    return sparse.hstack([*columns, np.ones((net.n_nodes, 1))], format="csr")
