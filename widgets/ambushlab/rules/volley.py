"""The attacks of a rolled fight, if every ambusher picks on one defender."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ambushlab.rules.attacks import Result, damage_dealt, swings
from ambushlab.rules.dice import Thrown
from ambushlab.rules.fight import Fight, Fighter
from ambushlab.rules.turns import turns_before


class Blow(NamedTuple):
    round: int
    ambusher: Fighter
    thrown: Thrown
    result: Result
    dice: tuple[int, ...]  # the damage dice as they fell
    bonus: int

    @property
    def damage(self) -> int:
        return damage_dealt(sum(self.dice) + self.bonus)


def volley(fight: Fight, target: Fighter, seed: int) -> list[Blow]:
    """Every attack on the target before it acts."""
    attackers = (fighter for fighter in fight.order if fighter.side == "ambushers")
    blows = [blow for attacker in attackers for blow in _blows(fight, attacker, target, seed)]
    return sorted(blows, key=lambda blow: blow.round)


def _blows(fight: Fight, attacker: Fighter, target: Fighter, seed: int) -> Iterator[Blow]:
    seat, faster = fight.ambushers.index(attacker), fight.order.index(attacker) < fight.order.index(target)
    for moment in turns_before(fight.variant, target.surprised, faster):
        sneak_attack_left = True
        turn = swings(fight.variant, attacker.row, target.row, moment, unnoticed=not target.noticed[seat])
        for number, swing in enumerate(turn):
            # Each attack has dice of its own, which stay the same when the fight is replayed.
            rng = Random(f"{seed} {seat} {fight.defenders.index(target)} {moment.round} {number}")
            thrown = swing.roll.throw(rng)
            result = swing.result(thrown.kept)
            damage, sneak_attack_left = swing.deals(result, sneak_attack_left)
            yield Blow(moment.round, attacker, thrown, result, damage.throw(rng), damage.bonus)
