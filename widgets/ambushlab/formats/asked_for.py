"""What a GM types to add to a side: "five wolves", "wolf x5" or "Rogue, level 3"."""

import re
from typing import NamedTuple

from ambushlab.formats import bestiary, characters, monster_rows
from ambushlab.model.creature import Creature
from ambushlab.text.numbers import spelt

_NUMBERS = {spelt(number): number for number in range(1, 13)} | {"a": 1, "an": 1, "a dozen": 12, "twenty": 20}
_COUNT_THEN_NAME = re.compile(rf"(?P<count>a dozen|{'|'.join(_NUMBERS)}|[1-9][0-9]?) ?[x×]? (?P<name>.+)")
_NAME_THEN_COUNT = re.compile(r"(?P<name>.+?) ?[x×] ?(?P<count>[1-9][0-9]?)")
_LEVEL = re.compile(r"(?:level|lvl)? ?([0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)?")


class Offer(NamedTuple):
    title: str
    row: Creature
    how_many: int  # may be more than a side holds

    @property
    def label(self) -> str:
        return self.title if self.how_many == 1 else f"{self.title} ×{self.how_many}"


def offers(typed: str, level: int = 1, *, most: int = 5) -> tuple[list[Offer], int]:
    """The likeliest few, and how many more there are. `level` is for a class that is typed without one."""
    text = " ".join(typed.lower().split())
    if character := _character(text, level):
        return [character], 0
    name, count = _name_and_count(text)
    monsters = bestiary.search(name) if name else []
    shown = [
        Offer(monster.dated, monster_rows.row_of(monster), how_many=count) for monster in monsters[:most]
    ]
    return shown, len(monsters) - len(shown)


def _name_and_count(text: str) -> tuple[str, int]:
    match = _COUNT_THEN_NAME.fullmatch(text) or _NAME_THEN_COUNT.fullmatch(text)
    if match is None:
        return text, 1
    return match["name"], _NUMBERS.get(match["count"]) or int(match["count"])


def _character(text: str, level: int) -> Offer | None:
    name = _LEVEL.sub("", text, count=1).strip(" ,").capitalize()
    stated_level = _LEVEL.search(text)
    if stated_level:
        level = int(stated_level[1])
    if name not in characters.CLASSES or level not in characters.LEVELS:
        return None
    if not stated_level and bestiary.find(name):
        return None  # with no level, "Druid" means the monster
    return Offer(f"{name}, level {level}", characters.typical(name, level), how_many=1)
