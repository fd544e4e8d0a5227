"""The work that a variant asks of the table before the first turn."""

from typing import NamedTuple

from ambushlab.exact.lineups import Entrant, Entrants
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.scenario import Rule, Scenario
from ambushlab.rules.surprise import hiding_rolls


class Effort(NamedTuple):
    dice: float  # d20s on average, the second die of advantage included, roll-offs not
    comparisons: int  # of a Stealth total with a passive Perception or the Hide DC


def effort(scenario: Scenario, rule: Rule) -> Effort:
    variant = scenario.variant(rule)
    sneaking, stealth = Sneaking(scenario, variant), hiding_rolls(scenario, variant).values()
    entrants = Entrants(sneaking)
    initiative = sum(
        weight * row.rolls * _dice(entrant)
        for world in sneaking.worlds()
        for weight, lineup in entrants.lineups(world)
        for row, entrant in zip(scenario.rows, lineup, strict=True)
    )
    comparisons = variant.method.comparisons(
        len(stealth), sum(row.count for row in scenario.defenders if not row.asleep)
    )
    return Effort(sum(roll.dice_rolled for roll in stealth) + initiative, comparisons)


def _dice(entrant: Entrant) -> float:
    usual, instead = entrant.roll.dice_rolled, (entrant.instead or entrant.roll).dice_rolled
    return usual + entrant.chance * (instead - usual)
