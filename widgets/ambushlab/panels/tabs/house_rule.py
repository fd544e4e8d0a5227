"""Builds a house rule from plain choices. It joins every chart as it is made."""

from functools import partial
from itertools import count
from typing import Any

from attrs import evolve
from ipywidgets import Widget

from ambushlab.model.house_rule import MAX_PENALTY, HouseRule, passes_for_built_in
from ambushlab.model.scenario import MAX_HOUSE_RULES
from ambushlab.model.variants import VARIANTS
from ambushlab.panels.kit import controls
from ambushlab.panels.kit.controls import Options
from ambushlab.panels.kit.frames import Fields, field
from ambushlab.panels.kit.layout import box, button, html, one_at_a_time, problem, show, text
from ambushlab.panels.kit.live import Live
from ambushlab.panels.kit.markup import tag
from ambushlab.panels.overview import rule_text
from ambushlab.panels.scene_controls import Replace
from ambushlab.scene.scene import OPENING_VARIANT, Scene
from ambushlab.text.checks import ScenarioError, shown
from ambushlab.words.detection import DETECTION_WORDS

_PARTS: dict[str, tuple[str, Options]] = {
    "delay": (
        "In round 1, the surprised",
        {"none": "act as usual", "lost-turn": "lose their turn", "free-round": "sit out a free round"},
    ),
    "surprised_disadvantage": (
        "The surprised roll initiative",
        {False: "as usual", True: "with disadvantage"},
    ),
    "surprised_penalty": (
        "From their initiative, the surprised take",
        {0: "nothing"} | {penalty: f"−{penalty}" for penalty in range(1, MAX_PENALTY + 1)},
    ),
    "ambusher_advantage": (
        "An ambusher has advantage on initiative",
        {"never": "never", "any-surprised": "if anyone is surprised", "unnoticed": "if nobody noticed it"},
    ),
    "skill_initiative": (
        "The order is rolled with",
        {False: "initiative", True: "Stealth against Perception"},
    ),
    "attack_advantage": (
        "Attacks on the still surprised",
        {False: "are rolled as usual", True: "have advantage"},
    ),
}


def house_rule(replace: Replace, live: Live[Scene]) -> Widget:
    opened = Live("")
    add = button("Add a house rule", lambda: live.set(_added(live.value)), "al-primary")

    def follow(scene: Scene) -> None:
        show(add, len(scene.scenario.house_rules) < MAX_HOUSE_RULES)
        opened.set("form" if scene.scenario.house_rules else "")

    live.watch(follow)
    intro = (
        f"Start from the chosen rule and change any part. Up to {MAX_HOUSE_RULES} of yours join every chart."
    )
    form = one_at_a_time(live, opened, {"form": partial(_form, replace)})
    return box("al-stack", html(tag("p", intro)), box("al-row", add), form)


def _form(replace: Replace, live: Live[Scene]) -> Widget:
    name, trouble = field("Name"), html()

    def rename(scene: Scene, typed: str) -> Scene:
        try:
            if passes_for_built_in(typed):
                raise ScenarioError(f"{shown(typed)} is the name of a built-in variant. Use another name.")
            return _changed(scene, name=typed.strip())
        except ScenarioError as error:
            trouble.value = problem(str(error))
            return scene

    def refresh(scene: Scene) -> None:
        name.value, trouble.value = _current(scene).name, ""

    def part(key: str, label: str, options: Options) -> Widget:
        return controls.menu(
            live,
            label,
            options,
            lambda s: getattr(_current(s).variant, "order_by_skills" if key == "skill_initiative" else key),
            lambda s, to: _changed(s, **{key: to}),
            key=f"house rule {key}",
        )

    live.watch(refresh)
    controls.bind(live, name, lambda scene: _current(scene).name, rename)
    which = controls.menu(
        live,
        "Rule to edit",
        lambda s: {rule.name: rule.name for rule in s.scenario.house_rules},
        lambda s: _current(s).name,
        lambda s, key: evolve(s, variant=key),
        key="house rule",
    )
    live.watch(lambda scene: show(which, len(scene.scenario.house_rules) > 1))
    bases = {key: variant.name for key, variant in VARIANTS.items()}
    based_on = controls.menu(
        live,
        "Based on",
        bases,
        lambda s: _current(s).based_on,
        lambda s, to: _changed(s, based_on=to),
        key="house rule based_on",
    )
    ways = {key: words.choice for key, words in DETECTION_WORDS.items()}
    parts = [part("detection", "A defender is surprised when", ways)]
    parts += [part(key, *words) for key, words in _PARTS.items()]
    described = text(live, lambda scene: rule_text(_current(scene).variant, scene.scenario))
    remove = button("Remove this rule", lambda: replace(_removed(live.value), "House rule removed"))
    return box(
        "al-pair",
        box(
            "al-stack", which, Fields(children=[name], kept_as=["house rule name"]), trouble, based_on, *parts
        ),
        box("al-stack", described, box("al-row", remove)),
    )


def _current(scene: Scene) -> HouseRule:
    """The chosen house rule, else the newest; or a blank one, in the moment after the last is removed."""
    rules = (HouseRule("Our table", "none"), *scene.scenario.house_rules)
    return next((rule for rule in reversed(rules) if rule.name == scene.variant), rules[-1])


def _added(scene: Scene) -> Scene:
    rules = scene.scenario.house_rules
    if len(rules) == MAX_HOUSE_RULES:
        return scene
    names = (f"Our table {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if name not in scene.scenario.variants)
    own = (evolve(rule, name=name) for rule in rules if rule.name == scene.variant)
    rule = next(own, None) or HouseRule(name, scene.variant if scene.variant in VARIANTS else OPENING_VARIANT)
    return evolve(scene, scenario=evolve(scene.scenario, house_rules=(*rules, rule)), variant=name)


def _changed(scene: Scene, **keys: Any) -> Scene:
    old = _current(scene)
    new = evolve(old, **keys)
    rules = tuple(new if rule is old else rule for rule in scene.scenario.house_rules)
    versus = new.name if scene.versus == old.name else scene.versus
    return evolve(scene, scenario=evolve(scene.scenario, house_rules=rules), variant=new.name, versus=versus)


def _removed(scene: Scene) -> Scene:
    rules = tuple(rule for rule in scene.scenario.house_rules if rule is not _current(scene))
    return scene.showing(evolve(scene.scenario, house_rules=rules))
