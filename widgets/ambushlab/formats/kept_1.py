"""Version 1 of what a tab kept, in today's form. It held scenes as links, and knew controls by label."""

import json
import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from attrs import evolve

from ambushlab.formats import link, scenario_file
from ambushlab.formats.characters import LEVELS
from ambushlab.formats.kept import Damaged, Data, reading
from ambushlab.formats.ready import TITLES, ready
from ambushlab.prep.at_the_table import Asked, AtTheTable
from ambushlab.prep.encounter import Encounter
from ambushlab.prep.history import Edit, History
from ambushlab.prep.member import Members
from ambushlab.prep.picks import Picks
from ambushlab.prep.prep import Prep
from ambushlab.prep.running_fight import RunningFight, Total

_WHAT_IF = ("stealth", "perception", "party", "monsters")
_MOST_TURNS = 1000


class Tab(NamedTuple):
    history: History
    picks: Picks
    entries: Data  # by each control's key


def read_tab(data: Data, party: Members) -> Tab:
    """`party` is the one that the browser has saved."""
    with reading():
        notes = data.get("notes", {})
        now = Prep(_encounter(data["scene"], party), party=party)
        if pinned := notes.get("pin", {}).get("scene"):
            now = evolve(now, pinned=_encounter(pinned, party))
        now = evolve(now, fight=_fight(notes.get("fight", {}), now.encounter))
        past = [
            Edit(str(said), evolve(now, encounter=_encounter(before, party)))
            for said, before, *_ in data["undo"]
        ]
        if ended := _fight(notes.get("fight", {}).get("last", {}), now.encounter):
            past.append(Edit("Ended the fight", evolve(now, fight=ended)))
        history = History(now, tuple(past), notice=past[-1].said if past else "")
        entries = dict(data.get("entries", {}))
        return Tab(history, _picks(entries), _entries(entries, now))


def read_course(data: Data) -> Data:
    """Its controls and questions were known by their labels, and so were their options."""
    course = dict(data)
    for notebook, keys in _labels()["course"].items():
        if not isinstance(lesson := data.get(notebook), dict):
            continue
        controls = {}
        for part in "controls", "answers":
            for label, kept in lesson[part].items() if isinstance(lesson.get(part), dict) else ():
                key, options = keys.get(label, (label, {}))
                controls[key] = options.get(kept, kept) if isinstance(kept, str) else kept
        course[notebook] = {part: each for part, each in lesson.items() if part != "answers"}
        course[notebook]["controls"] = controls
    return course


@cache
def _labels() -> Any:
    return json.loads((files("ambushlab.formats") / "labels_1.json").read_bytes())


def _encounter(query: str, party: Members) -> Encounter:
    """Version 1 did not record what is an example, so this once it is told from its contents."""
    scene = link.from_query(query, limit=scenario_file.MAX_BYTES)
    if scene is None:
        raise Damaged
    encounter = Prep(Encounter.of(scene), party=party).encounter_from(scene)
    examples = [each.side(each.party) for each in (link.OPENING, link.BARE, *map(ready, TITLES))]
    if encounter.whose_party != "hers" and scene.scenario.side(scene.scenario.party) in examples:
        return evolve(encounter, whose_party="example")
    return encounter


def _fight(notes: Data, encounter: Encounter) -> RunningFight | None:
    rolls, fight = notes.get("rolls"), RunningFight(encounter)
    if not rolls:
        return None
    while True:  # each step's totals decide what the next one asks for
        asked = {_roll_name(each, encounter): each.key for each in AtTheTable(fight).asked}
        found = [Total(key, *map(str, rolls[name])) for name, key in asked.items() if name in rolls]
        if (fuller := fight.with_totals(found)) == fight:
            break
        fight = fuller
    for _ in range(0 if AtTheTable(fight).waiting else min(int(notes.get("turn", 0)), _MOST_TURNS)):
        fight = AtTheTable(fight).a_turn_on()
    return fight


def _roll_name(asked: Asked, encounter: Encounter) -> str:
    names = [f"{side} {name}" for side, row in encounter.scene.scenario.sided_rows for name in row.names]
    call, check = asked
    namesakes = names[: call.slot].count(names[call.slot])
    return f"{call.purpose} {call.again} {check.skill} d{check.roll.sides} {names[call.slot]} {namesakes}"


def _picks(entries: Data) -> Picks:
    with suppress(LookupError, TypeError):
        level, what_if = entries.get(" Addtypicalcharactersof", 0), entries.get(" Whatifthischanged", 0)
        return Picks(level=LEVELS[level], what_if=_WHAT_IF[what_if])
    return Picks()


def _entries(entries: Data, prep: Prep) -> Data:
    """Open panels, and what was typed or picked but not yet accepted."""
    encounter, labels = prep.encounter, _labels()
    asked = AtTheTable(prep.fight or RunningFight(encounter)).asked
    rolls = {_roll_name(each, encounter): f"total {each.key}" for each in asked}
    found = {}
    for name, value in entries.items():
        if on_a_card := re.fullmatch(r"(party|monsters) (\d+)( attack \d+)? (.*)", name):
            team, place, attack, label = on_a_card.groups("")
            members = encounter.heroes if team == "party" else encounter.monsters
            # A card's own line was known by its creature's name, and has the member's id for its key.
            key = labels["attack" if attack else "card"].get(label, "")
            for member in members[int(place) :][:1]:
                found[f"{member.id}{attack} {key}".strip()] = value
        elif total := rolls.get(name.rpartition(" ")[0]):
            found[total] = value
        elif keys := [key for pattern, key in labels["page"].items() if re.fullmatch(pattern, name.strip())]:
            found[keys[0]] = value
    return found
