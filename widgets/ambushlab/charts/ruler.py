"""The Stealth ruler: defenders stand at their passive Perception, and a total must get beyond them."""

from collections.abc import Sequence
from itertools import groupby

from ambushlab.charts import lanes
from ambushlab.charts.lanes import LANE, Lane
from ambushlab.charts.theme import OUTCOME, Chart, Key, Spec, label
from ambushlab.exact.noticing import caught, deciding_totals
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.rolled.fight import Fight, Fighter
from ambushlab.rules.noticing import HIDE_DC, needed
from ambushlab.rules.stealth import totals_needed
from ambushlab.text.numbers import percent, sentences
from ambushlab.words import fights, sides
from ambushlab.words.detection import detection_words

_HILL, _TALLEST = 110, 0.2  # pixels, and the chance that fills them
_USUAL, _SLIDER = (0, 30), (-1, 35)  # totals in one fight, and all along the Stealth slider
_KEYS = (
    Key(OUTCOME["spoiled"], "Gets past nobody"),
    Key(OUTCOME["partial"], "Past some"),
    Key(OUTCOME["clean"], "Past all"),
)


def ruler(scenario: Scenario, variant: Variant) -> Chart:
    totals, word = deciding_totals(scenario, variant), fights.caught_as(variant) or "surprised"
    chances = [each.surprised if variant.can_surprise else each.unaware for each in caught(scenario, variant)]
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
    awake = [needed(scenario, variant, defender=row) for row in scenario.defenders if not row.asleep]
    fixed = bool(totals) and variant.game != "3.5"  # there is a score to beat
    if fixed:
        data = [_hill(totals, ends, awake), _thresholds(scenario, variant, standing, top + 4), *data]
    elif totals:
        data = [_hill(totals, ends, []), *data]
    table = [[lane.name, str(lane.at), lane.figure] for lane in standing]
    return Chart(
        _title(standing, chances, variant, word),
        lanes.number_line(data, images, top + 8 + LANE * len(standing), ends, _axis(bool(totals))),
        [["Defender", "Passive Perception", word.capitalize()], *table],
        _KEYS if fixed else (),
        _how_to_read(scenario, variant, bool(totals)),
    )


def rolled_ruler(fight: Fight) -> Chart:
    """For a fight in which Stealth was rolled."""
    scenario, variant = fight.scenario, fight.variant
    sharing = (list(group) for _, group in groupby(fight.ambushers, lambda each: id(each.stealth)))
    totals = [(group, group[0].stealth.total) for group in sharing if group[0].stealth]
    deciding = sorted((total for _, total in totals), reverse=True)[totals_needed(variant, len(totals)) - 1]
    mark = detection_words(variant).decider if len(totals) > 1 else ""
    landed = [
        Lane(
            "ambushers",
            group[0].row,
            total,
            fights.together(group),
            str(total),
            mark if total == deciding else "",
        )
        for group, total in totals
    ]
    standing = [_standing(fight, alike) for alike in fights.alike(fight.defenders)]
    everyone = landed + sorted(standing, key=lambda lane: -lane.at)
    ends, height = lanes.span([lane.at for lane in everyone], *_USUAL), LANE * len(everyone) + 4
    data, images = lanes.drawn(scenario, everyone, 0, ends)
    line = lanes.uprights([(deciding, 0, height)], OUTCOME["clean"])
    table = [[lane.name, str(lane.at), lane.note] for lane in everyone]
    return Chart(
        fights.who_is_surprised(fight),
        lanes.number_line(
            [line, *data],
            images,
            height,
            ends,
            "Stealth and Perception totals" if variant.game == "3.5" else _axis(True),
        ),
        [["Creature", "Stealth or Perception", "Result"], *table],
        note=f"Hiding also takes a total of {HIDE_DC}." if variant.detection == "hide" else "",
    )


def _standing(fight: Fight, alike: Sequence[Fighter]) -> Lane:
    first = alike[0]
    score = first.perception.total if first.perception else fight.scenario.passive(first.row)
    name = sides.row_name(first.row) if len(alike) == first.row.count else first.name
    state, reason = fights.state(fight.variant, first), fights.exception(fight.variant, first.row)
    return Lane("defenders", first.row, score, name, str(score), f"{state}: {reason}" if reason else state)


def _hill(chances: dict[int, float], ends: tuple[int, int], needs: list[int]) -> Spec:
    """A bar all along the line, so that a slider changes only heights, which are quick to redraw."""
    totals = dict.fromkeys(range(ends[0], ends[1] + 1), 0.0) | chances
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
    lowest = {needed(scenario, variant, defender=row): y for row, y in lanes_down if not row.asleep}
    return lanes.uprights([(need - 0.5, 0, y) for need, y in lowest.items()])


def _title(standing: list[Lane], chances: list[float], variant: Variant, word: str) -> str:
    low, high = percent(min(chances)), percent(max(chances))
    if low == high:
        who = standing[0].name if len(standing) == 1 and standing[0].row.count == 1 else "each defender"
        return f"With {variant.phrase}, {who} is {word} {high} of the time"
    likeliest = next(lane for lane in reversed(standing) if lane.figure == high)
    return f"With {variant.phrase}, {likeliest.row.name} is {word} most often: {high} of the time"


def _axis(rolled: bool) -> str:
    return "Stealth and passive Perception" if rolled else "Passive Perception"


def _how_to_read(scenario: Scenario, variant: Variant, rolled: bool) -> str:
    if not rolled:
        return f"No Stealth is compared: {fights.why_no_stealth(scenario, variant)}."
    if variant.game == "3.5":
        return (
            f"The bars give the chance of each {detection_words(variant).deciding_total}. "
            "Each defender rolls "
            "Perception against it, and is drawn at its passive score, which is about its average roll."
        )
    lowest = HIDE_DC if variant.detection == "hide" else None
    bait = any(row.hiding == "in-the-open" for row in scenario.ambushers)
    return sentences(
        f"The bars give the chance of each {detection_words(variant).deciding_total}.",
        "But everyone awake sees the ambusher in the open." if bait else "",
        "" if bait else "Those to the right of a defender’s dotted line add up to its chance.",
        f"No line is below {lowest}, which hiding takes." if lowest else "",
    )
