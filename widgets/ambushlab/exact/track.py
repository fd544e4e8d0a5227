"""The initiative track: a few points at which every chance can be summed exactly.

A roll-off is the same as adding a random fraction to each total. Between two whole numbers, any chance is
then a polynomial in that fraction, and Gauss-Legendre nodes integrate polynomials exactly. A point of the
track is a total and one of those nodes. At one point, each roll is an independent coin: above it or not.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import factorial, perm
from typing import NamedTuple

import numpy as np

from ambushlab.exact.chances import Array
from ambushlab.exact.lineups import Entrant, Lineup
from ambushlab.exact.start_list import Block, StartList
from ambushlab.model.dice import Roll

_TOTALS = range(-110, 240)  # more than any roll for the order can give
_ROUNDING_ERROR = 1e-13

NodeCounts = tuple[tuple[int, int], ...]  # each tie rank, and how many nodes its roll-off needs


class Track(NamedTuple):
    """Both arrays are (row, lineup, point)."""

    above: Array  # the chance that one of the row's rolls is above this point
    here: Array  # the chance that it is at this point


class _Distribution(NamedTuple):
    """One roll's chances, laid out along _TOTALS."""

    at_least: Array  # the chance of at least each total
    lowest: int  # the index of its lowest total
    highest: int  # the index of its highest total
    peak: float  # the chance of its likeliest total


def track(start_list: StartList, lineups: Sequence[Lineup]) -> Track:
    if start_list.by_sides:
        return _track_by_sides(start_list, len(lineups))

    # The same entrants recur, so each is given a number and looked up once.
    numbers: dict[Entrant, int] = {}
    numbered = [[numbers.setdefault(entrant, len(numbers)) for entrant in lineup] for lineup in lineups]
    entrants = np.array(numbered).T  # (row, lineup)
    distributions = [_entrant_distribution(entrant) for entrant in numbers]
    at_least = np.array([each.at_least for each in distributions])  # (entrant, total)
    lowest = np.array([each.lowest for each in distributions])
    highest = np.array([each.highest for each in distributions])
    peak = np.array([each.peak for each in distributions])

    # Counting from each lineup's own lowest total keeps the track short when one of them has a penalty.
    start = lowest[entrants].min(0)  # (lineup)
    widest = (highest[entrants].max(0) - start).max()
    totals = np.minimum(start[:, None] + np.arange(widest + 2), len(_TOTALS) - 1)  # (lineup, total)

    # These three are (row, lineup, total, 1).
    on_track = at_least[entrants[..., None], totals][..., None]
    reaches = on_track[:, :, :-1]
    beats = on_track[:, :, 1:]

    node_counts = _node_counts(start_list.rows, peaks=peak[entrants].max(1).tolist())
    tie_ranks = tuple(row.tie_rank for row in start_list.rows)
    wins_tie, at_node = _tie_breaks(tie_ranks, node_counts)[:, :, None, None]  # each (row, 1, 1, node)

    above = reaches * wins_tie + beats * (1 - wins_tie)  # (row, lineup, total, node)
    here = (reaches - beats) * at_node
    by_point = (len(start_list.rows), len(lineups), -1)
    return Track(above.reshape(by_point), here.reshape(by_point))


def _track_by_sides(start_list: StartList, lineups: int) -> Track:
    """Either side is as likely to win, and that fixes the order. So a point is a winner and a position."""
    rows = len(start_list.rows)
    positions = np.arange(rows)
    if_ambushers_win = positions
    if_defenders_win = (positions - len(start_list.ambushers)) % rows
    own_position = np.array([if_ambushers_win, if_defenders_win]).T[:, :, None]  # (row, winner, 1)

    above = (own_position < positions).astype(float)  # (row, winner, position)
    here = (own_position == positions) / 2
    return Track(above.reshape(rows, 1, -1).repeat(lineups, 1), here.reshape(rows, 1, -1).repeat(lineups, 1))


def _entrant_distribution(entrant: Entrant) -> _Distribution:
    usual = _distribution(entrant.roll)
    if entrant.unnoticed_roll is None:
        return usual
    unnoticed = _distribution(entrant.unnoticed_roll)
    return _Distribution(
        at_least=usual.at_least + entrant.unnoticed_chance * (unnoticed.at_least - usual.at_least),
        lowest=min(usual.lowest, unnoticed.lowest),
        highest=max(usual.highest, unnoticed.highest),
        peak=max(usual.peak, unnoticed.peak),  # an upper bound is enough
    )


@lru_cache(maxsize=2048)
def _distribution(roll: Roll) -> _Distribution:
    chances = roll.chances
    lowest = _TOTALS.index(min(chances))
    highest = _TOTALS.index(max(chances))
    at_least = np.zeros(len(_TOTALS))
    at_least[:lowest] = 1
    at_least[lowest : highest + 1] = [roll.at_least(total) for total in _TOTALS[lowest : highest + 1]]
    return _Distribution(at_least, lowest=lowest, highest=highest, peak=max(chances.values()))


@lru_cache(maxsize=256)
def _tie_breaks(tie_ranks: tuple[int, ...], node_counts: NodeCounts) -> Array:
    """(2, row, node): for a roll with the node's total, its chance to be ahead of the node, and to be at it.

    Each tie rank rolls off on nodes of its own, and is ahead of all the nodes of a lower rank.
    """
    own_rank = np.array(tie_ranks)[:, None]  # (row, 1)
    by_rank = []
    for rank, nodes in node_counts:
        chances = _roll_off(nodes)[:, None] * (own_rank == rank)
        chances[0] += own_rank > rank
        by_rank.append(chances)
    return np.concatenate(by_rank, axis=2)


@cache
def _roll_off(nodes: int) -> Array:
    """(2, node): the chance that a random fraction is above each node, and the node's weight."""
    positions, weights = np.polynomial.legendre.leggauss(nodes)  # for the range from -1 to 1
    return np.array([(1 - positions) / 2, weights / 2])


def _node_counts(rows: Sequence[Block], peaks: Sequence[float]) -> NodeCounts:
    """`peaks` holds the chance of each row's likeliest total."""
    peaks_by_rank: dict[int, list[float]] = defaultdict(list)
    for row, peak in zip(rows, peaks, strict=True):
        peaks_by_rank[row.tie_rank] += [peak] * row.rolls
    return tuple((rank, _nodes_needed(its_peaks)) for rank, its_peaks in peaks_by_rank.items())


def _nodes_needed(peaks: list[float]) -> int:
    """Half as many nodes as rolls are exact. Fewer will do once Gauss's error bound is down to rounding.

    Each derivative multiplies a term by at most twice the chance of one rival's likeliest total, and by
    Maclaurin's inequality their mean can stand for them all.
    """
    rivals = len(peaks) - 1
    mean_peak = (sum(peaks) - min(peaks)) / max(rivals, 1)
    nodes = 1
    while True:
        largest_derivative = perm(rivals, 2 * nodes) * (2 * mean_peak) ** (2 * nodes)
        gauss_factor = factorial(nodes) ** 4 / ((2 * nodes + 1) * factorial(2 * nodes) ** 3)
        if largest_derivative * gauss_factor < _ROUNDING_ERROR:
            return nodes
        nodes += 1
