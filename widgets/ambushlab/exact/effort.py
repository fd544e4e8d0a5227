"""The work that a variant asks of the table before the first turn."""

from typing import NamedTuple

from ambushlab.exact.lineups import Entrant, Entrants
from ambushlab.exact.noticing import sneaking_under
from ambushlab.model.scenario import SIDES, Rule, Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import noticing, stealth


class Effort(NamedTuple):
    dice: float  # d20s, or a game's d6s, on average: the second die of advantage included, roll-offs not
    comparisons: int  # of a Stealth total with a Perception or the Hide DC


def effort(scenario: Scenario, rule: Rule) -> Effort:
    variant = scenario.variant(rule)
    hiding, die = stealth.hiding_rolls(scenario, variant).values(), stealth.surprise_die(scenario, variant)
    rolls, scores = [die] if die else [], 0
    if variant.game != "pathfinder":  # or else they are counted with initiative
        rolls += hiding
    for row in scenario.defenders if hiding else ():
        if perception := noticing.perception_roll(scenario, variant, row):
            rolls += [perception] * row.rolls
            scores += row.rolls
        elif not row.asleep:
            scores += row.count
    if variant.detection == "hide":
        scores += 1  # each total is also checked against the Hide action's number
    dice = sum(roll.dice_rolled for roll in rolls) + _initiative_dice(scenario, variant)
    return Effort(dice, len(hiding) * scores)


def _initiative_dice(scenario: Scenario, variant: Variant) -> float:
    if variant.game == "old-school":
        return len(SIDES)
    sneaking = sneaking_under(scenario, variant)
    entrants = Entrants(sneaking)
    return sum(
        weight * row.rolls * _dice(entrant)
        for world in sneaking.worlds()
        for weight, lineup in entrants.lineups(world)
        for row, entrant in zip(scenario.rows, lineup, strict=True)
    )


def _dice(entrant: Entrant) -> float:
    usual, instead = entrant.roll.dice_rolled, (entrant.instead or entrant.roll).dice_rolled
    return usual + entrant.chance * (instead - usual)
