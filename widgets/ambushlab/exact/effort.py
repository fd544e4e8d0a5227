"""The work that a variant asks of the table before the first turn."""

from typing import NamedTuple

from ambushlab.exact.lineups import Entrant, Entrants
from ambushlab.exact.noticing import sneaking_under
from ambushlab.rules import surprise
from ambushlab.rules.scenario import SIDES, Rule, Scenario
from ambushlab.rules.variants import Variant


class Effort(NamedTuple):
    dice: float  # d20s, or a game's d6s, on average: the second die of advantage included, roll-offs not
    comparisons: int  # of a Stealth total with a Perception or the Hide DC


def effort(scenario: Scenario, rule: Rule) -> Effort:
    variant = scenario.variant(rule)
    stealth, die = surprise.hiding_rolls(scenario, variant).values(), surprise.surprise_die(scenario, variant)
    rolls, scores = [die] if die else [], 0
    if not variant.method.sets_order:  # or else they are counted with initiative
        rolls += stealth
    for row in scenario.defenders if stealth else ():
        if perception := surprise.perception_roll(scenario, variant, row):
            rolls += [perception] * row.rolls
            scores += row.rolls
        elif not row.asleep:
            scores += row.count
    dice = sum(roll.dice_rolled for roll in rolls) + _initiative_dice(scenario, variant)
    return Effort(dice, variant.method.comparisons(len(stealth), scores))


def _initiative_dice(scenario: Scenario, variant: Variant) -> float:
    if variant.order.side_die:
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
