"""What the browser remembers of one lesson. Whatever is damaged or out of date is ignored."""

from collections.abc import Callable, Iterator
from typing import Any

from ipywidgets import Widget
from traitlets import Bool, Int, List, Unicode

from ambushlab.panels.kit.browser import Scripted, asset
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Choice, Slider
from ambushlab.panels.kit.live import Live, Value
from ambushlab.panels.pages import PAGES
from ambushlab.panels.progress import PLACES, VERSION, Progress


class Bookmark(Scripted):
    """Draws nothing. It keeps the reader's place, and takes her back to it."""

    _esm = asset("hold.js") + asset("bookmark.js")
    key, lesson = Unicode(PLACES).tag(sync=True), Unicode().tag(sync=True)
    unlocked = Bool().tag(sync=True)
    left = Unicode().tag(sync=True)  # how the last visit left the lesson: "started" or "done"


class Unsent(Scripted):
    """Draws nothing. If she leaves before the kernel has heard an answer, the browser keeps it itself."""

    _esm = asset("unsent.js")
    key, lesson, version = Unicode().tag(sync=True), Unicode().tag(sync=True), Int(VERSION).tag(sync=True)
    controls: "List[str]" = List().tag(sync=True)  # the keys that the lesson keeps
    questions: "List[str]" = List().tag(sync=True)  # it is done once each of these has an answer


class Memory:
    def __init__(self, number: int) -> None:
        self._number, self._progress = number, Progress()
        self._restorers: list[Callable[[], None]] = []
        self._restoring = False
        self.storage, notebook = self._progress.storage, PAGES[number].notebook
        self.bookmark = Bookmark(lesson=notebook, _dom_classes=["al-hidden"])
        self.unsent = Unsent(key=self.storage.key, lesson=notebook, _dom_classes=["al-hidden"])
        self.kept: dict[str, Any] = {}  # also where the browser keeps nothing, for Undo's sake

    def on_arrival(self, act: Callable[[], None]) -> None:
        """Once, when the browser has said what it holds."""
        waiting = [act]

        def arrive(_: object) -> None:
            if self.storage.can_save:
                self.kept = self._progress.of(self._number)
                if waiting:
                    self.replace(self.kept, save=False)
                    waiting.pop()()

        self.storage.found.watch(arrive)

    def record(self, **data: object) -> None:
        if not self._restoring:
            self.kept = self.kept | data
            self._progress.replace(self._number, self.kept)

    def replace(self, kept: dict[str, Any], save: bool = True) -> None:
        """Every control goes to what this holds for it, or else to where it began."""
        self.kept, self._restoring = kept, True
        for restore in self._restorers:
            restore()
        self._restoring = False
        if save:
            self.record()

    def keep(
        self,
        live: Live[Value],
        *,
        part: str,
        key: str,
        read: Callable[[object], Value | None],
        write: Callable[[Value], object] = lambda value: value,
    ) -> None:
        """Gives a live value what was kept for it, if `read` accepts that, and keeps each change."""
        opening = live.value

        def restore() -> None:
            found = read(self._part(part).get(key))
            live.set(opening if found is None else found)

        restore()
        self._restorers.append(restore)
        live.on_change(lambda value: self.record(**{part: self._part(part) | {key: write(value)}}))
        if part == "controls":
            self.unsent.controls = [*self.unsent.controls, key]

    def keep_controls(self, step: str, widget: Widget) -> None:
        for frame in _frames(widget):
            frame.kept_as = [f"{step}: {key}" for key in frame.kept_as]
        # Each notes where it began before any is moved, since one control can move another.
        positions = [(frame, _position(frame)) for frame in _frames(widget)]
        for frame, position in positions:
            self.keep(position, part="controls", key=frame.kept_as[0], read=_reader(frame))

    def _part(self, part: str) -> dict[str, object]:
        found = self.kept.get(part)
        return found if isinstance(found, dict) else {}


def _position(frame: Slider | Choice) -> Live[object]:
    """Follows a control, and moves it: a slider's number, or a choice's value as text."""
    (control,) = frame.children

    def read() -> object:
        return str(control.value) if isinstance(frame, Choice) else control.value

    def move(to: object) -> None:
        if to != read():
            control.value = (
                control.options[frame.values.index(str(to))][1] if isinstance(frame, Choice) else to
            )

    position = Live(read())
    position.on_change(move)
    control.observe(reported()(lambda _: position.set(read())), "value")
    return position


def _reader(frame: Slider | Choice) -> Callable[[object], object]:
    """Accepts only what the control offers."""
    (control,) = frame.children

    def read(kept: object) -> object:
        offered = frame.values if isinstance(frame, Choice) else range(control.min, control.max + 1)
        return kept if type(kept) in (int, str) and kept in offered else None

    return read


def _frames(widget: Widget) -> Iterator[Slider | Choice]:
    if isinstance(widget, Slider | Choice):
        yield widget
    else:
        for child in getattr(widget, "children", ()):
            yield from _frames(child)
