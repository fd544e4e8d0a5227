"""Charts with a single chance to a row: who falls, who gives the ambush away, and the like."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import itemgetter

from ambushlab.charts.bars import Bar, bars
from ambushlab.charts.theme import OUTCOME, SIDE, WASH, Chart, Key
from ambushlab.exact.noticing import noticed
from ambushlab.exact.stakes import Stake
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario, Side
from ambushlab.model.variant import Variant
from ambushlab.model.variants import BASELINE
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import between, counted, mean, percent, sentences
from ambushlab.words.sides import row_name
from ambushlab.words.stakes import floored, missing


def chance_chart(title: str, what: str, rows: Sequence[tuple[str, float]], side: Side = "ambushers") -> Chart:
    drawn = [Bar(name, percent(chance), [chance]) for name, chance in rows]
    table = [["Name", what], *([bar.name, bar.figure] for bar in drawn)]
    return Chart(title, bars(drawn, [Key(SIDE[side], what)]), table)


def falls(scenario: Scenario, row: int, stakes: Mapping[Variant, Stake], chosen: Variant) -> Chart:
    """`stakes` holds the baseline and the chosen variant, and any others to draw."""
    target = scenario.defenders[row]
    floor = partial(floored, scenario)
    alone = headcount(scenario.defenders) == 1

    def bar(variant: Variant, stake: Stake) -> Bar:
        figure = between([stake.spread_dropped, stake.dropped], percent)
        more = max(stake.dropped - stake.spread_dropped, 0)
        return Bar(
            variant.name, floor(figure), [stake.spread_dropped, more, 1 - stake.dropped], variant == chosen
        )

    keys = Key(SIDE["ambushers"], "Attacks spread"), Key(OUTCOME["partial"], "More if all on one")
    beside = (
        ""
        if chosen == BASELINE
        else f", against {floor(percent(stakes[BASELINE].dropped))} with {BASELINE.phrase}"
    )
    often = f"{floor(percent(stakes[chosen].dropped))} of the time with {chosen.phrase}{beside}"
    table = [
        [
            variant.name,
            *(floor(cell) for cell in (percent(s.spread_dropped), percent(s.dropped), mean(s.mean_damage))),
        ]
        for variant, s in stakes.items()
    ]
    hit_points = counted(target.hit_points or 0, "hit point")
    return Chart(
        f"{'' if alone else 'If they all pick on one defender, '}{target.name} falls before acting {often}",
        bars([bar(*pair) for pair in stakes.items()], [*keys, Key(WASH, "Still standing")], numbered=False),
        [["Rule", "Spread", "All on one", "Damage, all on one"], *table],
        () if alone else keys,
        sentences(f"Each bar is the chance of losing {hit_points} before acting.", *missing(scenario)),
    )


def giveaways(scene: Scene) -> Chart:
    """Who is noticed. Those who hang back are not there to be."""
    pairs = zip(scene.scenario.ambushers, noticed(scene.scenario, scene.rule), strict=True)
    chances = [(row, chance) for row, chance in pairs if row.is_there(1)]
    loudest, most = max(chances, key=itemgetter(1))
    title = f"{loudest.name} is noticed most often: {percent(most)} of the time"
    if all(most - chance < 1e-12 for _, chance in chances):
        title = f"Each ambusher is noticed {percent(most)} of the time"
    return chance_chart(title, "Is noticed", [(row_name(row), chance) for row, chance in chances])
