"""A typical character of each SRD 5.1 class and level, to be typed over. See docs/characters.md."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from attrs import Factory, frozen

from ambushlab.rules.creature import Attack, Creature
from ambushlab.rules.dice import Dice, advantage_if, combined, disadvantage_if
from ambushlab.text.checks import refusal, require_choice
from ambushlab.text.keys import whole_number

LEVELS = range(1, 21)
SCORES = (16, 15, 14, 13, 11, 9)  # the standard array, with a human's +1 to each
BEST_SCORE = 20
CANTRIP_GROWS = (5, 11, 17)


class Armor(NamedTuple):
    base: int
    abilities: tuple[str, ...] = ("Dex",)  # whose modifiers are added
    most_added: int | None = None
    noisy: bool = False  # disadvantage on Stealth


class Weapon(NamedTuple):
    """Or an attack cantrip."""

    name: str
    sides: int
    ability: str
    ranged: bool = False
    cantrip: bool = False  # so its damage has no ability modifier, unless a feature adds it
    more_dice: tuple[int, ...] = ()  # the levels at which it gains a damage die


@frozen(kw_only=True)
class Build:
    """The choices made for one class. A number beside a name is the level from which it applies."""

    hit_die: int
    abilities: str  # best first
    increases: tuple[int, ...] = (4, 8, 12, 16, 19)
    skills: tuple[str, ...] = ()  # of Stealth, Perception and Investigation
    expertise: Mapping[str, int] = Factory(dict)
    armor: Mapping[Armor, int]
    shield: bool = False
    weapon: Weapon
    more_attacks: tuple[int, ...] = ()  # the levels at which it gains one
    features: Mapping[str, int] = Factory(dict)
    left_out: Mapping[str, int]


LEATHER, STUDDED_LEATHER, HIDE = Armor(11), Armor(12), Armor(12, most_added=2)
CHAIN_MAIL, SPLINT, PLATE = (Armor(base, abilities=(), noisy=True) for base in (16, 17, 18))
NO_ARMOR, MAGE_ARMOR, DRAGON_SCALES = Armor(10), Armor(13), Armor(13)
# With no magic items to buy, gold goes on armour.
LIGHT = {LEATHER: 1, STUDDED_LEATHER: 3}
HEAVY = {CHAIN_MAIL: 1, SPLINT: 4, PLATE: 7}

BUILDS = {
    "Barbarian": Build(
        hit_die=12,
        abilities="Str Con Dex Wis Cha Int",
        skills=("Perception",),
        armor={Armor(10, ("Dex", "Con")): 1},
        weapon=Weapon("Greataxe", 12, "Str"),
        more_attacks=(5,),
        features={"Constitution saves": 1, "Feral Instinct": 7, "Primal Champion": 20},
        left_out={"Rage": 1, "Reckless Attack": 2, "Frenzy": 3, "Brutal Critical": 9},
    ),
    "Bard": Build(
        hit_die=8,
        abilities="Cha Dex Con Wis Int Str",
        skills=("Stealth", "Perception"),
        expertise={"Stealth": 10, "Perception": 10},  # the pair at level 3 goes to social skills
        armor=LIGHT,
        weapon=Weapon("Rapier", 8, "Dex"),
        features={"Jack of All Trades": 2},
        left_out={"spells": 1},
    ),
    "Cleric": Build(
        hit_die=8,
        abilities="Wis Str Con Cha Dex Int",
        armor=HEAVY,
        shield=True,
        weapon=Weapon("Mace", 6, "Str"),
        features={"Divine Strike": 8, "Divine Strike's second die": 14},
        left_out={"spells": 1},
    ),
    "Druid": Build(
        hit_die=8,
        abilities="Wis Con Dex Int Cha Str",
        skills=("Perception",),
        armor={LEATHER: 1, HIDE: 3},  # druids wear no metal
        shield=True,
        weapon=Weapon("Produce Flame", 8, "Wis", ranged=True, cantrip=True, more_dice=CANTRIP_GROWS),
        left_out={"spells": 1, "Wild Shape": 2},
    ),
    "Fighter": Build(
        hit_die=10,
        abilities="Str Con Dex Wis Int Cha",
        increases=(4, 6, 8, 12, 14, 16, 19),
        skills=("Perception",),
        armor=HEAVY,
        shield=True,
        weapon=Weapon("Longsword", 8, "Str"),
        more_attacks=(5, 11, 20),
        features={"Constitution saves": 1, "Dueling": 1, "Remarkable Athlete": 7, "Defense": 10},
        left_out={"Action Surge": 2, "Improved Critical": 3},
    ),
    "Monk": Build(
        hit_die=8,
        abilities="Dex Wis Con Str Int Cha",
        skills=("Stealth",),
        armor={Armor(10, ("Dex", "Wis")): 1},
        weapon=Weapon("Quarterstaff", 8, "Dex"),  # in both hands
        more_attacks=(5,),
        features={"Martial Arts": 1, "Constitution saves": 14},  # Diamond Soul
        left_out={"Flurry of Blows": 2, "Stunning Strike": 5, "Quivering Palm": 17},
    ),
    "Paladin": Build(
        hit_die=10,
        abilities="Str Cha Con Wis Dex Int",
        armor=HEAVY,
        shield=True,
        weapon=Weapon("Longsword", 8, "Str"),
        more_attacks=(5,),
        features={"Defense": 2, "Aura of Protection": 6, "Improved Divine Smite": 11},
        left_out={"Divine Smite": 2, "spells": 2},
    ),
    "Ranger": Build(
        hit_die=10,
        abilities="Dex Wis Con Str Int Cha",
        skills=("Stealth", "Perception"),
        armor=LIGHT,
        weapon=Weapon("Longbow", 8, "Dex", ranged=True),
        more_attacks=(5,),
        features={"Archery": 2},
        left_out={"spells": 2, "Colossus Slayer": 3},
    ),
    "Rogue": Build(
        hit_die=8,
        abilities="Dex Con Wis Int Cha Str",
        increases=(4, 8, 10, 12, 16, 19),
        skills=("Stealth", "Perception", "Investigation"),
        expertise={"Stealth": 1, "Perception": 6, "Investigation": 6},  # and thieves' tools, at level 1
        armor=LIGHT,
        weapon=Weapon("Rapier", 8, "Dex"),
        features={"Sneak Attack": 1, "Supreme Sneak": 9, "Reliable Talent": 11},
        left_out={"Thief's Reflexes": 17},
    ),
    "Sorcerer": Build(
        hit_die=6,
        abilities="Cha Con Dex Wis Int Str",
        armor={DRAGON_SCALES: 1},
        weapon=Weapon("Fire Bolt", 10, "Cha", ranged=True, cantrip=True, more_dice=CANTRIP_GROWS),
        features={"Constitution saves": 1, "Draconic Resilience": 1, "Elemental Affinity": 6},
        left_out={"spells": 1},
    ),
    "Warlock": Build(
        hit_die=8,
        abilities="Cha Con Dex Wis Int Str",
        armor=LIGHT,
        weapon=Weapon("Eldritch Blast", 10, "Cha", ranged=True, cantrip=True),
        more_attacks=CANTRIP_GROWS,
        features={"Agonizing Blast": 2},
        left_out={"spells": 1},
    ),
    "Wizard": Build(
        hit_die=6,
        abilities="Int Con Dex Wis Cha Str",
        skills=("Investigation",),
        armor={NO_ARMOR: 1, MAGE_ARMOR: 3},  # by then it can spare a spell slot
        weapon=Weapon("Fire Bolt", 10, "Int", ranged=True, cantrip=True, more_dice=CANTRIP_GROWS),
        features={"Empowered Evocation": 10},
        left_out={"spells": 1},
    ),
}
CLASSES = tuple(BUILDS)


def typical(name: str, level: int) -> Creature:
    """One character, named after its class."""
    title, number = str(name).strip().capitalize(), whole_number(level)
    require_choice("class", title if title in CLASSES else name, CLASSES)
    if type(number) is not int or number not in LEVELS:
        raise refusal("level", level, f"Use a whole number from {LEVELS[0]} to {LEVELS[-1]}.")
    sheet = _Sheet(BUILDS[title], number)
    return Creature(
        title,
        shared_initiative=False,
        proficiency=sheet.proficiency,
        initiative=sheet.check("Dex"),
        initiative_roll=advantage_if(sheet.has("Feral Instinct")),
        stealth=sheet.check("Dex", "Stealth"),
        # Supreme Sneak needs half speed or less, and an ambusher is lying still.
        stealth_roll=combined(advantage_if(sheet.has("Supreme Sneak")), disadvantage_if(sheet.armor.noisy)),
        reliable_talent=sheet.has("Reliable Talent"),
        perception=sheet.check("Wis", "Perception"),
        investigation=sheet.check("Int", "Investigation"),
        armor_class=sheet.armor_class,
        hit_points=sheet.hit_points,
        saving_throw=sheet.constitution_save,
        turn=sheet.turn,
        sneak_attack=Dice((((number + 1) // 2, 6),)) if sheet.has("Sneak Attack") else None,
        sneak_needs="advantage-or-ally" if sheet.has("Sneak Attack") else "advantage",
        left_out=", ".join(sheet.gained(sheet.build.left_out)) or None,
    )


@frozen
class _Sheet:
    """A build at one level."""

    build: Build
    level: int

    def gained(self, levels: Mapping[str, int]) -> list[str]:
        return [name for name, level in levels.items() if level <= self.level]

    def has(self, feature: str) -> bool:
        return feature in self.gained(self.build.features)

    def reached(self, levels: tuple[int, ...]) -> int:
        """How many of those levels."""
        return sum(level <= self.level for level in levels)

    @property
    def proficiency(self) -> int:
        return 2 + self.reached((5, 9, 13, 17))

    @cached_property
    def modifiers(self) -> dict[str, int]:
        """Each increase is two points, which go to the best ability that has room."""
        scores = dict(zip(self.build.abilities.split(), SCORES, strict=True))
        for _ in range(2 * self.reached(self.build.increases)):
            scores[next(ability for ability in scores if scores[ability] < BEST_SCORE)] += 1
        if self.has("Primal Champion"):
            scores["Str"] += 4
            scores["Con"] += 4
        return {ability: (score - 10) // 2 for ability, score in scores.items()}

    def check(self, ability: str, skill: str | None = None) -> int:
        """Initiative is a Dexterity check with no skill."""
        modifier = self.modifiers[ability]
        if skill in self.gained(self.build.expertise):
            return modifier + 2 * self.proficiency
        if skill in self.build.skills:
            return modifier + self.proficiency
        if self.has("Remarkable Athlete") and ability in ("Str", "Dex", "Con"):
            return modifier + (self.proficiency + 1) // 2
        if self.has("Jack of All Trades"):
            return modifier + self.proficiency // 2
        return modifier

    @property
    def armor(self) -> Armor:
        return [armor for armor, level in self.build.armor.items() if level <= self.level][-1]

    @property
    def armor_class(self) -> int:
        added = sum(self.modifiers[ability] for ability in self.armor.abilities)
        if self.armor.most_added is not None:
            added = min(added, self.armor.most_added)
        if self.build.shield:
            added += 2
        if self.has("Defense"):
            added += 1
        return self.armor.base + added

    @property
    def hit_points(self) -> int:
        """The whole die at level 1, and then its average, rounded up."""
        die, each_level = self.build.hit_die, self.modifiers["Con"]
        if self.has("Draconic Resilience"):
            each_level += 1
        return die + (self.level - 1) * (die // 2 + 1) + self.level * each_level

    @property
    def constitution_save(self) -> int:
        save = self.modifiers["Con"]
        if self.has("Constitution saves"):
            save += self.proficiency
        if self.has("Aura of Protection"):
            save += self.modifiers["Cha"]
        return save

    @property
    def turn(self) -> tuple[Attack, ...]:
        weapon, attacks = self.build.weapon, 1 + self.reached(self.build.more_attacks)
        if not self.has("Martial Arts"):
            return (self.attack(weapon, attacks),)
        # The Martial Arts die stands in for a weapon's own once it is the larger.
        fist = Weapon("Unarmed Strike", 4 + 2 * self.reached((5, 11, 17)), "Dex")
        return self.attack(weapon._replace(sides=max(weapon.sides, fist.sides)), attacks), self.attack(
            fist, 1
        )

    def attack(self, weapon: Weapon, attacks: int) -> Attack:
        to_hit = self.modifiers[weapon.ability] + self.proficiency
        if self.has("Archery"):
            to_hit += 2
        damage = self.damage(weapon)
        return Attack(weapon.name, attacks=attacks, attack_bonus=to_hit, damage=damage, ranged=weapon.ranged)

    def damage(self, weapon: Weapon) -> Dice:
        dice = {weapon.sides: 1 + self.reached(weapon.more_dice)}
        # Divine Strike is once a turn, which for a cleric is every attack.
        for feature in ("Divine Strike", "Divine Strike's second die", "Improved Divine Smite"):
            if self.has(feature):
                dice[8] = dice.get(8, 0) + 1
        empowered = any(map(self.has, ("Agonizing Blast", "Elemental Affinity", "Empowered Evocation")))
        bonus = self.modifiers[weapon.ability] if empowered or not weapon.cantrip else 0
        if self.has("Dueling"):
            bonus += 2
        return Dice(tuple((count, sides) for sides, count in dice.items()), bonus)
