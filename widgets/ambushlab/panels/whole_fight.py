"""The fight played to its end. It sharpens as it runs, and is dropped when the scene changes."""

from collections.abc import Iterator
from itertools import chain

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.wins import wins
from ambushlab.model.variants import BASELINE
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Plot
from ambushlab.panels.kit.layout import box, flag, html, show
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import table, tag
from ambushlab.scene.fought import remembered_fights
from ambushlab.scene.scene import Scene
from ambushlab.words import whole_fight as words


def whole_fight(live: Live[Scene], every_rule: bool = True) -> Widget:
    """The chosen rule beside no surprise rule, and then every rule or no other."""
    lead, fallen, chart, status = html(), html(), Plot(), html()
    results = box("al-stack", lead, box("al-pair", fallen, tactics_switch(live)), chart)

    def start(scene: Scene) -> None:
        """The last scene's figures are dimmed at once, and the new one's wait for the sliders to rest."""
        reason = _why_none(scene)
        status.value = tag("p.al-hint", reason) if reason else tag("p.al-note", "Playing…")
        show(results, not reason)
        flag(results, "al-stale", not reason)

    def play(scene: Scene) -> Iterator[None]:
        if _why_none(scene):
            return
        fought = remembered_fights(scene.scenario, scene.tactics)
        chosen = scene.rule
        first = list(dict.fromkeys([BASELINE, chosen]))
        shown = list(scene.scenario.variants.values()) if every_rule else first
        rules = [variant.id for variant in dict.fromkeys([*first, *shown])]
        drawn = None
        for _ in chain(fought.play(rules), fought.count_in_ambushers(rules), [None]):
            done = fought.share_done(rules), sum(rule in fought.worth for rule in rules)
            if done != drawn and all(rule in fought.estimates for rule in rules):
                lead.value = tag("p.al-say", words.lead(fought, chosen))
                fallen.value = table(words.fallen(fought, chosen))
                chart.draw(wins(fought, shown, chosen))
                flag(results, "al-stale", False)
            drawn, status.value = done, tag("p.al-note", _progress(done[0], done[1], len(rules) - 1))
            yield
        status.value = ""

    live.watch(start)
    live.watch_slowly(play, status, at_once=False)
    return box("al-stack", results, status)


def tactics_switch(live: Live[Scene]) -> Widget:
    return controls.switch(
        live,
        "Each attack goes at",
        words.TACTICS,
        lambda s: s.tactics,
        lambda s, to: evolve(s, tactics=to),
        key="tactics",
    )


def _why_none(scene: Scene) -> str:
    if not (variant := scene.rule).has_attacks:
        return f"No fight is played for {variant.name}, since only 5e’s attacks are modelled."
    return words.why_none(scene.scenario)


def _progress(played: float, counted: int, rules: int) -> str:
    if played < 1:
        return f"Playing… {played:.0%} of the fights are done."
    return f"Counting each rule’s worth in ambushers… {counted} of {rules} done."
