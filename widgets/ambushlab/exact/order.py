"""Who acts before whom, for a batch of lineups at once.

A chance is only ever multiplied and added here, so what is impossible comes out as exactly 0.
An array's axes are given in brackets, such as (row, lineup, point). A point is one of the initiative track's.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ambushlab.exact.chances import Array
from ambushlab.exact.lineups import Lineup
from ambushlab.exact.start_list import Block, StartList, creatures_in
from ambushlab.exact.track import Track, track
from ambushlab.model.creature import Creature
from ambushlab.slow_work import Steps

Late = Array  # (row, lineup, 1): the chance that one of the row's rolls first acts in round 2
_BATCH = 160  # lineups times creatures; past this the arrays fall out of the processor's cache


class Leads(NamedTuple):
    """The chances of how the turn order begins."""

    head_start: Array  # (lineup, turns): the ambushers get 0, 1, 2 ... turns before any defender acts
    spoiled: Array  # (lineup): some defenders act before any ambusher, but not all
    reversed: Array  # (lineup): every defender acts before any ambusher
    highest: Array  # (lineup, row): the row has the highest initiative of all


class Solved(NamedTuple):
    """The turn order of some lineups."""

    leads: Leads
    places: Array  # (lineup, row, place), or (lineup, 0) if places were not asked for


class Runners:
    """Some rows on the track. `above` and `here` are as in `Track`: (row, lineup, point)."""

    def __init__(self, rows: Sequence[Block], *, above: Array, here: Array) -> None:
        self.rows = rows
        self.above = above
        self.here = here

    @staticmethod
    def by_side(start_list: StartList, everyone: Track) -> tuple["Runners", "Runners"]:
        """The ambushers, then the defenders."""
        split = len(start_list.ambushers)
        return (
            Runners(start_list.ambushers, above=everyone.above[:split], here=everyone.here[:split]),
            Runners(start_list.defenders, above=everyone.above[split:], here=everyone.here[split:]),
        )

    def on_time(self, late: Late) -> "Runners":
        """As they stand in round 1, when those who are late are not on the track."""
        if not late.any():
            return self
        on_time = 1 - late
        return Runners(self.rows, above=self.above * on_time, here=self.here * on_time)

    def latecomers(self, late: Late) -> "Runners":
        """As they stand in round 2, when all who have already acted count as above."""
        return Runners(self.rows, above=self.above * late + (1 - late), here=self.here * late)

    @cached_property
    def count(self) -> Array:
        """(how many, lineup, point): the chance that 0, 1, 2 ... of these creatures are above."""
        return count_above(self.rows, self.above)

    @cached_property
    def none_above(self) -> Array:
        """(lineup, point): the chance that none of these creatures is above."""
        return every_roll(self.rows, 1 - self.above)

    @cached_property
    def first(self) -> Array:
        """(row, lineup, point): the chance that one of the row's rolls is here, and every other is below."""
        rolls = np.array([row.rolls for row in self.rows], float)[:, None, None]
        # A row that is surely above is never here, so the tiny addition only avoids 0 / 0.
        here_if_not_above = self.here / (1 - self.above + 1e-300)
        first: Array = here_if_not_above * self.none_above * rolls
        return first


