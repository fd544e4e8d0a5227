"""A field for each roll of one step of Run it. The monsters' can be rolled with a tap."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, button, html, problem, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.rules.fight import Fight, Fighter
from ambushlab.scene.at_the_table import Asked
from ambushlab.text.checks import shown
from ambushlab.text.direction import left_to_right
from ambushlab.text.keys import whole_number
from ambushlab.text.numbers import signed
from ambushlab.words import fights


class Totals:
    """The notes hold, under "rolls", what was typed for each roll, and the edge that it was asked with."""

    def __init__(self, notes: Live[dict[str, Any]], purpose: str) -> None:
        self._notes, self._purpose = notes, purpose
        self._lines: dict[str, _Line] = {}
        self._monsters: list[Asked] = []
        self._holder = box("al-stack al-tight")
        self._roll_all = button("Roll for the monsters", self._roll_rest)
        self.widget = box("al-stack", box("al-row", self._roll_all), self._holder)

    def totals(self) -> dict[str, int]:
        numbers = {key: whole_number(typed) for key, (typed, _) in self._rolls().items()}
        return {key: total for key, total in numbers.items() if isinstance(total, int)}

    def ask(self, fight: Fight, asked: Sequence[Asked]) -> None:
        mine = [each for each in asked if each.call.purpose == self._purpose]
        everyone = fight.ambushers + fight.defenders
        self._monsters = [
            each
            for each in mine
            if each.check.rolled_by == "gm" or everyone[each.call.seat].side != fight.scenario.party
        ]
        totals = self.totals()
        for each in mine:
            line = self._lines.get(each.key) or self._lines.setdefault(each.key, _Line(each, self._enter))
            typed, edge = self._rolls().get(each.key, ("", each.check.roll.edge))
            line.draw(each, _roller(everyone, each), typed, edge, each.is_in(totals), each in self._monsters)
        self._holder.children = [self._lines[each.key].widget for each in mine]
        show(self._roll_all, sum(not each.is_in(totals) for each in self._monsters) > 1)

    def _rolls(self) -> dict[str, Any]:
        rolls: dict[str, Any] = self._notes.value.get("rolls", {})
        return rolls

    def _enter(self, asked: Asked, typed: str) -> None:
        self._note_down([(asked, typed)])

    def _note_down(self, entries: Iterable[tuple[Asked, str]]) -> None:
        rolls = self._rolls() | {asked.key: [typed, asked.check.roll.edge] for asked, typed in entries}
        self._notes.set(self._notes.value | {"rolls": rolls})

    def _roll_rest(self) -> None:
        totals = self.totals()
        self._note_down((each, _rolled(each)) for each in self._monsters if not each.is_in(totals))


class _Line:
    def __init__(self, asked: Asked, enter: Callable[[Asked, str], None]) -> None:
        self._asked, self._typed, self._field, self._note = asked, "", field(""), html()
        self._frame = Fields(children=[self._field], owner=asked.key, in_a_run=True)
        self._roll = button("Roll", lambda: enter(self._asked, _rolled(self._asked)))

        def typed(change: Any) -> None:
            if change.new != self._typed:
                enter(self._asked, change.new)

        self._field.observe(reported()(typed), "value")
        self.widget = box("al-total", self._frame, self._roll, self._note)

    def draw(self, asked: Asked, who: str, typed: str, edge: str, counts: bool, can_roll: bool) -> None:
        self._asked, self._typed, check = asked, typed, asked.check
        again = ", again" if asked.call.again else ""
        self._field.description, self._field.value = left_to_right(f"{who}: {check.skill}{again}"), typed
        if min(check.roll.chances) + check.penalty >= 0:  # a number pad has no minus sign
            self._frame.digits = [self._field.description]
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
    return fights.together([each for each in everyone if roll(each) is roll(everyone[asked.call.seat])])


def _rolled(asked: Asked) -> str:
    return str(asked.check.roll.throw().total + asked.check.penalty)
