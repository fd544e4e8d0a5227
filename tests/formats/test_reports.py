import csv
import html
import io
import re

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

from ambushlab import odds
from ambushlab.formats import figures, posts
from ambushlab.formats.link import OPENING
from ambushlab.rules.edits import with_all
from ambushlab.rules.scene import Scene
from ambushlab.rules.variants import HouseRule
from tests.widgets import NASTY, case

LINK = "https://example.org/?stealth=9&party=5"


def named(name):
    scenario = with_all(OPENING, "defenders", name=name)
    return Scene(evolve(scenario, house_rules=(HouseRule(name, "nutshell"),)), name)


@pytest.mark.parametrize(
    "name", [NASTY, "[a](javascript:x) ![b](c)", "`a` ~~b~~ _c_ \\", "&lt; &#60; <a:b>", "a | b"]
)
def test_a_name_stays_text_in_markdown(name):
    page = MarkdownIt().enable(["table", "strikethrough"]).render(posts.as_markdown(named(name), LINK))
    assert set(re.findall(r"<(\w+)", page)) == {
        "p",
        "strong",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "a",
    }
    assert re.findall('href="(.*?)"', page) == [html.escape(LINK)]
    assert (
        html.unescape(page).replace("\u2060", "").count(name) == 4
    )  # the answer, the cast, the table, the rule


def test_a_name_stays_text_in_bbcode():
    post = posts.as_bbcode(named("[/td][img]http://example.org/x[/img] @all"), LINK)
    assert set(re.findall(r"\[(\w+)", post)) == {"b", "table", "tr", "td", "url"}
    assert post.count("[td]") == post.count("[/td]")
    assert "http://" not in post and "@all" not in post
    assert f"[url={LINK}]" in post


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '=HYPERLINK("x","y")'])
def test_a_name_cannot_become_a_formula(name):
    cells = {cell for line in csv.reader(io.StringIO(figures.as_csv(named(name).scenario))) for cell in line}
    assert f"'{name}" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_the_csv_holds_the_engines_figures():
    scenario = case("stakes-bugbear")
    lines = csv.reader(io.StringIO(figures.as_csv(scenario)))
    values = {(line[0], *line[2:-1]): line[-1] for line in lines}
    expected = odds(scenario, "5e-2024")
    assert float(values["5e-2024", "", "", "clean", ""]) == pytest.approx(expected.outcomes["clean"])
    assert float(values["5e-2024", "", "", "head_start", "0"]) == pytest.approx(expected.head_start[0])
    assert float(values["5e-2024", "ambushers", "Bugbear", "order", "1"]) == pytest.approx(
        expected.creatures[0].order[0]
    )
    assert ("5e-2024", "defenders", "Wizard", "dropped", "") in values
