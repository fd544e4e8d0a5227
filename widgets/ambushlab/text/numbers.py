"""Numbers and lists as a GM reads them."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import TypeVar

Number = TypeVar("Number", int, float)
_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is exactly so."""
    rounded = round(chance * 100 + 1e-9)  # halves go up, whichever way the last bit fell
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def sampled_percent(chance: float, margin: float) -> str:
    """Such as "79% ±0.8". A sample never proves 0% or 100%."""
    return f"{percent(min(max(chance, 0.001), 0.999))}\N{NO-BREAK SPACE}±{_rounded_up(100 * margin)}"


def sampled_mean(value: float, margin: float) -> str:
    return f"{value:.1f}\N{NO-BREAK SPACE}±{_rounded_up(margin)}"


def _rounded_up(margin: float) -> str:
    return str(ceil(margin)) if margin > 2 else f"{max(ceil(10 * margin), 1) / 10:.1f}"


def one_in(chance: float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    if chance > 0.4:
        return f"{percent(chance)} of the time"
    return "less than 1 time in 10,000" if chance < 1e-4 else f"about 1 time in {round(1 / chance):,}"


def signed(number: float, digits: int = 0) -> str:
    return f"{round(number, digits) + 0:+.{digits}f}".replace("-", "−")


def points(change: float) -> str:
    """A difference between two chances, in percentage points."""
    size = abs(round(change * 100))
    if size == 0:
        return "no change" if abs(change) < 1e-12 else "under 1 point"
    return f"{signed(change * 100)} {'point' if size == 1 else 'points'}"


def mean(value: float) -> str:
    return "<0.1" if 0 < value < 0.05 else f"{value:.1f}"


def spelt(number: int) -> str:
    return _WORDS[number] if number < len(_WORDS) else str(number)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + ("" if number == 1 else "s")


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def sentences(*parts: str) -> str:
    """One paragraph, of those that are not empty."""
    return " ".join(filter(None, parts))


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def that_hold(phrases: Mapping[str, object]) -> list[str]:
    """Those whose condition is true."""
    return [phrase for phrase, condition in phrases.items() if condition]


def between(numbers: Sequence[Number], write: Callable[[Number], str]) -> str:
    """Such as "10 to 15", or just "12"."""
    return " to ".join(dict.fromkeys([write(min(numbers)), write(max(numbers))]))
