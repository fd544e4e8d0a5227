"""What the fights played so far come to, and how far that can be trusted."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from attrs import frozen
from numpy.typing import ArrayLike

from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario
from ambushlab.rules.turns import LAST_ROUND
from ambushlab.text.checks import require_choice
from ambushlab.text.numbers import sampled_mean, sampled_percent
from ambushlab.text.tables import ShownAsTable, Table
from ambushlab.whole_fight.dice import Flags, Numbers


class Endings(NamedTuple):
    """How each fight of a batch ended."""

    ambushers_win: Flags
    defenders_win: Flags
    undecided: Flags
    ambushers_down: Numbers
    defenders_down: Numbers
    rounds: Numbers


FIGURES = Endings._fields
_CHANCES = ("ambushers_win", "defenders_win", "undecided")  # the other figures are means


class Sample(NamedTuple):
    """One figure over many fights. It is kept in whole numbers, so batches of any size add up the same."""

    lowest: float  # that the figure could be in one fight
    highest: float
    fights: int = 0
    total: float = 0
    squares: float = 0

    def plus(self, results: ArrayLike) -> "Sample":
        numbers = np.asarray(results, np.int64)
        return self._replace(
            fights=self.fights + len(numbers),
            total=self.total + int(numbers.sum()),
            squares=self.squares + int((numbers * numbers).sum()),
        )

    @property
    def mean(self) -> float:
        return self.total / self.fights if self.fights else 0.0

    @property
    def margin(self) -> float:
        """The 95% margin. It adds two fights at each extreme, since what was never seen can still happen."""
        if not self.fights:
            return self.highest
        fights = self.fights + 4
        mean = (self.total + 2 * (self.lowest + self.highest)) / fights
        squares = (self.squares + 2 * (self.lowest * self.lowest + self.highest * self.highest)) / fights
        return 1.96 * sqrt((squares - mean * mean) / fights)


@frozen(repr=False)
class Estimate(ShownAsTable):
    """Three chances and three means, from a sample of fights. None of them is exact: see `margin`."""

    fights: int
    ambushers_win: float
    defenders_win: float
    undecided: float
    ambushers_down: float
    defenders_down: float
    rounds: float  # counting the one in which it ended
    _samples: tuple[Sample, ...]

    def margin(self, figure: str) -> float:
        """19 times in 20, the true figure is no further off than this."""
        require_choice("figure", figure, choices=FIGURES)
        return self._samples[FIGURES.index(figure)].margin

    def written(self, figure: str) -> str:
        """The figure as text, with its margin."""
        write = sampled_percent if figure in _CHANCES else sampled_mean
        return write(getattr(self, figure), self.margin(figure))

    def table(self) -> Table:
        headings = ["Figure", f"In {self.fights:,} fights"]
        return [headings, *([figure, self.written(figure)] for figure in FIGURES)]

    def plus(self, endings: Endings) -> "Estimate":
        return _estimate([sample.plus(more) for sample, more in zip(self._samples, endings, strict=True)])


def no_fights_yet(scenario: Scenario) -> Estimate:
    samples = dict.fromkeys(_CHANCES, Sample(lowest=0, highest=1))
    samples["ambushers_down"] = Sample(lowest=0, highest=headcount(scenario.ambushers))
    samples["defenders_down"] = Sample(lowest=0, highest=headcount(scenario.defenders))
    samples["rounds"] = Sample(lowest=1, highest=LAST_ROUND)
    return _estimate([samples[figure] for figure in FIGURES])


def _estimate(samples: list[Sample]) -> Estimate:
    means = {figure: sample.mean for figure, sample in zip(FIGURES, samples, strict=True)}
    return Estimate(samples[0].fights, samples=tuple(samples), **means)
