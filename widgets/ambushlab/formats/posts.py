"""A scene's odds for people to read: in a terminal, or as a forum post in Markdown or BBCode."""

import html
import re
import textwrap
from typing import NamedTuple

from ambushlab.rules.checks import ScenarioError
from ambushlab.rules.curves import remembered_outlooks
from ambushlab.rules.odds import OUTCOMES
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene
from ambushlab.rules.stakes import stake
from ambushlab.words import findings, sides
from ambushlab.words.numbers import mean, percent
from ambushlab.words.variants import three_lines

Table = list[list[str]]
_INVITATION = "Open this ambush in Ambush Lab"


class _Post(NamedTuple):
    answer: str
    cast: list[str]
    table: Table
    notes: list[str]


def as_text(scene: Scene) -> str:
    post = _post(scene)
    paragraphs = [_wrapped(post.cast), _wrapped([post.answer]), _aligned(post.table), _wrapped(post.notes)]
    return "\n\n".join(paragraphs + _stakes(scene.scenario)) + "\n"


def as_markdown(scene: Scene, link: str) -> str:
    def plain(text: str) -> str:
        escaped = re.sub(r"([\\`*_\[\]|~^$#!])", r"\\\1", _unlinked(text))
        return re.sub(r"&(?=\w+;)|<(?![0-9.]+%?( |$))", lambda found: html.escape(found[0]), escaped)

    post = _post(scene)
    head, *rows = ("| " + " | ".join(map(plain, row)) + " |" for row in post.table)
    table = [head, "|:--" + "|--:" * (len(post.table[0]) - 1) + "|", *rows]
    paragraphs = [
        f"**{plain(post.answer)}**",
        "\n".join(f"- {plain(line)}" for line in post.cast),
        "\n".join(table),
    ]
    return "\n\n".join([*paragraphs, *map(plain, post.notes), f"[{_INVITATION}]({link})"]) + "\n"


def as_bbcode(scene: Scene, link: str) -> str:
    def plain(text: str) -> str:  # BBCode has no escape that every forum knows, so use lookalike brackets
        return _unlinked(text).translate(str.maketrans("[]", "［］"))

    post = _post(scene)
    rows = ("[tr]" + "".join(f"[td]{plain(cell)}[/td]" for cell in row) + "[/tr]" for row in post.table)
    paragraphs = [f"[b]{plain(post.answer)}[/b]", "\n".join(map(plain, post.cast))]
    paragraphs += ["\n".join(["[table]", *rows, "[/table]"]), *map(plain, post.notes)]
    return "\n\n".join([*paragraphs, f"[url={link}]{_INVITATION}[/url]"]) + "\n"


def _unlinked(text: str) -> str:
    """An invisible joiner stops a forum from turning a name into a link, a mention or an emoji."""
    return re.sub(r"(@|:(?=\S)|\.(?=[^\W\d])|(?<=\b[ru])/)", "\\1\u2060", text)


def _post(scene: Scene) -> _Post:
    scenario, odds = scene.scenario, remembered_outlooks(scene.scenario)
    table = [["Variant", *map(str.capitalize, OUTCOMES), "Anyone surprised", "Head start"]]
    for variant in scenario.variants.values():
        outlook = odds[variant.id]
        chances = [*outlook.outcomes.values(), outlook.someone_surprised]
        name = variant.name + " †" * (variant.detection == "automatic")
        table.append([name, *map(percent, chances), mean(outlook.mean_head_start)])
    meanings = " ".join(
        f"{word.capitalize()}: {meaning}." for word, meaning in findings.OUTCOME_MEANINGS.items()
    )
    notes = [
        f"{meanings} Head start: ambusher turns before any defender acts, on average.",
        f"† {findings.GRANTED}, so Stealth does not have to earn it.",
        *(
            f"House rule “{rule.name}”: {' '.join(three_lines(rule.variant))}"
            for rule in scenario.house_rules
        ),
    ]
    return _Post("".join(findings.answer(scene, odds)), sides.cast(scenario), table, notes)


def _stakes(scenario: Scenario) -> list[str]:
    paragraphs = []
    for index, row in enumerate(scenario.defenders):
        try:
            found = [(v.name, stake(scenario, v.id, index)) for v in scenario.variants.values()]
        except ScenarioError as error:
            return [str(error)]
        if lines := [[name, percent(s.dropped), mean(s.mean_damage)] for name, s in found if s]:
            paragraphs.append(_aligned([[row.name, "Falls before acting", "Mean damage"], *lines]))
    return [_wrapped([findings.WORST_CASE]), *paragraphs] if paragraphs else []


def _wrapped(lines: list[str]) -> str:
    return "\n".join(textwrap.fill(line, 88) for line in lines)


def _aligned(table: Table) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table)
