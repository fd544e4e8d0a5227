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
    turned: Callable[[int], Whole]  # gives the whole with the number changed

    @property
    def span(self) -> range:
        """What its slider shows: the usual values, stretched to hold this one, as far as is possible."""
        low = min(self.usual[0], self.value)
        high = max(self.usual[-1], self.value)
        return range(max(low, self.possible[0]), min(high, self.possible[-1]) + 1)


def skill_dial(scenario: Scenario, side: Side, *, skill: Skill, usual: range) -> Dial[Scenario]:
    """Reads the side's lowest modifier, and shifts every row by the same amount."""
    rows = scenario.side(side)
    value = min(getattr(row, skill) for row in rows)
    modifiers = [modifier for row in rows for modifier in _modifiers_moved(row, skill)]
    most_down = min(modifiers) - LOWEST
    most_up = HIGHEST - max(modifiers)

    def turned(to: int) -> Scenario:
        return with_rows(scenario, side, rows=tuple(_shifted(row, skill, by=to - value) for row in rows))

    return Dial(value, usual=usual, possible=range(value - most_down, value + most_up + 1), turned=turned)


def size_dial(scenario: Scenario, side: Side, usual: range) -> Dial[Scenario]:
    """Reads the side's size, and changes the count of its last row."""
    *fixed, last = scenario.side(side)
    others = headcount(tuple(fixed))
    return Dial(
        others + last.count,
        usual=range(usual.start, max(usual.stop, others + 1 + _ROOM_TO_GROW)),
        possible=range(others + 1, MAX_SIDE + 1),
        turned=lambda to: with_rows(scenario, side, rows=(*fixed, evolve(last, count=to - others))),
    )


def stealth_dial(scenario: Scenario) -> Dial[Scenario]:
    return skill_dial(scenario, "ambushers", skill="stealth", usual=range(-2, 16))


def perception_dial(scenario: Scenario) -> Dial[Scenario]:
    return skill_dial(scenario, "defenders", skill="perception", usual=range(-2, 13))


def initiative_dial(scenario: Scenario, side: Side) -> Dial[Scenario]:
    return skill_dial(scenario, side, skill="initiative", usual=range(-2, 11))


def party_dial(scenario: Scenario) -> Dial[Scenario]:
    return size_dial(scenario, scenario.party, usual=range(1, 9))


def monsters_dial(scenario: Scenario) -> Dial[Scenario]:
    return size_dial(scenario, scenario.monsters, usual=range(1, 21))


DIALS = {
    "stealth": stealth_dial,
    "perception": perception_dial,
    "party": party_dial,
    "monsters": monsters_dial,
}


def keen_dial(scenario: Scenario) -> Dial[Scenario]:
    """Changes the Perception of the one keenest defender, as far down as leaves it the keenest."""
    keen = keenest(scenario)
    value = keen.perception
    modifiers = _modifiers_moved(keen, "perception")
    most_down = min([min(modifiers) - LOWEST, *_leads_over_rivals(scenario, keen)])
    most_up = HIGHEST - max(modifiers)

    def turned(to: int) -> Scenario:
        return with_keenest(scenario, lambda row: _shifted(row, "perception", by=to - value))

    possible = range(value - most_down, value + most_up + 1)
    return Dial(value, usual=range(-2, 16), possible=possible, turned=turned)


def _leads_over_rivals(scenario: Scenario, keen: Creature) -> list[int]:
    """How far the keenest defender's passive score can fall before each other row takes its place."""
    keen_index = scenario.defenders.index(keen)
    leads = []
    for index, row in enumerate(scenario.defenders):
        lead = scenario.passive(keen) - scenario.passive(row)
        if index < keen_index:
            leads.append(lead - 1)  # a tie goes to the earlier row
        elif index > keen_index or row.count > 1:  # the rest of its own row are rivals too
            leads.append(lead)
    return leads


def _modifiers_moved(row: Creature, skill: Skill) -> list[int]:
    """The modifiers that a shift moves: a passive score from the sheet goes with Perception."""
    if skill == "perception" and row.passive_perception is not None:
        return [row.perception, row.passive_perception - 10]
    return [getattr(row, skill)]


def _shifted(row: Creature, skill: Skill, *, by: int) -> Creature:
    keys: dict[str, Any] = {skill: getattr(row, skill) + by}
    if skill == "perception" and row.passive_perception is not None:
        keys["passive_perception"] = row.passive_perception + by
    return evolve(row, **keys)
