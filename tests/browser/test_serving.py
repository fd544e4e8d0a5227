"""The real dashboard, as `ambushlab` and as Binder serve it."""

from playwright.sync_api import expect

from tests.browser.harness import TOKEN

# A bare Voila page, with one slider and one label.
BARE_BYTES = 5_360_000
DOWNLOADS = "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, e.transferSize])"


def assert_drawn_with_few_bytes(page):
    expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=60_000)
    downloads = page.evaluate(DOWNLOADS)
    assert sum(size for _, size in downloads) < BARE_BYTES
    assert sum("plotly" in name for name, _ in downloads) == 1


def test_the_dashboard_is_at_the_root(server, visit):
    assert_drawn_with_few_bytes(visit(server))


def test_binder_shows_the_dashboard_in_place_of_a_listing(binder, visit):
    page = visit(f"{binder}voila?token={TOKEN}")
    assert page.url.startswith(f"{binder}voila/render/lessons/dashboard.ipynb")
    assert_drawn_with_few_bytes(page)
