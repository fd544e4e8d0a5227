"""A scene's odds for people to read: in a terminal, or as a post in plain text, Markdown or BBCode."""

import html
import re
from typing import NamedTuple

from ambushlab.exact.odds import summary
from ambushlab.model.scenario import Scenario
from ambushlab.model.variant import Variant
from ambushlab.scene.curves import outlooks_of, remembered_outlooks, remembered_stake
from ambushlab.scene.prospects import targets
from ambushlab.scene.scene import Scene
from ambushlab.text.direction import left_to_right
from ambushlab.text.numbers import mean, percent, sentences
from ambushlab.text.tables import Table, aligned, filled
from ambushlab.words import findings, sides, stakes
from ambushlab.words.variants import house_rules

_INVITATION = "Open this ambush in Ambush Lab"
_COLUMNS = "Strikes first: clean or partial. Head start: ambusher turns before any defender acts, on average."
_DAGGER = f"† {findings.GRANTED}, so Stealth does not have to earn it."
SHORT_POST = 2000  # characters, which is all that Discord takes
# No escape works in both BBCode and Markdown, so their marks become lookalikes.
_LOOKALIKES = str.maketrans("[]*_~|`#\\", "［］＊＿～｜｀＃＼")


class _Post(NamedTuple):
    answer: str
    cast: list[str]
    table: Table
    notes: list[str]


def as_text(scene: Scene) -> str:
    post = _post(scene, every_game=True)
    paragraphs = [filled(post.cast), filled([post.answer]), aligned(post.table), filled(post.notes)]
    return left_to_right("\n\n".join(paragraphs + _stakes(scene.scenario)) + "\n")


def as_short(scene: Scene, link: str) -> str:
    """Plain text, for phpBB and Discord. Where it must be shorter, whole paragraphs go, the link last."""
    scenario, odds, post = scene.scenario, outlooks_of(scene), _post(scene)
    chances = [
        f"• {_marked(variant)}: {percent(odds[key].success(scene.success))}"
        for key, variant in scene.variants.items()
    ]
    every_rule = [f"The chance of {findings.SUCCESS[scene.success]}, by rule:", *chances, _DAGGER]
    answer, rules, cast, ours, falls = (
        re.sub(r"<(?!1%)", "＜", _unlinked("\n".join(lines))).translate(_LOOKALIKES)
        for lines in ([post.answer], every_rule, post.cast, house_rules(scenario), _falling(scene))
    )
    endings = [f"{_INVITATION}: {link}", "The link to this ambush is too long for this post."]
    bodies = [
        [answer, cast, rules, ours, falls],
        [answer, cast, rules, ours],
        [answer, cast, rules],
        [answer, rules],
        [answer],
    ]
    drafts = ("\n\n".join(filter(None, [*body, ending])) + "\n" for ending in endings for body in bodies)
    return next(draft for draft in drafts if len(draft.encode("utf-16-le")) <= 2 * SHORT_POST)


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
    return re.sub(r"(@|:(?=\S)|\.(?=[^\W\d])|(?<=\b[ru])/)", "\\1\u2060", left_to_right(text))


def _post(scene: Scene, every_game: bool = False) -> _Post:
    scenario = scene.scenario
    odds = (
        remembered_outlooks(scenario, *scenario.variants, *scenario.games)
        if every_game
        else outlooks_of(scene)
    )
    table = summary(odds.values())
    for line, outlook in zip(table[1:], odds.values(), strict=True):
        line[0] = _marked(outlook.variant)
    meanings = " ".join(
        f"{word.capitalize()}: {meaning}." for word, meaning in findings.OUTCOME_MEANINGS.items()
    )
    notes = [f"{meanings} {_COLUMNS}", _DAGGER, *house_rules(scenario), *_falling(scene)]
    answer = "".join(findings.answer(scene, odds)) + findings.comparison(scene, odds)
    return _Post(answer, sides.cast(scenario), table, notes)


def _marked(variant: Variant) -> str:
    return f"{variant.name} †" if variant.is_ruled else variant.name


def _falling(scene: Scene) -> list[str]:
    """Under the chosen rule. Nothing is said of a scene that has no fighting figures at all."""
    scenario = scene.scenario
    if not any(row.hit_points for row in scenario.defenders):
        return []
    lines = [
        f"{scenario.defenders[row].name} falls before acting {stakes.falling(scenario, found)}."
        for row in targets(scenario)
        if (found := remembered_stake(scenario, scene.variant, row))
    ]
    if not lines:
        return [stakes.why_none(scenario, scene.rule)]
    return [sentences(f"With {scene.rule.phrase}:", *lines, *stakes.missing(scenario))]


def _stakes(scenario: Scenario) -> list[str]:
    """Under every rule."""
    tables = []
    for row in targets(scenario):
        table = [
            [scenario.defenders[row].name, "Falls: spread", "all on one", "Damage: spread", "all on one"]
        ]
        for key, variant in scenario.variants.items():
            if found := remembered_stake(scenario, key, row):
                chances = map(percent, [found.spread_dropped, found.dropped])
                damage = map(mean, [found.spread_mean_damage, found.mean_damage])
                table.append(
                    [variant.name, *(stakes.floored(scenario, figure) for figure in (*chances, *damage))]
                )
        tables.append(aligned(table))
    heading = f"Who falls before acting, and the average damage by then. {stakes.TACTICS}"
    return [filled([heading, *stakes.missing(scenario)]), *tables] if tables else []
