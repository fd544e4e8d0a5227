import pytest

from ambushlab.formats.ready import ready
from ambushlab.panels.kit.live import Live
from ambushlab.panels.practice import DoIt
from ambushlab.rules.variants import VARIANTS
from ambushlab.scene.scene import Scene
from ambushlab.words.fights import together
from tests.widgets import part, parts, press, words


def first_to_act(fight):
    acting = [turn.fighter for turn in fight.turns if not turn.lost]
    groups = {
        id(each.initiative): [f for f in fight.order if f.initiative is each.initiative] for each in acting
    }
    return [together(group) for group in groups.values()]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_first_wrong_step_is_named_and_a_right_answer_is_right(settle, monkeypatch, variant):
    monkeypatch.setattr("ambushlab.panels.practice.getrandbits", lambda _: 11)
    task = DoIt(Live(Scene(ready("road"), variant)))
    page, (marks, places), fight = task.widget, parts(task.widget, "picks"), task.fight

    def checked():
        press(page, "Check my answer")
        return words(page)

    for each in fight.defenders:
        if each.surprised != (each.name == "Wizard"):
            press(marks, f"{each.name}: ")
    assert "Step 1: Wizard is " in checked()
    press(marks, "Wizard: ")
    assert "Step 2: put everyone" in checked()

    first, second, *rest = first_to_act(fight)
    for name in second, first, *rest:
        press(places, name)
    assert f"Step 2: {first} acts before {second}. " in checked()
    for name in second, first, second, *rest:  # the first tap clears the order
        press(places, name)
    assert "Right!" in checked() and part(page, "fight")
