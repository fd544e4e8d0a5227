"""One fight: the Stealth ruler, the initiative track, the first two rounds, and the dice behind them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ambushlab.charts import tokens
from ambushlab.charts.initiative_track import initiative_track
from ambushlab.charts.ruler import rolled_ruler
from ambushlab.exact.stakes import past_the_limit
from ambushlab.model.creature import Creature
from ambushlab.model.dice import Thrown
from ambushlab.model.scenario import Scenario, Side
from ambushlab.panels.kit.browser import Plot
from ambushlab.panels.kit.layout import box, html, show
from ambushlab.panels.kit.markup import Markup, details, items, joined, tag
from ambushlab.rolled.fight import Fight, Fighter, Turn
from ambushlab.rolled.volley import Blow, volley
from ambushlab.text.numbers import counted, signed
from ambushlab.words import fights, stakes
from ambushlab.words.findings import OUTCOME_MEANINGS

_TARGETS = 12


class FightView:
    def __init__(self) -> None:
        self._heading, self._ruler, self._track, self._rest = html(), Plot(), Plot(), html()
        self._ruler_box = box("al-stack", self._ruler)
        self.widget = box("al-stack al-fight", self._heading, self._ruler_box, self._track, self._rest)

    def draw(
        self, fight: Fight, seed: int | None = None, beside: Sequence[Fight] = (), unfolded: bool = False
    ) -> None:
        """With a seed for their dice, it shows the attacks too."""
        sneaked = any(each.stealth for each in fight.ambushers)
        show(self._ruler_box, sneaked)
        if sneaked:
            self._ruler.draw(rolled_ruler(fight))
        self._track.draw(initiative_track(fight, beside))
        unrolled = fights.caught_as(fight.variant) and not sneaked
        said = tag("p", fights.without_stealth(fight)) if unrolled else ""
        self._heading.value = joined([tag("h2", fight.variant.name), said])
        self._rest.value = account(fight, seed, unfolded)


def account(fight: Fight, seed: int | None = None, unfolded: bool = False) -> Markup:
    verdict = f": {OUTCOME_MEANINGS[fight.outcome]}. The head start is {counted(fight.head_start, 'turn')}."
    blind = f"A blind turn: {fight.order[0].name} has the highest initiative, and has noticed nothing."
    return joined(
        [
            rounds(fight, fight.turns),
            tag(f"p.al-verdict.al-{fight.outcome}", tag("b", fight.outcome.capitalize()), verdict),
            tag("p.al-note", blind) if fight.blind_turn else "",
            details("Die by die", *_dice_by_die(fight)),
            *(() if seed is None else _attacks(fight, seed, unfolded)),
        ]
    )


def token(scenario: Scenario, side: Side, row: Creature) -> Markup:
    return Markup(tokens.svg(tokens.figure_of(scenario, side, row), side))


def rounds(fight: Fight, turns: Sequence[Turn], up: Turn | None = None) -> Markup:
    def chip(turn: Turn) -> Markup:
        _, fighter, lost = turn
        current = {"aria_current": "step"} if turn == up else {}
        words = f"{fighter.name}: turn lost" if lost else fighter.name
        return tag(
            "li.al-lost" if lost else "li", token(fight.scenario, fighter.side, fighter.row), words, **current
        )

    free = fight.variant.delay == "free-round" and any(each.surprised for each in fight.defenders)
    return joined(
        part
        for number, its_turns in groupby(turns, lambda turn: turn.round)
        for part in (
            tag("h3.al-small", "Round 1: the free round" if free and number == 1 else f"Round {number}"),
            tag("p.al-note", fight.variant.effect) if free and number == 1 and fight.variant.effect else "",
            tag("ol.al-turns", *map(chip, its_turns)),
        )
    )


def surprise_list(fight: Fight) -> Markup:
    def line(group: list[Fighter]) -> Markup:
        who = tag(
            "span",
            _name(group[0], fights.together(group)),
            tag("small", fights.why_surprised(fight, group[0])),
        )
        return joined([who, tag("b", fights.state(fight.variant, group[0]))])

    return items("ul.al-rolls", map(line, fights.alike(fight.defenders)))


def _name(fighter: Fighter, text: str = "") -> Markup:
    return tag(f"span.al-name.al-{fighter.side}", text or fighter.name)


def _dice(thrown: Thrown, penalty: int = 0) -> Markup:
    roll, total = thrown.roll, tag("b", str(thrown.total).replace("-", "−"))
    if not roll.sides:
        return tag("span.al-sum", "always ", total)
    if roll.sides != 20:  # a plain die
        return tag("span.al-sum", tag("span.al-die", str(thrown.kept)))
    dropped = (
        "" if thrown.dropped is None else tag("s.al-die", str(thrown.dropped), title=f"dropped: {roll.edge}")
    )
    raised = f" as {roll.floor}" if thrown.kept < roll.floor else ""
    extra = [sum(thrown.extra) + roll.extra.bonus] if roll.extra else []
    added = " ".join(map(signed, [roll.modifier + penalty, *extra, *([-penalty] if penalty else [])]))
    return tag("span.al-sum", dropped, tag("span.al-die", str(thrown.kept)), f"{raised} {added} = ", total)


def _dice_by_die(fight: Fight) -> Iterator[Markup]:
    if rolled := [joined([_name(each), _dice(each.stealth)]) for each in fight.ambushers if each.stealth]:
        yield joined([tag("h3.al-small", "Stealth"), items("ul.al-rolls", rolled)])
    listened = [(group, group[0].perception) for group in fights.alike(fight.defenders)]
    if rolled := [joined([_name(g[0], fights.together(g)), _dice(die)]) for g, die in listened if die]:
        yield joined([tag("h3.al-small", "Perception"), items("ul.al-rolls", rolled)])
    if word := fights.caught_as(fight.variant):
        yield joined([tag("h3.al-small", f"Who is {word}?"), surprise_list(fight)])
    lines = []
    for group in fights.sharing_a_roll(fight):
        first = group[0]
        notes = tag("small", ", ".join(fights.initiative_notes(fight, first)))
        who = tag("span", _name(first, fights.together(group)), notes)
        lines.append(joined([who, _dice(first.initiative, first.check.penalty)]))
    yield joined([tag("h3.al-small", "Initiative"), items("ol.al-rolls", lines)])


def _attacks(fight: Fight, seed: int, unfolded: bool) -> Iterator[Markup]:
    targets = [each for each in fight.defenders if each.row.hit_points]
    if not fight.variant.has_attacks or (targets and past_the_limit(fight.scenario)):
        yield tag("p.al-note", stakes.why_none(fight.scenario, fight.variant))
        return
    volleys = [(target, blows) for target in targets[:_TARGETS] if (blows := volley(fight, target, seed))]
    if volleys:
        yield tag("h3.al-small", "If they all attack one defender before it can act")
    for target, blows in volleys:
        damage, hit_points = sum(blow.damage for blow in blows), target.row.hit_points or 0
        fate = "falls before acting" if damage >= hit_points else "still standing"
        taken = f"{stakes.floored(fight.scenario, str(damage))} damage to {counted(hit_points, 'hit point')}"
        summary, rolled = f"{target.name}: {taken}, {fate}", items("ol.al-rolls", map(_blow, blows))
        yield joined([rolled, tag("p.al-verdict", summary)]) if unfolded else details(summary, rolled)
    if volleys:
        yield from (tag("p.al-note", line) for line in stakes.missing(fight.scenario))
    if len(targets) > _TARGETS:
        yield tag("p.al-note", f"Attacks are rolled for the first {_TARGETS} defenders only.")


def _blow(blow: Blow) -> Markup:
    result = "misses"
    if blow.result != "miss":
        added = f"; modifier {signed(blow.bonus)}" if blow.bonus else ""
        dice = f" (dice: {', '.join(map(str, blow.dice))}{added})" if blow.dice else ""
        result = f"{'critical hit' if blow.result == 'critical' else 'hits'} for {blow.hit_for}{dice}"
    if blow.saving and blow.swing.save:
        save = f"{blow.saving.thrown.total} against DC {blow.swing.save.dc}"
        verdict = "saves" if blow.saving.saved else "fails"
        result += (
            f". Saving throw {save}, {verdict}: {blow.saving.damage} more, of {blow.saving.rolled} rolled"
        )
    weapon = f"{blow.swing.attack.name} " if blow.swing.attack.name else ""
    note = tag("small", f"Round {blow.round}, {weapon}against AC {blow.swing.armor_class}: {result}")
    return joined([tag("span", _name(blow.ambusher), note), _dice(blow.thrown)])
