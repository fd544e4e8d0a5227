"""One row of a side, as a form with every key of the scenario file."""

from collections.abc import Callable
from functools import partial

from attrs import evolve, fields_dict
from ipywidgets import Text, Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.bestiary import Monster
from ambushlab.formats.typed import build, table_of
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.faults import reported
from ambushlab.panels.kit.layout import box, button, flag, fold, html, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.monster_picker import monster_picker
from ambushlab.panels.scene_controls import ROLLS
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.scenario import Creature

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
_DIGITS = ("count", "armor_class", "hit_points", "attacks")  # a phone's number pad has no minus sign


class CreatureCard(Live[Creature]):
    """`set` offers a row to the scenario, which may refuse it; `show` takes one from the scenario."""

    def __init__(self, row: Creature, save: Callable[["CreatureCard", Creature | None, str], None]) -> None:
        super().__init__(row)
        self._save, self._fields, self._filling = partial(save, self), dict[str, Text](), False
        self._typed: dict[str, str] = {}  # entries that the scenario has not yet accepted
        self._trouble, self._about, self._senses = html(), html(), Live("")
        passive = text(self, lambda row: tag("p.al-note", "Passive Perception ", tag("b", str(row.passive))))
        front = box("al-fields", *map(self._field, list(TYPED)[:_UP_FRONT]), passive)
        keen = self._keen_senses()
        remove = button(
            "Remove",
            lambda: self._attempt(lambda: self._save(None, f"Removed {self.value.name}")),
            "al-remove",
        )
        more = box("al-stack", fold("Attacks, feats and more", self, self._more), remove)
        self.widget = box("al-card", front, self._trouble, self._about, keen, more)
        self.watch(self._fill)

    def set(self, value: Creature, loss: str = "") -> None:
        self._attempt(lambda: self._save(value, loss))

    def show(self, row: Creature) -> None:
        self._take(row)

    def become(self, monster: Monster) -> None:
        kept = {"count": self.value.count, "shared_initiative": self.value.shared_initiative}
        self.reset()
        self._save(
            scenario_file.creature({"monster": monster.title, **kept}),
            f"Filled in from the SRD: {monster.title}",
        )
        self.describe(monster)

    def reset(self) -> None:
        """Forget what belonged to the creature that this card showed before."""
        self._typed, self._trouble.value, self._about.value = {}, "", ""
        self._senses.set("")
        self._fill(self.value)

    def describe(self, monster: Monster) -> None:
        self._about.value = tag("p.al-note", f"{monster.title}, SRD {monster.srd}. {monster.note}")
        self._senses.set(monster.keen_senses)

    def _attempt(self, change: Callable[[], None]) -> None:
        """Bad input gets its message here, and stays in its field to be mended."""
        try:
            change()
        except ScenarioError as error:
            self._trouble.value = _message(str(error))
        else:
            self._trouble.value = self._trouble.value if self._typed else ""

    def _field(self, key: str) -> Text:
        default = fields_dict(Creature)[key].default
        hint = _HINTS.get(key, str(default) if isinstance(default, int) else "")
        entry = str(table_of(self.value).get(key, ""))
        field = self._fields[key] = Text(
            entry, description=TYPED[key], placeholder=hint, continuous_update=False
        )
        field.observe(reported()(lambda change: self._entered(key, change.new)), "value")
        flag(field, "al-digits", key in _DIGITS)
        flag(field, "al-double", key == "name")
        return field

    def _entered(self, key: str, typed: str) -> None:
        if self._filling:
            return
        self._typed[key] = typed
        self._attempt(self._save_typed)

    def _save_typed(self) -> None:
        """Every good entry is saved, even while another waits to be mended."""
        pair = [key for key in ("armor_class", "hit_points") if key in self._typed]
        failure = None
        for keys in [[key] for key in self._typed if key not in pair] + [pair] * bool(pair):
            table = table_of(self.value) | {key: self._typed[key] for key in keys}
            filled = {key: value for key, value in table.items() if key == "name" or str(value).strip()}
            try:
                self._save(build(Creature, filled), "")
            except ScenarioError as error:
                failure = failure or error
            else:
                self._typed = {key: typed for key, typed in self._typed.items() if key not in keys}
        if failure:
            raise failure

    def _fill(self, row: Creature) -> None:
        self._filling, entries = True, table_of(row) | self._typed
        for key, field in self._fields.items():
            field.value = str(entries.get(key, ""))
        self._filling = False

    def _more(self, view: Live[Creature]) -> Widget:
        def menu(key: str, label: str, options: controls.Options) -> Widget:
            return controls.menu(
                view, label, options, lambda row: getattr(row, key), lambda row, to: evolve(row, **{key: to})
            )

        typed = map(self._field, list(TYPED)[_UP_FRONT:])
        fields = box("al-fields al-wide", *typed, *(menu(key, *words) for key, words in PICKED.items()))
        return box("al-stack", fields, monster_picker("Replace with an SRD monster", self.become))

    def _keen_senses(self) -> Widget:
        widget = controls.switch(
            self,
            "",
            {False: "Does not help here", True: "Gives advantage"},
            lambda row: row.perception_roll == "advantage",
            lambda row, keen: evolve(row, perception_roll="advantage" if keen else "normal"),
        )
        self._senses.watch(lambda senses: setattr(widget, "description", f"Keen senses ({senses})"))
        self._senses.watch(lambda senses: show(widget, bool(senses)))
        return widget


def _message(error: str) -> str:
    """The model's error, with the form's name for the key."""
    key, _, rest = error.partition(" ")
    if rest.startswith("is missing"):  # the usual state between typing one of the pair and the other
        return tag("p.al-hint", "Armour class and hit points count once both are filled in.")
    return problem(f"{TYPED.get(key, key)} {rest}")
