"""Who is in the fight: the figures from a character sheet or a stat block."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, get_args

from attrs import evolve, fields_dict, frozen

from ambushlab.model.dice import EDGES, Dice, Edge, advantage_if, bonus_dice, combined, dice, disadvantage_if
from ambushlab.text.checks import MissingKey, ScenarioError
from ambushlab.text.keys import a_line, a_name, checked, number, one_of, rows, table_of, yes_or_no

MAX_SIDE, MAX_ATTACKS = 50, 10
LOWEST, HIGHEST = -20, 40  # of any modifier
Light = Literal["bright", "dim", "dark"]
Hiding = Literal["rolls", "disguised", "in-the-open", "in-reserve"]
SneakNeeds = Literal["advantage", "advantage-or-ally", "ally"]
CLASSES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
MONSTER_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
FAMILIAR_MONSTERS = ("goblin", "kobold", "orc", "wolf", "spider", "mimic")  # these have a look of their own
KINDS = (*CLASSES, *MONSTER_TYPES, *FAMILIAR_MONSTERS)


@frozen(kw_only=True, repr=False)
class _AttackKeys:
    """An attack has these. So may a creature whose turn is one kind of attack."""

    attacks: int = number(1, 1, MAX_ATTACKS)  # it is made this many times
    attack_bonus: int = number(0, LOWEST, HIGHEST)
    damage: Dice | None = dice()  # without it, the attack is not made
    ranged: bool = yes_or_no(False)
    first_turn_only: bool = yes_or_no(False)
    advantage_damage: Dice | None = dice()  # added to each hit made with advantage
    save_dc: int | None = number(None, 1, 50)
    save_damage: Dice | None = dice()
    save_half: bool = yes_or_no(True)  # a successful save halves it, or else avoids it

    def __attrs_post_init__(self) -> None:
        _given_together(self, "save_dc", "save_damage")

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in table_of(self).items())})"
        )


ATTACK_KEYS = tuple(fields_dict(_AttackKeys))


@checked
@frozen(cache_hash=True, repr=False)
class Attack(_AttackKeys):
    name: str | None = a_name(None)


@checked
@frozen(cache_hash=True, repr=False)
class Creature(_AttackKeys):
    """One row of a side: a creature, or `count` identical ones. The keywords are the scenario file's keys.

    >>> lab.Creature("Boss", stealth=4, attack_bonus=4, damage="1d6 + 2")
    Creature(name='Boss', stealth=4, attack_bonus=4, damage='1d6+2')
    >>> bear = lab.Creature("Bear", turn=[{"name": "Bite", "damage": "1d8+4"}, {"damage": "2d6+4"}])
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
    initiative_dice: Dice | None = bonus_dice()
    stealth_dice: Dice | None = bonus_dice()
    reliable_talent: bool = yes_or_no(False)
    darkvision: bool = yes_or_no(False)
    alert: bool = yes_or_no(False)
    alert_bonus: str = one_of(("included", "added"), "included")  # "included": `initiative` already holds it
    proficiency: int = number(2, 0, 10)

    # As an ambusher
    hiding: Hiding = one_of(get_args(Hiding), "rolls")
    camouflaged: bool = yes_or_no(False)  # tonight's hiding place gives advantage on Stealth
    spot_dc: int | None = number(None, 0, 50)  # its total for staying hidden, in place of a roll

    # As a defender
    looking_out: bool = yes_or_no(False)
    asleep: bool = yes_or_no(False)
    forewarned: bool = yes_or_no(False)  # by something that it always has, such as a weapon of warning
    warned: bool = yes_or_no(False)  # tonight only, by a tripwire or a tip-off

    armor_class: int | None = number(None, 0, 50)
    hit_points: int | None = number(None, 1, 1000)
    saving_throw: int = number(0, LOWEST, HIGHEST)
    turn: tuple[Attack, ...] = rows(Attack, ())
    sneak_attack: Dice | None = dice()
    sneak_needs: SneakNeeds = one_of(get_args(SneakNeeds), "advantage")
    surprise_attack: Dice | None = dice()
    opening_damage: Dice | None = dice()
    pack_tactics: bool = yes_or_no(False)
    assassinate: bool = yes_or_no(False)

    # For the reader
    stat_block: str | None = a_name(None)  # the SRD monster that its figures came from
    left_out: str | None = a_line(200)  # what else it can do. Its damage is then "at least"
    kind: str | None = one_of(KINDS, None)  # how it is drawn
    level: int | None = number(None, 1, 20)
    singled_out: bool = yes_or_no(False)  # from the next row, which it rejoins once nothing sets it apart

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _given_together(self, "armor_class", "hit_points")
        if self.turn and (twice := table_of(self._own_attack())):
            raise ScenarioError(
                "is on the row, which also has a turn. Put it in one of the turn's attacks.", min(twice)
            )
        if (made := sum(attack.attacks for attack in self.turn)) > MAX_ATTACKS:
            raise ScenarioError(f"has {made} attacks. Keep at most {MAX_ATTACKS}.", "turn")

    @cached_property
    def attack_list(self) -> tuple[Attack, ...]:
        """Its turn, whichever way that was given."""
        return self.turn or (self._own_attack(),)

    @cached_property
    def attacks_made(self) -> tuple[Attack, ...]:
        """On its first turn, one after another."""
        return tuple(attack for attack in self.attack_list if attack.damage for _ in range(attack.attacks))

    @cached_property
    def has_melee_attack(self) -> bool:
        return not all(attack.ranged for attack in self.attacks_made)

    def with_turn(self, turn: Sequence[Attack]) -> "Creature":
        """A lone attack with no name goes on the row itself."""
        lone = turn[0] if len(turn) == 1 and not turn[0].name else None
        own = {key: getattr(lone or Attack(), key) for key in ATTACK_KEYS}
        return evolve(self, turn=() if lone else tuple(turn), **own)

    def _own_attack(self) -> Attack:
        return Attack(**{key: getattr(self, key) for key in ATTACK_KEYS})

    @property
    def lies_in_wait(self) -> bool:
        return self.hiding in ("rolls", "disguised")

    @property
    def has_warning(self) -> bool:
        return self.forewarned or self.warned

    def is_there(self, round_: int) -> bool:
        """As an ambusher: one in reserve arrives for round 2."""
        return round_ > 1 or self.hiding != "in-reserve"

    @property
    def stealth_edges(self) -> tuple[Edge, Edge]:
        return self.stealth_roll, advantage_if(self.camouflaged)

    def perception_edges(self, light: Light) -> tuple[Edge, Edge]:
        """Darkness hampers everyone, and dim light those without darkvision."""
        gloom = light == "dark" or (light == "dim" and not self.darkvision)
        return self.perception_roll, disadvantage_if(gloom)

    def passive_in(self, light: Light) -> int:
        """Passive Perception: the sheet's or 10 + Perception, and 5 more or less with an edge."""
        sheet = 10 + self.perception if self.passive_perception is None else self.passive_perception
        return (
            sheet + {"normal": 0, "advantage": 5, "disadvantage": -5}[combined(*self.perception_edges(light))]
        )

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


def _given_together(row: object, *keys: str) -> None:
    missing = [key for key in keys if getattr(row, key) is None]
    if len(missing) == 1:
        raise MissingKey(f"is missing. Give both {' and '.join(keys)}, or neither.", missing[0])


Rows = tuple[Creature, ...]


def headcount(rows: Rows) -> int:
    return sum(row.count for row in rows)


def each_row(rows: Rows) -> list[Creature]:
    """Each creature's row."""
    return [row for row in rows for _ in range(row.count)]
