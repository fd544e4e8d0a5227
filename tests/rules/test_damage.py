"""Damage dice as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambushlab import ScenarioError
from ambushlab.rules.dice import Dice
from ambushlab.text.phrases import read_dice

seeded = settings(max_examples=300, derandomize=True, database=None, deadline=None)


def parse_damage(text, key="damage"):
    return Dice(*read_dice(key, text))


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("1D6 + 2", "1d6+2"),
        ("d8", "1d8"),
        (" 2 d 6 ", "2d6"),
        ("1d8+3+1d6", "1d8+1d6+3"),
        ("1d6+1d6", "2d6"),
        ("1d4 − 1", "1d4-1"),
        ("1d4\N{NO-BREAK SPACE}–\N{NO-BREAK SPACE}1", "1d4-1"),
        ("-1+d4", "1d4-1"),
        ("+5", "5"),
        ("0", "0"),
        ("100d100+9999", "100d100+9999"),
        ("1" + "+1" * 49, "50"),
    ],
)
def test_what_people_type(typed, saved):
    assert str(parse_damage(typed)) == saved


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        *[
            (text, "such as")
            for text in ["", " ", "d", "2d", "1d6+", "1d6 2", "1d6*2", "1.5", "1d6d6", "٣d6"]
        ],
        ("__import__('os')", "such as"),
        ("1d8-1d4", "not dice"),
        ("0d6", "at least one die"),
        ("1d0", "1 to 100 sides"),
        ("1d101", "1 to 100 sides"),
        ("101d6", "at most 100 dice"),
        ("60d6+41d8", "at most 100 dice"),
        ("9" * 97 + "d6", "at most 100 dice"),
        ("1d6+10000", "at most 9999"),
        ("1" + "+1" * 50, "at most 100 characters"),
        ("+".join(f"d{sides}" for sides in range(1, 26)), "fewer kinds"),
        ("d6" + "+   d6" * 16 + "x", "such as"),
    ],
)
def test_a_refusal_names_the_key_and_the_fix(typed, fix):
    with pytest.raises(ScenarioError, match=f"^sneak_attack is .*{fix}"):
        parse_damage(typed, "sneak_attack")


PIECES = ["d", "D", "+", "-", "−", " ", "\n", "0", "1", "6", "20", "100", "101", "1d6", "+d8", "+2", "x"]


@seeded
@given(st.text(max_size=120) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_refused_or_opens_again_as_saved(text):
    try:
        damage = parse_damage(text)
    except ScenarioError as error:
        assert str(error).startswith("damage is ")
    else:
        assert parse_damage(str(damage)) == damage
        assert sum(count for count, _ in damage.dice) <= 100


@seeded
@given(
    st.dictionaries(st.integers(1, 100), st.integers(1, 20), min_size=1, max_size=5),
    st.integers(-99, 99),
    st.sampled_from(["", " "]),
    st.sampled_from("dD"),
)
def test_a_sum_of_dice_means_what_it_says(dice, bonus, gap, d):
    terms = [f"{count if count > 1 else ''}{d}{sides}" for sides, count in dice.items()]
    damage = parse_damage(f"{gap}+{gap}".join(terms) + f"{gap}{'-' if bonus < 0 else '+'}{gap}{abs(bonus)}")
    assert damage == Dice(tuple((count, sides) for sides, count in dice.items()), bonus)
    assert parse_damage(str(damage)) == damage
