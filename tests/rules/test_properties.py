"""What must hold in any fight."""

import numpy as np
import pytest
from attrs import astuple, evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import ambushlab
from ambushlab.exact.odds import outlooks
from ambushlab.rules.creature import HIGHEST
from tests.rules.scenes import build, flat, random_scene, report

seeded = settings(max_examples=30, derandomize=True, database=None, deadline=None)
scenarios = st.integers(0, 10**6).map(lambda seed: build(random_scene(seed, rolls=20, count=4, rows=4)))


@seeded
@given(scenarios)
def test_chances_sum_to_one(scenario):
    for odds in ambushlab.compare(scenario).values():
        places = np.array([creature.order for creature in odds.creatures])
        for chances in (
            list(odds.outcomes.values()),
            odds.head_start,
            odds.surprised_count,
            *places,
            *places.T,
        ):
            assert sum(chances) == pytest.approx(1, abs=1e-11)
            assert 0 <= min(chances) <= max(chances) <= 1


@seeded
@given(scenarios)
def test_the_summaries_agree_with_the_tables(scenario):
    for odds in ambushlab.compare(scenario).values():
        first = sum(c.order[0] for c in odds.creatures if c.side == "ambushers")
        assert odds.strikes_first == pytest.approx(first, abs=1e-11)
        assert odds.success("strikes-first") == odds.strikes_first
        assert odds.success("clean") == odds.outcomes["clean"]
        assert odds.someone_surprised == pytest.approx(1 - odds.surprised_count[0], abs=1e-11)
        mean_surprised = sum(n * p for n, p in enumerate(odds.surprised_count))
        assert sum(c.surprised for c in odds.creatures) == pytest.approx(mean_surprised, abs=1e-11)


@seeded
@given(scenarios, st.integers(1, 6))
def test_raising_stealth_never_lowers_success(scenario, rise):
    rows = [evolve(row, stealth=min(row.stealth, HIGHEST - rise)) for row in scenario.ambushers]
    before, after = (
        outlooks(evolve(scenario, ambushers=tuple(evolve(row, stealth=row.stealth + by) for row in rows)))
        for by in (0, rise)
    )
    for variant in before:
        for meaning in ("clean", "strikes-first"):
            assert after[variant].success(meaning) >= before[variant].success(meaning) - 1e-12


@seeded
@given(scenarios, st.data())
def test_reordering_rows_changes_nothing(scenario, data):
    def by_name(scenario):
        return flat(
            {
                variant: figures | {"creatures": {c["name"]: c for c in figures["creatures"]}}
                for variant, figures in report(scenario).items()
            }
        )

    ambushers, defenders = (data.draw(st.permutations(s)) for s in (scenario.ambushers, scenario.defenders))
    shuffled = evolve(scenario, ambushers=tuple(ambushers), defenders=tuple(defenders))
    before, after = by_name(scenario), by_name(shuffled)
    assert after == pytest.approx(before, abs=1e-10)


@seeded
@given(scenarios)
def test_outlooks_and_single_odds_equal_compare(scenario):
    quick, full = outlooks(scenario), ambushlab.compare(scenario)
    assert list(quick) == list(full) == list(scenario.variants)
    for variant, odds in full.items():
        assert flat(astuple(quick[variant])[1:]) == pytest.approx(flat(astuple(odds)[1:5]), abs=1e-12)
        alone = ambushlab.odds(scenario, variant)
        assert flat(astuple(alone)) == pytest.approx(flat(astuple(odds)), abs=1e-12)


@seeded
@given(scenarios)
def test_which_side_is_the_party_changes_nothing(scenario):
    assert outlooks(evolve(scenario, party="ambushers")) == outlooks(scenario)
