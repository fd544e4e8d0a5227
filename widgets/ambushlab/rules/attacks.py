"""What an ambush does to an attack."""

from typing import Literal, NamedTuple

from ambushlab.rules.creature import Attack, Creature, Light, each_row
from ambushlab.rules.dice import Dice, Edge, Roll, advantage_if, combined, d20, disadvantage_if
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import is_alert
from ambushlab.rules.turns import Moment
from ambushlab.rules.variants import Variant

Result = Literal["miss", "hit", "critical"]


class Save(NamedTuple):
    """Rolled by the target after each hit. A critical hit does not double its damage."""

    roll: Roll
    dc: int
    damage: Dice
    half: bool

    def taken(self, rolled: int, saved: bool) -> int:
        if not saved:
            return damage_dealt(rolled)
        return damage_dealt(rolled) // 2 if self.half else 0


class Swing(NamedTuple):
    """One attack, with all that the ambush adds to it."""

    attack: Attack
    roll: Roll
    armor_class: int
    damage: Dice
    sneak_attack: Dice | None  # if this attack qualifies
    always_critical: bool
    save: Save | None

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


class Situation(NamedTuple):
    """How things stand for one attack."""

    moment: Moment
    hidden: bool  # it is the attacker's very first, and the target did not notice the attacker
    ally: bool  # another creature of the attacker's side is beside the target
    prone: bool  # the target slept, and has not yet acted
    creeps_up: bool  # it is the one blow that can find a sleeper helpless


def swing(
    light: Light, variant: Variant, attacker: Creature, attack: Attack, target: Creature, now: Situation
) -> Swing:
    edge, moment = _edge(light, variant, attacker, attack, target, now), now.moment
    damage = (
        (attack.damage or Dice())
        .plus(attack.advantage_damage if edge == "advantage" else None)
        .plus(attacker.surprise_attack if moment.round == 1 and moment.started_surprised else None)
        .plus(None if moment.had_turn else attacker.opening_damage)
    )
    sneaks = {
        "advantage": edge == "advantage",
        "advantage-or-ally": edge == "advantage" or (now.ally and edge == "normal"),
        "ally": now.ally,
    }[attacker.sneak_needs]
    assassinates = attacker.assassinate and variant.assassinate_crits and moment.still_surprised
    helpless = now.creeps_up and now.prone and not moment.had_turn and not target.has_warning
    save = None
    if attack.save_dc and attack.save_damage:
        save = Save(d20(target.saving_throw), attack.save_dc, attack.save_damage, attack.save_half)
    roll, sneak_attack = d20(attack.attack_bonus, edge), attacker.sneak_attack if sneaks else None
    return Swing(attack, roll, target.armor_class or 0, damage, sneak_attack, assassinates or helpless, save)


def _edge(
    light: Light, variant: Variant, attacker: Creature, attack: Attack, target: Creature, now: Situation
) -> Edge:
    unseen = (now.hidden and variant.method.rolls_stealth) or (light == "dark" and not target.darkvision)
    return combined(
        advantage_if(
            unseen and not is_alert(variant, target),
            variant.attack_advantage and attacker.lies_in_wait and now.moment.still_surprised,
            attacker.assassinate and not now.moment.had_turn,
            attacker.pack_tactics and now.ally,
            now.prone and not attack.ranged,
        ),
        disadvantage_if(light == "dark" and not attacker.darkvision, now.prone and attack.ranged),
    )


def creeper(scenario: Scenario) -> int | None:
    """The seat of the one who creeps up on a sleeper: the first listed who is there and fights in melee."""
    seats = enumerate(each_row(scenario.ambushers))
    return next((seat for seat, row in seats if row.is_there(1) and row.has_melee_attack), None)


def opening_turn(
    scenario: Scenario, variant: Variant, seat: int, target: Creature, moment: Moment, unnoticed: bool
) -> tuple[Swing, ...]:
    """An ambusher's attacks in one turn, on a defender who has not yet acted."""
    ambushers = each_row(scenario.ambushers)
    attacker, others = ambushers[seat], ambushers[:seat] + ambushers[seat + 1 :]
    attacks = [each for each in attacker.attacks_made if moment.first_turn or not each.first_turn_only]
    ally = any(other.is_there(moment.round) and other.has_melee_attack for other in others)
    melee = [number for number, attack in enumerate(attacks) if not attack.ranged]
    creeps_up = melee[:1] if target.asleep and moment.first_turn and seat == creeper(scenario) else []
    situations = (
        Situation(
            moment, unnoticed and moment.first_turn and number == 0, ally, target.asleep, number in creeps_up
        )
        for number in range(len(attacks))
    )
    return tuple(
        swing(scenario.setting.lit, variant, attacker, attack, target, now)
        for attack, now in zip(attacks, situations, strict=True)
    )