def solve_lineups(start_list: StartList, lineups: Sequence[Lineup], *, with_places: bool) -> Steps[Solved]:
    """Who leads in each lineup, and if asked, each row's chance of each place."""
    batch_size = max(1, _BATCH // creatures_in(start_list.rows))
    batches = []
    for start in range(0, len(lineups), batch_size):
        yield start / len(lineups)
        batches.append(_solve_batch(start_list, lineups[start : start + batch_size], with_places=with_places))
    leads = Leads(
        head_start=np.concatenate([batch.leads.head_start for batch in batches]),
        spoiled=np.concatenate([batch.leads.spoiled for batch in batches]),
        reversed=np.concatenate([batch.leads.reversed for batch in batches]),
        highest=np.concatenate([batch.leads.highest for batch in batches]),
    )
    return Solved(leads, np.concatenate([batch.places for batch in batches]))


def _solve_batch(start_list: StartList, lineups: Sequence[Lineup], *, with_places: bool) -> Solved:
    on_track = track(start_list, lineups)
    late = np.array([[entrant.late for entrant in lineup] for lineup in lineups], float).T[..., None]
    if with_places:
        everyone = Runners(start_list.rows, above=on_track.above, here=on_track.here)
        by_place = _places_in_both_rounds(everyone, late)
    else:
        by_place = np.empty((len(lineups), 0))

    ambushers, defenders = Runners.by_side(start_list, on_track)
    split = len(start_list.ambushers)
    leads = who_leads(
        ambushers,
        defenders,
        ambushers_there=start_list.ambushers_there,
        ambushers_late=late[:split],
        defenders_late=late[split:],
    )
    return Solved(leads, by_place)


def who_leads(
    ambushers: Runners,
    defenders: Runners,
    *,
    ambushers_there: int,
    ambushers_late: Late,
    defenders_late: Late,
) -> Leads:
    ambusher_highest = (ambushers.first * defenders.none_above).sum(-1)  # (row, lineup)
    defender_highest = (defenders.first * ambushers.none_above).sum(-1)
    highest = np.concatenate([ambusher_highest, defender_highest]).T

    ready_ambushers = ambushers.on_time(ambushers_late)
    ready_defenders = defenders.on_time(defenders_late)
    lineups = defenders_late.shape[1]
    most_in_a_round = creatures_in(ambushers.rows)
    head_start = np.zeros((lineups, 2 * most_in_a_round + 1))
    head_start[:, : most_in_a_round + 1] = _ambushers_ahead(ready_ambushers, ready_defenders)

    # If every defender is late, the ambushers have round 1 to themselves, and can add to that in round 2.
    all_late = every_roll(defenders.rows, defenders_late)  # (lineup, 1)
    if all_late.any():
        after_round_1 = slice(ambushers_there, ambushers_there + most_in_a_round + 1)
        head_start[:, after_round_1] += all_late * _ambushers_ahead(ambushers, defenders)

    # These three are (lineup, point).
    first_ambusher = ready_ambushers.first.sum(0)
    all_defenders_above = every_roll(ready_defenders.rows, ready_defenders.above)
    only_some_above = 1 - all_defenders_above - ready_defenders.none_above
    return Leads(
        head_start=head_start,
        spoiled=(first_ambusher * only_some_above).sum(-1),
        reversed=(first_ambusher * all_defenders_above).sum(-1),
        highest=highest,
    )


def _ambushers_ahead(ambushers: Runners, defenders: Runners) -> Array:
    """(lineup, how many): the chance that 0, 1, 2 ... ambushers are above the first defender."""
    first_defender = defenders.first.sum(0)  # (lineup, point)
    ahead: Array = np.einsum("clp,lp->lc", ambushers.count, first_defender)
    return ahead


def _places_in_both_rounds(everyone: Runners, late: Late) -> Array:
    """(lineup, row, place). Round 1 places everyone who is not late, and round 2 fills the last places."""
    round_1 = everyone.on_time(late)
    by_place = places(round_1.rows, above=round_1.above, here=round_1.here)

    # Round 2 needs only the lineups and the rows in which someone is late.
    late_lineups = np.flatnonzero(late.any(0))
    if not late_lineups.size:
        return by_place
    late_rows = np.flatnonzero(late.any(1))
    blocks = [everyone.rows[row] for row in late_rows.tolist()]
    chosen = np.ix_(late_rows, late_lineups)
    round_2 = Runners(blocks, above=everyone.above[chosen], here=everyone.here[chosen]).latecomers(
        late[chosen]
    )
    last_places = places(blocks, above=round_2.above, here=round_2.here)
    by_place[late_lineups[:, None], late_rows, -creatures_in(blocks) :] += last_places
    return by_place


def every_roll(rows: Sequence[Block], chances: Array) -> Array:
    """From the chance that something is true of one roll, as (row, ...), the chance that it is of all."""
    every: Array = chances.repeat([row.rolls for row in rows], 0).prod(0)
    return every


def count_above(rows: Sequence[Block | Creature], above: Array) -> Array:
    """From `above` as (row, ...), the chance that 0, 1, 2 ... creatures are above, as (how many, ...)."""
    creatures = sum(row.rolls * row.per_roll for row in rows)
    count = _Count(np.ones_like(above[:1], float), room=creatures)
    for row, row_above, row_below in zip(rows, above, 1 - above, strict=True):
        count.add(row_above, row_below, rolls=row.rolls, per_roll=row.per_roll)
    return count.chances


class _Count:
    """The chance that 0, 1, 2 ... creatures are above, as (how many, ...). It grows in place, for speed."""

    def __init__(self, start: Array, room: int) -> None:
        """`room` is how many more creatures can be added."""
        self._buffer = np.zeros((len(start) + room, *start.shape[1:]))
        self.chances = self._buffer[: len(start)]
        self.chances[:] = start

    def add(self, above: Array, below: Array, *, rolls: int, per_roll: int) -> None:
        """Counts some more rolls. Each that is above raises the count by `per_roll`."""
        for _ in range(rolls):
            raised = self.chances * above
            self.chances *= below
            self.chances = self._buffer[: len(raised) + per_roll]
            self.chances[per_roll:] += raised


def places(rows: Sequence[Block], *, above: Array, here: Array, others: Array | None = None) -> Array:
    """(lineup, row, place): the chance of each place, for the first creature of one of the row's rolls.

    `above` and `here` are (row, lineup, point). `others`, as (how many, lineup, point), counts any creatures
    outside `rows` who are above. A roll's place is the number above it among the rolls listed before it,
    plus the number among those listed after.
    """
    below = 1 - above
    creatures = creatures_in(rows)
    here_and_later = _here_and_later_rows(rows, above=above, here=here)
    earlier = _Count(np.ones_like(above[:1]) if others is None else others, room=creatures)
    lineups = above.shape[1]
    by_place = np.zeros((lineups, len(rows), creatures + len(earlier.chances) - 1))
    for i, row in enumerate(rows):
        # A row's rolls are all alike, so its last stands for any of them.
        earlier.add(above[i], below[i], rolls=row.rolls - 1, per_roll=row.per_roll)
        # Summing over the points leaves (lineup, how many earlier, how many later).
        pairs = earlier.chances.transpose(1, 0, 2) @ here_and_later.pop().transpose(1, 2, 0)
        total_above = diagonal_sums(pairs)
        by_place[:, i, : total_above.shape[1]] = total_above
        if here_and_later:
            earlier.add(above[i], below[i], rolls=1, per_roll=row.per_roll)
    return by_place


def _here_and_later_rows(rows: Sequence[Block], *, above: Array, here: Array) -> list[Array]:
    """For each row from the last to the first, an array of (how many, lineup, point).

    It holds the chance that the row's roll is here, and 0, 1, 2 ... creatures of the later rows are above.
    """
    later_rows = reversed(rows[1:])
    lengths = list(accumulate((row.rolls * row.per_roll for row in later_rows), initial=1))
    # The arrays are slices of one buffer, since the system is slow to hand out many.
    buffer = np.empty((sum(lengths), *above.shape[1:]))
    by_row = [buffer[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
    later = _Count(np.ones_like(above[:1]), room=lengths[-1])
    for i, chances in zip(reversed(range(len(rows))), by_row, strict=True):
        np.multiply(later.chances, here[i], out=chances)
        if i > 0:
            later.add(above[i], 1 - above[i], rolls=rows[i].rolls, per_roll=rows[i].per_roll)
    return by_row


def diagonal_sums(pairs: Array) -> Array:
    """From (any axis, i, j), the sums for each value of i + j, as (that axis, i + j)."""
    length, height, width = pairs.shape
    padded = np.zeros((length, height, width + height))
    padded[..., :width] = pairs
    # Reading the padded lines back one cell shorter slides line i along by i.
    slid = padded.reshape(length, -1)[:, :-height].reshape(length, height, -1)
    sums: Array = slid.sum(1)
    return sums
