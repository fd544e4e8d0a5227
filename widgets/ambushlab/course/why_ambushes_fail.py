"""Lesson 3: the lowest roll decides, and two ways round that."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.chances import giveaways
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.opening import CLOSER, Opening
from ambushlab.course.questions import Guess, Quiz
from ambushlab.course.steps import GANGS, alone, gang, outlook
from ambushlab.model.creature import headcount
from ambushlab.model.scenario import Scenario
from ambushlab.panels import scene_controls
from ambushlab.panels.kit.controls import picker
from ambushlab.panels.kit.live import Live
from ambushlab.rolled.fight import Fight
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, sentences, signed
from ambushlab.words import sides

RULE = "5e-2014"
FIXES = ("5e-2014-group", "5e-2014-one-roll", "5e-2014")
ARMOUR = {"plate": "In plate", "unarmoured": "Armour off", "behind": "Stays behind"}

ZOMBIES, ZOMBIE_STEALTH, ZOMBIES_FACE = 12, -2, 12  # how many, their Stealth, and a passive Perception
QUIZ = Quiz(
    f"{ZOMBIES} zombies with Stealth {signed(ZOMBIE_STEALTH)} lie in wait for passive Perception "
    f"{ZOMBIES_FACE}. Which rule hides them best?",
    {
        "A roll each, as written": "One bad roll gives the game away, and that is nearly certain.",
        "A group check": "That suits a crowd of decent sneaks. Far fewer than half of these will get past.",
        "One roll for all": "The crowd then hides as well as one zombie, and the other two rules do worse.",
    },
    "One roll for all",
    key="zombies",
)


def hidden(scene: Scene, size: int = 0, variant: str = "") -> float:
    return outlook(gang(scene, size) if size else scene, variant).someone_surprised


def guess(scenario: Scenario) -> Guess:
    scene, one = Scene(scenario, RULE), sides.monster(scenario)
    return Guess(
        f"{steps.setting(scenario)} "
        f"One {one} alone surprises this party {percent(hidden(alone(scene)))} of the time.",
        f"How often is it surprised by {sides.gang(scenario)}?",
        hidden(scene),
        f"Every {one} that you add is one more die that can come up low.",
    )


def one_fight(scenario: Scenario) -> Widget:
    def telling(fight: Fight, _: int) -> bool:
        return sum(fight.defenders[0].noticed) == 1 and not fight.head_start

    return steps.one_fight(Scene(scenario, RULE), telling)


def weakest_link(scenario: Scenario) -> Widget:
    one = sides.monster(scenario)

    def say(scene: Scene) -> str:
        size = headcount(scene.scenario.ambushers)
        return sentences(
            f"One {one} gets past {percent(hidden(alone(scene)))} of the time.",
            f"All {size} get past {percent(hidden(scene))} of the time." if size > 1 else "",
        )

    def why(scene: Scene) -> str:
        dial = steps.gang_dial(scene)
        chain = " → ".join(percent(hidden(scene, size)) for size in range(dial.span[0], dial.value + 1))
        return f"Each new {one} is one more roll that must get past. Adding them one by one: {chain}."

    live = Live(Scene(scenario, RULE))
    knobs = [steps.gang_slider(live), scene_controls.stealth(live)]
    return steps.explore(live, knobs, say, lambda scene: _curves(scene, (RULE,)), why)


def dressed(raid: Scenario, armour: str) -> Scene:
    """The raid, with its first ambusher in plate, out of it, or left behind."""
    armoured, *others = raid.ambushers
    if armour == "behind" and others:
        return Scene(evolve(raid, ambushers=tuple(others)), RULE)
    armoured = evolve(armoured, stealth_roll="disadvantage" if armour == "plate" else "normal")
    return Scene(evolve(raid, ambushers=(armoured, *others)), RULE)


def paladin_in_plate(raid: Scenario) -> Widget:
    def say(armour: str) -> str:
        often = percent(hidden(dressed(raid, armour)))
        return f"The party surprises the {sides.monsters(raid)} {often} of the time."

    live = Live("plate")
    knobs = [picker(live, raid.ambushers[0].name, ARMOUR, key="armour")]
    return steps.explore(
        live,
        knobs,
        say,
        lambda armour: giveaways(dressed(raid, armour)),
        opens=lambda armour: Opening(dressed(raid, armour), heading=CLOSER),
    )


def two_fixes(scenario: Scenario) -> Widget:
    many = sides.plural(scenario)

    def say(scene: Scene) -> str:
        single, crowd = hidden(alone(scene)), hidden(alone(scene), GANGS[-1], "5e-2014-group")
        verdict = "better than" if crowd > single else "worse than"
        verdict = "about as well as" if percent(single) == percent(crowd) else verdict
        figures = f"{percent(crowd)} against {percent(single)}"
        return f"With a group check, {GANGS[-1]} {many} hide {verdict} one: {figures}."

    def why(scene: Scene) -> str:
        two, three = (percent(hidden(alone(scene), size, "5e-2014-group")) for size in (2, 3))
        return (
            f"Half is enough. Two {many} need one good roll ({two}), but three need two ({three}). "
            "That is where any zigzag comes from."
        )

    live = Live(Scene(scenario, RULE))
    return steps.explore(live, [scene_controls.stealth(live)], say, lambda scene: _curves(scene, FIXES), why)


def do_it(scenario: Scenario) -> Widget:
    return steps.do_it(Scene(scenario, FIXES[0]), FIXES[:2])


def opening(hers: Scene) -> Opening:
    scene = Scene(hers.scenario, RULE, FIXES[0])
    return Opening(scene, f"The party is surprised {percent(hidden(scene))} of the time.", "surprise", CLOSER)


def _curves(scene: Scene, variants: tuple[str, ...]) -> Chart:
    return steps.by_gang_size(scene, variants, lambda odds: odds.someone_surprised, "the party is surprised")
