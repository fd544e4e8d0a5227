"""An ambush, step by step. This is the rulebook's front page; the files beside it hold the details."""

from collections import Counter

from ambushlab.model.dice import Thrown
from ambushlab.model.opening import (
    Awareness,
    Call,
    Check,
    Combatant,
    InitiativeRoll,
    Opening,
    OpeningTurn,
    Roller,
    StealthRolls,
    combatants,
)
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rules import initiative, noticing, stealth, turns


def run_ambush(scene: Scenario, rule: Variant, dice: Roller) -> Opening:
    """From the Stealth rolls to the end of round 2."""
    sneaking = roll_stealth(scene, rule, dice)
    awareness = who_notices(scene, rule, sneaking=sneaking, dice=dice)
    surprised = who_is_surprised(rule, awareness)
    order = roll_initiative(
        scene, rule, sneaking=sneaking, awareness=awareness, surprised=surprised, dice=dice
    )
    rounds = first_two_rounds(rule, list(order), surprised=surprised)
    return Opening(sneaking, awareness, surprised, order, rounds)


def roll_stealth(scene: Scenario, rule: Variant, dice: Roller) -> StealthRolls:
    """Step 1. Those who hide roll Stealth. In the old school the GM rolls one die instead."""
    if die := stealth.surprise_die(scene, rule):
        return StealthRolls(
            {}, surprise_die=dice(Call("surprise", 0), Check("Surprise", die, rolled_by="gm"))
        )

    to_roll = stealth.hiding_rolls(scene, rule)
    rolled = {slot: dice(Call("stealth", slot), Check("Stealth", roll)) for slot, roll in to_roll.items()}
    rolls = {}
    for ambusher in combatants(scene, "ambushers"):
        if ambusher.slot in rolled:
            rolls[ambusher] = rolled[ambusher.slot]
        elif stealth.hides_on_initiative(scene, rule, ambusher.row):
            rolls[ambusher] = rolled[initiative.shares_with(ambusher)]
    return StealthRolls(rolls, surprise_die=None)


def who_notices(
    scene: Scenario, rule: Variant, *, sneaking: StealthRolls, dice: Roller
) -> dict[Combatant, Awareness]:
    """Step 2. Each defender notices the ambushers who do not get past it."""
    ambushers, awareness = combatants(scene, "ambushers"), {}
    perception_rolls: dict[int, Thrown] = {}
    for defender in combatants(scene, "defenders"):
        needed = perception = None
        if sneaking.surprise_die:
            all_hidden = noticing.die_gets_past(scene, sneaking.surprise_die.total)
            got_past = dict.fromkeys(ambushers, all_hidden)
        elif sneaking.rolls and noticing.keeps_watch(defender.row):
            if roll := noticing.perception_roll(scene, rule, defender.row):
                slot = initiative.shares_with(defender)
                if slot not in perception_rolls:
                    perception_rolls[slot] = dice(Call("perception", slot), Check("Perception", roll))
                perception = perception_rolls[slot]
            rolled = perception.total if perception else None
            needed = noticing.needed(scene, rule, defender=defender.row, perception=rolled)
            got_past = {ambusher: thrown.total >= needed for ambusher, thrown in sneaking.rolls.items()}
            if stealth.hide_as_one(rule):
                enough = sum(got_past.values()) >= stealth.totals_needed(rule, len(got_past))
                got_past = dict.fromkeys(ambushers, enough)
        else:
            got_past = {}  # nothing is compared, so whoever hides stays hidden

        noticed = {
            ambusher
            for ambusher in ambushers
            if noticing.notices(
                rule, defender.row, hiding=ambusher.row.hiding, got_past=got_past.get(ambusher, True)
            )
        }
        awareness[defender] = Awareness(noticed, needed=needed, perception=perception)
    return awareness


def who_is_surprised(rule: Variant, awareness: dict[Combatant, Awareness]) -> set[Combatant]:
    """Step 3. Usually, each defender who has noticed nobody."""
    return {
        defender
        for defender, each in awareness.items()
        if noticing.is_surprised(rule, defender.row, unaware=not each.noticed)
    }


def roll_initiative(
    scene: Scenario,
    rule: Variant,
    *,
    sneaking: StealthRolls,
    awareness: dict[Combatant, Awareness],
    surprised: set[Combatant],
    dice: Roller,
) -> dict[Combatant, InitiativeRoll]:
    """Step 4. Everyone rolls for a place in the order. Those who share a roll act one after another."""
    noticed_by_someone = {ambusher for each in awareness.values() for ambusher in each.noticed}
    groups = initiative.sharing_a_roll(scene, rule)
    places = {}
    for first, group in groups.items():
        if rule.game == "old-school":
            check = initiative.SIDE_CHECK
        elif first.side == "defenders":
            check = initiative.defender_check(scene, rule, defender=first.row, surprised=first in surprised)
        else:
            unnoticed = noticing.can_go_unnoticed(rule, first.row) and noticed_by_someone.isdisjoint(group)
            check = initiative.ambusher_check(
                scene, rule, ambusher=first.row, anyone_surprised=bool(surprised), unnoticed=unnoticed
            )
        if first in sneaking.rolls and stealth.hides_on_initiative(scene, rule, first.row):
            thrown = sneaking.rolls[first]
        else:
            thrown = dice(Call("initiative", first.slot), check)
        places[first] = InitiativeRoll(
            check, thrown, initiative.tie_rank(scene, rule, side=first.side, creature=first.row)
        )

    places = roll_off_ties(rule, places, dice=dice)
    highest_first = sorted(places, key=lambda first: places[first].rank, reverse=True)
    return {each: places[first] for first in highest_first for each in groups[first]}


def roll_off_ties(
    rule: Variant, places: dict[Combatant, InitiativeRoll], *, dice: Roller
) -> dict[Combatant, InitiativeRoll]:
    """Those who are still level each roll a die, again and again until nobody is."""
    places = dict(places)
    while True:
        sharing_a_rank = Counter(place.rank for place in places.values())
        tied = {who: place for who, place in places.items() if sharing_a_rank[place.rank] > 1}
        if not tied:
            return places
        for who, place in tied.items():
            die = dice(
                Call("roll-off", who.slot, again=len(place.roll_offs)), initiative.roll_off_check(rule)
            )
            places[who] = place._replace(roll_offs=(*place.roll_offs, die.total))


def first_two_rounds(
    rule: Variant, order: list[Combatant], *, surprised: set[Combatant]
) -> list[OpeningTurn]:
    """Step 5. Play down the order twice. The surprised may lose a turn, or sit out a free round."""
    played = []
    for round_ in turns.ROUNDS:
        for who in order:
            turn = turns.turn_in(rule, round_, surprised=who in surprised)
            if turns.is_there(who.side, who.row, round_=round_) and turn != "no turn":
                played.append(OpeningTurn(round_, who, lost=turn == "lost"))
    return played
