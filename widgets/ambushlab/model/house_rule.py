"""A house rule: a GM's own mix of the parts that variants are made of."""

from functools import cached_property
from typing import Any, get_args
from unicodedata import normalize

from attrs import evolve, frozen

from ambushlab.model.games import GAMES
from ambushlab.model.variant import DETECTIONS, AmbusherAdvantage, Delay, Detection, Variant
from ambushlab.model.variants import VARIANTS
from ambushlab.text.checks import ScenarioError, shown
from ambushlab.text.keys import a_name, checked, number, one_of, table_of, yes_or_no

MAX_PENALTY = 40
# A house rule's one key, skill_initiative, stands for all of these.
_SKILL_INITIATIVE_PARTS = ("order_by_skills", "lookouts_investigate", "alert_advantage", "loses_reactions")


@checked
@frozen
class HouseRule:
    """Your own mix of the parts. Any that you leave out comes from the variant that it is `based_on`.

    >>> mine = lab.HouseRule("Mine", based_on="5e-2014", delay="none", surprised_penalty=7)
    >>> round(lab.odds(goblins, mine).outcomes["clean"], 3)
    0.284
    """

    name: str = a_name()
    based_on: str = one_of(VARIANTS)
    detection: Detection | None = one_of(DETECTIONS, None)
    delay: Delay | None = one_of(get_args(Delay), None)
    surprised_disadvantage: bool | None = yes_or_no(None)
    surprised_penalty: int | None = number(None, low=0, high=MAX_PENALTY)
    ambusher_advantage: AmbusherAdvantage | None = one_of(get_args(AmbusherAdvantage), None)
    skill_initiative: bool | None = yes_or_no(None)
    attack_advantage: bool | None = yes_or_no(None)

    def __attrs_post_init__(self) -> None:
        if self.name in VARIANTS:
            problem = f"is {shown(self.name)}, which a built-in variant already uses. Use another name."
            raise ScenarioError(problem, "name")

    @cached_property
    def variant(self) -> Variant:
        parts: dict[str, Any] = table_of(self)
        base = VARIANTS[parts.pop("based_on")]
        if "skill_initiative" in parts:
            skill_initiative = parts.pop("skill_initiative")
            parts |= dict.fromkeys(_SKILL_INITIATIVE_PARTS, skill_initiative)
        if passes_for_built_in(self.name):  # marked, not refused, so that a stored rule still opens
            parts["name"] = f"{self.name} (house rule)"
        source = f"A house rule, based on {base.name}"
        return evolve(
            base, id=self.name, phrase=f"“{parts['name']}”", source=source, about="", rulings=(), **parts
        )


def passes_for_built_in(name: str) -> bool:
    """Whether it is a built-in rule's name, apart from case, spaces and punctuation."""
    return _letters_and_digits(name) in _BUILT_IN_NAMES


def _letters_and_digits(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))


_BUILT_IN_NAMES = {_letters_and_digits(variant.name) for variant in (VARIANTS | GAMES).values()}
