"""One ambush played out with dice. It illustrates the odds and is never their source.

Every creature's dice are drawn before the variant is consulted, so one seed replays the same dice under
any variant, and whatever changes is the rule's doing.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from attrs import evolve, frozen

from ambushlab.rules import detection
from ambushlab.rules.dice import Roll
from ambushlab.rules.initiative import Check, ambusher_check, defender_check, has_advantage
from ambushlab.rules.odds import Outcome
from ambushlab.rules.scenario import Creature, Scenario, Side, headcount
from ambushlab.rules.variants import Variant

_ROLL_OFFS = 12  # enough that a tie never outlasts them


class D20(NamedTuple):
    """A roll as it fell. `pair` always holds two dice; a normal roll uses only the first."""

    pair: tuple[int, ...]
    modifier: int
    roll: Roll

    @property
    def kept(self) -> int:
        choices = {"normal": self.pair[0], "advantage": max(self.pair), "disadvantage": min(self.pair)}
        return choices[self.roll]

    @property
    def dropped(self) -> int | None:
        return None if self.roll == "normal" else sum(self.pair) - self.kept

    @property
    def total(self) -> int:
        return self.kept + self.modifier


@frozen(eq=False)
class Fighter:
    name: str
    side: Side
    row: Creature
    check: Check
    initiative: D20
    roll_off: tuple[int, ...]  # the dice that broke a tie
    stealth: D20 | None = None  # an ambusher's own roll for detection, if it made one
    noticed: tuple[bool, ...] = ()  # whether a defender noticed each ambusher
    unaware: bool = False
    surprised: bool = False


class Turn(NamedTuple):
    round: int
    fighter: Fighter
    lost: bool


@frozen
class Fight:
    scenario: Scenario
    variant: Variant
    seed: int
    ambushers: tuple[Fighter, ...]
    defenders: tuple[Fighter, ...]
    order: tuple[Fighter, ...]  # by initiative

    @property
    def turns(self) -> list[Turn]:
        """Rounds 1 and 2. The surprised have no turn at all in a free round."""
        delay = self.variant.delay
        return [
            Turn(number, fighter, lost=number == 1 and fighter.surprised and delay == "lost-turn")
            for number in (1, 2)
            for fighter in self.order
            if not (number == 1 and fighter.surprised and delay == "free-round")
        ]

    @property
    def head_start(self) -> int:
        return self._acting_sides().index("defenders")

    @property
    def outcome(self) -> Outcome:
        if self.head_start:
            return "clean" if self.head_start >= len(self.ambushers) else "partial"
        return "reversed" if self._acting_sides().index("ambushers") == len(self.defenders) else "spoiled"

    @property
    def blind_turn(self) -> bool:
        return self.order[0].unaware

    def _acting_sides(self) -> list[Side]:
        return [turn.fighter.side for turn in self.turns if not turn.lost]


class _Seat(NamedTuple):
    """A creature and the dice in front of it."""

    name: str
    side: Side
    row: Creature
    leader: int  # the seat whose initiative dice it uses
    dice: tuple[int, ...]  # two for Stealth, two for initiative, the rest for roll-offs


def roll_fight(scenario: Scenario, variant: str, seed: int) -> Fight:
    rule, split = scenario.variant(variant), headcount(scenario.ambushers)
    seats = list(_seats(scenario, seed))
    stealth = _stealth_rolls(scenario, rule, seats[:split])
    noticed = [_notices(scenario, rule, stealth, seat.row) for seat in seats[split:]]
    unaware = [rule.rolls_stealth and not any(seen) for seen in noticed]
    surprised = [detection.is_surprised(rule, s.row, u) for s, u in zip(seats[split:], unaware, strict=True)]

    checks: list[Check] = []
    for seat in seats[:split]:
        spotted = any(any(seen[seat.leader : seat.leader + seat.row.per_roll]) for seen in noticed)
        checks.append(ambusher_check(rule, seat.row, has_advantage(rule, any(surprised), not spotted)))
    checks += [defender_check(rule, s.row, hit) for s, hit in zip(seats[split:], surprised, strict=True)]
    placed, order = _initiative(scenario, seats, checks)

    ambushers = tuple(evolve(each, stealth=roll) for each, roll in zip(placed, stealth, strict=False))
    defenders = tuple(
        evolve(each, noticed=noticed[i], unaware=unaware[i], surprised=surprised[i])
        for i, each in enumerate(placed[split:])
    )
    return Fight(scenario, rule, seed, ambushers, defenders, tuple((ambushers + defenders)[i] for i in order))


def _initiative(
    scenario: Scenario, seats: list[_Seat], checks: list[Check]
) -> tuple[list[Fighter], list[int]]:
    """Everyone's roll, and their seats from the highest down."""
    rolls, ranks = [], []
    for seat, check in zip(seats, checks, strict=True):
        dice = seats[seat.leader].dice
        rolls.append(D20(dice[2:4], check.modifier, check.roll))
        ranks.append((rolls[-1].total, seat.side == scenario.rulings.initiative_ties, *dice[4:]))
    fighters = [
        Fighter(seat.name, seat.side, seat.row, check, roll, _roll_off(rank, ranks))
        for seat, check, roll, rank in zip(seats, checks, rolls, ranks, strict=True)
    ]
    return fighters, sorted(range(len(seats)), key=ranks.__getitem__, reverse=True)


def _seats(scenario: Scenario, seed: int) -> Iterator[_Seat]:
    rng, place = Random(seed), 0
    for side, row in scenario.sided_rows:
        for number, name in enumerate(row.names):
            dice = tuple(rng.choices(range(1, 21), k=4 + _ROLL_OFFS))
            yield _Seat(name, side, row, place - number % row.per_roll, dice)
            place += 1


def _stealth_rolls(scenario: Scenario, variant: Variant, seats: list[_Seat]) -> list[D20 | None]:
    rollers = range(len(seats) if detection.compares_stealth(scenario, variant) else 0)
    if rollers and variant.detection == "one-roll":
        rollers = rollers[headcount(scenario.ambushers[: detection.loudest(scenario)]) :][:1]
    return [
        D20(seat.dice[:2], seat.row.stealth, seat.row.stealth_roll) if i in rollers else None
        for i, seat in enumerate(seats)
    ]


def _notices(
    scenario: Scenario, variant: Variant, stealth: list[D20 | None], defender: Creature
) -> tuple[bool, ...]:
    if not detection.compares_stealth(scenario, variant):
        return (variant.detection == "nobody",) * len(stealth)
    heard = tuple(roll.total < detection.needed(scenario, variant, defender) for roll in stealth if roll)
    if detection.one_by_one(scenario, variant):
        return heard
    return (2 * sum(heard) > len(heard),) * len(stealth)


def _roll_off(rank: tuple[int, ...], ranks: list[tuple[int, ...]]) -> tuple[int, ...]:
    """As many roll-off dice as it took to part from every rival."""
    used = 2
    while any(other != rank and other[:used] == rank[:used] for other in ranks):
        used += 1
    return rank[2:used]
