"""The surprise variants, as data. Nothing else in the model knows a variant by its id."""

from typing import Literal
from unicodedata import normalize

from attrs import asdict, evolve, field, frozen
from attrs.validators import optional

from ambushlab.rules.checks import ScenarioError, a_name, one_of, require_choice, shown, whole, yes_or_no

Detection = Literal["nobody", "each", "group", "one-roll", "hide", "automatic"]
Delay = Literal["none", "lost-turn", "free-round"]
AmbusherAdvantage = Literal["never", "any-surprised", "unnoticed"]
MAX_PENALTY = 40


@frozen(cache_hash=True)
class Variant:
    """One table's answer to two questions: who is surprised, and what surprise does."""

    id: str
    name: str
    phrase: str  # its name in mid-sentence
    source: str
    detection: Detection
    delay: Delay = "none"
    surprised_disadvantage: bool = False
    surprised_penalty: int = 0
    ambusher_advantage: AmbusherAdvantage = "never"
    skill_initiative: bool = False
    attack_advantage: bool = False
    edition: Literal[2014, 2024] = 2014  # whose Alert and Assassinate apply

    @property
    def rolls_stealth(self) -> bool:
        return self.detection not in ("nobody", "automatic")


BASELINE = Variant(
    "none", "No surprise rule", "no surprise rule", "Plain initiative, for comparison", "nobody"
)
_NUTSHELL = "Nutshell Fantasy, the post “Boo!”"
VARIANTS = {
    variant.id: variant
    for variant in (
        BASELINE,
        Variant("5e-2014", "D&D 2014", "the 2014 rules", "SRD 5.1", "each", "lost-turn"),
        Variant(
            "5e-2014-group",
            "2014, group check",
            "the 2014 rules with a group check",
            "SRD 5.1 group checks, a common fix",
            "group",
            "lost-turn",
        ),
        Variant(
            "5e-2014-one-roll",
            "2014, one roll",
            "the 2014 rules with one Stealth roll",
            "The way the 2014 starter adventure runs its goblins",
            "one-roll",
            "lost-turn",
        ),
        Variant(
            "5e-2024",
            "D&D 2024",
            "the 2024 rules",
            "SRD 5.2.1",
            "hide",
            surprised_disadvantage=True,
            ambusher_advantage="unnoticed",
            edition=2024,
        ),
        Variant(
            "next-playtest",
            "2012 playtest",
            "the 2012 playtest",
            "The May 2012 playtest, as forum posts of the time report it",
            "each",
            surprised_penalty=20,
        ),
        Variant(
            "nutshell",
            "Nutshell",
            "Nutshell surprise",
            _NUTSHELL,
            "automatic",
            ambusher_advantage="any-surprised",
            attack_advantage=True,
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
        ),
        Variant(
            "ambush-initiative",
            "Ambush Initiative",
            "Ambush Initiative",
            "Laurefindel’s forum post",
            "automatic",
            skill_initiative=True,
        ),
    )
}


@frozen
class HouseRule:
    """A GM's own mix of the parts. A part left as None comes from `based_on`."""

    name: str = field(validator=a_name)
    based_on: str
    detection: Detection | None = field(default=None, validator=optional(one_of(Detection)))
    delay: Delay | None = field(default=None, validator=optional(one_of(Delay)))
    surprised_disadvantage: bool | None = field(default=None, validator=optional(yes_or_no))
    surprised_penalty: int | None = field(default=None, validator=optional(whole(0, MAX_PENALTY)))
    ambusher_advantage: AmbusherAdvantage | None = field(
        default=None, validator=optional(one_of(AmbusherAdvantage))
    )
    skill_initiative: bool | None = field(default=None, validator=optional(yes_or_no))
    attack_advantage: bool | None = field(default=None, validator=optional(yes_or_no))

    def __attrs_post_init__(self) -> None:
        require_choice("based_on", self.based_on, tuple(VARIANTS))
        if self.name in VARIANTS:
            raise ScenarioError(
                f"name is {shown(self.name)}, which a built-in variant already uses. Use another name."
            )

    @property
    def variant(self) -> Variant:
        parts = asdict(self, filter=lambda key, value: value is not None and key.name != "based_on")
        base = VARIANTS[self.based_on]
        source = f"A house rule, based on {base.name}"
        if passes_for_built_in(self.name):  # a stored one still opens, but cannot be mistaken
            parts["name"] = f"{self.name} (house rule)"
        return evolve(base, id=self.name, phrase=f"“{parts['name']}”", source=source, **parts)


def passes_for_built_in(name: str) -> bool:
    return _letters(name) in _BUILT_IN_NAMES


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))


_BUILT_IN_NAMES = {_letters(variant.name) for variant in VARIANTS.values()}
