"""The static site beside the served page: `python -m tests.benchmarks.site [--runs N]`."""

import argparse
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from ambushlab.site import export
from tests.benchmarks.hosts import Meter, compress, hosting
from tests.browser import harness
from tests.browser.chromium import find_chromium
from tests.browser.page import go
from tests.browser.relay import in_background

SHOWN = "body:not(:has(#al-loading))"
# From the click, if there was one, since a move on the static site loads no new document.
SINCE = """found => document.querySelector(found) &&
  Date.now() - (sessionStorage.clicked ?? performance.timeOrigin)"""
STEP = """async (key) => {
  const chart = document.querySelector(".al-variants .js-plotly-plot");
  const drawn = new Promise((resolve) => {
    for (const event of ["plotly_afterplot", "plotly_animated"]) chart.once(event, resolve);
  });
  const start = performance.now();
  document.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key }));
  await drawn;
  return performance.now() - start;
}"""


def one_visit(playwright, url):
    """A new browser profile's first chart, slider step and next page."""
    with TemporaryDirectory() as profile, in_background(Meter(url)) as meter:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), viewport={"width": 1280, "height": 800}
        )
        page = browser.pages[0]
        page.set_default_timeout(180_000)

        def cost(selector):
            seconds = page.wait_for_function(SINCE, arg=f"{SHOWN} {selector}").json_value() / 1000
            page.wait_for_timeout(2000)
            size, meter.bytes = meter.bytes, 0
            return size / 1e6, seconds

        page.goto(meter.url, wait_until="commit")
        first = cost(".js-plotly-plot .bars")
        steps = []
        for _ in range(7):
            steps.append(page.evaluate(STEP, "ArrowRight"))
            page.wait_for_timeout(800)
        go(page, "lessons")
        meter.bytes = 0
        page.evaluate("addEventListener('click', () => (sessionStorage.clicked = Date.now()), true)")
        page.get_by_role("link", name="Who goes first?").click()
        page.wait_for_url("**/1-*", wait_until="commit")
        lesson = cost(".al-page")
        page.goto("about:blank")
        browser.close()
    return *first, median(steps), *lesson


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as plain, TemporaryDirectory() as packed:
        export(Path(plain))
        shutil.copytree(plain, packed, dirs_exist_ok=True)
        compress(packed)
        with (
            harness.serving() as served,
            hosting(packed) as compressing,
            hosting(plain) as simple,
            sync_playwright() as playwright,
        ):
            urls = {
                "served by `ambushlab`": served,
                "static, host compresses": compressing.url,
                "static, host does not": simple.url,
            }
            # In turn, so that a busy moment does not fall on one row alone.
            runs = [[one_visit(playwright, url) for url in urls.values()] for _ in range(options.runs)]

    print("| page | first visit | first chart | slider step | next page | next page ready |")
    print("|---|---|---|---|---|---|")
    row = "| {} | {:.1f} MB | {:.1f} s | {:.0f} ms | {:.2f} MB | {:.1f} s |"
    for name, visits in zip(urls, zip(*runs, strict=True), strict=True):
        print(row.format(name, *map(median, zip(*visits, strict=True))))


if __name__ == "__main__":
    main()
