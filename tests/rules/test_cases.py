"""The reference cases, whose answers are rounded to 11 decimals."""

import json

import pytest

from tests.rules import referee
from tests.rules.scenes import CASE_NAMES, CASES, case, case_scene, flat, report


def answers(name):
    return flat(json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))["variants"])


@pytest.mark.parametrize("name", CASE_NAMES)
def test_every_figure(name):
    assert flat(report(case(name))) == pytest.approx(answers(name), abs=1e-9)


@pytest.mark.parametrize("name", ["all-alert", "duel", "goblins", "stakes-assassin", "stakes-naturals"])
def test_the_referee_agrees_with_the_small_cases(name):
    assert flat(referee.report(case_scene(name))) == pytest.approx(answers(name), abs=1e-9)
