"""The frame around every page, standalone and as Binder serves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import TOKEN, binder_serving, wait_until
from tests.server.visitor import small_server, write_notebooks

PATIENT = {"timeout": 60_000}


@pytest.fixture(scope="module", params=["standalone", "binder"])
def site(request, tmp_path_factory):
    """A server, and a function from a notebook's name to its address there."""
    if request.param == "standalone":
        with small_server() as url:
            yield url, lambda name: f"{url}{name}.ipynb?template=lab&theme=dark"
    else:
        root = tmp_path_factory.mktemp("repository")
        (root / "lessons").mkdir()
        write_notebooks(root / "lessons")
        with binder_serving(root) as url:
            yield url, lambda name: f"{url}voila/render/lessons/{name}.ipynb?template=lab&token={TOKEN}"


@pytest.fixture(autouse=True)
def no_kernel_is_left(site):
    yield
    wait_until(lambda: not site[0].kernels())


def test_the_frame_is_plain_and_the_document_scrolls(site, visit):
    page = visit(site[1]("dashboard"), width=375)
    expect(page.locator("#al-loading")).to_have_count(0)
    assert page.locator("body.al-site > main .al-prose h1").inner_text() == "A heading"
    assert page.evaluate("ambushlabPlotly.then((plotly) => typeof plotly.react)") == "function"
    page.locator(".al-page").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    clipping = """(node) => {
        while ((node = node.parentElement))
            if (getComputedStyle(node).overflow != "visible") return node.outerHTML
    }"""
    assert page.locator(".al-page").evaluate(clipping) is None


def test_the_next_page_costs_little_and_ends_the_last_ones_kernel(site, visit):
    page = visit(site[1]("1-lesson"))
    page.evaluate("ambushlabPlotly.then(() => {})")
    [first] = site[0].kernels()
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("heading")).to_be_visible(**PATIENT)
    expect(page.locator(".al-page")).to_be_visible(**PATIENT)
    assert page.url.endswith("/dashboard.ipynb?stealth=9")
    assert (
        page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)") < 100_000
    )
    wait_until(lambda: first not in site[0].kernels())
    page.close()


def test_a_slow_page_shows_the_name_and_can_be_left(site, tab):
    tab.goto(site[1]("3-slow"), wait_until="commit")
    expect(tab.get_by_role("status")).to_contain_text("Ambush Lab", **PATIENT)
    expect(tab.locator(".al-progress")).to_be_visible()


def test_a_failed_cell_lifts_the_loading_screen(site, visit):
    page = visit(site[1]("2-broken"))
    expect(page.get_by_text("could not be built")).to_be_visible()
    expect(page.locator("#al-loading")).to_have_count(0)
    page.close()


def test_a_dead_kernel_is_announced_and_reload_keeps_the_address(site, visit):
    page = visit(site[1]("dashboard"))
    address = page.url
    site[0].kernels()[0].kill()
    page.get_by_role("button", name="Reload").click(**PATIENT)
    expect(page.locator("#al-line")).to_be_hidden(**PATIENT)
    expect(page.locator(".al-page")).to_be_visible(**PATIENT)
    assert page.url == address
    page.problems.clear()  # the browser logs the 404 for the lost kernel


def test_a_lost_signal_is_announced_until_it_returns(site, visit):
    page = visit(site[1]("dashboard"))
    page.context.set_offline(True)
    expect(page.get_by_text("Waiting for the server")).to_be_visible(**PATIENT)
    page.context.set_offline(False)
    expect(page.get_by_text("Waiting for the server")).to_be_hidden(**PATIENT)
    page.problems.clear()
