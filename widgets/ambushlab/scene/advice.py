"""What each switch would do to an ambush."""

from typing import NamedTuple

from ambushlab.exact.stakes import past_the_limit
from ambushlab.exact.steps import Steps
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.curves import remembered_outlooks, remembered_stake
from ambushlab.scene.scene import Scene
from ambushlab.scene.switches import Switch

_NOTICEABLE = 0.005


class Prospects(NamedTuple):
    """The figures that a plan is judged by. Each is higher the better the ambush goes."""

    success: float
    surprised: float  # someone is
    falling: float | None  # how many are expected to fall before acting, with attacks spread


class Advice(NamedTuple):
    switch: Switch
    off: Prospects
    on: Prospects

    @property
    def worth_showing(self) -> bool:
        """Whether it is on, or would help. Ambushers want success most, and defenders to stay standing."""
        way = 1 if self.switch.helps == "ambushers" else -1
        gains = Prospects(
            *(way * ((on or 0) - (off or 0)) for off, on in zip(self.off, self.on, strict=True))
        )
        main = gains.success if way == 1 or self.on.falling is None else gains.falling or 0
        return self.switch.on or (main > -1e-9 and max(gain or 0 for gain in gains) >= _NOTICEABLE)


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


def advice(scene: Scene, switch: Switch) -> Advice:
    now, flipped = prospects(scene), prospects(scene.showing(switch.flipped))
    return Advice(switch, flipped, now) if switch.on else Advice(switch, now, flipped)
