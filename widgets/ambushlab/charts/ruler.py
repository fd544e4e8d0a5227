"""The Stealth ruler: defenders stand at their passive Perception, and a total must get beyond them."""

from collections.abc import Sequence
from itertools import groupby

from ambushlab.charts import lanes
from ambushlab.charts.lanes import LANE, Lane
from ambushlab.charts.theme import OUTCOME, Chart, Key, Spec, label
from ambushlab.exact.chances import share
from ambushlab.exact.worlds import Sneaking
from ambushlab.rules.creature import Creature
from ambushlab.rules.fight import Fight, Fighter
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.surprise import needed
from ambushlab.rules.variants import Variant
from ambushlab.text.numbers import percent, sentences
from ambushlab.words import fights, sides

_HILL, _TALLEST = 110, 0.2  # pixels, and the chance that fills them
_USUAL, _SLIDER = (0, 30), (-1, 35)  # totals in one fight, and all along the Stealth slider
_KEYS = (
    Key(OUTCOME["spoiled"], "Gets past nobody"),
    Key(OUTCOME["partial"], "Past some"),
    Key(OUTCOME["clean"], "Past all"),
)


def ruler(scenario: Scenario, variant: Variant) -> Chart:
    sneaking = Sneaking(scenario, variant)
    worlds, totals = sneaking.worlds(), sneaking.deciding_totals()
    chances = [
        share(
            *(sum(world.chance for world in worlds if world.surprised[row] == yes) for yes in (True, False))
        )
        for row in range(len(scenario.defenders))
    ]
    standing = [
        Lane(
            "defenders",
            row,
            scenario.passive(row),
            sides.row_name(row),
            percent(chance),
            fights.exception(variant, row),
        )
        for row, chance in zip(scenario.defenders, chances, strict=True)
    ]
    standing.sort(key=lambda lane: -lane.at)
    likely = [total for total, chance in totals.items() if chance >= 0.002]
    ends, top = lanes.span([*likely, *(lane.at for lane in standing)], *_SLIDER), _HILL if totals else 0
    data, images = lanes.drawn(scenario, standing, top + 4, ends)
    awake = [needed(scenario, variant, row) for row in scenario.defenders if not row.asleep]
    if totals:
        data = [_hill(totals, awake), _thresholds(scenario, variant, standing, top + 4), *data]
    table = [[lane.name, str(lane.at), lane.figure] for lane in standing]
    return Chart(
        _title(standing, chances, variant),
        lanes.number_line(data, images, top + 8 + LANE * len(standing), ends, _axis(bool(totals))),
        [["Defender", "Passive Perception", "Surprised"], *table],
        _KEYS if totals else (),
        _how_to_read(scenario, variant, bool(totals)),
    )


def rolled_ruler(fight: Fight) -> Chart:
    """For a fight in which Stealth was rolled."""
    scenario, variant = fight.scenario, fight.variant
    totals = [(each, each.stealth.total) for each in fight.ambushers if each.stealth]
    deciding = sorted((total for _, total in totals), reverse=True)[variant.method.enough(len(totals)) - 1]
    mark = variant.method.decider if len(totals) > 1 else ""
    landed = [
        Lane("ambushers", each.row, total, each.name, str(total), mark if total == deciding else "")
        for each, total in totals
    ]
    standing = [
        _standing(fight, list(alike)) for _, alike in groupby(fight.defenders, lambda each: id(each.row))
    ]
    everyone = landed + sorted(standing, key=lambda lane: -lane.at)
    ends, height = lanes.span([lane.at for lane in everyone], *_USUAL), LANE * len(everyone) + 4
    data, images = lanes.drawn(scenario, everyone, 0, ends)
    line = lanes.uprights([(deciding, 0, height)], OUTCOME["clean"])
    table = [[lane.name, str(lane.at), lane.note] for lane in everyone]
    return Chart(
        fights.who_is_surprised(fight),
        lanes.number_line([line, *data], images, height, ends, _axis(True)),
        [["Creature", "Stealth or passive", "Result"], *table],
        note=f"Hiding also takes a total of {variant.method.lowest_to_hide}."
        if variant.method.lowest_to_hide
        else "",
    )


def _standing(fight: Fight, alike: Sequence[Fighter]) -> Lane:
    row: Creature = alike[0].row
    passive, state = fight.scenario.passive(row), "surprised" if alike[0].surprised else "ready"
    reason = fights.exception(fight.variant, row)
    return Lane(
        "defenders",
        row,
        passive,
        sides.row_name(row),
        str(passive),
        f"{state}: {reason}" if reason else state,
    )


def _hill(totals: dict[int, float], needs: list[int]) -> Spec:
    scale = (_HILL - 4) / max(_TALLEST, *totals.values())
    passed = [sum(total >= need for need in needs) for total in totals]
    return {
        "type": "bar",
        "x": list(totals),
        "y": [-chance * scale for chance in totals.values()],
        "base": _HILL,
        "marker": {"color": [_KEYS[2 if past == len(needs) else 1 if past else 0].colour for past in passed]},
        "hoverinfo": "text",
        "hovertext": [label(f"A total of {total}: {percent(chance)}") for total, chance in totals.items()],
    }


def _thresholds(scenario: Scenario, variant: Variant, standing: list[Lane], top: int) -> Spec:
    """Between the last total that a defender notices and the first that it does not."""
    lanes_down = [(lane.row, top + LANE * (place + 0.5)) for place, lane in enumerate(standing)]
    lowest = {needed(scenario, variant, row): y for row, y in lanes_down if not row.asleep}
    return lanes.uprights([(need - 0.5, 0, y) for need, y in lowest.items()])


def _title(standing: list[Lane], chances: list[float], variant: Variant) -> str:
    low, high = percent(min(chances)), percent(max(chances))
    if low == high:
        who = standing[0].name if len(standing) == 1 and standing[0].row.count == 1 else "each defender"
        return f"With {variant.phrase}, {who} is surprised {high} of the time"
    likeliest = next(lane for lane in reversed(standing) if lane.figure == high)
    return f"With {variant.phrase}, {likeliest.row.name} is surprised most often: {high} of the time"


def _axis(rolled: bool) -> str:
    return "Stealth and passive Perception" if rolled else "Passive Perception"


def _how_to_read(scenario: Scenario, variant: Variant, rolled: bool) -> str:
    if not rolled:
        return f"No Stealth is compared: {fights.why_no_stealth(scenario, variant)}."
    lowest, bait = (
        variant.method.lowest_to_hide,
        any(row.hiding == "in-the-open" for row in scenario.ambushers),
    )
    return sentences(
        f"The bars give the chance of each {variant.method.deciding_total}.",
        "But everyone awake sees the ambusher in the open." if bait else "",
        "" if bait else "Those to the right of a defender’s dotted line add up to its chance of surprise.",
        f"No line is below {lowest}, which hiding takes." if lowest else "",
    )
