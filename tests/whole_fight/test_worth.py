"""A rule's worth in extra ambushers."""

from statistics import fmean, stdev

import pytest

from ambushlab.model.house_rule import HouseRule
from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE, VARIANTS
from ambushlab.slow_work import finished
from ambushlab.whole_fight import Simulator, counting_worth
from tests.whole_fight.scenes import GUARD, mirror, played

BY_SKILLS = HouseRule("By skills", "none", skill_initiative=True)
ONE_BLOW = GUARD | {"attack_bonus": 40, "hit_points": 1}
CLUMSY = ONE_BLOW | {"initiative": 5, "stealth": -5}  # quick, until skills set the order


def worth(scene, rule, fights=1000, seed=0):
    scenario, shares = Scenario(**scene), []
    simulator = Simulator(scenario, fights=fights, seed=seed)
    answer = finished(counting_worth(simulator, scenario.variant(rule)), shares.append)
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] <= 1
    return answer


def against(ambushers, defenders):
    return mirror() | {"ambushers": ambushers, "defenders": defenders}


def test_it_lies_between_the_whole_numbers_on_either_side():
    def wins(count, rule):
        scene = against([GUARD | {"name": "Boss"}, GUARD | {"count": count}], [GUARD | {"count": 16}])
        return scene, played(scene, rule, fights=1000).ambushers_win

    scene, ruled = wins(12, "nutshell-advanced")
    found = worth(scene, "nutshell-advanced")
    whole, share = divmod(found.extra, 1)
    (_, short), (_, enough) = (wins(12 + int(whole) + more, "none") for more in (0, 1))
    assert (found.state, found.row.name) == ("found", "Guard")
    assert whole >= 2
    assert short + share * (enough - short) == pytest.approx(ruled)


def test_its_margin_is_how_far_it_moves_from_seed_to_seed():
    found = [worth(mirror(2), "5e-2014", 500, seed) for seed in range(40)]
    moves = 1.96 * stdev(each.extra for each in found)
    assert fmean(each.margin for each in found) == pytest.approx(moves, rel=0.3)


def test_a_rule_that_hurts_is_worth_less_than_nothing():
    scene = against([CLUMSY], [ONE_BLOW])
    plain, ruled = (played(scene, rule, fights=1000).ambushers_win for rule in ("none", BY_SKILLS))
    assert worth(scene, BY_SKILLS).extra == pytest.approx(ruled / plain - 1)  # with no ambusher, no win


@pytest.mark.parametrize(
    ("state", "scene", "rule"),
    [
        ("within-margin", mirror(), "none"),
        ("certain", against([GUARD | {"count": 9}], [GUARD]), "5e-2014"),
        ("certain", against([GUARD], [GUARD | {"count": 9}]), "5e-2014"),
        ("decisive", mirror(1, attacks=5, attack_bonus=40, hit_points=1), "5e-2014"),
        ("too-many", against([ONE_BLOW | {"count": 50}], [ONE_BLOW | {"count": 50}]), "5e-2024"),
        ("too-few", against([CLUMSY, ONE_BLOW | {"hiding": "in-reserve"}], [ONE_BLOW]), BY_SKILLS),
    ],
)
def test_when_it_cannot_be_said(state, scene, rule):
    found = worth(scene, rule)
    assert (found.state, found.extra, found.margin) == (state, None, None)


def test_a_rule_is_worth_the_same_after_another_and_takes_fewer_steps():
    fresh, used = (Simulator(Scenario(**mirror(2)), fights=1000) for _ in range(2))
    finished(counting_worth(used, VARIANTS["nutshell-advanced"]))
    rule, first, second = VARIANTS["5e-2014"], [], []
    from_fresh = finished(counting_worth(fresh, rule), first.append)
    assert finished(counting_worth(used, rule), second.append) == from_fresh
    assert 0 < len(second) < len(first) / 2


def test_fights_played_for_an_estimate_are_not_played_again_for_the_worth():
    simulator = Simulator(Scenario(**against([GUARD | {"count": 9}], [GUARD])), fights=1000)
    for variant in BASELINE, VARIANTS["5e-2014"]:
        finished(simulator.play(variant))
    assert list(counting_worth(simulator, VARIANTS["5e-2014"])) == []
