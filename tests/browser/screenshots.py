"""Renews the pictures in the README and on the static site's loading screen."""

from ambushlab.formats.link import OPENING, to_query
from ambushlab.formats.ready import ready
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View
from tests.browser import harness
from tests.browser.page import expect_bars, settled

PICTURES = {"opening.png": (1280, 720), "opening-phone.png": (375, 740)}

if __name__ == "__main__":
    with harness.serving() as url, harness.chromium() as browser:
        for name, (width, height) in PICTURES.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(url)
            expect_bars(page, OPENING)
            page.screenshot(path=harness.REPOSITORY / "widgets/ambushlab/site" / name)
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto(f"{url}?{to_query(Scene(ready('road')), View('tonight', 'verdict'))}")
        page.locator(".js-plotly-plot").nth(2).wait_for()
        settled(page)
        page.screenshot(path=harness.REPOSITORY / "docs/verdict.png")
