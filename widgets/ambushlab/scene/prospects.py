"""The figures that a plan for an ambush is judged by."""

from typing import NamedTuple

from ambushlab.exact.stakes import past_the_limit
from ambushlab.exact.steps import Steps
from ambushlab.model.scenario import Scenario
from ambushlab.scene.curves import remembered_outlooks, remembered_stake
from ambushlab.scene.scene import Scene


class Prospects(NamedTuple):
    """Each is higher the better the ambush goes."""

    success: float
    surprised: float  # someone is
    falling: float | None  # how many are expected to fall before acting, with attacks spread


def targets(scenario: Scenario) -> list[int]:
    """The rows of defenders whose stakes can be worked out."""
    armed = any(row.attacks_made for row in scenario.ambushers)
    can = armed and not past_the_limit(scenario)
    return [index for index, row in enumerate(scenario.defenders) if can and row.hit_points]


def working_out(*plans: tuple[Scenario, str]) -> Steps[None]:
    """Fills the caches that `prospects` reads, for each scenario and its variant."""
    for number, (scenario, variant) in enumerate(plans):
        yield number / len(plans)
        remembered_outlooks(scenario, variant)
        for done, row in enumerate(rows := targets(scenario)):
            yield (number + done / len(rows)) / len(plans)
            remembered_stake(scenario, variant, row)


def prospects(scene: Scene) -> Prospects:
    scenario, outlook = scene.scenario, remembered_outlooks(scene.scenario, scene.variant)[scene.variant]
    falling = [
        scenario.defenders[row].count * found.spread_dropped
        for row in targets(scenario)
        if (found := remembered_stake(scenario, scene.variant, row))
    ]
    return Prospects(
        outlook.success(scene.success), outlook.someone_surprised, sum(falling) if falling else None
    )
