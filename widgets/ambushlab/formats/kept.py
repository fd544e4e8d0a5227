"""What a browser keeps of the party, the fight and the tab, as plain data. See docs/formats.md."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar, get_args

from attrs import asdict, evolve

from ambushlab.formats import scenario_file
from ambushlab.formats.characters import LEVELS
from ambushlab.model.creature import MAX_SIDE, Creature
from ambushlab.model.house_rule import HouseRule
from ambushlab.model.scenario import SIDES, Rulings, Scenario, Setting
from ambushlab.prep.encounter import Change, Encounter, WayBack, WhoseParty
from ambushlab.prep.history import MAX_STEPS, Edit, History
from ambushlab.prep.member import Member, Members, Part
from ambushlab.prep.picks import Attempt, Picks
from ambushlab.prep.prep import Prep
from ambushlab.prep.running_fight import LateStart, Newcomers, RunningFight, SlotTurn, Total
from ambushlab.scene.dials import DIALS
from ambushlab.scene.scene import CHOICES, Scene
from ambushlab.text.checks import require_choice
from ambushlab.text.keys import build, table_of

Data = dict[str, Any]
Value = TypeVar("Value")
PARTY_VERSION, FIGHT_VERSION, TAB_VERSION = 2, 1, 2
_MAX_UNDO_BYTES = 4 * MAX_STEPS * scenario_file.MAX_BYTES  # a step holds up to four scenes
_MARKS = ("example_monsters", "untouched", "defenders_have_the_spell")


class Damaged(Exception):
    """A browser's storage may hold anything."""


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, zlib.error):
        raise Damaged from None


def party_data(party: Members) -> Data:
    return {"party": [_member_data(member) for member in party]}


def read_party(data: Data) -> tuple[Members, bool]:
    """Every hero who can be read, and whether that is all of them."""
    rows, party = data.get("party"), dict[str, Member]()
    if not isinstance(rows, list):
        return (), False
    for place, row in enumerate(rows[:MAX_SIDE]):
        with suppress(Damaged), reading():
            # Version 1 held the rows alone. Every tab must give them the same ids.
            hero = (
                Member.of(scenario_file.creature(row), f"saved-{place}")
                if data["version"] == 1
                else _member(row)
            )
            if hero.sheet.count + sum(each.sheet.count for each in party.values()) <= MAX_SIDE:
                party[hero.id] = hero.playing_as(Part())
    return tuple(party.values()), len(party) == len(rows)


def fight_data(fight: RunningFight | None) -> Data:
    return {"fight": fight and _fight_data(fight)}


def read_fight(data: Data) -> RunningFight | None:
    with reading():
        return _unless_none(data["fight"], _fight)


def prep_data(prep: Prep) -> Data:
    return {
        **party_data(prep.party),
        **fight_data(prep.fight),
        "encounter": _encounter_data(prep.encounter),
        "trial": prep.trial and {"scenario": table_of(prep.trial.scenario), **prep.trial.choices},
        "pinned": prep.pinned and _encounter_data(prep.pinned),
    }


def undo_text(history: History) -> str:
    """The steps are nearly alike, so they pack to little."""
    steps = [[_edit_text(edit) for edit in edits] for edits in (history.past, history.future)]
    past, future = (f"[{','.join(each)}]" for each in steps)
    return b64encode(zlib.compress(f"[{past},{future}]".encode())).decode()


def read_history(data: Data) -> History:
    """Damage to its Undo costs only that."""
    with reading():
        history = History(_prep(data["prep"]))
    with suppress(Damaged), reading():
        steps = json.loads(zlib.decompressobj().decompress(b64decode(data["undo"]), _MAX_UNDO_BYTES))
        past, future = (
            tuple(Edit(str(said), _prep(prep)) for said, prep in each[-MAX_STEPS:]) for each in steps
        )
        return evolve(history, past=past, future=future, notice=str(data["notice"]))
    return history


def picks_data(picks: Picks) -> Data:
    return asdict(picks, recurse=False) | {"attempt": picks.attempt._asdict()}


def read_picks(data: Data) -> Picks:
    with reading():
        require_choice("what_if", data["what_if"], tuple(DIALS))
        return Picks(
            level=LEVELS[LEVELS.index(data["level"])],
            what_if=data["what_if"],
            defender=int(data["defender"]),
            roll_one=int(data["roll_one"]),
            practice_rule=str(data["practice_rule"]),
            attempt=Attempt.read(data["attempt"]) or Picks().attempt,
        )


