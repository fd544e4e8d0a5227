"""Lesson 9: an even fight played to its end, and what each rule makes of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from ipywidgets import Widget

from ambushlab.charts.theme import Spec
from ambushlab.charts.wins import wins
from ambushlab.charts.wins_poster import wins_poster
from ambushlab.course import steps
from ambushlab.course.opening import Opening
from ambushlab.course.questions import Guess, Quiz
from ambushlab.exact.steps import Steps
from ambushlab.model.scenario import SIDES, Scenario
from ambushlab.model.variants import VARIANTS
from ambushlab.panels.kit.browser import Announced, Plot
from ambushlab.panels.kit.layout import box
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.kit.slow_download import slow_download
from ambushlab.panels.scene_controls import dial_slider, reading
from ambushlab.panels.whole_fight import tactics_switch
from ambushlab.scene import dials, edits
from ambushlab.scene.fought import Fought, remembered_fights
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import sentences
from ambushlab.words import sides
from ambushlab.words import whole_fight as words

RULE = "5e-2014"
EDITIONS = ("none", RULE, "5e-2024")
TOUGHNESS = range(4, 23)  # with more, fights begin to outlast the last round that is played

QUIZ = Quiz(
    "You planned an even fight, and now the monsters will spring it from hiding, under the 2024 rules. "
    "How hard is it?",
    {
        "Still even": "Nobody loses a turn, but going first with advantage still tips the fight.",
        "Harder, but less so than in 2014": "The edge is smaller than a lost turn’s, and it is still real.",
        "Harder than in 2014": "A tilted roll is worth less than a whole round of free attacks.",
    },
    "Harder, but less so than in 2014",
    key="even fight",
)


def fought_out(scene: Scene, rules: Sequence[str]) -> Fought:
    """With every fight played now, for a figure that cannot wait."""
    fought = remembered_fights(scene.scenario, scene.tactics)
    for _ in fought.play(rules):
        pass
    return fought


def guess(scenario: Scenario) -> Guess:
    plain, ruled = map(fought_out(Scene(scenario), EDITIONS[:2]).estimates.__getitem__, EDITIONS[:2])
    return Guess(
        f"With no surprise rule, {sides.gang(scenario)} win this fight "
        f"{plain.written('ambushers_win')} of the time.",
        "How often do they win it from hiding, under the 2014 rules?",
        ruled.ambushers_win,
        f"That is from {ruled.fights:,} fights played with dice, so it has a margin: "
        "19 times in 20, the true figure is within the ± shown.",
        ruled.margin("ambushers_win"),
    )


def one_fight(scenario: Scenario) -> Widget:
    return steps.one_fight(
        Scene(scenario, RULE), lambda fight, _: fight.order[0].side == "ambushers", EDITIONS
    )


def compared(fought: Fought) -> str:
    old, new = (fought.estimates[key].written("ambushers_win") for key in EDITIONS[1:])
    worths = [fought.worth.get(key) for key in EDITIONS[1:]]
    more, fewer = map(words.extra, worths)
    kind = worths[0] and words.kind(fought.scenario, worths[0])
    return sentences(
        f"They win {old} of the time in 2014, and {new} in 2024.",
        f"In extra {kind}, that is {more} against {fewer}." if more and fewer else "",
    )


def two_editions(scenario: Scenario) -> Widget:
    live = Live(Scene(scenario, RULE))
    return steps.Step(steps.PANEL, _toughness(live), _played(live, EDITIONS, compared), scene=live)


def every_rule(scenario: Scenario) -> Widget:
    def poster(scene: Scene) -> Steps[Spec]:
        fought = remembered_fights(scene.scenario, scene.tactics)
        for _ in chain(fought.play(rules), fought.count_in_ambushers(rules)):
            yield (fought.share_done(rules) + len(fought.worth) / len(rules)) / 2
        return wins_poster(fought, list(VARIANTS.values()))

    live, rules = Live(Scene(scenario, RULE)), list(VARIANTS)
    save = slow_download(live, "Save the chart as a PNG", "what-surprise-is-worth.png", poster)
    parts = tactics_switch(live), _played(live, rules, strongest), box("al-row", save)
    return steps.Step(steps.PANEL, *parts, scene=live)


def strongest(fought: Fought) -> str:
    best = max(VARIANTS, key=lambda key: fought.estimates[key].ambushers_win)
    often = fought.estimates[best].written("ambushers_win")
    return f"They win most often with {VARIANTS[best].phrase}: {often} of the time."


def _played(live: Live[Scene], rules: Sequence[str], say: Callable[[Fought], str]) -> Widget:
    """The fights are played between the reader's moves: first who wins, and then what that is worth."""
    said, chart = Announced(value=tag("p", "Playing the fights…"), _dom_classes=["al-say"]), Plot()

    def play(scene: Scene) -> Iterator[None]:
        fought = remembered_fights(scene.scenario, scene.tactics)
        for work in fought.play(rules), fought.count_in_ambushers(rules):
            yield from work
            said.value = tag("p", say(fought))
            chart.draw(wins(fought, [VARIANTS[key] for key in rules]))

    results = box("al-stack", said, chart)
    live.watch_slowly(play, results)
    return results


def tougher(scenario: Scenario, hit_points: int) -> Scenario:
    for side in SIDES:
        scenario = edits.with_all(scenario, side, hit_points=hit_points)
    return scenario


def _toughness(live: Live[Scene]) -> Widget:
    def dial(now: Scenario) -> dials.Dial[Scenario]:
        return dials.Dial(
            now.defenders[0].hit_points or 1, TOUGHNESS, range(1, 1001), lambda to: tougher(now, to)
        )

    return dial_slider(
        live,
        dial,
        lambda s: reading("Everyone’s hit points", [row.hit_points or 0 for row in s.rows], sign=str),
        key="hit points",
    )


def opening(hers: Scene) -> Opening:
    return Opening(hers, "It opens on who wins under every rule.", "worth", "Who wins the whole fight?")
