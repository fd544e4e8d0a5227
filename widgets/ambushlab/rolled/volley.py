"""The attacks of a rolled fight, if every ambusher picks on one defender."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ambushlab.consequences import turns_before_it_acts
from ambushlab.model.dice import Thrown
from ambushlab.rolled.fight import Fight, Fighter
from ambushlab.rules.attacks import Result, Save, Swing, damage_dealt
from ambushlab.rules.noticing import can_go_unnoticed


class SavingThrow(NamedTuple):
    """The target's saving throw after a hit."""

    thrown: Thrown
    saved: bool
    rolled: int  # the damage that was rolled
    damage: int  # the damage that was taken


class Blow(NamedTuple):
    """One attack, as its dice fell."""

    round: int
    ambusher: Fighter
    swing: Swing
    thrown: Thrown
    result: Result
    dice: tuple[int, ...]  # the damage dice as they fell
    bonus: int  # added to those dice
    saving: SavingThrow | None

    @property
    def hit_for(self) -> int:
        """The damage of the hit itself, before any saving throw."""
        return damage_dealt(sum(self.dice) + self.bonus)

    @property
    def damage(self) -> int:
        if self.saving:
            return self.hit_for + self.saving.damage
        return self.hit_for


def volley(fight: Fight, target: Fighter, seed: int) -> list[Blow]:
    """Every attack on the target before it acts."""
    if not (fight.variant.has_attacks and target.row.hit_points):
        return []
    blows: list[Blow] = []
    for fighter in fight.order:
        if fighter.side == "ambushers":
            blows += _blows(fight, attacker=fighter, target=target, seed=seed)
    return sorted(blows, key=lambda blow: blow.round)


def _blows(fight: Fight, *, attacker: Fighter, target: Fighter, seed: int) -> Iterator[Blow]:
    slot = fight.ambushers.index(attacker)
    faster = fight.order.index(attacker) < fight.order.index(target)
    unnoticed = can_go_unnoticed(fight.variant, attacker.row) and not target.noticed[slot]
    turns = turns_before_it_acts(
        fight.scenario,
        fight.variant,
        slot=slot,
        target=target.row,
        surprised=target.surprised,
        faster=faster,
        unnoticed=unnoticed,
    )
    for round_, turn in turns:
        sneak_attack_left = True
        for number, swing in enumerate(turn):
            # Each attack has dice of its own, which stay the same when the fight is replayed.
            rng = Random(f"{seed} {slot} {fight.defenders.index(target)} {round_} {number}")
            thrown = swing.roll.throw(rng)
            # The save is rolled before the damage, so that a critical hit's extra dice cannot change it.
            saving = _saving_throw(swing.save, rng) if swing.save else None
            result = swing.result(thrown.kept)
            damage, sneak_attack_left = swing.deals(result, sneak_attack_left)
            yield Blow(
                round=round_,
                ambusher=attacker,
                swing=swing,
                thrown=thrown,
                result=result,
                dice=damage.throw(rng),
                bonus=damage.bonus,
                saving=None if result == "miss" else saving,
            )


def _saving_throw(save: Save, rng: Random) -> SavingThrow:
    thrown = save.roll.throw(rng)
    saved = thrown.total >= save.dc
    rolled = sum(save.damage.throw(rng)) + save.damage.bonus
    return SavingThrow(thrown, saved=saved, rolled=rolled, damage=save.taken(rolled, saved))
