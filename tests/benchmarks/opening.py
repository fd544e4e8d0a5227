"""How many first visits land where their link points: `python -m tests.benchmarks.opening [VISITS]`."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from statistics import median

from tests.browser import harness
from tests.browser.relay import Line, in_background
from tests.browser.test_opening import SLOW_LINE, expect_landed, link_on

BUSY_LOOPS = 8


@contextmanager
def slow_line(url):
    with in_background(Line(url, lag=SLOW_LINE)) as line:
        yield line.url


@contextmanager
def busy_host(url):
    with ExitStack() as loops:
        for _ in range(BUSY_LOOPS):
            # In a session of its own, each gets as large a share of the processor as the whole server.
            loop = subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
            loops.enter_context(loop)
            loops.callback(loop.kill)
        yield url


def seconds_to_land(browser, url):
    """None if the page never gets there."""
    with browser.new_context() as context:
        page, began = context.new_page(), time.monotonic()
        try:
            page.goto(link_on(url), timeout=90_000)
            expect_landed(page)
        except AssertionError:
            return None
        else:
            return time.monotonic() - began
        finally:
            page.goto("about:blank")


def main(visits=30):
    print("| where | opened | median |\n|---|---|---|")
    with harness.chromium() as browser:
        for trouble in slow_line, busy_host:
            for name, serving in ("ambushlab", harness.serving), ("Binder", harness.binder_serving):
                with serving() as server, trouble(server) as url:
                    landed = list(filter(None, (seconds_to_land(browser, url) for _ in range(int(visits)))))
                where = f"{name}, {trouble.__name__.replace('_', ' ')}"
                print(f"| {where} | {len(landed)} of {visits} | {median(landed or [0]):.0f} s |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
