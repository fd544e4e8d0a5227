"""A variant as a procedure for the table, on one printed page."""

from attrs import evolve

from ambushlab.course.steps import outlook
from ambushlab.panels.kit.markup import Markup, items, joined, table, tag
from ambushlab.scene.scene import Scene
from ambushlab.text.numbers import percent, signed
from ambushlab.words import sides
from ambushlab.words.variants import procedure, rulings, special_cases

_STEALTHS = (0, 3, 6, 9)
_PASSIVE = "Passive Perception is 10 plus the Perception modifier."
_GANGS = (1, 4, 8)


def rule_card(scene: Scene) -> Markup:
    scenario, variant = scene.scenario, scene.scenario.variant(scene.variant)

    def clean(stealth: int, size: int) -> str:
        turned = evolve(
            scenario,
            ambushers=(
                evolve(scenario.ambushers[-1], stealth=stealth, count=size, hiding="rolls", spot_dc=None),
            ),
        )
        return percent(outlook(evolve(scene, scenario=turned)).outcomes["clean"])

    odds = [
        [f"Stealth {signed(stealth)}", *(clean(stealth, size) for size in _GANGS)] for stealth in _STEALTHS
    ]
    chances = {cell for _, *cells in odds for cell in cells}
    rolls = (
        "share one initiative roll" if scenario.ambushers[-1].shared_initiative else "each roll initiative"
    )
    return tag(
        "article.al-rule-card",
        tag("h3", f"Surprise at our table: {variant.name}"),
        items("ol", procedure(variant)),
        tag("p.al-note", _PASSIVE) if variant.method.rolls_stealth else "",
        joined([tag("h4", "Special cases"), items("ul", cases)]) if (cases := special_cases(variant)) else "",
        tag("h4", "Our rulings, where the source is silent"),
        items("ul", rulings(variant, scenario)),
        tag("h4", "How often every ambusher acts first"),
        table([["Ambushers", *map(str, _GANGS)], *odds])
        if len(chances) > 1
        else tag("p", f"{chances.pop()} of the time, whatever their number or Stealth."),
        tag("p.al-note", f"The ambushers {rolls}. {sides.cast(scenario)[1]}."),
        tag("p.al-note", f"Source: {variant.source}. Exact odds from Ambush Lab."),
    )
