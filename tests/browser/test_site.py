"""The exported site, on a plain file server under a sub-path. Each visit starts Python, so they are few."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import ambushlab
from ambushlab import notebooks
from ambushlab.formats import link
from ambushlab.panels.pages import PAGES
from tests.browser.page import download, expect_bars, go, press, scenario_once, walk_back_and_forward

SCENE = "stealth=9&perception=2&party=5&monsters=3&variant=nutshell"
MOVED = link.to_query(link.from_query(SCENE.replace("monsters=3", "monsters=4")))
READY = "body:not(:has(#al-loading), .al-arriving) .al-page, .al-unloaded"
PATIENCE = 60_000


def test_every_notebook_has_a_page_and_no_editor_does(folder):
    pages = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    plain = ["questions", *(f"how/{rule}" for rule in link.OPENING.variants | link.OPENING.games)]
    live = [f"{path.stem}.html" for path in notebooks.pages()]
    assert pages == {"index.html", *live, *(f"{address}/index.html" for address in plain)}
    assert (folder / ".nojekyll").exists()


@pytest.mark.parametrize("width", [320, 1280])
def test_the_opening_scenes_stage_and_answer_need_no_script_and_no_other_file(browser, site, width):
    odds = ambushlab.odds(link.OPENING, "5e-2014")
    with browser.new_context(java_script_enabled=False, viewport={"width": width, "height": 720}) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(site)
        answer = page.locator(".al-example > p")
        chances = [odds.someone_surprised, odds.outcomes["clean"]]
        expect(answer.locator("strong")).to_have_text([f"{chance:.0%}" for chance in chances])
        expect(answer).to_be_in_viewport(ratio=1)
        expect(page.locator(".al-figure svg:visible")).to_have_count(8)
        assert asked == [site]


def test_a_scene_link_opens_and_the_dashboard_works(visit, site):
    page = visit(f"{site}?{SCENE}", ready=READY)
    expect_bars(page, link.from_query(SCENE).scenario)
    assert page.title() == "Ambush Lab"
    assert "ambushlab" not in page.inner_text("body")  # every cell's code has this word

    page.get_by_role("slider", name="Monsters").last.press("ArrowRight")
    expect_bars(page, link.from_query(MOVED).scenario)
    expect(page).to_have_url(f"{site}?{MOVED}")

    press(page, "Share")
    expect(page.get_by_label("Link", exact=True)).to_have_value(f"{site}?{MOVED}", timeout=PATIENCE)

    press(page, "Share")
    walk_back_and_forward(page)

    go(page, "set-up")
    assert ambushlab.load(download(page, "Download file")) == link.from_query(MOVED).scenario

    upload = Path(__file__).parents[1] / "cases/stakes-bugbear.toml"
    page.locator("input[type=file]").set_input_files(upload)
    scenario_once(page, lambda now: now == ambushlab.load(upload))

    # The site's NumPy is cut down, and the stakes use the most of it.
    go(page, "verdict")
    press(page, "Who drops under focus fire?")
    expect(page.locator(".al-judgement table").first).to_contain_text("%", timeout=PATIENCE)
    go(page, "worth")
    expect(page.locator(".al-below .js-plotly-plot:visible").first).to_be_visible(timeout=PATIENCE)


def test_a_bad_link_stays_to_be_mended_and_a_lesson_opens(visit, site):
    # Left to itself, JupyterLite would run a link's `code`.
    query = "stelth=9&kernel=python&code=import+js;js.console.error('ran')"
    page = visit(f"{site}dashboard.html?{query}", width=375, height=740, ready=READY)
    expect(page.get_by_text("This link could not be opened")).to_contain_text("stealth")
    assert "dashboard.html?stelth=9&" in page.url

    press(page, "Carry on without this link")
    go(page, "lessons")
    page.get_by_role("link", name="Who goes first?").click()
    expect(page).to_have_url(site + PAGES[1].notebook.replace(".ipynb", ".html"))
    page.reload(wait_until="commit")
    expect(page.locator("#al-loading progress")).to_be_visible()
    assert "%" not in page.inner_text("#al-loading")  # she has yet to guess

    page.locator(READY).wait_for(timeout=PATIENCE)
    expect(page.get_by_role("heading", level=1)).to_contain_text(PAGES[1].title)
    page.get_by_role("button", name="Show me").first.click()
    expect(page.locator(".js-plotly-plot:visible").first).to_be_visible(timeout=PATIENCE)
    assert page.locator("a[href*='.ipynb']").count() == 0
    assert "ambushlab" not in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.mouse.wheel(0, 200)
    page.wait_for_function("scrollY > 0")


def test_a_page_that_cannot_load_says_so(tab, site, folder):
    tab.goto((folder / "index.html").as_uri())
    expect(tab.get_by_role("status")).to_contain_text("do not run this site from a folder")

    tab.route("**/bundle.js", lambda route: route.abort())
    tab.goto(site)
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    expect(tab.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.parametrize(
    "file",
    [
        "pyodide.asm.wasm",
        "pyodide.asm.mjs",
        "stdlib.pack",
        "packages.pack",
        "start.mjs",
        "worker.mjs",
        "*.worker.*",
    ],
)
def test_a_failed_download_says_so_at_once(tab, site, file):
    tab.route(f"**/{file}", lambda route: route.abort())
    tab.goto(site)
    expect(tab.get_by_role("status")).to_contain_text("Check your connection", timeout=25_000)


def test_a_host_that_isolates_its_pages_is_like_any_other(tab, host):
    host.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    host.headers["Cross-Origin-Embedder-Policy"] = "require-corp"
    tab.route("**/start.mjs", lambda route: route.abort(), times=1)
    tab.goto(host.url)
    assert tab.evaluate("'SharedArrayBuffer' in window")  # which only an isolated page has
    expect(tab.get_by_role("status")).to_contain_text("Check your connection")
    press(tab, "Try again")
    tab.locator(".al-page").wait_for(timeout=PATIENCE)
    expect_bars(tab, link.OPENING)
