"""The initiative track: a few points at which every chance can be summed exactly.

A roll-off is the same as adding a random fraction to each total. Between two whole numbers, any chance is
then a polynomial in that fraction, and Gauss-Legendre nodes integrate polynomials exactly. At one point
of the track, each roll is an independent coin: above that point or not.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from ambushlab.exact.chances import Array
from ambushlab.exact.lineups import Entrant, Lineup
from ambushlab.rules.dice import Roll
from ambushlab.rules.scenario import SIDES, InitiativeTies, Scenario

_TOTALS = range(-110, 240)  # more than any roll for the order can give


class Track(NamedTuple):
    """Arrays by row, lineup and point."""

    above: Array  # the chance that one of the row's rolls is above this point
    here: Array  # the chance that it is at this point


class _Table(NamedTuple):
    reaches: Array  # the chance of at least each of _TOTALS
    lowest: int  # the places in it of the roll's lowest total and its highest
    highest: int
    likeliest: float  # the chance of the likeliest total


def track(scenario: Scenario, lineups: Sequence[Lineup]) -> Track:
    numbers: dict[Entrant, int] = {}
    entrants = np.array([[numbers.setdefault(each, len(numbers)) for each in lineup] for lineup in lineups]).T
    tables, lowest, highest, likeliest = map(np.array, zip(*map(_entrant_table, numbers), strict=True))
    # Counting from each lineup's own lowest total keeps the track short when one of them has a penalty.
    start = lowest[entrants].min(0)
    totals = start[:, None] + np.arange((highest[entrants].max(0) - start).max() + 2)
    at_least = tables[entrants[..., None], np.minimum(totals, len(_TOTALS) - 1)][..., None]
    reaches, beats = at_least[:, :, :-1], at_least[:, :, 1:]

    sides = [SIDES.index(side) for side, _ in scenario.sided_rows]
    rolls = tuple(sum(row.rolls for row in scenario.side(side)) for side in SIDES)
    ties = _tie_breaks(scenario.rulings.initiative_ties, rolls, float(likeliest.max()))
    ahead, weight = ties[:, sides, None, None]
    shape = (len(sides), len(lineups), -1)
    return Track(
        (reaches * ahead + beats * (1 - ahead)).reshape(shape), ((reaches - beats) * weight).reshape(shape)
    )


def _entrant_table(entrant: Entrant) -> _Table:
    usual = _table(entrant.roll)
    if entrant.instead is None:
        return usual
    other = _table(entrant.instead)
    return _Table(
        usual.reaches + entrant.chance * (other.reaches - usual.reaches),
        min(usual.lowest, other.lowest),
        max(usual.highest, other.highest),
        max(usual.likeliest, other.likeliest),
    )


@lru_cache(maxsize=2048)
def _table(roll: Roll) -> _Table:
    chances = roll.chances
    lowest, highest = _TOTALS.index(min(chances)), _TOTALS.index(max(chances))
    reaches = np.zeros(len(_TOTALS))
    reaches[:lowest] = 1
    reaches[lowest : highest + 1] = [roll.at_least(total) for total in _TOTALS[lowest : highest + 1]]
    return _Table(reaches, lowest, highest, max(chances.values()))


@cache
def _tie_breaks(ties: InitiativeTies, rolls: tuple[int, ...], likeliest: float) -> Array:
    """For each side and each point within one total: its chance to be ahead of the point, and to be at it."""
    if ties == "roll-off":
        return np.stack([_roll_off(sum(rolls), likeliest)] * 2, axis=1)
    # Each side rolls off on points of its own, and the side that wins ties is ahead of all the other's.
    first, second = (_roll_off(own, likeliest) for own in rolls)
    waits_first, waits_second = np.zeros_like(second), np.zeros_like(first)
    (waits_first if ties == "ambushers" else waits_second)[0] = 1
    return np.stack([np.hstack([first, waits_first]), np.hstack([waits_second, second])], axis=1)


def _roll_off(rolls: int, likeliest: float) -> Array:
    nodes, weights = np.polynomial.legendre.leggauss(_nodes_needed(rolls, likeliest))
    return np.array([(1 - nodes) / 2, weights / 2])


def _nodes_needed(rolls: int, likeliest: float) -> int:
    """Half as many nodes as rolls are exact. Stop sooner once Gauss's error bound is down to rounding.

    Each derivative multiplies a term by at most twice the chance of the likeliest total.
    """
    nodes = 1
    while True:
        derivative = perm(rolls - 1, 2 * nodes) * (2 * likeliest) ** (2 * nodes)
        if derivative * (factorial(nodes) ** 4 / ((2 * nodes + 1) * factorial(2 * nodes) ** 3)) < 1e-13:
            return nodes
        nodes += 1
