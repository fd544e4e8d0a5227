"""One rolled fight, drawn die by die."""

from collections.abc import Iterator
from itertools import groupby

from ambushlab.panels.kit.markup import Markup, details, items, joined, tag
from ambushlab.rules.dice import Thrown
from ambushlab.rules.fight import Fight, Fighter
from ambushlab.rules.surprise import needed
from ambushlab.rules.volley import Blow, volley
from ambushlab.text.numbers import counted, signed
from ambushlab.words.findings import OUTCOME_MEANINGS


def fight_view(fight: Fight, seed: int | None = None, unfolded: bool = False) -> Markup:
    """With a seed for their dice, it shows the attacks too."""
    verdict = f": {OUTCOME_MEANINGS[fight.outcome]}. The head start is {counted(fight.head_start, 'turn')}."
    blind = f"A blind turn: {fight.order[0].name} has the highest initiative, and has noticed nothing."
    return tag(
        "section.al-fight",
        tag("h3", fight.variant.name),
        *_detection(fight),
        tag("h4", "Initiative"),
        items("ol.al-rolls", _initiative(fight)),
        *_rounds(fight),
        tag(f"p.al-verdict.al-{fight.outcome}", tag("b", fight.outcome.capitalize()), verdict),
        tag("p.al-note", blind) if fight.blind_turn else "",
        *(() if seed is None else _attacks(fight, seed, unfolded)),
    )


def _name(fighter: Fighter, text: str = "") -> Markup:
    return tag(f"span.al-name.al-{fighter.side}", text or fighter.name)


def _dice(thrown: Thrown, penalty: int = 0) -> Markup:
    roll = thrown.roll
    dropped = (
        "" if thrown.dropped is None else tag("s.al-die", str(thrown.dropped), title=f"dropped: {roll.edge}")
    )
    added = " ".join(map(signed, [roll.modifier + penalty, -penalty] if penalty else [roll.modifier]))
    total = tag("b", str(thrown.total).replace("-", "−"))
    return tag("span.al-sum", dropped, tag("span.al-die", str(thrown.kept)), f" {added} = ", total)


def _detection(fight: Fight) -> Iterator[Markup]:
    if not fight.variant.can_surprise:
        return
    rolled = [joined([_name(each), _dice(each.stealth)]) for each in fight.ambushers if each.stealth]
    if rolled:
        lowest = fight.variant.method.lowest_to_hide
        yield tag("h4", f"Stealth (hiding takes {lowest} or more)" if lowest else "Stealth")
        yield items("ul.al-rolls", rolled)
    yield tag("h4", "Who is surprised?")
    if not rolled:
        reason = (
            "we suppose that they stay hidden"
            if fight.variant.method.rolls_stealth
            else "the GM has ruled an ambush"
        )
        yield tag("p.al-note", f"No Stealth is compared: {reason}.")
    yield items("ul.al-rolls", (_noticing(fight, alike, bool(rolled)) for alike in _alike(fight.defenders)))


def _noticing(fight: Fight, alike: list[Fighter], compared: bool) -> Markup:
    defender = alike[0]
    seen = [each.name for each, noticed in zip(fight.ambushers, defender.noticed, strict=True) if noticed]
    state = "surprised" if defender.surprised else "ready" if seen else "ready (Alert)"
    whom = "them all" if len(seen) == len(fight.ambushers) > 1 else ", ".join(seen) or "nobody"
    totals = [each.stealth.total for each in fight.ambushers if each.stealth]
    past = sum(total >= needed(fight.scenario, fight.variant, defender.row) for total in totals)
    found = ": ".join(filter(None, [fight.variant.method.count(past, len(totals)), f"notices {whom}"]))
    why = tag("small", f"Passive Perception {defender.row.passive}: {found}") if compared else ""
    return joined([tag("span", _name(defender, _together(alike)), why), tag("b", state)])


def _initiative(fight: Fight) -> Iterator[Markup]:
    for _, sharing in groupby(fight.order, lambda each: id(each.row) if each.row.shared_initiative else each):
        group = list(sharing)
        first = group[0]
        who = tag("span", _name(first, _together(group)), tag("small", ", ".join(_notes(fight, first))))
        yield joined([who, _dice(first.initiative, first.check.penalty)])


def _notes(fight: Fight, fighter: Fighter) -> Iterator[str]:
    check, winners = fighter.check, fight.scenario.rulings.initiative_ties
    if check.skill != "Initiative":
        yield check.skill
    if check.roll.edge != "normal":
        yield check.roll.edge
    if check.penalty:
        yield f"surprised: {signed(-check.penalty)}"
    level = {each.side for each in fight.order if each.initiative.total == fighter.initiative.total}
    if len(level) > 1 and winners != "roll-off":
        yield f"tied: the {winners} win ties"
    if fighter.roll_off:
        yield f"roll-off: {', '.join(map(str, fighter.roll_off))}"


def _rounds(fight: Fight) -> Iterator[Markup]:
    for number, turns in groupby(fight.turns, lambda turn: turn.round):
        free = (
            number == 1 and fight.variant.delay == "free-round" and any(d.surprised for d in fight.defenders)
        )
        yield tag("h4", f"Round {number}: the free round" if free else f"Round {number}")
        chips = (
            tag(f"li.al-{fighter.side}.al-lost", f"{fighter.name}: turn lost")
            if lost
            else tag(f"li.al-{fighter.side}", fighter.name)
            for _, fighter, lost in turns
        )
        yield tag("ol.al-turns", *chips)


def _attacks(fight: Fight, seed: int, unfolded: bool) -> Iterator[Markup]:
    volleys = [(target, attacks) for target in fight.defenders if (attacks := volley(fight, target, seed))]
    if volleys:
        yield tag("h4", "If they all attack one defender before it can act")
    for target, attacks in volleys:
        damage, hit_points = sum(attack.damage for attack in attacks), target.row.hit_points or 0
        fate = "falls before acting" if damage >= hit_points else "still standing"
        summary = f"{target.name}: {damage} damage to {counted(hit_points, 'hit point')}, {fate}"
        rolled = items("ol.al-rolls", (_attack(attack, target) for attack in attacks))
        yield joined([rolled, tag("p.al-verdict", summary)]) if unfolded else details(summary, rolled)


def _attack(attack: Blow, target: Fighter) -> Markup:
    result = "misses"
    if attack.result != "miss":
        added = f"; modifier {signed(attack.bonus)}" if attack.bonus else ""
        dice = f" (dice: {', '.join(map(str, attack.dice))}{added})" if attack.dice else ""
        result = f"{'critical hit' if attack.result == 'critical' else 'hits'} for {attack.damage}{dice}"
    note = tag("small", f"Round {attack.round}, against AC {target.row.armor_class}: {result}")
    return joined([tag("span", _name(attack.ambusher), note), _dice(attack.thrown)])


def _alike(fighters: tuple[Fighter, ...]) -> list[list[Fighter]]:
    return [list(group) for _, group in groupby(fighters, lambda each: id(each.row))]


def _together(group: list[Fighter]) -> str:
    return group[0].name if len(group) == 1 else f"{group[0].name}–{len(group)}"
