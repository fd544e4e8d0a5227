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
from ambushlab.rules import edits
from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.scene import Scene


def my_party(live: Live[Scene]) -> Widget:
    trouble = html()
    live.watch(lambda _: setattr(trouble, "value", ""))

    def take(name: str, data: bytes) -> None:
        try:
            live.set(live.value.showing(scenario_file.loads(data)), f"Opened {name}")
            trouble.value = ""
        except ScenarioError as error:
            trouble.value = problem(f"{name}: {error}")

    def load(_: Scene, name: str) -> Scene:
        if name:
            load_ready(live, name)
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
    sides = box("al-pair", SideEditor(live, is_party=True).widget, SideEditor(live, is_party=False).widget)
    return box("al-stack", box("al-pair", scenes, files), trouble, sides)


def load_ready(live: Live[Scene], name: str) -> None:
    scenario = evolve(ready(name), house_rules=live.value.scenario.house_rules)
    live.set(live.value.showing(scenario), f"Loaded “{TITLES[name]}”")
