"""The initiative track: a few points at which every chance can be summed exactly.

A roll-off is the same as adding a random fraction to each total. Between two whole numbers, any chance is
then a polynomial in that fraction, and Gauss-Legendre nodes integrate polynomials exactly. At one point
of the track, each roll is an independent coin: above that point or not.
"""

from collections.abc import Sequence
from functools import cache
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from ambushlab.rules.dice import Array, with_edge
from ambushlab.rules.initiative import Lineup
from ambushlab.rules.scenario import SIDES, InitiativeTies, Scenario


class Track(NamedTuple):
    """Arrays by row, lineup and point."""

    above: Array  # the chance that one of the row's rolls is above this point
    here: Array  # the chance that it is at this point


def track(scenario: Scenario, lineups: Sequence[Lineup]) -> Track:
    modifier, edge, _ = np.array(lineups, dtype=float).T[..., None]
    # Counting from each lineup's own lowest total keeps the track short when one of them has a penalty.
    modifier = modifier - modifier.min(0)
    totals = np.arange(1, modifier.max() + 22)
    reaches = with_edge(np.clip(21 + modifier - totals, 0, 20) / 20, edge)[..., None]
    reaches, beats = reaches[:, :, :-1], reaches[:, :, 1:]
    sides = [SIDES.index(side) for side, _ in scenario.sided_rows]
    rolls = (sum(row.rolls for row in scenario.side(side)) for side in SIDES)
    ahead, weight = _tie_breaks(scenario.rulings.initiative_ties, *rolls)[:, sides, None, None]
    shape = (len(sides), len(lineups), -1)
    return Track(
        (reaches * ahead + beats * (1 - ahead)).reshape(shape), ((reaches - beats) * weight).reshape(shape)
    )


@cache
def _tie_breaks(ties: InitiativeTies, ambushers: int, defenders: int) -> Array:
    """For each side and each point within one total: its chance to be ahead of the point, and to be at it."""
    if ties == "roll-off":
        return np.stack([_roll_off(ambushers + defenders)] * 2, axis=1)
    # Each side rolls off on points of its own, and the side that wins ties is ahead of all the other's.
    first, second = _roll_off(ambushers), _roll_off(defenders)
    waits_first, waits_second = np.zeros_like(second), np.zeros_like(first)
    (waits_first if ties == "ambushers" else waits_second)[0] = 1
    return np.stack([np.hstack([first, waits_first]), np.hstack([waits_second, second])], axis=1)


def _roll_off(rolls: int) -> Array:
    nodes, weights = np.polynomial.legendre.leggauss(_nodes_needed(rolls))
    return np.array([(1 - nodes) / 2, weights / 2])


def _nodes_needed(rolls: int) -> int:
    """Half as many nodes as rolls are exact. Stop sooner once Gauss's error bound is down to rounding.

    No face of a d20 has a chance above 0.1, so each derivative multiplies a term by at most 0.2.
    """
    nodes = 1
    while True:
        derivative = perm(rolls - 1, 2 * nodes) * 0.2 ** (2 * nodes)
        if derivative * factorial(nodes) ** 4 / ((2 * nodes + 1) * factorial(2 * nodes) ** 3) < 1e-13:
            return nodes
        nodes += 1
