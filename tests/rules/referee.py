"""A slow, plain referee for tiny fights: it tries every roll of every die and plays out two rounds.

It shares no code or data with the engine, and reads a scene as the plain dict of a scenario file.
"""

import math
import re
from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import permutations, product
from types import SimpleNamespace

import numpy as np

CREATURE = {
    **dict.fromkeys(["initiative", "stealth", "perception", "investigation", "attack_bonus"], 0),
    **dict.fromkeys(["initiative_roll", "stealth_roll", "perception_roll"], "normal"),
    **dict.fromkeys(["looking_out", "alert", "assassinate"], False),
    **dict.fromkeys(["damage", "sneak_attack", "surprise_attack", "armor_class", "hit_points"]),
    **{"count": 1, "shared_initiative": True, "attacks": 1},
}
RULINGS = {"initiative_ties": "roll-off", "stealth_ties": "defenders", "ambush_granted": False}
PLAIN = {
    "delay": "none",
    "surprised_disadvantage": False,
    "surprised_penalty": 0,
    "ambusher_advantage": "never",
    "skill_initiative": False,
    "attack_advantage": False,
    "edition": 2014,
}
NUTSHELL = {"detection": "automatic", "ambusher_advantage": "any-surprised", "attack_advantage": True}
VARIANTS = {
    "none": {"detection": "nobody"},
    "5e-2014": {"detection": "each", "delay": "lost-turn"},
    "5e-2014-group": {"detection": "group", "delay": "lost-turn"},
    "5e-2014-one-roll": {"detection": "one-roll", "delay": "lost-turn"},
    "5e-2024": {
        "detection": "hide",
        "surprised_disadvantage": True,
        "ambusher_advantage": "unnoticed",
        "edition": 2024,
    },
    "next-playtest": {"detection": "each", "surprised_penalty": 20},
    "nutshell": NUTSHELL,
    "nutshell-advanced": NUTSHELL | {"delay": "free-round"},
    "ambush-initiative": {"detection": "automatic", "skill_initiative": True},
}
OUTCOMES = ("clean", "partial", "spoiled", "reversed")
TERM = re.compile(r"([+-]?)(\d+)(?:d(\d+))?")


# Dice. A roll is (modifier, kind), and a distribution maps each possible value to its chance.


def roll(modifier, *sources):
    up, down = "advantage" in sources, "disadvantage" in sources
    return modifier, "normal" if up == down else "advantage" if up else "disadvantage"


@cache
def totals(modifier, kind):
    keep = {"normal": lambda first, _: first, "advantage": max, "disadvantage": min}[kind]
    ways = Counter(keep(a, b) + modifier for a, b in product(range(1, 21), repeat=2))
    return {total: n / 400 for total, n in ways.items()}


def average(a_roll):
    return round(sum(total * p for total, p in totals(*a_roll).items()), 6)


def combine(first, second, join=int.__add__):
    both = defaultdict(float)
    for (a, p), (b, q) in product(first.items(), second.items()):
        both[join(a, b)] += p * q
    return both


def chance(distribution, happens):
    """Exactly 0 only when nothing can make it happen, and exactly 1 only when nothing can stop it."""
    yes = sum(p for value, p in distribution.items() if happens(value))
    no = sum(p for value, p in distribution.items() if not happens(value))
    return min(yes, math.nextafter(1, 0)) if no else 1.0


def spread(distribution, values):
    return [chance(distribution, value.__eq__) for value in values]


# Who is surprised


def passive(defender):
    sheet = getattr(defender, "passive_perception", 10 + defender.perception)
    return sheet + {"advantage": 5, "normal": 0, "disadvantage": -5}[defender.perception_roll]


def gets_past(total, defender, rule):
    if rule.detection == "hide" and total < 15:
        return False
    return total > passive(defender) or (total == passive(defender) and rule.stealth_ties == "ambushers")


def detections(ambushers, defenders, rule):
    """The chance of each table `hidden[ambusher][defender]`: that defender did not notice that ambusher."""

    def everyone(hidden):
        return (tuple(hidden),) * len(ambushers)

    def sneak(stealth):
        rows = defaultdict(float)
        for total, p in totals(*stealth).items():
            rows[(tuple(gets_past(total, defender, rule) for defender in defenders),)] += p
        return rows

    if rule.detection in ("nobody", "automatic"):
        return {everyone(False for _ in defenders): 1.0}
    if rule.ambush_granted:
        return {everyone(True for _ in defenders): 1.0}
    rolls = [roll(ambusher.stealth, ambusher.stealth_roll) for ambusher in ambushers]
    if rule.detection == "one-roll":
        return {everyone(row): p for (row,), p in sneak(min(rolls, key=average)).items()}
    tables = reduce(lambda a, b: combine(a, b, tuple.__add__), map(sneak, rolls))
    if rule.detection != "group":
        return tables
    grouped = defaultdict(float)
    for table, p in tables.items():
        grouped[everyone(2 * sum(past) >= len(ambushers) for past in zip(*table, strict=True))] += p
    return grouped


