import hashlib
import os
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from ambushlab.site import downloads

WHEEL = "tiny_dice-1.0-py3-none-any.whl"


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """A folder with one wheel, which is all that pip can see."""
    pytest.importorskip("pip", reason="needs the `site` extra")
    folder = tmp_path / "shelf"
    folder.mkdir()
    with ZipFile(folder / WHEEL, "w") as wheel:
        wheel.writestr(
            "tiny_dice-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny-dice\nVersion: 1.0"
        )
        wheel.writestr("tiny_dice-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


def test_a_file_is_downloaded_once_and_again_only_if_damaged(shelf, tmp_path):
    pinned = {WHEEL: hashlib.sha256((shelf / WHEEL).read_bytes()).hexdigest()}
    cache = tmp_path / "cache"
    progress = []
    assert downloads.fetch(pinned, cache, progress.append) == {"tiny-dice": cache / WHEEL}
    downloads.fetch(pinned, cache, progress.append)
    assert [line.strip() for line in progress] == [f"downloading {WHEEL} (1 of 1)"]

    (cache / WHEEL).write_bytes(b"cut short")
    downloads.fetch(pinned, cache, progress.append)
    assert (cache / WHEEL).read_bytes() == (shelf / WHEEL).read_bytes()


def test_a_download_with_another_hash_is_not_kept(shelf, tmp_path):
    with pytest.raises(OSError, match="does not have its pinned SHA-256"):
        downloads.fetch({WHEEL: "0" * 64}, tmp_path / "cache", print)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_failed_download_names_the_file_and_the_cause(shelf, tmp_path):
    (shelf / WHEEL).unlink()
    with pytest.raises(OSError, match=rf"(?s)Could not download {WHEEL}.*No matching distribution"):
        downloads.fetch({WHEEL: "0" * 64}, tmp_path / "cache", print)


def test_without_npm_nothing_is_fetched_and_the_message_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="needs npm.*Install Node.js"):
        downloads.fetch(downloads.pins(), tmp_path / "cache", print)
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_pins_meet_the_projects_own_requirements():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    wanted = {needs.name: needs.specifier for needs in map(Requirement, project["dependencies"])}
    pinned = dict(map(downloads.release, downloads.pins()))
    for package in ["anywidget", "attrs", "ipywidgets", "numpy", "tomli-w"]:
        assert pinned[package] in wanted[package], package
