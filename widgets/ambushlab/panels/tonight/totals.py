"""A field for each roll of one step of Run it. The monsters' can be rolled with a tap."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, button, html, problem, show
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.prep.at_the_table import Asked, AtTheTable
from ambushlab.prep.running_fight import Total
from ambushlab.rolled.fight import Fighter
from ambushlab.text.checks import shown
from ambushlab.text.direction import left_to_right
from ambushlab.text.numbers import signed
from ambushlab.words import fights


class Totals:
    def __init__(self, enter: Callable[[list[Total]], None]) -> None:
        self._enter = enter
        self._lines: dict[str, _Line] = {}
        self._monsters_to_roll: list[Asked] = []
        self._holder = box("al-stack al-tight")
        self._roll_all = button("Roll for the monsters", self._roll_rest)
        self.widget = box("al-stack", box("al-row", self._roll_all), self._holder)

    def ask(self, table: AtTheTable, asked: Sequence[Asked]) -> None:
        numbers, totals = table.running.numbers, {total.roll: total for total in table.running.totals}
        self._monsters_to_roll = []
        for each in asked:
            if each.key not in self._lines:
                self._lines[each.key] = _Line(each, lambda roll, typed: self._enter([_total(roll, typed)]))
            roller = table.everyone[each.call.slot]
            can_roll = each.check.rolled_by == "gm" or roller.side != table.fight.scenario.party
            total, counts = totals.get(each.key, _total(each, "")), each.is_in(numbers)
            self._lines[each.key].draw(
                each, _roller(table.everyone, each), total=total, counts=counts, can_roll=can_roll
            )
            if can_roll and not counts:
                self._monsters_to_roll.append(each)
        self._holder.children = [self._lines[each.key].widget for each in asked]
        show(self._roll_all, len(self._monsters_to_roll) > 1)

    def _roll_rest(self) -> None:
        if self._monsters_to_roll:
            self._enter([_total(each, _rolled(each)) for each in self._monsters_to_roll])


def _total(asked: Asked, typed: str) -> Total:
    return Total(asked.key, typed, asked.check.roll.edge)


class _Line:
    def __init__(self, asked: Asked, enter: Callable[[Asked, str], None]) -> None:
        self._asked, self._typed, self._field, self._note = asked, "", field(""), html()
        self._frame = Fields(children=[self._field], kept_as=[f"total {asked.key}"], in_a_run=True)
        self._roll = button("Roll", lambda: enter(self._asked, _rolled(self._asked)))

        def typed(change: Any) -> None:
            if change.new != self._typed:
                enter(self._asked, change.new)

        self._field.observe(reported()(typed), "value")
        self.widget = box("al-total", self._frame, self._roll, self._note)

    def draw(self, asked: Asked, who: str, *, total: Total, counts: bool, can_roll: bool) -> None:
        _, typed, edge = total
        self._asked, self._typed, check = asked, typed, asked.check
        again = ", again" if asked.call.again else ""
        self._field.description, self._field.value = left_to_right(f"{who}: {check.skill}{again}"), typed
        never_negative = min(check.roll.chances) + check.penalty >= 0  # a number pad has no minus sign
        self._frame.digits = self._frame.kept_as if never_negative else []
        show(self._roll, can_roll)
        penalty = f". Surprised: {signed(-check.penalty)} is then applied for you" if check.penalty else ""
        trouble = ""
        if typed.strip() and not counts:
            die = f"a number from 1 to {check.roll.sides}"
            wanted = "a whole number, such as 14" if check.rolled_by == "creature" else die
            trouble = problem(f"{shown(typed)} is not a total. Type {wanted}.")
        elif counts and edge != check.roll.edge:
            trouble = tag("p.al-hint", "The roll has changed since this was entered. Roll it again.")
        self._note.value = joined([tag("p.al-note", fights.how_to_roll(check), penalty), trouble])


def _roller(everyone: Sequence[Fighter], asked: Asked) -> str:
    """All who share the roll."""
    if asked.check.rolled_by == "gm":
        return "The GM"
    roll = attrgetter("initiative" if asked.call.purpose == "roll-off" else asked.call.purpose)
    return fights.together([each for each in everyone if roll(each) is roll(everyone[asked.call.slot])])


def _rolled(asked: Asked) -> str:
    return str(asked.check.roll.throw().total + asked.check.penalty)
