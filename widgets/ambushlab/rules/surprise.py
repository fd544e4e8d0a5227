"""Who notices whom, and who is surprised."""

from collections.abc import Mapping
from math import inf

from ambushlab.rules.creature import Creature, Hiding, each_row
from ambushlab.rules.dice import Edge, Roll, combined, d20
from ambushlab.rules.scenario import Scenario, Setting
from ambushlab.rules.variants import Variant

PASS_WITHOUT_TRACE, RELIABLE_TALENT = 10, 10


def stealth_roll(setting: Setting, ambusher: Creature) -> Roll:
    return d20(
        ambusher.stealth + (PASS_WITHOUT_TRACE if setting.pass_without_trace else 0),
        combined(*ambusher.stealth_edges),
        floor=RELIABLE_TALENT if ambusher.reliable_talent else 0,
        extra=ambusher.stealth_dice,
    )


def stealth_for_order(setting: Setting, ambusher: Creature, edge: Edge = "normal") -> Roll:
    """All that helps its Stealth counts, and all that helps its initiative."""
    stealth = stealth_roll(setting, ambusher)
    extra = stealth.extra.plus(ambusher.initiative_dice) if stealth.extra else ambusher.initiative_dice
    edge = combined(*ambusher.stealth_edges, ambusher.initiative_roll, edge)
    return d20(stealth.modifier, edge, floor=stealth.floor, extra=extra)


def hiding_roll(setting: Setting, ambusher: Creature) -> Roll:
    """What it takes to spot this ambusher: its Stealth roll, or a fixed total with nothing added."""
    return stealth_roll(setting, ambusher) if ambusher.spot_dc is None else Roll(ambusher.spot_dc, sides=0)


def compares_stealth(scenario: Scenario, variant: Variant) -> bool:
    return variant.method.rolls_stealth and not scenario.rulings.ambush_granted


def hides_on_initiative(scenario: Scenario, variant: Variant, ambusher: Creature) -> bool:
    """Whether one total both hides it and sets its place."""
    sneaks = ambusher.hiding == "rolls" and ambusher.spot_dc is None
    return variant.method.sets_order and sneaks and compares_stealth(scenario, variant)


def hides_with(scenario: Scenario, variant: Variant, ambusher: Creature) -> Roll:
    roll = stealth_for_order if hides_on_initiative(scenario, variant, ambusher) else hiding_roll
    return roll(scenario.setting, ambusher)


def hiding_rolls(scenario: Scenario, variant: Variant) -> dict[int, Roll]:
    """The rolls made to stay hidden, by each roller's place in the list."""
    if not compares_stealth(scenario, variant):
        return {}
    could, first = [], 0
    for row in scenario.ambushers:
        if row.hiding == "rolls":
            sharing = row.per_roll if hides_on_initiative(scenario, variant, row) else 1
            roll = hides_with(scenario, variant, row)
            could += [(seat, roll) for seat in range(first, first + row.count, sharing)]
        first += row.count
    return dict(could[place] for place in variant.method.rollers([roll for _, roll in could]))


def perception_roll(scenario: Scenario, variant: Variant, defender: Creature) -> Roll | None:
    """What it rolls against any Stealth totals, if its passive score does not serve."""
    if not variant.method.rolls_perception or defender.asleep:
        return None
    return d20(defender.perception, combined(*defender.perception_edges(scenario.setting.lit)))


def surprise_die(scenario: Scenario, variant: Variant) -> Roll | None:
    """It is not rolled once the ambush is granted, or given away by someone in the open."""
    bait = any(row.hiding == "in-the-open" for row in scenario.ambushers)
    return None if bait or scenario.rulings.ambush_granted else variant.method.die


def die_gets_past(scenario: Scenario, die: int) -> bool:
    return die <= scenario.rulings.surprise_on


def tie_gets_past(scenario: Scenario, variant: Variant) -> bool:
    return variant.method.tie_gets_past or scenario.rulings.stealth_ties == "ambushers"


def needed(scenario: Scenario, variant: Variant, defender: Creature, perception: int | None = None) -> int:
    """The lowest Stealth total that gets past a defender who is awake, given any Perception roll."""
    score = scenario.passive(defender) if perception is None else perception
    total = score if tie_gets_past(scenario, variant) else score + 1
    return max(total, variant.method.lowest_to_hide or total)


def needed_to_hide(scenario: Scenario, variant: Variant, defender: Creature, hiding: Hiding) -> float:
    """As `needed`, for one who hides in this way. Where its total cannot matter: more or less than any."""
    if variant.method.notices(defender, hiding, got_past=True):
        return inf
    if not variant.method.notices(defender, hiding, got_past=False):
        return -inf
    return needed(scenario, variant, defender)


def notices(scenario: Scenario, variant: Variant, defender: Creature, past: Mapping[int, bool]) -> list[bool]:
    """Whether a defender notices each ambusher, given which of their rolls got past it."""
    method = variant.method
    enough = sum(past.values()) >= method.enough(len(past))
    return [
        method.notices(defender, row.hiding, enough if method.together else past.get(seat, True))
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
    """`unaware`: it noticed nobody, whether Stealth or a die decided that."""
    caught = variant.can_surprise and (unaware or variant.method.ruled)
    return caught and not (is_alert(variant, defender) or defender.has_warning)
