"""What each lesson says, checked against the engine with the monsters' initiative shared and separate."""

from itertools import pairwise, product

import pytest
from attrs import evolve

from ambushlab import odds
from ambushlab.course import dagger_in_the_ribs as five
from ambushlab.course import one_roll_for_everything as six
from ambushlab.course import only_a_head_start as four
from ambushlab.course import which_rule as seven
from ambushlab.course import who_goes_first as one
from ambushlab.course import why_ambushes_fail as three
from ambushlab.course.steps import GANGS, gang, outlook, rolling
from ambushlab.exact.chances import at_least_once
from ambushlab.exact.effort import effort
from ambushlab.exact.stakes import stake
from ambushlab.exact.worlds import Sneaking
from ambushlab.formats.ready import ready
from ambushlab.panels.pages import PAGES
from ambushlab.rules.creature import headcount
from ambushlab.scene import edits
from ambushlab.scene.advice import noticed as who_is_noticed
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent
from tests.notebooks import defined

STEALTHS = range(-2, 16)
BUILT = {number: defined(page.notebook) for number, page in enumerate(PAGES) if number}
RULES = {1: one.RULE, 4: "5e-2024", 5: five.RULE, 6: six.RULE}


def lesson(number, name="scene"):
    """A scene that the lesson's notebook builds."""
    return Scene(BUILT[number][name], RULES.get(number, "5e-2014"))


@pytest.fixture(params=[True, False], ids=["shared", "separate"])
def shared(request):
    return request.param


def changed(scene, side, **keys):
    return scene.showing(edits.with_all(scene.scenario, side, **keys))


def clean(scene, variant=""):
    return outlook(scene, variant).outcomes["clean"]


def falling(values):
    return all(a > b for a, b in pairwise(values))


def test_1_one_time_in_five_or_in_seventy(shared):
    assert clean(rolling(lesson(1), shared)) == pytest.approx(1 / 5 if shared else 1 / 70)


def test_1_more_goblins_matter_only_on_a_roll_each(shared):
    scenes = [gang(rolling(lesson(1), shared), size) for size in GANGS]
    chances = [clean(scene) for scene in scenes]
    assert chances == pytest.approx([1 / 5] * len(GANGS)) if shared else falling(chances)
    assert (outlook(scenes[3]).outcomes["partial"] == 0) == shared  # all or nothing


def test_1_advantage_is_an_edge_and_never_a_promise(shared):
    for scene in rolling(one.duel(lesson(1).scenario), shared), rolling(lesson(1), shared):
        rolls = ("advantage", "normal", "disadvantage")
        assert falling([1, *(clean(changed(scene, "ambushers", initiative_roll=roll)) for roll in rolls), 0])


def test_2_the_party_is_as_described_and_is_often_split(shared):
    scene = rolling(lesson(2), shared)
    assert {row.name: row.passive_in("bright") for row in scene.scenario.defenders} == {
        "Cleric": 15,
        "Rogue": 13,
        "Paladin": 11,
        "Wizard": 10,
    }
    assert all(outlook(scene).surprised_count)


def test_2_a_lowest_total_of_twelve_surprises_the_paladin_and_the_wizard(shared):
    scenario = rolling(lesson(2), shared).scenario
    (world,) = [
        w for w in Sneaking(scenario, scenario.variant("5e-2014")).worlds() if w.floor <= 12 < w.ceiling
    ]
    assert [row.name for row, hit in zip(scenario.defenders, world.surprised, strict=True) if hit] == [
        "Paladin",
        "Wizard",
    ]


def test_2_the_clerics_eyes_protect_only_the_cleric(shared):
    scenario = rolling(lesson(2), shared).scenario
    before, after = (
        [c.surprised for c in odds(s, "5e-2014").creatures[4:]]
        for s in (scenario, edits.keen_dial(scenario).turned(12))
    )
    assert [a < b - 1e-12 for a, b in zip(after, before, strict=True)] == [False, True, False, False]


def test_2_goblins_can_act_twice_and_blind_turns_come_with_surprise(shared):
    scene = rolling(lesson(2), shared)
    assert outlook(scene).head_start[8] > 0 == outlook(scene, "none").head_start[8]
    results = [outlook(changed(scene, "ambushers", stealth=stealth)) for stealth in STEALTHS]
    assert falling([each.blind_turn for each in reversed(results)])
    assert all(each.blind_turn < each.someone_surprised for each in results)


