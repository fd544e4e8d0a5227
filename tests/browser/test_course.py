"""The lessons through their real controls, mostly by touch on a phone."""

import re
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ambushlab.panels.pages import PAGES
from ambushlab.panels.paths import neighbours
from ambushlab.panels.progress import PLACES
from tests.browser.faults import faults
from tests.browser.harness import wait_until
from tests.browser.page import PHONE, holding, reveal, settled, slider, swipe, touch

STORED = Path(__file__).parents[1] / "formats/stored"
LESSONS = range(1, len(PAGES))
FIVE_SCREENS = 5 * 780  # pixels, with the masthead and the credits


def tap(within, name, role="button"):
    """A lesson repeats some of its controls."""
    touch(within.get_by_role(role, name=name, exact=True).first)


def lesson(visit, server, number, **options):
    page = visit(server + PAGES[number].notebook, **PHONE | options)
    reveal(page)
    return page


def expect_kept(page, text):
    page.wait_for_function("text => Object.values(localStorage).join().includes(text)", arg=text)


def expect_at(page, heading, top):
    """Once everything has arrived, the heading is that far down the window."""
    page.locator(".al-graph").first.wait_for(timeout=60_000)
    settled(page)
    page.wait_for_function(
        "([heading, top]) => Math.abs(heading.getBoundingClientRect().top - top) < 12",
        arg=[page.get_by_role("heading", name=heading).element_handle(), top],
    )


def solve(task):
    """As a reader might who only follows what she is told after each check."""
    marks, places = task.locator(".al-picks").first, task.locator(".al-picks").last
    result, order = (
        task.locator(".al-announced"),
        [name.strip() for name in places.get_by_role("button").all_inner_texts()],
    )

    def press(button, becomes):
        touch(button)
        expect(button).to_have_text(becomes)

    for _ in range(20):
        tap(task, "Check my answer")
        expect(result).not_to_be_empty()
        said = result.inner_text().removeprefix("Not yet. ")
        if said.startswith("Right!"):
            return
        if wrong := re.match(r"(.+?) is (not )?(surprised|unaware)\.", said):
            state = re.compile(f"{wrong[1]}: {'(not |aware)' if wrong[2] else wrong[3]}")
            press(marks.get_by_role("button", name=f"{wrong[1]}:"), state)
        else:
            if wrong := re.match(r"(.+?) should be (\d)", said):
                press(places.get_by_role("button", name=order[0]), order[0])  # which clears the order
                order.remove(wrong[1])
                order.insert(int(wrong[2]) - 1, wrong[1])
            for place, name in enumerate(order, 1):
                press(places.get_by_role("button", name=name), f"{place}. {name}")
        expect(result).to_be_empty()
    pytest.fail(f"Following the hints did not solve it: {said}")


def expect_another_fight(page, fight):
    before = fight.text_content()
    assert wait_until(lambda: tap(page, "Roll again") or fight.text_content() != before)  # rolls can be alike


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_from_its_guess_to_the_next(visit, server, number):
    page = visit(server + PAGES[number].notebook, **PHONE)
    expect(page.get_by_role("heading", level=1)).to_contain_text(PAGES[number].title)
    slider(page, "Your guess").press("ArrowRight")
    expect(slider(page, "Your guess")).to_have_accessible_name("Your guess: 51%")
    expect(page.get_by_role("heading", name="At the table tonight")).to_be_hidden()
    reveal(page)
    expect(page.locator(".al-guess")).to_contain_text(re.compile(r"51% your guess(about )?\d+% the answer"))
    assert page.evaluate("document.documentElement.scrollHeight") <= FIVE_SCREENS
    assert not re.search(r"import |lesson\.\w+\(", page.locator("main").inner_text())

    for fight in page.locator(".al-watch > .al-fight").all():
        expect_another_fight(page, fight)

    step = page.locator(".al-step-box:has(.al-graph)").first
    step.scroll_into_view_if_needed()
    before = step.locator(".cartesianlayer").inner_html()
    if number == 8:  # the camp has switches, and no slider
        tap(step, "A good fire", "radio")
    else:
        step.get_by_role("slider").first.press("ArrowLeft")
    page.wait_for_function(
        "([step, old]) => step.querySelector('.cartesianlayer').innerHTML !== old",
        arg=[step.element_handle(), before],
    )

    for task in page.locator(".al-do-it").all():
        solve(task)
        expect(task.locator(".al-fight .al-figure").first).to_be_visible()
    for question in page.locator(".al-check").all():
        touch(question.get_by_role("radio").first)
        expect(question).to_contain_text(re.compile(r"Right\. |Not quite\. "))
    expect(page.get_by_text("Lesson done")).to_be_visible()
    expect_kept(page, '"done": true')

    for reason in page.locator(".al-why").all():
        tap(reason, "Why this number?")
        expect(reason.locator("p")).to_be_visible()
    page.evaluate("document.querySelectorAll('.al-lesson details').forEach(each => each.open = true)")
    page.wait_for_function(
        "![...document.querySelectorAll('.al-table:empty')].some(t => t.checkVisibility())"
    )
    settled(page)
    assert faults(page) == []
    assert page.locator(".al-say:not(p, [aria-live=polite])").count() == 0

    _, after = neighbours(number, None)
    page.route("**/*.ipynb", lambda route: route.fulfill(body=""))  # that lesson's own test opens it
    tap(page, f"Next: {PAGES[after].title}", "link")
    expect(page).to_have_url(server + PAGES[after].notebook)


