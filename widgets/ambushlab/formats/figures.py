"""Every figure of a scenario, as JSON or CSV, at full precision."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from attrs import asdict
from attrs.filters import exclude

from ambushlab.exact.odds import Comparison, comparing
from ambushlab.exact.stakes import past_the_limit
from ambushlab.exact.steps import Steps, part
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario
from ambushlab.scene.curves import remembered_stake
from ambushlab.text.numbers import sentences
from ambushlab.words.stakes import missing

_ONLY_FIGURES = exclude("variant")
_SUMMARY = ("someone_surprised", "strikes_first", "mean_head_start")


def _figures(scenario: Scenario, found: Comparison) -> Steps[dict[str, Any]]:
    """The documented JSON form. Where stakes are past their limit or leave something out, `note` says so."""
    variants = {key: asdict(odds, filter=_ONLY_FIGURES) for key, odds in found.items()}
    if not any(row.hit_points for row in scenario.defenders):
        return {"variants": variants}
    if reason := past_the_limit(scenario):
        return {"variants": variants, "note": reason}
    for number, (key, variant) in enumerate(variants.items()):
        creatures = iter(variant["creatures"][headcount(scenario.ambushers) :])
        for index, row in enumerate(scenario.defenders):
            yield (number + index / len(scenario.defenders)) / len(variants)
            each = remembered_stake(scenario, key, index)
            for creature in islice(creatures, row.count):
                creature.update(asdict(each) if each else {})
    note = sentences("Damage and chances of falling are at least as given.", *missing(scenario))
    return {"variants": variants} | ({"note": note} if missing(scenario) else {})


def _worked_out(scenario: Scenario) -> Steps[tuple[Comparison, dict[str, Any]]]:
    found = yield from part(0, 2, comparing(scenario, scenario.variants | scenario.games))
    return found, (yield from part(1, 2, _figures(scenario, found)))


def as_json(scenario: Scenario) -> Steps[str]:
    _, report = yield from _worked_out(scenario)
    return json.dumps(report) + "\n"


def as_csv(scenario: Scenario) -> Steps[str]:
    """One figure to a line, ready for a pivot table."""
    text = io.StringIO()
    outlooks, report = yield from _worked_out(scenario)
    text.write("\ufeff")  # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    text.write("variant,rule,side,creature,figure,number,value\n")
    for key, variant in report["variants"].items():
        yield 1.0
        rule = _inert(key), _inert(scenario.variant(key).name)
        summary = {figure: float(getattr(outlooks[key], figure)) for figure in _SUMMARY}
        writer.writerows([*rule, "", "", *line] for line in _lines(variant["outcomes"] | summary | variant))
        for creature in variant["creatures"]:
            writer.writerows(
                [*rule, creature["side"], _inert(creature["name"]), *line] for line in _lines(creature)
            )
    if "note" in report:
        writer.writerow(["", "", "", "", "note", "", _inert(report["note"])])
    return text.getvalue()


def _lines(values: dict[str, Any]) -> Iterator[tuple[str, int | str, float]]:
    for figure, value in values.items():
        if isinstance(value, float):
            yield figure, "", value
        elif figure in ("head_start", "surprised_count", "order"):
            yield from (
                (figure, number, chance) for number, chance in enumerate(value, int(figure == "order"))
            )


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even a quoted one."""
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name
