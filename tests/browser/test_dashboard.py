import csv
import re
import struct

from attrs import evolve
from playwright.sync_api import expect

from ambushlab import load, monster, odds
from ambushlab.formats.link import OPENING, from_link, from_query, to_query
from ambushlab.model.house_rule import HouseRule
from ambushlab.scene.dials import DIALS
from ambushlab.scene.edits import with_all
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import TABS
from ambushlab.text.numbers import percent
from tests.browser import harness
from tests.browser.page import (
    PHONE,
    answered,
    cards,
    download,
    enter,
    expect_bars,
    go,
    open_card,
    pick,
    press,
    scenario_once,
    settled,
    slider,
    touch,
)
from tests.widgets import CASES, NASTY, case

SLIDERS = {"stealth": "Stealth", "perception": "Perception", "party": "Party size", "monsters": "^Monsters"}


def saved(page):
    return load(download(page, "Download file"))


def test_each_slider_redraws_the_charts_with_the_engines_figures(visit, server):
    page, scenario = visit(f"{server}?tab=order"), OPENING
    expect_bars(page, scenario)
    press(page, "The chance of each place, and the head start")
    page.locator(".al-below .js-plotly-plot").nth(2).wait_for()
    for name, label in SLIDERS.items():
        dial = DIALS[name](scenario)
        scenario = dial.turned(dial.value + 1)
        slider(page, label).press("ArrowRight")
        expect_bars(page, scenario)
        expected = odds(scenario, "5e-2014")
        expect(page.locator(".al-answer strong").last).to_have_text(percent(expected.outcomes["clean"]))
        page.wait_for_function(
            """chances => [...document.querySelectorAll(".js-plotly-plot")].at(-1)._fullData[0].y
                .every((drawn, i) => Math.abs(drawn - chances[i]) < 1e-9)""",
            arg=list(expected.head_start),
        )
    expect(page).to_have_url(
        f"{server}?link=2&stealth=7&perception=3&party=5&monsters=5&variant=5e-2014&tab=order&end"
    )
    page.reload()
    expect_bars(page, scenario)
    loads = page.evaluate(
        "performance.getEntriesByType('resource').filter(each => /plotly/.test(each.name)).length"
    )
    assert loads == 1


def test_a_drag_moves_the_chart_before_it_ends_and_the_last_position_wins(visit, server):
    page = visit(server)
    expect_bars(page, OPENING)
    slider(page, "Stealth").hover()
    page.mouse.down()
    for x in 600, 0:
        page.mouse.move(x, 150, steps=30)
    expect_bars(page, DIALS["stealth"](OPENING).turned(-2))
    page.mouse.up()
    expect(slider(page, "Stealth")).to_have_accessible_name(re.compile("−2"))


def test_the_first_screen_of_a_laptop_holds_the_stage_the_answer_the_sliders_and_every_bar(visit, server):
    page = visit(server, 1280, 720)
    expect_bars(page, OPENING)
    for part in ".al-doors", ".al-stage", ".al-answer", ".al-sliders", ".al-variants .al-graph":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".al-switches .al-fold")).to_be_in_viewport(ratio=0.99)


def test_a_party_of_four_is_entered_on_a_phone(visit, server):
    page = visit(server, **PHONE)
    go(page, "set-up")
    press(page, "Enter them one by one")
    party = [("Paladin", 0, 1), ("Cleric", -1, 5), ("Rogue", 4, 3), ("Wizard", 2, 0)]
    for index, (name, initiative, perception) in enumerate(party):
        expect(cards(page, "party")).to_have_count(4)
        card = open_card(page, "party", index)
        expect(card.get_by_label("Name", exact=True)).to_have_value(f"Adventurer {index + 1}")
        for label, typed in (
            ("Name", name),
            ("Initiative", f"{initiative:+}"),
            ("Perception", str(perception)),
        ):
            touch(card.get_by_label(label, exact=True))
            page.keyboard.type(typed)
    page.keyboard.press("Enter")
    scenario = saved(page)
    assert [(row.name, row.initiative, row.perception) for row in scenario.defenders] == party
    go(page, "surprise")
    expect_bars(page, scenario)


def test_a_monster_is_picked_and_stays_editable(visit, server):
    page = visit(server)
    go(page, "set-up")
    page.get_by_label("Add monsters").press_sequentially("3 bugb")
    answered(page)
    expect(page.locator(".al-match button").first).to_have_text("Bugbear (2014) ×3")
    press(page, "Bugbear (2014) ×3")
    expect(cards(page, "monsters")).to_contain_text(["Bugbear"])
    hit_points = open_card(page, "monsters").get_by_label("Hit points")
    expect(hit_points).to_have_value("27")
    enter(hit_points, "12")
    assert saved(page).ambushers == (evolve(monster("Bugbear", count=3), hit_points=12),)


def test_enter_picks_the_first_match_and_the_same_monster_joins_its_row(visit, server):
    page = visit(server)
    go(page, "set-up")
    search = page.get_by_label("Add monsters")
    for wolves in range(1, 6):
        search.press_sequentially("wolf")
        search.press("Enter")
        expect(cards(page, "monsters")).to_contain_text([f"Wolf ×{wolves}" if wolves > 1 else "Wolf"])
        expect(search).to_have_value("")
    assert [(row.name, row.count, row.rolls) for row in saved(page).ambushers] == [("Wolf", 5, 1)]


def test_a_goblin_that_is_singled_out_is_said_to_roll_apart(visit, server):
    page = visit(f"{server}?ambushers=party")
    press(page, "More settings")
    slider(page, "Keenest").press("ArrowRight")
    expect(
        page.get_by_text("2 initiative rolls: one for Keen Goblin, one for Goblin ×3").first
    ).to_be_visible()
    expect(page.get_by_role("radio", name="One roll a kind")).to_be_checked()
    settled(page)
    expect(page.locator("main")).not_to_contain_text("they share one initiative roll", use_inner_text=True)