def test_the_last_lesson_of_her_paths_leads_to_the_list(visit, server):
    page = lesson(visit, server, 3)
    tap(page, "2024", "radio")
    expect(page.locator(".al-guess")).to_contain_text("With the 2024 rules")
    expect_kept(page, '"edition": 2024')
    page.goto(server + PAGES[2].notebook)
    reveal(page)
    for question in page.locator(".al-check").all():
        touch(question.get_by_role("radio").first)
    expect_kept(page, '"done": true')
    tap(page, "All the lessons", "link")
    expect(page.locator(".al-lessons a").last).to_contain_text(f"{PAGES[2].title}✓ done", timeout=60_000)


def test_her_guess_answers_sliders_and_place_outlast_a_reload_back_and_a_closed_tab(visit, server):
    page = lesson(visit, server, 2)
    slider(page, "Stealth").first.press("ArrowRight")
    tap(page, "Nobody", "radio")
    tap(page, "Cleric: not surprised")
    expect_kept(page, '"marked": [1]')
    dice = page.locator(".al-do-it").text_content()
    heading = page.get_by_role("heading", name="One hero at a time")
    heading.evaluate("each => each.scrollIntoView()")
    swipe(page, 190, 160, 0, -100)
    expect_kept(page, "One hero at a time")
    page.wait_for_function(
        "([each, key]) => each.getBoundingClientRect().top < -40 && /:0[.]/.test(localStorage[key])",
        arg=[heading.element_handle(), PLACES],
    )
    top = heading.bounding_box()["y"]

    def expect_all_as_it_was():
        expect_at(page, "One hero at a time", top)
        expect(page.locator(".al-guess")).to_contain_text("50% your guess")
        expect(slider(page, "Stealth").first).to_have_accessible_name(re.compile(r"\+7"))
        expect(page.get_by_role("radio", name="Nobody")).to_be_checked()
        expect(page.locator(".al-do-it")).to_have_text(dice)

    page.reload()
    expect_all_as_it_was()
    page.goto(f"{server}?door=learn&tab=lessons")
    expect(page.get_by_role("link", name="Carry on: Surprise in the 2014 rules")).to_be_visible(
        timeout=60_000
    )
    page.go_back()
    expect_all_as_it_was()
    page.goto("about:blank")  # as when a locked phone has dropped the page
    page.goto(server + PAGES[2].notebook)
    expect_all_as_it_was()

    page.get_by_role("button", name="Start this lesson afresh").dblclick()
    expect(page.get_by_role("button", name="Show me")).to_be_visible()
    expect(page.locator(".al-guess")).not_to_contain_text("the answer")


