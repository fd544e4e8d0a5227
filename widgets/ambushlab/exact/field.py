"""Who rolls for the order, as far as the odds care. Variants with the same field share their tables."""

from collections.abc import Sequence
from typing import NamedTuple

from ambushlab.model.creature import headcount
from ambushlab.model.scenario import SIDES, Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.rules.initiative import tie_rank


class Block(NamedTuple):
    """One row."""

    rolls: int
    per_roll: int  # creatures who act on each, one after another
    priority: int  # in a tie


class Field(NamedTuple):
    ambushers: tuple[Block, ...]
    defenders: tuple[Block, ...]
    there: int  # ambushers, in round 1
    by_sides: bool  # each side makes one roll

    @property
    def rows(self) -> tuple[Block, ...]:
        return self.ambushers + self.defenders


def field_of(scenario: Scenario, variant: Variant) -> Field:
    by_sides = variant.game == "old-school"

    def blocks(side: Side) -> tuple[Block, ...]:
        sharing = ((row, row.count if by_sides else row.per_roll) for row in scenario.side(side))
        return tuple(
            Block(row.count // n, n, tie_rank(scenario, variant, side=side, creature=row))
            for row, n in sharing
        )

    ambushers, defenders = map(blocks, SIDES)
    return Field(ambushers, defenders, headcount(scenario.there(1)), by_sides)


def creatures_in(rows: Sequence[Block]) -> int:
    return sum(row.rolls * row.per_roll for row in rows)
