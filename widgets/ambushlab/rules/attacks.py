"""What an ambush does to a turn of attacks."""

from typing import Literal, NamedTuple

from ambushlab.rules.creature import Creature
from ambushlab.rules.dice import Dice, Roll, advantage_if
from ambushlab.rules.surprise import is_alert
from ambushlab.rules.turns import Moment
from ambushlab.rules.variants import Variant

Result = Literal["miss", "hit", "critical"]


class Swing(NamedTuple):
    """One attack, with all that the ambush adds to it."""

    roll: Roll
    armor_class: int
    damage: Dice
    sneak_attack: Dice | None  # if this attack qualifies
    always_critical: bool

    def result(self, die: int) -> Result:
        """A natural 1 misses, and a natural 20 is a critical hit."""
        if die == 1 or (die < 20 and die + self.roll.modifier < self.armor_class):
            return "miss"
        return "critical" if die == 20 or self.always_critical else "hit"

    def deals(self, result: Result, sneak_attack_left: bool) -> tuple[Dice, bool]:
        """The dice to roll, and whether Sneak Attack is left: a turn's first qualifying hit spends it."""
        if result == "miss":
            return Dice(), sneak_attack_left
        damage = self.damage.plus(self.sneak_attack if sneak_attack_left else None)
        return (
            damage.doubled() if result == "critical" else damage,
            sneak_attack_left and not self.sneak_attack,
        )


def damage_dealt(total: int) -> int:
    """A hit never heals."""
    return max(total, 0)


def swings(
    variant: Variant, attacker: Creature, target: Creature, moment: Moment, unnoticed: bool
) -> list[Swing]:
    """One turn's attacks, in order. `unnoticed` says that the target did not notice this attacker."""
    if attacker.damage is None or target.armor_class is None:
        return []
    hidden = (
        unnoticed and moment.first_turn and variant.method.rolls_stealth and not is_alert(variant, target)
    )
    opening_blows = moment.round == 1 and moment.started_surprised
    damage = attacker.damage.plus(attacker.surprise_attack if opening_blows else None)
    critical = attacker.assassinate and variant.assassinate_crits and moment.still_surprised
    found = []
    for number in range(attacker.attacks):
        edge = advantage_if(
            hidden and number == 0,
            variant.attack_advantage and moment.still_surprised,
            attacker.assassinate and not moment.had_turn,
        )
        sneak_attack = attacker.sneak_attack if edge == "advantage" else None
        found.append(
            Swing(Roll(attacker.attack_bonus, edge), target.armor_class, damage, sneak_attack, critical)
        )
    return found
