"""What the browser remembers of one lesson. Whatever is damaged or out of date is ignored."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ipywidgets import Dropdown, IntSlider, RadioButtons, Widget
from traitlets import Bool, Unicode

from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.live import Live, Value
from ambushlab.panels.pages import PAGES
from ambushlab.panels.progress import PLACES, Progress


class Bookmark(Scripted):
    """Draws nothing. It keeps the reader's place, and takes her back to it."""

    _esm = asset("hold.js") + asset("bookmark.js")
    key, lesson = Unicode(PLACES).tag(sync=True), Unicode().tag(sync=True)
    unlocked = Bool().tag(sync=True)
    left = Unicode().tag(sync=True)  # how the last visit left the lesson: "started" or "done"


class Memory:
    def __init__(self, number: int) -> None:
        self._number, self._progress = number, Progress()
        self._resets: list[Callable[[], None]] = []
        self.bookmark = Bookmark(lesson=PAGES[number].notebook, _dom_classes=["al-hidden"])
        self.storage = self._progress.storage

    @property
    def kept(self) -> dict[str, Any]:
        return self._progress.of(self._number)

    def record(self, **data: object) -> None:
        self._progress.record(self._number, **data)

    def on_arrival(self, act: Callable[[], None]) -> None:
        """Once, when the browser has said what it holds."""
        waiting = [act]
        self.storage.data.watch(lambda data: waiting.pop()() if waiting and data is not None else None)

    def keep(
        self,
        part: str,
        name: str,
        live: Live[Value],
        read: Callable[[object], Value | None],
        write: Callable[[Value], object] = lambda value: value,
    ) -> None:
        """Gives a live value what was kept for it, if `read` accepts that, and keeps each change."""
        opening = live.value
        if (found := read(self._part(part).get(name))) is not None:
            live.set(found)
        on_change(live, lambda value: self._put(part, name, write(value)))
        self._resets.append(lambda: live.set(opening))

    def keep_controls(self, step: str, widget: Widget) -> None:
        # Named before any is moved, since one control can change the label of another.
        for name, control in [(f"{step}: {_label(each)}", each) for each in _controls(widget)]:
            self._keep_control(name, control)

    def forget(self) -> None:
        for reset in reversed(self._resets):
            reset()
        self._progress.forget(self._number)

    def _keep_control(self, name: str, control: Widget) -> None:
        sliding = isinstance(control, IntSlider)
        trait = "value" if sliding else "label"
        opening, found = getattr(control, trait), self._part("controls").get(name)
        offered = range(control.min, control.max + 1) if sliding else [label for label, _ in control.options]
        if type(found) in (int, str) and found in offered:
            setattr(control, trait, found)
        control.observe(reported()(lambda change: self._put("controls", name, change.new)), trait)
        self._resets.append(lambda: setattr(control, trait, opening))

    def _part(self, part: str) -> dict[str, object]:
        found = self.kept.get(part)
        return found if isinstance(found, dict) else {}

    def _put(self, part: str, name: str, value: object) -> None:
        self.record(**{part: self._part(part) | {name: value}})


def on_change(live: Live[Value], act: Callable[[Value], None]) -> None:
    """Unlike `watch`, not for the value that it has now."""
    watching = False
    live.watch(lambda value: act(value) if watching else None)
    watching = True


def _label(control: Widget) -> str:
    """Less its reading, which is in bold."""
    return re.sub("<b>.*|<[^>]*>", "", control.description).strip()


def _controls(widget: Widget) -> Iterator[Widget]:
    if isinstance(widget, IntSlider | RadioButtons | Dropdown):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _controls(child)