@lru_cache(maxsize=2 * MAX_STEPS)
def _edit_text(edit: Edit) -> str:
    return json.dumps([edit.said, prep_data(edit.other)])


def _prep(data: Data) -> Prep:
    return Prep(
        _encounter(data["encounter"]),
        party=tuple(map(_member, data["party"])),
        fight=_unless_none(data["fight"], _fight),
        trial=_unless_none(data["trial"], _scene),
        pinned=_unless_none(data["pinned"], _encounter),
    )


def _scene(data: Data) -> Scene:
    return Scene(build(Scenario, data["scenario"]), **{key: data[key] for key in CHOICES})


@lru_cache(maxsize=256)
def _member_data(member: Member) -> Data:
    parts = [table_of(part) for part in member.parts]
    return {"id": member.id, "sheet": table_of(member.sheet), **({"parts": parts} if any(parts) else {})}


def _member(data: Data) -> Member:
    return _member_in(json.dumps(data))


@lru_cache(maxsize=256)
def _member_in(text: str) -> Member:
    """Cached, since most members are the same in every step of Undo."""
    data = json.loads(text)
    member = Member.of(build(Creature, data["sheet"]), str(data["id"]))
    if "parts" not in data:
        return member
    creatures = zip(member.parts, data["parts"], strict=True)
    return evolve(member, parts=tuple(Part.of(Creature(member.name, **part)) for _, part in creatures))


@lru_cache(maxsize=8)
def _encounter_data(encounter: Encounter) -> Data:
    return {
        "heroes": [_member_data(member) for member in encounter.heroes],
        "monsters": [_member_data(member) for member in encounter.monsters],
        "party_side": encounter.party_side,
        "setting": table_of(encounter.setting),
        "rulings": table_of(encounter.rulings),
        "house_rules": [table_of(rule) for rule in encounter.house_rules],
        **encounter.scene.choices,
        **{key: getattr(encounter, key) for key in _MARKS},
        "whose_party": encounter.whose_party,
        "ready_scene": encounter.ready_scene,
        "ways_back": encounter.ways_back,
    }


def _encounter(data: Data) -> Encounter:
    require_choice("whose_party", data["whose_party"], get_args(WhoseParty))
    encounter = Encounter(
        heroes=tuple(map(_member, data["heroes"])),
        monsters=tuple(map(_member, data["monsters"])),
        party_side=data["party_side"],
        setting=build(Setting, data["setting"]),
        rulings=build(Rulings, data["rulings"]),
        house_rules=tuple(build(HouseRule, rule) for rule in data["house_rules"]),
        **{key: data[key] for key in (*CHOICES, *_MARKS, "whose_party", "ready_scene")},
        ways_back=tuple(
            WayBack(title, left_on, tuple(Change(*change) for change in changes))
            for title, left_on, changes in data["ways_back"]
        ),
    )
    hash(encounter)  # a list, where there should be a word, would fail later
    return encounter


def _fight_data(fight: RunningFight) -> Data:
    return {
        "cast": _encounter_data(fight.cast),
        "totals": fight.totals,
        "turns": fight.turns,
        "down": sorted(fight.down),
        "newcomers": [[_member_data(member), side, there] for member, side, there in fight.newcomers],
        "late_starts": fight.late_starts,
        "carried_on_despite": fight.carried_on_despite and _encounter_data(fight.carried_on_despite),
    }


def _fight(data: Data) -> RunningFight:
    fight = RunningFight(_encounter(data["cast"]))
    for member, side, already_there in data["newcomers"]:
        fight = fight.joined_by(Newcomers(_member(member), SIDES[SIDES.index(side)], int(already_there)))
    slots = range(fight.size)

    def turn(round_: int, slot: int) -> SlotTurn:
        return SlotTurn(max(int(round_), 1), slots.index(slot))

    return evolve(
        fight,
        totals=tuple(Total(*map(str, total)) for total in data["totals"]),
        turns=tuple(turn(*each) for each in data["turns"]),
        down=frozenset(map(slots.index, data["down"])),
        late_starts=tuple(
            LateStart(slots.index(slot), turn(*during)) for slot, during in data["late_starts"]
        ),
        carried_on_despite=_unless_none(data["carried_on_despite"], _encounter),
    )


def _unless_none(data: Data | None, read: Callable[[Data], Value]) -> Value | None:
    return None if data is None else read(data)
