"""Each defender's chance of surprise on the Stealth ruler, and who gives the ambush away."""

from ipywidgets import Widget

from ambushlab.charts.chances import giveaways
from ambushlab.charts.ruler import ruler
from ambushlab.panels.kit.browser import Plot, plot
from ambushlab.panels.kit.layout import box, show
from ambushlab.panels.kit.live import Live
from ambushlab.rules.stealth import hide_as_one, hiding_rolls
from ambushlab.scene.scene import Scene


def who_is_surprised(live: Live[Scene]) -> Widget:
    loudest = Plot()
    beside = box("al-stack", loudest)
    both = box("al-stack", plot(live, lambda scene: ruler(scene.scenario, scene.rule)), beside)

    def draw(scene: Scene) -> None:
        """Who gives it away is shown only where the ambushers differ, and can be noticed one by one."""
        scenario = scene.scenario
        variant = scene.rule
        differ = len(scenario.there(1)) > 1
        worth_showing = differ and bool(hiding_rolls(scenario, variant)) and not hide_as_one(variant)
        show(beside, worth_showing)
        if worth_showing:
            loudest.draw(giveaways(scene))

    live.watch(draw)
    return both
