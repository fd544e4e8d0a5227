"""The figures that a plan for an ambush is judged by."""

from typing import NamedTuple

from ambushlab.exact.stakes import past_the_limit
from ambushlab.model.scenario import Scenario
from ambushlab.scene.curves import remembered_outlooks, remembered_stake
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import Steps, part


class Prospects(NamedTuple):
    """Each is higher the better the ambush goes."""

    success: float
    surprised: float  # the chance that someone is
    falling: float | None  # how many are expected to fall before acting, with attacks spread


def targets(scenario: Scenario) -> list[int]:
    """The rows of defenders whose stakes can be worked out."""
    armed = any(row.attacks_made for row in scenario.ambushers)
    if not armed or past_the_limit(scenario):
        return []
    return [index for index, row in enumerate(scenario.defenders) if row.hit_points]


def working_out(*plans: tuple[Scenario, str]) -> Steps[None]:
    """Fills the caches that `prospects` reads, for each scenario and its variant."""
    for number, (scenario, variant) in enumerate(plans):
        yield from part(number, len(plans), steps=_working_out_one(scenario, variant))


def _working_out_one(scenario: Scenario, variant: str) -> Steps[None]:
    yield 0.0
    remembered_outlooks(scenario, variant)
    rows = targets(scenario)
    for number, row in enumerate(rows):
        yield number / len(rows)
        remembered_stake(scenario, variant, row)


def prospects(scene: Scene) -> Prospects:
    outlook = remembered_outlooks(scene.scenario, scene.variant)[scene.variant]
    return Prospects(
        success=outlook.success(scene.success),
        surprised=outlook.someone_surprised,
        falling=_expected_to_fall(scene.scenario, scene.variant),
    )


def _expected_to_fall(scenario: Scenario, variant: str) -> float | None:
    """None if no defender's stake can be worked out."""
    by_row = []
    for row in targets(scenario):
        if stake := remembered_stake(scenario, variant, row):
            by_row.append(scenario.defenders[row].count * stake.spread_dropped)
    return sum(by_row) if by_row else None
