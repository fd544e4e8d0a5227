"""A chart that follows a slider by its quick path looks just as one drawn afresh."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import settled, slider

DRAWN = """() => [...document.querySelectorAll(".al-graph")].filter(graph => graph._fullData).map(graph =>
    [...graph.querySelectorAll(":is(.plot, .overplot) :is(path, text, image)")].map(each => {
        const { fill, stroke, opacity, fontSize } = getComputedStyle(each);
        const box = each.getBoundingClientRect();
        const place = [box.x - graph.getBoundingClientRect().x, box.y - graph.getBoundingClientRect().y];
        const picture = each.getAttribute("xlink:href") ?? each.getAttribute("href");
        const figures = [...place, box.width, box.height].map(Math.round);
        return [each.textContent, fill, stroke, opacity, fontSize, picture, ...figures].join();
    }).sort())"""


def drawn(page):
    settled(page)
    page.wait_for_timeout(700)  # a chart out of view waits for the drag to end
    return page.evaluate(DRAWN)


@pytest.mark.parametrize("tab", ["surprise", "order", "what-if"])
def test_a_slid_chart_is_the_chart_of_its_link(visit, server, tab):
    page = visit(f"{server}?link=2&rolls=each&tab={tab}&end", height=1400)
    page.locator(".js-plotly-plot").nth(1).wait_for()
    before = drawn(page)
    for stealth in (7, 8, 9):
        slider(page, "Stealth").press("ArrowRight")
        expect(slider(page, "Stealth")).to_have_attribute("aria-valuenow", f"{stealth}.0")
    page.wait_for_url("**stealth=9*")
    slid = drawn(page)
    page.reload()
    page.locator(".js-plotly-plot").nth(1).wait_for()
    assert all(slid) and before != slid == drawn(page)