# Initiative


def ambusher_initiative(ambusher, rule, unnoticed, any_surprised):
    earned = {"never": False, "any-surprised": any_surprised, "unnoticed": unnoticed}[rule.ambusher_advantage]
    sources = [ambusher.initiative_roll, earned and "advantage"]
    if rule.skill_initiative:
        return roll(ambusher.stealth, ambusher.stealth_roll, *sources)
    return roll(ambusher.initiative, *sources)


def defender_initiative(defender, rule, surprised):
    sources = [defender.initiative_roll, surprised and rule.surprised_disadvantage and "disadvantage"]
    penalty = rule.surprised_penalty if surprised else 0
    if not rule.skill_initiative:
        return roll(defender.initiative - penalty, *sources)
    sources.append(defender.alert and "advantage")
    perception = roll(defender.perception - penalty, defender.perception_roll, *sources)
    investigation = roll(defender.investigation - penalty, *sources)
    better = defender.looking_out and average(investigation) > average(perception)
    return investigation if better else perception


@cache
def orders(rolls, wins_ties):
    """The chance of each order of the rolls, from a grid with one cell for every set of totals."""
    n = len(rolls)
    dice = [totals(*each) for each in rolls]
    scores = np.ix_(*[[2 * total + wins for total in die] for die, wins in zip(dice, wins_ties, strict=True)])
    chances = reduce(np.multiply, np.ix_(*[list(die.values()) for die in dice]))
    # Cells are alike when each roll is beaten by as many others.
    beaten = [sum(other > score for other in scores) for score in scores]
    alike = np.bincount(np.ravel_multi_index(beaten, (n,) * n).ravel(), chances.ravel())
    found = defaultdict(float)
    for code in np.flatnonzero(alike):
        place = np.unravel_index(code, (n,) * n)
        ties = [permutations([i for i in range(n) if place[i] == at]) for at in range(n)]
        roll_offs = [sum(parts, ()) for parts in product(*ties)]
        for order in roll_offs:
            found[order] += float(alike[code]) / len(roll_offs)
    return found


def fights(ambushers, defenders, rule):
    """Every fight that can happen, as (chance, hidden, the unaware, the surprised, initiative order)."""
    creatures = ambushers + defenders
    rollers = defaultdict(list)
    for c in creatures:
        rollers[c.row, None if c.shared_initiative else c.id].append(c)
    groups = list(rollers.values())
    wins_ties = tuple(group[0].side == rule.initiative_ties for group in groups)
    automatic = rule.detection == "automatic"
    for hidden, p in detections(ambushers, defenders, rule).items():
        unaware = {d.id for d in defenders if all(row[d.number] for row in hidden)}
        surprised = {
            d.id
            for d in defenders
            if (automatic or d.id in unaware) and not (d.alert and rule.edition == 2014)
        }
        rolls = tuple(
            ambusher_initiative(
                group[0], rule, automatic or all(all(hidden[a.number]) for a in group), bool(surprised)
            )
            if group[0].side == "ambushers"
            else defender_initiative(group[0], rule, group[0].id in surprised)
            for group in groups
        )
        for order, q in orders(rolls, wins_ties).items():
            yield p * q, hidden, unaware, surprised, [c for i in order for c in groups[i]]


def turns(order, surprised, rule):
    """Every turn of rounds 1 and 2, as (round, creature, whether it acts)."""
    for c in order:
        if c.id not in surprised or rule.delay == "none":
            yield 1, c, True
        elif rule.delay == "lost-turn":
            yield 1, c, False
    for c in order:
        yield 2, c, True


# Stakes


@cache
def hit_damage(parts, critical):
    total = {0: 1.0}
    for sign, number, sides in TERM.findall("+".join(parts)):
        if not sides:
            total = combine(total, {int(sign + number): 1.0})
            continue
        for _ in range(int(number) * (2 if critical else 1)):
            total = combine(total, dict.fromkeys(range(1, int(sides) + 1), 1 / int(sides)))
    return combine(total, {0: 1.0}, max)


@cache
def turn_damage(advantages, needed, parts, sneak_attack, all_critical):
    """One turn's damage: an attack for each of `advantages`, which hits on a die of `needed` or more."""
    if not advantages:
        return {0: 1.0}
    advantage = advantages[0]
    results = defaultdict(float)
    for die, p in totals(*roll(0, advantage and "advantage")).items():
        hits = die == 20 or (die != 1 and die >= needed)
        results[hits, hits and (die == 20 or all_critical)] += p
    damage = defaultdict(float)
    for (hits, critical), p in results.items():
        sneaks = hits and advantage and sneak_attack
        now = hit_damage(parts + ((sneak_attack,) if sneaks else ()), critical) if hits else {0: 1.0}
        later = turn_damage(advantages[1:], needed, parts, None if sneaks else sneak_attack, all_critical)
        for total, q in combine(now, later).items():
            damage[total] += p * q
    return damage


