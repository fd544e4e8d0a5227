"""Who gives the ambush away, and what would help."""

from collections.abc import Iterator
from functools import partial

from ipywidgets import Widget

from ambushlab.charts.chances import giveaways
from ambushlab.panels.kit.browser import Plot
from ambushlab.panels.kit.layout import box, button, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import joined, tag
from ambushlab.panels.undo import Undo
from ambushlab.rules.surprise import compares_stealth
from ambushlab.scene.advice import Help, setting, what_would_help
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import points, signed
from ambushlab.words.findings import SUCCESS


def advice(undo: Undo, live: Live[Scene]) -> Widget:
    return box(
        "al-stack",
        html(tag("h2", "Who gives it away?")),
        _giveaways(live),
        html(tag("h2", "What would help?")),
        _helps(undo, live),
    )


def _giveaways(live: Live[Scene]) -> Widget:
    plots, remark = (Plot(), Plot()), html()
    pair = box("al-pair", *plots)

    def draw(scene: Scene) -> None:
        variant = scene.scenario.variant(scene.variant)
        compared, line = compares_stealth(scene.scenario, variant), ""
        if not compared:
            line = "Nobody: no Stealth is compared here. Pick a rule that rolls it, and “Roll Stealth”."
        elif variant.method.together:
            line = "Under this rule the ambushers are noticed together or not at all."
        remark.value = tag("p.al-hint", line) if line else ""
        show(pair, compared)
        for plot, chart in zip(plots, giveaways(scene), strict=True):
            plot.draw(chart)

    live.watch(draw)
    return box("al-stack", remark, pair)


def _helps(undo: Undo, live: Live[Scene]) -> Widget:
    holder = box("al-stack al-tight")
    lines: dict[str, Widget] = {}
    applied: dict[str, Help] = {}

    def offered(scene: Scene) -> list[Help]:
        spent = [
            title
            for title, old in applied.items()
            if old.once and setting(old, old.scenario) >= setting(old, scene.scenario)
        ]
        return [each for each in what_would_help(scene) if each.title not in spent]

    def apply(title: str) -> None:
        for each in offered(live.value):
            if each.title == title:
                applied[title] = each
                undo.change(live.value.showing(each.scenario), f"Applied: {title}")

    def draw(scene: Scene) -> Iterator[None]:
        yield
        helps = offered(scene)
        for each in helps:
            if each.title not in lines:
                lines[each.title] = box("al-help", html(), button("Apply", partial(apply, each.title)))
            turns = f"{signed(each.head_start, 1)} turns" if abs(each.head_start) > 1e-9 else "no change"
            effect = f"Chance of {SUCCESS[scene.success]}: {points(each.success)}. Head start: {turns}."
            lines[each.title].children[0].value = joined(
                [tag("b", each.title), tag("p", effect), tag("p.al-note", each.detail)]
            )
        holder.children = [lines[each.title] for each in helps]

    live.watch_slowly(draw, holder, at_once=False)
    return box("al-stack", html(tag("p.al-note", "Best for the ambushers first.")), holder)
