"""The formulas on the growth model that imitates a network, and the planners on the network."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import netequity as ne

from .timing import Work


def calls(net: ne.Network, _folder: Path) -> dict[str, Work]:
    whole, m = ne.fit.imitate(net)
    n, past = whole.n, replace(whole, n=whole.n // 2, minority=0.15)
    phases, levels = [past, replace(past, minority=0.35)], np.linspace(0, 1, n)
    turnover = replace(past, leaving=(0.5, 0.2), renewal=1)
    return {
        "fixed_point": lambda: ne.theory.fixed_point(levels, 0.2),
        "exponents": lambda: ne.theory.exponents(levels, 0.2),
        "tail_exponents": lambda: ne.theory.tail_exponents(replace(past, leaving=(0.5, 0.2))),
        "old_node_exponents": lambda: ne.theory.old_node_exponents(phases, m),
        "published_old_node_exponents": lambda: ne.theory.published_old_node_exponents(phases),
        "theory.top_share": lambda: ne.theory.top_share(phases, m),
        "top_shares": lambda: ne.theory.top_shares(turnover, m, start=net),
        "least_quota": lambda: ne.plan.least_quota(net, 0.5, n, rules=past, m=m),
        "least_change": lambda: ne.plan.least_change(net, 0.5, n, rules=past, m=m),
        "time_to_proportional": lambda: ne.plan.time_to_proportional(net, 0.3, rules=past, m=m),
        "gradual": lambda: ne.plan.gradual(*phases),
        "rewire": lambda: ne.plan.rewire(net, 0.2, rng=1),
    }
