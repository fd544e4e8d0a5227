"""Charts with a single chance to a row: who falls, who gives the ambush away, and the like."""

from collections.abc import Mapping, Sequence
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

_SPREAD = Key(SIDE["ambushers"], "Attacks spread")
_ALL_ON_ONE = Key(OUTCOME["partial"], "More if all on one")
_STANDING = Key(WASH, "Still standing")


def chance_chart(title: str, what: str, rows: Sequence[tuple[str, float]], side: Side = "ambushers") -> Chart:
    """A bar for each name and chance, in the colour of `side`. `what` says what they are chances of."""
    drawn = [Bar(name, percent(chance), chances=[chance]) for name, chance in rows]
    table = [["Name", what], *([bar.name, bar.figure] for bar in drawn)]
    return Chart(title, bars(drawn, [Key(SIDE[side], what)]), table=table)


def falls(scenario: Scenario, row: int, stakes: Mapping[Variant, Stake], chosen: Variant) -> Chart:
    """How often a defender falls before acting. `stakes` holds at least the baseline and `chosen`."""
    target = scenario.defenders[row]
    alone = headcount(scenario.defenders) == 1

    def all_on_one(variant: Variant) -> str:
        return floored(scenario, percent(stakes[variant].dropped))

    title = f"{target.name} falls before acting {all_on_one(chosen)} of the time with {chosen.phrase}"
    if not alone:
        title = f"If they all pick on one defender, {title}"
    if chosen != BASELINE:
        title += f", against {all_on_one(BASELINE)} with {BASELINE.phrase}"

    drawn = []
    table = [["Rule", "Spread", "All on one", "Damage, all on one"]]
    for variant, stake in stakes.items():
        figure = floored(scenario, between([stake.spread_dropped, stake.dropped], percent))
        more_if_all_on_one = max(stake.dropped - stake.spread_dropped, 0)
        chances = [stake.spread_dropped, more_if_all_on_one, 1 - stake.dropped]
        drawn.append(Bar(variant.name, figure, chances=chances, chosen=variant == chosen))
        cells = percent(stake.spread_dropped), percent(stake.dropped), mean(stake.mean_damage)
        table.append([variant.name, *(floored(scenario, cell) for cell in cells)])

    hit_points = counted(target.hit_points or 0, "hit point")
    return Chart(
        title,
        bars(drawn, [_SPREAD, _ALL_ON_ONE, _STANDING], numbered=False),
        table=table,
        keys=() if alone else (_SPREAD, _ALL_ON_ONE),
        note=sentences(f"Each bar is the chance of losing {hit_points} before acting.", *missing(scenario)),
    )


def giveaways(scene: Scene) -> Chart:
    """How often each ambusher is noticed. Those who hang back are left out."""
    everyone = zip(scene.scenario.ambushers, noticed(scene.scenario, scene.rule), strict=True)
    chances = [(row, chance) for row, chance in everyone if row.is_there(1)]
    loudest, highest = max(chances, key=itemgetter(1))
    if all(highest - chance < 1e-12 for _, chance in chances):
        title = f"Each ambusher is noticed {percent(highest)} of the time"
    else:
        title = f"{loudest.name} is noticed most often: {percent(highest)} of the time"
    return chance_chart(title, "Is noticed", rows=[(row_name(row), chance) for row, chance in chances])
