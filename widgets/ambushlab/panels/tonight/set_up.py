"""The party, the monsters and the circumstances."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget

from ambushlab.formats import characters
from ambushlab.formats.asked_for import Offer
from ambushlab.panels import scene_controls
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.layout import box, button, fold, html, show, text
from ambushlab.panels.kit.live import Live, paired
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.tonight.files import files, ready_scenes
from ambushlab.panels.tonight.monster_picker import monster_picker
from ambushlab.panels.tonight.saved_party import SavedParty
from ambushlab.panels.tonight.side_editor import EXAMPLES, SideEditor
from ambushlab.panels.undo import Undo
from ambushlab.scene import edits
from ambushlab.scene.party import is_stand_in, party_of
from ambushlab.scene.scene import Scene


def set_up(undo: Undo, saved: SavedParty, onward: Callable[[], None], live: Live[Scene]) -> Widget:
    circumstances = box(
        "al-stack",
        html(tag("h2", "Circumstances")),
        scene_controls.who_ambushes(live),
        _light(live),
    )
    return box(
        "al-stack",
        box("al-pair", _party(undo, saved, live), box("al-stack", _monsters(undo, live), circumstances)),
        box("al-row al-apart al-onward", files(undo, live), button("See the verdict", onward, "al-primary")),
    )


def _party(undo: Undo, saved: SavedParty, live: Live[Scene]) -> Widget:
    editor, level = SideEditor(live, undo, is_party=True, edited=saved.edited), Live(1)

    def add(offer: Offer) -> None:
        editor.add(offer, in_place_of_all=is_stand_in(party_of(live.value.scenario)))

    def add_class(name: str) -> None:
        add(Offer(name, characters.typical(name, level.value), 1))

    def others(_: Live[Scene]) -> Widget:
        picker = monster_picker("Add a class or a creature", "such as rogue 3, or mastiff", add)
        return box("al-stack", picker, box("al-row", button("Add a blank character", editor.add_blank)))

    def hint(scene: Scene) -> str:
        said = "These adventurers are only an example. Pick a level, then tap each character’s class."
        return tag("p.al-note", said) if is_stand_in(party_of(scene.scenario)) else ""

    split = button("Enter them one by one", editor.split)
    live.watch(lambda _: show(split, any(row.count > 1 for row in editor.rows)))
    levels = {number: f"Level {number}" for number in characters.LEVELS}
    level_menu = controls.menu(level, "Add typical characters of", levels, lambda now: now, lambda _, to: to)
    return box(
        "al-stack al-party",
        _heading(live, "The party", editor),
        box("al-level", controls.remembered(level_menu)),
        box("al-classes", *(button(name, partial(add_class, name)) for name in characters.CLASSES)),
        editor.widget,
        text(live, hint),
        box("al-row", split),
        fold("Add someone else", live, others),
        saved.widget(),
    )


def _monsters(undo: Undo, live: Live[Scene]) -> Widget:
    touched = Live(False)
    editor = SideEditor(live, undo, is_party=False, edited=lambda _: touched.set(True))

    def is_example() -> bool:
        return not touched.value and editor.rows in EXAMPLES

    def more(view: Live[Scene]) -> Widget:
        blank = box("al-row", button("Add a blank monster", editor.add_blank))
        return box("al-stack", blank, scene_controls.monster_rolls(view, undo))

    def hint(_: object) -> str:
        said = "These goblins are only an example. The first monster that you pick takes their place."
        return tag("p.al-note", said) if is_example() else ""

    return box(
        "al-stack al-monsters",
        _heading(live, "The monsters", editor),
        monster_picker("Add monsters", "such as five wolves", lambda offer: editor.add(offer, is_example())),
        editor.widget,
        text(paired(live, touched), hint),
        ready_scenes(undo, live),
        fold("Your own monster, and initiative", live, more),
    )


def _heading(live: Live[Scene], name: str, editor: SideEditor) -> Widget:
    return text(
        live, lambda _: tag("h2", name, " ", tag(f"small.al-name.al-{editor.side}", f"({editor.side})"))
    )


def _light(live: Live[Scene]) -> Widget:
    return scene_controls.scenario_switch(
        live,
        "The light",
        {"bright": "Bright", "dim": "Dim", "dark": "Dark"},
        lambda scenario: scenario.setting.lit,
        lambda scenario, light: edits.with_setting(scenario, light=light, torchlight=False),
    )
