"""The shapes that a lesson's steps take."""

from collections.abc import Callable, Sequence

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.theme import Chart
from ambushlab.charts.what_if import what_if
from ambushlab.exact.odds import Outlook
from ambushlab.panels.fight_view import FightView
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import plot
from ambushlab.panels.kit.layout import announced, box, fold, text
from ambushlab.panels.kit.live import Live, Value, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.tabs.roll_one import roll_again
from ambushlab.rules.creature import headcount
from ambushlab.rules.fight import Fight, roll_fight
from ambushlab.rules.scenario import Scenario
from ambushlab.scene import edits
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import between, signed, spelt
from ambushlab.words import sides

GANGS = range(1, 13)
_TRIES = 500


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
    scene: Scene, telling: Callable[[Fight, int], bool], rules: Sequence[str] = (), attacks: bool = False
) -> Widget:
    """Opens on a fight that shows the lesson's point, if it can. Then the dice fall as they will."""
    seeds = (seed for seed in range(_TRIES) if telling(roll_fight(scene.scenario, scene.variant, seed), seed))
    live, seed = Live(scene), Live(next(seeds, 0))

    view = FightView()

    def draw(chosen: tuple[Scene, int]) -> None:
        now, dice = chosen
        fights = {key: roll_fight(now.scenario, key, dice) for key in (now.variant, *rules)}
        view.draw(fights[now.variant], dice if attacks else None, list(fights.values()), unfolded=True)

    paired(live, seed).watch(draw)
    names = {key: scene.scenario.variant(key).name for key in rules}
    replay = controls.switch(
        live, "The same dice under", names, lambda s: s.variant, lambda s, key: evolve(s, variant=key)
    )
    again = box("al-row", roll_again(seed))
    return box("al-panel al-stack al-step-box", *([replay] if rules else []), again, view.widget)


def setting(scenario: Scenario) -> str:
    """Who is hiding from whom, in figures."""
    stealth = between([row.stealth for row in scenario.ambushers], signed)
    passive = between([scenario.passive(row) for row in scenario.defenders], str)
    party = f"a party of {spelt(headcount(scenario.defenders))} with passive Perception {passive}"
    return f"{sides.gang(scenario).capitalize()} with Stealth {stealth}, against {party}."


def outcomes(title: str, scene: Scene, variants: Sequence[str]) -> Chart:
    names = scene.scenario.variants
    return outcome_chart(
        title,
        [outcome_bar(names[key].name, outlook(scene, key), scene.success) for key in variants],
        scene.success,
    )


def gang(scene: Scene, size: int) -> Scene:
    return scene.showing(edits.monsters_dial(scene.scenario).turned(size))


def alone(scene: Scene) -> Scene:
    """With just one of the ambushers: of the kind that the gang's slider adds."""
    return scene.showing(evolve(scene.scenario, ambushers=(evolve(scene.scenario.ambushers[-1], count=1),)))


def gang_dial(scene: Scene) -> edits.Dial[Scene]:
    dial = edits.size_dial(scene.scenario, scene.scenario.monsters, GANGS)
    return edits.Dial(dial.value, dial.usual, dial.possible, lambda size: gang(scene, size))


def gang_slider(live: Live[Scene]) -> Widget:
    def label(scene: Scene) -> str:
        return tag(
            "span", f"{sides.plural(scene.scenario).capitalize()} ", tag("b", str(gang_dial(scene).value))
        )

    return controls.slider(live, gang_dial, label)


def by_gang_size(
    scene: Scene, variants: Sequence[str], measure: Callable[[Outlook], float], event: str = ""
) -> Chart:
    def chances(size: int) -> dict[str, float]:
        found = remembered_outlooks(gang(scene, size).scenario, *variants)
        return {key: measure(odds) for key, odds in found.items()}

    return what_if(
        scene, "monsters", {size: chances(size) for size in gang_dial(scene).span}, variants, event
    )
