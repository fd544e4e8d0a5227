"""Dice and numbers as people type or paste them.

srd_phrases.tsv holds the distinct phrases of the stat blocks in SRD 5.1 and SRD 5.2.1, which are CC BY 4.0
and credited in NOTICE. Damage runs from "Hit:" to the first full stop, and words that the PDFs break are left
broken. Each line is a key, what is expected, and the phrase. The values were worked out without the reader,
and checked against the printed averages and the 5e database's fields. The causes are model-labelled.
"""

import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ambushlab import ScenarioError
from ambushlab.model.dice import Dice
from ambushlab.text.phrases import read_dice, read_number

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


@pytest.mark.parametrize(
    ("pasted", "saved"),
    [
        ("7 (1d8 + 3) piercing damage", "1d8+3"),
        ("Hit: 7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage.", "1d8+1d6+3"),
        ("1d4 plus 3d6 poison", "1d4+3d6"),
        ("1d6 piercing and 2 fire", "1d6+2"),
        ("1d6 piercing + 7 (2d6) fire", "3d6"),
        ("plus 3 (1d6) fire damage", "1d6"),
        ("an extra 7 (2d6) damage", "2d6"),
        ("1 piercing damage", "1"),
        ("1d8+3 slashing", "1d8+3"),
        ("2d6 + 3 (slashing)", "2d6+3"),
        ("1d8 magical slashing dmg", "1d8"),
        ("3 (1d6) lightning or thunder damage", "1d6"),
        ("1d6 acid, cold, or fire damage (your choice)", "1d6"),
        ("**Hit:** 5 (1d6 + 2) Slashing damage", "1d6+2"),
        ("1\N{NO-BREAK SPACE}(1d4\t\r \N{NO-BREAK SPACE}— 1) Blud-\ngeoning dam\N{SOFT HYPHEN}age", "1d4-1"),
        ("3d6[poison]", "3d6"),
        ("/r 1d8[slashing] - 1[STR] + 1d6[fire]", "1d8+1d6-1"),
        ("7 ([[1d8+3]]) piercing damage", "1d8+3"),
        ("1d6+-1", "1d6-1"),
        (" plus ".join(["3 (1d6) fire damage"] * 12), "12d6"),
    ],
)
def test_pasted_damage(pasted, saved):
    assert str(parse_damage(pasted)) == saved


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) if used with two hands", "a choice"),
        ("1d8/1d10", "a choice"),
        ("1d8+5 (1d10)", "a choice"),  # a versatile weapon, though 5 is also the average of 1d10
        ("1d6 fire or 1d8 cold", "a choice"),
        ("2-7 damage", "a range"),
        ("1d8 plus 2d6 radiant against undead", "a condition"),
        ("1d6[if bloodied]", "a condition"),
        ("1d6 plus 1d4 if the attack roll had Advantage", "advantage_damage"),
        ("10 (3d6) poison damage on a failed save", "save_dc .* save_damage"),
        ("1d6 slashing. If the target is Large or smaller, it falls prone.", "an effect"),
        ("Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2)", "attack_bonus"),
        ("8 (1d8 + 3) piercing damage", r"average of 1d8\+3 is 7, not 8"),
        ("1d6 × 2", "not '×'"),
        ("1d6/2", "not '/'"),
        ("2d6kh1", "not 'kh'"),
        ("1d8 + STR", "not 'str'"),
        ("1d6 peircing", "not 'peircing'. Did you mean piercing"),
        ("1d6 fire, 1d8 cold", "such as"),
        ("1d6 fire — 2 cold", "such as"),
        ("1d6 fire plus", "such as"),
        ("1d6++2", "such as"),
        ("1d8[fire] - 1d4[cold]", "not dice"),
        ("60d6 fire plus 41d6 cold", "at most 100 dice"),
        (" plus ".join(f"d{sides}" for sides in range(1, 26)), "fewer kinds"),
        (" plus ".join(["3 (1d6) fire damage"] * 13), "at most 300 characters"),
    ],
)
def test_pasted_damage_is_never_guessed(pasted, cause):
    with pytest.raises(ScenarioError, match=f"^damage is .*{cause}"):
        parse_damage(pasted)


