"""One fight in words: who was surprised and why, and what was rolled."""

from itertools import groupby

from ambushlab.rules.creature import Creature
from ambushlab.rules.dice import Roll
from ambushlab.rules.fight import Fight, Fighter
from ambushlab.rules.initiative import Check
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import is_alert, needed
from ambushlab.rules.variants import Variant
from ambushlab.text.numbers import listed, signed, that_hold

_NAMED = 4  # past this many, creatures are counted


def together(group: list[Fighter]) -> str:
    return group[0].name if len(group) == 1 else f"{group[0].name}–{len(group)}"


def alike(fighters: tuple[Fighter, ...]) -> list[list[Fighter]]:
    return [list(group) for _, group in groupby(fighters, lambda each: id(each.row))]


def sharing_a_roll(fight: Fight) -> list[list[Fighter]]:
    return [list(group) for _, group in groupby(fight.order, lambda each: id(each.initiative))]


def names(fighters: list[Fighter]) -> str:
    named = [each.name for each in fighters]
    return listed(
        named if len(named) <= _NAMED else [*named[: _NAMED - 1], f"{len(named) - _NAMED + 1} more"]
    )


def who_is_surprised(fight: Fight) -> str:
    caught = [each for each in fight.defenders if each.surprised]
    if len(caught) == len(fight.defenders) > 1:
        return "Every defender is surprised"
    return f"{names(caught) or 'Nobody'} {'are' if len(caught) > 1 else 'is'} surprised"


def exception(variant: Variant, defender: Creature) -> str:
    """What settles this defender's surprise, if the dice do not."""
    reasons = {
        "forewarned": defender.forewarned,
        "asleep": defender.asleep,
        "Alert": is_alert(variant, defender),
    }
    return next(iter(that_hold(reasons)), "")


def why_no_stealth(scenario: Scenario, variant: Variant) -> str:
    if not variant.can_surprise:
        return "this rule surprises nobody"
    if variant.method.ruled:
        return "the GM has ruled an ambush"
    if scenario.rulings.ambush_granted:
        return "we suppose that they stay hidden"
    return "those who lie in wait are disguised"


def why_surprised(fight: Fight, defender: Fighter) -> str:
    """Or why not."""
    scenario, variant = fight.scenario, fight.variant
    totals = [each.stealth.total for each in fight.ambushers if each.stealth]
    if (reason := exception(variant, defender.row)) and variant.can_surprise:
        return f"{reason[0].upper()}{reason[1:]}, so the dice do not matter"
    if not variant.method.rolls_stealth:
        return f"No Stealth is compared: {why_no_stealth(scenario, variant)}"
    seen = [each for each, noticed in zip(fight.ambushers, defender.noticed, strict=True) if noticed]
    found = f"notices {'them all' if len(seen) == len(fight.ambushers) > 1 else names(seen) or 'nobody'}"
    if not totals:
        return f"No Stealth is compared, since {why_no_stealth(scenario, variant)}: {found}"
    need = needed(scenario, variant, defender.row)
    count = variant.method.count(sum(total >= need for total in totals), len(totals))
    score = f"Passive Perception {scenario.passive(defender.row)}, so it takes {need}"
    return ": ".join(filter(None, [score, count, found]))


def initiative_notes(fight: Fight, fighter: Fighter) -> list[str]:
    """Why it stands where it does, the rule's own doing first."""
    check, winners = fighter.check, fight.scenario.rulings.initiative_ties
    level = {each.side for each in fight.order if each.initiative.total == fighter.initiative.total}
    rattled = fighter.surprised and fight.variant.surprised_disadvantage and check.roll.edge == "disadvantage"
    return that_hold(
        {
            f"surprised: {signed(-check.penalty)}": check.penalty,
            "surprised: disadvantage" if rattled else check.roll.edge: check.roll.edge != "normal",
            f"tied: the {winners} win ties": len(level) > 1 and winners != "roll-off",
            f"roll-off: {', '.join(map(str, fighter.roll_off))}": fighter.roll_off,
            check.skill: check.skill != "Initiative",
        }
    )


def how_to_roll(check: Check) -> str:
    """Such as "d20 +2 with advantage". Any penalty for surprise is left for the GM to take off."""
    roll: Roll = check.roll
    parts = {
        f"d{roll.sides}": True,
        signed(roll.modifier + check.penalty): check.skill != "Roll-off",
        f"+{roll.extra}": roll.extra,
        f"with {roll.edge}": roll.edge != "normal",
        f"(a die below {roll.floor} counts as {roll.floor})": roll.floor,
    }
    return " ".join(that_hold(parts))
