"""Success as one slider moves and all else holds still."""

from functools import lru_cache

from ambushlab.exact.odds import Outlook, outlooks
from ambushlab.exact.stakes import stake
from ambushlab.model.scenario import Scenario
from ambushlab.scene.dials import DIALS
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import Steps

LITTLE = 0.02  # a difference in chance that is too small to matter
Curve = dict[int, dict[str, float]]  # by the slider's value, then by variant


@lru_cache(maxsize=128)
def remembered_outlooks(scenario: Scenario, *variants: str) -> dict[str, Outlook]:
    """Cached, since several panels ask about each scenario, and a drag returns to the same ones."""
    return outlooks(scenario, variants or None)


def outlooks_of(scene: Scene) -> dict[str, Outlook]:
    """The outlook under the nine rules, the house rules and any other game that has been chosen."""
    games = remembered_outlooks(scene.scenario, *scene.games) if scene.games else {}
    return remembered_outlooks(scene.scenario) | games


remembered_stake = lru_cache(maxsize=2048)(stake)


def successes_at(scene: Scene, dial: str, value: int, *variants: str) -> dict[str, float]:
    """The chance of success with the slider at this value, under the variants named or else under all."""
    turned = DIALS[dial](scene.scenario).turned(value)
    by_variant = remembered_outlooks(turned, *variants) if variants else outlooks_of(scene.showing(turned))
    return {variant: outlook.success(scene.success) for variant, outlook in by_variant.items()}


def probing(scene: Scene, dial: str) -> Steps[list[float]]:
    """Chances of success along a slider. It stops as soon as they show that the slider matters."""
    span = DIALS[dial](scene.scenario).span
    # The two ends usually settle it, but success can zigzag with the size of a side.
    ends_first = list(dict.fromkeys([span[0], span[-1], *span]))
    chances = []
    for value in ends_first:
        chances.append(successes_at(scene, dial, value, scene.variant)[scene.variant])
        yield len(chances) / len(ends_first)
        if max(chances) - min(chances) >= LITTLE:
            break
    return chances
