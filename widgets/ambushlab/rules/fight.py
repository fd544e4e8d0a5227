"""The opening of one fight, played from given dice. It illustrates the odds and is never their source."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from attrs import frozen

from ambushlab.rules import surprise
from ambushlab.rules.creature import Creature, headcount
from ambushlab.rules.dice import Roll, Thrown
from ambushlab.rules.initiative import Check, ambusher_check, defender_check, has_advantage
from ambushlab.rules.scenario import Rule, Scenario, Side
from ambushlab.rules.turns import ROUNDS, Outcome, turn_in
from ambushlab.rules.variants import Variant
from ambushlab.text.tables import ShownAsTable, Table


class Call(NamedTuple):
    """The GM calls for a roll."""

    purpose: Literal["stealth", "initiative", "roll-off"]
    seat: int  # the creature's place in the list, ambushers first
    again: int = 0  # how many roll-offs it has already tied


Throw = Callable[[Call, Check], Thrown]


@frozen(eq=False)
class Fighter:
    name: str
    side: Side
    row: Creature
    check: Check
    initiative: Thrown
    roll_off: tuple[int, ...]  # the dice that broke a tie
    stealth: Thrown | None  # an ambusher's own roll to stay hidden, if it made one
    noticed: tuple[bool, ...]  # whether a defender noticed each ambusher
    unaware: bool
    surprised: bool


class Turn(NamedTuple):
    round: int
    fighter: Fighter
    lost: bool


@frozen(repr=False)
class Fight(ShownAsTable):
    scenario: Scenario
    variant: Variant
    ambushers: tuple[Fighter, ...]
    defenders: tuple[Fighter, ...]
    order: tuple[Fighter, ...]  # by initiative

    @property
    def turns(self) -> list[Turn]:
        return [
            Turn(round_, fighter, lost=turn == "lost")
            for round_ in ROUNDS
            for fighter in self.order
            if (fighter.side == "defenders" or fighter.row.is_there(round_))
            and (turn := turn_in(self.variant, round_, fighter.surprised)) != "no turn"
        ]

    @property
    def head_start(self) -> int:
        """The ambushers' turns before any defender acts."""
        return self._acting_sides().index("defenders")

    @property
    def outcome(self) -> Outcome:
        if self.head_start:
            return "clean" if self.head_start >= headcount(self.scenario.there(1)) else "partial"
        return "reversed" if self._acting_sides().index("ambushers") == len(self.defenders) else "spoiled"

    @property
    def blind_turn(self) -> bool:
        return self.order[0].unaware

    def table(self) -> Table:
        rows = [[f"{self.variant.name}: {self.outcome}", "Stealth", "Initiative", "Surprised"]]
        for each in self.order:
            stealth = str(each.stealth.total) if each.stealth else ""
            rows.append([each.name, stealth, str(each.initiative.total), "yes" if each.surprised else ""])
        return rows

    def _acting_sides(self) -> list[Side]:
        return [turn.fighter.side for turn in self.turns if not turn.lost]


class _Seat(NamedTuple):
    name: str
    side: Side
    row: Creature
    leader: int  # the seat that rolls initiative for it


def roll_fight(scenario: Scenario, rule: Rule, seed: int) -> Fight:
    """Each call has dice of its own, so one seed replays the same dice under any rule."""
    return play(
        scenario, scenario.variant(rule), lambda call, check: check.roll.throw(Random(f"{seed} {call}"))
    )


def play(scenario: Scenario, variant: Variant, throw: Throw) -> Fight:
    seats, split = _seats(scenario), headcount(scenario.ambushers)

    rolls = surprise.hiding_rolls(scenario, variant)
    stealth = {seat: throw(Call("stealth", seat), Check("Stealth", roll)) for seat, roll in rolls.items()}
    totals = {seat: thrown.total for seat, thrown in stealth.items()}
    noticed = {n: surprise.notices(scenario, variant, seats[n].row, totals) for n in range(split, len(seats))}
    unaware = {n for n in noticed if surprise.is_unaware(variant, any(noticed[n]))}
    surprised = {n for n in noticed if surprise.is_surprised(variant, seats[n].row, n in unaware)}

    def check(leader: int) -> Check:
        row = seats[leader].row
        if leader >= split:
            return defender_check(scenario.setting, variant, row, leader in surprised)
        spotted = any(any(seen[leader : leader + row.per_roll]) for seen in noticed.values())
        unnoticed = surprise.can_go_unnoticed(variant, row) and not spotted
        return ambusher_check(
            scenario.setting, variant, row, has_advantage(variant, row, bool(surprised), unnoticed)
        )

    checks = {leader: check(leader) for leader in dict.fromkeys(seat.leader for seat in seats)}
    initiative = {leader: throw(Call("initiative", leader), checks[leader]) for leader in checks}
    winners = scenario.rulings.initiative_ties
    ranks = _roll_off({n: (initiative[n].total, seats[n].side == winners) for n in checks}, throw)

    fighters = [
        Fighter(
            name,
            side,
            row,
            check=checks[leader],
            initiative=initiative[leader],
            roll_off=ranks[leader][2:],
            stealth=stealth.get(n),
            noticed=tuple(noticed.get(n, ())),
            unaware=n in unaware,
            surprised=n in surprised,
        )
        for n, (name, side, row, leader) in enumerate(seats)
    ]
    order = sorted(range(len(seats)), key=lambda n: ranks[seats[n].leader], reverse=True)
    return Fight(
        scenario, variant, tuple(fighters[:split]), tuple(fighters[split:]), tuple(fighters[n] for n in order)
    )


def _seats(scenario: Scenario) -> list[_Seat]:
    seats: list[_Seat] = []
    for side, row in scenario.sided_rows:
        for number, name in enumerate(row.names):
            seats.append(_Seat(name, side, row, leader=len(seats) - number % row.per_roll))
    return seats


def _roll_off(ranks: dict[int, tuple[int, ...]], throw: Throw, again: int = 0) -> dict[int, tuple[int, ...]]:
    """Those who are level each add a d20 to their rank, until nobody is."""
    level = Counter(ranks.values())
    rolled = {
        seat: (*rank, throw(Call("roll-off", seat, again), Check("Roll-off", Roll())).total)
        for seat, rank in ranks.items()
        if level[rank] > 1
    }
    return ranks | _roll_off(rolled, throw, again + 1) if rolled else ranks
