"""How many first visits land where their link points: `python -m tests.benchmarks.opening [slow] [busy]`."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from statistics import median

from tests.browser import harness
from tests.browser.chromium import chromium
from tests.browser.relay import Line, in_background
from tests.browser.test_opening import SLOW_LINE, expect_landed, link_on

VISITS, BUSY_LOOPS = 30, 8
HOSTS = {"ambushlab": harness.serving, "Binder": harness.binder_serving}


@contextmanager
def busy_host():
    with ExitStack() as loops:
        for _ in range(BUSY_LOOPS):
            # In a session of its own, each gets as large a share of the processor as a whole server.
            loop = subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
            loops.enter_context(loop)
            loops.callback(loop.kill)
        yield


def seconds_to_land(browser, url):
    """None if the page never gets there."""
    with browser.new_context() as context:
        page, began = context.new_page(), time.monotonic()
        try:
            page.goto(link_on(url), timeout=90_000)
            expect_landed(page)
        except AssertionError as failure:
            print(str(failure)[:1500], file=sys.stderr)
            return None
        else:
            return time.monotonic() - began
        finally:
            page.goto("about:blank")


def row(host, lag, visits):
    with chromium() as browser, HOSTS[host]() as server, in_background(Line(server, lag)) as line:
        landed = list(filter(None, (seconds_to_land(browser, line.url) for _ in range(visits))))
    trouble = "a slow line" if any(lag) else "a busy host"
    return f"| {host}, {trouble} | {len(landed)} of {visits} | {median(landed or [0]):.0f} s |"


def main(*conditions):
    troubles = {"slow": (SLOW_LINE, nullcontext), "busy": ((0, 0), busy_host)}
    print("| where | opened | median |\n|---|---|---|")
    for lag, trouble in map(troubles.get, conditions or troubles):
        with trouble(), ProcessPoolExecutor(initializer=os.setsid) as side_by_side:
            for each in side_by_side.map(partial(row, lag=lag, visits=VISITS), HOSTS):
                print(each, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
