"""The work that a variant asks of the table before the first turn."""

from typing import NamedTuple

from ambushlab.rules.detection import compares_stealth, loudest, worlds
from ambushlab.rules.dice import EDGE
from ambushlab.rules.initiative import lineups
from ambushlab.rules.scenario import Scenario, headcount


class Effort(NamedTuple):
    dice: float  # d20s on average, the second die of advantage included, roll-offs not
    comparisons: int  # of a Stealth total with a passive Perception or the Hide DC


def effort(scenario: Scenario, variant: str) -> Effort:
    rule = scenario.variant(variant)
    compared = compares_stealth(scenario, rule)
    sneaks = [row for row in scenario.ambushers for _ in range(row.count)] if compared else []
    if compared and rule.detection == "one-roll":
        sneaks = [scenario.ambushers[loudest(scenario)]]
    initiative = sum(
        weight * row.rolls * (1 + abs(entrant.edge))
        for world in worlds(scenario, rule)
        for weight, lineup in lineups(scenario, rule, world)
        for row, entrant in zip(scenario.rows, lineup, strict=True)
    )
    stealth = sum(1 + abs(EDGE[row.stealth_roll]) for row in sneaks)
    return Effort(
        stealth + initiative, len(sneaks) * (headcount(scenario.defenders) + (rule.detection == "hide"))
    )
