"""Dice: a handful added up, as for damage, and a roll of one die with all that can change it."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product
from math import inf
from random import Random
from typing import Any, Literal, NamedTuple, get_args

from attrs import evolve, frozen

from ambushlab.text.checks import ScenarioError, refusal
from ambushlab.text.keys import checked, key, number, one_of, whole_number
from ambushlab.text.phrases import read_dice, write_dice

Edge = Literal["normal", "advantage", "disadvantage"]
EDGES: tuple[Edge, ...] = get_args(Edge)


def combined(*sources: Edge) -> Edge:
    """Sources never stack, and any advantage with any disadvantage is a normal roll."""
    advantage = "advantage" in sources
    disadvantage = "disadvantage" in sources
    if advantage == disadvantage:
        return "normal"
    return "advantage" if advantage else "disadvantage"


def advantage_if(*reasons: bool) -> Edge:
    return "advantage" if any(reasons) else "normal"


def disadvantage_if(*reasons: bool) -> Edge:
    return "disadvantage" if any(reasons) else "normal"


class Dice(NamedTuple):
    """Dice to add up, and a number to add to them, such as 2d6+3."""

    dice: tuple[tuple[int, int], ...] = ()  # how many, of how many sides
    bonus: int = 0

    def __str__(self) -> str:
        return write_dice(self.dice, self.bonus)

    def plus(self, other: "Dice | None") -> "Dice":
        if other is None:
            return self
        return Dice(self.dice + other.dice, self.bonus + other.bonus)

    def doubled(self) -> "Dice":
        """Every die is rolled twice. The number is added once."""
        return Dice(tuple((2 * count, sides) for count, sides in self.dice), self.bonus)

    @property
    def each(self) -> list[int]:
        """Every die's number of sides."""
        return [sides for count, sides in self.dice for _ in range(count)]

    def throw(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.randint(1, sides) for sides in self.each)


def dice() -> Any:
    """A key that takes such text as "1d6+2"."""
    return key(_typed_dice, None)


def bonus_dice() -> Any:
    """A key for what is added to a roll, such as Guidance's "1d4"."""

    def read(name: str, typed: object) -> Dice | None:
        added = _typed_dice(name, typed)
        if added is None:
            return None
        if len(added.each) > 4 or max(added.each, default=0) > 12 or abs(added.bonus) > 20:
            raise refusal(name, typed, fix="Use at most 4 dice of up to 12 sides, and add at most 20.")
        return added

    return key(read, None)


def _typed_dice(name: str, typed: object) -> Dice | None:
    if isinstance(typed, Dice):
        return typed
    text = str(whole_number(typed) if isinstance(typed, float) else typed)
    if text.strip().lower() in ("", "none"):
        return None
    pool, bonus = read_dice(name, text)
    return Dice(pool, bonus)


@checked
@frozen(cache_hash=True)
class Roll:
    """A d20 and a modifier, as the chance of every total. It is not a result: `throw` gives one.

    >>> sneak = lab.Roll(+6)
    >>> sneak.at_least(13), lab.Roll(+6, "advantage").at_least(13), sneak.average
    (0.7, 0.91, 16.5)
    >>> lab.Roll(+6, floor=10, extra="1d4").at_least(18)  # Reliable Talent and Guidance
    0.875
    """

    modifier: int = number(0, low=-100, high=100)
    edge: Edge = one_of(EDGES, "normal")
    sides: int = number(20, low=0, high=100)  # with 0 no die is rolled, and the total is the modifier
    floor: int = number(0, low=0, high=100)  # a kept die below this counts as this
    extra: Dice | None = dice()
    band: tuple[float, float] = (-inf, inf)  # only totals from the first to below the second can come up

    def kept(self, first: int, second: int) -> int:
        """Advantage keeps the higher of two dice, and disadvantage the lower."""
        if self.edge == "advantage":
            return max(first, second)
        if self.edge == "disadvantage":
            return min(first, second)
        return first

    def between(self, low: float, high: float = inf) -> "Roll":
        """The same roll, given that its total is at least `low` and below `high`."""
        return evolve(self, band=(max(low, self.band[0]), min(high, self.band[1])))

    @property
    def dice_rolled(self) -> int:
        """How many times its own die is rolled."""
        if not self.sides:
            return 0
        return 1 if self.edge == "normal" else 2

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each total, from the lowest up."""
        ways = _ways(self)
        return {total: ways[total] / ways.total() for total in sorted(ways)}

    def at_least(self, total: float) -> float:
        """The chance of this total or more. A natural 1 or 20 is nothing special here."""
        return _at_least(self, total)

    @property
    def average(self) -> float:
        return _average(self)

    def throw(self, rng: Random | None = None) -> "Thrown":
        """Two dice always fall, so that the same throw can be read with or without an edge."""
        rng = rng or Random()
        possible = _ways(self)
        while True:  # until the total is within the band
            pair = (rng.randint(1, self.sides), rng.randint(1, self.sides)) if self.sides else (0, 0)
            extra = self.extra.throw(rng) if self.extra else ()
            thrown = Thrown(self, pair, extra=extra)
            if thrown.total in possible:
                return thrown


# The same few rolls recur in every variant, and looking one up is quicker than checking it afresh.
d20 = lru_cache(maxsize=4096)(Roll)


class Thrown(NamedTuple):
    """A roll as it fell."""

    roll: Roll
    pair: tuple[int, int]  # a normal roll uses only the first
    extra: tuple[int, ...] = ()

    @property
    def kept(self) -> int:
        return self.roll.kept(*self.pair)

    @property
    def dropped(self) -> int | None:
        """The die that advantage or disadvantage set aside, if any."""
        if self.roll.dice_rolled < 2:
            return None
        return sum(self.pair) - self.kept

    @property
    def total(self) -> int:
        total = max(self.kept, self.roll.floor) + self.roll.modifier + sum(self.extra)
        if self.roll.extra:
            total += self.roll.extra.bonus
        return total


@lru_cache(maxsize=4096)
def _ways(roll: Roll) -> Counter[int]:
    """How many ways there are to get each total. Whole numbers keep what is certain exactly so."""
    ways: Counter[int] = Counter()
    for face, count in _ways_to_keep(roll.sides, roll.edge).items():
        ways[Thrown(roll, (face, face)).total] += count
    if roll.extra:
        for sides in roll.extra.each:
            ways = _with_another_die(ways, sides)
    low, high = roll.band
    if not any(low <= total < high for total in ways):
        raise ScenarioError("leaves the roll no total. Widen it.", "band")
    return Counter({total: count for total, count in ways.items() if low <= total < high})


def _with_another_die(before: Counter[int], sides: int) -> Counter[int]:
    after: Counter[int] = Counter()
    for total, face in product(before, range(1, sides + 1)):
        after[total + face] += before[total]
    return after


@cache
def _ways_to_keep(sides: int, edge: Edge) -> Counter[int]:
    """For each face, how many pairs of dice keep it."""
    die = Roll(edge=edge, sides=sides)
    faces = range(1, sides + 1) if sides else [0]
    return Counter(die.kept(first, second) for first, second in product(faces, faces))


@lru_cache(maxsize=16384)
def _at_least(roll: Roll, wanted: float) -> float:
    ways = _ways(roll)
    return sum(count for total, count in ways.items() if total >= wanted) / ways.total()


@lru_cache(maxsize=4096)
def _average(roll: Roll) -> float:
    ways = _ways(roll)
    return sum(total * count for total, count in ways.items()) / ways.total()
