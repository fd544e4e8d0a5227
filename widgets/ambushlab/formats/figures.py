"""Every figure of a scenario, as JSON or CSV, at full precision."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from attrs import asdict
from attrs.filters import exclude

from ambushlab.exact.odds import compare
from ambushlab.exact.stakes import stakes
from ambushlab.rules.creature import headcount
from ambushlab.rules.scenario import Scenario
from ambushlab.scene.curves import remembered_outlooks
from ambushlab.text.checks import ScenarioError
from ambushlab.text.numbers import sentences
from ambushlab.words.stakes import missing

_ONLY_FIGURES = exclude("variant")
_SUMMARY = ("someone_surprised", "strikes_first", "mean_head_start")


def figures(scenario: Scenario) -> dict[str, Any]:
    """The documented JSON form. Where stakes are past their limit or leave something out, `note` says so."""
    found = compare(scenario, scenario.variants | scenario.games)
    report: dict[str, Any] = {
        "variants": {key: asdict(odds, filter=_ONLY_FIGURES) for key, odds in found.items()}
    }
    try:
        for key, variant in report["variants"].items():
            defenders = variant["creatures"][headcount(scenario.ambushers) :]
            for creature, stake in zip(defenders, stakes(scenario, key), strict=True):
                creature.update(asdict(stake) if stake else {})
    except ScenarioError as error:
        report["note"] = str(error)
    else:
        if any(row.hit_points for row in scenario.defenders) and (reasons := missing(scenario)):
            report["note"] = sentences("Damage and chances of falling are at least as given.", *reasons)
    return report


def as_json(scenario: Scenario) -> str:
    return json.dumps(figures(scenario)) + "\n"


def as_csv(scenario: Scenario) -> str:
    """One figure to a line, ready for a pivot table."""
    text, report = io.StringIO(), figures(scenario)
    outlooks = remembered_outlooks(scenario, *report["variants"])
    text.write("\ufeff")  # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    text.write("variant,rule,side,creature,figure,number,value\n")
    for key, variant in report["variants"].items():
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
