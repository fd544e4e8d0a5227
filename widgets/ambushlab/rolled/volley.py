"""The attacks of a rolled fight, if every ambusher picks on one defender."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ambushlab.consequences import turns_before_it_acts
from ambushlab.model.dice import Thrown
from ambushlab.rolled.fight import Fight, Fighter
from ambushlab.rules.attacks import Result, Swing, damage_dealt
from ambushlab.rules.noticing import can_go_unnoticed


class Saving(NamedTuple):
    thrown: Thrown
    saved: bool
    rolled: int  # its damage dice came to this
    damage: int


class Blow(NamedTuple):
    round: int
    ambusher: Fighter
    swing: Swing
    thrown: Thrown
    result: Result
    dice: tuple[int, ...]  # the damage dice as they fell
    bonus: int
    saving: Saving | None

    @property
    def hit_for(self) -> int:
        return damage_dealt(sum(self.dice) + self.bonus)

    @property
    def damage(self) -> int:
        return self.hit_for + (self.saving.damage if self.saving else 0)


def volley(fight: Fight, target: Fighter, seed: int) -> list[Blow]:
    """Every attack on the target before it acts."""
    if not (fight.variant.has_attacks and target.row.hit_points):
        return []
    attackers = [fighter for fighter in fight.order if fighter.side == "ambushers"]
    blows = [blow for attacker in attackers for blow in _blows(fight, attacker, target, seed)]
    return sorted(blows, key=lambda blow: blow.round)


def _blows(fight: Fight, attacker: Fighter, target: Fighter, seed: int) -> Iterator[Blow]:
    slot, faster = fight.ambushers.index(attacker), fight.order.index(attacker) < fight.order.index(target)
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
            thrown, saving = swing.roll.throw(rng), _saving(swing, rng)
            result = swing.result(thrown.kept)
            damage, sneak_attack_left = swing.deals(result, sneak_attack_left)
            dice, saving = damage.throw(rng), None if result == "miss" else saving
            yield Blow(round_, attacker, swing, thrown, result, dice, damage.bonus, saving)


def _saving(swing: Swing, rng: Random) -> Saving | None:
    if not (save := swing.save):
        return None
    thrown, rolled = save.roll.throw(rng), sum(save.damage.throw(rng)) + save.damage.bonus
    return Saving(thrown, thrown.total >= save.dc, rolled, save.taken(rolled, thrown.total >= save.dc))
