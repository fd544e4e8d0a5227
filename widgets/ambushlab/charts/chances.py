"""Charts with a single chance to a row: who falls, who gives the ambush away, and the like."""

from collections.abc import Mapping, Sequence

from ambushlab.charts.bars import Bar, bars
from ambushlab.charts.theme import SIDE, Chart, Key
from ambushlab.exact.stakes import Stake
from ambushlab.rules.creature import Creature
from ambushlab.rules.scenario import Side
from ambushlab.rules.variants import BASELINE, Variant
from ambushlab.scene.advice import noticing
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import counted, mean, percent
from ambushlab.words.sides import row_name


def chance_chart(title: str, what: str, rows: Sequence[tuple[str, float]], side: Side = "ambushers") -> Chart:
    drawn = [Bar(name, percent(chance), [chance]) for name, chance in rows]
    table = [["Name", what], *([bar.name, bar.figure] for bar in drawn)]
    return Chart(title, bars(drawn, [Key(SIDE[side], what)]), table)


def falls(target: Creature, stakes: Mapping[Variant, Stake], chosen: Variant) -> Chart:
    """`stakes` holds the baseline and the chosen variant, and any others to draw."""
    rows = [
        Bar(
            variant.name,
            f"{percent(s.dropped)}, {mean(s.mean_damage)} damage",
            [s.dropped],
            variant == chosen,
        )
        for variant, s in stakes.items()
    ]
    key = Key(SIDE["ambushers"], "Falls before acting")
    beside = "" if chosen == BASELINE else f", and {percent(stakes[BASELINE].dropped)} with {BASELINE.phrase}"
    often = f"{percent(stakes[chosen].dropped)} of the time with {chosen.phrase}{beside}"
    hit_points = counted(target.hit_points or 0, "hit point")
    table = [[variant.name, percent(s.dropped), mean(s.mean_damage)] for variant, s in stakes.items()]
    return Chart(
        f"{target.name} falls before acting {often}",
        bars(rows, [key]),
        [["Rule", key.name, "Mean damage"], *table],
        note=f"Each bar is the chance of losing {hit_points} before acting. "
        "Damage is the average taken by then.",
    )


def giveaways(scene: Scene) -> tuple[Chart, Chart]:
    """Who is noticed, and who notices."""

    def chart(side: Side, chances: list[float], verb: str) -> Chart:
        rows = scene.scenario.side(side)
        most = max(chances)
        title = f"{rows[chances.index(most)].name} {verb} most often: {percent(most)} of the time"
        if most - min(chances) < 1e-12:
            title = f"Each {side[:-1]} {verb} {percent(most)} of the time"
        return chance_chart(
            title, verb.capitalize(), list(zip(map(row_name, rows), chances, strict=True)), side
        )

    noticed, notices = noticing(scene.scenario, scene.variant)
    return chart("ambushers", noticed, "is noticed"), chart("defenders", notices, "notices someone")
