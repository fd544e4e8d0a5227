"""Both sides, creature by creature; ready scenes; and the scenario file in and out."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.ready import TITLES, ready
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Download, Upload
from ambushlab.panels.kit.layout import box, button, html, problem
from ambushlab.panels.kit.live import Live
from ambushlab.panels.side_editor import SideEditor
from ambushlab.panels.undo import Undo
from ambushlab.rules.scenario import MAX_HOUSE_RULES
from ambushlab.scene import edits
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError


def my_party(undo: Undo, live: Live[Scene]) -> Widget:
    trouble = html()
    live.watch(lambda _: setattr(trouble, "value", ""))

    def take(name: str, data: bytes) -> None:
        try:
            _open(undo, live.value, scenario_file.loads(data, over=live.value), f"Opened {name}")
            trouble.value = ""
        except ScenarioError as error:
            trouble.value = problem(f"{name}: {error}")

    def load(_: Scene, name: str) -> Scene:
        if name:
            load_ready(undo, live.value, name)
        return live.value

    def loaded(scene: Scene) -> str:
        return next((name for name in TITLES if ready(name).rows == scene.scenario.rows), "")

    files = box(
        "al-row",
        Download("Download file", "ambush.toml", lambda: scenario_file.dumps(live.value)),
        Upload("Upload file", scenario_file.MAX_BYTES + 1, take),
        button("Swap sides", lambda: live.set(live.value.showing(edits.swapped(live.value.scenario)))),
    )
    scenes = controls.menu(live, "Ready scenes", {"": "Choose one…"} | TITLES, loaded, load)
    sides = (SideEditor(live, undo, is_party).widget for is_party in (True, False))
    return box("al-stack", box("al-pair", scenes, files), trouble, box("al-pair", *sides))


def load_ready(undo: Undo, now: Scene, name: str) -> None:
    scenario = evolve(ready(name), house_rules=now.scenario.house_rules)
    undo.open(now.showing(scenario), f"Loaded “{TITLES[name]}”")


def _open(undo: Undo, now: Scene, file: Scene, said: str) -> None:
    """The GM's house rules stay beside the file's, as far as their names and the limit allow."""
    ours, theirs = now.scenario.house_rules, file.scenario.house_rules
    rules = (*theirs, *(rule for rule in ours if rule.name not in file.scenario.variants))[:MAX_HOUSE_RULES]
    for verb, which in ("Kept", rules[len(theirs) :]), ("Dropped", [r for r in ours if r not in rules]):
        if which:
            names = ", ".join(f"“{rule.name}”" for rule in which)
            said += f". {verb} your house {'rule' if len(which) == 1 else 'rules'} {names}"
    undo.open(file.showing(evolve(file.scenario, house_rules=rules)), said)
