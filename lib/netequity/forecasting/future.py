"""Run the learnt rules forward. A run keeps each person's score, and no list of links."""

from collections.abc import Callable, Iterator

import numpy as np

from .people import GROUPS, TRAITS, People, by_group
from .rules import GROUP_TRAITS, Rate, Rules, flows, ratio

Expectation = Callable[[People, np.ndarray, int], np.ndarray]  # from their traits and the period


def simulate(
    start: People,
    rules: Rules,
    cohorts: list[np.ndarray],
    homophily: tuple[float, float] | None,
    runs: int,
    random: np.random.Generator,
) -> Iterator[tuple[People, np.ndarray]]:
    """Possible futures side by side, each with coefficients drawn for it alone.

    `cohorts` holds the groups of each period's newcomers. After each period, yield the people and
    the number of new links from each group to each.
    """
    choice = rules.choice.coefficients.draw(runs, random)
    fitted = rules.choice.liking(choice)
    liking = fitted if homophily is None else _with_homophily(fitted, homophily)
    making = _version(rules.making, len(cohorts), runs, random)
    leaving = _version(rules.leaving, len(cohorts), runs, random)
    arrivals = rules.arrivals
    busier = np.ones((runs, len(cohorts)))  # than the past newcomers whom the new ones repeat
    if arrivals.made.any():
        busier = arrivals.per_head.draw(len(cohorts), runs, random) / arrivals.made.mean()

    people = start.copies(runs)
    for step, newcomers in enumerate(cohorts):
        traits, group, present = people.traits(), people.group, people.present

        # How many links does each group make, to those already there and to the newcomers?
        like, scale = arrivals.draw(newcomers, runs, random), busier[:, step, None]
        made_by_new = arrivals.made[like] * scale
        links = by_group(made_by_new, newcomers)
        to_old = by_group(arrivals.made_to_old[like] * scale, newcomers)
        if making:
            made = making(people, traits, step)
            of_groups = by_group(made, group)
            links, to_old = links + of_groups, to_old + rules.to_old * of_groups

        # Those already there get theirs by their weights.
        weight = _weights(choice, traits) * present
        on_offer = by_group(weight, group)
        old_flows = flows(to_old, liking, on_offer)
        mean = weight * ratio(old_flows.sum(axis=1), on_offer).take(group, axis=1)
        if making and rules.making_counts:
            mean += made
        gained = _in_bursts(mean, rules.burstiness, random)

        # Newcomers get what their models got, but for a change of behaviour.
        heads = np.bincount(newcomers, minlength=len(GROUPS))
        new_flows, usual = (flows(links - to_old, h, heads) for h in (liking, fitted))
        change = np.divide(*(f.sum(axis=1) + 1e-9 for f in (new_flows, usual)))
        first = arrivals.received[like] * scale * change[:, newcomers]
        if rules.making_counts:
            first += made_by_new
        first = np.floor(first + random.random(first.shape))

        if leaving:
            present = present & (random.random(present.shape) >= leaving(people, traits, step))
        present = np.hstack([present, arrivals.present[like]])
        people = people.after(np.hstack([gained, first]), present, newcomers)
        yield people, old_flows + new_flows


def _weights(value: np.ndarray, traits: np.ndarray) -> np.ndarray:
    """Each person's weight in each run, before their group is counted."""
    return np.exp((value[:, None, : len(TRAITS)] @ traits)[:, 0])


def _version(
    rate: Rate | None, horizon: int, runs: int, random: np.random.Generator
) -> Expectation | None:
    """One plausible version of a rate for each run."""
    if rate is None:
        return None
    value = rate.coefficients.draw(runs, random)
    per_head = rate.per_head.draw(horizon, runs, random)
    of_group = np.exp(value[:, len(TRAITS) :] @ GROUP_TRAITS)

    def expected(people: People, traits: np.ndarray, step: int) -> np.ndarray:
        weight = _weights(value, traits) * of_group.take(people.group, axis=1) * people.present
        total = per_head[:, step] * people.present.sum(axis=1)
        return weight * ratio(total, weight.sum(axis=1))[:, None]

    return expected


def _with_homophily(liking: np.ndarray, homophily: tuple[float, float]) -> np.ndarray:
    """Divide anew the weight that each group gives to the two. The unlabelled keep theirs."""
    h_a, h_b = np.clip(homophily, 1e-9, 1 - 1e-9)  # so that links have somewhere to go
    changed = liking.copy()
    both = liking[:, :2, :2].sum(axis=2, keepdims=True)
    changed[:, :2, :2] = both * [[h_a, 1 - h_a], [1 - h_b, h_b]]
    return changed


def _in_bursts(mean: np.ndarray, burstiness: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Counts with these means: a Poisson number of bursts, each of a geometric size."""
    size = (1 + burstiness[0] / 2 + burstiness[1] / 2 * mean).ravel()
    # Most people gain nothing. The wait for a first burst is quick to draw, and rules them out.
    time_left = mean.ravel() / size - random.standard_exponential(mean.size)
    who = np.flatnonzero(time_left > 0)
    who = who.repeat(1 + random.poisson(time_left[who]))
    return np.bincount(who, random.geometric(1 / size[who]), mean.size).reshape(mean.shape)
