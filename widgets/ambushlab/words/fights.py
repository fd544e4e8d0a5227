"""One fight in words: who was surprised and why, and what was rolled."""

from itertools import groupby

from ambushlab.model.creature import Creature
from ambushlab.model.dice import Roll
from ambushlab.model.opening import Check
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rolled.fight import Fight, Fighter
from ambushlab.rules.noticing import is_alert
from ambushlab.rules.stealth import surprise_die
from ambushlab.text.numbers import listed, signed, that_hold
from ambushlab.words.detection import order_words

_NAMED = 4  # past this many, creatures are counted


def together(group: list[Fighter]) -> str:
    if group[0].row is not group[-1].row:
        return f"The {group[0].side}"
    last_number = group[-1].name.rpartition(" ")[2]
    return group[0].name if len(group) == 1 else f"{group[0].name}–{last_number}"


def alike(fighters: tuple[Fighter, ...]) -> list[list[Fighter]]:
    return [list(group) for _, group in groupby(fighters, lambda each: (id(each.row), id(each.perception)))]


def sharing_a_roll(fight: Fight) -> list[list[Fighter]]:
    return [list(group) for _, group in groupby(fight.order, lambda each: id(each.initiative))]


def names(fighters: list[Fighter]) -> str:
    named = [each.name for each in fighters]
    return listed(
        named if len(named) <= _NAMED else [*named[: _NAMED - 1], f"{len(named) - _NAMED + 1} more"]
    )


def caught_as(variant: Variant) -> str:
    """The worst that the rule does to a defender, if it does anything."""
    return "surprised" if variant.can_surprise else "unaware" if variant.rolls_stealth else ""


def is_caught(variant: Variant, defender: Fighter) -> bool:
    return defender.surprised if variant.can_surprise else defender.unaware


def state(variant: Variant, defender: Fighter) -> str:
    return caught_as(variant) if is_caught(variant, defender) else "ready"


def who_is_surprised(fight: Fight) -> str:
    caught = [each for each in fight.defenders if is_caught(fight.variant, each)]
    word = caught_as(fight.variant) or "surprised"
    if len(caught) == len(fight.defenders) > 1:
        return f"Every defender is {word}"
    return f"{names(caught) or 'Nobody'} {'are' if len(caught) > 1 else 'is'} {word}"


def exception(variant: Variant, defender: Creature) -> str:
    """What settles this defender's surprise, if the dice do not."""
    reasons = {
        "forewarned": defender.has_warning and variant.can_surprise,
        "asleep": defender.asleep,
        "Alert": is_alert(variant, defender) and variant.can_surprise,
    }
    return next(iter(that_hold(reasons)), "")


def why_no_stealth(scenario: Scenario, variant: Variant) -> str:
    if not caught_as(variant):
        return "this rule surprises nobody"
    if variant.is_ruled:
        return "the GM has ruled an ambush"
    if scenario.rulings.ambush_granted:
        return "we suppose that they stay hidden"
    if surprise_die(scenario, variant):
        return f"one d6 decides, and surprises on {scenario.rulings.surprise_on} or less"
    return (
        "an ambusher is in the open"
        if variant.game == "old-school"
        else "those who lie in wait are disguised"
    )


def without_stealth(fight: Fight) -> str:
    """Who is surprised, in a fight in which no Stealth was compared."""
    shows = f" It shows {fight.surprise_die.total}." if fight.surprise_die else ""
    return f"{who_is_surprised(fight)}: {why_no_stealth(fight.scenario, fight.variant)}.{shows}"


def why_surprised(fight: Fight, defender: Fighter) -> str:
    """Or why not."""
    scenario, variant = fight.scenario, fight.variant
    totals = [each.stealth.total for each in fight.ambushers if each.stealth]
    if (reason := exception(variant, defender.row)) and caught_as(variant):
        return f"{reason[0].upper()}{reason[1:]}, so the dice do not matter"
    if fight.surprise_die:
        return f"The d6 shows {fight.surprise_die.total}, and it takes {scenario.rulings.surprise_on} or less"
    if not variant.rolls_stealth:
        return f"No Stealth is compared: {why_no_stealth(scenario, variant)}"
    seen = [each for each, noticed in zip(fight.ambushers, defender.noticed, strict=True) if noticed]
    found = f"notices {'them all' if len(seen) == len(fight.ambushers) > 1 else names(seen) or 'nobody'}"
    if defender.needed is None:
        return f"No Stealth is compared, since {why_no_stealth(scenario, variant)}: {found}"
    past = sum(total >= defender.needed for total in totals)
    count = f"{past} of {len(totals)} get past, and it takes half" if variant.detection == "group" else ""
    rolled = defender.perception
    score = (
        f"Perception total {rolled.total}"
        if rolled
        else f"Passive Perception {scenario.passive(defender.row)}"
    )
    return ": ".join(filter(None, [f"{score}, so it takes {defender.needed}", count, found]))


def tie_note(fight: Fight, fighter: Fighter) -> str:
    """What settled a tie of this fighter's without a roll-off, if anything did."""
    level = [each for each in fight.order if each.initiative.total == fighter.initiative.total]
    if len({each.tie_rank for each in level}) == 1:
        return ""
    return order_words(fight.variant).tie_note or f"the {fight.scenario.rulings.initiative_ties} win ties"


def initiative_notes(fight: Fight, fighter: Fighter) -> list[str]:
    """Why it stands where it does, the rule's own doing first."""
    check, tie = fighter.check, tie_note(fight, fighter)
    rattled = fighter.surprised and fight.variant.surprised_disadvantage and check.roll.edge == "disadvantage"
    return that_hold(
        {
            f"surprised: {signed(-check.penalty)}": check.penalty,
            "surprised: disadvantage" if rattled else check.roll.edge: check.roll.edge != "normal",
            f"tied: {tie}": tie,
            f"roll-off: {', '.join(map(str, fighter.roll_off))}": fighter.roll_off,
            check.skill: check.skill != "Initiative",
        }
    )


def how_to_roll(check: Check) -> str:
    """Such as "d20 +2 with advantage". Any penalty for surprise is left for the GM to take off."""
    roll: Roll = check.roll
    parts = {
        f"d{roll.sides}": True,
        signed(roll.modifier + check.penalty): check.skill != "Roll-off" and check.rolled_by == "creature",
        f"+{roll.extra}": roll.extra,
        f"with {roll.edge}": roll.edge != "normal",
        f"(a die below {roll.floor} counts as {roll.floor})": roll.floor,
    }
    return " ".join(that_hold(parts))
