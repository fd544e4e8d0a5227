"""How ambushes end: every variant at once, and rolled fights beside the exact odds."""

from collections.abc import Iterable, Sequence

from ambushlab.charts.bars import PHONE, Bar, bars
from ambushlab.charts.theme import OUTCOME, Chart, Key
from ambushlab.exact.chances import share
from ambushlab.exact.odds import Outlook, Success
from ambushlab.model.variant import Variant
from ambushlab.rules.turns import OUTCOMES, Outcome
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import between, counted, percent, sentences
from ambushlab.words import findings

KEYS = tuple(
    Key(OUTCOME[word], word.capitalize(), meaning=findings.OUTCOME_MEANINGS[word]) for word in OUTCOMES
)
_RESERVES = "Those who hang back do not count against a clean ambush."
_SUCCESS_WORD: dict[Success, str] = {"clean": "clean", "strikes-first": "strike first"}


def outcome_bar(name: str, odds: Outlook, success: Success = "clean", *, chosen: bool = False) -> Bar:
    figure = f"{percent(odds.success(success))} {_SUCCESS_WORD[success]}"
    return Bar(name, figure, chances=list(odds.outcomes.values()), chosen=chosen)


def outcome_chart(
    title: str, rows: Sequence[Bar | str], success: Success = "clean", *, note: str = "", room: float = PHONE
) -> Chart:
    drawn = [row for row in rows if isinstance(row, Bar)]
    return Chart(title, bars(rows, KEYS, room=room), table=_table(drawn, success), keys=KEYS, note=note)


def _table(drawn: list[Bar], success: Success) -> list[list[str]]:
    headings = [key.name for key in KEYS]
    if success == "strikes-first":
        headings.insert(0, "Strikes first")
    table = [["Rule", *headings]]
    for bar in drawn:
        chances = list(bar.chances)
        if success == "strikes-first":
            clean, partial, spoiled, reversed_ = chances
            chances.insert(0, share(clean + partial, spoiled + reversed_))
        table.append([bar.name, *map(percent, chances)])
    return table


def every_variant(scene: Scene, odds: dict[str, Outlook], *, room: float = PHONE) -> Chart:
    """A bar for each, grouped by how the ambush comes about."""

    def bars_of(variants: Iterable[Variant]) -> list[Bar]:
        return [_variant_bar(scene, odds[variant.id]) for variant in variants]

    scenario = scene.scenario
    variants = scenario.variants.values()
    by_stealth = [variant for variant in variants if variant.rolls_stealth]
    notes = []
    if scenario.rulings.ambush_granted:
        condition = "If they stay hidden"
        stealth_heading = "Supposing that they stay hidden"
    else:
        condition = "Where Stealth is rolled"
        stealth_heading = "Stealth must earn the ambush"
        notes.append("To start both groups level, switch to “Suppose hidden”.")
    if scenario.there(1) != scenario.ambushers:
        notes.append(_RESERVES)

    rows: list[Bar | str] = [
        *bars_of(variant for variant in variants if not variant.can_surprise),
        stealth_heading,
        *bars_of(by_stealth),
        findings.GRANTED,
        *bars_of(variant for variant in variants if variant.is_ruled),
    ]
    if scene.games:
        rows += ["Other games", *bars_of(scene.games.values())]
    how_often = between([odds[variant.id].success(scene.success) for variant in by_stealth], percent)
    title = f"{condition}, {findings.SUCCESS[scene.success]} comes {how_often} of the time"
    return outcome_chart(title, rows, success=scene.success, note=sentences(*notes), room=room)


def games(scene: Scene, odds: dict[str, Outlook]) -> Chart:
    """`odds` holds the baseline first, and then the other games."""
    _baseline, *other_games = odds.values()
    if other_games:
        how_often = between([game.success(scene.success) for game in other_games], percent)
        title = f"In other games, {findings.SUCCESS[scene.success]} comes {how_often} of the time"
    else:
        title = "Your house rules have taken their names"
    return outcome_chart(title, [_variant_bar(scene, each) for each in odds.values()], success=scene.success)


def _variant_bar(scene: Scene, odds: Outlook) -> Bar:
    variant = odds.variant
    return outcome_bar(variant.name, odds, success=scene.success, chosen=variant.id == scene.variant)


def rolled_beside_exact(scene: Scene, odds: Outlook, rolled: Sequence[Outcome]) -> Chart:
    rule = scene.rule.phrase
    exact_bar = outcome_bar("Exact odds", odds, success=scene.success)
    if not rolled:
        title = f"Roll some fights with {rule}, and watch them settle on the exact odds"
        return outcome_chart(title, [exact_bar], success=scene.success)

    successes = rolled.count("clean")
    if scene.success == "strikes-first":
        successes += rolled.count("partial")
    fights = counted(len(rolled), "fight")
    shares = [rolled.count(outcome) / len(rolled) for outcome in OUTCOMES]
    rolled_bar = Bar(f"Your {fights}", f"{successes} {_SUCCESS_WORD[scene.success]}", chances=shares)
    title = (
        f"With {rule}, {findings.SUCCESS[scene.success]} came in {successes} of {fights}; "
        f"the exact chance is {percent(odds.success(scene.success))}"
    )
    return outcome_chart(title, [rolled_bar, exact_bar], success=scene.success)
