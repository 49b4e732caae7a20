"""netin's side of the comparisons. It pins old libraries, so it runs in an environment of its own.

    uv run --no-config --no-project -p 3.11 --with netin==2.0.0a2 benchmarks/netin_side.py agreement

`agreement` prints the figures that the chapter on variations quotes. `closure N` and `directed N`
print the best of three times to grow N nodes, in seconds.
"""

import sys
import time

import networkx as nx
import numpy as np
from netin.models import CompoundLFM, DPAHModel, PATCHModel

HOMOPHILY, MINORITY, M = 0.8, 0.2, 2


def with_closure(n: int, closure: float = 0.5, seed: int = 1) -> object:
    """Our rules exactly, when m is 2: by degree and liking, or a partner by liking alone."""
    liking = {"h_mm": HOMOPHILY, "h_MM": HOMOPHILY}
    choice = {"lfm_global": CompoundLFM.PAH, "lfm_tc": CompoundLFM.HOMOPHILY}
    return PATCHModel(n=n, f_m=MINORITY, k=M, tau=closure, seed=seed, **liking, **choice).simulate()


def directed(n: int) -> object:
    """As many arcs as ours, by in-degree and liking. Here all nodes are present from the start."""
    liking = {"h_mm": HOMOPHILY, "h_MM": HOMOPHILY}
    density = M / (n - 1)
    return DPAHModel(
        n=n, f_m=MINORITY, d=density, plo_M=3.0, plo_m=3.0, seed=1, **liking
    ).simulate()


def agreement(n: int = 500, runs: int = 100) -> None:
    print("closure, then the mean and its standard error: clustering, within, minority's degree")
    for closure in (0.0, 0.5, 1.0):
        rows = []
        for seed in range(runs):
            grown = with_closure(n, closure, seed)
            graph, group = grown.to_nxgraph(), np.asarray(grown.get_node_class("minority"))
            ends = group[np.array(graph.edges)]
            rows.append(
                [nx.average_clustering(graph), (ends[:, 0] == ends[:, 1]).mean(), ends.mean()]
            )
        errors = np.std(rows, axis=0, ddof=1) / np.sqrt(runs)
        print(closure, np.mean(rows, axis=0).round(4), errors.round(4))


def seconds(model: str, n: int) -> float:
    start = time.process_time()
    {"closure": with_closure, "directed": directed}[model](n)
    return time.process_time() - start


if __name__ == "__main__":
    if sys.argv[1] == "agreement":
        agreement()
    else:
        print(min(seconds(sys.argv[1], int(sys.argv[2])) for _ in range(3)))
