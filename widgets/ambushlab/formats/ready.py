"""Ready scenes, for the dashboard and the lessons."""

from functools import cache
from importlib.resources import files

from ambushlab.formats.scenario_file import loads
from ambushlab.model.scenario import Scenario

TITLES = {
    "road": "Goblins on the road",
    "night-camp": "A camp at night",
    "bait": "Bait in the road",
    "mimic": "The chest is a mimic",
    "camp": "The party creeps up on a camp",
    "wolves": "Wolves at night",
    "assassin": "The assassin",
    "bugbear": "A bugbear behind the door",
    "kobolds": "A crowd of kobolds",
}


@cache
def ready(name: str) -> Scenario:
    return loads((files("ambushlab.formats") / "scenes" / f"{name}.toml").read_bytes()).scenario
