"""What is wrong with a page's layout at four widths, and what axe-core finds on it."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

LAYOUT = (Path(__file__).parent / "layout.js").read_text()
_VIOLATIONS = "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)"


def faults(page):
    found = []
    for width in 1280, 768, 390, 320:
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(
            """() => [...document.querySelectorAll(".al-graph")]
                .every(graph => !graph.checkVisibility() || graph._fullLayout?.width === graph.clientWidth)"""
        )
        found += [f"{width}: {fault}" for fault in page.evaluate(LAYOUT, 44 if width < 900 else 24)]
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(_VIOLATIONS)
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return found + [f"{each['id']}: {node['html'][:150]}" for each in serious for node in each["nodes"]]
