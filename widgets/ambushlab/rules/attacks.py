"""What an attack gains from an ambush. The exact stakes and the rolled fight both ask here."""

from typing import NamedTuple

from ambushlab.rules.damage import Damage
from ambushlab.rules.detection import protected
from ambushlab.rules.scenario import Creature
from ambushlab.rules.variants import Variant


class Moment(NamedTuple):
    """How a target stands when an ambusher's turn comes."""

    round: int
    started_surprised: bool
    had_turn: bool  # a lost turn counts; sitting out a free round does not


class Opening(NamedTuple):
    """The terms of every attack in one turn."""

    advantage: bool
    always_critical: bool
    damage: Damage


def opening(variant: Variant, ambusher: Creature, moment: Moment) -> Opening:
    still_surprised = moment.started_surprised and not moment.had_turn
    damage = ambusher.damage or Damage()
    if ambusher.surprise_attack and moment.round == 1 and moment.started_surprised:
        damage += ambusher.surprise_attack
    return Opening(
        (variant.attack_advantage and still_surprised) or (ambusher.assassinate and not moment.had_turn),
        ambusher.assassinate and still_surprised and variant.edition == 2014,
        damage,
    )


def hiding_helps(variant: Variant, target: Creature) -> bool:
    """Whether an ambusher whom the target did not notice has advantage on its very first attack."""
    return variant.rolls_stealth and not protected(variant, target)


def die_to_hit(ambusher: Creature, armor_class: int) -> int:
    """A natural 1 always misses and a natural 20 always hits."""
    return min(max(armor_class - ambusher.attack_bonus, 2), 20)
