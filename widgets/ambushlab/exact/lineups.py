"""A world as weighted lineups: one independent roll for each row's place in the order."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ambushlab.exact.worlds import Sneaking, World
from ambushlab.rules.dice import Roll
from ambushlab.rules.initiative import ambusher_check, defender_check, has_advantage
from ambushlab.rules.turns import turn_in


class Entrant(NamedTuple):
    """A row's initiative, as far as the odds care."""

    roll: Roll
    late: bool = False  # first acts in round 2
    instead: Roll | None = None  # it makes this roll in place of the other,
    chance: float = 0  # with this chance


Lineup = tuple[Entrant, ...]  # one for each row of the scenario


class Entrants:
    """Each row's entrant under one variant. A row has few, and they recur from world to world."""

    def __init__(self, sneaking: Sneaking) -> None:
        self._sneaking, self._scenario, self._variant = sneaking, sneaking.scenario, sneaking.variant
        self.ambusher, self.defender = cache(self._ambusher), cache(self._defender)

    def lineups(self, world: World) -> Iterator[tuple[float, Lineup]]:
        """A weight can be negative. Together they sum to the world's chance."""
        defenders = [self.defender(row, surprised) for row, surprised in enumerate(world.surprised)]
        rows = range(len(self._scenario.ambushers))
        noticed, unnoticed = self.advantage(world)
        if noticed == unnoticed:
            yield world.chance, (*(self.ambusher(row, noticed) for row in rows), *defenders)
            return
        for weight, floor in self._sneaking.independent_parts(world):
            yield weight, (*(self._if_unnoticed(row, floor) for row in rows), *defenders)

    def advantage(self, world: World) -> tuple[bool, bool]:
        """Whether a noticed ambusher has it, and whether an unnoticed one does."""
        anyone = any(world.surprised)
        return has_advantage(self._variant, anyone, False), has_advantage(self._variant, anyone, True)

    def _if_unnoticed(self, row: int, floor: float) -> Entrant:
        chance = self._sneaking.unnoticed(row, floor) ** self._scenario.ambushers[row].per_roll
        if chance in (0, 1):
            return self.ambusher(row, chance == 1)
        return self.ambusher(row, False)._replace(instead=self.ambusher(row, True).roll, chance=chance)

    def _ambusher(self, row: int, advantage: bool) -> Entrant:
        return Entrant(ambusher_check(self._variant, self._scenario.ambushers[row], advantage).roll)

    def _defender(self, row: int, surprised: bool) -> Entrant:
        check = defender_check(self._variant, self._scenario.defenders[row], surprised)
        return Entrant(check.roll, late=turn_in(self._variant, 1, surprised) != "acts")
