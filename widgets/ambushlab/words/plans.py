"""The figures that a plan is judged by, alone and before and after a change."""

from ambushlab.prep.advice import Advice
from ambushlab.scene.prospects import Prospects
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from ambushlab.words.findings import SUCCESS
from ambushlab.words.stakes import floored


def figures(scene: Scene, plan: Prospects) -> dict[str, str]:
    falling = "not known" if plan.falling is None else floored(scene.scenario, _how_many(plan.falling))
    return {
        SUCCESS[scene.success].capitalize(): percent(plan.success),
        "Someone is surprised": percent(plan.surprised),
        "Defenders down before acting": falling,
    }


def changes(scene: Scene, advice: Advice) -> list[str]:
    """The chance of success always, and the others where they move. Defenders hear first of who falls."""
    before, after = figures(scene, advice.off), figures(scene, advice.on)
    first = next(iter(before))
    return [
        f"{name}: {before[name]} → {after[name].removeprefix('at least ')}"
        for name in (before if advice.switch.helps == "ambushers" else reversed(before))
        if name == first or before[name] != after[name]
    ]


def _how_many(defenders: float) -> str:
    return "<0.01" if 0 < defenders < 0.005 else f"{defenders:.2f}"
