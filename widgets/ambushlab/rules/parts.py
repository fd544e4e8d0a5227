"""What a variant is made of."""

from typing import Literal

from attrs import field, frozen

from ambushlab.rules.detection import DETECTIONS, Detection
from ambushlab.rules.dice import Roll

Delay = Literal["none", "lost-turn", "free-round"]
AmbusherAdvantage = Literal["never", "any-surprised", "unnoticed"]


class Order:
    """Who rolls for the order, and who wins a tie. Fifth edition's needs no words of its own."""

    side_die: Roll | None = None  # each side rolls this, again on a tie, and acts in the order listed

    summary = ""
    steps: tuple[str, ...] = ()  # for a rule card
    ties = ""  # in place of the scene's ruling
    tie_note = ""  # beside a tie that `priority` settled

    def priority(self, modifier: int, monster: bool, favoured: bool) -> int:
        """Of equal totals, the higher priority goes first. `favoured`: the GM lets its side win ties."""
        return favoured


@frozen(cache_hash=True)
class Variant:
    """One table's answer to two questions: who is surprised, and what surprise does."""

    id: str
    name: str
    phrase: str  # its name in mid-sentence
    source: str
    detection: str | Detection  # one of DETECTIONS, or its own, which no house rule can borrow
    delay: Delay = "none"
    surprised_disadvantage: bool = False  # on initiative
    surprised_penalty: int = 0  # off initiative
    ambusher_advantage: AmbusherAdvantage = "never"  # on initiative
    attack_advantage: bool = False  # against a target that is still surprised
    loses_reactions: bool = False  # a surprised defender does, until its first turn starts
    order: Order = field(default=Order(), repr=False)
    order_by_skills: bool = False  # Stealth against Perception, in place of initiative
    lookouts_investigate: bool = False  # a lookout may roll Investigation for the order
    alert_advantage: bool = False  # the Alert feat gives a defender advantage on the roll for the order
    alert_protects: bool = True  # the Alert feat prevents surprise
    alert_adds_proficiency: bool = False  # to initiative, in place of 5
    assassinate_crits: bool = True  # Assassinate makes a hit on the surprised critical
    has_attacks: bool = True  # its attacks are those of attacks.py, so it has stakes and a whole fight
    about: str = ""  # for someone who has never heard of it
    effect: str = ""  # what surprise does, where its parts do not say it all
    feats: str = ""  # how Alert and a lookout fare, likewise
    rulings: tuple[str, ...] = ()  # on what its source leaves open, beyond those of its parts

    @property
    def method(self) -> Detection:
        return DETECTIONS[self.detection] if isinstance(self.detection, str) else self.detection

    @property
    def can_surprise(self) -> bool:
        return self.method.surprises
