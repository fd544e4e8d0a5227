"""Who notices whom, and who is surprised."""

from collections.abc import Mapping

from ambushlab.rules.creature import Creature, Hiding, each_row
from ambushlab.rules.dice import Roll
from ambushlab.rules.scenario import Scenario, Setting
from ambushlab.rules.variants import Variant

PASS_WITHOUT_TRACE, RELIABLE_TALENT = 10, 10


def stealth_roll(setting: Setting, ambusher: Creature) -> Roll:
    return Roll(
        ambusher.stealth + (PASS_WITHOUT_TRACE if setting.pass_without_trace else 0),
        ambusher.stealth_roll,
        floor=RELIABLE_TALENT if ambusher.reliable_talent else 0,
        extra=ambusher.stealth_dice,
    )


def hiding_roll(setting: Setting, ambusher: Creature) -> Roll:
    """What it takes to spot this ambusher: its Stealth roll, or a fixed total with nothing added."""
    return stealth_roll(setting, ambusher) if ambusher.spot_dc is None else Roll(ambusher.spot_dc, sides=0)


def compares_stealth(scenario: Scenario, variant: Variant) -> bool:
    return variant.method.rolls_stealth and not scenario.rulings.ambush_granted


def hiding_rolls(scenario: Scenario, variant: Variant) -> dict[int, Roll]:
    """The rolls made to stay hidden, by each ambusher's place in the list."""
    if not compares_stealth(scenario, variant):
        return {}
    by_row = {row: hiding_roll(scenario.setting, row) for row in scenario.ambushers if row.hiding == "rolls"}
    could = [(seat, by_row[row]) for seat, row in enumerate(each_row(scenario.ambushers)) if row in by_row]
    return dict(could[place] for place in variant.method.rollers([roll for _, roll in could]))


def needed(scenario: Scenario, variant: Variant, defender: Creature) -> int:
    """The lowest Stealth total that gets past a defender who is awake."""
    total = scenario.passive(defender) + (1 if scenario.rulings.stealth_ties == "defenders" else 0)
    return max(total, variant.method.lowest_to_hide or total)


def notices_one(variant: Variant, defender: Creature, hiding: Hiding, got_past: bool) -> bool:
    if not variant.can_surprise:
        return True  # with no surprise rule, nobody hides
    if defender.asleep or hiding in ("disguised", "in-reserve"):
        return False
    return hiding == "in-the-open" or not got_past


def notices(
    scenario: Scenario, variant: Variant, defender: Creature, totals: Mapping[int, int]
) -> list[bool]:
    """Whether a defender notices each ambusher, given the totals of `hiding_rolls`."""
    past = {seat: total >= needed(scenario, variant, defender) for seat, total in totals.items()}
    enough = sum(past.values()) >= variant.method.enough(len(past))
    return [
        notices_one(
            variant, defender, row.hiding, enough if variant.method.together else past.get(seat, True)
        )
        for seat, row in enumerate(each_row(scenario.ambushers))
    ]


def can_go_unnoticed(variant: Variant, ambusher: Creature) -> bool:
    """Whether it gains anything if it is not noticed. One in the open can be, but only by sleepers."""
    return ambusher.lies_in_wait or (ambusher.hiding == "in-the-open" and variant.method.rolls_stealth)


def is_unaware(variant: Variant, noticed_anyone: bool) -> bool:
    return variant.method.rolls_stealth and not noticed_anyone


def is_alert(variant: Variant, defender: Creature) -> bool:
    """Whether the Alert feat protects this defender."""
    return defender.alert and variant.alert_protects and not defender.asleep


def is_surprised(variant: Variant, defender: Creature, unaware: bool) -> bool:
    return (unaware or variant.method.ruled) and not (is_alert(variant, defender) or defender.forewarned)
