"""Pictures of small networks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from ..core import checks
from ..core.network import Network
from .axes import Axis, tooltip
from .controls import Control
from .figures import rounded
from .sheet import Sheet
from .styles import NEUTRAL_COLOR, ROSE, STYLES, Style, group_styles

MOST_NODES, MOST_EDGES = 400, 4000  # beyond these a picture shows nothing, and bloats its page


class Sketch(NamedTuple):
    nodes: pd.DataFrame
    links: pd.DataFrame
    styles: dict[str, Style]


def sketch(
    net: Network,
    positions: Any = None,
    *,
    size: Any = None,
    lit: Any = None,
    ringed: Any = None,
    marked: Any = (),
    names: bool = False,
) -> Sketch:
    """Lay out a network of up to 400 nodes and 4,000 links, for `draw`.

    Parameters
    ----------
    net : Network
    positions : (n, 2) array
        Where each node goes. By default links act as springs, with the same result every time.
    size : array
        What each node's area stands for, if not its degree.
    lit, ringed : mask, or list of node positions
        The nodes in full colour, while the rest fade; and the nodes with a ring around them.
    marked : pairs of node positions
        Links to draw in bold, such as those that passed a message on.
    names : bool
        Whether to write each node's id beside it.
    """
    checks.instance("net", net, Network)
    checks.count("the number of nodes to draw", net.n_nodes, most=MOST_NODES)
    edges = net.simple().edges
    checks.count("the number of links to draw", len(edges), least=0, most=MOST_EDGES)
    place = _springs(net.n_nodes, edges) if positions is None else np.asarray(positions, float)
    if place.shape != (net.n_nodes, 2):
        raise ValueError(f"positions must have the shape ({net.n_nodes}, 2), not {place.shape}")
    place = place.round(2)

    category = net.category.rename_categories(str)
    styles = group_styles(category.categories)
    if category.isna().any():
        styles.setdefault("unknown", STYLES["unknown"])
    nodes = pd.DataFrame(place, columns=["x", "y"]).assign(
        name=[str(name) for name in net.ids],
        group=pd.Series(category).astype(object).fillna("unknown"),
        degree=net.degree,
        size=net.degree if size is None else np.asarray(size),
        lit=1 if lit is None else _flags(lit, net.n_nodes),
        ringed=0 if ringed is None else _flags(ringed, net.n_nodes),
        named=int(names),
    )
    bold = np.array(list(marked), int).reshape(-1, 2)
    ends = place[np.concatenate([edges, bold])].reshape(-1, 4)
    links = pd.DataFrame(ends, columns=["x", "y", "x2", "y2"])
    return Sketch(nodes, links.assign(lit=(links.index >= len(edges)).astype(int)), styles)


def draw(
    nets: Network | Sketch | Mapping[Any, Network | Sketch],
    *,
    slider: str | None = None,
    start: Any = None,
    height: int | None = None,
) -> Any:
    """Draw a network or its `sketch`, with each group in its colour and shape.

    A dict of them gives a panel for each key. If `slider` gives a title, one is shown at a time,
    beginning with the key `start`.

    >>> import netequity as ne
    >>> chart = draw(ne.grow([ne.Phase(30, homophily=0.8, minority=0.3)], rng=1))
    """
    several = isinstance(nets, Mapping)
    frames = nets if isinstance(nets, Mapping) else {0: nets}
    sketches = {key: v if isinstance(v, Sketch) else sketch(v) for key, v in frames.items()}
    nodes = pd.concat([s.nodes.assign(frame=key) for key, s in sketches.items()], ignore_index=True)
    links = pd.concat([s.links.assign(frame=key) for key, s in sketches.items()], ignore_index=True)
    styles = {name: style for s in sketches.values() for name, style in s.styles.items()}

    in_panels = several and slider is None
    controls = [Control("frame", slider, start)] if slider else []
    sheet = Sheet(controls, Axis("frame") if in_panels else None)
    for rows in (nodes, links):
        for column in rows.columns.drop("frame"):
            sheet.store(rows, column)

    def plane(name: str) -> dict[str, Any]:
        ends = [float(nodes[name].min()), float(nodes[name].max())]
        scale = {"domain": ends, "nice": False, "zero": False, "padding": 22}
        return {"field": name, "type": "quantitative", "axis": None, "scale": scale}

    def by_group(looks: list[str]) -> dict[str, Any]:
        scale = {"domain": list(styles), "range": looks}
        return {"field": "group", "type": "nominal", "title": None, "scale": scale}

    people = sheet.shown(alt.Chart(), nodes).encode(x=plane("x"), y=plane("y"))
    ties = sheet.shown(alt.Chart(), links).encode(x=plane("x"), y=plane("y"), x2="x2", y2="y2")
    unit = rounded((240 if in_panels else 500) / (nodes["size"].max() or 1))
    area = f"20 + {unit} * datum.size"  # in square pixels
    dots = people.mark_point(filled=True, size=alt.ExprRef(area)).encode(
        color=by_group([style.color for style in styles.values()]),
        shape=by_group([style.shape for style in styles.values()]),
        opacity=alt.when("datum.lit").then(alt.value(1)).otherwise(alt.value(0.25)),
        tooltip=[
            tooltip(Axis("Node"), "name", numeric=False),
            tooltip(Axis("Group"), "group", numeric=False),
            tooltip(Axis("Links"), "degree"),
        ],
    )
    layers = [ties.transform_filter("!datum.lit").mark_rule(color=NEUTRAL_COLOR, opacity=0.4)]
    if links["lit"].any():
        layers.append(ties.transform_filter("datum.lit").mark_rule(color=ROSE, strokeWidth=2))
    layers.append(dots)
    if nodes["ringed"].any():
        ring = alt.ExprRef(f"pow(1.3 * sqrt({area}) + 6, 2)")
        ringed = people.transform_filter("datum.ringed")
        layers.append(ringed.mark_point(color=ROSE, opacity=1, size=ring))
    if nodes["named"].any():
        beside = people.transform_filter("datum.named").mark_text(dx=15, dy=-14, fontSize=12)
        layers.append(beside.encode(text="name:N"))
    return sheet.chart(layers, None, height=height or (230 if in_panels else 340))


def _springs(n_nodes: int, edges: np.ndarray) -> np.ndarray:
    import networkx as nx

    graph = nx.empty_graph(n_nodes)
    graph.add_edges_from(edges.tolist())
    # More rounds would let rounding errors grow, and the picture differ between processors.
    return np.array(list(nx.spring_layout(graph, seed=0, iterations=50).values()))


def _flags(nodes: Any, n_nodes: int) -> np.ndarray:
    flags = np.zeros(n_nodes, int)
    chosen = np.array(list(nodes))
    flags[chosen if chosen.dtype == bool else chosen.astype(int)] = 1
    return flags
