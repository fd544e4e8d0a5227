"""One immutable value that widgets follow. Controls replace it; nothing edits it."""

from asyncio import AbstractEventLoop, Task, get_running_loop, sleep
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Generic, TypeVar

from ipywidgets import Widget

from ambushlab.panels.kit.faults import reported

Value = TypeVar("Value")
Other = TypeVar("Other")
_MOMENT, _REST = 0.03, 0.15  # seconds


class Live(Generic[Value]):
    def __init__(self, value: Value) -> None:
        self.value = value
        self._watchers: list[Callable[[Value], None]] = []

    def set(self, value: Value, loss: str = "") -> None:
        """`loss` names a change that drops what was entered, for a value that can offer to undo it."""
        self._take(value)

    def watch(self, watcher: Callable[[Value], None]) -> None:
        """Call it now, and after every change."""
        watcher(self.value)
        self._watchers.append(watcher)

    def watch_slowly(
        self, job: Callable[[Value], Iterator[object]], widget: Widget, at_once: bool = True
    ) -> None:
        """For work that must never hold up a slider, done in steps with a `yield` after each.

        With `at_once`, what fits in a moment is done now. The rest waits, with its widget dimmed, until
        the value rests. It lets the kernel answer the page between steps, and is dropped if the value moves.
        """
        task: Task[None] | None = None

        async def finish(steps: Iterator[object]) -> None:
            await sleep(_REST)
            with reported():
                for _ in steps:
                    await sleep(0)
            widget.remove_class("al-stale")

        def restart(value: Value) -> None:
            nonlocal task
            if task:
                task.cancel()
            steps, loop = job(value), _kernel_loop()
            deadline = monotonic() + _MOMENT if loop else inf
            if (at_once or not loop) and all(monotonic() < deadline for _ in steps):
                widget.remove_class("al-stale")
            elif loop:
                widget.add_class("al-stale")
                task = loop.create_task(finish(steps))

        self.watch(restart)

    def _take(self, value: Value) -> None:
        if value != self.value:
            self.value = value
            for watcher in list(self._watchers):
                with reported():
                    watcher(self.value)


class WhileOpen(Live[Value]):
    """Follows another live value only while its panel is on show, so hidden panels cost nothing."""

    def __init__(self, source: Live[Value]) -> None:
        super().__init__(source.value)
        self._source, self._open = source, True
        source.watch(lambda value: self._take(value) if self._open else None)

    def set(self, value: Value, loss: str = "") -> None:
        self._source.set(value, loss)

    def show(self, is_open: bool) -> None:
        self._open = is_open
        if is_open:
            self._take(self._source.value)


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
