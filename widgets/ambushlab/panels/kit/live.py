"""One immutable value that widgets follow. Controls replace it; nothing edits it."""

from asyncio import AbstractEventLoop, Task, get_running_loop, sleep
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Generic, TypeVar, final

from ipywidgets import Widget

from ambushlab.panels.kit.faults import reported
from ambushlab.slow_work import Steps

Value = TypeVar("Value")
Other = TypeVar("Other")

# The timing of slow work, in seconds
_MOMENT = 0.03  # work this short can be done at once
_REST = 0.15  # longer work waits until the value has been still for this long
_BETWEEN_PAUSES = 0.01  # it then pauses this often, so that the kernel can answer the page
_PATIENCE = 0.3  # and after this long it shows a progress bar


@final
class Live(Generic[Value]):
    def __init__(self, value: Value) -> None:
        self.value = value
        self._watchers: list[Callable[[Value], None]] = []

    def set(self, value: Value) -> None:
        """Replaces the value and tells the watchers. An equal value is ignored, which ends any cycle."""
        if value != self.value:
            self.value = value
            for watcher in list(self._watchers):
                with reported():
                    watcher(self.value)

    def watch(self, watcher: Callable[[Value], None]) -> None:
        """Calls the watcher now, and after every change."""
        watcher(self.value)
        self.on_change(watcher)

    def on_change(self, watcher: Callable[[Value], None]) -> None:
        self._watchers.append(watcher)

    def watch_slowly(
        self,
        job: Callable[[Value], Steps[None]],
        widget: Widget,
        at_once: bool = True,
        *,
        progress_bar: bool = True,
    ) -> None:
        """Runs a slow job now and after every change, without holding up a slider.

        The job yields the share done after each small step. With `at_once`, what fits in a moment is done
        now. The rest runs in the background with the widget dimmed, and is dropped if the value changes.
        """
        task: Task[None] | None = None

        def restart(value: Value) -> None:
            nonlocal task
            if task:
                task.cancel()
            steps = job(value)
            loop = _kernel_loop()
            if loop is None:
                _finish_within(inf, steps)
                _set_state(widget)
            elif at_once and _finish_within(_MOMENT, steps):
                _set_state(widget)
            else:
                _set_state(widget, "al-stale")
                task = loop.create_task(_finish_in_background(steps, widget, progress_bar=progress_bar))

        self.watch(restart)


def _kernel_loop() -> AbstractEventLoop | None:
    """None in a plain script, where there is no page to keep waiting."""
    try:
        return get_running_loop()
    except RuntimeError:
        return None


def _finish_within(seconds: float, steps: Steps[None]) -> bool:
    """Takes steps until the time is up, and says whether the job finished."""
    deadline = monotonic() + seconds
    return all(monotonic() < deadline for _ in steps)


async def _finish_in_background(steps: Steps[None], widget: Widget, *, progress_bar: bool) -> None:
    """Pauses by the clock, since a pause after every tiny step would be slow in a browser."""
    await sleep(_REST)
    began = resumed = monotonic()
    with reported():
        for done in steps:
            if monotonic() - resumed < _BETWEEN_PAUSES:
                continue
            if progress_bar and monotonic() - began > _PATIENCE:
                tenths = min(int(10 * done), 9)
                _set_state(widget, "al-stale", "al-working", f"al-done-{tenths}")
            await sleep(0)
            resumed = monotonic()
    _set_state(widget)


def _set_state(widget: Widget, *classes: str) -> None:
    """Replaces the CSS classes that dim a widget and show its progress. With none, it is up to date."""
    state_classes = ("al-stale", "al-working", "al-done-")
    others = [name for name in widget._dom_classes if not name.startswith(state_classes)]
    widget._dom_classes = (*others, *classes)


def while_open(source: Live[Value], is_open: Live[bool]) -> Live[Value]:
    """A copy that passes its changes on, and follows only while open, so hidden panels cost nothing."""
    view = Live(source.value)

    def follow(_: object) -> None:
        if is_open.value:
            view.set(source.value)

    view.watch(source.set)
    source.watch(follow)
    is_open.watch(follow)
    return view


def derived(source: Live[Value], read: Callable[[Value], Other]) -> Live[Other]:
    """A value that is worked out from the source, and follows it."""
    result = Live(read(source.value))
    source.watch(lambda value: result.set(read(value)))
    return result


def focused(
    source: Live[Value], read: Callable[[Value], Other], write: Callable[[Other], None]
) -> Live[Other]:
    """A part of the source, for controls to replace. `write` is told of their changes, and of no others."""
    part = derived(source, read)

    def write_back(value: Other) -> None:
        if value != read(source.value):
            write(value)

    part.on_change(write_back)
    return part


def paired(first: Live[Value], second: Live[Other]) -> Live[tuple[Value, Other]]:
    """Follows both, for a widget that depends on both."""
    both = Live((first.value, second.value))
    first.watch(lambda value: both.set((value, second.value)))
    second.watch(lambda other: both.set((first.value, other)))
    return both
