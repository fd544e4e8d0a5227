"""docs/internals.md names real files and tests, and the scripts suit the templates that include them."""

import inspect
import re
from pathlib import Path

import pytest
from voila.handler import VoilaHandler

TESTS = Path(__file__).parent
PACKAGE = TESTS.parent / "widgets/ambushlab"


def table_rows():
    lines = (TESTS.parent / "docs/internals.md").read_text(encoding="utf-8").splitlines()
    _headings, *rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")]
    assert rows
    return rows


def quoted(cell):
    names = re.findall("`(.*?)`", cell)
    assert names, f"nothing is named in {cell!r}"
    return names


@pytest.mark.parametrize("row", table_rows(), ids=lambda row: row[0])
def test_each_internal_names_files_and_tests_that_exist(row):
    _what, where, _why, guards = row
    for file in quoted(where):
        assert (PACKAGE / file).is_file()
    for guard in quoted(guards):
        file, test = guard.split("::")
        assert f"\ndef {test}(" in (TESTS / file).read_text(encoding="utf-8")


def test_the_page_defines_what_voila_calls_while_a_cell_is_slow():
    (name,) = re.findall(r"<script>(window\.\w+)\(\)</script>", inspect.getsource(VoilaHandler))
    assert f"{name} = " in (PACKAGE / "server/template/page.js").read_text(encoding="utf-8")


def test_no_included_script_holds_what_jinja_would_read_as_its_own():
    scripts = list(PACKAGE.glob("*/template/*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(r"\{[{%#]", path.read_text(encoding="utf-8"))] == []
