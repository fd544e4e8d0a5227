"""One immutable value that widgets follow. Controls replace it; nothing edits it."""

from asyncio import AbstractEventLoop, Task, get_running_loop, sleep
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Generic, TypeVar, final

from ipywidgets import Widget

from ambushlab.panels.kit.faults import reported

Value = TypeVar("Value")
Other = TypeVar("Other")
_MOMENT, _REST, _PATIENCE = 0.03, 0.15, 0.3  # seconds


@final
class Live(Generic[Value]):
    def __init__(self, value: Value) -> None:
        self.value = value
        self._watchers: list[Callable[[Value], None]] = []

    def set(self, value: Value) -> None:
        """The one way to change it. An equal value changes nothing, so two of these can follow each other."""
        if value != self.value:
            self.value = value
            for watcher in list(self._watchers):
                with reported():
                    watcher(self.value)

    def watch(self, watcher: Callable[[Value], None]) -> None:
        """Call it now, and after every change."""
        watcher(self.value)
        self.on_change(watcher)

    def on_change(self, watcher: Callable[[Value], None]) -> None:
        self._watchers.append(watcher)

    def watch_slowly(
        self, job: Callable[[Value], Iterator[object]], widget: Widget, at_once: bool = True
    ) -> None:
        """For work that must never hold up a slider, done in steps with a `yield` after each.

        With `at_once`, what fits in a moment is done now. The rest waits, with its widget dimmed, until
        the value rests. It lets the kernel answer the page between steps, and is dropped if the value moves.
        A step that yields the share done moves a progress bar.
        """
        task: Task[None] | None = None

        async def finish(steps: Iterator[object]) -> None:
            await sleep(_REST)
            began = monotonic()
            with reported():
                for done in steps:
                    if isinstance(done, float) and monotonic() > began + _PATIENCE:
                        _mark(widget, "al-stale", "al-working", f"al-done-{min(int(10 * done), 9)}")
                    await sleep(0)
            _mark(widget)

        def restart(value: Value) -> None:
            nonlocal task
            if task:
                task.cancel()
            steps, loop = job(value), _kernel_loop()
            deadline = monotonic() + _MOMENT if loop else inf
            if (at_once or not loop) and all(monotonic() < deadline for _ in steps):
                _mark(widget)
            elif loop:
                _mark(widget, "al-stale")
                task = loop.create_task(finish(steps))

        self.watch(restart)


def _mark(widget: Widget, *classes: str) -> None:
    own = (
        name for name in widget._dom_classes if not name.startswith(("al-stale", "al-working", "al-done-"))
    )
    widget._dom_classes = (*own, *classes)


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
    result = Live(read(source.value))
    source.watch(lambda value: result.set(read(value)))
    return result


def focused(
    source: Live[Value], read: Callable[[Value], Other], write: Callable[[Other], None]
) -> Live[Other]:
    """A part of the source, for controls to replace. `write` is told of their changes, and of no others."""
    part = derived(source, read)
    part.on_change(lambda value: write(value) if value != read(source.value) else None)
    return part


def _kernel_loop() -> AbstractEventLoop | None:
    """None in a plain script, where there is no page to keep waiting."""
    with suppress(RuntimeError):
        return get_running_loop()
    return None


def paired(first: Live[Value], second: Live[Other]) -> Live[tuple[Value, Other]]:
    """Follows both, for a widget that depends on both."""
    both = Live((first.value, second.value))
    first.watch(lambda value: both.set((value, second.value)))
    second.watch(lambda other: both.set((first.value, other)))
    return both
