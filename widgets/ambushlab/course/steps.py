"""The shapes that a lesson's steps take."""

from collections.abc import Callable, Sequence
from itertools import count

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.theme import Chart
from ambushlab.charts.what_if import what_if
from ambushlab.panels.fight_view import fight_view
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import plot
from ambushlab.panels.kit.layout import announced, box, fold, text
from ambushlab.panels.kit.live import Live, Value, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.tabs.roll_one import roll_again
from ambushlab.rules import edits
from ambushlab.rules.curves import remembered_outlooks
from ambushlab.rules.fight import Fight, roll_fight
from ambushlab.rules.odds import Outlook
from ambushlab.rules.scene import Scene

GANGS = range(1, 13)


def outlook(scene: Scene, variant: str = "") -> Outlook:
    key = variant or scene.variant
    return remembered_outlooks(scene.scenario, key)[key]


def rolling(scene: Scene, shared: bool) -> Scene:
    """The scene with the monsters on one initiative roll, or on one each."""
    return scene.showing(edits.with_all(scene.scenario, scene.scenario.monsters, shared_initiative=shared))


def explore(
    live: Live[Value],
    knobs: Sequence[Widget],
    say: Callable[[Value], str],
    chart: Callable[[Value], Chart],
    why: Callable[[Value], str] | None = None,
) -> Widget:
    """A few controls, then a sentence and a picture that follow them."""
    folded = (
        [fold("Why this number?", live, lambda view: text(view, lambda v: tag("p", why(v))))] if why else []
    )
    sentence = announced(live, lambda value: tag("p", say(value)), "al-say")
    return box("al-panel al-stack al-step-box", *knobs, sentence, plot(live, chart), *folded)


def one_fight(
    scene: Scene,
    telling: Callable[[Fight], bool],
    rules: Sequence[str] = (),
    view: Callable[[Fight], str] = lambda fight: fight_view(fight, with_attacks=False),
) -> Widget:
    """Opens on the first fight that shows the lesson's point; after that the dice fall as they will."""
    live = Live(scene)
    seed = Live(next(seed for seed in count() if telling(roll_fight(scene.scenario, scene.variant, seed))))
    names = {key: scene.scenario.variant(key).name for key in rules}
    replay = (
        [
            controls.switch(
                live, "The same dice under", names, lambda s: s.variant, lambda s, key: evolve(s, variant=key)
            )
        ]
        if rules
        else []
    )
    fight = text(
        paired(live, seed), lambda both: view(roll_fight(both[0].scenario, both[0].variant, both[1]))
    )
    return box("al-panel al-stack al-step-box", *replay, box("al-row", roll_again(seed)), fight)


def outcomes(title: str, scene: Scene, variants: Sequence[str]) -> Chart:
    names = scene.scenario.variants
    return outcome_chart(
        title,
        [outcome_bar(names[key].name, outlook(scene, key), scene.success) for key in variants],
        scene.success,
    )


def gang(scene: Scene, size: int) -> Scene:
    return scene.showing(edits.monsters_dial(scene.scenario).turned(size))


def gang_dial(scene: Scene) -> edits.Dial[Scene]:
    return edits.Dial(edits.monsters_dial(scene.scenario).value, GANGS, GANGS, lambda size: gang(scene, size))


def gang_slider(live: Live[Scene]) -> Widget:
    return controls.slider(
        live, gang_dial, lambda s: tag("span", "Goblins ", tag("b", str(gang_dial(s).value)))
    )


def by_gang_size(
    scene: Scene, variants: Sequence[str], measure: Callable[[Outlook], float], event: str = ""
) -> Chart:
    curve = {
        size: {
            key: measure(odds)
            for key, odds in remembered_outlooks(gang(scene, size).scenario, *variants).items()
        }
        for size in GANGS
    }
    return what_if(scene, "monsters", curve, variants, event)
