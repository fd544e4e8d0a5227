"""Stealth against rolled Perception, as in D&D 3.5.

Fix the lowest Stealth total, and each Perception roll is an independent coin: its defenders are late or
not. Surprise changes nobody's initiative here, so every total shares one track, and the defenders' part
can be averaged over the totals before it meets the ambushers'.

There is one world for each total. The arrays have a world axis where those of order.py have a lineup axis.
"""

from math import isinf, prod

import numpy as np

from ambushlab.exact.chances import Array, share
from ambushlab.exact.lineups import Entrants, Lineup
from ambushlab.exact.order import Leads, Runners, count_above, diagonal_sums, places, who_leads
from ambushlab.exact.start_list import StartList
from ambushlab.exact.track import Track, track
from ambushlab.exact.worlds import Sneaking, World
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing


class Opposed(Sneaking):
    """The Stealth rolls of one scenario under one variant, against rolled Perception."""

    def __init__(self, scenario: Scenario, variant: Variant) -> None:
        super().__init__(scenario, variant)
        self._perception = [
            noticing.perception_roll(scenario, variant, defender=row) for row in scenario.defenders
        ]
        # Stealth must beat Perception by this much: 0 if a tie gets past, or else 1.
        self._margin = noticing.needed(scenario, variant, defender=scenario.defenders[0], perception=0)

    def worlds(self) -> list[World]:
        can_be_surprised = [
            noticing.is_surprised(self.variant, row, unaware=True) for row in self.scenario.defenders
        ]
        worlds = []
        for total, chance in self.deciding_totals().items():
            unaware = self._chances_to_get_past(total, self._needed_by_all)
            surprised = tuple(each if can else 0 for each, can in zip(unaware, can_be_surprised, strict=True))
            worlds.append(World(chance, floor=total, ceiling=total + 1, unaware=unaware, surprised=surprised))
        if not worlds:  # no Stealth is rolled, so no Perception is either
            return super().worlds()
        return worlds

    def surprised_count(self, worlds: list[World]) -> Array:
        surprised = np.array([world.surprised for world in worlds]).T  # (row, world)
        by_world = count_above(self.scenario.defenders, surprised)  # (how many, world)
        return by_world @ [world.chance for world in worlds]

    def noticed(self, row: int) -> float:
        if not self._hiding_rolls:
            return super().noticed(row)
        needed = self._needed[self.scenario.ambushers[row].hiding]
        noticed = missed = 0.0
        for total, chance in self._roll_by_row[row].chances.items():
            past_one_roll = zip(
                self._chances_to_get_past(total, needed), self.scenario.defenders, strict=True
            )
            past_everyone = prod(past**defender.rolls for past, defender in past_one_roll)
            noticed += chance * (1 - past_everyone)
            missed += chance * past_everyone
        return share(noticed, missed)

    def _chances_to_get_past(self, total: int, needed_by_row: list[float]) -> tuple[float, ...]:
        """For each row of defenders, the chance that this Stealth total gets past one of its rolls."""
        lowest_that_notices = total - self._margin + 1
        chances = []
        for perception, needed in zip(self._perception, needed_by_row, strict=True):
            if perception and not isinf(needed):
                chances.append(1 - perception.at_least(lowest_that_notices))
            else:  # no roll could change the answer
                chances.append(total >= needed)
        return tuple(chances)


def solve(
    sneaking: Opposed, start_list: StartList, *, worlds: list[World], with_places: bool
) -> tuple[Leads, Array]:
    """Who leads in each world, and the chance of each (row, place) over all the worlds."""
    entrants = Entrants(sneaking)
    lineup = entrants.unsurprised()
    ambushers, defenders = _runners(start_list, lineup, worlds=len(worlds))

    ambusher_entrants = lineup[: len(start_list.ambushers)]
    ambushers_late = np.array([entrant.late for entrant in ambusher_entrants], float)[:, None, None]
    late_if_surprised = [entrants.defender(row, surprised=True).late for row in range(len(defenders.rows))]
    surprised = np.array([world.surprised for world in worlds], float)  # (world, row)
    defenders_late = (surprised * late_if_surprised).T[..., None]  # (row, world, 1)

    leads = who_leads(
        ambushers,
        defenders,
        ambushers_there=start_list.ambushers_there,
        ambushers_late=ambushers_late,
        defenders_late=defenders_late,
    )
    if not with_places:
        return leads, np.empty(0)
    chances = np.array([world.chance for world in worlds])
    round_1 = _places(ambushers.on_time(ambushers_late), defenders.on_time(defenders_late), chances=chances)
    round_2 = _places(
        ambushers.latecomers(ambushers_late), defenders.latecomers(defenders_late), chances=chances
    )
    return leads, round_1 + round_2


def _runners(start_list: StartList, lineup: Lineup, *, worlds: int) -> tuple[Runners, Runners]:
    """The ambushers as (row, 1, point), and the defenders as (row, world, point)."""
    above, here = track(start_list, [lineup])
    used = here.any((0, 1))  # a tie rank has no use for the totals that its own rows cannot roll
    shortened = Track(above.compress(used, 2), here.compress(used, 2))
    ambushers, defenders = Runners.by_side(start_list, shortened)
    in_each_world = Runners(
        defenders.rows, above=defenders.above.repeat(worlds, 1), here=defenders.here.repeat(worlds, 1)
    )
    return ambushers, in_each_world


def _places(ambushers: Runners, defenders: Runners, *, chances: Array) -> Array:
    """The chance of each (row, place) in one round. `chances` holds each world's."""
    defenders_above = (chances @ defenders.count)[:, None]  # (how many, 1, point)
    (of_ambushers,) = places(
        ambushers.rows, above=ambushers.above, here=ambushers.here, others=defenders_above
    )

    # `places` sums over its last axis. Given (row, point, world), it keeps the points apart.
    above = defenders.above.swapaxes(1, 2).copy()
    here = defenders.here.swapaxes(1, 2).copy()
    among_defenders = places(defenders.rows, above=above, here=here * chances)  # (point, row, place)
    ambushers_above = ambushers.count[:, 0]  # (how many, point)
    of_defenders = diagonal_sums(among_defenders.transpose(1, 2, 0) @ ambushers_above.T)
    return np.concatenate([of_ambushers, of_defenders])
