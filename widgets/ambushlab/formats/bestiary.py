"""The monsters of SRD 5.1 and SRD 5.2.1, as figures for a scenario. See docs/monsters.md and NOTICE."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from types import MappingProxyType

Figure = int | str | bool

_YEAR = {"5.1": 2014, "5.2.1": 2024}
_TEXT_KEYS = {"damage", "sneak_attack", "surprise_attack", "initiative_roll"}


@dataclass(frozen=True)
class Monster:
    """One stat block, cut down to what an ambush needs."""

    title: str  # unique: "Wolf", "Wolf (2024)"
    name: str
    srd: str  # "5.1" or "5.2.1"
    figures: Mapping[str, Figure] = field(hash=False)  # by the scenario file's creature keys
    keen_senses: str  # advantage on Perception that is the GM's to grant: "hearing or smell", or ""
    note: str  # the attack that was kept, and what was left out


@cache
def monsters() -> tuple[Monster, ...]:
    """Every monster, by name, with the SRD 5.1 creature before its namesake."""
    with (files("ambushlab.formats") / "bestiary.csv").open(encoding="utf-8") as table:
        return tuple(_monster(row) for row in csv.DictReader(table))


def find(title: str) -> Monster | None:
    """The monster of this title, whatever the case and spacing. Any name may carry its edition's year."""
    return _by_title().get(_fold(title))


def search(text: str) -> list[Monster]:
    """Monsters whose title holds the text: the exact one, then by its start, a word's start, and anywhere."""
    wanted = _fold(text)
    exact = find(text)

    def rank(monster: Monster) -> tuple[bool, bool, bool]:
        starts = [_fold(monster.title[word.start() :]) for word in re.finditer(r"\w+", monster.title)]
        hits = [start.startswith(wanted) for start in starts]
        return monster is not exact, not hits[0], not any(hits)

    return sorted((m for m in monsters() if m is exact or wanted in _fold(m.title)), key=rank)


@cache
def _by_title() -> dict[str, Monster]:
    dated = {_fold(f"{m.name} ({_YEAR[m.srd]})"): m for m in monsters()}
    return dated | {_fold(m.title): m for m in monsters()}


def _fold(text: str) -> str:
    # Phones type a curly apostrophe in Will-o'-Wisp.
    return re.sub(r"[\s\-'’]", "", text.casefold())


def _monster(row: dict[str, str]) -> Monster:
    title, srd, keen_senses, note = (row.pop(column) for column in ("title", "srd", "keen_senses", "note"))
    figures = {key: _figure(key, cell) for key, cell in row.items() if cell}
    return Monster(title, title.removesuffix(" (2024)"), srd, MappingProxyType(figures), keen_senses, note)


def _figure(key: str, cell: str) -> Figure:
    if key == "assassinate":
        return cell == "true"
    return cell if key in _TEXT_KEYS else int(cell)
