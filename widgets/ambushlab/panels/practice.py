"""Do it yourself: given fresh dice, mark who is surprised and put the turns in order."""

from functools import partial
from itertools import chain
from typing import Any

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats.ready import ready
from ambushlab.panels import scene_controls
from ambushlab.panels.desk import Desk
from ambushlab.panels.fight_view import FightView
from ambushlab.panels.kit.browser import Announced
from ambushlab.panels.kit.layout import box, button, flag, html, show, text
from ambushlab.panels.kit.live import Live, focused, paired
from ambushlab.panels.kit.markup import Markup, details, items, joined, table, tag
from ambushlab.prep.picks import Attempt, Picks, fresh_dice
from ambushlab.prep.prep import Prep
from ambushlab.rolled.fight import Fight, Fighter, roll_fight
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import signed
from ambushlab.words import fights
from ambushlab.words.marking import acting_order, first_mistake, given, to_mark
from ambushlab.words.variants import procedure

_TRIES = 12


def practised(prep: Prep, picks: Picks) -> Scene:
    """Any rule, her own too, on the goblins by the road."""
    road = evolve(ready("road"), house_rules=prep.with_every_house_rule.scenario.house_rules)
    is_there = picks.practice_rule in road.variants | road.games
    return Scene(road, variant=picks.practice_rule if is_there else prep.encounter.variant)


def practice(desk: Desk, prep: Live[Prep]) -> Widget:
    road = focused(
        paired(prep, desk.picks),
        read=lambda both: practised(*both),
        write=lambda scene: desk.picks.set(evolve(desk.picks.value, practice_rule=scene.variant)),
    )

    def steps(scene: Scene) -> str:
        listed = items("ol.al-steps-list", procedure(scene.rule, scene.scenario))
        return details("The rule, step by step", listed)

    return box(
        "al-stack",
        scene_controls.variant_menu(road, "Rule to practise"),
        text(road, steps),
        DoIt(road, desk.pick("attempt")).widget,
    )


class DoIt:
    def __init__(self, live: Live[Scene], attempt: Live[Attempt] | None = None) -> None:
        self._live, self.attempt = live, attempt or Live(Attempt(fresh_dice()))
        self._stealth, self._dice, self._result, self._view = html(), html(), Announced(), FightView()
        self._marks, self._places = box("al-row al-picks"), box("al-row al-picks")
        self._buttons: dict[tuple[str, int], Widget] = {}
        self._dealt: tuple[Scene, int] | None = None
        check = button("Check my answer", lambda: self._change(checked=True), "al-primary")
        fresh = button("Fresh dice", lambda: self.attempt.set(Attempt(fresh_dice())))
        self.widget = box(
            "al-stack al-do-it",
            *(self._stealth, self._marks, self._dice, self._places),
            *(box("al-row", check, fresh), self._result, self._view.widget),
        )
        live.on_change(lambda _: self.attempt.set(Attempt(self.attempt.value.seed)))
        paired(live, self.attempt).watch(self._draw)

    def _deal(self, scene: Scene, seed: int) -> None:
        """Most fights surprise nobody, which teaches little, so four times in five a few are tried."""
        tries = (
            roll_fight(scene.scenario, scene.variant, seed + n) for n in range(_TRIES if seed % 5 else 1)
        )
        first = next(tries)
        self.fight = next((fight for fight in chain([first], tries) if to_mark(fight)), first)
        everyone = self.fight.ambushers + self.fight.defenders
        self._groups = sorted(acting_order(self.fight), key=lambda group: everyone.index(group[0]))
        self._stealth.value = _first_step(self.fight)
        self._dice.value = _second_step(self.fight, self._groups)
        self._dealt = scene, seed

    def _draw(self, _: object) -> None:
        seed, marked, order, checked = self.attempt.value
        if self._dealt != (self._live.value, seed):
            self._deal(self._live.value, seed)
        if not set(order) <= set(range(len(self._groups))):  # kept from a scene that has since changed
            self.attempt.set(Attempt(seed))
            return
        word = fights.caught_as(self.fight.variant)
        self._marks.children = [
            self._button("mark", n, f"{each.name}: {word if n in marked else 'ready'}", n in marked)
            for n, each in enumerate(self.fight.defenders if word else ())
        ]
        self._places.children = [
            self._button("place", n, f"{order.index(n) + 1}. {name}" if n in order else name, n in order)
            for n, name in enumerate(map(fights.together, self._groups))
        ]
        hers = {each for n, each in enumerate(self.fight.defenders) if n in marked}
        mistake = first_mistake(self.fight, hers, [self._groups[n] for n in order])
        verdict = tag("p.al-hint", tag("b", "Right! "), "Here is that fight in pictures.")
        if mistake:
            verdict = tag("p.al-problem", tag("b", "Not yet. "), mistake)
        elif checked:
            self._view.draw(self.fight)
        self._result.value = verdict if checked else ""
        show(self._view.widget, checked and not mistake)

    def _button(self, kind: str, number: int, label: str, on: bool) -> Widget:
        if (kind, number) not in self._buttons:
            self._buttons[kind, number] = button(
                "", partial(self._mark if kind == "mark" else self._place, number)
            )
        widget = self._buttons[kind, number]
        widget.description = label
        flag(widget, "al-picked", on)
        return widget

    def _mark(self, slot: int) -> None:
        self._change(marked=tuple(sorted(set(self.attempt.value.marked) ^ {slot})))

    def _place(self, number: int) -> None:
        """A second tap takes it out again, with all who were put after it."""
        order = self.attempt.value.order
        self._change(order=order[: order.index(number)] if number in order else (*order, number))

    def _change(self, **parts: Any) -> None:
        self.attempt.set(self.attempt.value._replace(checked=False)._replace(**parts))


def _first_step(fight: Fight) -> Markup:
    if not (word := fights.caught_as(fight.variant)):
        return joined([])
    return joined(
        [
            tag("h3", f"Tap each defender who is {word}"),
            *(tag("p", fact) for fact in given(fight)),
        ]
    )


def _second_step(fight: Fight, groups: list[list[Fighter]]) -> Markup:
    """Both dice are shown wherever a rule can give an edge, or their number would give away who has one."""
    variant = fight.variant
    edges = variant.surprised_disadvantage or variant.ambusher_advantage != "never"
    edges = edges or any(each.check.roll.edge != "normal" for each in fight.order)

    def line(group: list[Fighter]) -> list[str]:
        first, thrown = group[0], group[0].initiative
        die = "span.al-die" if thrown.roll.sides == 20 else "span.al-die.al-square"
        dice = [tag(die, str(face)) for face in thrown.pair[: 2 if edges else 1]]
        tie = tag("small", f"roll-off: {', '.join(map(str, first.roll_off))}") if first.roll_off else ""
        modifier = signed(thrown.roll.modifier + first.check.penalty + sum(thrown.extra))
        skill = first.check.skill if variant.order_by_skills else ""
        return [fights.together(group), joined([*dice, tie]), f"{skill} {modifier}".strip()]

    head = ["Creature", "Dice" if edges else "Die", "Modifier"]
    which = "Use the first die. With advantage use the higher, and with disadvantage the lower."
    return joined(
        [
            tag("h3", "Tap them in the order in which they first act"),
            table(
                [cells[:2] if variant.game == "old-school" else cells for cells in (head, *map(line, groups))]
            ),
            tag("p.al-note", which) if edges else "",
        ]
    )
