"""Homophily from the choices that people made, where the order of links is known.

Each choice is between all who were there, in proportion to their appeal times h or 1 - h. In an
undirected network the chooser is known only when one end is new, and appeal is degree, as in the
model. In a directed one every arc is its source's choice, and the data decides what appeal is.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit

from ..core.network import FOCAL, OTHER, Network
from .choices import DEGREE, History, exposure, history_of, offers
from .estimate import Estimate, Z, reach

_FAR = 40.0  # a logit that stands for certainty


class _Choices(NamedTuple):
    """One group's choices: which links, the odds on offer inside, and whether they stayed there."""

    links: np.ndarray
    odds: np.ndarray
    stayed: np.ndarray

    def chance(self, x: float) -> np.ndarray:
        """The chance that each stays within the group, if x is the logit of h."""
        return self.odds / (self.odds + np.exp(-x))


def by_likelihood(net: Network, after: Any) -> tuple[list[Estimate], list[int]]:
    """Each group's homophily and its number of choices, minority first."""
    history = history_of(net, after)
    rule, rival_rule = _fitted_rule(history) if net.directed else (DEGREE, None)
    found = offers(history, rule)
    rival = None if rival_rule is None else offers(history, rival_rule)
    is_choice = history.is_choice & (found > 1e-6).all(axis=0)
    chooser_group, target_group = history.group[history.chooser], history.group[history.target]

    groups, pull = {}, np.zeros((len(is_choice), 2))
    for own in (FOCAL, OTHER):
        links = np.flatnonzero(is_choice & (chooser_group == own))
        inside, outside = found[own, links], found[1 - own, links]
        choices = _Choices(links, inside / outside, target_group[links] == own)
        best = _most_likely(choices)
        chance = choices.chance(best)
        information = chance * (1 - chance)
        # What the model expects a node to add to the likelihood's slope, for each unit of appeal.
        pull[links, own], pull[links, 1 - own] = information / inside, -information / outside
        groups[own] = choices, best, choices.stayed - chance, information.sum()

    expected, estimates = exposure(history, rule, found, pull), []
    for own, (choices, best, surprise, information) in groups.items():
        errors = Z
        if abs(best) < _FAR:
            # Real links are not independent: some people are chosen far more than their appeal
            # foretells, and some choose alike again and again. So errors are added up by node.
            by_node = -expected[:, own]
            for end in (history.chooser, history.target):
                by_node += np.bincount(end[choices.links], surprise, net.n_nodes)
            errors = reach(by_node, surprise @ surprise, information) / np.sqrt(information)
            if rival is not None:  # the rule of appeal is itself uncertain
                odds = rival[own, choices.links] / rival[1 - own, choices.links]
                shift = _most_likely(choices._replace(odds=odds)) - best
                errors = np.hypot(errors, Z * shift * np.sqrt(information))
        estimates.append(_interval(choices, best, errors, information))
    return estimates, [len(choices.links) for choices, *_ in groups.values()]


def _fitted_rule(history: History) -> tuple[np.ndarray, np.ndarray | None]:
    """The appeal that best explains who was chosen *within* a group, in which h plays no part.

    It is either degree, or links received plus a constant. A large constant is choice by lot.
    In the second case, the rule with a constant one standard error away comes with it.
    """
    counted = np.flatnonzero(history.is_choice)
    counted = counted[:: 1 + len(counted) // 100_000]  # plenty for one number
    row = history.group[history.target[counted]]
    each = (offers(history, unit) for unit in np.eye(3))
    chosen, pool = np.stack([(found[2, counted], found[row, counted]) for found in each], axis=1)

    def misfit(rule: np.ndarray) -> float:
        appeal = rule @ chosen
        return -np.log(appeal / (rule @ pool)).sum() if appeal.all() else np.inf

    def received_plus(logit: float) -> np.ndarray:
        return np.array([expit(-logit), 0.0, expit(logit)])

    best = minimize_scalar(lambda logit: misfit(received_plus(logit)), bounds=(-6, 12))
    if misfit(DEGREE) <= best.fun:
        return DEGREE, None

    def beyond_one_error(logit: float) -> float:
        return misfit(received_plus(logit)) - best.fun - 0.5

    ends = [end for end in (-6, 12) if beyond_one_error(end) > 0]
    rival = brentq(beyond_one_error, best.x, ends[0], xtol=1e-4) if ends else -6
    return received_plus(best.x), received_plus(rival)


def _most_likely(choices: _Choices) -> float:
    """The logit of h at which as many choices are expected to stay within the group as did."""
    stays, n = choices.stayed.sum(), len(choices.stayed)
    if not 0 < stays < n:
        return _FAR if stays else -_FAR
    # With every choice at the highest odds, or at the lowest, the answer would be one of these.
    low, high = np.log(stays / (n - stays) / np.array([choices.odds.max(), choices.odds.min()]))
    return brentq(lambda x: stays - choices.chance(x).sum(), low - 0.01, high + 0.01, xtol=1e-8)


def _interval(choices: _Choices, best: float, errors: float, information: float) -> Estimate:
    """Keep every h that the likelihood puts within so many standard `errors` of the best."""
    if not len(choices.links):
        return Estimate()
    if information > 10_000:  # the likelihood is then a parabola, to five decimals of h
        return Estimate(*expit(best + np.array([0, -errors, errors]) / np.sqrt(information)))
    stays = choices.stayed.sum()

    def log_likelihood(x: float) -> float:
        return stays * x - np.log1p(np.exp(x) * choices.odds).sum()

    floor = log_likelihood(best) - errors**2 / 2

    def end_towards(far: float) -> float:
        # Most intervals are short, and a close bracket spares many passes over the choices.
        for end in (best + far / np.sqrt(len(choices.links)), far):
            if log_likelihood(end) < floor:
                return brentq(lambda x: log_likelihood(x) - floor, best, end, xtol=1e-7)
        return far

    return Estimate(*expit([best, end_towards(-_FAR), end_towards(_FAR)]).round(15))
