"""Who acts before whom, for a batch of lineups at once.

A chance is only ever multiplied and added here, so what is impossible comes out as exactly 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambushlab.exact.chances import Array
from ambushlab.exact.lineups import Lineup
from ambushlab.exact.track import track
from ambushlab.rules.creature import Rows, headcount
from ambushlab.rules.scenario import Scenario

Late = NDArray[np.bool_]  # by row and lineup: it first acts in round 2
_BATCH = 100  # lineups times creatures; past this the arrays fall out of the processor's cache


class Tables(NamedTuple):
    """Chances by lineup."""

    head_start: Array  # of 0 to 2A turns
    spoiled: Array
    reversed: Array
    highest: Array  # by row: it has the highest initiative of all
    places: Array  # by row and place, for the first creature of one roll; empty unless asked for


def tables(scenario: Scenario, lineups: Sequence[Lineup], with_places: bool) -> Tables:
    size = max(1, _BATCH // headcount(scenario.rows))
    batches = [_batch(scenario, lineups[i : i + size], with_places) for i in range(0, len(lineups), size)]
    return Tables(*map(np.concatenate, zip(*batches, strict=True)))


def _batch(scenario: Scenario, lineups: Sequence[Lineup], with_places: bool) -> Tables:
    above, here = track(scenario, lineups)
    late = np.array([[entrant.late for entrant in lineup] for lineup in lineups]).T[..., None]
    places = _both_rounds(scenario, above, here, late) if with_places else np.empty((len(lineups), 0))
    return Tables(*_who_leads(scenario, above, here, late), places)


def _who_leads(
    scenario: Scenario, above: Array, here: Array, late: Late
) -> tuple[Array, Array, Array, Array]:
    rolls = np.array([row.rolls for row in scenario.rows])[:, None, None]
    split, ambushers = len(scenario.ambushers), headcount(scenario.ambushers)

    # `leads` times the chance that a group is all below a point is the chance that this row tops it there.
    below = 1 - above
    leads = rolls * np.divide(here, below, out=np.zeros_like(here), where=here > 0)
    below = _for_every_roll(below, scenario.rows)
    highest = (leads * below.prod(0)).sum(-1).T

    # If every defender is late, the ambushers have round 1 to themselves and the race is run in round 2.
    all_late = late[split:].all(0)
    racing = ~late | all_late
    leads, below = leads * racing, np.where(racing, below, 1)
    none_above = below[split:].prod(0)
    first_defender = leads[split:].sum(0) * none_above
    count = np.ones_like(above[:1])
    for row, chance in zip(scenario.ambushers, above[:split] * racing[:split], strict=True):
        count = _add_rolls(count, chance, row.rolls, row.per_roll)
    race, there = np.einsum("clp,lp->lc", count, first_defender), headcount(scenario.there(1))
    head_start = np.zeros((len(race), 2 * ambushers + 1))
    head_start[:, : ambushers + 1] = race * ~all_late
    head_start[:, there : there + ambushers + 1] += race * all_late

    first_ambusher = leads[:split].sum(0) * below[:split].prod(0) * ~all_late
    all_above = _for_every_roll(above[split:] * ~late[split:], scenario.defenders).prod(0)
    spoiled = (first_ambusher * (1 - all_above - none_above)).sum(-1)
    reversed_ = (first_ambusher * all_above).sum(-1)
    return head_start, spoiled, reversed_, highest


def _both_rounds(scenario: Scenario, above: Array, here: Array, late: Late) -> Array:
    """Round 1 places everyone who is not late. In round 2, all of those count as above."""
    places = _places(scenario.rows, above * ~late, here * ~late)
    if (lineups := np.flatnonzero(late.any(0))).size:
        rows = np.flatnonzero(late.any(1))
        latecomers, some = tuple(scenario.rows[row] for row in rows), np.ix_(rows, lineups)
        second = _places(latecomers, np.where(late, above, 1)[some], (here * late)[some])
        places[lineups[:, None], rows, -headcount(latecomers) :] += second
    return places


def _for_every_roll(chances: Array, rows: Rows) -> Array:
    return np.array([chance**row.rolls for chance, row in zip(chances, rows, strict=True)])


def _add_rolls(count: Array, above: Array, rolls: int, per_roll: int) -> Array:
    """Add rolls to `count`: the chance that 0, 1, 2 ... creatures are above, by lineup and point."""
    for _ in range(rolls):
        grown = np.empty((len(count) + per_roll, *above.shape))
        np.multiply(count, above, out=grown[per_roll:])
        grown[:per_roll] = 0
        grown[: len(count)] += count * (1 - above)
        count = grown
    return count


def _places(rows: Rows, above: Array, here: Array) -> Array:
    """A roll's place is the number above it in the rows before its own, plus that in the rows after."""
    lineups, creatures = above.shape[1], headcount(rows)
    before = np.ones_like(above[:1])
    after = [before]
    for row, chance in zip(rows[:0:-1], above[:0:-1], strict=True):
        after.append(_add_rolls(after[-1], chance, row.rolls, row.per_roll))
    places = np.zeros((lineups, len(rows), creatures))
    for i, row in enumerate(rows):
        before = _add_rolls(before, above[i], row.rolls - 1, row.per_roll)
        pairs = (before * here[i]).transpose(1, 0, 2) @ after.pop().transpose(1, 2, 0)
        sums = _diagonal_sums(pairs)
        places[:, i, : sums.shape[1]] = sums
        before = _add_rolls(before, above[i], 1, row.per_roll)
    return places


def _diagonal_sums(pairs: Array) -> Array:
    """Sum pairs[:, i, j] by i + j. Reading padded lines one cell short slides line i along by i."""
    lineups, height, width = pairs.shape
    padded = np.zeros((lineups, height, width + height))
    padded[..., :width] = pairs
    sums: Array = padded.reshape(lineups, -1)[:, :-height].reshape(lineups, height, -1).sum(1)
    return sums
