"""What this browser remembers of the course."""

import json
from contextlib import suppress
from typing import Any

from ambushlab.panels.kit.stored import Stored
from ambushlab.panels.pages import COURSE, PAGES

PLACES = "ambushlab-places"  # where bookmark.js keeps the reader's place in each lesson
LESSONS = range(1, len(PAGES))


class Progress:
    """For each lesson, by its notebook's name, some plain data."""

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
        start = last if type(last) is int and last in LESSONS else 1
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
