"""Ready scenes, and the scenario file in and out."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.formats import scenario_file
from ambushlab.formats.ready import TITLES, ready
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.browser import Download, Upload
from ambushlab.panels.kit.layout import box, html, problem
from ambushlab.panels.kit.live import Live
from ambushlab.panels.tonight.saved_party import is_an_example
from ambushlab.panels.undo import Undo
from ambushlab.rules.creature import Rows
from ambushlab.rules.scenario import MAX_HOUSE_RULES, Scenario
from ambushlab.scene.party import party_of, with_party
from ambushlab.scene.scene import Scene
from ambushlab.text.checks import ScenarioError


def ready_scenes(undo: Undo, live: Live[Scene]) -> Widget:
    def load(now: Scene, name: str) -> Scene:
        if name:
            scenario = evolve(_for(party_of(now.scenario), name), house_rules=now.scenario.house_rules)
            undo.open(now.showing(scenario), f"Loaded “{TITLES[name]}”")
        return live.value

    def loaded(scene: Scene) -> str:
        party = party_of(scene.scenario)
        now = evolve(scene.scenario, house_rules=())
        return next((name for name in TITLES if now == _for(party, name)), "")

    return controls.menu(live, "Or start from a ready scene", {"": "Choose one…"} | TITLES, loaded, load)


def _for(party: Rows, name: str) -> Scenario:
    """A GM's own party stays; an example gives way to the scene's."""
    return ready(name) if is_an_example(party) else with_party(ready(name), party)


def files(undo: Undo, live: Live[Scene]) -> Widget:
    trouble = html()
    live.watch(lambda _: setattr(trouble, "value", ""))

    def take(name: str, data: bytes) -> None:
        try:
            _open(undo, live.value, scenario_file.loads(data, over=live.value), f"Opened {name}")
            trouble.value = ""
        except ScenarioError as error:
            trouble.value = problem(f"{name}: {error}")

    download = Download("Download file", "ambush.toml", lambda: scenario_file.dumps(live.value))
    return box(
        "al-stack", box("al-row", download, Upload("Upload file", scenario_file.MAX_BYTES + 1, take)), trouble
    )


def _open(undo: Undo, now: Scene, file: Scene, said: str) -> None:
    """The GM's house rules stay beside the file's, as far as their names and the limit allow."""
    ours, theirs = now.scenario.house_rules, file.scenario.house_rules
    rules = (*theirs, *(rule for rule in ours if rule.name not in file.scenario.variants))[:MAX_HOUSE_RULES]
    for verb, which in ("Kept", rules[len(theirs) :]), ("Dropped", [r for r in ours if r not in rules]):
        if which:
            names = ", ".join(f"“{rule.name}”" for rule in which)
            said += f". {verb} your house {'rule' if len(which) == 1 else 'rules'} {names}"
    undo.open(file.showing(evolve(file.scenario, house_rules=rules)), said)
