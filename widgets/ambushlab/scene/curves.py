"""Success as one slider moves and all else holds still."""

from collections.abc import Iterator
from functools import lru_cache

from ambushlab.exact.odds import Outlook, outlooks
from ambushlab.exact.stakes import stake
from ambushlab.model.scenario import Scenario
from ambushlab.scene.dials import DIALS
from ambushlab.scene.scene import Scene

LITTLE = 0.02
Curve = dict[int, dict[str, float]]  # by the slider's value, then by variant


@lru_cache(maxsize=128)
def remembered_outlooks(scenario: Scenario, *variants: str) -> dict[str, Outlook]:
    """Several panels ask about each scenario, and a drag along a curve asks about the same ones again."""
    return outlooks(scenario, variants or None)


def outlooks_of(scene: Scene) -> dict[str, Outlook]:
    """Under the nine, the house rules and any other game that has been chosen."""
    games = remembered_outlooks(scene.scenario, *scene.games) if scene.games else {}
    return remembered_outlooks(scene.scenario) | games


remembered_stake = lru_cache(maxsize=2048)(stake)


def successes_at(scene: Scene, dial: str, value: int, *variants: str) -> dict[str, float]:
    """Under the variants named, or else all."""
    turned = DIALS[dial](scene.scenario).turned(value)
    found = remembered_outlooks(turned, *variants) if variants else outlooks_of(scene.showing(turned))
    return {key: odds.success(scene.success) for key, odds in found.items()}


def probed(scene: Scene, dial: str) -> Iterator[float]:
    """Success along a slider, until that is seen to matter. The ends usually settle it, but sizes zigzag."""
    span, seen = DIALS[dial](scene.scenario).span, []
    for value in dict.fromkeys([span[0], span[-1], *span]):
        seen.append(successes_at(scene, dial, value, scene.variant)[scene.variant])
        yield seen[-1]
        if max(seen) - min(seen) >= LITTLE:
            return
