"""What a wheel holds, and what Binder builds from."""

import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ambushlab import notebooks

REPOSITORY = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("dist"))
    [built] = WheelBuilder(str(REPOSITORY)).build(directory=folder, versions=["standard"])
    with ZipFile(built) as archive:
        return set(archive.namelist())


def test_the_wheel_holds_every_notebook(wheel):
    names = {file.name for file in (REPOSITORY / "lessons").glob("*.ipynb")}
    assert notebooks.DASHBOARD in names
    assert {f"ambushlab/lessons/{name}" for name in names} <= wheel
    assert (notebooks.FOLDER / notebooks.DASHBOARD).is_file()


def test_the_wheel_holds_the_whole_package_and_no_other(wheel):
    source = REPOSITORY / "widgets"
    files = [file for file in source.glob("ambushlab/**/*.*") if "__pycache__" not in file.parts]
    assert {file.relative_to(source).as_posix() for file in files} <= wheel
    assert all(name.startswith(("ambushlab/", "ambushlab-")) for name in wheel)


def test_the_wheel_installs_the_template_and_the_extension_for_binder(wheel):
    shared = {name.partition(".data/data/")[2] for name in wheel}
    assert "share/jupyter/voila/templates/ambushlab/index.html.j2" in shared
    assert "etc/jupyter/jupyter_server_config.d/ambushlab.json" in shared


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    lines = (REPOSITORY / "binder/constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert not any(pin.url for pin in pins)
    for wanted in map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]):
        versions = [str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted.name} is missing from binder/constraints.txt"
        assert all(version in wanted.specifier for version in versions)
