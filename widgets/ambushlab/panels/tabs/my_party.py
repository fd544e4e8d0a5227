"""Both sides, creature by creature; ready scenes; and the scenario file in and out."""

from functools import partial
from itertools import count

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.bestiary import Monster
from ambushlab.formats.ready import TITLES, ready
from ambushlab.panels.creature_card import CreatureCard
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Download, Upload
from ambushlab.panels.kit.layout import box, button, html, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.monster_picker import monster_picker
from ambushlab.panels.undo import Undo
from ambushlab.rules import edits
from ambushlab.rules.checks import MAX_NAME, ScenarioError
from ambushlab.rules.scenario import Creature, Rows, Side
from ambushlab.rules.scene import Scene


def my_party(live: Live[Scene]) -> Widget:
    undo, trouble = Undo(live), html()

    def take(name: str, data: bytes) -> None:
        try:
            undo.apply(f"Opened {name}", live.value.showing(scenario_file.loads(data)))
            trouble.value = ""
        except ScenarioError as error:
            trouble.value = problem(f"{name}: {error}")

    def load(scene: Scene, name: str) -> Scene:
        if name:
            scenario = evolve(ready(name), house_rules=scene.scenario.house_rules)
            undo.apply(f"Loaded “{TITLES[name]}”", scene.showing(scenario))
        return live.value

    def loaded(scene: Scene) -> str:
        return next((name for name in TITLES if ready(name).rows == scene.scenario.rows), "")

    files = box(
        "al-row",
        Download("Download file", "ambush.toml", lambda: scenario_file.dumps(live.value.scenario)),
        Upload("Upload file", scenario_file.MAX_BYTES + 1, take),
        button("Swap sides", lambda: live.set(live.value.showing(edits.swapped(live.value.scenario)))),
    )
    scenes = controls.menu(live, "Ready scenes", {"": "Choose one…"} | TITLES, loaded, load)
    sides = box(
        "al-pair",
        _SideEditor(live, undo, is_party=True).widget,
        _SideEditor(live, undo, is_party=False).widget,
    )
    return box("al-stack", box("al-pair", scenes, files), trouble, undo.widget, sides)


class _SideEditor:
    def __init__(self, live: Live[Scene], undo: Undo, is_party: bool) -> None:
        self._live, self._undo, self._is_party = live, undo, is_party
        self._cards: list[CreatureCard] = []
        self._editing, self._holder, self._trouble = False, box("al-stack"), html()
        self._split = button("Give each a card", self._split_rows)
        name = "The party" if is_party else "The monsters"
        self.widget = box(
            "al-stack al-party" if is_party else "al-stack al-monsters",
            text(live, lambda _: tag("h2", name, " ", tag(f"small.al-name.al-{self._side}", self._side))),
            self._holder,
            box(
                "al-row",
                self._split,
                button("Add a character" if is_party else "Add a creature", self._add_blank),
            ),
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
        for index, row in enumerate(rows):
            if index == len(self._cards):
                self._cards.append(
                    CreatureCard(row, partial(self._save, index), partial(self._remove, index))
                )
            card = self._cards[index]
            another = not self._editing and card.value.name != row.name
            card.show(row)
            if another:
                card.reset()
        self._holder.children = [card.widget for card in self._cards[: len(rows)]]
        self._trouble.value = ""
        show(self._split, self._is_party and any(row.count > 1 for row in rows))

    def _save(self, index: int, row: Creature) -> None:
        if index >= len(self._rows):  # an entry that arrives after its card was removed
            return
        scene = self._with((*self._rows[:index], row, *self._rows[index + 1 :]))
        self._editing = True
        self._live.set(scene)
        self._editing = False

    def _remove(self, index: int) -> None:
        if len(self._rows) == 1:
            raise ScenarioError("A side needs someone on it. Add another creature first.")
        if index < len(self._rows):
            self._undo.apply(
                f"Removed {self._rows[index].name}", self._with(self._rows[:index] + self._rows[index + 1 :])
            )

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
        if self._add(scenario_file.creature({"monster": monster.title})):
            self._cards[len(self._rows) - 1].describe(monster)

    def _split_rows(self) -> None:
        rows = tuple(
            evolve(row, name=name[-MAX_NAME:].strip(), count=1) for row in self._rows for name in row.names
        )
        self._live.set(self._with(rows))
