"""One row of a side, as a form with every key of the scenario file."""

from collections.abc import Callable
from functools import partial

from attrs import evolve, fields_dict
from ipywidgets import Text, Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.bestiary import Monster
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.frames import Fields, Frame, field
from ambushlab.panels.kit.layout import box, button, descendants, flag, fold, html, problem, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.monster_picker import monster_picker
from ambushlab.panels.scene_controls import ROLLS
from ambushlab.rules.creature import Creature
from ambushlab.text.checks import MissingKey, ScenarioError
from ambushlab.text.keys import build, table_of

TYPED = {
    "name": "Name",
    "count": "How many",
    "initiative": "Initiative",
    "stealth": "Stealth",
    "perception": "Perception",
    "armor_class": "Armour class",
    "hit_points": "Hit points",
    "passive_perception": "Passive Perception",
    "investigation": "Investigation",
    "attack_bonus": "To hit",
    "damage": "Damage",
    "attacks": "Attacks a turn",
    "sneak_attack": "Sneak Attack",
    "surprise_attack": "Surprise Attack",
}
_YES_OR_NO = {False: "No", True: "Yes"}
PICKED: dict[str, tuple[str, controls.Options]] = {
    "shared_initiative": ("Shared initiative", _YES_OR_NO),
    "initiative_roll": ("Initiative roll", ROLLS),
    "stealth_roll": ("Stealth roll", ROLLS),
    "perception_roll": ("Perception roll", ROLLS),
    "looking_out": ("Looking out", _YES_OR_NO),
    "alert": ("Alert feat", _YES_OR_NO),
    "assassinate": ("Assassinate", _YES_OR_NO),
}
_UP_FRONT = 7  # of the typed keys; the rest are folded away
_HINTS = {
    "passive_perception": "automatic",
    "damage": "such as 1d6+2",
    "sneak_attack": "dice",
    "surprise_attack": "dice",
}
_PAIR = ("armor_class", "hit_points")  # saved together or not at all
_DIGITS = ("count", "armor_class", "hit_points", "attacks")  # a phone's number pad has no minus sign


class CreatureCard:
    """`save` offers the scenario a new row, or none in place of this one, and may refuse it."""

    def __init__(self, row: Creature, save: Callable[["CreatureCard", Creature | None, str], None]) -> None:
        self.row, self._save, self._owner = Live(row), partial(save, self), ""
        self._typed = Live[dict[str, str]]({})  # entries that the scenario has not yet accepted
        self._trouble, self._about, self._senses = html(), html(), Live("")
        passive = text(
            self.row, lambda row: tag("p.al-note", "Passive Perception ", tag("b", str(row.passive)))
        )
        front = box("al-fields", self._fields(list(TYPED)[:_UP_FRONT]), passive)
        remove = button("Remove", self._remove, "al-remove")
        more = box("al-stack", fold("Attacks, feats and more", self.row, self._more), remove)
        self.widget = box("al-card", front, self._trouble, self._about, self._keen_senses(), more)

    def stand_at(self, owner: str) -> None:
        """Tell the controls whose they are, so that a reload gives each one back its own entry."""
        self._owner = owner
        self._own(self.widget)

    def become(self, monster: Monster) -> None:
        kept = {"count": self.row.value.count, "shared_initiative": self.row.value.shared_initiative}
        self.reset()
        self._save(
            scenario_file.creature({"monster": monster.title, **kept}),
            f"Filled in from the SRD: {monster.title}",
        )
        self.describe(monster)

    def reset(self) -> None:
        """Forget what belonged to the creature that this card showed before."""
        self._trouble.value, self._about.value = "", ""
        self._typed.set({})
        self._senses.set("")

    def describe(self, monster: Monster) -> None:
        self._about.value = tag("p.al-note", f"{monster.title}, SRD {monster.srd}. {monster.note}")
        self._senses.set(monster.keen_senses)

    def _own(self, widget: Widget) -> Widget:
        for each in descendants(widget):
            if isinstance(each, Frame):
                each.owner = self._owner
        return widget

    def _remove(self) -> None:
        try:
            self._save(None, f"Removed {self.row.value.name}")
        except ScenarioError as error:
            self._trouble.value = problem(str(error))

    def _entry(self, key: str) -> str:
        return str((table_of(self.row.value) | self._typed.value).get(key, ""))

    def _fields(self, keys: list[str]) -> Fields:
        fields = {key: self._field(key) for key in keys}
        frame = Fields(children=list(fields.values()), digits=[TYPED[key] for key in _DIGITS])

        def fill(_: object) -> None:
            frame.unsaved = [TYPED[key] for key in self._typed.value]
            for key, each in fields.items():
                each.value = self._entry(key)

        self.row.watch(fill)
        self._typed.watch(fill)
        return frame

    def _field(self, key: str) -> Text:
        default = fields_dict(Creature)[key].default
        widget = field(
            TYPED[key], self._entry(key), _HINTS.get(key, str(default) if type(default) is int else "")
        )
        widget.observe(reported()(lambda change: self._entered(key, change.new)), "value")
        flag(widget, "al-double", key == "name")
        return widget

    def _entered(self, key: str, typed: str) -> None:
        """Every good entry is saved. A bad one gets its message, and stays in its field to be mended."""
        if typed == self._entry(key):
            return
        self._typed.set(self._typed.value | {key: typed})
        together = [[key] for key in self._typed.value if key not in _PAIR] + [list(_PAIR)]
        messages = [self._try_to_save(keys) for keys in together]
        self._trouble.value = next(filter(None, messages), "")

    def _try_to_save(self, keys: list[str]) -> str:
        table = table_of(self.row.value) | {key: self._entry(key) for key in keys}
        filled = {key: value for key, value in table.items() if key == "name" or str(value).strip()}
        try:
            self._save(build(Creature, filled), "")
        except ScenarioError as error:
            return _message(error)
        self._typed.set({key: typed for key, typed in self._typed.value.items() if key not in keys})
        return ""

    def _more(self, view: Live[Creature]) -> Widget:
        def menu(key: str, label: str, options: controls.Options) -> Widget:
            return controls.menu(
                view, label, options, lambda row: getattr(row, key), lambda row, to: evolve(row, **{key: to})
            )

        menus = (menu(key, *words) for key, words in PICKED.items())
        fields = box("al-fields al-wide", self._fields(list(TYPED)[_UP_FRONT:]), *menus)
        return self._own(box("al-stack", fields, monster_picker("Replace with an SRD monster", self.become)))

    def _keen_senses(self) -> Widget:
        def switch(senses: str) -> Widget:
            return controls.switch(
                self.row,
                f"Keen senses ({senses})",
                {False: "Does not help here", True: "Gives advantage"},
                lambda row: row.perception_roll == "advantage",
                lambda row, keen: evolve(row, perception_roll="advantage" if keen else "normal"),
            )

        holder = box("al-stack")
        self._senses.watch(
            lambda senses: setattr(holder, "children", [self._own(switch(senses))] if senses else [])
        )
        return holder


def _message(error: ScenarioError) -> str:
    """The model's error, with the form's name for the key."""
    if isinstance(error, MissingKey) and error.key in _PAIR:  # as it is between typing the one and the other
        return tag("p.al-hint", "Armour class and hit points count once both are filled in.")
    return problem(f"{TYPED[error.key]} {error.problem}" if error.key in TYPED else str(error))
