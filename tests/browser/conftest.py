import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from filelock import FileLock

from tests.browser import harness
from tests.browser.chromium import NO_CHROMIUM, chromium, find_chromium
from tests.browser.profiles import Profiles
from tests.browser.relay import in_background
from tests.browser.static_host import StaticHost


@pytest.fixture(scope="session")
def browser():
    if not find_chromium(frugal=True):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with chromium(frugal=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with harness.serving() as url:
        yield url


@pytest.fixture(scope="session")
def binder():
    with harness.binder_serving() as url:
        yield url


@pytest.fixture(scope="session")
def lab():
    with harness.lab_serving() as url:
        yield url


@pytest.fixture(scope="session")
def folder(tmp_path_factory, worker_id):
    """The static site, exported once for every browser and every worker."""
    if not (find_spec("jupyterlite_core") and shutil.which("npm")):
        reason = 'The static site\'s tests need npm, and the extra from `pip install ".[site]"`.'
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    scratch = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        scratch = scratch.parent  # which the workers share
    folder = scratch / "host/some-gm/ambush"
    with FileLock(scratch / "export.lock"):
        if not folder.exists():
            subprocess.run([sys.executable, "-m", "ambushlab", "export", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def site(folder):
    port = harness.free_port()
    command = ["-m", "http.server", "--bind", "127.0.0.1", "--directory", folder.parents[1], port]
    with harness.running(command, port, "/some-gm/ambush/", stderr=subprocess.DEVNULL) as url:
        yield url


@pytest.fixture
def host(folder):
    """The static site on a host of the test's own."""
    with in_background(StaticHost(folder)) as host:
        yield host


@pytest.fixture(scope="session")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def tab(profiles):
    """An empty tab, whose errors nothing watches."""
    page = profiles.lend({}).new_page()
    yield page
    profiles.take_back()


@pytest.fixture
def visit(profiles):
    """Opens a page, and afterwards fails the test if anything went wrong on it.

    `prepare` is given the page before it opens. A test that provokes an error clears `page.problems`.
    """
    pages = []

    def visit(url, width=1280, height=800, ready=".al-page", prepare=None, **context_options):
        page = profiles.lend(context_options).new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.problems = harness.watch(page, url)
        pages.append(page)
        if prepare:
            prepare(page)
        page.goto(url, timeout=60_000)
        page.locator(f"{ready}, .al-failed").first.wait_for(state="attached", timeout=60_000)
        return page

    yield visit
    problems = []
    for page in pages:
        problems += page.problems
        if not page.is_closed():
            problems += page.locator(".al-fault:visible").all_inner_texts()
    profiles.take_back()
    assert not problems
