"""Renews the pictures in the README and on the static site's loading screen."""

from ambushlab.formats.link import OPENING
from tests.browser import harness
from tests.browser.page import expect_bars

PICTURES = {"opening.png": (1280, 720), "opening-phone.png": (375, 740)}

if __name__ == "__main__":
    with harness.serving() as url, harness.chromium() as browser:
        for name, (width, height) in PICTURES.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(url)
            expect_bars(page, OPENING)
            page.screenshot(path=harness.REPOSITORY / "widgets/ambushlab/site" / name)
