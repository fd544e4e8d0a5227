"""Lesson 5: advanced surprise, and why it must be rare."""

from attrs import evolve
from ipywidgets import Widget

from ambushlab.charts.chances import chance_chart, falls
from ambushlab.charts.theme import Chart
from ambushlab.course import steps
from ambushlab.course.questions import Check, Guess, number_slider
from ambushlab.formats.ready import ready
from ambushlab.formats.scenario_file import creature
from ambushlab.panels.fight_view import fight_view
from ambushlab.panels.kit.live import Live, paired
from ambushlab.rules.dice import at_least_once
from ambushlab.rules.scenario import Scenario
from ambushlab.rules.scene import Scene
from ambushlab.rules.stakes import Stake, stake
from ambushlab.rules.variants import VARIANTS, Variant
from ambushlab.rules.volley import volley
from ambushlab.words.numbers import counted, mean, percent

WIZARD = ready("road").defenders[-1]
SCENE = Scene(Scenario((creature({"monster": "Bandit", "count": 2}),), (WIZARD,)), "nutshell-advanced")
RULES = ("none", "nutshell", "nutshell-advanced")
_NONE, _SURPRISE, _ADVANCED = "No surprise", "Surprise", "Advanced surprise"

SCENES = (
    Check(
        "A cutpurse turns on the party in a busy market.",
        {
            _NONE: "Nobody saw the knife coming, so the cutpurse has earned an edge.",
            _SURPRISE: "It is sudden, but adventurers stay on guard in a street.",
            _ADVANCED: (
                "A city street is not somewhere truly safe. Their guard is up, so it is ordinary surprise."
            ),
        },
        _SURPRISE,
    ),
    Check(
        "An archer shoots from a bell tower, far out of earshot.",
        {
            _NONE: "They cannot be ready for a foe that they had no way to notice.",
            _SURPRISE: "That suits a foe round the corner. This one is hidden far beyond the ordinary.",
            _ADVANCED: "No amount of wariness would have found this attacker.",
        },
        _ADVANCED,
    ),
    Check(
        "Talks with an ogre go sour. Every hand is already on a weapon when it swings.",
        {
            _NONE: "Everyone expected it. Declaring an attack first earns nothing: roll initiative.",
            _SURPRISE: "Swinging first is not surprise when the other side is watching for it.",
            _ADVANCED: "The ogre is in plain sight and the party is ready, so neither test is met.",
        },
        _NONE,
    ),
    Check(
        "A trusted steward stabs the fighter at dinner, in her own keep.",
        {
            _NONE: "She has no reason at all to expect it.",
            _SURPRISE: (
                "That would be right in a tavern. Her own keep is one of the few places where she truly "
                "relaxes."
            ),
            _ADVANCED: "She is somewhere truly safe, and so unaware beyond the ordinary.",
        },
        _ADVANCED,
    ),
)


def stakes(scenario: Scenario) -> dict[Variant, Stake]:
    return {VARIANTS[key]: found for key in RULES if (found := stake(scenario, key, 0))}


def guess() -> Guess:
    plain, _, advanced = stakes(SCENE.scenario).values()
    return Guess(
        "With advanced surprise, how often does the wizard fall before she has acted at all?",
        advanced.dropped,
        f"With no surprise rule, the same two bandits manage it {percent(plain.dropped)} of the time.",
    )


def one_fight() -> Widget:
    return steps.one_fight(
        SCENE,
        lambda fight: (
            fight.outcome == "clean"
            and fight.order[0].side == "defenders"
            and all(a.hit for a in volley(fight, fight.defenders[0]))
        ),
        RULES,
        lambda fight: fight_view(fight, unfolded=True),
    )


def tougher() -> Widget:
    hit_points, bandits = Live(WIZARD.hit_points or 1), Live(SCENE.scenario.ambushers[0].count)

    def found(both: tuple[int, int]) -> Scenario:
        return evolve(steps.gang(SCENE, both[1]).scenario, defenders=(evolve(WIZARD, hit_points=both[0]),))

    def say(both: tuple[int, int]) -> str:
        *_, advanced = stakes(found(both)).values()
        return (
            f"Before she acts she takes {mean(advanced.mean_damage)} damage on average, and she has "
            f"{both[0]} hit points."
        )

    def chart(both: tuple[int, int]) -> Chart:
        scenario = found(both)
        return falls(scenario.defenders[0], stakes(scenario), VARIANTS[SCENE.variant])

    def why(_: object) -> str:
        return (
            "In the free round every bandit attacks her, with advantage. Then, if the bandits also win "
            "initiative, "
            "they all attack again before her first turn, still with advantage."
        )

    knobs = [
        number_slider(hit_points, range(4, 41), "Wizard’s hit points"),
        number_slider(bandits, range(1, 7), "Bandits"),
    ]
    return steps.explore(paired(hit_points, bandits), knobs, say, chart, why)


def over_a_campaign() -> Widget:
    each_time = {variant.name: found.dropped for variant, found in stakes(SCENE.scenario).items()}

    def chances(ambushes: int) -> list[tuple[str, float]]:
        return [(name, at_least_once(chance, ambushes)) for name, chance in each_time.items()]

    def say(ambushes: int) -> str:
        plain, _, advanced = (percent(chance) for _, chance in chances(ambushes))
        return (
            f"The chance of at least one fight in which she never gets a turn is {advanced}. With no "
            f"surprise rule it is {plain}."
        )

    def chart(ambushes: int) -> Chart:
        title = f"She falls before acting at least once in {counted(ambushes, 'such fight')}"
        return chance_chart(title, "At least once", chances(ambushes))

    live = Live(3)
    return steps.explore(live, [number_slider(live, range(1, 11), "Ambushes like this one")], say, chart)
