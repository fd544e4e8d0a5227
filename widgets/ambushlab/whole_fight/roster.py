"""Who is in the fight, as arrays by slot: a creature's place in the list, ambushers first."""

from collections.abc import Callable

import numpy as np
from attrs import evolve

from ambushlab.model.creature import MAX_SIDE, Creature, each_row, headcount
from ambushlab.model.scenario import SIDES, Scenario, Side
from ambushlab.whole_fight.dice import Flags, creature_keys


class Roster:
    def __init__(self, scenario: Scenario) -> None:
        self.rows = tuple(_on_side(side, row) for side, row in scenario.sided_rows)
        self.creatures = each_row(self.rows)
        self.size, split = len(self.creatures), headcount(scenario.ambushers)
        self.ambushers, self.defenders = slice(0, split), slice(split, self.size)

        self.side = np.array([0] * split + [1] * (self.size - split), np.intp)  # its place in SIDES
        self.row = np.array([n for n, row in enumerate(self.rows) for _ in range(row.count)], np.intp)
        self.hit_points = np.array([creature.hit_points for creature in self.creatures], np.int16)
        behind = [number % row.per_roll for row in self.rows for number in range(row.count)]
        self.leader = np.arange(self.size) - behind  # the slot that rolls initiative for it

        # These do not go by slot, so that one more goblin leaves everyone else's dice as they were.
        self.keys = creature_keys(
            [
                (SIDES.index(side) * MAX_SIDE + place) * MAX_SIDE + number
                for side in SIDES
                for place, row in enumerate(scenario.side(side))
                for number in range(row.count)
            ]
        )

    def who(self, question: Callable[[Creature], bool]) -> Flags:
        return np.array([question(row) for row in self.rows])[self.row]


def _on_side(side: Side, row: Creature) -> Creature:
    """A key that belongs to the other side has no effect: no ambusher sleeps, and no defender hangs back."""
    return evolve(row, asleep=False) if side == "ambushers" else evolve(row, hiding="rolls")
