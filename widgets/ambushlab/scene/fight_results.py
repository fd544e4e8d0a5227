"""Whole fights for a scene. The seed is fixed, so a link shows everyone the same figures."""

from collections.abc import Sequence
from functools import lru_cache

from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE
from ambushlab.rules.attacks import Tactics
from ambushlab.slow_work import Steps, part
from ambushlab.whole_fight import FIGHTS, MAX_FIGHTS, Estimate, Simulator, Worth, counting_worth

_FIGHTS_FOR_A_ROUGH_FIGURE = 200


class FightResults:
    """What is known so far, by rule. Work that is dropped half way keeps what it had finished."""

    def __init__(self, scenario: Scenario, tactics: Tactics, *, fights: int = FIGHTS, seed: int = 0) -> None:
        self.scenario = scenario
        self.simulator = Simulator(scenario, tactics=tactics, fights=fights, seed=seed)
        self.estimates: dict[str, Estimate] = {}
        self.worths: dict[str, Worth] = {}

    def play(self, rules: Sequence[str], *, up_to: int = MAX_FIGHTS) -> Steps[None]:
        """Fills in `estimates`, from all of the fights or from the first `up_to`."""
        for number, rule in enumerate(rules):
            playing = self.simulator.play(self.scenario.variant(rule), up_to=up_to)
            played = yield from part(number, len(rules), steps=playing)
            self.estimates[rule] = played.estimate
            yield (number + 1) / len(rules)  # so that a page can show it straight away

    def count_worths(self, rules: Sequence[str]) -> Steps[None]:
        """Fills in `worths`. Having no surprise rule is the measure, so it has no worth of its own."""
        measured = [rule for rule in rules if rule != BASELINE.id]
        for number, rule in enumerate(measured):
            if rule not in self.worths:
                counting = counting_worth(self.simulator, self.scenario.variant(rule))
                self.worths[rule] = yield from part(number, len(measured), steps=counting)
                yield (number + 1) / len(measured)

    def work_out_roughly_first(self, rules: Sequence[str]) -> Steps[None]:
        """Gives every rule a rough figure, then a sharp one, and then its worth."""
        yield from part(0, 3, steps=self.play(rules, up_to=_FIGHTS_FOR_A_ROUGH_FIGURE))
        yield from part(1, 3, steps=self.play(rules))
        yield from part(2, 3, steps=self.count_worths(rules))

    def share_played(self, rules: Sequence[str]) -> float:
        played = sum(self.estimates[rule].fights for rule in rules if rule in self.estimates)
        return played / (len(rules) * self.simulator.fights)


@lru_cache(maxsize=32)
def remembered_fights(scenario: Scenario, tactics: Tactics) -> FightResults:
    return FightResults(scenario, tactics)
