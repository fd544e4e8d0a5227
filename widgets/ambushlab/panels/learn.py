"""The first door, Learn: the lessons by title, what is done, and where to carry on."""

import json
from contextlib import suppress
from typing import Any

from ipywidgets import Widget

from ambushlab.panels.kit.browser import Links
from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.markup import Markup, joined, tag
from ambushlab.panels.kit.stored import Stored
from ambushlab.panels.pages import COURSE, PAGES

PLACES = "ambushlab-places"  # where bookmark.js keeps the reader's place in each lesson
_LESSONS = range(1, len(PAGES))
_REFUSED = "This browser lets the page keep nothing, so your place and your answers will not be remembered."


class Progress:
    """What this browser remembers of the course: for each lesson, by its notebook's name, some plain data."""

    def __init__(self) -> None:
        self.storage = Stored("ambushlab-course")

    def of(self, number: int) -> dict[str, Any]:
        found = (self.storage.data.value or {}).get(PAGES[number].notebook)
        return found if isinstance(found, dict) else {}

    def is_done(self, number: int) -> bool:
        return self.of(number).get("done") is True

    def record(self, number: int, **data: object) -> None:
        self._replace(number, self.of(number) | data)

    def forget(self, number: int) -> None:
        self._replace(number, {})

    def carry_on_at(self) -> int | None:
        """The lesson that was last worked on, or the next that is not done."""
        last = (self.storage.data.value or {}).get("last")
        start = last if type(last) is int and last in _LESSONS else 1
        order = [*range(start, len(PAGES)), *range(1, start)]
        if start <= COURSE:  # finish the course before going further
            order.sort(key=lambda number: number > COURSE)
        return next((number for number in order if not self.is_done(number)), None)

    def _replace(self, number: int, data: dict[str, Any]) -> None:
        """What is damaged is written over. What a later release wrote is left alone."""
        known = self.storage.data.value
        if known is not None or not _from_a_later_release(self.storage.value):
            self.storage.save((known or {}) | {PAGES[number].notebook: data, "last": number})


def _from_a_later_release(value: str) -> bool:
    with suppress(ValueError, LookupError, TypeError):
        return bool(json.loads(value)["version"] > 1)
    return False


def lessons(progress: Progress) -> Widget:
    links, notice, places = Links(), html(), Stored(PLACES)
    wiped: dict[Stored, str] = {}

    def start_afresh() -> None:
        wiped.update({each: each.value for each in (progress.storage, places)})
        for each in wiped:
            each.save({})

    def undo() -> None:
        for each, value in list(wiped.items()):
            each.value = value

    afresh, back = button("Start the course afresh", start_afresh, "al-quiet"), button("Undo", undo)

    def draw(_: object) -> None:
        links.value = joined(
            [
                tag(
                    "p",
                    "About five minutes each. Every one starts with a guess, and ends with tips for tonight.",
                ),
                _lead(progress),
                _list(progress, _LESSONS[:COURSE]),
                tag("h2", "Going further"),
                _list(progress, _LESSONS[COURSE:]),
            ]
        )
        forgotten = bool(wiped) and not progress.storage.value
        said = "Your guesses, answers and places are forgotten." if forgotten else ""
        said = _REFUSED if progress.storage.state == "refused" else said
        notice.value = tag("p.al-hint", said, role="status") if said else ""
        show(afresh, progress.storage.state == "works" and bool(progress.storage.value))
        show(back, forgotten)

    progress.storage.observe(draw, ["value", "state"])  # `data` does not tell a refusal from damage
    draw(None)
    return box("al-stack al-learn", links, places, box("al-row", afresh, notice, back))


def _lead(progress: Progress) -> Markup:
    number = progress.carry_on_at()
    if number is None:
        return tag("p", "You have finished every lesson. Keep your hand in with Practice.")
    words = "New? Start lesson 1"
    if all(map(progress.is_done, _LESSONS[:COURSE])):
        words = f"You have finished the course. Go further with lesson {number}"
    elif any(map(progress.of, _LESSONS)) or number > 1:
        words = f"Carry on with lesson {number}"
    return tag("p", tag("a.al-button.al-primary", words, href=PAGES[number].notebook))


def _list(progress: Progress, numbers: range) -> Markup:
    def line(number: int) -> Markup:
        state = "✓ done" if progress.is_done(number) else "started" if progress.of(number) else ""
        parts = tag("b", str(number)), tag("span", PAGES[number].title), tag("small", state)
        return tag("li", tag("a", *parts, href=PAGES[number].notebook))

    return tag("ol.al-lessons", *map(line, numbers))
