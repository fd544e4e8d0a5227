"""What each slider reads from a scenario, and what sliding it does."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from attrs import evolve, frozen

from ambushlab.model.creature import HIGHEST, LOWEST, MAX_SIDE, Creature, headcount
from ambushlab.model.scenario import Scenario, Side
from ambushlab.scene.edits import keenest, with_keenest, with_rows

Skill = Literal["stealth", "perception", "initiative"]
Whole = TypeVar("Whole")
_ROOM_TO_GROW = 5  # positions that a size slider has, however many rows come before its own


@frozen
class Dial(Generic[Whole]):
    """One number that sums up a scenario, or any other whole, and the way to turn it."""

    value: int
    usual: range  # what a slider shows unless the value lies outside it
    possible: range
    turned: Callable[[int], Whole]

    @property
    def span(self) -> range:
        low, high = min(self.usual[0], self.value), max(self.usual[-1], self.value)
        return range(max(low, self.possible[0]), min(high, self.possible[-1]) + 1)


def skill_dial(scenario: Scenario, side: Side, skill: Skill, usual: range) -> Dial[Scenario]:
    """Reads the side's lowest modifier, and shifts every row by the same amount."""
    rows = scenario.side(side)
    value = min(getattr(row, skill) for row in rows)
    moving = [number for row in rows for number in _moving(row, skill)]
    possible = range(value + LOWEST - min(moving), value + HIGHEST - max(moving) + 1)
    return Dial(
        value,
        usual,
        possible,
        lambda to: with_rows(scenario, side, tuple(_shifted(row, skill, to - value) for row in rows)),
    )


def size_dial(scenario: Scenario, side: Side, usual: range) -> Dial[Scenario]:
    """Reads the side's size, and changes the count of its last row."""
    *fixed, last = scenario.side(side)
    others = headcount(tuple(fixed))
    return Dial(
        others + last.count,
        range(usual.start, max(usual.stop, others + 1 + _ROOM_TO_GROW)),
        range(others + 1, MAX_SIDE + 1),
        lambda to: with_rows(scenario, side, (*fixed, evolve(last, count=to - others))),
    )


def stealth_dial(scenario: Scenario) -> Dial[Scenario]:
    return skill_dial(scenario, "ambushers", "stealth", range(-2, 16))


def perception_dial(scenario: Scenario) -> Dial[Scenario]:
    return skill_dial(scenario, "defenders", "perception", range(-2, 13))


def initiative_dial(scenario: Scenario, side: Side) -> Dial[Scenario]:
    return skill_dial(scenario, side, "initiative", range(-2, 11))


def party_dial(scenario: Scenario) -> Dial[Scenario]:
    return size_dial(scenario, scenario.party, range(1, 9))


def monsters_dial(scenario: Scenario) -> Dial[Scenario]:
    return size_dial(scenario, scenario.monsters, range(1, 21))


DIALS = {
    "stealth": stealth_dial,
    "perception": perception_dial,
    "party": party_dial,
    "monsters": monsters_dial,
}


def keen_dial(scenario: Scenario) -> Dial[Scenario]:
    """Changes the Perception of the one keenest defender, as far down as leaves it the keenest."""
    keen, rows = keenest(scenario), scenario.defenders
    index, moving = rows.index(keen), _moving(keen, "perception")
    # A tie goes to the earlier row.
    rivals = [
        scenario.passive(row) + (i < index) for i, row in enumerate(rows) if i != index or row.count > 1
    ]
    fall = min([min(moving) - LOWEST, *(scenario.passive(keen) - rival for rival in rivals)])
    return Dial(
        keen.perception,
        range(-2, 16),
        range(keen.perception - fall, keen.perception + HIGHEST - max(moving) + 1),
        lambda to: with_keenest(scenario, lambda row: _shifted(row, "perception", to - keen.perception)),
    )


def _moving(row: Creature, skill: Skill) -> list[int]:
    """The modifiers that a shift moves: a passive score from the sheet goes with Perception."""
    sheet = row.passive_perception if skill == "perception" else None
    return [getattr(row, skill)] + ([] if sheet is None else [sheet - 10])


def _shifted(row: Creature, skill: Skill, by: int) -> Creature:
    keys: dict[str, Any] = {skill: getattr(row, skill) + by}
    if skill == "perception" and row.passive_perception is not None:
        keys["passive_perception"] = row.passive_perception + by
    return evolve(row, **keys)
