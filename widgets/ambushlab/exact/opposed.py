"""Stealth against rolled Perception.

Fix the lowest Stealth total, and each Perception roll is an independent coin: its defenders are late or
not. Surprise changes nobody's initiative here, so every total shares one track, and the defenders' part
can be averaged over the totals before it meets the ambushers'.
"""

from math import isinf, prod

import numpy as np

from ambushlab.exact.chances import Array, share
from ambushlab.exact.field import Field
from ambushlab.exact.lineups import Entrants
from ambushlab.exact.order import Leads, Runners, count_above, diagonal_sums, places, who_leads
from ambushlab.exact.track import track
from ambushlab.exact.worlds import Sneaking, World
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing


class Opposed(Sneaking):
    def __init__(self, scenario: Scenario, variant: Variant) -> None:
        super().__init__(scenario, variant)
        self._perception = [noticing.perception_roll(scenario, variant, row) for row in scenario.defenders]
        self._margin = noticing.needed(scenario, variant, defender=scenario.defenders[0], perception=0)

    def worlds(self) -> list[World]:
        exposed = [noticing.is_surprised(self.variant, row, unaware=True) for row in self.scenario.defenders]
        worlds = []
        for total, chance in self.deciding_totals().items():
            unaware = self._past_rolls(total, self._hardest)
            surprised = tuple(each if can else 0 for each, can in zip(unaware, exposed, strict=True))
            worlds.append(World(chance, total, total + 1, unaware, surprised))
        return worlds or super().worlds()

    def surprised_count(self, worlds: list[World]) -> Array:
        surprised = np.array([world.surprised for world in worlds]).T
        return count_above(self.scenario.defenders, surprised) @ [world.chance for world in worlds]

    def noticed(self, row: int) -> float:
        ambusher, rolls = self.scenario.ambushers[row], [each.rolls for each in self.scenario.defenders]
        if not self._rolls:
            return super().noticed(row)
        escapes = [
            (chance, prod(map(pow, self._past_rolls(total, self._needs[ambusher.hiding]), rolls)))
            for total, chance in self._hides_with[row].chances.items()
        ]
        return share(sum(chance * (1 - p) for chance, p in escapes), sum(chance * p for chance, p in escapes))

    def _past_rolls(self, total: int, needs: list[float]) -> tuple[float, ...]:
        """The chance for one roll of each row of defenders. An infinite need is one that no roll changes."""
        return tuple(
            1 - roll.at_least(total - self._margin + 1) if roll and not isinf(need) else total >= need
            for roll, need in zip(self._perception, needs, strict=True)
        )


def solve(sneaking: Opposed, field: Field, worlds: list[World], with_places: bool) -> tuple[Leads, Array]:
    """Who leads in each world, and the places over them all."""
    entrants, split = Entrants(sneaking), len(field.ambushers)
    lineup = entrants.unsurprised()
    above, here = track(field, [lineup])
    used = here.any((0, 1))  # a priority has no use for the totals that its own rows cannot roll
    above, here = above.compress(used, 2), here.compress(used, 2)
    ambushers = Runners(field.ambushers, above[:split], here[:split])
    defenders = Runners(field.defenders, *(each[split:].repeat(len(worlds), 1) for each in (above, here)))

    in_reserve = np.array([entrant.late for entrant in lineup[:split]], float)[:, None, None]
    delayed = [entrants.defender(row, True).late for row in range(len(field.defenders))]
    late = (np.array([world.surprised for world in worlds], float) * delayed).T[..., None]
    leads = who_leads(field, ambushers, defenders, in_reserve, late)
    if not with_places:
        return leads, np.empty(0)
    chances = np.array([world.chance for world in worlds])
    first = _places(ambushers.on_time(in_reserve), defenders.on_time(late), chances)
    return leads, first + _places(ambushers.latecomers(in_reserve), defenders.latecomers(late), chances)


def _places(ambushers: Runners, defenders: Runners, chances: Array) -> Array:
    """With points and worlds swapped, `places` sums over the worlds and keeps the points apart."""
    above, here = (each.swapaxes(1, 2).copy() for each in (defenders.above, defenders.here))
    among_defenders = places(defenders.rows, above, here * chances).transpose(1, 2, 0)
    defenders_above, ambushers_above = (chances @ defenders.count)[:, None], ambushers.count[:, 0]
    (of_ambushers,) = places(ambushers.rows, ambushers.above, ambushers.here, defenders_above)
    return np.concatenate([of_ambushers, diagonal_sums(among_defenders @ ambushers_above.T)])
