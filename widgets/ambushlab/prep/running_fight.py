"""The fight in progress. It has its own cast and rule, so nothing that is done in Set up alters it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from ambushlab.model.creature import MAX_SIDE
from ambushlab.model.scenario import SIDES, Side
from ambushlab.prep.encounter import TEAMS, Encounter
from ambushlab.prep.member import Member, Members
from ambushlab.text.checks import ScenarioError
from ambushlab.text.keys import whole_number


class Total(NamedTuple):
    roll: str  # the key of the roll that was asked for
    typed: str
    edge: str  # what it was asked with, since mending an earlier total can change that


class SlotTurn(NamedTuple):
    """A turn. A slot is a creature's place in the cast: ambushers, defenders, and then newcomers."""

    round: int
    slot: int


class Newcomers(NamedTuple):
    member: Member  # just those who join
    side: Side
    already_there: int  # how many of that name were in the fight, since their numbers follow on

    @property
    def names(self) -> list[str]:
        if not self.already_there:
            return self.member.sheet.names
        numbers = range(self.already_there + 1, self.already_there + self.member.sheet.count + 1)
        return [f"{self.member.name} {number}" for number in numbers]


class LateStart(NamedTuple):
    """One who joins or gets up has a turn in that round only if its place is still to come."""

    slot: int
    during: SlotTurn


@frozen(cache_hash=True)
class RunningFight:
    cast: Encounter  # as it was when the first total was entered
    totals: tuple[Total, ...] = ()
    turns: tuple[
        SlotTurn, ...
    ] = ()  # each so far, ending with the one that is up. Empty until the first is over
    down: frozenset[int] = frozenset()
    newcomers: tuple[Newcomers, ...] = ()
    late_starts: tuple[LateStart, ...] = ()
    carried_on_despite: Encounter | None = None

    @property
    def numbers(self) -> dict[str, int]:
        """Those of the totals that can be read."""
        read = {total.roll: whole_number(total.typed) for total in self.totals}
        return {roll: number for roll, number in read.items() if isinstance(number, int)}

    def with_totals(self, totals: Iterable[Total]) -> "RunningFight":
        by_roll = {total.roll: total for total in (*self.totals, *totals)}
        return evolve(self, totals=tuple(by_roll.values()))

    def is_behind(self, encounter: Encounter) -> bool:
        """Whether the encounter has changed, and she has yet to say which to run."""
        settled = filter(None, [self.cast, self.carried_on_despite])
        return all(_what_counts(each) != _what_counts(encounter) for each in settled)

    def named_as_in(self, encounter: Encounter) -> "RunningFight":
        """For showing it. A rename is the one edit that reaches a fight, since it changes no roll."""
        names = {member.id: member.name for member in encounter.members}

        def renamed(member: Member) -> Member:
            name = names.get(member.id, member.name)
            return member if name == member.name else evolve(member, sheet=evolve(member.sheet, name=name))

        heroes, monsters = (tuple(map(renamed, self.cast.team(team))) for team in TEAMS)
        newcomers = tuple(each._replace(member=renamed(each.member)) for each in self.newcomers)
        return evolve(self, cast=evolve(self.cast, heroes=heroes, monsters=monsters), newcomers=newcomers)

    @property
    def members(self) -> Members:
        return self.cast.members + tuple(each.member for each in self.newcomers)

    @property
    def size(self) -> int:
        return sum(member.sheet.count for member in self.members)

    def could_join(self, encounter: Encounter) -> list[Newcomers]:
        """Those in the encounter who are not in the fight. An example joins nothing."""
        is_example = {"heroes": encounter.whose_party == "example", "monsters": encounter.example_monsters}
        found = []
        for team in TEAMS:
            for member in () if is_example[team] else encounter.team(team):
                there = sum(each.sheet.count for each in self.members if each.id == member.id)
                if (more := member.sheet.count - there) > 0:
                    joining = Member.of(evolve(member.sheet, count=more), member.id)
                    namesakes = sum(each.sheet.count for each in self.members if each.name == member.name)
                    found.append(Newcomers(joining, self.cast.side_of(team), already_there=namesakes))
        return found

    def joined_by(self, newcomers: Newcomers) -> "RunningFight":
        slots = range(self.size, self.size + newcomers.member.sheet.count)
        if slots.stop > len(SIDES) * MAX_SIDE:
            raise ScenarioError(f"A fight holds at most {len(SIDES) * MAX_SIDE} creatures.")
        return evolve(self._starting_late(slots), newcomers=(*self.newcomers, newcomers))

    def with_down(self, slot: int, is_down: bool) -> "RunningFight":
        if is_down:
            return evolve(self, down=self.down | {slot})
        return evolve(self._starting_late([slot]), down=self.down - {slot})

    def _starting_late(self, slots: Iterable[int]) -> "RunningFight":
        late = tuple(LateStart(slot, during=self.turns[-1]) for slot in slots) if self.turns else ()
        return evolve(self, late_starts=self.late_starts + late)

    def a_turn_back(self) -> "RunningFight":
        return evolve(self, turns=self.turns[:-1] if len(self.turns) > 2 else ())


@lru_cache(maxsize=8)
def _what_counts(encounter: Encounter) -> object:
    """All that a fight is played from: not names or looks, and not the rules that are not in use."""
    scenario = encounter.scene.scenario
    rows = [(side, evolve(row, name="-", kind=None, level=None)) for side, row in scenario.sided_rows]
    return (
        rows,
        scenario.party,
        evolve(scenario.setting, place="road"),
        scenario.rulings,
        encounter.scene.rule,
    )
