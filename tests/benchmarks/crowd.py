"""Twenty visitors at once, beside one alone: `python -m tests.benchmarks.crowd`.

Each visitor makes a page's requests without a browser, so the figures are the server's alone.
"""

import os
import platform
import re
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from threading import Barrier
from urllib.parse import urljoin

from tests.browser.harness import serving
from tests.server.visitor import fetch, kernel_of, leave, line

CROWD = 20
STEALTH = [7, 8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 3, 2, 1, 0]  # each new to its kernel, so no cache answers
PAUSE = 1  # seconds from one of a visitor's steps to the next
SETTLE = 8  # seconds for the spare kernels to warm up


def visit(url, place, everyone):
    """Seconds until the widgets arrive, and for each slider step."""
    began = time.perf_counter()
    status, _, page = fetch(url)
    assert status == 200
    for script in [b"ambushlab/plotly.min.js", *re.findall(rb'"/(ambushlab/[^"]+\.js)"', page)]:
        assert fetch(urljoin(url, script.decode()), Accept_Encoding="gzip")[0] == 200
    with line(url, kernel_of(page)) as visitor:
        widgets = visitor.widgets()
        opened = time.perf_counter() - began
        slider = next(
            name
            for name, state in widgets.items()
            if state["_model_name"] == "IntSliderModel" and "Stealth" in state["description"]
        )
        everyone.wait()
        time.sleep(SETTLE + PAUSE * place / everyone.parties)
        steps = []
        for stealth in STEALTH:
            visitor.heard.clear()
            began = time.perf_counter()
            visitor.set(slider, stealth)
            steps.append(time.perf_counter() - began)
            assert any("chart" in content.get("data", {}).get("state", {}) for *_, content in visitor.heard)
            time.sleep(max(0, PAUSE - steps[-1]))
    return kernel_of(page), opened, steps


def measure(url, visitors):
    time.sleep(SETTLE)
    everyone = Barrier(visitors, timeout=300)
    with ThreadPoolExecutor(visitors) as crowd:
        visits = crowd.map(lambda place: visit(url, place, everyone), range(visitors))
        kernels, opened, steps = zip(*visits, strict=True)
    steps = [1000 * step for own in steps for step in own]
    memory = [kernel.memory_full_info() for kernel in url.kernels()]
    largest = max(memory, key=lambda kernel: kernel.rss)
    total = url.process.memory_info().rss + sum(kernel.uss for kernel in memory)
    for kernel in kernels:
        leave(url, kernel)
    return {
        "widgets arrive, median": f"{median(opened):.1f} s",
        "widgets arrive, slowest": f"{max(opened):.1f} s",
        "slider step, median": f"{median(steps):.0f} ms",
        "slider step, 95th percentile": f"{quantiles(steps, n=20, method='inclusive')[-1]:.0f} ms",
        "one kernel, resident": f"{largest.rss / 1e6:.0f} MB",
        "one kernel, not shared": f"{largest.uss / 1e6:.0f} MB",
        "server, kernels and spares": f"{total / 1e6:.0f} MB",
    }


def main():
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with serving() as url:
        alone, together = measure(url, 1), measure(url, CROWD)
    print(f"| | one visitor | {CROWD} at once |\n|---|---|---|")
    for row in alone:
        print(f"| {row} | {alone[row]} | {together[row]} |")


if __name__ == "__main__":
    main()
