"""A world as weighted lineups: one independent roll for each row's place in the order."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ambushlab.exact.worlds import Sneaking, World
from ambushlab.model.dice import Roll
from ambushlab.rules.initiative import ambusher_check, defender_check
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
        defenders = [self.defender(row, chance > 0) for row, chance in enumerate(world.surprised)]
        rows, anyone = range(len(self._scenario.ambushers)), any(world.surprised)
        if self._variant.ambusher_advantage != "unnoticed":  # then no roll hangs on its own Stealth
            yield world.chance, (*(self.ambusher(row, anyone, False) for row in rows), *defenders)
            return
        for weight, floor in self._sneaking.independent_parts(world):
            yield weight, (*(self._if_unnoticed(row, anyone, floor) for row in rows), *defenders)

    def unsurprised(self) -> Lineup:
        """The lineup if sneaking up earns nothing."""
        return (
            *(self.ambusher(row, False, False) for row in range(len(self._scenario.ambushers))),
            *(self.defender(row, False) for row in range(len(self._scenario.defenders))),
        )

    def _if_unnoticed(self, row: int, anyone_surprised: bool, floor: float) -> Entrant:
        chance = self._sneaking.unnoticed(row, floor) ** self._scenario.ambushers[row].per_roll
        usual, unnoticed = (self.ambusher(row, anyone_surprised, hidden) for hidden in (False, True))
        if chance in (0, 1):
            return unnoticed if chance else usual
        return Entrant(usual.roll, usual.late, unnoticed.roll, chance)

    def _ambusher(self, row: int, anyone_surprised: bool, unnoticed: bool) -> Entrant:
        ambusher = self._scenario.ambushers[row]
        check = ambusher_check(
            self._scenario,
            self._variant,
            ambusher=ambusher,
            anyone_surprised=anyone_surprised,
            unnoticed=unnoticed,
        )
        return Entrant(check.roll, late=not ambusher.is_there(1))

    def _defender(self, row: int, surprised: bool) -> Entrant:
        check = defender_check(
            self._scenario, self._variant, defender=self._scenario.defenders[row], surprised=surprised
        )
        return Entrant(check.roll, late=turn_in(self._variant, 1, surprised=surprised) != "acts")
