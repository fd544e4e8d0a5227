"""Who is in the fight, and how the GM rules on it. A scenario that exists is valid."""

from typing import Literal

from attrs import field, frozen
from attrs.validators import instance_of, optional

from ambushlab.rules.checks import ScenarioError, a_name, one_of, require_choice, shown, whole, yes_or_no
from ambushlab.rules.damage import Damage
from ambushlab.rules.dice import EDGE, Roll
from ambushlab.rules.variants import VARIANTS, HouseRule, Variant

Side = Literal["ambushers", "defenders"]
InitiativeTies = Literal["roll-off", "ambushers", "defenders"]
SIDES: tuple[Side, Side] = ("ambushers", "defenders")
MAX_SIDE, MAX_HOUSE_RULES = 50, 5
LOWEST, HIGHEST = -20, 40

_modifier = whole(LOWEST, HIGHEST)
_dice = optional(instance_of(Damage))


@frozen(cache_hash=True)
class Creature:
    """One row of a side: a creature, or `count` identical ones."""

    name: str = field(validator=a_name)
    count: int = field(default=1, validator=whole(1, MAX_SIDE))
    shared_initiative: bool = field(default=True, validator=yes_or_no)
    initiative: int = field(default=0, validator=_modifier)
    stealth: int = field(default=0, validator=_modifier)
    perception: int = field(default=0, validator=_modifier)
    investigation: int = field(default=0, validator=_modifier)
    passive_perception: int | None = field(default=None, validator=optional(whole(LOWEST + 10, HIGHEST + 10)))
    initiative_roll: Roll = field(default="normal", validator=one_of(Roll))
    stealth_roll: Roll = field(default="normal", validator=one_of(Roll))
    perception_roll: Roll = field(default="normal", validator=one_of(Roll))
    looking_out: bool = field(default=False, validator=yes_or_no)
    alert: bool = field(default=False, validator=yes_or_no)
    attack_bonus: int = field(default=0, validator=_modifier)
    damage: Damage | None = field(default=None, validator=_dice)
    attacks: int = field(default=1, validator=whole(1, 10))
    sneak_attack: Damage | None = field(default=None, validator=_dice)
    surprise_attack: Damage | None = field(default=None, validator=_dice)
    assassinate: bool = field(default=False, validator=yes_or_no)
    armor_class: int | None = field(default=None, validator=optional(whole(0, 50)))
    hit_points: int | None = field(default=None, validator=optional(whole(1, 1000)))

    def __attrs_post_init__(self) -> None:
        if (self.armor_class is None) != (self.hit_points is None):
            missing = "armor_class" if self.armor_class is None else "hit_points"
            raise ScenarioError(f"{missing} is missing. Give both armor_class and hit_points, or neither.")

    @property
    def passive(self) -> int:
        """Passive Perception here and now, after advantage or disadvantage."""
        sheet = 10 + self.perception if self.passive_perception is None else self.passive_perception
        return sheet + 5 * EDGE[self.perception_roll]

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


@frozen
class Rulings:
    initiative_ties: InitiativeTies = field(default="roll-off", validator=one_of(InitiativeTies))
    stealth_ties: Side = field(default="defenders", validator=one_of(Side))
    ambush_granted: bool = field(default=False, validator=yes_or_no)


@frozen(cache_hash=True)
class Scenario:
    ambushers: Rows
    defenders: Rows
    rulings: Rulings = Rulings()
    house_rules: tuple[HouseRule, ...] = ()
    party: Side = field(default="defenders", validator=one_of(Side))  # changes the wording, never the odds

    def __attrs_post_init__(self) -> None:
        for side in SIDES:
            if not 1 <= (size := headcount(self.side(side))) <= MAX_SIDE:
                raise ScenarioError(f"The {side} count {size} creatures. A side needs 1 to {MAX_SIDE}.")
        names = [rule.name for rule in self.house_rules]
        if len(names) > MAX_HOUSE_RULES:
            raise ScenarioError(f"There are {len(names)} house rules. Keep at most {MAX_HOUSE_RULES}.")
        for name in names:
            if names.count(name) > 1:
                raise ScenarioError(f"Two house rules have the name {shown(name)}. Rename one.")

    def side(self, side: Side) -> Rows:
        return self.ambushers if side == "ambushers" else self.defenders

    @property
    def rows(self) -> Rows:
        return self.ambushers + self.defenders

    @property
    def sided_rows(self) -> list[tuple[Side, Creature]]:
        return [(side, row) for side in SIDES for row in self.side(side)]

    @property
    def monsters(self) -> Side:
        return "ambushers" if self.party == "defenders" else "defenders"

    @property
    def variants(self) -> dict[str, Variant]:
        """The built-in variants, then the house rules, by id."""
        return VARIANTS | {rule.name: rule.variant for rule in self.house_rules}

    def variant(self, variant_id: str) -> Variant:
        variants = self.variants
        require_choice("variant", variant_id, tuple(variants))
        return variants[variant_id]
