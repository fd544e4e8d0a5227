"""The initiative track: a few points at which every chance can be summed exactly.

A roll-off is the same as adding a random fraction to each total. Between two whole numbers, any chance is
then a polynomial in that fraction, and Gauss-Legendre nodes integrate polynomials exactly. At one point
of the track, each roll is an independent coin: above that point or not.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from ambushlab.exact.chances import Array
from ambushlab.exact.field import Block, Field
from ambushlab.exact.lineups import Entrant, Lineup
from ambushlab.model.dice import Roll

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


def track(field: Field, lineups: Sequence[Lineup]) -> Track:
    if field.by_sides:
        return _side_by_side(field, len(lineups))
    numbers: dict[Entrant, int] = {}
    entrants = np.array([[numbers.setdefault(each, len(numbers)) for each in lineup] for lineup in lineups]).T
    tables, lowest, highest, likeliest = map(np.array, zip(*map(_entrant_table, numbers), strict=True))
    # Counting from each lineup's own lowest total keeps the track short when one of them has a penalty.
    start = lowest[entrants].min(0)
    totals = start[:, None] + np.arange((highest[entrants].max(0) - start).max() + 2)
    at_least = tables[entrants[..., None], np.minimum(totals, len(_TOTALS) - 1)][..., None]
    reaches, beats = at_least[:, :, :-1], at_least[:, :, 1:]

    nodes = _nodes(field.rows, likeliest[entrants].max(1).tolist())
    ahead, weight = _tie_breaks(tuple(row.priority for row in field.rows), nodes)[:, :, None, None]
    shape = (len(field.rows), len(lineups), -1)
    return Track(
        (reaches * ahead + beats * (1 - ahead)).reshape(shape), ((reaches - beats) * weight).reshape(shape)
    )


def _side_by_side(field: Field, lineups: int) -> Track:
    """Either side is as likely to win, and that fixes the order. So a row has one point for each winner."""
    listed = np.arange(len(field.rows))
    ranks = np.array([listed, (listed - len(field.ambushers)) % len(listed)]).T[:, None, :, None]
    above, here = (ranks < listed).astype(float), (ranks == listed) / 2
    return Track(*(each.reshape(len(listed), 1, -1).repeat(lineups, 1) for each in (above, here)))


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


@lru_cache(maxsize=256)
def _tie_breaks(priorities: tuple[int, ...], nodes: tuple[tuple[int, int], ...]) -> Array:
    """For each row and each point within one total: its chance to be ahead of the point, and to be at it.

    Each priority rolls off on points of its own, and is ahead of all the points of a lower one.
    """
    own, parts = np.array(priorities)[:, None], []
    for priority, points in nodes:
        part = _roll_off(points)[:, None] * (own == priority)
        part[0] += own > priority
        parts.append(part)
    return np.concatenate(parts, axis=2)


@cache
def _roll_off(points: int) -> Array:
    nodes, weights = np.polynomial.legendre.leggauss(points)
    return np.array([(1 - nodes) / 2, weights / 2])


def _nodes(rows: Sequence[Block], likeliest: Sequence[float]) -> tuple[tuple[int, int], ...]:
    """Each priority, and how many nodes its roll-off needs."""
    level: dict[int, list[float]] = defaultdict(list)
    for row, chance in zip(rows, likeliest, strict=True):
        level[row.priority] += [chance] * row.rolls
    return tuple((priority, _nodes_needed(chances)) for priority, chances in level.items())


def _nodes_needed(likeliest: list[float]) -> int:
    """Half as many nodes as rolls are exact. Stop sooner once Gauss's error bound is down to rounding.

    Each derivative multiplies a term by at most twice the chance of one rival's likeliest total, and by
    Maclaurin's inequality their mean can stand for them all.
    """
    rivals = len(likeliest) - 1
    mean = (sum(likeliest) - min(likeliest)) / max(rivals, 1)
    nodes = 1
    while True:
        derivative = perm(rivals, 2 * nodes) * (2 * mean) ** (2 * nodes)
        if derivative * (factorial(nodes) ** 4 / ((2 * nodes + 1) * factorial(2 * nodes) ** 3)) < 1e-13:
            return nodes
        nodes += 1
