"""The attacks of a rolled fight, in the worst case that the stakes describe."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ambushlab.rules.attacks import Moment, die_to_hit, hiding_helps, opening
from ambushlab.rules.fight import D20, Fight, Fighter


class Attack(NamedTuple):
    round: int
    ambusher: Fighter
    roll: D20
    hit: bool
    critical: bool
    dice: tuple[int, ...]  # the damage dice as they fell
    bonus: int
    damage: int


def volley(fight: Fight, target: Fighter) -> list[Attack]:
    """Every attack on one defender before it acts, if all the ambushers pick on it."""
    armor_class, attacks, had_turn = target.row.armor_class, [], False
    for turn in fight.turns:
        if armor_class is None or (turn.fighter is target and not turn.lost):
            break
        had_turn |= turn.fighter is target
        if turn.fighter.side == "ambushers" and turn.fighter.row.damage:
            moment = Moment(turn.round, target.surprised, had_turn)
            attacks += list(_turn(fight, turn.fighter, target, armor_class, moment))
    return attacks


def _turn(
    fight: Fight, ambusher: Fighter, target: Fighter, armor_class: int, moment: Moment
) -> Iterator[Attack]:
    number, row = fight.ambushers.index(ambusher), ambusher.row
    terms, sneak = opening(fight.variant, row, moment), row.sneak_attack
    hidden = moment.round == 1 and hiding_helps(fight.variant, target.row) and not target.noticed[number]
    for swing in range(row.attacks):
        # Each attack has dice of its own, which stay the same when the fight is replayed.
        rng = Random(f"{fight.seed} {number} {fight.defenders.index(target)} {moment.round} {swing}")
        advantage = terms.advantage or (hidden and swing == 0)
        roll = D20(
            (rng.randint(1, 20), rng.randint(1, 20)), row.attack_bonus, "advantage" if advantage else "normal"
        )
        if roll.kept < die_to_hit(row, armor_class):
            yield Attack(moment.round, ambusher, roll, False, False, (), 0, 0)
            continue
        damage, critical = terms.damage, terms.always_critical or roll.kept == 20
        if advantage and sneak:
            damage, sneak = damage + sneak, None
        rolled = (damage.critical() if critical else damage).dice
        dice = tuple(rng.randint(1, sides) for count, sides in rolled for _ in range(count))
        yield Attack(
            moment.round, ambusher, roll, True, critical, dice, damage.bonus, max(0, sum(dice) + damage.bonus)
        )
