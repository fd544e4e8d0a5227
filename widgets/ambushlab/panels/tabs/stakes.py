"""Who falls before acting."""

from collections.abc import Iterator

from ipywidgets import Widget

from ambushlab.charts.chances import falls
from ambushlab.exact.stakes import Stake, stake
from ambushlab.formats.ready import TITLES
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Plot
from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.live import Live, paired
from ambushlab.panels.kit.markup import table, tag
from ambushlab.panels.tabs.my_party import load_ready
from ambushlab.panels.undo import Undo
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.variants import BASELINE, Variant
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError
from ambushlab.text.numbers import mean, percent
from ambushlab.words.findings import NOT_MODELLED, WORST_CASE

_EXAMPLE = "bugbear"
_NEEDS = (
    "Does anyone fall before they can act? "
    "To find out, give the ambushers damage, and a defender an armour class and hit points, under My party."
)


def stakes(undo: Undo, live: Live[Scene]) -> Widget:
    picked, chart, summary, message = Live(0), Plot(), html(), html()
    chosen = paired(live, picked)

    def pick(scene: Scene, row: int) -> Scene:
        picked.set(row)
        return scene

    menu = controls.menu(
        live, "Every rule, for", lambda s: _targets(s.scenario), lambda s: _target(s, picked.value), pick
    )
    results = box("al-stack", summary, box("al-pair", menu), chart)
    example = button(f"Or try “{TITLES[_EXAMPLE]}”", lambda: load_ready(undo, live.value, _EXAMPLE))

    def draw(choice: tuple[Scene, int]) -> Iterator[None]:
        scene, _ = choice
        row = _target(*choice)
        scenario, variant = scene.scenario, scene.scenario.variant(scene.variant)
        reason = "" if row is not None and any(each.damage for each in scenario.ambushers) else _NEEDS
        found: dict[int, dict[Variant, Stake]] = {}
        try:
            for target in {} if reason else _targets(scenario):
                for rule in scenario.variants.values() if target == row else (BASELINE, variant):
                    yield
                    if result := stake(scenario, rule.id, target):
                        found.setdefault(target, {})[rule] = result
        except ScenarioError as error:
            reason = str(error)
        message.value = tag("p.al-hint", reason) if reason else tag("p", WORST_CASE)
        show(results, not reason)
        show(example, reason == _NEEDS)
        if row is not None and not reason:
            summary.value = _summary(scenario, variant, found)
            chart.draw(falls(scenario.defenders[row], found[row], variant))

    show(example, False)
    show(results, False)
    chosen.watch_slowly(draw, results, at_once=False)
    return box(
        "al-stack",
        message,
        box("al-row", example),
        results,
        html(tag("p.al-note", NOT_MODELLED)),
    )


def _targets(scenario: Scenario) -> dict[int, str]:
    return {index: row.name for index, row in enumerate(scenario.defenders) if row.hit_points}


def _target(scene: Scene, picked: int) -> int | None:
    targets = _targets(scene.scenario)
    return picked if picked in targets else next(iter(targets), None)


def _summary(scenario: Scenario, variant: Variant, found: dict[int, dict[Variant, Stake]]) -> str:
    rules = list(dict.fromkeys([variant, BASELINE]))
    rows = [
        [
            scenario.defenders[target].name,
            *(f"{percent(each[rule].dropped)} ({mean(each[rule].mean_damage)})" for rule in rules),
        ]
        for target, each in found.items()
    ]
    return table([["Falls before acting (mean damage)", *(rule.name for rule in rules)], *rows])
