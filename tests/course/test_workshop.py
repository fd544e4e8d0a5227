"""nbval holds the workshop to its stored outputs. These tests do its exercises and move its slider."""

import re

import pytest

from ambushlab.notebooks import WORKSHOP
from tests.notebooks import cells, defined, run


def marks(shown):
    return [each.partition(":")[0] for each in shown if isinstance(each, str) and "give or take" not in each]


def test_each_exercise_waits_until_it_is_solved_and_its_answer_solves_it(settle):
    prose = "".join(cell.source for cell in cells(WORKSHOP, "markdown"))
    answers = {code.partition(" =")[0]: code for code in re.findall("```python\n(.*)\n```", prose)}

    def solved(source):
        first, *rest = source.split("\n")
        return "\n".join([answers.get(first.partition(" =")[0], first), *rest])

    assert marks(run(WORKSHOP)) == ["Not done yet.", "Not done yet.", "Not yet"]
    assert marks(run(WORKSHOP, solved)) == ["Right!"] * 3
    assert marks(run(WORKSHOP, lambda source: source.replace("= ...", "= 0.5")))[:2] == ["Not quite"] * 2


def test_the_slider_redraws_the_figure(settle):
    names = defined(WORKSHOP)
    names["stealth"].value = 12
    assert names["figure"].data[0].y == pytest.approx([1] * 12)


def test_cells_are_short_and_nbval_checks_every_stored_output():
    for cell in cells(WORKSHOP, "code"):
        assert len(cell.source.splitlines()) <= 10
        assert not cell.outputs or "nbval-check-output" in cell.metadata.tags
