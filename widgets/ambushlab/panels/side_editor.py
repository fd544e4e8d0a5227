"""One side of the scenario, as a card for each row."""

from collections.abc import Callable
from functools import partial
from itertools import count

from attrs import evolve

from ambushlab.formats import scenario_file
from ambushlab.formats.bestiary import Monster
from ambushlab.panels.creature_card import CreatureCard
from ambushlab.panels.kit.layout import box, button, html, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.monster_picker import monster_picker
from ambushlab.panels.undo import Undo
from ambushlab.rules.creature import MAX_SIDE, Creature, Rows, headcount
from ambushlab.rules.scenario import Side
from ambushlab.scene import edits
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import MAX_NAME, ScenarioError

_LIKENESSES: tuple[Callable[[Creature], object], ...] = (lambda row: row, lambda row: row.name)
_THE_GMS_CHOICE = ("count", "shared_initiative", "perception_roll")  # the rest is in the stat block


class SideEditor:
    def __init__(self, live: Live[Scene], undo: Undo, is_party: bool) -> None:
        self._live, self._undo, self._is_party = live, undo, is_party
        self._cards: list[CreatureCard] = []  # one for each row, then any spares
        self._holder, self._trouble = box("al-stack"), html()
        self._split = button("Enter them one by one", self._split_rows, "al-primary")
        name = "The party" if is_party else "The monsters"
        self.widget = box(
            "al-stack al-party" if is_party else "al-stack al-monsters",
            text(live, lambda _: tag("h2", name, " ", tag(f"small.al-name.al-{self._side}", self._side))),
            self._split,
            self._holder,
            box("al-row", button("Add a character" if is_party else "Add a creature", self._add_blank)),
            self._trouble,
            monster_picker("Add an SRD creature" if is_party else "Add an SRD monster", self._add_monster),
        )
        live.watch(self._follow)
        undo.scenes_opened.watch(self._forget)

    @property
    def _side(self) -> Side:
        return self._live.value.scenario.party if self._is_party else self._live.value.scenario.monsters

    @property
    def _rows(self) -> Rows:
        return self._live.value.scenario.side(self._side)

    def _with(self, rows: Rows) -> Scene:
        return self._live.value.showing(edits.with_rows(self._live.value.scenario, self._side, rows))

    def _follow(self, _: Scene) -> None:
        """Each row keeps its card, with whatever is half typed in it, when other rows come and go."""
        rows, free, cards = self._rows, list(self._cards), dict[int, CreatureCard]()
        for likeness in _LIKENESSES:
            for place, row in enumerate(rows):
                card = next((card for card in free if likeness(card.row.value) == likeness(row)), None)
                if card and place not in cards:
                    cards[place] = free.pop(free.index(card))
        for card in free:
            card.reset()
        for place, row in enumerate(rows):
            if place not in cards:
                cards[place] = free.pop(0) if free else self._new_card(row)
        self._cards = [cards[place] for place in range(len(rows))] + free
        for place, row in enumerate(rows):
            cards[place].stand_at(f"{'party' if self._is_party else 'monsters'} {place}")
            cards[place].row.set(row)
        self._holder.children = [card.widget for card in self._cards[: len(rows)]]
        self._trouble.value = ""
        show(self._split, self._is_party and any(row.count > 1 for row in rows))

    def _forget(self, _: int) -> None:
        for card in self._cards:
            card.reset()

    def _new_card(self, row: Creature) -> CreatureCard:
        card = CreatureCard(row, self._save)
        card.row.watch(partial(self._save, card))
        return card

    def _save(self, card: CreatureCard, row: Creature | None, said: str = "") -> None:
        """No row removes the card. A change that has something to be `said` of it can be undone."""
        rows = self._rows
        if card not in self._cards[: len(rows)]:  # a click or an entry that arrives after its card has gone
            return
        if row is None and len(rows) == 1:
            raise ScenarioError("A side needs someone on it. Add another creature first.")
        index = self._cards.index(card)
        scene = self._with((*rows[:index], *filter(None, [row]), *rows[index + 1 :]))
        if row is None:
            self._cards.append(self._cards.pop(index))
        if said:
            self._undo.change(scene, said)
        elif row:
            card.row.set(row)  # first, so that a renamed row still finds its card
            self._live.set(scene)

    def _set_rows(self, rows: Rows) -> bool:
        try:
            self._live.set(self._with(rows))
        except ScenarioError as error:
            self._trouble.value = problem(str(error))
            return False
        return True

    def _add_blank(self) -> None:
        names = (f"{'Character' if self._is_party else 'Creature'} {n}" for n in count(len(self._rows) + 1))
        taken = {row.name for row in self._rows}
        name = next(name for name in names if name not in taken)
        self._set_rows((*self._rows, Creature(name, shared_initiative=not self._is_party)))

    def _add_monster(self, monster: Monster) -> None:
        """One that is there already grows in number. A bare row of its name is filled in."""
        rows, printed = self._rows, scenario_file.creature({"monster": monster.title})
        for place, (card, row) in enumerate(zip(self._cards, rows, strict=False)):
            if row.name == monster.name and not (row.damage or row.hit_points):
                card.become(monster)
                return
            if row == evolve(printed, **{key: getattr(row, key) for key in _THE_GMS_CHOICE}):
                self._grow(place)
                return
        shared = not self._is_party and any(row.shared_initiative for row in rows)
        if self._set_rows((*rows, evolve(printed, shared_initiative=shared))):
            self._cards[len(rows)].describe(monster)

    def _grow(self, place: int) -> None:
        rows = list(self._rows)
        if headcount(self._rows) == MAX_SIDE:
            self._trouble.value = problem(f"A side holds at most {MAX_SIDE} creatures.")
            return
        rows[place] = evolve(rows[place], count=rows[place].count + 1)
        self._set_rows(tuple(rows))

    def _split_rows(self) -> None:
        rows = (
            evolve(row, name=name[-MAX_NAME:].strip(), count=1) for row in self._rows for name in row.names
        )
        self._live.set(self._with(tuple(rows)))
