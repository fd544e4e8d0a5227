"""A fight from the totals that were called out at the table, and how things stand at each of its turns."""

from collections.abc import Mapping
from typing import NamedTuple

from ambushlab.rules.attacks import Situation, Swing, creeper, swing
from ambushlab.rules.creature import Attack
from ambushlab.rules.dice import Roll, Thrown
from ambushlab.rules.fight import Call, Fight, Fighter, Turn, play
from ambushlab.rules.initiative import Check
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import can_go_unnoticed
from ambushlab.rules.turns import Moment, has_reactions
from ambushlab.rules.variants import Variant

_UNKNOWN = -1000  # stands in for a total that has not been called yet


class Asked(NamedTuple):
    key: str  # under which its total is kept
    call: Call
    check: Check

    @property
    def possible(self) -> range:
        """A creature's own roll may gain from a spell or feature that the scene knows nothing of."""
        return range(-30, 100) if self.check.rolled_by == "creature" else range(1, self.check.roll.sides + 1)

    def is_in(self, totals: Mapping[str, int]) -> bool:
        return totals.get(self.key) in self.possible


class Progress(NamedTuple):
    asked: list[Asked]  # every roll so far, up to the end of the first step that still lacks a total
    waiting: Call | None  # a roll of that step
    fight: Fight  # true only as far as the steps before it


def progress(scenario: Scenario, variant: Variant, totals: Mapping[str, int]) -> Progress:
    """A total is as its roller calls it. A penalty for surprise is taken off here."""
    names = [f"{side} {name}" for side, row in scenario.sided_rows for name in row.names]
    asked: list[Asked] = []

    def throw(call: Call, check: Check) -> Thrown:
        if not check.roll.sides:
            return check.roll.throw()
        namesakes = names[: call.seat].count(names[call.seat])
        # Another rule may ask the same creature for another roll, which must not take this one's total.
        roll = f"{call.purpose} {call.again} {check.skill} d{check.roll.sides}"
        asked.append(new := Asked(f"{roll} {names[call.seat]} {namesakes}", call, check))
        total = totals[new.key] - check.penalty if new.is_in(totals) else _UNKNOWN - call.seat
        return Thrown(Roll(sides=0), (0, 0), extra=(total,))

    fight = play(scenario, variant, throw)
    waiting = next((each.call for each in asked if not each.is_in(totals)), None)
    if waiting:
        steps = [(each.call.purpose, each.call.again) for each in asked]
        asked = asked[: len(steps) - steps[::-1].index((waiting.purpose, waiting.again))]
    return Progress(asked, waiting, fight)


def turns_until(fight: Fight, step: int) -> list[Turn]:
    """Every turn, to the end of the round that holds this step. Later rounds go as round 2 does."""
    turns = fight.turns
    while len(turns) <= step:
        turns += [Turn(turns[-1].round + 1, fighter, lost=False) for fighter in fight.order]
    return [turn for turn in turns if turn.round <= turns[step].round]


class Standing(NamedTuple):
    turn: Turn
    first_attack: dict[Fighter, Swing]  # on each foe who is there
    later_attacks: dict[Fighter, Swing]
    no_reactions: list[Fighter]
    blind: bool  # it is to act, and no ambusher has yet given itself away


def standing(fight: Fight, step: int) -> Standing:
    *before, turn = turns_until(fight, step)[: step + 1]
    up, had_turn = turn.fighter, {each.fighter for each in before}
    acted, ambushing = {each.fighter for each in before if not each.lost}, up.side == "ambushers"
    foes = (
        fight.defenders if ambushing else [each for each in fight.ambushers if each.row.is_there(turn.round)]
    )
    foes = foes if fight.variant.has_attacks else []
    attack = next(iter(up.row.attacks_made), Attack())

    def on(foe: Fighter, first: bool) -> Swing:
        opening = first and up not in acted and ambushing
        seat = fight.ambushers.index(up) if ambushing else None
        hidden = opening and can_go_unnoticed(fight.variant, up.row) and not foe.noticed[seat or 0]
        creeps_up = opening and seat == creeper(fight.scenario) and not attack.ranged
        moment = Moment(turn.round, up not in acted, foe.surprised, foe in had_turn)
        prone = ambushing and foe.row.asleep and foe not in acted
        # Who stands beside whom is for the table to say, so no ally is counted.
        now = Situation(moment, hidden, ally=False, prone=prone, creeps_up=creeps_up)
        return swing(fight.scenario.setting.lit, fight.variant, up.row, attack, foe.row, now)

    no_reactions = [
        each
        for each in fight.defenders
        if not has_reactions(fight.variant, each.surprised and each not in had_turn, own_turn=each is up)
    ]
    blind = up.unaware and not turn.lost and not any(each.side == "ambushers" for each in acted)
    first, later = ({foe: on(foe, is_first) for foe in foes} for is_first in (True, False))
    return Standing(turn, first, later, no_reactions, blind)