# Each key's phrases, with a place for the number.
FORMS = {
    "attack_bonus": [
        "{0:+} to hit",
        "Melee Attack Roll: {0:+}",
        "Ranged Weapon Attack: {0:+} to hit, range 80/320 ft., one target.",
        "Melee or Ranged Attack Roll: {0:+}, reach 5 ft. or range 20/60 ft.",
    ],
    "initiative": ["{0:+} ({1})", "Initiative {0:+} ({1})", "Init: {0:+}"],
    "armor_class": ["{0} (hide armor, shield)", "AC {0}", "{0} AC", "**Armour Class** {0} (natural armour)"],
    "hit_points": ["{0} (2d4 + {2})", "{0} hp", "HP {0}", "Hit Points {0} (2d4 + {2})"],
    "save_dc": ["DC {0}", "DC {0} Constitution saving throw", "Dexterity Saving Throw: DC {0}"],
    "saving_throw": ["Con {0:+}", "Saving Throws Con {0:+}", "Constitution save {0:+}"],
    "passive_perception": ["passive Perception {0}", "Passive {0}"],
    "stealth": ["Stealth {0:+}", "Skills Stealth {0:+}"],
    "perception": ["Perception {0:+}"],
    "investigation": ["Investigation: {0:+}"],
}


@pytest.mark.parametrize("key", [*FORMS, "count"])
def test_a_plain_number_suits_any_key(key):
    assert [read_number(key, text) for text in ["+6", "− 1", "+ 6", " 0\n"]] == [6, -1, 6, 0]
    assert {read_number(key, text) for text in ["", "lots", "1.5", "1 2", "2+2", "٣", "9" * 10]} == {None}


@pytest.mark.parametrize(
    ("key", "pasted", "cause"),
    [
        ("armor_class", "12 (15 with mage armor)", "a choice"),
        ("armor_class", "11 in humanoid form, 12 in wolf form", "a choice"),
        ("armor_class", "14 (while flying)", "a condition"),
        ("attack_bonus", "+2 to hit (+4 with shillelagh)", "a choice"),
        ("attack_bonus", "+4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2)", "belongs to damage"),
        ("hit_points", "20/27", "a choice"),
        ("hit_points", "30 (5d8 + 5)", r"average of 5d8\+5 is 27, not 30"),
        ("initiative", "14 (+2)", r"the one in brackets: use \+2"),
        ("stealth", "DEX 8 (−1)", "the one in brackets: use -1"),
        ("initiative", "+7 (22)", "score of 17, not 22.*initiative_roll"),
        ("perception", "passive Perception 13", "belongs to passive_perception"),
        ("passive_perception", "Perception +3", "belongs to perception"),
        ("armor_class", "AC 15 Initiative +2 (12)", "belongs to initiative"),
        ("saving_throw", "DC 15", "belongs to save_dc"),
        ("save_dc", "+4 to hit", "belongs to attack_bonus"),
        ("stealth", "+6" + " " * 300, "at most 300 characters"),
    ],
)
def test_a_pasted_number_is_never_guessed(key, pasted, cause):
    with pytest.raises(ScenarioError, match=f"^{key} is .*{cause}"):
        read_number(key, pasted)


def outcome(key, text):
    """The value as it would be saved, or the message."""
    try:
        return str(parse_damage(text) if key == "damage" else read_number(key, text))
    except ScenarioError as error:
        return str(error)


SRD_CAUSES = {
    "advantage": "It depends on advantage.",
    "average": "The average of",
    "choice": "It has a choice",
    "condition": "It has a condition.",
    "effect": "It has an effect besides damage",
    "saving throw": "It has a saving throw.",
    "score": "gives a score of",
}


