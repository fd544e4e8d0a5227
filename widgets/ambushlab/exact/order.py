"""Who acts before whom, for a batch of lineups at once.

A chance is only ever multiplied and added here, so what is impossible comes out as exactly 0.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ambushlab.exact.chances import Array
from ambushlab.exact.field import Block, Field, creatures_in
from ambushlab.exact.lineups import Lineup
from ambushlab.exact.steps import Steps
from ambushlab.exact.track import Track, track
from ambushlab.model.creature import Creature

Late = Array  # by row and lineup: the chance that one of its rolls first acts in round 2
_BATCH = 160  # lineups times creatures; past this the arrays fall out of the processor's cache


class Leads(NamedTuple):
    """Chances by lineup."""

    head_start: Array  # of 0 to 2A turns
    spoiled: Array
    reversed: Array
    highest: Array  # by row: it has the highest initiative of all


class Runners:
    """Some rows on the track. Each figure is by lineup and point."""

    def __init__(self, rows: Sequence[Block], above: Array, here: Array) -> None:
        self.rows, self.above, self.here = rows, above, here

    @staticmethod
    def by_side(field: Field, on: Track) -> tuple["Runners", "Runners"]:
        split = len(field.ambushers)
        return (
            Runners(field.ambushers, on.above[:split], on.here[:split]),
            Runners(field.defenders, on.above[split:], on.here[split:]),
        )

    def on_time(self, late: Late) -> "Runners":
        """As they stand in round 1."""
        return Runners(self.rows, self.above * (1 - late), self.here * (1 - late)) if late.any() else self

    def latecomers(self, late: Late) -> "Runners":
        """As they stand in round 2, when all who have acted count as above."""
        return Runners(self.rows, self.above * late + (1 - late), self.here * late)

    @cached_property
    def count(self) -> Array:
        return count_above(self.rows, self.above)

    @cached_property
    def none_above(self) -> Array:
        return every_roll(self.rows, 1 - self.above)

    @cached_property
    def first(self) -> Array:
        """By row: one of its rolls is here, and all of the others are below."""
        rolls = np.array([row.rolls for row in self.rows], float)[:, None, None]
        # A row that is surely above is never here, so the tiny addition only avoids 0 / 0.
        first: Array = self.here / (1 - self.above + 1e-300) * self.none_above * rolls
        return first


def tables(field: Field, lineups: Sequence[Lineup], with_places: bool) -> Steps[tuple[Leads, Array]]:
    """Who leads, and if asked, `places`."""
    size = max(1, _BATCH // creatures_in(field.rows))
    batches = []
    for start in range(0, len(lineups), size):
        yield start / len(lineups)
        batches.append(_batch(field, lineups[start : start + size], with_places))
    *leads, ranked = map(np.concatenate, zip(*batches, strict=True))
    return Leads(*leads), ranked


def _batch(field: Field, lineups: Sequence[Lineup], with_places: bool) -> tuple[Array, ...]:
    on, split = track(field, lineups), len(field.ambushers)
    late = np.array([[entrant.late for entrant in lineup] for lineup in lineups], float).T[..., None]
    ranked = _both_rounds(Runners(field.rows, *on), late) if with_places else np.empty((len(lineups), 0))
    return *who_leads(field, *Runners.by_side(field, on), late[:split], late[split:]), ranked


def who_leads(field: Field, ambushers: Runners, defenders: Runners, in_reserve: Late, late: Late) -> Leads:
    highest = np.concatenate(
        [(ambushers.first * defenders.none_above).sum(-1), (defenders.first * ambushers.none_above).sum(-1)]
    )
    there, ready, size = ambushers.on_time(in_reserve), defenders.on_time(late), creatures_in(field.ambushers)
    head_start = np.zeros((late.shape[1], 2 * size + 1))
    head_start[:, : size + 1] = _race(there, ready)
    # If every defender is late, the ambushers have round 1 to themselves and the race is run in round 2.
    if (all_late := every_roll(field.defenders, late)).any():
        head_start[:, field.there : field.there + size + 1] += all_late * _race(ambushers, defenders)

    first_ambusher, all_above = there.first.sum(0), every_roll(ready.rows, ready.above)
    spoiled = (first_ambusher * (1 - all_above - ready.none_above)).sum(-1)
    reversed_ = (first_ambusher * all_above).sum(-1)
    return Leads(head_start, spoiled, reversed_, highest.T)


def _race(ambushers: Runners, defenders: Runners) -> Array:
    """By lineup, the chance that 0, 1, 2 ... ambushers are above the first defender."""
    race: Array = np.einsum("clp,lp->lc", ambushers.count, defenders.first.sum(0))
    return race


def _both_rounds(everyone: Runners, late: Late) -> Array:
    """Round 1 places everyone who is not late, and round 2 fills the last places."""
    first = everyone.on_time(late)
    ranked = places(first.rows, first.above, first.here)
    if (lineups := np.flatnonzero(late.any(0))).size:
        rows = np.flatnonzero(late.any(1))
        blocks, some = [everyone.rows[row] for row in rows.tolist()], np.ix_(rows, lineups)
        second = Runners(blocks, everyone.above[some], everyone.here[some]).latecomers(late[some])
        ranked[lineups[:, None], rows, -creatures_in(blocks) :] += places(blocks, second.above, second.here)
    return ranked


def every_roll(rows: Sequence[Block], chances: Array) -> Array:
    """From the chance for one roll of each row, the chance for them all."""
    every: Array = chances.repeat([row.rolls for row in rows], 0).prod(0)
    return every


def count_above(rows: Sequence[Block | Creature], above: Array) -> Array:
    """The chance that 0, 1, 2 ... creatures are above."""
    count = _Count(np.ones_like(above[:1], float), sum(row.rolls * row.per_roll for row in rows))
    for row, chance, below in zip(rows, above, 1 - above, strict=True):
        count.add(chance, below, row.rolls, row.per_roll)
    return count.chances


class _Count:
    """The chance that 0, 1, 2 ... creatures are above. It grows in place, which is quicker."""

    def __init__(self, start: Array, room: int) -> None:
        self._all = np.zeros((len(start) + room, *start.shape[1:]))
        self.chances = self._all[: len(start)]
        self.chances[:] = start

    def add(self, above: Array, below: Array, rolls: int, per_roll: int) -> None:
        for _ in range(rolls):
            moved = self.chances * above
            self.chances *= below
            self.chances = self._all[: len(moved) + per_roll]
            self.chances[per_roll:] += moved


def places(rows: Sequence[Block], above: Array, here: Array, others: Array | None = None) -> Array:
    """By lineup, row and place, for the first creature of one roll. `others` counts any more who are above.

    A roll's place is the number above it in the rows before its own, plus that in the rows after.
    """
    below, size, after = 1 - above, creatures_in(rows), _here_and_after(rows, above, here)
    before = _Count(np.ones_like(above[:1]) if others is None else others, size)
    ranked = np.zeros((above.shape[1], len(rows), size + len(before.chances) - 1))
    for i, row in enumerate(rows):
        before.add(above[i], below[i], row.rolls - 1, row.per_roll)
        sums = diagonal_sums(before.chances.transpose(1, 0, 2) @ after.pop().transpose(1, 2, 0))
        ranked[:, i, : sums.shape[1]] = sums
        if after:
            before.add(above[i], below[i], 1, row.per_roll)
    return ranked


def _here_and_after(rows: Sequence[Block], above: Array, here: Array) -> list[Array]:
    """For each row from the last: its roll is here, and 0, 1, 2 ... creatures of the later rows are above."""
    lengths = list(accumulate((row.rolls * row.per_roll for row in rows[:0:-1]), initial=1))
    # One block of memory, since the system is slow to hand out many.
    block = np.empty((sum(lengths), *above.shape[1:]))
    found = [block[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
    count = _Count(np.ones_like(above[:1]), lengths[-1])
    for i, part in zip(reversed(range(len(rows))), found, strict=True):
        np.multiply(count.chances, here[i], out=part)
        if i:
            count.add(above[i], 1 - above[i], rows[i].rolls, rows[i].per_roll)
    return found


def diagonal_sums(pairs: Array) -> Array:
    """Sum pairs[:, i, j] by i + j. Reading padded lines one cell short slides line i along by i."""
    lineups, height, width = pairs.shape
    padded = np.zeros((lineups, height, width + height))
    padded[..., :width] = pairs
    sums: Array = padded.reshape(lineups, -1)[:, :-height].reshape(lineups, height, -1).sum(1)
    return sums
