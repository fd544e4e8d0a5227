"""What each creature rolls for its place in the order."""

from typing import NamedTuple

from ambushlab.rules.creature import Creature
from ambushlab.rules.dice import Roll, advantage_if, combined, disadvantage_if
from ambushlab.rules.variants import Variant


class Check(NamedTuple):
    skill: str
    roll: Roll
    penalty: int = 0  # for being surprised; the roll's modifier includes it


def has_advantage(variant: Variant, anyone_surprised: bool, unnoticed: bool) -> bool:
    """Whether the variant gives an ambusher advantage. Those who share a roll must all be unnoticed."""
    earned = {"never": False, "any-surprised": anyone_surprised, "unnoticed": unnoticed}
    return earned[variant.ambusher_advantage]


def ambusher_check(variant: Variant, ambusher: Creature, advantage: bool) -> Check:
    edges = ambusher.initiative_roll, advantage_if(advantage)
    if variant.order_by_skills:
        return Check("Stealth", Roll(ambusher.stealth, combined(*edges, ambusher.stealth_roll)))
    return Check("Initiative", Roll(ambusher.initiative, combined(*edges)))


def defender_check(variant: Variant, defender: Creature, surprised: bool) -> Check:
    penalty = variant.surprised_penalty if surprised else 0
    edges = (
        defender.initiative_roll,
        disadvantage_if(surprised and variant.surprised_disadvantage),
        advantage_if(defender.alert and variant.alert_advantage),
    )
    if not variant.order_by_skills:
        return Check("Initiative", Roll(defender.initiative - penalty, combined(*edges)), penalty)
    perception = Roll(defender.perception - penalty, combined(*edges, defender.perception_roll))
    if defender.looking_out and variant.lookouts_investigate:
        investigation = Roll(defender.investigation - penalty, combined(*edges))
        if investigation.average > perception.average:
            return Check("Investigation", investigation, penalty)
    return Check("Perception", perception, penalty)