def test_every_phrase_in_the_srds():
    lines = Path(__file__).with_name("srd_phrases.tsv").read_text(encoding="utf-8").splitlines()
    wrong = []
    for key, expected, phrase in (line.split("\t") for line in lines):
        found = outcome(key, phrase)
        if not (SRD_CAUSES[expected] in found if expected in SRD_CAUSES else found == expected):
            wrong.append((phrase, expected, found))
    assert len(lines) > 1000
    assert wrong == []


WORDS = [*"()[],./:*", "plus", "or", "fire", "damage", "Hit:", "to hit", "AC", "hp", "DC", "(1d6)", "3", "13"]
any_text = st.text(max_size=320) | st.lists(st.sampled_from(PIECES + WORDS), max_size=8).map(" ".join)
gaps = st.sampled_from([" ", "  ", "\n", "\N{NO-BREAK SPACE}", "\t\r "])
SPOILERS = [" or 8", " or 1d10", "/1d10", " (15 with a shield)", " if hidden", "*2", " x 2", "/2", "!", "^2"]


@seeded
@given(st.sampled_from(["damage", "count", *FORMS]), any_text)
def test_any_paste_is_refused_or_reads_back_the_same(key, text):
    found = outcome(key, text)
    assert found == "None" or found.startswith(f"{key} is ") or outcome(key, found) == found


@st.composite
def damage_phrases(draw):
    """The parts of a phrase, and the dice that they add up to."""
    parts, dice, total = [], [], 0
    for sides in draw(st.lists(st.sampled_from([4, 6, 8, 10, 12]), min_size=1, max_size=3, unique=True)):
        count, bonus = draw(st.integers(1, 12)), draw(st.integers(-2, 20))
        roll = f"{count}d{sides}" + (f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else "")
        average = int(count * (sides / 2 + 0.5)) + bonus
        kind = draw(st.sampled_from(["fire", "Slashing", "cold or acid"]))
        forms = [roll, f"{roll} {kind}", f"{roll}[{kind}]", f"{roll} ({kind})"]
        parts.append(draw(st.sampled_from([f"{average} ({roll}) {kind} damage", *forms])))
        dice.append((count, sides))
        total += bonus
    return parts, Dice(tuple(dice), total)


@seeded
@given(damage_phrases(), st.sampled_from(["{}", "Hit: {}."]), gaps, st.sampled_from(SPOILERS), st.data())
def test_a_damage_phrase_is_read_until_it_is_spoilt(phrase, frame, gap, spoiler, data):
    parts, dice = phrase
    assert parse_damage(frame.format(" plus ".join(parts)).replace(" ", gap)) == dice
    parts[data.draw(st.integers(0, len(parts) - 1))] += spoiler
    with pytest.raises(ScenarioError):
        parse_damage(frame.format(" plus ".join(parts)).replace(" ", gap))


@pytest.mark.parametrize(("key", "form"), [(key, form) for key in FORMS for form in FORMS[key]])
@settings(seeded, max_examples=25)
@given(st.data(), gaps, st.sampled_from(SPOILERS))
def test_a_number_phrase_is_read_until_it_is_spoilt(key, form, data, gap, spoiler):
    number = data.draw(st.integers(-5 if "{0:+}" in form else 5, 30))
    text = form.format(number, number + 10, number - 5).replace("-", "−").replace(" ", gap)
    assert read_number(key, text) == number
    with suppress(ScenarioError):
        assert read_number(key, text + spoiler) is None


@pytest.mark.parametrize(
    "piece", ["1", "1+", "1 d ", "d6+ ", "(", "[[", "fire or ", "1 fire+", "a ", "1,", "*"]
)
def test_a_long_near_miss_is_turned_down_quickly(piece):
    started = time.process_time()
    for key in ["damage", *FORMS]:
        for opening in ["", "1(", "1d6 "]:
            assert not outcome(key, (opening + piece * 300)[:299] + "?").isdigit()
    assert time.process_time() - started < 1
