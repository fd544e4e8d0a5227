"""For a phone at the table: the rolls that the rule needs, who is surprised, and then each turn."""

from functools import partial
from typing import Any

from ambushlab.charts.initiative_track import initiative_track
from ambushlab.charts.ruler import rolled_ruler
from ambushlab.panels.fight_view import rounds, surprise_list, token
from ambushlab.panels.kit.browser import Announced, Plot
from ambushlab.panels.kit.layout import box, button, html, section, show
from ambushlab.panels.kit.live import Live, paired
from ambushlab.panels.kit.markup import items, joined, tag
from ambushlab.panels.scene_controls import variant_menu
from ambushlab.panels.tonight.totals import Totals
from ambushlab.rules.fight import Fight
from ambushlab.scene.at_the_table import progress, standing, turns_until
from ambushlab.scene.scene import Scene
from ambushlab.words import fights, turns

_NOTICING = {"surprise": "The surprise die", "stealth": "Stealth", "perception": "Perception"}
_ORDERING = {"initiative": "The order", "roll-off": "Ties"}


class RunIt:
    """`notes` holds the totals and the turn, which the tab keeps through a reload."""

    def __init__(self, notes: Live[dict[str, Any]], live: Live[Scene]) -> None:
        self._notes, self._live = notes, live
        self._totals = {purpose: Totals(notes, purpose) for purpose in _NOTICING | _ORDERING}
        self._surprise, self._rounds, self._up = html(), html(), Announced(_dom_classes=["al-up"])
        self._ruler, self._track = Plot(), Plot()
        self._ruler_box = box("al-stack", self._ruler)
        self._back = button("Previous turn", partial(self._step, -1), "al-repeat")
        stepping = box(
            "al-row al-stepping",
            self._back,
            button("Next turn", partial(self._step, 1), "al-primary al-repeat"),
        )
        self._steps = {
            **{purpose: section(name, self._totals[purpose].widget) for purpose, name in _NOTICING.items()},
            "caught": section("Who is surprised", self._surprise, self._ruler_box),
            **{purpose: section(name, self._totals[purpose].widget) for purpose, name in _ORDERING.items()},
            "turns": section("Turns", stepping, self._up, self._rounds, self._track),
        }
        self._again = button("Start a new fight", self._start_again, "al-quiet")
        rule = box("al-pair", variant_menu(live, "Your table’s rule"))
        how = html(tag("p", "Type each total, modifier and all."))
        self.widget = box("al-stack al-run", rule, how, *self._steps.values(), box("al-row", self._again))
        paired(live, notes).watch(self._draw)

    def _draw(self, _: object) -> None:
        scene = self._live.value
        asked, waiting, fight = progress(scene.scenario, scene.rule, self._totals["stealth"].totals())
        for totals in self._totals.values():
            totals.ask(fight, asked)
        purposes, settled = {each.call.purpose for each in asked}, not waiting or waiting.purpose in _ORDERING
        shown = purposes | {"caught" if settled else "", "" if waiting else "turns"}
        for name, widget in self._steps.items():
            show(widget, name in shown)
        self._again.description = (
            "Bring back the last fight" if self._can_bring_back() else "Start a new fight"
        )
        show(self._again, bool(self._notes.value))
        if settled:
            self._draw_surprise(fight)
        if not waiting:
            self._draw_turn(fight)

    def _draw_surprise(self, fight: Fight) -> None:
        sneaked = any(each.stealth for each in fight.ambushers)
        said = "" if sneaked else tag("p", tag("b", f"{fights.who_is_surprised(fight)}."))
        self._surprise.value = joined([said, surprise_list(fight) if fights.caught_as(fight.variant) else ""])
        show(self._ruler_box, sneaked)
        if sneaked:
            self._ruler.draw(rolled_ruler(fight))

    def _draw_turn(self, fight: Fight) -> None:
        step = self._turn()
        now = standing(fight, step)
        _, fighter, _ = now.turn
        heading = tag(
            "p.al-say", token(fight.scenario, fighter.side, fighter.row), tag("b", turns.headline(now))
        )
        self._up.value = joined([heading, items("ul", turns.reminders(now))])
        this_round = [turn for turn in turns_until(fight, step) if turn.round == now.turn.round]
        self._rounds.value = rounds(fight, this_round, up=now.turn)
        self._track.draw(initiative_track(fight))
        self._back.disabled = step == 0

    def _turn(self) -> int:
        return min(max(int(self._notes.value.get("turn", 0)), 0), 10_000)

    def _step(self, by: int) -> None:
        self._notes.set(self._notes.value | {"turn": max(self._turn() + by, 0)})

    def _can_bring_back(self) -> bool:
        return self._notes.value.keys() == {"last"}

    def _start_again(self) -> None:
        notes = self._notes.value
        self._notes.set(notes["last"] if self._can_bring_back() else {"last": notes | {"last": {}}})
