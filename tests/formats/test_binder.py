import subprocess

import pytest

from ambushlab import settings
from ambushlab.formats import binder


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    for name in "BINDER_REQUEST", "BINDER_REPO_URL", "BINDER_LAUNCH_HOST":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(settings, "REPOSITORY", "")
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
