"""One row of a side: a line that says how it stands tonight, and opens on every key of the scenario file."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats import monster_rows
from ambushlab.formats.asked_for import Offer
from ambushlab.formats.bestiary import Monster
from ambushlab.panels.fight_view import token
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.form import YES_OR_NO, Form, Typed
from ambushlab.panels.kit.frames import Fold
from ambushlab.panels.kit.layout import box, button, fold, html, opened_by, owned
from ambushlab.panels.kit.live import Live, derived
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.scene_controls import ROLLS
from ambushlab.panels.tonight.attack_editor import AttackEditor
from ambushlab.panels.tonight.monster_picker import monster_picker
from ambushlab.rules.creature import Creature
from ambushlab.rules.scenario import Scenario, Side
from ambushlab.text.direction import left_to_right
from ambushlab.text.numbers import sentences, signed, that_hold
from ambushlab.words import sides

_FRONT = {
    "name": Typed("Name", wide=True),
    "count": Typed("How many", digits=True),
    "initiative": Typed("Initiative"),
    "stealth": Typed("Stealth"),
    "perception": Typed("Perception"),
    "armor_class": Typed("Armour class", digits=True),
    "hit_points": Typed("Hit points", digits=True),
    "saving_throw": Typed("Con save"),
}
_HARM = {
    "sneak_attack": Typed("Sneak Attack", "dice"),
    "surprise_attack": Typed("Surprise Attack", "dice"),
    "opening_damage": Typed("Extra damage if the foe has had no turn", "dice"),
    "left_out": Typed("Left out of the figures", "such as spells"),
}
_SKILLS = {
    "passive_perception": Typed("Passive Perception", "automatic"),
    "investigation": Typed("Investigation"),
    "stealth_dice": Typed("Dice added to Stealth", "such as 1d4"),
    "initiative_dice": Typed("Dice added to initiative", "such as 1d8"),
    "spot_dc": Typed("Fixed total to spot it", "rolls Stealth", digits=True),
    "proficiency": Typed("Proficiency bonus", digits=True),
}
TYPED = _FRONT | _HARM | _SKILLS
_SNEAK_NEEDS = {"advantage": "Advantage", "advantage-or-ally": "Advantage or an ally", "ally": "An ally"}
HARM_MENUS: dict[str, tuple[str, controls.Options]] = {
    "sneak_needs": ("Sneak Attack needs", _SNEAK_NEEDS),
    "pack_tactics": ("Pack Tactics", YES_OR_NO),
    "assassinate": ("Assassinate", YES_OR_NO),
}
SKILL_MENUS: dict[str, tuple[str, controls.Options]] = {
    "shared_initiative": ("Shared initiative", YES_OR_NO),
    "initiative_roll": ("Initiative roll", ROLLS),
    "stealth_roll": ("Stealth roll", ROLLS),
    "perception_roll": ("Perception roll", ROLLS),
    "darkvision": ("Darkvision", YES_OR_NO),
    "reliable_talent": ("Reliable Talent", YES_OR_NO),
    "forewarned": ("Forewarned", YES_OR_NO),
}
_ALERT = {
    "": "No",
    "included": "Yes, and the Initiative above includes its bonus",
    "added": "Yes: add its bonus to Initiative",
}
_WATCH = {"awake": "Awake", "watch": "On watch", "asleep": "Asleep"}


class CreatureCard:
    """`save` offers the scenario a new row, or none in place of this one, and may refuse it."""

    def __init__(self, row: Creature, save: Callable[["CreatureCard", Creature | None, str], None]) -> None:
        self.row, self.owner, self._save = Live(row), Live("new"), partial(save, self)
        self._form = Form(
            self.row, lambda row: self._save(row, ""), TYPED, pair=("armor_class", "hit_points")
        )
        self._attacks: AttackEditor | None = None
        self._token, self._toggle = html(), Fold()
        self._states = {
            "ambushers": self._form.menu("hiding", "Tonight it", sides.HIDING),
            "defenders": self._watch(),
        }
        self._line = box("al-line")
        for part in self._toggle, *self._states.values():
            owned(self.owner, part)
        self.widget = box("al-card", self._line, opened_by(self._toggle, self.row, lambda _: self._detail()))

    def stand(self, scenario: Scenario, side: Side, row: Creature) -> None:
        self.row.set(row)
        self._token.value = token(scenario, side, row)
        self._toggle.description = left_to_right(sides.dated(row))
        self._toggle.detail = _figures(scenario, side, row)
        self._line.children = [self._token, self._toggle, self._states[side]]

    def open(self, is_open: bool) -> None:
        self._toggle.value = is_open

    def reset(self) -> None:
        """Forget what was half typed for the creature that this card showed before."""
        self._form.reset()
        if self._attacks:
            self._attacks.reset()

    def become(self, offer: Offer) -> None:
        kept = {key: getattr(self.row.value, key) for key in ("count", "shared_initiative")}
        self.reset()
        self._save(evolve(offer.row, **kept), f"Filled in as {offer.title}")

    def _watch(self) -> Widget:
        return self._form.choice(
            "Tonight it is",
            _WATCH,
            lambda row: "asleep" if row.asleep else "watch" if row.looking_out else "awake",
            lambda row, to: evolve(row, asleep=to == "asleep", looking_out=to == "watch"),
        )

    def _detail(self) -> Widget:
        from_the_book = box("al-stack al-tight")
        monster = derived(self.row, monster_rows.monster_of)
        monster.watch(lambda now: setattr(from_the_book, "children", self._stat_block(now) if now else []))
        remove = button("", lambda: self._save(None, f"Removed {self.row.value.name}"), "al-remove")
        self.row.watch(lambda row: setattr(remove, "description", left_to_right(f"Remove {row.name}")))
        return owned(
            self.owner,
            box(
                "al-stack al-tight",
                box("al-fields", self._form.fields(*_FRONT)),
                self._form.trouble,
                from_the_book,
                fold("Attacks", self.row, lambda _: self._harm()),
                fold("Feats, senses and more", self.row, lambda _: self._skills()),
                remove,
            ),
        )

    def _stat_block(self, monster: Monster) -> list[Widget]:
        """The choices that it leaves to the GM."""
        form, turns, menus = self._form, monster_rows.turns(monster), []
        if len(turns) > 1:
            menus.append(
                form.choice(
                    "Fights with",
                    {name: name for name in turns},
                    lambda row: next((name for name, turn in turns.items() if turn == row.turn), None),
                    lambda row, name: row.with_turn(turns[name]),
                )
            )
        if monster.hiding:
            hides = partial(monster_rows.hides_its_way, monster)
            change = partial(monster_rows.with_hiding, monster)
            menus.append(
                form.choice(monster.hiding.trait, {True: "In use", False: "Not here"}, hides, change)
            )
        if monster.keen_senses:
            keen = {"normal": "No help here", "advantage": "Gives advantage"}
            menus.append(form.menu("perception_roll", f"Keen senses ({monster.keen_senses})", keen))
        note = html(tag("p.al-note", sentences(f"From SRD {monster.srd}: {monster.dated}.", monster.note)))
        return [owned(self.owner, box("al-fields al-wide", *menus)), note]

    def _harm(self) -> Widget:
        self._attacks = AttackEditor(self.row, self._save, self.owner)
        menus = (self._form.menu(key, *words) for key, words in HARM_MENUS.items())
        extras = box("al-fields al-wide", self._form.fields(*_HARM), *menus)
        return owned(self.owner, box("al-stack", self._attacks.widget, extras))

    def _skills(self) -> Widget:
        alert = self._form.choice(
            "Alert feat",
            _ALERT,
            lambda row: row.alert_bonus if row.alert else "",
            lambda row, to: evolve(row, alert=bool(to), alert_bonus=to or "included"),
        )
        menus = (self._form.menu(key, *words) for key, words in SKILL_MENUS.items())
        fields = box("al-fields al-wide", self._form.fields(*_SKILLS), *menus)
        replace = monster_picker("Replace with a monster or class", "such as wolf, or rogue 3", self.become)
        return owned(self.owner, box("al-stack", alert, fields, replace))


def _figures(scenario: Scenario, side: Side, row: Creature) -> str:
    monster = monster_rows.monster_of(row)
    trait = (
        monster.hiding.trait
        if monster and monster.hiding and monster_rows.hides_its_way(monster, row)
        else ""
    )
    figures = {
        trait: trait and side == "ambushers",
        f"Stealth {signed(row.stealth)}": side == "ambushers" and not trait,
        f"Passive {scenario.passive(row)}": side == "defenders",
        f"{row.hit_points} hp": row.hit_points,
        "no damage given": side == "ambushers" and not row.attacks_made,
    }
    return ", ".join(that_hold(figures))
