"""Who notices whom, and who is surprised."""

from collections.abc import Mapping

from ambushlab.rules.creature import Creature, each_row, headcount
from ambushlab.rules.dice import Roll
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.variants import Variant


def stealth_roll(ambusher: Creature) -> Roll:
    return Roll(ambusher.stealth, ambusher.stealth_roll)


def compares_stealth(scenario: Scenario, variant: Variant) -> bool:
    return variant.method.rolls_stealth and not scenario.rulings.ambush_granted


def stealth_rolls(scenario: Scenario, variant: Variant) -> dict[int, Roll]:
    """The rolls made to stay hidden, by each ambusher's place in the list."""
    if not compares_stealth(scenario, variant):
        return {}
    by_row = {row: stealth_roll(row) for row in scenario.ambushers}
    rolls = [by_row[row] for row in each_row(scenario.ambushers)]
    return {ambusher: rolls[ambusher] for ambusher in variant.method.rollers(rolls)}


def needed(scenario: Scenario, variant: Variant, defender: Creature) -> int:
    """The lowest Stealth total that gets past a defender."""
    total = defender.passive + (1 if scenario.rulings.stealth_ties == "defenders" else 0)
    return max(total, variant.method.lowest_to_hide or total)


def notices(
    scenario: Scenario, variant: Variant, defender: Creature, totals: Mapping[int, int]
) -> list[bool]:
    """Whether a defender notices each ambusher, given the totals of `stealth_rolls`."""
    ambushers, method = range(headcount(scenario.ambushers)), variant.method
    if not totals:
        return [not variant.can_surprise for _ in ambushers]
    past = {ambusher: total >= needed(scenario, variant, defender) for ambusher, total in totals.items()}
    if method.together:
        return [sum(past.values()) < method.enough(len(past)) for _ in ambushers]
    return [not past[ambusher] for ambusher in ambushers]


def is_unaware(variant: Variant, noticed_anyone: bool) -> bool:
    return variant.method.rolls_stealth and not noticed_anyone


def is_alert(variant: Variant, defender: Creature) -> bool:
    """Whether the Alert feat protects this defender."""
    return defender.alert and variant.alert_protects


def is_surprised(variant: Variant, defender: Creature, unaware: bool) -> bool:
    return (unaware or variant.method.ruled) and not is_alert(variant, defender)
