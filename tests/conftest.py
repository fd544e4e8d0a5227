import asyncio
import gc
import logging
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from ipywidgets import Widget

from ambushlab.panels.kit import faults

os.environ["AMBUSHLAB_SITE"] = ""  # the tests, and the servers they start, hold once a site is published
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each test kernel compiles its imports anew

# Under nohup or in the background these are ignored, and every server that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

gc.set_threshold(50_000)  # the panels' tests make widgets by the thousand, and little garbage

SLOW_FOLDERS = [Path(__file__).with_name(name) for name in ("browser", "server", "site")]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def no_callback_fails():
    """A page only shows a message when a callback fails. A test must fail too."""
    failures = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = failures.append
    faults.log.addHandler(handler)
    yield failures
    faults.log.removeHandler(handler)
    assert not [logging.Formatter().format(failure) for failure in failures]


@pytest.fixture
def settle(monkeypatch):
    """Stands in for the kernel's event loop. Calling it lets the slow work finish."""
    loop = asyncio.new_event_loop()
    monkeypatch.setattr("ambushlab.panels.kit.live.get_running_loop", lambda: loop)
    monkeypatch.setattr("ambushlab.panels.kit.live._REST", 0)

    def settle():
        # The loop runs on a thread of its own, because Playwright may be running one on this.
        with ThreadPoolExecutor(1) as thread:
            while tasks := asyncio.all_tasks(loop):
                thread.submit(loop.run_until_complete, asyncio.wait(tasks)).result()

    yield settle
    settle()
    loop.close()
    Widget.close_all()
