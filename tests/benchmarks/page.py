"""The served dashboard against a bare Voila page, one slider and one label, in Chromium."""

import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from ambushlab.panels.pages import PAGES
from tests.browser import harness
from tests.browser.chromium import chromium

VISITS, STEPS = 5, 17
BARE = """import ipywidgets as w
slider, label = w.IntSlider(6, -2, 15, readout=False), w.Label("6").add_class("bare")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label])"""
STOPWATCH = (Path(__file__).parent / "stopwatch.js").read_text()


@contextmanager
def bare_serving():
    with TemporaryDirectory() as folder:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python", "language": "python"}
        nbformat.write(notebook, f"{folder}/bare.ipynb")
        port = harness.free_port()
        command = ["-m", "voila", "bare.ipynb", "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
        command += ["--VoilaConfiguration.extension_denylist=jupyterlab-plotly"]
        with harness.running(command, port, cwd=folder, stderr=subprocess.DEVNULL) as url:
            yield url


def open_page(browser):
    time.sleep(5)  # lets the last visit's kernel go, and a spare one warm up
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(STOPWATCH)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["https://*"]})  # the bare page asks a CDN for icons
    return page, network


def arrive(page, url, party):
    page.goto(f"{url}?link=2&party={party}&tab=order&end", wait_until="commit")
    opened = page.evaluate("stopwatch.opened")
    page.wait_for_timeout(3000)
    page.evaluate("scrollTo(0, 0)")  # the link scrolls to its tab, and a chart out of view is drawn late
    page.wait_for_timeout(1000)
    return opened


def leave(page):
    page.goto("about:blank")
    page.context.close()


def weigh(browser, url, found):
    """A visit of its own, since listening to every message slows a page."""
    (page, network), received = open_page(browser), []
    network.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
    arrive(page, url, 4)
    found["bytes"].append(sum(received))
    if page.locator(".al-page").count():
        received.clear()
        page.goto(url + PAGES[1].notebook)
        page.get_by_role("button", name="Show me").click()
        page.locator(".js-plotly-plot").first.wait_for()
        page.wait_for_timeout(1000)
        found["next"].append(sum(received))
    leave(page)


def visit(browser, url, party, found):
    """A first visit with an empty cache. Each party size is new to its kernel, and so is each step."""
    page, network = open_page(browser)
    found["open"].append(arrive(page, url, party))
    network.detach()

    def steps(key, count):
        for _ in range(count):
            yield page.evaluate("key => stopwatch.step(key)", key)
            page.wait_for_timeout(600)

    found["step"] += steps("ArrowLeft", 8)
    lowest = page.evaluate("stopwatch.showing()")
    found["step"] += list(steps("ArrowRight", STEPS))[8:]
    found["drag"].append(page.evaluate("target => stopwatch.drag('ArrowLeft', 17, target)", lowest))
    found["memory"].append(max(kernel.memory_info().rss for kernel in url.kernels()))

    if page.locator(".al-page").count():
        found["tabs"] += with_tab_in_view(page, steps)
    leave(page)


def with_tab_in_view(page, steps):
    """On a tall screen the picture of the turn order is in view as well."""
    page.set_viewport_size({"width": 1280, "height": 1400})
    page.wait_for_timeout(1500)
    return list(steps("ArrowRight", 8))


def rows():
    ours, bare = defaultdict(list), defaultdict(list)
    with (
        harness.serving(stdout=subprocess.DEVNULL) as url,
        bare_serving() as bare_url,
        chromium() as browser,
    ):
        for number in range(VISITS):
            visit(browser, url, 2 + number, ours)
            visit(browser, bare_url, 2 + number, bare)
        weigh(browser, url, ours)
        weigh(browser, bare_url, bare)
    ours, bare = ({key: median(values) for key, values in found.items()} for found in (ours, bare))

    def row(what, value, baseline, unit, target, against="bare page"):
        written = {"ms": "{:,.0f} ms", "MB": "{:.2f} MB" if value < 1e7 else "{:.0f} MB"}[unit].format
        scale = 1e6 if unit == "MB" else 1
        return (
            what,
            written(value / scale),
            f"{written(baseline / scale)}, {against}",
            f"{value / baseline:.2f}×",
            target,
        )

    yield row("slider step, first screen", ours["step"], bare["step"], "ms", "3×, 100 ms")
    yield row("slider step, turn order in view too", ours["tabs"], bare["step"], "ms", "5×, 100 ms")
    yield row("settling after a fast drag", ours["drag"], ours["step"], "ms", "2×", "one step")
    yield row("opening to the first chart", ours["open"], bare["open"], "ms", "1.5×")
    yield row("bytes, first visit", ours["bytes"], bare["bytes"], "MB", "1×")
    yield row("bytes, next lesson", ours["next"], bare["bytes"], "MB", "0.5 MB")
    yield row("one visitor’s kernel", ours["memory"], bare["memory"], "MB", "1.7×")
