"""The opening of one fight, played from given dice. It illustrates the odds and is never their source."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from attrs import frozen

from ambushlab.rules import surprise
from ambushlab.rules.creature import Creature, headcount
from ambushlab.rules.dice import Roll, Thrown
from ambushlab.rules.initiative import Check, ambusher_check, defender_check, has_advantage, priority
from ambushlab.rules.scenario import SIDES, Rule, Scenario, Side
from ambushlab.rules.turns import ROUNDS, Outcome, turn_in
from ambushlab.rules.variants import Variant
from ambushlab.text.tables import ShownAsTable, Table


class Call(NamedTuple):
    """The GM calls for a roll."""

    purpose: Literal["surprise", "stealth", "perception", "initiative", "roll-off"]
    seat: int  # the creature's place in the list, ambushers first. A side's roll goes by its first
    again: int = 0  # how many roll-offs it has already tied


Throw = Callable[[Call, Check], Thrown]
_Ranks = dict[int, tuple[int, ...]]  # by seat: its total, its priority, and any roll-offs


@frozen(eq=False)
class Fighter:
    name: str
    side: Side
    row: Creature
    check: Check
    initiative: Thrown  # the very same object for all who share the roll
    priority: int  # among equal totals, before any roll-off
    roll_off: tuple[int, ...]  # the dice that broke a tie
    stealth: Thrown | None  # an ambusher's roll to stay hidden, if it made or shared one
    perception: Thrown | None  # a defender's roll against those, likewise
    needed: int | None  # the Stealth total that gets past a defender, if it is awake and any was compared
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
    surprise_die: Thrown | None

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

    def tie_note(self, fighter: Fighter) -> str:
        """What settled a tie of this fighter's without a roll-off, if anything did."""
        level = {each.priority for each in self.order if each.initiative.total == fighter.initiative.total}
        note = self.variant.order.tie_note or f"the {self.scenario.rulings.initiative_ties} win ties"
        return note if len(level) > 1 else ""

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
    leader: int  # the seat that makes the rolls that it shares


class _Noticing(NamedTuple):
    """How the sneaking went, by seat."""

    die: Thrown | None
    stealth: dict[int, Thrown]
    perception: dict[int, Thrown]
    needed: dict[int, int]
    noticed: dict[int, list[bool]]


def roll_fight(scenario: Scenario, rule: Rule, seed: int) -> Fight:
    """Each call has dice of its own, so one seed replays the same dice under any rule."""
    return play(
        scenario, scenario.variant(rule), lambda call, check: check.roll.throw(Random(f"{seed} {call}"))
    )


def play(scenario: Scenario, variant: Variant, throw: Throw) -> Fight:
    seats, split = _seats(scenario, variant), headcount(scenario.ambushers)
    die, stealth, perception, needed, noticed = _sneak_up(scenario, variant, seats, throw)
    surprised = {n for n in noticed if surprise.is_surprised(variant, seats[n].row, not any(noticed[n]))}
    side_die = variant.order.side_die

    def check(leader: int) -> Check:
        row = seats[leader].row
        if side_die:
            return Check("Initiative", side_die, rolled_by="side")
        if leader >= split:
            return defender_check(scenario.setting, variant, row, leader in surprised)
        spotted = any(any(seen[leader : leader + row.per_roll]) for seen in noticed.values())
        unnoticed = surprise.can_go_unnoticed(variant, row) and not spotted
        return ambusher_check(
            scenario.setting, variant, row, has_advantage(variant, row, bool(surprised), unnoticed)
        )

    checks = {leader: check(leader) for leader in dict.fromkeys(seat.leader for seat in seats)}
    reused = {n for n in stealth if surprise.hides_on_initiative(scenario, variant, seats[n].row)}
    initiative = {n: stealth[n] if n in reused else throw(Call("initiative", n), checks[n]) for n in checks}
    ranks = _roll_off(
        {n: (initiative[n].total, priority(scenario, variant, seats[n].side, seats[n].row)) for n in checks},
        Check("Roll-off", side_die, rolled_by="side") if side_die else Check("Roll-off", Roll()),
        throw,
    )

    fighters = [
        Fighter(
            name,
            side,
            row,
            check=checks[leader],
            initiative=initiative[leader],
            priority=ranks[leader][1],
            roll_off=ranks[leader][2:],
            stealth=stealth.get(n),
            perception=perception.get(n),
            needed=needed.get(n),
            noticed=tuple(noticed.get(n, ())),
            unaware=n in noticed and surprise.is_unaware(variant, any(noticed[n])),
            surprised=n in surprised,
        )
        for n, (name, side, row, leader) in enumerate(seats)
    ]
    places = sorted(range(len(seats)), key=lambda n: ranks[seats[n].leader], reverse=True)
    order = tuple(fighters[n] for n in places)
    return Fight(scenario, variant, tuple(fighters[:split]), tuple(fighters[split:]), order, die)


def _seats(scenario: Scenario, variant: Variant) -> list[_Seat]:
    seats: list[_Seat] = []
    for side in SIDES:
        first = len(seats)
        for row in scenario.side(side):
            for number, name in enumerate(row.names):
                leader = first if variant.order.side_die else len(seats) - number % row.per_roll
                seats.append(_Seat(name, side, row, leader))
    return seats


def _sneak_up(scenario: Scenario, variant: Variant, seats: list[_Seat], throw: Throw) -> _Noticing:
    roll = surprise.surprise_die(scenario, variant)
    die = throw(Call("surprise", 0), Check("Surprise", roll, rolled_by="gm")) if roll else None

    rolls = surprise.hiding_rolls(scenario, variant)
    stealth = {n: throw(Call("stealth", n), Check("Stealth", roll)) for n, roll in rolls.items()}
    for n, (_, side, row, leader) in enumerate(seats):
        if side == "ambushers" and surprise.hides_on_initiative(scenario, variant, row):
            stealth[n] = stealth[leader]

    found = _Noticing(die, stealth, {}, {}, {})
    for n, (_, side, row, leader) in enumerate(seats):
        if side == "ambushers":
            continue
        past = {0: surprise.die_gets_past(scenario, die.total)} if die else {}
        if stealth and not row.asleep:
            rolled = None
            if roll := surprise.perception_roll(scenario, variant, row):
                shared = found.perception.get(leader)
                found.perception[n] = shared or throw(Call("perception", n), Check("Perception", roll))
                rolled = found.perception[n].total
            found.needed[n] = surprise.needed(scenario, variant, row, rolled)
            past = {seat: thrown.total >= found.needed[n] for seat, thrown in stealth.items()}
        found.noticed[n] = surprise.notices(scenario, variant, row, past)
    return found


def _roll_off(ranks: _Ranks, check: Check, throw: Throw, again: int = 0) -> _Ranks:
    """Those who are level each add a die to their rank, until nobody is."""
    level = Counter(ranks.values())
    rolled = {
        seat: (*rank, throw(Call("roll-off", seat, again), check).total)
        for seat, rank in ranks.items()
        if level[rank] > 1
    }
    return ranks | _roll_off(rolled, check, throw, again + 1) if rolled else ranks
