"""Who notices whom, and who is surprised."""

from ambushlab.model.creature import Creature, Hiding
from ambushlab.model.dice import Roll, combined, d20
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant

HIDE_DC = 15  # the 2024 Hide action takes this, whoever is looking


def keeps_watch(defender: Creature) -> bool:
    return not defender.asleep


def perception_roll(scene: Scenario, rule: Variant, defender: Creature) -> Roll | None:
    """In 3.5 a defender rolls against the Stealth totals. Elsewhere its passive score serves."""
    if rule.game != "3.5" or not keeps_watch(defender):
        return None
    return d20(defender.perception, combined(*defender.perception_edges(scene.setting.lit)))


def needed(scene: Scenario, rule: Variant, *, defender: Creature, perception: int | None = None) -> int:
    """The lowest Stealth total that gets past a defender, given its Perception total if it rolled one."""
    score = scene.passive(defender) if perception is None else perception
    total = score if tie_gets_past(scene, rule) else score + 1
    if rule.detection == "hide":
        return max(total, HIDE_DC)
    return total


def tie_gets_past(scene: Scenario, rule: Variant) -> bool:
    return rule.game == "pathfinder" or scene.rulings.stealth_ties == "ambushers"


def die_gets_past(scene: Scenario, die: int) -> bool:
    """In the old school, a low roll surprises."""
    return die <= scene.rulings.surprise_on


def notices(rule: Variant, defender: Creature, *, hiding: Hiding, got_past: bool) -> bool:
    """Whether a defender notices one ambusher, who hides in this way."""
    if rule.detection == "nobody":
        return True  # with no surprise rule, nobody hides
    if not keeps_watch(defender) or hiding == "in-reserve":
        return False
    if hiding == "in-the-open":
        return True
    if hiding == "disguised" and rule.game != "old-school":  # there the die decides for the disguised too
        return False
    return not got_past


def can_go_unnoticed(rule: Variant, ambusher: Creature) -> bool:
    """Whether it gains anything if it is not noticed. One in the open can be missed, but only by sleepers."""
    if ambusher.hiding == "in-the-open":
        return rule.rolls_stealth
    return ambusher.lies_in_wait


def is_unaware(rule: Variant, noticed_anyone: bool) -> bool:
    return rule.rolls_stealth and not noticed_anyone


def is_alert(rule: Variant, defender: Creature) -> bool:
    """Whether the Alert feat protects this defender."""
    return defender.alert and rule.alert_protects and not defender.asleep


def is_surprised(rule: Variant, defender: Creature, *, unaware: bool) -> bool:
    """`unaware` means that it noticed nobody, whether Stealth or a die decided that."""
    if not rule.can_surprise:
        return False
    if is_alert(rule, defender) or defender.has_warning:
        return False
    return unaware or rule.is_ruled
