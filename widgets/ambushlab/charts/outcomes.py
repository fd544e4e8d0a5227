"""How ambushes end: every variant at once, and rolled fights beside the exact odds."""

from collections.abc import Sequence

from ambushlab.charts.bars import PHONE, Bar, bars
from ambushlab.charts.theme import OUTCOME, Chart, Key
from ambushlab.exact.chances import share
from ambushlab.exact.odds import Outlook, Success
from ambushlab.model.variant import Variant
from ambushlab.rules.turns import OUTCOMES, Outcome
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import between, counted, percent, sentences
from ambushlab.words import findings

KEYS = tuple(Key(OUTCOME[word], word.capitalize(), findings.OUTCOME_MEANINGS[word]) for word in OUTCOMES)
_RESERVES = "Those who hang back do not count against a clean ambush."
_WORD: dict[Success, str] = {"clean": "clean", "strikes-first": "strike first"}


def outcome_bar(name: str, odds: Outlook, success: Success = "clean", chosen: bool = False) -> Bar:
    return Bar(
        name, f"{percent(odds.success(success))} {_WORD[success]}", list(odds.outcomes.values()), chosen
    )


def outcome_chart(
    title: str, rows: Sequence[Bar | str], success: Success = "clean", note: str = "", room: float = PHONE
) -> Chart:
    drawn = [row for row in rows if isinstance(row, Bar)]
    table = [
        ["Rule", *(key.name for key in KEYS)],
        *([bar.name, *map(percent, bar.chances)] for bar in drawn),
    ]
    if success == "strikes-first":
        firsts = (percent(share(sum(bar.chances[:2]), sum(bar.chances[2:]))) for bar in drawn)
        for line, cell in zip(table, ["Strikes first", *firsts], strict=True):
            line.insert(1, cell)
    return Chart(title, bars(rows, KEYS, room), table, KEYS, note)


def every_variant(scene: Scene, odds: dict[str, Outlook], room: float = PHONE) -> Chart:
    def rows(variants: list[Variant]) -> list[Bar]:
        return [outcome_bar(v.name, odds[v.id], scene.success, v.id == scene.variant) for v in variants]

    variants, granted = list(scene.scenario.variants.values()), scene.scenario.rulings.ambush_granted
    earned = [variant for variant in variants if variant.rolls_stealth]
    chances = [odds[variant.id].success(scene.success) for variant in earned]
    low, high = percent(min(chances)), percent(max(chances))
    title = (
        f"{'If they stay hidden' if granted else 'Where Stealth is rolled'}, "
        f"{findings.SUCCESS[scene.success]}"
    )
    return outcome_chart(
        f"{title} comes {low if low == high else f'{low} to {high}'} of the time",
        [
            *rows([variant for variant in variants if not variant.can_surprise]),
            "Supposing that they stay hidden" if granted else "Stealth must earn the ambush",
            *rows(earned),
            findings.GRANTED,
            *rows([variant for variant in variants if variant.is_ruled]),
            *(["Other games"] if scene.games else []),
            *rows(list(scene.games.values())),
        ],
        scene.success,
        sentences(
            "" if granted else "To start both groups level, switch to “Suppose hidden”.",
            "" if scene.scenario.there(1) == scene.scenario.ambushers else _RESERVES,
        ),
        room,
    )


def games(scene: Scene, odds: dict[str, Outlook]) -> Chart:
    """`odds` holds no surprise rule, and then the other games."""
    _, *chances = (each.success(scene.success) for each in odds.values())
    title = f"In other games, {findings.SUCCESS[scene.success]} comes {between(chances or [0.0], percent)}"
    rows = [
        outcome_bar(each.variant.name, each, scene.success, key == scene.variant)
        for key, each in odds.items()
    ]
    return outcome_chart(
        f"{title} of the time" if chances else "Your house rules have taken their names", rows, scene.success
    )


def rolled_beside_exact(scene: Scene, odds: Outlook, rolled: Sequence[Outcome]) -> Chart:
    exact, rule = outcome_bar("Exact odds", odds, scene.success), scene.rule.phrase
    if not rolled:
        title = f"Roll some fights with {rule}, and watch them settle on the exact odds"
        return outcome_chart(title, [exact], scene.success)
    wins = rolled.count("clean") + (rolled.count("partial") if scene.success == "strikes-first" else 0)
    fights, shares = counted(len(rolled), "fight"), [rolled.count(word) / len(rolled) for word in OUTCOMES]
    return outcome_chart(
        f"With {rule}, {findings.SUCCESS[scene.success]} came in {wins} of {fights}; "
        f"the exact chance is {percent(odds.success(scene.success))}",
        [Bar(f"Your {fights}", f"{wins} {_WORD[scene.success]}", shares), exact],
        scene.success,
    )
