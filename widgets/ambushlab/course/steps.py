"""The shapes that a lesson's steps take."""

from collections.abc import Callable, Sequence
from typing import cast

from attrs import evolve
from ipywidgets import Box, Widget

from ambushlab.charts.outcomes import outcome_bar, outcome_chart
from ambushlab.charts.ruler import ruler
from ambushlab.charts.theme import Chart
from ambushlab.charts.what_if import what_if
from ambushlab.course.opening import Opening
from ambushlab.course.rule_card import card
from ambushlab.exact.chances import share
from ambushlab.exact.odds import Outlook
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario, Side
from ambushlab.panels.fight_view import FightView
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Announced, Links, plot
from ambushlab.panels.kit.layout import announced, box, fold, text
from ambushlab.panels.kit.live import Live, Value, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.practice import DoIt
from ambushlab.panels.scene_controls import dial_slider, reading
from ambushlab.panels.tabs.roll_one import roll_again
from ambushlab.prep.picks import Attempt
from ambushlab.rolled.fight import Fight, roll_fight
from ambushlab.scene import dials, edits
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import between, percent, signed, spelt
from ambushlab.words import sides

GANGS = range(1, 13)
_TRIES = 500
PANEL = "al-panel al-stack al-step-box"


class Step(Box):  # type: ignore[misc]
    """Shows the lesson what it holds beside its controls."""

    def __init__(
        self, classes: str, *children: Widget, scene: Live[Scene] | None = None, task: DoIt | None = None
    ) -> None:
        super().__init__(children, _dom_classes=classes.split())
        self.scene: Live[Scene] | None = scene
        self.attempt: Live[Attempt] | None = task.attempt if task else None


def outlook(scene: Scene, variant: str = "") -> Outlook:
    key = variant or scene.variant
    return remembered_outlooks(scene.scenario, key)[key]


def who(scene: Scene, variant: str = "") -> tuple[float, float, float]:
    """The chances that everyone, only some, and nobody is surprised."""
    nobody, *some, everyone = outlook(scene, variant).surprised_count
    return everyone, share(sum(some), nobody + everyone), nobody


def rolling(scene: Scene, shared: bool) -> Scene:
    """The scene with the monsters on one initiative roll, or on one each."""
    return scene.showing(edits.with_all(scene.scenario, scene.scenario.monsters, shared_initiative=shared))


def explore(
    live: Live[Value],
    knobs: Sequence[Widget],
    say: Callable[[Value], str],
    chart: Callable[[Value], Chart],
    why: Callable[[Value], str] | None = None,
    opens: Callable[[Value], Opening] | None = None,
) -> Widget:
    """A few controls, then a sentence and a picture that follow them. `opens` adds a link to its scene."""
    parts = [*knobs, announced(live, lambda value: tag("p", say(value)), "al-say"), plot(live, chart)]
    if why:
        reason = fold(
            "Why this number?", live, lambda view: text(view, lambda v: tag("p", why(v))), key="why"
        )
        parts.append(reason.add_class("al-why"))
    if opens:
        parts.append(link := Links())
        live.watch(lambda value: setattr(link, "value", tag("p", opens(value).link("Open in Compare rules"))))
    return Step(PANEL, *parts, scene=cast(Live[Scene], live) if isinstance(live.value, Scene) else None)


def one_fight(
    scene: Scene,
    telling: Callable[[Fight, int], bool],
    rules: Sequence[str] = (),
    attacks: bool = False,
    say: Callable[[Fight], str] | None = None,
) -> Widget:
    """Opens on a fight that shows the lesson's point, if it can. Then the dice fall as they will."""
    seeds = (seed for seed in range(_TRIES) if telling(roll_fight(scene.scenario, scene.variant, seed), seed))
    live, seed = Live(scene), Live(next(seeds, 0))
    view, said = FightView(), Announced(_dom_classes=["al-say"])

    def draw(chosen: tuple[Scene, int]) -> None:
        now, dice = chosen
        fights = {key: roll_fight(now.scenario, key, dice) for key in (now.variant, *rules)}
        view.draw(fights[now.variant], dice if attacks else None, list(fights.values()), unfolded=True)
        said.value = tag("p", say(fights[now.variant])) if say else ""

    paired(live, seed).watch(draw)
    replay = [rule_switch(live, "The same dice under", rules)] if rules else []
    return box(PANEL, *replay, box("al-row", roll_again(seed)), *([said] if say else []), view.widget)


