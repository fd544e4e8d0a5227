"""Renews the pictures in the README and in a link's preview."""

from ambushlab.charts.tokens import svg
from ambushlab.formats.link import OPENING, to_query
from ambushlab.formats.ready import ready
from ambushlab.scene.scene import Scene
from ambushlab.scene.view import View
from ambushlab.server.assets import PREVIEW
from tests.browser import harness
from tests.browser.chromium import chromium
from tests.browser.page import expect_bars, settled

GOBLIN = svg("goblin", "ambushers")
FIGHTER, WIZARD, ROGUE, CLERIC = (svg(look, "defenders") for look in ("fighter", "wizard", "rogue", "cleric"))
# It shows no figure, since it stands for every link, whatever its scene.
CARD = f"""
<body style="display: grid; place-content: center; gap: 26px; height: 100vh; margin: 0; text-align: center;
             background: #faf6ee; color: #26221c; font: 56px Georgia, serif">
<b style="font-size: 124px">Ambush Lab</b>
Who really goes first in an ambush?
<div style="display: grid; grid: 124px / repeat(8, 124px); gap: 10px; margin-top: 30px">
{GOBLIN * 2}{ROGUE}{GOBLIN * 2}{FIGHTER}{WIZARD}{CLERIC}
</div>
"""

if __name__ == "__main__":
    with harness.serving() as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.set_content(CARD)
        page.screenshot(path=PREVIEW)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(url)
        expect_bars(page, OPENING)
        page.screenshot(path=harness.REPOSITORY / "docs/dashboard.png")
        page = browser.new_page(viewport={"width": 680, "height": 900}, device_scale_factor=2.5)
        page.goto(f"{url}?{to_query(Scene(ready('road')))}")
        expect_bars(page, ready("road"))
        page.locator(".al-picture").screenshot(path=harness.REPOSITORY / "docs/stage.png")
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto(f"{url}?{to_query(Scene(ready('road')), View('tonight', 'verdict'))}")
        page.get_by_role("button", name="How sure is this?").wait_for()
        settled(page)
        page.screenshot(path=harness.REPOSITORY / "docs/verdict.png")
