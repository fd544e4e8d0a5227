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
from ambushlab.model.house_rule import HouseRule
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import finished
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
    # The answer, the cast, the table, the rule, and twice in the stakes.
    assert html.unescape(page).replace("\u2060", "").count(name) == 6


def test_a_name_stays_text_in_bbcode():
    post = posts.as_bbcode(named("[/td][img]http://example.org/x[/img] @all"), LINK)
    assert set(re.findall(r"\[(\w+)", post)) == {"b", "table", "tr", "td", "url"}
    assert post.count("[td]") == post.count("[/td]")
    assert "http://" not in post and "@all" not in post
    assert f"[url={LINK}]" in post


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '=HYPERLINK("x","y")'])
def test_a_name_cannot_become_a_formula(name):
    cells = {
        cell
        for line in csv.reader(io.StringIO(finished(figures.as_csv(named(name).scenario))))
        for cell in line
    }
    assert f"'{name}" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_the_csv_holds_the_engines_figures():
    scenario = case("stakes-bugbear")
    lines = csv.reader(io.StringIO(finished(figures.as_csv(scenario))))
    values = {(line[0], *line[2:-1]): line[-1] for line in lines}
    expected = odds(scenario, "5e-2024")
    assert float(values["5e-2024", "", "", "clean", ""]) == pytest.approx(expected.outcomes["clean"])
    assert float(values["5e-2024", "", "", "head_start", "0"]) == pytest.approx(expected.head_start[0])
    assert float(values["5e-2024", "ambushers", "Bugbear", "order", "1"]) == pytest.approx(
        expected.creatures[0].order[0]
    )
    assert ("5e-2024", "defenders", "Wizard", "dropped", "") in values


def test_the_csv_holds_the_pages_three_small_figures():
    lines = csv.reader(io.StringIO(finished(figures.as_csv(OPENING))))
    values = {line[4]: float(line[-1]) for line in lines if line[0] == "5e-2024" and not line[2]}
    for figure in "someone_surprised", "strikes_first", "mean_head_start":
        assert values[figure] == pytest.approx(getattr(odds(OPENING, "5e-2024"), figure))


@pytest.mark.parametrize("post", [posts.as_short, posts.as_markdown, posts.as_bbcode])
def test_a_post_has_the_chosen_success_and_comparison(post):
    scene = Scene(case("goblins-separate"), "5e-2024", "ambush-initiative", "strikes-first")
    text = post(scene, LINK)
    assert "Under Ambush Initiative, once you rule it an ambush, it is 82%." in text
    assert "62%" in next(line for line in text.splitlines() if "D&D 2014" in line)


@pytest.mark.parametrize("rows", [1, 12, 50])
@pytest.mark.parametrize("link", [LINK, LINK + "a" * 1400, LINK + "a" * 3000])
def test_a_short_post_fits_discord_and_is_markup_to_nobody(rows, link):
    scene = named("[b]**x**[/b] <@1> `🐺` " + "_" * 30)
    party = (evolve(scene.scenario.defenders[0], count=1),) * rows
    post = posts.as_short(evolve(scene, scenario=evolve(scene.scenario, defenders=party)), link)
    assert len(post.encode("utf-16-le")) <= 4000
    assert not re.search(r"[\[\]*_`|]|<@", post)
    assert (link if len(link) < 2000 else "too long for this post") in post


@pytest.mark.parametrize("name", ["גובלין", "\u202eGoblin"])
def test_a_name_cannot_reverse_the_figures_beside_it(name):
    scene = named(name)
    for text in posts.as_text(scene), *(post(scene, LINK) for post in (posts.as_short, posts.as_bbcode)):
        assert "\u202e" not in text
        assert text.count("גובלין") == text.count("גובלין\u200e")
