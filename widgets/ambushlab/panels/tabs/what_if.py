"""Success against any one of the four sliders."""

from ipywidgets import Widget

from ambushlab.charts import what_if as chart
from ambushlab.panels.kit.browser import Plot
from ambushlab.panels.kit.controls import picker
from ambushlab.panels.kit.layout import box
from ambushlab.panels.kit.live import Live, paired
from ambushlab.panels.scene_controls import versus_menu
from ambushlab.scene.curves import successes_at
from ambushlab.scene.dials import DIALS
from ambushlab.scene.scene import Scene
from ambushlab.slow_work import Steps
from ambushlab.words.findings import DIAL_NAMES


def what_if(dial: Live[str], live: Live[Scene]) -> Widget:
    widget = Plot()

    def draw(chosen: tuple[Scene, str]) -> Steps[None]:
        scene, name = chosen
        curve = {}
        span = DIALS[name](scene.scenario).span
        for value in span:
            curve[value] = successes_at(scene, name, value)
            yield len(curve) / len(span)
        widget.draw(chart.what_if(scene, name, curve=curve))

    holder = box("al-stack", widget)  # an anywidget ignores later changes to its own classes
    paired(live, dial).watch_slowly(draw, holder)
    return box(
        "al-stack",
        box(
            "al-pair",
            picker(dial, "What if this changed?", options=DIAL_NAMES, key="what if"),
            versus_menu(live),
        ),
        holder,
    )
