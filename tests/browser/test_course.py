import re

import pytest
from playwright.sync_api import expect

from ambushlab.panels.pages import PAGES
from tests.browser.page import PHONE, expect_bars, press, reveal, slider
from tests.notebooks import defined


@pytest.mark.parametrize("number", range(1, len(PAGES)))
def test_guess_reveal_slide_next(visit, server, number):
    page = visit(server + PAGES[number].notebook, **PHONE)
    slider(page, "Your guess").press("ArrowRight")
    expect(slider(page, "Your guess")).to_have_accessible_name("Your guess: 51%")
    expect(page.get_by_role("heading", name="At the table tonight")).to_be_hidden()
    reveal(page)
    expect(page.locator(".al-guess")).to_contain_text(re.compile(r"51% your guess\d+% the answer"))
    assert not re.search(r"import |lesson\.\w+\(", page.locator("main").inner_text())

    step = page.locator(".al-step-box:has(.noUi-handle):has(.al-graph)").nth(int(number == 7))
    before = step.locator(".al-say").text_content(), step.locator(".cartesianlayer").inner_html()
    step.get_by_role("slider").first.press("ArrowRight")
    expect(step.locator(".al-say")).not_to_have_text(before[0])
    page.wait_for_function(
        "([layer, old]) => layer.innerHTML !== old",
        arg=[step.locator(".cartesianlayer").element_handle(), before[1]],
    )

    onward = PAGES[(number + 1) % len(PAGES)]
    page.get_by_role("link", name="Next: " if number < 7 else "Open this scene").click()
    expect(page.locator("nav [aria-current]")).to_have_attribute("href", re.compile(f"^{onward.notebook}"))


def test_the_way_back_keeps_your_scene_and_a_lesson_can_open_its_own(visit, server):
    page = visit(f"{server}?stealth=9")
    expect(page).to_have_url(re.compile("monsters=4"))
    page.get_by_role("link", name="Lesson 2").click()
    page.get_by_role("button", name="Show me").wait_for()
    page.get_by_role("link", name="Dashboard", exact=True).click()
    expect(slider(page, "Stealth")).to_have_accessible_name(re.compile(r"\+9"))
    page.get_by_role("link", name="Lesson 2").click()
    reveal(page)
    page.get_by_role("link", name="Open this scene in the dashboard").click()
    expect_bars(page, defined(PAGES[2].notebook)["scene"])


def test_the_longest_rule_card_prints_alone_on_one_page(visit, server):
    page = visit(server + PAGES[7].notebook)
    reveal(page)
    page.get_by_label("Rule on the card").select_option(index=4)
    expect(page.locator(".al-rule-card")).to_contain_text("D&D 2024")
    page.evaluate("void (window.print = () => document.body.setAttribute('data-printed', 'yes'))")
    press(page, "Print this card")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().strip() == page.locator(".al-rule-card").inner_text().strip()
    for paper in "A4", "Letter":
        assert re.findall(
            rb"/Count (\d+)", page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "2cm"))
        ) == [b"1"]
