"""The figures that a plan is judged by, alone and before and after a change."""

from ambushlab.scene.advice import Prospects
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from ambushlab.words.findings import SUCCESS
from ambushlab.words.stakes import at_least


def figures(scene: Scene, plan: Prospects) -> dict[str, str]:
    falling = "not known" if plan.falling is None else at_least(scene.scenario) + _how_many(plan.falling)
    return {
        SUCCESS[scene.success].capitalize(): percent(plan.success),
        "Someone is surprised": percent(plan.surprised),
        "Defenders down before acting": falling,
    }


def changes(scene: Scene, off: Prospects, on: Prospects) -> list[str]:
    """The chance of success always; the others where they move."""
    before, after = figures(scene, off), figures(scene, on)
    first = next(iter(before))
    return [
        f"{name}: {before[name]} → {after[name].removeprefix('at least ')}"
        for name in before
        if name == first or before[name] != after[name]
    ]


def _how_many(defenders: float) -> str:
    return "<0.01" if 0 < defenders < 0.005 else f"{defenders:.2f}"
