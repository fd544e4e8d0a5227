"""The first door, Learn: the lessons by title, what is done, and where to carry on."""

from typing import Any

from ipywidgets import Widget

from ambushlab.panels.kit.browser import Links
from ambushlab.panels.kit.layout import box, button, show
from ambushlab.panels.kit.markup import Markup, joined, tag
from ambushlab.panels.kit.stored import Stored
from ambushlab.panels.pages import PAGES


class Progress:
    """What this browser remembers of the course: for each lesson, by its notebook's name, some plain data."""

    def __init__(self) -> None:
        self.storage = Stored("ambushlab-course")

    def of(self, number: int) -> dict[str, Any]:
        found = (self.storage.data.value or {}).get(PAGES[number].notebook)
        return found if isinstance(found, dict) else {}

    def record(self, number: int, **data: object) -> None:
        if (known := self.storage.data.value) is not None:
            self.storage.save(known | {PAGES[number].notebook: self.of(number) | data, "last": number})

    def carry_on_at(self) -> int | None:
        """The lesson that was last worked on, or the next that is not done."""
        last = (self.storage.data.value or {}).get("last")
        start = last if isinstance(last, int) and 0 < last < len(PAGES) else 1
        order = [*range(start, len(PAGES)), *range(1, start)]
        return next((number for number in order if not self.of(number).get("done")), None)


def lessons(progress: Progress) -> Widget:
    links, afresh = Links(), button("Start the course afresh", lambda: progress.storage.save({}), "al-quiet")

    def draw(known: dict[str, Any] | None) -> None:
        lead: str = tag("p", "You have finished every lesson. Keep your hand in with Practice.")
        if number := progress.carry_on_at():
            words = f"Carry on with lesson {number}" if known else "New? Start lesson 1"
            lead = tag("p", tag("a.al-button.al-primary", words, href=PAGES[number].notebook))
        lines = (_line(number, progress.of(number)) for number in range(1, len(PAGES)))
        intro = tag("p", "Five minutes each. Every one starts with a guess, and ends with tips for tonight.")
        links.value = joined([intro, lead, tag("ol.al-lessons", *lines)])
        show(afresh, bool(known))

    progress.storage.data.watch(draw)
    return box("al-stack al-learn", links, box("al-row", afresh))


def _line(number: int, data: dict[str, Any]) -> Markup:
    state = "✓ done" if data.get("done") else "started" if data else ""
    link = tag(
        "a",
        tag("b", str(number)),
        tag("span", PAGES[number].title),
        tag("small", state),
        href=PAGES[number].notebook,
    )
    return tag("li", link)
