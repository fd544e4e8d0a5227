"""One side of the scenario, as a card for each row."""

from itertools import count

from attrs import evolve

from ambushlab.formats import scenario_file
from ambushlab.formats.bestiary import Monster
from ambushlab.panels.creature_card import CreatureCard
from ambushlab.panels.kit.layout import box, button, html, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.monster_picker import monster_picker
from ambushlab.rules import edits
from ambushlab.rules.checks import MAX_NAME, ScenarioError
from ambushlab.rules.scenario import Creature, Rows, Side
from ambushlab.rules.scene import Scene


class SideEditor:
    def __init__(self, live: Live[Scene], is_party: bool) -> None:
        self._live, self._is_party = live, is_party
        self._cards: list[CreatureCard] = []  # one for each row, then any spares
        self._editing, self._holder, self._trouble = False, box("al-stack"), html()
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

    @property
    def _side(self) -> Side:
        return self._live.value.scenario.party if self._is_party else self._live.value.scenario.monsters

    @property
    def _rows(self) -> Rows:
        return self._live.value.scenario.side(self._side)

    def _with(self, rows: Rows) -> Scene:
        return self._live.value.showing(edits.with_rows(self._live.value.scenario, self._side, rows))

    def _follow(self, _: Scene) -> None:
        rows = self._rows
        self._cards += [CreatureCard(row, self._save) for row in rows[len(self._cards) :]]
        for card, row in zip(self._cards, rows, strict=False):
            another = not self._editing and card.value.name != row.name
            card.show(row)
            if another:
                card.reset()
        self._holder.children = [card.widget for card in self._cards[: len(rows)]]
        self._trouble.value = ""
        show(self._split, self._is_party and any(row.count > 1 for row in rows))

    def _save(self, card: CreatureCard, row: Creature | None, loss: str) -> None:
        """No row removes the card. `loss` names a change that can be undone."""
        index, rows = self._cards.index(card), self._rows
        if index >= len(rows):  # a click or an entry that arrives after its card was removed
            return
        if row is None and len(rows) == 1:
            raise ScenarioError("A side needs someone on it. Add another creature first.")
        scene = self._with((*rows[:index], *filter(None, [row]), *rows[index + 1 :]))
        if row is None:  # the other cards keep their rows, and whatever is half typed in them
            self._cards.append(self._cards.pop(index))
            card.reset()
        self._editing = True
        self._live.set(scene, loss)
        self._editing = False

    def _add(self, row: Creature) -> bool:
        try:
            self._live.set(self._with((*self._rows, row)))
        except ScenarioError as error:
            self._trouble.value = problem(str(error))
            return False
        self._cards[len(self._rows) - 1].reset()
        return True

    def _add_blank(self) -> None:
        names = (f"{'Character' if self._is_party else 'Creature'} {n}" for n in count(len(self._rows) + 1))
        taken = {row.name for row in self._rows}
        self._add(
            Creature(next(name for name in names if name not in taken), shared_initiative=not self._is_party)
        )

    def _add_monster(self, monster: Monster) -> None:
        """A row that has the monster's name but no fighting figures yet is filled in, not doubled."""
        for card, row in zip(self._cards, self._rows, strict=False):
            if row.name == monster.name and not (row.damage or row.hit_points):
                card.become(monster)
                return
        if self._add(scenario_file.creature({"monster": monster.title})):
            self._cards[len(self._rows) - 1].describe(monster)

    def _split_rows(self) -> None:
        rows = (
            evolve(row, name=name[-MAX_NAME:].strip(), count=1) for row in self._rows for name in row.names
        )
        self._live.set(self._with(tuple(rows)))