def test_3_each_goblin_keeps_the_same_share_of_the_chance(shared):
    scene = rolling(lesson(3), shared)
    assert [percent(three.hidden(scene, size)) for size in (1, 4)] == ["70%", "24%"]
    for stealth, size in product(STEALTHS, GANGS):
        sneaks = changed(scene, "ambushers", stealth=stealth)
        assert three.hidden(sneaks, size) == pytest.approx(three.hidden(sneaks, 1) ** size)
        assert three.hidden(sneaks, size, "5e-2014-one-roll") == pytest.approx(three.hidden(sneaks, 1))


def test_3_the_paladin_gives_it_away(shared):
    assert falling(
        [
            three.hidden(rolling(three.dressed(BUILT[3]["raid"], way), shared))
            for way in ("behind", "unarmoured", "plate")
        ]
    )
    noticed = who_is_noticed(rolling(three.dressed(BUILT[3]["raid"], "plate"), shared).scenario, "5e-2014")
    assert (max(noticed), min(noticed)) == (noticed[0], noticed[2])


def test_3_a_group_check_helps_good_sneaks_hurts_poor_ones_and_zigzags(shared):
    scene = rolling(lesson(3), shared)
    poor = changed(scene, "ambushers", stealth=0)
    assert three.hidden(scene, 12, "5e-2014-group") > 0.95 > three.hidden(scene, 1)
    assert falling(
        [0.5, *(three.hidden(poor, 12, key) for key in ("5e-2014-one-roll", "5e-2014-group", "5e-2014"))]
    )
    for size in range(2, 12, 2):
        assert three.hidden(scene, size - 1, "5e-2014-group") < three.hidden(scene, size, "5e-2014-group")
        assert three.hidden(scene, size + 1, "5e-2014-group") < three.hidden(scene, size, "5e-2014-group")


def test_4_hiding_is_one_question_and_what_it_earns_another(shared):
    scene = rolling(lesson(4), shared)
    assert [percent(clean(scene, key)) for key in four.EDITIONS] == ["100%", "61%" if shared else "24%"]
    rolled = rolling(lesson(3), shared)
    assert [percent(three.hidden(rolled, variant=key)) for key in four.EDITIONS] == ["24%", "13%"]
    for stealth, perception in product(STEALTHS[::3], range(-2, 13)):
        moved = changed(changed(rolled, "ambushers", stealth=stealth), "defenders", perception=perception)
        assert three.hidden(moved, variant="5e-2024") <= three.hidden(moved, variant="5e-2014") + 1e-12


def test_4_the_surprised_can_win_a_tilted_roll_but_not_a_lost_turn(shared):
    scene = rolling(lesson(4), shared)
    quick = changed(scene, "defenders", initiative=10)
    assert [outlook(scene, key).head_start[0] > 0 for key in four.RULES] == [False, False, True, True]
    assert [outlook(quick, key).head_start[0] > 0 for key in four.RULES] == [False, True, True, True]
    assert clean(scene, "none") < clean(scene, "nutshell") < 1


def test_5_advanced_surprise_is_the_deadliest_at_every_setting(shared):
    scene = rolling(lesson(5), shared)
    assert [(row.armor_class, row.hit_points) for row in scene.scenario.defenders] == [(12, 8)]
    for size, hit_points in product(range(1, 7), (4, 8, 20, 40)):
        plain, ordinary, advanced = five.stakes(
            changed(gang(scene, size), "defenders", hit_points=hit_points).scenario
        ).values()
        assert plain.mean_damage < ordinary.mean_damage < advanced.mean_damage
        assert plain.dropped <= ordinary.dropped + 1e-9 and ordinary.dropped <= advanced.dropped + 1e-9
    plain, _, advanced = five.stakes(scene.scenario).values()
    assert advanced.dropped > 0.75 and plain.dropped < 0.15
    assert at_least_once(advanced.dropped, 3) == pytest.approx(1 - (1 - advanced.dropped) ** 3)


