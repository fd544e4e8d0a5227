"""Slow work as a generator, which yields the share done after each small step and returns its result.

Whoever runs it decides when to pause, whether to show progress, and whether to drop it.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]


def _show_nothing(_done: float) -> None:
    pass


def finished(steps: Steps[Result], show: Callable[[float], object] = _show_nothing) -> Result:
    """Runs the work to its end without a pause. `show` is given the share done after each step."""
    while True:
        try:
            show(next(steps))
        except StopIteration as end:
            result: Result = end.value
            return result


def part(number: int, of: int, steps: Steps[Result]) -> Steps[Result]:
    """Runs the work as one of so many equal parts of a longer job, counting from 0."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        yield (number + done) / of