def volley(target, played, hidden, surprised, rule):
    """The arguments of `turn_damage` for each ambusher turn before the target first acts."""
    started_surprised, had_turn = target.id in surprised, False
    for round_, c, acts in played:
        if c is target:
            if acts:
                return
            had_turn = True
        elif c.side == "ambushers" and c.damage:
            still_surprised = started_surprised and not had_turn
            unseen = hidden[c.number][target.number] and not (target.alert and rule.edition == 2014)
            always = (rule.attack_advantage and still_surprised) or (c.assassinate and not had_turn)
            extra = c.surprise_attack and round_ == 1 and started_surprised
            yield (
                tuple(always or (unseen and round_ == 1 and n == 0) for n in range(c.attacks)),
                target.armor_class - c.attack_bonus,
                (c.damage, c.surprise_attack) if extra else (c.damage,),
                c.sneak_attack,
                c.assassinate and still_surprised and rule.edition == 2014,
            )


@cache
def volley_damage(attack_turns):
    """The chance of each total, by its index."""
    total = np.ones(1)
    for attack_turn in attack_turns:
        damage = turn_damage(*attack_turn)
        total = np.convolve(total, np.bincount(list(damage), list(damage.values())))
    return total


def stake(target, volleys):
    damage = defaultdict(float)
    for attack_turns, p in volleys.items():
        for total, q in enumerate(volley_damage(attack_turns).tolist()):
            damage[total] += p * q
    return {
        "mean_damage": sum(total * p for total, p in damage.items()),
        "dropped": chance(damage, lambda total: total >= target.hit_points),
    }


# The report


def roster(scene):
    creatures = []
    for side in ("ambushers", "defenders"):
        first = len(creatures)
        for index, given in enumerate(scene[side]):
            row = CREATURE | given | {"side": side, "row": (side, index)}
            for n in range(row["count"]):
                name = row["name"] if row["count"] == 1 else f"{row['name']} {n + 1}"
                place = {"name": name, "id": len(creatures), "number": len(creatures) - first}
                creatures.append(SimpleNamespace(**row | place))
    return creatures


def judge(creatures, rule):
    ambushers = [c for c in creatures if c.side == "ambushers"]
    defenders = [c for c in creatures if c.side == "defenders"]
    targets = [d for d in defenders if d.hit_points]
    seen = defaultdict(lambda: defaultdict(float))
    for p, hidden, unaware, surprised, order in fights(ambushers, defenders, rule):
        played = list(turns(order, surprised, rule))
        acting = [c for _, c, acts in played if acts]
        sides = [c.side for c in acting]
        head_start = sides.index("defenders")
        if head_start:
            outcome = "clean" if head_start >= len(ambushers) else "partial"
        else:
            early = {c.id for c in acting[: sides.index("ambushers")]}
            outcome = "reversed" if len(early) == len(defenders) else "spoiled"
        seen["outcome"][outcome] += p
        seen["head_start"][head_start] += p
        seen["surprised_count"][len(surprised)] += p
        seen["blind_turn"][order[0].id in unaware] += p
        for rank, who in enumerate(dict.fromkeys(c.id for c in acting)):
            seen["order", who][rank] += p
            seen["surprised", who][who in surprised] += p
        for target in targets:
            seen["volley", target.id][tuple(volley(target, played, hidden, surprised, rule))] += p
    return {
        "outcomes": dict(zip(OUTCOMES, spread(seen["outcome"], OUTCOMES), strict=True)),
        "head_start": spread(seen["head_start"], range(2 * len(ambushers) + 1)),
        "surprised_count": spread(seen["surprised_count"], range(len(defenders) + 1)),
        "blind_turn": chance(seen["blind_turn"], bool),
        "creatures": [
            {
                "name": c.name,
                "side": c.side,
                "surprised": chance(seen["surprised", c.id], bool),
                "order": spread(seen["order", c.id], range(len(creatures))),
                **(stake(c, seen["volley", c.id]) if c in targets else {}),
            }
            for c in creatures
        ],
    }


def rules(scene):
    """Every variant and house rule of the scene, with its rulings, by id."""
    house = {rule["name"]: VARIANTS[rule["based_on"]] | rule for rule in scene.get("house_rules", [])}
    rulings = RULINGS | scene.get("rulings", {})
    return {name: SimpleNamespace(**PLAIN | parts | rulings) for name, parts in (VARIANTS | house).items()}


def report(scene):
    """Every figure under every variant, in the form of the files in tests/cases."""
    return {name: judge(roster(scene), rule) for name, rule in rules(scene).items()}
