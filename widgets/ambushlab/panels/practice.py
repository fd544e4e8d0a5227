"""Do it yourself: given fresh dice, mark who is surprised and put the turns in order."""

from functools import partial
from random import getrandbits

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats.ready import ready
from ambushlab.panels import scene_controls
from ambushlab.panels.fight_view import FightView
from ambushlab.panels.kit.browser import Announced
from ambushlab.panels.kit.layout import box, button, flag, html, show, text
from ambushlab.panels.kit.live import Live, derived, paired
from ambushlab.panels.kit.markup import Markup, details, items, joined, table, tag
from ambushlab.rules.fight import Fight, Fighter, roll_fight
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import listed, signed
from ambushlab.words import fights
from ambushlab.words.marking import acting_order, first_mistake
from ambushlab.words.variants import procedure, rulings

_TRIES = 12


def practice(live: Live[Scene]) -> Widget:
    """For any rule, the GM's own too, on the goblins by the road."""
    road = derived(
        live, lambda scene: scene.showing(evolve(ready("road"), house_rules=scene.scenario.house_rules))
    )

    def steps(scene: Scene) -> str:
        variant = scene.scenario.variant(scene.variant)
        return details(
            "The rule, step by step",
            items("ol.al-steps-list", procedure(variant) + rulings(variant, scene.scenario)),
        )

    return box(
        "al-stack",
        scene_controls.variant_menu(live, "Rule to practise"),
        text(road, steps),
        DoIt(road).widget,
    )


class DoIt:
    def __init__(self, live: Live[Scene]) -> None:
        self._live, self._seed = live, Live(getrandbits(32))
        self._surprised, self._order = Live(frozenset[int]()), Live[tuple[int, ...]](())
        self._stealth, self._dice, self._result, self._view = html(), html(), Announced(), FightView()
        self._marks, self._places = box("al-row al-picks"), box("al-row al-picks")
        self._buttons: dict[tuple[str, int], Widget] = {}
        fresh = button("Fresh dice", lambda: self._seed.set(getrandbits(32)))
        self.widget = box(
            "al-stack al-do-it",
            *(self._stealth, self._marks, self._dice, self._places),
            box("al-row", button("Check my answer", self._check, "al-primary"), fresh),
            *(self._result, self._view.widget),
        )
        paired(live, self._seed).watch(self._deal)
        paired(self._surprised, self._order).watch(self._label)

    def _deal(self, _: object) -> None:
        """Most fights surprise nobody, which teaches little, so a few are tried."""
        scene = self._live.value
        tries = [roll_fight(scene.scenario, scene.variant, self._seed.value + n) for n in range(_TRIES)]
        telling = (fight for fight in tries if any(each.surprised for each in fight.defenders))
        self.fight = tries[0] if self._seed.value % 5 == 0 else next(telling, tries[0])
        everyone = self.fight.ambushers + self.fight.defenders
        self._groups = sorted(acting_order(self.fight), key=lambda group: everyone.index(group[0]))
        self._stealth.value, self._dice.value = (
            _first_step(self.fight),
            _second_step(self.fight, self._groups),
        )
        self._surprised.set(frozenset())
        self._order.set(())
        self._label(None)

    def _label(self, _: object) -> None:
        self._result.value = ""
        show(self._view.widget, False)
        marked, order = self._surprised.value, self._order.value
        self._marks.children = [
            self._button(
                "mark", seat, f"{each.name}: {'surprised' if seat in marked else 'ready'}", seat in marked
            )
            for seat, each in enumerate(self.fight.defenders)
        ]
        self._places.children = [
            self._button("place", n, f"{order.index(n) + 1}. {name}" if n in order else name, n in order)
            for n, name in enumerate(map(fights.together, self._groups))
        ]

    def _button(self, kind: str, number: int, label: str, on: bool) -> Widget:
        if (kind, number) not in self._buttons:
            self._buttons[kind, number] = button(
                "", partial(self._mark if kind == "mark" else self._place, number)
            )
        widget = self._buttons[kind, number]
        widget.description = label
        flag(widget, "al-picked", on)
        return widget

    def _mark(self, seat: int) -> None:
        self._surprised.set(self._surprised.value ^ {seat})

    def _place(self, number: int) -> None:
        """A second tap takes it out again, with all who were put after it."""
        order = self._order.value
        self._order.set(order[: order.index(number)] if number in order else (*order, number))

    def _check(self) -> None:
        surprised = {self.fight.defenders[seat] for seat in self._surprised.value}
        if mistake := first_mistake(self.fight, surprised, [self._groups[n] for n in self._order.value]):
            self._result.value = tag("p.al-problem", tag("b", "Not yet. "), mistake)
            return
        self._result.value = tag("p.al-hint", tag("b", "Right! "), "Here is that fight in pictures.")
        self._view.draw(self.fight)
        show(self._view.widget, True)


def _first_step(fight: Fight) -> Markup:
    totals = [str(each.stealth.total) for each in fight.ambushers if each.stealth]
    rolled = f"The ambushers’ Stealth comes to {listed(totals)}."
    if not totals:
        rolled = f"No Stealth is compared: {fights.why_no_stealth(fight.scenario, fight.variant)}."
    scores = [
        " ".join(
            filter(None, [row.name, str(fight.scenario.passive(row)), fights.exception(fight.variant, row)])
        )
        for row in fight.scenario.defenders
    ]
    return joined(
        [
            tag("h3", "1. Tap each defender who is surprised"),
            tag("p", rolled),
            tag("p", f"Passive Perception: {listed(scores)}."),
        ]
    )


def _second_step(fight: Fight, groups: list[list[Fighter]]) -> Markup:
    def line(group: list[Fighter]) -> list[str]:
        first = group[0]
        thrown, tie = (
            first.initiative,
            f", roll-off {', '.join(map(str, first.roll_off))}" if first.roll_off else "",
        )
        modifier = signed(thrown.roll.modifier + first.check.penalty + sum(thrown.extra))
        dice = joined([tag("span.al-die", str(die)) for die in thrown.pair] + [tie])
        return [fights.together(group), dice, f"{first.check.skill} {modifier}"]

    return joined(
        [
            tag("h3", "2. Tap them in the order in which they first act"),
            table([["Creature", "Dice", "Modifier"], *map(line, groups)]),
            tag(
                "p.al-note",
                "Use the first die. With advantage use the higher, and with disadvantage the lower.",
            ),
        ]
    )