def test_the_stored_examples_open_in_place_and_the_course_can_start_afresh(visit, server):
    course = (STORED / "course-1.json").read_text(encoding="utf-8")
    places = (STORED / "places-1.json").read_text(encoding="utf-8")
    stored = holding(server, local={"ambushlab-course": course, PLACES: places})
    page = visit(server + PAGES[3].notebook, prepare=stored, **PHONE)
    expect(page.get_by_text("Lesson done")).to_be_visible(timeout=60_000)
    assert page.evaluate("scrollY") == 0  # a finished lesson, opened anew
    page.wait_for_function("key => !localStorage[key].includes('heading')", arg=PLACES)
    page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [PLACES, places])
    page.reload()
    page.locator(".al-graph").first.wait_for(timeout=60_000)
    expect(page.locator(".al-step-box", has_text="Stays behind")).to_be_in_viewport()

    page.evaluate("key => localStorage.setItem(key, '{')", PLACES)
    page.reload()
    expect(page.get_by_text("Lesson done")).to_be_visible(timeout=60_000)
    tap(page, "Learn", "link")
    page.get_by_role("button", name="Start the course afresh").dblclick()
    expect(page.get_by_role("link", name="New? Start here")).to_be_visible()
    page.wait_for_function("key => !localStorage['ambushlab-course'] && !localStorage[key]", arg=PLACES)
    tap(page, "Undo")
    expect(page.get_by_role("link", name="Carry on: Surprise in the 2014 rules")).to_be_visible()


@pytest.mark.parametrize(("number", "moved"), [(2, "Stealth"), (5, "hit points")])
def test_open_this_scene_lands_on_her_figure(visit, server, number, moved):
    page = lesson(visit, server, number)
    note = page.get_by_text("Your scene, as you left the sliders")
    before = note.inner_text()
    slider(page, moved).first.press("ArrowRight")
    expect(note).not_to_have_text(before)
    (figure,) = re.findall(r"\d+%", note.inner_text())
    tap(page, "Open this scene in Compare rules", "link")
    chart = page.locator(
        ".al-below .al-chart", has_text=re.compile(f"(Cleric:|drops before acting)\\s*{figure}")
    )
    expect(chart).to_be_in_viewport(ratio=0.3, timeout=60_000)
    settled(page)
    expect(chart).to_be_in_viewport(ratio=0.3)


def test_a_step_with_a_scene_of_its_own_opens_that(visit, server):
    page = lesson(visit, server, 3)
    step = page.locator(".al-step-box", has_text="Stays behind")
    before = step.locator(".al-say").inner_text()
    tap(step, "Stays behind", "radio")
    expect(step.locator(".al-say")).not_to_have_text(before)
    (figure,) = re.findall(r"\d+%", step.locator(".al-say").inner_text())
    tap(step, "Open in Compare rules", "link")
    expect(page.locator(".al-answer")).to_contain_text(f"surprised {figure}", timeout=60_000)


@pytest.mark.parametrize("number", [7, 10])
def test_every_rule_card_prints_alone_and_whole_on_one_page(visit, server, number):
    page = lesson(visit, server, number)
    page.evaluate("void (window.print = () => document.body.dataset.printed = 'yes')")
    tap(page, "The card, to print")
    card, menu = page.locator(".al-rule-card"), page.get_by_label("Rule on the card")
    games = page.get_by_role("radiogroup", name="The game")
    choices = menu.locator("option") if number == 7 else games.locator("label")
    names = [" ".join(name.split()) for name in choices.all_inner_texts()][number == 7 :]
    assert len(names) == {7: 9, 10: 3}[number]
    for name in names:
        menu.select_option(label=name) if number == 7 else tap(games, name, "radio")
        expect(card.locator("h3")).to_contain_text("Plain" if name.startswith("No ") else name)
        page.evaluate("delete document.body.dataset.printed")
        tap(page, "Print this card")
        expect(page.locator("body")).to_have_attribute("data-printed", "yes")
        page.emulate_media(media="print")
        printed = page.locator("body").inner_text().strip()
        assert printed == card.inner_text().strip() and "ruling" in printed and "Source: " in printed
        for paper in "A4", "Letter":
            pdf = page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "2cm"))
            assert re.findall(rb"/Count (\d+)", pdf) == [b"1"], name
        page.emulate_media(media="screen")


def test_lesson_nines_chart_saves_as_a_picture(visit, server):
    page = lesson(visit, server, 9)
    worth = re.compile(r"Nutshell advanced\s+(about|over) \d+% \(\+[\d½]+\)")
    expect(page.locator(".al-graph").last).to_contain_text(worth)
    with page.expect_download(timeout=60_000) as started:
        tap(page, "Save the chart as a PNG")
    picture = Path(started.value.path()).read_bytes()
    assert (picture[1:4], started.value.suggested_filename) == (b"PNG", "what-surprise-is-worth.png")
    assert min(struct.unpack(">II", picture[16:24])) > 1000
