"""The real dashboard, as `ambushlab` and as Binder serve it."""

from playwright.sync_api import expect

from tests.browser.harness import TOKEN

# A bare Voila page, with one slider and one label.
BARE_BYTES = 5_360_000
DOWNLOADS = "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, e.transferSize])"


def as_a_first_visit(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})


def assert_drawn_with_few_bytes(page):
    expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=60_000)
    downloads = page.evaluate(DOWNLOADS)
    assert sum(size for _, size in downloads) < BARE_BYTES
    (plotly_bytes,) = [size for name, size in downloads if "plotly" in name]
    assert plotly_bytes > 1_000_000, "it came from the cache, so this was no first visit"


def test_the_dashboard_is_at_the_root(server, visit):
    assert_drawn_with_few_bytes(visit(server, prepare=as_a_first_visit))


def test_binder_shows_the_dashboard_in_place_of_a_listing(binder, visit):
    page = visit(f"{binder}voila?token={TOKEN}", prepare=as_a_first_visit)
    assert page.url.startswith(f"{binder}voila/render/lessons/dashboard.ipynb")
    assert_drawn_with_few_bytes(page)
