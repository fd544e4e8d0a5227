"""Whole fights for a scene. The seed is fixed, so a link shows everyone the same figures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import Tactics
from ambushlab.whole_fight import FIGHTS, Estimate, Worth, Worths, play


class Fought:
    """What is known so far under each rule. Work that is dropped half way keeps what it had finished."""

    def __init__(self, scenario: Scenario, tactics: Tactics, fights: int = FIGHTS, seed: int = 0) -> None:
        self.scenario, self.tactics, self.fights, self.seed = scenario, tactics, fights, seed
        self.estimates: dict[str, Estimate] = {}
        self.worth: dict[str, Worth] = {}
        self._worths = Worths(scenario, tactics, fights, seed)

    def play(self, rules: Sequence[str]) -> Iterator[None]:
        """Every rule gets a rough figure before any gets a sharp one."""
        runs = {rule: self._sharpen(rule) for rule in rules if self._played(rule) < self.fights}
        for rule, run in runs.items():
            while not self._played(rule):
                yield next(run, None)
        for run in runs.values():
            yield from run

    def count_in_ambushers(self, rules: Sequence[str]) -> Iterator[None]:
        for rule in rules:
            if rule not in self.worth and rule != BASELINE.id:
                self.worth[rule] = yield from self._worths.of(rule)
                yield

    def share_done(self, rules: Sequence[str]) -> float:
        return sum(map(self._played, rules)) / (len(rules) * self.fights)

    def _played(self, rule: str) -> int:
        return self.estimates[rule].fights if rule in self.estimates else 0

    def _sharpen(self, rule: str) -> Iterator[None]:
        for estimate in play(self.scenario, rule, self.tactics, self.fights, self.seed):
            if estimate.fights > self._played(rule):
                self.estimates[rule] = estimate
            yield


remembered_fights = lru_cache(maxsize=32)(Fought)
