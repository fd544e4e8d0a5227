"""The surprise variants, as data. Nothing else in the model knows a variant by its id."""

from functools import cached_property
from typing import Any, get_args
from unicodedata import normalize

from attrs import evolve, frozen

from ambushlab.rules.detection import DETECTIONS
from ambushlab.rules.games import GAMES
from ambushlab.rules.parts import AmbusherAdvantage, Delay, Variant
from ambushlab.text.checks import ScenarioError, shown
from ambushlab.text.keys import a_name, checked, number, one_of, table_of, yes_or_no

__all__ = ["BASELINE", "MAX_PENALTY", "VARIANTS", "HouseRule", "Variant", "passes_for_built_in"]

MAX_PENALTY = 40

BASELINE = Variant(
    "none",
    "No surprise rule",
    "no surprise rule",
    "Plain initiative, for comparison",
    "nobody",
    about="Plain initiative, to measure the others against.",
)
_NUTSHELL = "Nutshell Fantasy, the post “Boo!”"
VARIANTS = {
    variant.id: variant
    for variant in (
        BASELINE,
        Variant(
            "5e-2014",
            "D&D 2014",
            "the 2014 rules",
            "SRD 5.1",
            "each",
            "lost-turn",
            about="Fifth edition as first printed: yours, if your rulebooks are older than late 2024.",
        ),
        Variant(
            "5e-2014-group",
            "2014, group check",
            "the 2014 rules with a group check",
            "SRD 5.1 group checks, a common fix",
            "group",
            "lost-turn",
            about="A common fix for 2014, so that one bad roll does not spoil the ambush.",
        ),
        Variant(
            "5e-2014-one-roll",
            "2014, one roll",
            "the 2014 rules with one Stealth roll",
            "The way the 2014 starter adventure runs its goblins",
            "one-roll",
            "lost-turn",
            about="A short cut for 2014, from its starter adventure.",
        ),
        Variant(
            "5e-2024",
            "D&D 2024",
            "the 2024 rules",
            "SRD 5.2.1",
            "hide",
            surprised_disadvantage=True,
            ambusher_advantage="unnoticed",
            alert_protects=False,
            alert_adds_proficiency=True,
            assassinate_crits=False,
            about="The revised fifth edition: yours, if your Player’s Handbook has Weapon Mastery.",
        ),
        Variant(
            "next-playtest",
            "2012 playtest",
            "the 2012 playtest",
            "The May 2012 playtest, as forum posts of the time report it",
            "each",
            surprised_penalty=20,
            rulings=("Who is surprised is decided as in the 2014 rules.",),
            about="An early draft of fifth edition, which some tables borrow from.",
        ),
        Variant(
            "nutshell",
            "Nutshell",
            "Nutshell surprise",
            _NUTSHELL,
            "automatic",
            ambusher_advantage="any-surprised",
            attack_advantage=True,
            about="A house rule from the blog Nutshell Fantasy, in which surprise is only an edge.",
        ),
        Variant(
            "nutshell-advanced",
            "Nutshell advanced",
            "Nutshell’s advanced surprise",
            _NUTSHELL,
            "automatic",
            "free-round",
            ambusher_advantage="any-surprised",
            attack_advantage=True,
            about="The same blog’s rule for snipers and sleepers, meant to be rare.",
        ),
        Variant(
            "ambush-initiative",
            "Ambush Initiative",
            "Ambush Initiative",
            "Laurefindel’s forum post",
            "automatic",
            order_by_skills=True,
            lookouts_investigate=True,
            alert_advantage=True,
            loses_reactions=True,
            about="A house rule from a forum, in which one roll settles everything.",
        ),
    )
}


# A house rule's one key, skill_initiative, stands for all of these.
_AMBUSH_INITIATIVE = ("order_by_skills", "lookouts_investigate", "alert_advantage", "loses_reactions")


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
    detection: str | None = one_of(DETECTIONS, None)
    delay: Delay | None = one_of(get_args(Delay), None)
    surprised_disadvantage: bool | None = yes_or_no(None)
    surprised_penalty: int | None = number(None, 0, MAX_PENALTY)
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
            parts |= dict.fromkeys(_AMBUSH_INITIATIVE, parts.pop("skill_initiative"))
        if passes_for_built_in(self.name):  # a stored one still opens, but cannot be mistaken
            parts["name"] = f"{self.name} (house rule)"
        source = f"A house rule, based on {base.name}"
        return evolve(
            base, id=self.name, phrase=f"“{parts['name']}”", source=source, about="", rulings=(), **parts
        )


def passes_for_built_in(name: str) -> bool:
    return _letters(name) in _BUILT_IN_NAMES


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))


_BUILT_IN_NAMES = {_letters(variant.name) for variant in (VARIANTS | GAMES).values()}
