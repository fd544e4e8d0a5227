"""The figures that a plan is judged by, alone and before and after a change."""

from ambushlab.scene.advice import Prospects
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from ambushlab.words.findings import SUCCESS
from ambushlab.words.stakes import at_least


def figures(scene: Scene, plan: Prospects) -> dict[str, str]:
    falling = "not known" if plan.falling is None else at_least(scene.scenario) + _how_many(plan.falling)
    return {
        f"Chance of {SUCCESS[scene.success]}": percent(plan.success),
        "Someone is surprised": percent(plan.surprised),
        "Expected to fall before acting": falling,
    }


def changes(scene: Scene, off: Prospects, on: Prospects) -> list[str]:
    """The chance of success always; the others where they move."""
    before, after = figures(scene, off), figures(scene, on)
    moved = [True, *(abs((old or 0) - (new or 0)) > 1e-9 for old, new in zip(off[1:], on[1:], strict=True))]
    return [
        f"{name}: {before[name]} → {after[name].removeprefix('at least ')}"
        for name, shown in zip(before, moved, strict=True)
        if shown
    ]


def _how_many(defenders: float) -> str:
    return "<0.01" if 0 < defenders < 0.005 else f"{defenders:.2f}"
