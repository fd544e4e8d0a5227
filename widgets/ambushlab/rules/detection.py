"""The ways of deciding who is surprised. To add one, write its class and list it in DETECTIONS."""

from collections.abc import Sequence

from ambushlab.rules.creature import Creature, Hiding
from ambushlab.rules.dice import Roll

HIDE_DC = 15
_MARK = "Mark as surprised each defender whose passive Perception is below that total."


class Detection:
    """How Stealth is rolled and read, what that costs at the table, and how it is put in words."""

    rolls_stealth = True
    rolls_perception = False  # in place of each passive score
    die: Roll | None = None  # the GM rolls this in place of all skills, and a low roll gets past
    surprises = True  # a defender who notices nobody is surprised
    ruled = False  # the GM has ruled an ambush, so every defender is surprised
    together = False  # a defender notices all of the ambushers or none, and not each for itself
    sets_order = False  # an ambusher hides with its roll for the order
    tie_gets_past = False  # whatever the scene's ruling
    lowest_to_hide: int | None = None

    choice: str  # ends "A defender is surprised when…"
    summary: str
    steps: tuple[str, ...]  # for a rule card
    rulings: tuple[str, ...] = ()
    deciding_total, decider = "lowest Stealth total", "the lowest"  # for the pictures
    # Where a circumstance works otherwise than in fifth edition
    on_sleepers = on_bait = on_disguise = on_light = ""

    def notices(self, defender: Creature, hiding: Hiding, got_past: bool) -> bool:
        """Whether a defender notices one ambusher."""
        if defender.asleep or hiding in ("disguised", "in-reserve"):
            return False
        return hiding == "in-the-open" or not got_past

    def rollers(self, rolls: Sequence[Roll]) -> Sequence[int]:
        """Which of the ambushers who could roll do."""
        return range(len(rolls))

    def enough(self, totals: int) -> int:
        """How many of the totals must get past a defender for it to notice nobody."""
        return totals

    def comparisons(self, totals: int, defenders: int) -> int:
        return totals * (defenders + (self.lowest_to_hide is not None))

    def count(self, past: int, totals: int) -> str:
        """The step between the dice and the verdict, where there is one to show."""
        return ""


class Nobody(Detection):
    rolls_stealth, surprises = False, False
    choice = "never"
    summary = "Nobody is surprised, and no Stealth is compared."
    steps = ("Describe the attack. Nobody is surprised.",)

    def notices(self, defender: Creature, hiding: Hiding, got_past: bool) -> bool:
        return True  # with no surprise rule, nobody hides


class Each(Detection):
    choice = "every ambusher beats its Perception"
    summary = (
        "Each ambusher rolls Stealth. A defender is surprised if every total beats its passive Perception."
    )
    steps = ("Roll Stealth for every ambusher, and keep the lowest total.", _MARK)


class Group(Detection):
    together = True
    deciding_total, decider = "Stealth total that half of them reach", "half reach this"
    choice = "half the ambushers beat its Perception"
    summary = (
        "Each ambusher rolls Stealth. A defender is surprised if at least half beat its passive Perception."
    )
    steps = (
        "Roll Stealth for every ambusher.",
        "Mark a defender as surprised if at least half of the totals are above its passive Perception.",
    )

    def enough(self, totals: int) -> int:
        return (totals + 1) // 2

    def count(self, past: int, totals: int) -> str:
        return f"{past} of {totals} get past, and it takes half"


class OneRoll(Detection):
    together = True
    deciding_total = "total of the one Stealth roll"
    choice = "one Stealth roll beats its Perception"
    summary = "Roll Stealth once for all. A defender is surprised if it beats its passive Perception."
    steps = ("Roll Stealth once, for the least stealthy ambusher.", _MARK)
    rulings = ("The one roll is made by the ambusher whose average Stealth total is lowest.",)

    def rollers(self, rolls: Sequence[Roll]) -> Sequence[int]:
        return sorted(range(len(rolls)), key=lambda ambusher: rolls[ambusher].average)[:1]


class Hide(Detection):
    lowest_to_hide = HIDE_DC
    choice = f"all beat its Perception and reach {HIDE_DC}"
    summary = (
        "Each ambusher rolls Stealth. "
        f"A defender is surprised if every total is {HIDE_DC} or more and beats its passive Perception."
    )
    steps = (
        "Roll Stealth for every ambusher. "
        f"One is unnoticed if its total is {HIDE_DC} or more, and above every defender’s passive Perception.",
        f"If the lowest is {HIDE_DC} or more, it surprises each defender whose passive Perception it beats.",
    )
    rulings = (
        "The 2024 rules surprise whoever is caught unaware, but give no procedure for settling it.",
        "This one follows their Hide action.",
    )


class Automatic(Detection):
    rolls_stealth, ruled = False, True
    choice = "the GM says so"
    summary = "The GM rules that it is an ambush, and the defenders are surprised."
    steps = ("Decide from the story whether this is an ambush. If it is, mark every defender as surprised.",)


DETECTIONS = {
    "nobody": Nobody(),
    "each": Each(),
    "group": Group(),
    "one-roll": OneRoll(),
    "hide": Hide(),
    "automatic": Automatic(),
}
