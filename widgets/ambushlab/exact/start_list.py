"""Who rolls initiative, apart from what they roll. Variants with the same start list are solved together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.rules.initiative import tie_rank


class Block(NamedTuple):
    """One row of creatures, reduced to what the turn order needs."""

    rolls: int  # how many initiative rolls it makes
    per_roll: int  # how many creatures act on each roll, one after another
    tie_rank: int  # of equal totals, the higher rank goes first


class StartList(NamedTuple):
    """Every row that takes a place in the turn order."""

    ambushers: tuple[Block, ...]
    defenders: tuple[Block, ...]
    ambushers_there: int  # how many are there in round 1
    by_sides: bool  # each side makes one roll

    @property
    def rows(self) -> tuple[Block, ...]:
        return self.ambushers + self.defenders


def start_list_of(scenario: Scenario, variant: Variant) -> StartList:
    by_sides = variant.game == "old-school"

    def blocks(side: Side) -> Iterator[Block]:
        for row in scenario.side(side):
            per_roll = row.count if by_sides else row.per_roll
            rank = tie_rank(scenario, variant, side=side, creature=row)
            yield Block(rolls=row.count // per_roll, per_roll=per_roll, tie_rank=rank)

    return StartList(
        ambushers=tuple(blocks("ambushers")),
        defenders=tuple(blocks("defenders")),
        ambushers_there=headcount(scenario.there(1)),
        by_sides=by_sides,
    )


def creatures_in(rows: Sequence[Block]) -> int:
    return sum(row.rolls * row.per_roll for row in rows)
