"""What the simulator promises beyond the right answer: the same one, in steps, with a margin."""

from itertools import product

import numpy as np
import pytest
from attrs import evolve

from ambushlab import whole_fight
from ambushlab.model.dice import Dice, Roll
from ambushlab.model.house_rule import HouseRule
from ambushlab.model.scenario import Scenario
from ambushlab.model.variants import BASELINE, VARIANTS
from ambushlab.rules.attacks import Save
from ambushlab.slow_work import finished
from ambushlab.text.checks import ScenarioError
from ambushlab.whole_fight import Simulator
from ambushlab.whole_fight.damage import hit_chances, save_chances
from ambushlab.whole_fight.dice import FACES, creature_keys, fight_keys, four_dice
from tests.whole_fight.scenes import GUARD, estimate, mirror, played

MIRROR = Scenario(**mirror())


def test_a_link_shows_everyone_the_same_figure():
    """These change only if the dice do, and then so does every figure that has been shared."""
    assert fight_keys(0, range(1, 2)).tolist() == [0xE220A8397B1DCDAF]  # the first output of SplitMix64
    ours = played(mirror(), "5e-2024", fights=1000, seed=7)
    assert (ours.ambushers_win, ours.ambushers_down, ours.rounds) == (0.675, 1.901, 6.969)


def test_the_seed_changes_the_result_and_the_batches_do_not(monkeypatch):
    usual = played(mirror(), "5e-2014", fights=900)
    assert all(played(mirror(), "5e-2014", fights=900, seed=seed) != usual for seed in (1, -1, 10**30))
    monkeypatch.setattr("ambushlab.whole_fight.simulator._MOST_FIGHTS_AT_ONCE", 301)
    simulator = Simulator(MIRROR, fights=900)
    finished(simulator.play(VARIANTS["5e-2014"], up_to=7))
    assert finished(simulator.play(VARIANTS["5e-2014"])).estimate == usual


@pytest.mark.parametrize("other_up_to", [200, 900])
def test_two_callers_may_take_turns_with_the_same_fights(other_up_to):
    simulator = Simulator(MIRROR, fights=900)
    interrupted = simulator.play(BASELINE, up_to=500)
    next(interrupted)
    finished(simulator.play(BASELINE, up_to=other_up_to))
    assert finished(interrupted).fights == max(500, other_up_to)
    assert finished(simulator.play(BASELINE)).estimate == estimate(MIRROR, "none", fights=900)


def test_no_die_follows_another():
    keys = fight_keys(0, range(20_000))[:, None] + creature_keys([0, 1])
    dice = np.hstack([four_dice(keys, call).reshape(len(keys), -1) for call in range(3)]) / FACES
    assert abs(dice.mean(axis=0) - 0.5).max() < 0.01
    next_fight = np.corrcoef(np.hstack([dice[1:], dice[:-1]]).T)
    assert abs(next_fight - np.eye(len(next_fight))).max() < 0.035


@pytest.mark.parametrize("tactics", whole_fight.TACTICS)
def test_every_rule_meets_the_same_dice(tactics):
    def wins(variant):
        return finished(Simulator(MIRROR, tactics=tactics, fights=3000).play(variant)).wins.astype(int)

    assert (wins(VARIANTS["5e-2014"]) == wins(VARIANTS["5e-2014-one-roll"])).all()
    plain, ruled = wins(BASELINE), wins(VARIANTS["5e-2024"])
    assert np.var(ruled - plain) < (np.var(ruled) + np.var(plain)) / 2


def test_the_figure_sharpens():
    simulator, shares = Simulator(MIRROR, fights=20_000), []
    first = finished(simulator.play(BASELINE, up_to=200)).estimate
    final = finished(simulator.play(BASELINE), shares.append).estimate
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0.01, 1)
    assert (first.fights, final.fights) == (200, 20_000)
    assert first.margin("ambushers_win") > final.margin("ambushers_win") == pytest.approx(0.0069, abs=1e-4)
    assert final.ambushers_win + final.defenders_win + final.undecided == pytest.approx(1)


def test_the_largest_fight_pauses_before_its_first_batch_ends():
    simulator = Simulator(Scenario(**mirror(50, attacks=10, hit_points=1000)))
    next(simulator.play(BASELINE, up_to=200))
    first = simulator.so_far(BASELINE).estimate
    assert (first.fights, first.margin("ambushers_win")) == (0, 1)


@pytest.mark.parametrize("fights", [1, 600])
def test_with_no_attacks_it_is_undecided_and_still_has_a_margin(fights):
    ours = played(mirror(damage=None), "5e-2014", fights=fights)
    assert (ours.fights, ours.undecided, ours.rounds, ours.defenders_down) == (fights, 1, 20, 0)
    assert all(ours.margin(figure) > 0 for figure in whole_fight.FIGURES)


def test_the_largest_damage():
    huge = dict.fromkeys(["damage", "sneak_attack", "opening_damage", "save_damage"], "100d100")
    scene = mirror(2, attack_bonus=40, hit_points=1000, save_dc=50, sneak_needs="ally", **huge)
    assert played(scene, "none", fights=200).rounds < 2.5


@pytest.mark.parametrize(("bonus", "most"), list(product([-20, -4, 0, 3, 50], [1, 5, 100])))
def test_damage_against_every_throw(bonus, most):
    dice = Dice(((2, 4), (1, 6)), bonus)
    totals = [max(0, sum(faces) + bonus) for faces in product(range(1, 5), range(1, 5), range(1, 7))]

    def mean(chances):
        return sum(min(amount, most) * chance for amount, chance in chances.items())

    full, halved = (np.minimum(np.array(totals) // share, most).mean() for share in (1, 2))
    assert mean(hit_chances(dice, most)) == pytest.approx(full)
    assert mean(save_chances(Save(Roll(), 16, dice, True), most)) == pytest.approx(
        0.75 * full + 0.25 * halved
    )


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("fights", value) for value in (0, -1, whole_fight.MAX_FIGHTS + 1, 2.5, True, "9")),
        ("tactics", "flank"),
        ("seed", 0.5),
    ],
)
def test_a_bad_argument_is_refused_at_once(key, value):
    with pytest.raises(ScenarioError) as error:
        Simulator(MIRROR, **{key: value})
    assert error.value.key == key


def test_a_house_rule_is_played_and_another_game_is_not(monkeypatch):
    assert played(mirror(), HouseRule("Ours", "5e-2024"), fights=300) == played(
        mirror(), "5e-2024", fights=300
    )
    monkeypatch.setitem(
        VARIANTS, "other", evolve(BASELINE, id="other", name="Other", game="old-school", detection="each")
    )
    with pytest.raises(ScenarioError, match="Other has no whole fight"):
        estimate(MIRROR, "other")


def test_those_who_are_not_ready_are_named():
    defenders = [{"name": "Sage"}, GUARD | {"name": "Mule", "damage": None}, {"name": "Ghost", "damage": "1"}]
    scenario = Scenario([GUARD], defenders)
    assert [(row.name, lack) for row, lack in whole_fight.unready(scenario)] == [
        ("Sage", "an attack"),
        ("Sage", "hit points"),
        ("Mule", "an attack"),
        ("Ghost", "hit points"),
    ]
    with pytest.raises(ScenarioError, match="Sage, Ghost"):
        Simulator(scenario)
