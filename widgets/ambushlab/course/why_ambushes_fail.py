"""Lesson 3: the lowest roll decides, and two ways round that."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.chances import giveaways
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess
from ambushlab.course.steps import GANGS, gang, outlook
from ambushlab.formats.link import OPENING
from ambushlab.formats.ready import ready
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.controls import picker
from ambushlab.panels.kit.live import Live
from ambushlab.rules.scenario import headcount
from ambushlab.rules.scene import Scene
from ambushlab.words.numbers import percent

SCENE = Scene(OPENING, "5e-2014")
FIXES = ("5e-2014-group", "5e-2014-one-roll", "5e-2014")
PALADIN = {"plate": "In plate", "unarmoured": "Armour off", "behind": "Stays behind"}

CHECK = Check(
    "Twelve clumsy zombies lie in wait, and each is more likely to be noticed than not. Which rule gives "
    "them the best chance?",
    {
        "A roll each, as written": "One bad roll in twelve gives the game away, and that is nearly certain.",
        "A group check": "A crowd drifts towards its average, and for poor sneaks the average is a failure.",
        "One roll for all": (
            "Twelve then hide as well as one. A group check rewards only a crowd of good sneaks."
        ),
    },
    "One roll for all",
)


def hidden(scene: Scene, size: int = 0, variant: str = "") -> float:
    return outlook(gang(scene, size) if size else scene, variant).someone_surprised


def guess() -> Guess:
    return Guess(
        f"One goblin alone surprises this party {percent(hidden(SCENE, 1))} of the time. How often do four?",
        hidden(SCENE),
        "Every goblin that you add is one more die that can come up low.",
    )


def one_fight() -> Widget:
    return steps.one_fight(SCENE, lambda fight: sum(fight.defenders[0].noticed) == 1)


def weakest_link() -> Widget:
    def say(scene: Scene) -> str:
        size, alone = (
            headcount(scene.scenario.ambushers),
            f"One goblin gets past {percent(hidden(scene, 1))} of the time.",
        )
        return alone + f" All {size} get past {percent(hidden(scene))} of the time." * (size > 1)

    def why(scene: Scene) -> str:
        chain = " → ".join(
            percent(hidden(scene, size + 1)) for size in range(headcount(scene.scenario.ambushers))
        )
        return f"Each new goblin keeps {percent(hidden(scene, 1))} of whatever chance was left: {chain}."

    live = Live(SCENE)
    knobs = [steps.gang_slider(live), scene_controls.stealth(live)]
    return steps.explore(live, knobs, say, lambda scene: _curves(scene, ("5e-2014",)), why)


def camp(paladin: str) -> Scene:
    """The party creeps up on four bandits."""
    scenario = ready("camp")
    armoured, *others = scenario.ambushers
    lead = {"plate": [armoured], "unarmoured": [evolve(armoured, stealth_roll="normal")], "behind": []}[
        paladin
    ]
    return Scene(evolve(scenario, ambushers=(*lead, *others), defenders=scenario.defenders[:1]))


def paladin_in_plate() -> Widget:
    live = Live("plate")
    return steps.explore(
        live,
        [picker(live, "The paladin", PALADIN)],
        lambda paladin: f"The party surprises the bandits {percent(hidden(camp(paladin)))} of the time.",
        lambda paladin: giveaways(camp(paladin))[0],
    )


def two_fixes() -> Widget:
    def say(scene: Scene) -> str:
        alone, crowd = hidden(scene, 1), hidden(scene, GANGS[-1], "5e-2014-group")
        verdict = (
            "about as well as"
            if percent(alone) == percent(crowd)
            else "better than"
            if crowd > alone
            else "worse than"
        )
        return (
            f"With a group check, {GANGS[-1]} of these goblins hide {verdict} one: {percent(crowd)} against "
            f"{percent(alone)}. With one roll, their number makes no difference."
        )

    def why(scene: Scene) -> str:
        two, three = (percent(hidden(scene, size, "5e-2014-group")) for size in (2, 3))
        return (
            f"Half is enough, so even numbers have it easier. Two goblins need one good roll ({two}), "
            "but three "
            f"need two ({three}). That is where any zigzag comes from."
        )

    live = Live(SCENE)
    return steps.explore(live, [scene_controls.stealth(live)], say, lambda scene: _curves(scene, FIXES), why)


def _curves(scene: Scene, variants: tuple[str, ...]) -> Chart:
    return steps.by_gang_size(scene, variants, lambda odds: odds.someone_surprised, "the party is surprised")
