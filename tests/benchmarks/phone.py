"""First visits over a phone's line, against the bare Voila page on the same line."""

import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ambushlab.site import export
from tests.benchmarks.hosts import Meter, compress, hosting
from tests.benchmarks.page import VISITS, bare_serving, leave, open_page
from tests.browser import harness
from tests.browser.chromium import chromium
from tests.browser.relay import in_background

PHONE_LINE = {"mbit": 20, "round_trip": 0.15}
# The time of the first paint that shows an element.
SHOWN = "window.shown = stopwatch.until(() => document.querySelector({!r}))"


def visit(browser, url, *, readable=None):
    """The milliseconds until the `readable` element is painted, or else the first chart."""
    page, _network = open_page(browser)
    with in_background(Meter(url, **PHONE_LINE)) as line:
        if readable:
            page.add_init_script(SHOWN.format(readable))
        page.goto(line.url, wait_until="commit")
        taken = page.evaluate("shown" if readable else "stopwatch.opened")
        leave(page)
    return taken


def rows():
    times = defaultdict(list)
    with TemporaryDirectory() as folder:
        export(Path(folder))
        compress(folder)
        with (
            harness.serving(stdout=subprocess.DEVNULL) as served,
            bare_serving() as bare,
            hosting(folder) as host,
            chromium() as browser,
        ):
            for _ in range(VISITS):
                times["bare"].append(visit(browser, bare))
                times["plain"].append(visit(browser, f"{served}how/5e-2024", readable="footer"))
                times["served"].append(visit(browser, served))
                times["example"].append(visit(browser, host.url, readable=".al-example > p"))
                times["static"].append(visit(browser, host.url))

    def row(what, page, target):
        taken, baseline = median(times[page]), median(times["bare"])
        ratio = f"{taken / baseline:.2f}×"
        return f"phone’s line: {what}", f"{taken:,.0f} ms", f"{baseline:,.0f} ms, bare page", ratio, target

    yield row("a plain page", "plain", "0.1×")
    yield row("the static site’s stage and answer", "example", "0.1×")
    yield row("first chart, served", "served", "–")
    yield row("first chart, static site", "static", "–")
