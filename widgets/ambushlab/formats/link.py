"""A scene as the query of a link. Every link ever made must keep opening: see docs/formats.md."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ambushlab.formats import scenario_file
from ambushlab.formats.typed import inside, table_of, whole_number
from ambushlab.rules import edits
from ambushlab.rules.checks import ScenarioError, require_choice, shown
from ambushlab.rules.scenario import Creature, Scenario
from ambushlab.rules.scene import Scene

MAX_BYTES = 8000
LOCAL = "http://localhost:8866/"  # where `ambushlab` serves
# What a readable link leaves unsaid. Changing it would change the meaning of links already posted.
OPENING = Scenario(
    (Creature("Goblin", count=4, initiative=2, stealth=6),),
    (Creature("Adventurer", count=4, shared_initiative=False, initiative=2, perception=2),),
)
_VERSION = "1"
_SWITCHES = {"ambushers": ("monsters", "party"), "rolls": ("shared", "each"), "hidden": ("no", "yes")}
_CHOICES = ("variant", "versus", "success")
_KEYS = ("scene", *edits.DIALS, *_SWITCHES, *_CHOICES)


def to_query(scene: Scene) -> str:
    """Readable if that says everything about the scene, and packed otherwise."""
    scenario = scene.scenario
    flipped = {
        "ambushers": scenario.party == "ambushers",
        "rolls": not scenario.side(scenario.monsters)[0].shared_initiative,
        "hidden": scenario.rulings.ambush_granted,
    }
    choices = {key: value for key, value in table_of(scene).items() if key in _CHOICES}
    readable = {name: str(dial(scenario).value) for name, dial in edits.DIALS.items()}
    readable |= {key: _SWITCHES[key][1] for key in _SWITCHES if flipped[key]}
    if _adjusted(OPENING, readable) == scenario:
        return urlencode(readable | choices)
    payload = json.dumps({"scenario": scenario_file.to_table(scenario), **choices}, separators=(",", ":"))
    # Base 32 is letters and digits alone, which no forum rewrites; zlib ends with its own checksum.
    query = f"scene={_VERSION}{b32encode(zlib.compress(payload.encode(), 9)).decode().rstrip('=').lower()}"
    if len(query) > MAX_BYTES:
        raise ScenarioError(
            f"This scene is too large for a link ({MAX_BYTES // 1000} kB). Keep it as a file."
        )
    return query


def from_query(query: str) -> Scene | None:
    """None if the query says nothing about a scene."""
    if len(query) > MAX_BYTES:
        raise ScenarioError(f"The link is over {MAX_BYTES // 1000} kB, which is more than any scene needs.")
    if not (values := _known_values(query)):
        return None
    scene = _unpacked(values["scene"]) if "scene" in values else Scene(OPENING)
    chosen = {key: values[key] for key in _CHOICES if key in values}
    return _scene(_adjusted(scene.scenario, values), table_of(scene) | chosen)


def from_link(link: str) -> Scene:
    """A whole address, a Binder launch link included. It is only read, never fetched."""
    query = link.strip().partition("#")[0].partition("?")[2]
    inner = dict(parse_qsl(query[: 3 * MAX_BYTES])).get("urlpath")
    with inside("The link"):
        scene = from_query(query if inner is None else inner.partition("?")[2])
        if scene is None and query and inner is None:
            raise ScenarioError("it names no scene. Copy the whole link from Share.")
    return scene or Scene(OPENING)


def _known_values(query: str) -> dict[str, str]:
    values: dict[str, str] = {}
    # Forums glue the end of a sentence onto a link, and some show & as &amp;.
    for typed, value in parse_qsl(query.rstrip(".,)").replace("&amp;", "&"), keep_blank_values=True):
        key = typed.strip().lower()
        if key in _KEYS:
            if values.setdefault(key, value.strip()) != value.strip():
                raise ScenarioError(f"{key} is given twice, with different values. Keep one.")
        elif close := get_close_matches("variant" if key == "rule" else key, _KEYS, n=1, cutoff=0.78):
            raise ScenarioError(f"There is no key {shown(typed)}. Did you mean {close[0]}?")
    return values


def _adjusted(scenario: Scenario, values: dict[str, str]) -> Scenario:
    switched = {key: values[key].lower() for key in _SWITCHES if key in values}
    for key, word in switched.items():
        require_choice(key, word, _SWITCHES[key])
    if "ambushers" in switched and (switched["ambushers"] == "party") != (scenario.party == "ambushers"):
        scenario = edits.swapped(scenario)
    if "rolls" in switched:
        scenario = edits.with_all(
            scenario, scenario.monsters, shared_initiative=switched["rolls"] == "shared"
        )
    if "hidden" in switched:
        scenario = edits.with_rulings(scenario, ambush_granted=switched["hidden"] == "yes")
    for key in filter(values.__contains__, edits.DIALS):
        dial, number = edits.DIALS[key](scenario), whole_number(values[key])
        if not isinstance(number, int) or number not in dial.possible:
            limits = f"from {dial.possible[0]} to {dial.possible[-1]}"
            raise ScenarioError(f"{key} is {shown(number)}. Use a whole number {limits}.")
        scenario = dial.turned(number)
    return scenario


def _unpacked(packed: str) -> Scene:
    version, body = packed[:1], packed[1:]
    if version != _VERSION and re.fullmatch(r"[2-9][a-z2-7]{20,}", packed.lower()):
        raise ScenarioError(f"The scene is in format {version}, which needs a newer Ambush Lab.")
    damaged = ScenarioError("The scene in this link is cut off or damaged. Copy the whole link again.")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(
            b32decode(body + "=" * (-len(body) % 8), True), scenario_file.MAX_BYTES + 1
        )
        payload = json.loads(data) if inflater.eof and version == _VERSION else None
    except (ValueError, zlib.error, RecursionError):
        raise damaged from None
    if len(data) > scenario_file.MAX_BYTES:
        raise ScenarioError(
            f"The link unpacks to over {scenario_file.MAX_BYTES // 1000} kB, the limit for a scene."
        )
    if not isinstance(payload, dict):
        raise damaged
    return _scene(scenario_file.from_table(payload.get("scenario")), payload)


def _scene(scenario: Scenario, choices: dict[str, object]) -> Scene:
    def chosen(value: object) -> Any:
        """A house rule goes by its exact name; the rest can be typed in any case."""
        return value if str(value) in scenario.variants else str(value).lower()

    return Scene(scenario, **{key: chosen(choices[key]) for key in _CHOICES if key in choices})
