"""Lesson 6: Ambush Initiative, with its author's claims put to the numbers."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.chances import chance_chart
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess
from ambushlab.course.steps import outlook
from ambushlab.formats.link import OPENING
from ambushlab.formats.ready import ready
from ambushlab.panels import scene_controls
from ambushlab.panels.fine_print import how_many, roll
from ambushlab.panels.kit.layout import announced, box, html
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.tabs.at_the_table import work_table
from ambushlab.rules import edits
from ambushlab.rules.odds import odds
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene
from ambushlab.rules.stakes import stake
from ambushlab.words.numbers import mean, percent

RULES = ("ambush-initiative", "5e-2014")
SCENE = Scene(OPENING, *RULES)
PARTY = Scene(ready("road"), *RULES)

CHECK = Check(
    "Under Ambush Initiative the cleric rolls highest of all. What does she do on her turn?",
    {
        "Nothing: she is surprised": "Nobody loses a turn here. Her surprise ends as her turn starts.",
        "She acts, but cannot see the goblins": (
            "All the attackers are revealed when the fight starts. They keep only their cover."
        ),
        "She acts, and knows where they are": "Her high roll means that she spotted them just in time.",
    },
    "She acts, and knows where they are",
)


def guess() -> Guess:
    return Guess(
        "Under the 2014 rules these goblins all act first "
        f"{percent(outlook(SCENE, '5e-2014').outcomes['clean'])} of "
        "the time. How often under Ambush Initiative?",
        outlook(SCENE).outcomes["clean"],
        "Much the same, and nobody loses a turn. But that is one scene: let’s test the rest of the case.",
    )


def one_fight() -> Widget:
    return steps.one_fight(SCENE, lambda fight: fight.outcome == "clean", RULES)


def slow_and_blind() -> Widget:
    live = Live(SCENE)
    table = announced(live, lambda scene: work_table(scene, RULES))
    return box("al-panel al-stack al-step-box", steps.gang_slider(live), scene_controls.stealth(live), table)


def gangs() -> Widget:
    def say(scene: Scene) -> str:
        new, old = (outlook(scene, key) for key in RULES)
        return (
            f"Ambush Initiative is clean {percent(new.outcomes['clean'])} of the time, against "
            f"{percent(old.outcomes['clean'])} in 2014. At least one goblin strikes first "
            f"{percent(new.strikes_first)} "
            f"of the time, against {percent(old.strikes_first)}."
        )

    live = Live(SCENE)
    knobs = [steps.gang_slider(live), scene_controls.monster_rolls(live)]
    return steps.explore(
        live, knobs, say, lambda s: steps.by_gang_size(s, RULES, lambda o: o.outcomes["clean"])
    )


def first_place(scene: Scene, variant: str) -> dict[str, float]:
    """Each character's chance of acting before anyone else."""
    creatures = odds(scene.scenario, variant).creatures
    return {each.name: each.order[0] for each in creatures if each.side == "defenders"}


def sharp_eyes() -> Widget:
    def say(scene: Scene) -> str:
        new, plain = (percent(first_place(scene, key)["Cleric"]) for key in (scene.variant, "none"))
        return f"The clumsy cleric goes first {new} of the time. On plain initiative it is {plain}."

    def chart(scene: Scene) -> Chart:
        first = first_place(scene, scene.variant)
        title = f"Of the party, the {max(first, key=first.__getitem__).lower()} is likeliest to go first"
        return chance_chart(title, "Goes first", list(first.items()), "defenders")

    def cleric(scenario: Scenario) -> edits.Dial[Scenario]:
        def turned(to: int) -> Scenario:
            return edits.with_one_defender(scenario, 1, lambda row: evolve(row, perception=to))

        return edits.Dial(scenario.defenders[1].perception, range(4, 13), range(4, 13), turned)

    live = Live(PARTY)
    slider = scene_controls.dial_slider(
        live, cleric, lambda s: scene_controls.reading("Cleric’s Perception", [cleric(s).value])
    )
    return steps.explore(live, [slider], say, chart)


def assassin_damage(assassinate: bool) -> float:
    scenario = edits.with_all(ready("assassin"), "ambushers", assassinate=assassinate)
    return sum(found.mean_damage for found in [stake(scenario, SCENE.variant, 0)] if found)


def first_round_features() -> Widget:
    with_it, without = mean(assassin_damage(True)), mean(assassin_damage(False))
    said = (
        f"Before the victim’s first turn, the assassin deals {with_it} damage on average. Without "
        f"Assassinate it would be {without}."
    )
    return html(tag("p.al-panel.al-say", said))


def circumstances() -> Widget:
    def say(scene: Scene) -> str:
        return (
            f"The whole party acts before any goblin {percent(outlook(scene).outcomes['reversed'])} of "
            "the time."
        )

    def chart(scene: Scene) -> Chart:
        return steps.outcomes(
            f"The goblins are clean {percent(outlook(scene).outcomes['clean'])} of the time", scene, RULES[:1]
        )

    live = Live(PARTY)
    knobs = [
        roll(live, "The goblins’ hiding place gives them", "ambushers", "stealth_roll"),
        scene_controls.scenario_switch(
            live,
            "Is the wizard looking out?",
            {False: "No", True: "Yes: Investigation +5"},
            lambda s: s.defenders[-1].looking_out,
            lambda s, to: edits.with_one_defender(
                s, len(s.defenders) - 1, lambda row: evolve(row, looking_out=to)
            ),
        ),
        how_many(live, "Characters with the Alert feat", "alert"),
    ]
    return steps.explore(live, knobs, say, chart)
