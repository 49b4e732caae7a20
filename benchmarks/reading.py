"""Reading files, and converting graphs."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import netequity as ne

from .timing import Rows, Work, beside


def write_files(net: ne.Network, folder: Path) -> tuple[Path, Path]:
    """Save a network as a user might: text ids, and rows in no particular order."""
    folder.mkdir(exist_ok=True)
    ids = np.char.add("user", net.ids.astype(str))
    edges = pd.DataFrame(ids[net.edges], columns=["source", "target"])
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
    import igraph

    with TemporaryDirectory() as folder:
        edges, nodes = write_files(ne.grow([ne.Phase(200_000, 0.8, 0.3)], 5, rng=1), Path(folder))
        yield beside(
            "`read_network`, a million edges",
            lambda: ne.read_network(edges, nodes, group="gender", focal="F"),
            "pandas into igraph",
            lambda: igraph.Graph.DataFrame(
                pd.read_csv(edges), directed=False, vertices=pd.read_csv(nodes), use_vids=False
            ),
        )
