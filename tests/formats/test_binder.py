import subprocess

import pytest

from ambushlab import settings
from ambushlab.formats import binder
from ambushlab.formats.link import OPENING
from ambushlab.formats.sharing import PageAddress, shared
from ambushlab.scene.scene import Scene


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    for name in "BINDER_REQUEST", "BINDER_REPO_URL", "BINDER_LAUNCH_HOST":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(settings, "REPOSITORY", "")
    monkeypatch.setattr(binder, "_remote", binder._remote.__wrapped__)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lessons").mkdir()
    (tmp_path / binder.DASHBOARD).touch()
    subprocess.run(["git", "init", "-q"], check=True)


def with_remote(address):
    subprocess.run(["git", "remote", "add", "origin", address], check=True)


@pytest.mark.parametrize(
    ("remote", "request_"),
    [
        ("git@github.com:owner/name.git", "v2/gh/owner/name/HEAD"),
        ("https://owner:secret@github.com/owner/name/", "v2/gh/owner/name/HEAD"),
        ("ssh://git@example.org:22/owner/name.git", "v2/git/https%3A%2F%2Fexample.org%2Fowner%2Fname/HEAD"),
    ],
)
def test_the_remote_gives_the_repository_and_never_its_password(remote, request_):
    with_remote(remote)
    assert binder.launcher() == f"https://mybinder.org/{request_}"


def test_no_remote_or_a_local_one_gives_none():
    assert binder.launcher() is None
    with_remote("/some/folder.git")
    assert binder.launcher() is None


def test_binder_comes_before_the_setting_and_the_setting_before_the_remote(monkeypatch):
    with_remote("git@github.com:owner/remote.git")
    monkeypatch.setattr(settings, "REPOSITORY", "https://github.com/owner/setting")
    assert "/setting/" in binder.launcher()
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://hub.example.org/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/launched/main")
    assert binder.launcher() == "https://hub.example.org/v2/gh/owner/launched/main"


def test_all_of_urlpath_is_encoded():
    link = binder.launch_link("L", "stealth=9&party=5")
    assert link == "L?urlpath=voila%2Frender%2Flessons%2Fdashboard.ipynb%3Fstealth%3D9%26party%3D5"


@pytest.mark.parametrize(
    ("hosted", "page", "start"),
    [
        ("", "http://127.0.0.1:8866/", "https://mybinder.org/"),
        ("http://127.0.0.1:8866/", "http://localhost:8866/", "http://localhost:8866/?"),
        ("http://192.168.1.5:8866/", "http://localhost:8866/", "http://192.168.1.5:8866/?"),
        ("http://127.0.0.1:8866/", "https://club.example.org/", "https://club.example.org/?"),
    ],
)
def test_a_host_shares_its_own_address_even_with_a_repository(monkeypatch, hosted, page, start):
    with_remote("git@github.com:owner/name.git")
    monkeypatch.setenv("AMBUSHLAB_ADDRESS", hosted)
    assert shared(Scene(OPENING), PageAddress(page)).link.startswith(start)


def test_a_visitor_is_told_how_far_a_local_link_reaches_and_nothing_about_settings():
    remark = shared(Scene(OPENING), PageAddress("http://localhost:8866/")).remark
    assert remark == "This link works only on a computer that runs Ambush Lab."
