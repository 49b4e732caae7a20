"""Reading files, and converting graphs."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import netequity as ne

from .timing import Rows, Work, beside


def write_files(
    net: ne.Network, folder: Path, prefix: str = "user", timed: bool = False
) -> tuple[Path, Path]:
    """Save a network as a user might, with rows in no particular order."""
    folder.mkdir(exist_ok=True)
    ids = np.char.add(prefix, net.ids.astype(str))
    edges = pd.DataFrame(ids[net.edges], columns=["source", "target"])
    if timed:
        rng = np.random.default_rng(1)
        edges["weight"] = rng.integers(1, 1000, net.n_edges) / 10
        seconds = rng.integers(10**8, size=net.n_edges)
        edges["date"] = np.datetime64("2020-01-01T00:00:00") + seconds
    edges.sample(frac=1, random_state=1).to_csv(folder / "edges.csv", index=False)
    nodes = pd.DataFrame({"id": ids, "gender": np.where(net.group == 1, "F", "M")})
    nodes.to_csv(folder / "nodes.csv", index=False)
    return folder / "edges.csv", folder / "nodes.csv"


def calls(net: ne.Network, folder: Path) -> dict[str, Work]:
    files, graph = write_files(net, folder), net.to_networkx()
    tables = [pd.read_csv(file) for file in files]
    return {
        "read_network": lambda: ne.read_network(*files, group="gender", focal="F"),
        "from_pandas": lambda: ne.Network.from_pandas(*tables, group="gender", focal="F"),
        "to_networkx": net.to_networkx,
        "from_networkx": lambda: ne.Network.from_networkx(
            graph, group="group", focal=net.labels[0]
        ),
    }


def peers() -> Rows:
    net = ne.grow([ne.Phase(200_000, 0.8, 0.3)], 5, rng=1)
    for what, prefix, timed in [
        ("text ids", "user", False),
        ("integer ids", "", False),
        ("text ids, weights and times to the second", "user", True),
    ]:
        with TemporaryDirectory() as folder:
            files = write_files(net, Path(folder), prefix, timed)
            yield beside(
                f"`read_network`, a million edges with {what}",
                partial(ne.read_network, *files, group="gender", focal="F"),
                "pandas into igraph",
                partial(_into_igraph, *files, timed),
            )


def _into_igraph(edge_file: Path, node_file: Path, timed: bool) -> object:
    import igraph

    edges = pd.read_csv(edge_file, parse_dates=["date"] if timed else None)
    nodes = pd.read_csv(node_file)
    return igraph.Graph.DataFrame(edges, directed=False, vertices=nodes, use_vids=False)
