"""A site that is published again, on a host that lets every file be cached as GitHub Pages does."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from ambushlab.formats.link import OPENING
from tests.browser import harness
from tests.browser.chromium import launch_options
from tests.browser.page import expect_bars
from tests.browser.test_opening import preview_of
from tests.browser.test_site import PATIENCE, READY

OLD, NEW = "Compare rules", "Compare them"
PUBLISHED_AT = "https://some-gm.example/ambush/"


@pytest.fixture(scope="module")
def later(folder, tmp_path_factory):
    """An export over the first one, from Python that names a door differently."""
    root = tmp_path_factory.mktemp("later")
    for part in "widgets", "lessons":
        shutil.copytree(harness.REPOSITORY / part, root / part, ignore=shutil.ignore_patterns("__pycache__"))
    view = root / "widgets/ambushlab/scene/view.py"
    view.write_text(view.read_text("utf-8").replace(OLD, NEW), "utf-8")
    shutil.copytree(folder, root / "site")
    environment = os.environ | {"PYTHONPATH": str(root / "widgets"), "AMBUSHLAB_SITE": PUBLISHED_AT}
    subprocess.run([sys.executable, "-m", "ambushlab", "export", root / "site"], check=True, env=environment)
    return root / "site"


@pytest.fixture
def page(browser, tmp_path):
    """In a browser with a cache on disk, since a private window keeps no large file."""
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, **launch_options(frugal=True)) as context:
        yield context.new_page()


def expect_door(page, name):
    expect(page.get_by_role("radio", name=name)).to_be_checked(timeout=PATIENCE)
    expect_bars(page, OPENING)


def test_a_recent_visitor_gets_the_new_page_with_the_new_python(page, host, later):
    page.goto(host.url)
    expect_door(page, OLD)
    host.folder = later
    page.goto(f"{host.url}?variant=nutshell&link=2&end")
    expect_door(page, NEW)

    page.goto(host.url)  # this page is still in the cache, with all that it needs
    page.locator(READY).wait_for(timeout=PATIENCE)
    expect_bars(page, OPENING)


def test_a_cached_page_whose_python_has_gone_fetches_the_new_one(page, host, later):
    page.goto(f"{host.url}preview.png")
    page.evaluate("fetch('./').then((answer) => answer.text())")  # as a visit that was cut short
    host.folder = later
    page.goto(host.url)
    expect_door(page, NEW)


def test_nothing_of_the_earlier_export_is_left(folder, later):
    assert len(list(later.glob("*"))) == len(list(folder.glob("*")))


def test_a_published_page_gives_its_previews_whole_address(visit, host, later):
    host.folder = later
    page = visit(f"{host.url}2-who-is-surprised.html", ready="main", java_script_enabled=False)
    assert preview_of(page) == f"{PUBLISHED_AT}preview.png"
    assert page.request.get(f"{host.url}preview.png").body().startswith(b"\x89PNG")
