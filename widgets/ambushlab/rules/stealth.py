"""What the ambushers roll to stay hidden."""

from ambushlab.model.creature import MAX_SIDE, Creature
from ambushlab.model.dice import Edge, Roll, combined, d20
from ambushlab.model.scenario import Scenario, Setting
from ambushlab.model.variant import Variant

PASS_WITHOUT_TRACE = 10  # added to each Stealth roll
RELIABLE_TALENT = 10  # a lower die counts as this
D6 = Roll(sides=6)


def stealth_roll(setting: Setting, ambusher: Creature) -> Roll:
    return d20(
        ambusher.stealth + (PASS_WITHOUT_TRACE if setting.pass_without_trace else 0),
        combined(*ambusher.stealth_edges),
        floor=RELIABLE_TALENT if ambusher.reliable_talent else 0,
        extra=ambusher.stealth_dice,
    )


def stealth_for_order(setting: Setting, ambusher: Creature, *, edge: Edge = "normal") -> Roll:
    """Where Stealth sets the order, all that helps its Stealth counts, and all that helps its initiative."""
    stealth = stealth_roll(setting, ambusher)
    extra = stealth.extra.plus(ambusher.initiative_dice) if stealth.extra else ambusher.initiative_dice
    edge = combined(*ambusher.stealth_edges, ambusher.initiative_roll, edge)
    return d20(stealth.modifier, edge, floor=stealth.floor, extra=extra)


def hiding_roll(setting: Setting, ambusher: Creature) -> Roll:
    """What it takes to spot this ambusher: its Stealth roll, or a fixed total with nothing added."""
    if ambusher.spot_dc is not None:
        return Roll(ambusher.spot_dc, sides=0)
    return stealth_roll(setting, ambusher)


def compares_stealth(scene: Scenario, rule: Variant) -> bool:
    return rule.rolls_stealth and not scene.rulings.ambush_granted


def hides_on_initiative(scene: Scenario, rule: Variant, ambusher: Creature) -> bool:
    """In Pathfinder 2e, one total both hides an ambusher and sets its place."""
    sneaks = ambusher.hiding == "rolls" and ambusher.spot_dc is None
    return rule.game == "pathfinder" and sneaks and compares_stealth(scene, rule)


def hides_with(scene: Scenario, rule: Variant, ambusher: Creature) -> Roll:
    if hides_on_initiative(scene, rule, ambusher=ambusher):
        return stealth_for_order(scene.setting, ambusher)
    return hiding_roll(scene.setting, ambusher)


def hiding_rolls(scene: Scenario, rule: Variant) -> dict[int, Roll]:
    """The rolls that are made to stay hidden, by each roller's slot."""
    if not compares_stealth(scene, rule):
        return {}
    rolls: dict[int, Roll] = {}
    first_slot = 0
    for row in scene.ambushers:
        if row.hiding == "rolls":
            sharing = row.per_roll if hides_on_initiative(scene, rule, ambusher=row) else 1
            slots = range(first_slot, first_slot + row.count, sharing)
            rolls |= dict.fromkeys(slots, hides_with(scene, rule, ambusher=row))
        first_slot += row.count
    if rule.detection == "one-roll" and rolls:
        loudest = min(rolls, key=lambda slot: rolls[slot].average)  # our ruling
        return {loudest: rolls[loudest]}
    return rolls


def totals_needed(rule: Variant, totals: int) -> int:
    """How many of the Stealth totals must get past a defender for it to notice nobody."""
    if rule.detection == "group":
        return (totals + 1) // 2  # at least half
    return totals


def hide_as_one(rule: Variant) -> bool:
    """Whether a defender notices all of the ambushers or none, because some totals cover for the rest."""
    return rule.detection == "one-roll" or totals_needed(rule, MAX_SIDE) < MAX_SIDE


def surprise_die(scene: Scenario, rule: Variant) -> Roll | None:
    """The old school's d6. It is not rolled once the ambush is granted, or given away by one in the open."""
    if rule.game != "old-school" or scene.rulings.ambush_granted:
        return None
    if any(row.hiding == "in-the-open" for row in scene.ambushers):
        return None
    return D6
