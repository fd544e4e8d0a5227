"""Who is in the fight: the figures from a character sheet or a stat block."""

from attrs import frozen

from ambushlab.rules.dice import EDGES, Dice, Edge, dice
from ambushlab.text.checks import MissingKey
from ambushlab.text.keys import a_name, checked, number, one_of, table_of, yes_or_no

MAX_SIDE = 50
LOWEST, HIGHEST = -20, 40  # of any modifier


@checked
@frozen(cache_hash=True, repr=False)
class Creature:
    """One row of a side: a creature, or `count` identical ones. The keywords are the scenario file's keys.

    >>> lab.Creature("Boss", stealth=4, attack_bonus=4, damage="1d6 + 2")
    Creature(name='Boss', stealth=4, attack_bonus=4, damage='1d6+2')
    """

    name: str = a_name()
    count: int = number(1, 1, MAX_SIDE)
    shared_initiative: bool = yes_or_no(True)
    initiative: int = number(0, LOWEST, HIGHEST)
    stealth: int = number(0, LOWEST, HIGHEST)
    perception: int = number(0, LOWEST, HIGHEST)
    investigation: int = number(0, LOWEST, HIGHEST)
    passive_perception: int | None = number(None, LOWEST + 10, HIGHEST + 10)
    initiative_roll: Edge = one_of(EDGES, "normal")
    stealth_roll: Edge = one_of(EDGES, "normal")
    perception_roll: Edge = one_of(EDGES, "normal")
    looking_out: bool = yes_or_no(False)
    alert: bool = yes_or_no(False)

    attack_bonus: int = number(0, LOWEST, HIGHEST)
    damage: Dice | None = dice()
    attacks: int = number(1, 1, 10)
    sneak_attack: Dice | None = dice()
    surprise_attack: Dice | None = dice()
    assassinate: bool = yes_or_no(False)
    armor_class: int | None = number(None, 0, 50)
    hit_points: int | None = number(None, 1, 1000)

    def __attrs_post_init__(self) -> None:
        if (self.armor_class is None) != (self.hit_points is None):
            missing = "armor_class" if self.armor_class is None else "hit_points"
            raise MissingKey("is missing. Give both armor_class and hit_points, or neither.", missing)

    def __repr__(self) -> str:
        return f"Creature({', '.join(f'{key}={value!r}' for key, value in table_of(self).items())})"

    @property
    def passive(self) -> int:
        """Passive Perception: the sheet's or 10 + Perception, and 5 more or less with an edge."""
        sheet = 10 + self.perception if self.passive_perception is None else self.passive_perception
        return sheet + {"normal": 0, "advantage": 5, "disadvantage": -5}[self.perception_roll]

    @property
    def names(self) -> list[str]:
        return [self.name] if self.count == 1 else [f"{self.name} {n + 1}" for n in range(self.count)]

    @property
    def rolls(self) -> int:
        """How many initiative rolls the row makes."""
        return 1 if self.shared_initiative else self.count

    @property
    def per_roll(self) -> int:
        """How many creatures act on each of those rolls."""
        return self.count // self.rolls


Rows = tuple[Creature, ...]


def headcount(rows: Rows) -> int:
    return sum(row.count for row in rows)


def each_row(rows: Rows) -> list[Creature]:
    """Each creature's row."""
    return [row for row in rows for _ in range(row.count)]
