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
    """Draws nothing. It keeps the reader's place, and scrolls back to it."""

    _esm = asset("hold.js") + asset("bookmark.js")
    key = Unicode(PLACES).tag(sync=True)
    lesson = Unicode().tag(sync=True)
    unlocked = Bool().tag(sync=True)
    left = Unicode().tag(sync=True)  # how the last visit left the lesson: "started" or "done"


class Unsent(Scripted):
    """Draws nothing. It stores an answer itself if the reader leaves before the kernel has heard it."""

    _esm = asset("unsent.js")
    key = Unicode().tag(sync=True)
    lesson = Unicode().tag(sync=True)
    version = Int(VERSION).tag(sync=True)
    controls: "List[str]" = List().tag(sync=True)  # the keys that the lesson keeps
    questions: "List[str]" = List().tag(sync=True)  # it is done once each of these has an answer


class Memory:
    def __init__(self, number: int) -> None:
        self._number = number
        self._progress = Progress()
        self._restorers: list[Callable[[], None]] = []
        self._restoring = False
        self.storage = self._progress.storage
        notebook = PAGES[number].notebook
        self.bookmark = Bookmark(lesson=notebook, _dom_classes=["al-hidden"])
        self.unsent = Unsent(key=self.storage.key, lesson=notebook, _dom_classes=["al-hidden"])
        self.kept: dict[str, Any] = {}  # held here too, so that Undo works in a browser that stores nothing

    def on_arrival(self, act: Callable[[], None]) -> None:
        """Calls `act` once, when the browser has first said what it holds."""
        arrived = False

        def arrive(_: object) -> None:
            nonlocal arrived
            if not self.storage.can_save:
                return
            self.kept = self._progress.of(self._number)
            if not arrived:
                self.replace(self.kept, save=False)
                arrived = True
                act()

        self.storage.found.watch(arrive)

    def record(self, **data: object) -> None:
        if not self._restoring:
            self.kept = self.kept | data
            self._progress.replace(self._number, self.kept)

    def replace(self, kept: dict[str, Any], *, save: bool = True) -> None:
        """Replaces all that is kept, and moves each control to match, or else back to where it began."""
        self.kept = kept
        self._restoring = True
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
        initial = live.value

        def restore() -> None:
            found = read(self._part(part).get(key))
            live.set(initial if found is None else found)

        def record(value: Value) -> None:
            entries = self._part(part) | {key: write(value)}
            self.record(**{part: entries})

        restore()
        self._restorers.append(restore)
        live.on_change(record)
        if part == "controls":
            self.unsent.controls = [*self.unsent.controls, key]

    def keep_controls(self, step: str, widget: Widget) -> None:
        """Keeps every slider and choice inside the widget, under keys that start with the step's name."""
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
        if to == read():
            return
        if isinstance(frame, Choice):
            _, value = control.options[frame.values.index(str(to))]
            control.value = value
        else:
            control.value = to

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
