"""A running fight played by the rulebook: the rolls that it still needs, its order, and its turns."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from ambushlab.model.dice import Roll, Thrown
from ambushlab.model.opening import Call, Check
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.prep.running_fight import Newcomers, RunningFight, SlotTurn
from ambushlab.rolled.fight import Fight, Fighter, Turn, play
from ambushlab.rules.initiative import ambusher_check, defender_check
from ambushlab.rules.turns import is_there, turn_in

_UNKNOWN = -1000  # stands in for a total that has not been called yet


class Asked(NamedTuple):
    call: Call
    check: Check

    @property
    def key(self) -> str:
        """Its total is kept under this."""
        return f"{self.call.purpose} {self.call.again} {self.call.slot}"

    @property
    def possible(self) -> range:
        """A creature's own roll may gain from a spell or feature that the scene knows nothing of."""
        return range(-30, 100) if self.check.rolled_by == "creature" else range(1, self.check.roll.sides + 1)

    def is_in(self, totals: Mapping[str, int]) -> bool:
        return totals.get(self.key) in self.possible

    def thrown(self, totals: Mapping[str, int]) -> Thrown:
        """A total is as its roller calls it. A penalty for surprise is taken off here."""
        total = totals[self.key] - self.check.penalty if self.is_in(totals) else _UNKNOWN - self.call.slot
        return Thrown(Roll(sides=0), (0, 0), extra=(total,))


class Progress(NamedTuple):
    asked: list[Asked]  # every roll so far, up to the end of the first step that still lacks a total
    waiting: Call | None  # a roll of that step
    fight: Fight  # true only as far as the steps before it


def progress(scenario: Scenario, variant: Variant, totals: Mapping[str, int]) -> Progress:
    asked: list[Asked] = []

    def throw(call: Call, check: Check) -> Thrown:
        if not check.roll.sides:
            return check.roll.throw()
        asked.append(Asked(call, check))
        return asked[-1].thrown(totals)

    fight = play(scenario, variant, throw)
    waiting = next((each.call for each in asked if not each.is_in(totals)), None)
    if waiting:
        steps = [(each.call.purpose, each.call.again) for each in asked]
        asked = asked[: len(steps) - steps[::-1].index((waiting.purpose, waiting.again))]
    return Progress(asked, waiting, fight)


class AtTheTable:
    """A turn goes to the first in the order who has not had one this round, however the order is mended."""

    def __init__(self, running: RunningFight) -> None:
        self.running = running
        scene = running.cast.scene
        self.asked, self.waiting, self.fight = progress(scene.scenario, scene.rule, running.numbers)
        self.everyone = [*self.fight.ambushers, *self.fight.defenders]  # by slot
        self.asked_of_newcomers: list[Asked] = []
        for newcomers in running.newcomers:
            self._bring_in(newcomers)

    def _bring_in(self, newcomers: Newcomers) -> None:
        """They are neither hidden nor surprised. Our ruling: they go after anyone whom they tie."""
        fight, side, totals = self.fight, newcomers.side, self.running.numbers
        row = evolve(newcomers.member.sheet, hiding="in-the-open")
        if side == "ambushers":
            check = ambusher_check(
                fight.scenario, fight.variant, ambusher=row, anyone_surprised=False, unnoticed=False
            )
        else:
            check = defender_check(fight.scenario, fight.variant, defender=row, surprised=False)
        comrade = next(each for each in reversed(fight.order) if each.side == side)
        order = list(fight.order)
        for number, name in enumerate(newcomers.names):
            if fight.variant.game == "old-school":
                check, initiative = comrade.check, comrade.initiative
            elif number % row.per_roll == 0:
                self.asked_of_newcomers.append(Asked(Call("initiative", len(self.everyone)), check))
                initiative = self.asked_of_newcomers[-1].thrown(totals)
            fighter = Fighter(name, side, row, check=check, initiative=initiative)
            self.everyone.append(fighter)
            if fight.variant.game == "old-school":
                order.insert(order.index(comrade) + 1 + number, fighter)
            elif initiative.total > _UNKNOWN:
                order.insert(sum(each.initiative.total >= initiative.total for each in order), fighter)
        self.fight = evolve(fight, order=tuple(order))

    @property
    def turns(self) -> list[Turn]:
        """So far, ending with the one that is up."""
        return [self._turn(each) for each in self._so_far()]

    @property
    def this_round(self) -> list[Turn]:
        so_far = self._so_far()
        return [
            self._turn(each) for each in (*so_far, *self._to_come(so_far)) if each.round == so_far[-1].round
        ]

    def a_turn_on(self) -> RunningFight:
        so_far = self._so_far()
        following = next(self._to_come(so_far), None)
        return evolve(self.running, turns=(*so_far, following)) if following else self.running

    def is_down(self, fighter: Fighter) -> bool:
        return self.everyone.index(fighter) in self.running.down

    def _so_far(self) -> tuple[SlotTurn, ...]:
        top = SlotTurn(1, self.everyone.index(self.fight.order[0]))  # for when everyone is down
        return self.running.turns or (next(self._to_come(()), top),)

    def _to_come(self, so_far: tuple[SlotTurn, ...]) -> Iterator[SlotTurn]:
        """The rest of this round, and the next."""
        now, had = so_far[-1].round if so_far else 1, set(so_far)
        order = [self.everyone.index(fighter) for fighter in self.fight.order]
        for slot, during in self.running.late_starts:
            if {slot, during.slot} <= set(order) and order.index(slot) < order.index(during.slot):
                had.add(SlotTurn(during.round, slot))
        for round_ in now, now + 1:
            for slot in order:
                if SlotTurn(round_, slot) not in had and self._has_a_turn(round_, slot):
                    yield SlotTurn(round_, slot)

    def _has_a_turn(self, round_: int, slot: int) -> bool:
        fighter = self.everyone[slot]
        there = is_there(fighter.side, fighter.row, round_=round_)
        sits_out = turn_in(self.fight.variant, round_, surprised=fighter.surprised) == "no turn"
        return there and not sits_out and slot not in self.running.down

    def _turn(self, turn: SlotTurn) -> Turn:
        fighter = self.everyone[turn.slot]
        acts = turn_in(self.fight.variant, turn.round, surprised=fighter.surprised) == "acts"
        return Turn(turn.round, fighter, lost=not acts)
