"""Ready scenes, and the scenario file in and out."""

from ipywidgets import Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.ready import TITLES, ready
from ambushlab.model.house_rule import HouseRule
from ambushlab.panels.desk import Desk
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Download, Upload
from ambushlab.panels.kit.layout import box, html, problem
from ambushlab.panels.kit.live import Live, derived
from ambushlab.prep.prep import Prep
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError


def ready_scenes(desk: Desk, prep: Live[Prep]) -> Widget:
    def load(_: str, name: str) -> str:
        if name:
            desk.change(
                desk.now.with_ready_scene(name, ready(name)), f"Loaded “{TITLES[name]}”", announce=True
            )
        return desk.now.encounter.ready_scene

    loaded = derived(prep, lambda now: now.encounter.ready_scene)
    options = {"": "Choose one…"} | TITLES
    return controls.menu(
        loaded,
        "Or start from a ready scene",
        options=options,
        read=lambda name: name,
        write=load,
        key="ready scene",
    )


def files(desk: Desk, prep: Live[Prep]) -> Widget:
    trouble = html()
    prep.watch(lambda _: setattr(trouble, "value", ""))

    def take(name: str, data: bytes) -> None:
        try:
            _open(desk, scenario_file.loads(data, over=desk.now.encounter.scene), name=name)
            trouble.value = ""
        except ScenarioError as error:
            trouble.value = problem(f"{name}: {error}")

    download = Download(
        "Download file", "ambush.toml", make=lambda: scenario_file.dumps(desk.now.encounter.scene)
    )
    upload = Upload("Upload file", scenario_file.MAX_BYTES + 1, take=take)
    return box("al-stack", box("al-row", download, upload), trouble)


def _open(desk: Desk, file: Scene, *, name: str) -> None:
    """The GM's house rules stay beside the file's, as far as their names and the limit allow."""
    own_rules = desk.now.encounter.house_rules
    encounter = desk.now.encounter_from(file).keeping(own_rules)
    kept = [rule for rule in encounter.house_rules if rule not in file.scenario.house_rules]
    dropped = [rule for rule in own_rules if rule not in encounter.house_rules]
    description = f"Opened {name}"
    if kept:
        description += f". Kept {_your_house_rules(kept)}"
    if dropped:
        description += f". Dropped {_your_house_rules(dropped)}"
    desk.change_encounter(encounter, description, announce=True)


def _your_house_rules(rules: list[HouseRule]) -> str:
    noun = "rule" if len(rules) == 1 else "rules"
    names = ", ".join(f"“{rule.name}”" for rule in rules)
    return f"your house {noun} {names}"
