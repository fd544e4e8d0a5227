"""Success as one slider moves and all else holds still."""

from functools import lru_cache

from ambushlab.rules.edits import DIALS
from ambushlab.rules.odds import Outlook, outlooks
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene

Curve = dict[int, dict[str, float]]  # by the slider's value, then by variant


@lru_cache(maxsize=128)
def remembered_outlooks(scenario: Scenario, *variants: str) -> dict[str, Outlook]:
    """Several panels ask about each scenario, and a drag along a curve asks about the same ones again."""
    return outlooks(scenario, variants or None)


def successes_at(scene: Scene, dial: str, value: int, *variants: str) -> dict[str, float]:
    """Under the variants named, or else all."""
    turned = DIALS[dial](scene.scenario).turned(value)
    return {key: odds.success(scene.success) for key, odds in remembered_outlooks(turned, *variants).items()}
