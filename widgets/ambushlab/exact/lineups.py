"""Splits a world into weighted lineups. In a lineup, every row's initiative roll is independent."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ambushlab.exact.worlds import Sneaking, World
from ambushlab.model.dice import Roll
from ambushlab.rules.initiative import ambusher_check, defender_check
from ambushlab.rules.turns import turn_in


class Entrant(NamedTuple):
    """What one row rolls for initiative, and the round in which it first acts."""

    roll: Roll
    late: bool = False  # it first acts in round 2
    unnoticed_roll: Roll | None = None  # made in place of `roll` by ambushers who go unnoticed
    unnoticed_chance: float = 0  # the chance that they do


Lineup = tuple[Entrant, ...]  # one for each row of the scenario


class Entrants:
    """Makes each row's entrant under one variant. They recur from world to world, so they are cached."""

    def __init__(self, sneaking: Sneaking) -> None:
        self._sneaking = sneaking
        self._scenario = sneaking.scenario
        self._variant = sneaking.variant
        self._cached_ambusher = cache(self._ambusher)
        self.defender = cache(self._defender)

    def lineups(self, world: World) -> Iterator[tuple[float, Lineup]]:
        """Each lineup with its weight. A weight can be negative, and they sum to the world's chance."""
        defenders = [self.defender(row, chance > 0) for row, chance in enumerate(world.surprised)]
        anyone_surprised = any(world.surprised)
        if self._variant.ambusher_advantage != "unnoticed":  # then no roll depends on the roller's Stealth
            ambushers = self.ambushers(anyone_surprised=anyone_surprised, unnoticed=False)
            yield world.chance, (*ambushers, *defenders)
            return
        for weight, floor in self._sneaking.independent_terms(world):
            ambushers = [
                self._perhaps_unnoticed(row, anyone_surprised=anyone_surprised, floor=floor)
                for row in range(len(self._scenario.ambushers))
            ]
            yield weight, (*ambushers, *defenders)

    def unsurprised(self) -> Lineup:
        """The lineup if nobody is surprised and every ambusher is noticed."""
        ambushers = self.ambushers(anyone_surprised=False, unnoticed=False)
        defenders = [self.defender(row, surprised=False) for row in range(len(self._scenario.defenders))]
        return (*ambushers, *defenders)

    def ambushers(self, *, anyone_surprised: bool, unnoticed: bool) -> list[Entrant]:
        """One for each row of ambushers."""
        return [
            self._cached_ambusher(row, anyone_surprised=anyone_surprised, unnoticed=unnoticed)
            for row in range(len(self._scenario.ambushers))
        ]

    def _perhaps_unnoticed(self, row: int, *, anyone_surprised: bool, floor: float) -> Entrant:
        """A row of ambushers, whose roll changes if all who share it go unnoticed."""
        chance = self._sneaking.unnoticed(row, floor) ** self._scenario.ambushers[row].per_roll
        noticed = self._cached_ambusher(row, anyone_surprised=anyone_surprised, unnoticed=False)
        if chance == 0:
            return noticed
        unnoticed = self._cached_ambusher(row, anyone_surprised=anyone_surprised, unnoticed=True)
        if chance == 1:
            return unnoticed
        return Entrant(noticed.roll, noticed.late, unnoticed_roll=unnoticed.roll, unnoticed_chance=chance)

    def _ambusher(self, row: int, *, anyone_surprised: bool, unnoticed: bool) -> Entrant:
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
        defender = self._scenario.defenders[row]
        check = defender_check(self._scenario, self._variant, defender=defender, surprised=surprised)
        return Entrant(check.roll, late=turn_in(self._variant, 1, surprised=surprised) != "acts")