def test_6_it_is_quicker_and_has_no_blind_turn(shared):
    for size, stealth in product(GANGS, STEALTHS[::4]):
        scene = changed(gang(rolling(lesson(6), shared), size), "ambushers", stealth=stealth)
        new, old = (effort(scene.scenario, key) for key in six.RULES)
        assert new.dice <= headcount(scene.scenario.rows) and new.dice < old.dice
        assert new.comparisons == 0 < old.comparisons
        assert outlook(scene).blind_turn == 0 < outlook(scene, "5e-2014").blind_turn


def test_6_the_third_complaint_holds_only_in_part(shared):
    scene = rolling(lesson(6), shared)
    new, old = ([clean(gang(scene, size), key) for size in GANGS] for key in six.RULES)
    assert falling(old) and old[0] > new[0] and old[1] > new[1]
    assert [percent(new[3]), percent(old[3])] == (["40%", "39%"] if shared else ["6%", "25%"])
    if shared:
        assert new == pytest.approx([new[0]] * len(GANGS))
    else:
        assert [percent(outlook(scene, key).strikes_first) for key in six.RULES] == ["82%", "62%"]
        assert all(a < b for a, b in zip(new, old, strict=True))
        assert all(outlook(gang(scene, size)).strikes_first > 0.5 for size in GANGS[1:])


def test_6_skills_set_the_order_whatever_the_dexterity(shared):
    scene = rolling(lesson(6, "mixed"), shared)
    cleric = edits.keenest(scene.scenario)
    assert (cleric.name, cleric.initiative) == (
        "Cleric",
        min(row.initiative for row in scene.scenario.defenders),
    )
    assert six.first_place(scene, scene.variant)["Cleric"] > six.first_place(scene, "none")["Cleric"]
    clumsy = changed(changed(scene, "ambushers", initiative=-5), "defenders", initiative=9)
    assert outlook(clumsy) == outlook(scene)
    assert clean(changed(scene, "ambushers", stealth=7)) > clean(scene)


def test_6_first_round_features_still_work(shared):
    assert six.assassin_damage(BUILT[6]["stalking"], True) > 1.5 * six.assassin_damage(
        BUILT[6]["stalking"], False
    )
    bugbear = edits.with_all(ready("bugbear"), "ambushers", shared_initiative=shared)
    tame = edits.with_all(bugbear, "ambushers", surprise_attack=None)
    assert (
        stake(bugbear, "ambush-initiative", 0).mean_damage > stake(tame, "ambush-initiative", 0).mean_damage
    )


def test_6_circumstances_count_and_the_flaw_remains(shared):
    scene = rolling(lesson(6, "mixed"), shared)
    helped = changed(scene, "ambushers", stealth_roll="advantage")
    assert scene.scenario.defenders[-1].investigation == 5
    for watchful in changed(scene, "defenders", looking_out=True), changed(scene, "defenders", alert=True):
        assert clean(watchful) < clean(scene) < clean(helped)
    assert 0 < outlook(helped).outcomes["reversed"] < outlook(scene).outcomes["reversed"]


def test_7_every_wish_has_a_fit_that_grants_it(shared):
    scene, best = rolling(lesson(7), shared), set()
    for dice, lose, often in product([True, False], [True, False], [0, 50, 100]):
        rules = seven.fitting(scene, seven.Wish(dice, lose, often))
        assert len(rules) > 1
        assert all(rule.method.rolls_stealth == dice and (lose or rule.delay == "none") for rule in rules)
        best.add(rules[0].id)
    assert len(best) >= 5


def test_7_the_best_fit_changes_with_the_party(shared):
    scene = rolling(lesson(7), shared)
    assert (
        len(
            {seven.fitting(changed(scene, "defenders", perception=p), seven.Wish())[0] for p in range(-2, 13)}
        )
        > 1
    )


def test_7_the_puzzle_starts_unsolved_and_has_several_solutions(shared):
    puzzle = rolling(Scene(evolve(lesson(7).scenario, defenders=[BUILT[7]["watchful"]])), shared)
    assert puzzle.scenario.defenders[0].passive_in("bright") == 15
    assert all(seven.puzzle_fault(evolve(puzzle, variant=key)) for key in puzzle.scenario.variants)
    solving = {
        key
        for key, stealth, size in product(puzzle.scenario.variants, STEALTHS, (1, 2, 4))
        if not seven.puzzle_fault(
            evolve(changed(gang(puzzle, size), "ambushers", stealth=stealth), variant=key)
        )
    }
    assert solving == {"5e-2024", "next-playtest", "ambush-initiative"}
