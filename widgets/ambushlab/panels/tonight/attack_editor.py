"""A creature's turn, attack by attack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ipywidgets import Widget

from ambushlab.model.creature import Attack, Creature
from ambushlab.panels.kit.form import Form, Typed
from ambushlab.panels.kit.layout import box, button, fold, show
from ambushlab.panels.kit.live import Live

_FRONT = {
    "name": Typed("Attack", "its name"),
    "attacks": Typed("Times a turn", digits=True),
    "attack_bonus": Typed("To hit"),
    "damage": Typed("Damage", "such as 1d6+2"),
}
_FOLDED = {
    "save_dc": Typed("Save DC", digits=True),
    "save_damage": Typed("Damage on a failed save", "dice"),
    "advantage_damage": Typed("Extra damage with advantage", "dice"),
}
TYPED = _FRONT | _FOLDED
PICKED = {
    "ranged": ("Reach", {False: "Melee", True: "Ranged"}),
    "save_half": ("On a successful save", {True: "Half damage", False: "None"}),
    "first_turn_only": ("When it is made", {False: "Every turn", True: "First turn only"}),
}


class _AttackForm(NamedTuple):
    attack: Live[Attack]
    form: Form[Attack]
    widget: Widget


class AttackEditor:
    """A form for each attack. `save` takes the changed creature, and words for anything that was lost."""

    def __init__(self, row: Live[Creature], save: Callable[[Creature, str], None], *, key: str) -> None:
        self._row = row
        self._save = save
        self._key = key
        self._holder = box("al-stack")
        self._forms: list[_AttackForm] = []  # spare ones are hidden, and used again
        self.widget = box("al-stack", self._holder, box("al-row", button("Add an attack", self._add)))
        row.watch(self._follow)

    def reset(self) -> None:
        for each in self._forms:
            each.form.reset()

    def _follow(self, row: Creature) -> None:
        turn = row.attack_list
        for place, attack in enumerate(turn):
            if place == len(self._forms):
                self._forms.append(self._new_form(place, attack))
            self._forms[place].attack.set(attack)
        self._holder.children = [each.widget for each in self._forms[: len(turn)]]

    def _new_form(self, place: int, attack: Attack) -> _AttackForm:
        live = Live(attack)
        key = f"{self._key} attack {place}"
        form = Form(live, partial(self._change, place), typed=TYPED, pair=("save_dc", "save_damage"), key=key)
        front = box("al-fields al-wide", form.fields(*_FRONT))
        remove = button("Remove attack", partial(self._remove, place), classes="al-remove")
        self._row.watch(lambda row: show(remove, len(row.attack_list) > 1))

        def folded_fields(_: Live[Attack]) -> Widget:
            return box("al-fields al-wide", form.fields(*_FOLDED), *form.menus(PICKED))

        extras = fold("Range, save and extras", live, panel=folded_fields, key=f"{key} extras")
        return _AttackForm(live, form, widget=box("al-attack", front, form.trouble, extras, remove))

    def _change(self, place: int, attack: Attack) -> None:
        turn = list(self._row.value.attack_list)
        if place < len(turn):
            turn[place] = attack
            self._save(self._row.value.with_turn(turn), "")

    def _add(self) -> None:
        turn = self._row.value.attack_list
        self._save(self._row.value.with_turn([*turn, Attack(attack_bonus=turn[-1].attack_bonus)]), "")

    def _remove(self, place: int) -> None:
        turn = list(self._row.value.attack_list)
        if place < len(turn):
            self.reset()
            del turn[place]
            self._save(self._row.value.with_turn(turn), "Removed an attack")
