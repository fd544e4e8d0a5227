"""Long work as a generator. It yields the share that is done, so a page can show that, or drop it."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[float, None, Result]


def finished(steps: Steps[Result], show: Callable[[float], object] = float) -> Result:
    """With no pauses. `show` is told of each step."""
    while True:
        try:
            show(next(steps))
        except StopIteration as end:
            result: Result = end.value
            return result


def part(number: int, of: int, steps: Steps[Result]) -> Steps[Result]:
    """As one of so many equal parts of a longer job, counting from 0."""
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        yield (number + done) / of