def test_an_ignored_key_is_named(visit, server):
    page = visit(f"{server}?stealth=9&rules=nutshell&fbclid=1")
    expect(page.locator(".al-problem")).to_contain_text("ignored: 'rules'. A link")
    expect_bars(page, from_query("stealth=9").scenario)


def test_a_file_makes_the_round_trip_and_a_bad_one_changes_nothing(visit, server):
    page = visit(server)
    go(page, "set-up")
    upload, scenario = page.locator("input[type=file]"), case("stakes-house-rules")
    upload.set_input_files(CASES / "stakes-house-rules.toml")
    scenario_once(page, lambda now: now == scenario)
    bad = {
        b"[[ambushers]]\nstelth = 1\n[[defenders]]": "Did you mean stealth",
        b"#" * 3_000_000: "over 100 kB",
        b"": "no ambushers",
    }
    for data, said in bad.items():
        upload.set_input_files({"name": "bad.toml", "mimeType": "text/plain", "buffer": data})
        expect(page.locator(".al-problem")).to_contain_text(re.compile(f"bad.toml: .*{said}"))
    assert saved(page) == scenario


def test_markup_in_a_name_stays_text_in_the_page_the_charts_and_their_hover_labels(visit, server):
    name = "<i>a</i><img src=x>"
    scenario = with_all(with_all(case("stakes-bugbear"), "defenders", name=NASTY), "ambushers", name=name)
    scene = Scene(evolve(scenario, house_rules=(HouseRule(name, "nutshell-advanced"),)), name)
    page = visit(f"{server}?{to_query(scene)}")
    expect_bars(page, scene.scenario)
    expect(page.locator(".al-answer")).to_contain_text(name)
    expect(page.locator(".al-variants .textpoint").filter(has_text=name)).to_have_count(1)
    page.locator(".al-variants .bars .point").nth(9).hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(name)
    press(page, "Share")
    for tab in (tab for tabs in TABS.values() for tab in tabs):
        go(page, tab)
        assert page.locator("main img").count() == 0


def test_a_bad_link_says_what_is_wrong_and_offers_the_default(visit, server):
    cut_off = to_query(Scene(case("caravan")))[:-20]
    page = visit(f"{server}?{cut_off}")
    expect(page.locator(".al-problem")).to_contain_text("cut off")
    expect(page.locator(".al-answer")).to_be_hidden()
    press(page, "Carry on without this link")
    expect_bars(page, OPENING)
    expect(page).to_have_url(f"{server}?{to_query(Scene(OPENING))}")


def test_share_gives_a_link_posts_a_picture_and_a_spreadsheet(visit, server):
    scene = Scene(case("mixed-party"), "5e-2024")
    page = visit(f"{server}?{to_query(scene)}&utm_source=forum", permissions=["clipboard-read"])
    press(page, "Share")
    copy = page.get_by_role("button", name=re.compile("^Cop(y|ied)"))
    copy.first.click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert from_link(link) == scene
    copy.nth(1).click()
    assert link in (post := page.evaluate("navigator.clipboard.readText()")) and "• D&D 2024" in post
    assert page.get_by_role("button", name="Copied").count() <= 1
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)
    for forum, written in ("Reddit", f"({link})"), ("A forum", f"[url={link}]"):
        pick(page, forum)
        expect(page.get_by_label("Post", exact=True)).to_have_value(re.compile(re.escape(written)))
    picture = download(page, "Chart as PNG").read_bytes()
    assert struct.unpack(">4s12xI", picture[:20]) == (b"\x89PNG", 1440)
    with download(page, "Figures as CSV").open(encoding="utf-8-sig") as sheet:
        assert next(csv.DictReader(sheet))["figure"] == "clean"


def test_on_binder_a_link_opens_and_the_durable_one_is_in_view_without_the_token(visit, monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/HEAD")
    query = "stealth=9&perception=2&party=5&monsters=3&variant=nutshell"
    with harness.binder_serving() as url:
        page = visit(f"{url}voila/render/lessons/dashboard.ipynb?{query}&token={harness.TOKEN}")
        expect_bars(page, from_query(query).scenario)
        durable = page.get_by_label("To keep or post this scene")
        expect(durable).to_be_in_viewport()
        assert durable.input_value().startswith("https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=")
        assert from_link(durable.input_value()) == from_query(query)
        assert harness.TOKEN not in durable.input_value() + page.url
        go(page, "lessons")
        page.get_by_role("link", name="Who goes first?").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Who goes first?", use_inner_text=True)
        page.get_by_role("button", name="Show me").wait_for()
        page.goto("about:blank")


def test_in_jupyterlab_the_sliders_work_and_links_open_notebooks(visit, lab):
    page = visit(f"{lab}lab/tree/lessons/dashboard.ipynb?token={harness.TOKEN}", 1400, 1000, ready=".jp-Cell")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect_bars(page, OPENING)
    slider(page, "Stealth").press("ArrowRight")
    expect_bars(page, DIALS["stealth"](OPENING).turned(7))
    pick(page, "What if")
    expect(page.get_by_text("of the time at Stealth −2")).to_have_count(1)
    settled(page)
    go(page, "lessons")
    page.get_by_role("link", name="Who goes first?").click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("1-who-goes-first")

    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.get_by_role("link", name="Open this scene").click()
    press(page, "Run Once")  # JupyterLab asks first, in a notebook that has not been trusted
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("dashboard")
    expect(page.locator(".al-answer")).to_contain_text("With no surprise rule, all four goblins")
