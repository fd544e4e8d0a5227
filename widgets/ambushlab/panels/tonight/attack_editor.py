"""A creature's turn, attack by attack."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget

from ambushlab.model.creature import Attack, Creature
from ambushlab.panels.kit.form import Form, Typed
from ambushlab.panels.kit.layout import box, button, fold, show
from ambushlab.panels.kit.live import Live

TYPED = {
    "name": Typed("Attack", "its name"),
    "attacks": Typed("Times a turn", digits=True),
    "attack_bonus": Typed("To hit"),
    "damage": Typed("Damage", "such as 1d6+2"),
    "save_dc": Typed("Save DC", digits=True),
    "save_damage": Typed("Damage on a failed save", "dice"),
    "advantage_damage": Typed("Extra damage with advantage", "dice"),
}
PICKED = {
    "ranged": ("Reach", {False: "Melee", True: "Ranged"}),
    "save_half": ("On a successful save", {True: "Half damage", False: "None"}),
    "first_turn_only": ("When it is made", {False: "Every turn", True: "First turn only"}),
}


class AttackEditor:
    """`save` offers the scene a changed creature, and says what it has lost, if anything."""

    def __init__(self, row: Live[Creature], save: Callable[[Creature, str], None], key: str) -> None:
        self._row, self._save, self._key, self._holder = row, save, key, box("al-stack")
        self._places: list[tuple[Live[Attack], Form[Attack], Widget]] = []
        self.widget = box("al-stack", self._holder, box("al-row", button("Add an attack", self._add)))
        row.watch(self._follow)

    def reset(self) -> None:
        for _, form, _ in self._places:
            form.reset()

    def _follow(self, row: Creature) -> None:
        turn = row.attack_list
        self._places += [self._place(place, turn[place]) for place in range(len(self._places), len(turn))]
        for (live, _, _), attack in zip(self._places, turn, strict=False):
            live.set(attack)
        self._holder.children = [widget for _, _, widget in self._places[: len(turn)]]

    def _place(self, place: int, attack: Attack) -> tuple[Live[Attack], Form[Attack], Widget]:
        live, key = Live(attack), f"{self._key} attack {place}"
        form = Form(live, partial(self._change, place), typed=TYPED, pair=("save_dc", "save_damage"), key=key)
        front = box("al-fields al-wide", form.fields("name", "attacks", "attack_bonus", "damage"))
        remove = button("Remove attack", partial(self._remove, place), "al-remove")
        self._row.watch(lambda row: show(remove, len(row.attack_list) > 1))

        def more(_: Live[Attack]) -> Widget:
            menus = (form.menu(name, *words) for name, words in PICKED.items())
            return box("al-fields al-wide", form.fields(*list(TYPED)[4:]), *menus)

        extras = fold("Range, save and extras", live, more, key=f"{key} extras")
        return live, form, box("al-attack", front, form.trouble, extras, remove)

    def _change(self, place: int, attack: Attack) -> None:
        turn = self._row.value.attack_list
        if place < len(turn):
            self._save(self._row.value.with_turn([*turn[:place], attack, *turn[place + 1 :]]), "")

    def _add(self) -> None:
        turn = self._row.value.attack_list
        self._save(self._row.value.with_turn([*turn, Attack(attack_bonus=turn[-1].attack_bonus)]), "")

    def _remove(self, place: int) -> None:
        turn = self._row.value.attack_list
        if place < len(turn):
            self.reset()
            self._save(self._row.value.with_turn(turn[:place] + turn[place + 1 :]), "Removed an attack")