def do_it(scene: Scene, rules: Sequence[str] = ()) -> Widget:
    """The rule's card, and fresh dice to run it on."""
    live = Live(scene)
    return card_and_dice(live, *([rule_switch(live, "Rule to run", rules)] if rules else []))


def card_and_dice(live: Live[Scene], *knobs: Widget) -> Widget:
    task = DoIt(live)
    return Step("al-stack", *knobs, card(live), task.widget.add_class("al-panel"), task=task)


def rule_switch(live: Live[Scene], label: str, rules: Sequence[str]) -> Widget:
    names = {key: live.value.scenario.variant(key).name for key in rules}
    return controls.switch(
        live, label, names, lambda s: s.variant, lambda s, key: evolve(s, variant=key), key="variant"
    )


def stealth_ruler(scene: Scene) -> Chart:
    return ruler(scene.scenario, scene.rule)


def clean_opening(scene: Scene) -> Opening:
    """For a lesson whose figure is the dashboard's own answer."""
    rule, clean = scene.rule.phrase, percent(outlook(scene).outcomes["clean"])
    return Opening(scene, f"With {rule} it is clean {clean} of the time.")


def setting(scenario: Scenario) -> str:
    """Who is hiding from whom, in figures."""
    stealth = between([row.stealth for row in scenario.ambushers], signed)
    passive = between([scenario.passive(row) for row in scenario.defenders], str)
    party = f"a party of {spelt(headcount(scenario.defenders))} with passive Perception {passive}"
    return f"{sides.gang(scenario).capitalize()} with Stealth {stealth}, against {party}."


def outcomes(title: str, scene: Scene, variants: Sequence[str]) -> Chart:
    return outcome_chart(
        title,
        [
            outcome_bar(scene.scenario.variant(key).name, outlook(scene, key), scene.success)
            for key in variants
        ],
        scene.success,
    )


def gang(scene: Scene, size: int) -> Scene:
    return scene.showing(dials.monsters_dial(scene.scenario).turned(size))


def alone(scene: Scene) -> Scene:
    """With just one of the ambushers: of the kind that the gang's slider adds."""
    return scene.showing(evolve(scene.scenario, ambushers=(evolve(scene.scenario.ambushers[-1], count=1),)))


def gang_dial(scene: Scene) -> dials.Dial[Scene]:
    dial = dials.size_dial(scene.scenario, scene.scenario.monsters, GANGS)
    return dials.Dial(dial.value, dial.usual, dial.possible, lambda size: gang(scene, size))


def gang_slider(live: Live[Scene]) -> Widget:
    def label(scene: Scene) -> str:
        return tag(
            "span", f"{sides.plural(scene.scenario).capitalize()} ", tag("b", str(gang_dial(scene).value))
        )

    return controls.slider(live, gang_dial, label, key="monsters")


def initiative_slider(live: Live[Scene], side: Side) -> Widget:
    """For one against one, so it bears the creature's name."""
    return dial_slider(
        live,
        lambda s: dials.initiative_dial(s, side),
        lambda s: reading(f"{s.side(side)[0].name}’s initiative", [s.side(side)[0].initiative]),
        key=f"{side} initiative",
    )


def by_gang_size(
    scene: Scene, variants: Sequence[str], measure: Callable[[Outlook], float], event: str = ""
) -> Chart:
    def chances(size: int) -> dict[str, float]:
        found = remembered_outlooks(gang(scene, size).scenario, *variants)
        return {key: measure(odds) for key, odds in found.items()}

    return what_if(
        scene, "monsters", {size: chances(size) for size in gang_dial(scene).span}, variants, event
    )
