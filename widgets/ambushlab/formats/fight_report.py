"""Whole fights as text for a terminal, or as JSON."""

import json

from ambushlab.scene.fought import Fought
from ambushlab.text.direction import left_to_right
from ambushlab.text.tables import aligned, filled
from ambushlab.whole_fight import FIGURES
from ambushlab.words import findings, sides, whole_fight


def as_text(fought: Fought, rule: str) -> str:
    scenario, variants = fought.scenario, list(fought.scenario.variants.values())
    table = whole_fight.table(fought, variants)
    for line, variant in zip(table[1:], variants, strict=True):
        line[0] += " †" if variant.is_ruled else ""
    paragraphs = [
        filled(sides.cast(scenario)),
        filled([whole_fight.lead(fought, scenario.variant(rule))]),
        aligned(table),
        filled([f"† {findings.GRANTED}.", whole_fight.method(fought, variants)]),
    ]
    return left_to_right("\n\n".join(paragraphs) + "\n")


def as_json(fought: Fought) -> str:
    """A creature with no attack just stands there, and `note` names it."""
    variants = {
        rule: {figure: getattr(estimate, figure) for figure in FIGURES}
        | {"margins": {figure: estimate.margin(figure) for figure in FIGURES}}
        for rule, estimate in fought.estimates.items()
    }
    harmless = [row.name for row in fought.scenario.rows if not row.attacks_made]
    note = {"note": f"No attack is given for {', '.join(harmless)}."} if harmless else {}
    how = {"fights": fought.fights, "tactics": fought.tactics, "seed": fought.seed}
    return json.dumps(how | {"variants": variants} | note) + "\n"
