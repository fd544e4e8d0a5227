"""What each creature rolls for its place in the order."""

from typing import Literal, NamedTuple

from ambushlab.rules.creature import Creature
from ambushlab.rules.dice import Edge, Roll, advantage_if, combined, d20, disadvantage_if
from ambushlab.rules.scenario import Scenario, Setting, Side
from ambushlab.rules.surprise import stealth_for_order
from ambushlab.rules.variants import Variant


class Check(NamedTuple):
    skill: str
    roll: Roll
    penalty: int = 0  # for being surprised; the roll's modifier includes it
    rolled_by: Literal["creature", "side", "gm"] = "creature"


def has_advantage(variant: Variant, ambusher: Creature, anyone_surprised: bool, unnoticed: bool) -> bool:
    """Whether the variant gives an ambusher advantage. Those who share a roll must all be unnoticed."""
    earned = {
        "never": False,
        "any-surprised": anyone_surprised and ambusher.lies_in_wait,
        "unnoticed": unnoticed,
    }
    return earned[variant.ambusher_advantage]


def ambusher_check(setting: Setting, variant: Variant, ambusher: Creature, advantage: bool) -> Check:
    edges = [ambusher.initiative_roll, advantage_if(advantage)]
    if not variant.order_by_skills:
        return Check("Initiative", _roll(ambusher, initiative_modifier(variant, ambusher), edges))
    if not ambusher.lies_in_wait:
        return Check("Perception", _perception(setting, ambusher, edges))
    return Check("Stealth", stealth_for_order(setting, ambusher, advantage_if(advantage)))


def defender_check(setting: Setting, variant: Variant, defender: Creature, surprised: bool) -> Check:
    penalty = variant.surprised_penalty if surprised else 0
    edges = [
        defender.initiative_roll,
        disadvantage_if(surprised and variant.surprised_disadvantage),
        advantage_if(defender.alert and variant.alert_advantage),
    ]
    if not variant.order_by_skills:
        return Check(
            "Initiative", _roll(defender, initiative_modifier(variant, defender) - penalty, edges), penalty
        )
    perception = _perception(setting, defender, edges, penalty)
    if defender.looking_out and variant.lookouts_investigate:
        investigation = _roll(defender, defender.investigation - penalty, edges)
        if investigation.average > perception.average:
            return Check("Investigation", investigation, penalty)
    return Check("Perception", perception, penalty)


def initiative_modifier(variant: Variant, creature: Creature) -> int:
    if creature.alert and creature.alert_bonus == "added":
        return creature.initiative + (creature.proficiency if variant.alert_adds_proficiency else 5)
    return creature.initiative


def priority(scenario: Scenario, variant: Variant, side: Side, creature: Creature) -> int:
    """Of equal totals, the higher priority goes first. Equal priorities roll off."""
    favoured = side == scenario.rulings.initiative_ties
    return variant.order.priority(initiative_modifier(variant, creature), side == scenario.monsters, favoured)


def _perception(setting: Setting, creature: Creature, edges: list[Edge], penalty: int = 0) -> Roll:
    return _roll(creature, creature.perception - penalty, [*edges, *creature.perception_edges(setting.lit)])


def _roll(creature: Creature, modifier: int, edges: list[Edge]) -> Roll:
    return d20(modifier, combined(*edges), extra=creature.initiative_dice)
