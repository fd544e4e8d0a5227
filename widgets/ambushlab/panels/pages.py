"""What every page shares: its name, the navigation, the style sheet and the credits."""

from typing import NamedTuple

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Unicode

from ambushlab.formats import binder, link
from ambushlab.notebooks import WORKSHOP
from ambushlab.panels.kit import faults
from ambushlab.panels.kit.browser import Links, asset
from ambushlab.panels.kit.layout import box, html
from ambushlab.panels.kit.markup import Markup, details, tag
from ambushlab.scene.scene import Scene
from ambushlab.words.findings import NOT_MODELLED


class Page(NamedTuple):
    notebook: str
    title: str


# Links are relative, so they hold under any prefix. A lesson's number is its place here.
PAGES = (
    Page("dashboard.ipynb", "Dashboard"),
    Page("1-who-goes-first.ipynb", "Who goes first?"),
    Page("2-who-is-surprised.ipynb", "Who is surprised?"),
    Page("3-why-ambushes-fail.ipynb", "Why do ambushes fail?"),
    Page("4-only-a-head-start.ipynb", "What if surprise is only a head start?"),
    Page("5-the-dagger-in-the-ribs.ipynb", "The dagger in the ribs"),
    Page("6-one-roll-for-everything.ipynb", "One roll for everything"),
    Page("7-which-rule.ipynb", "Which rule for your table?"),
)


class _Page(AnyWidget):
    """Draws nothing. It brings the style sheets, and the two rules for clicks that hold all over a page."""

    _esm = asset("page.js")
    _css = "".join(asset(f"{part}.css") for part in ("base", "controls", "dashboard", "course"))
    launch = Unicode().tag(sync=True)  # on Binder, the link that starts this page again


def masthead(number: int) -> Widget:
    """The top of page `number`: 0 for the dashboard, else that lesson."""

    def to(target: int, text: str, kind: str = "a", name: str = "") -> Markup:
        if not 0 <= target < len(PAGES):
            return tag("span.al-step", text, aria_hidden="true")
        name = name or (f"Lesson {target}: {PAGES[target].title}" if target else text)
        current = {"aria_current": "page"} if target == number else {}
        return tag(kind, text, href=PAGES[target].notebook, title=name, aria_label=name, **current)

    steps = [
        to(number - 1, "‹", "a.al-step", "Previous page"),
        *(to(lesson, str(lesson), "a.al-step") for lesson in range(1, len(PAGES))),
        to(number + 1, "›", "a.al-step", "Next page"),
    ]
    invitation = tag("a.al-invite", "New? Start lesson 1", href=PAGES[1].notebook)
    header = tag(
        "header.al-page",
        tag("p.al-brand" if number else "h1.al-brand", "Ambush Lab"),
        tag("p.al-tagline", "What will your surprise rule do at the table?"),
        "" if number else invitation,
        tag("nav", to(0, "Dashboard", "a.al-home"), tag("span.al-steps", *steps), aria_label="Pages"),
    )
    return box(
        "al al-stack al-tight", _Page(launch=launch_link(number)), Links(value=header), faults.banner()
    )


def launch_link(number: int) -> str:
    """On Binder, the link to this page that outlasts the visit. Elsewhere nothing."""
    launcher = binder.on_binder() and binder.launcher()
    return binder.launch_link(launcher, "", PAGES[number].notebook) if launcher else ""


def dashboard_link(scene: Scene, text: str) -> Markup:
    return tag("a.al-button", text, href=f"{PAGES[0].notebook}?{link.to_query(scene)}")


def credits() -> Widget:
    lines = ["Every chance here is exact: worked out from the dice, never simulated.", NOT_MODELLED]
    lines += asset("credits.txt").strip().split("\n\n")
    return html(
        tag("footer", _workshop(), details("Limits and credits", *(tag("p", line) for line in lines)))
    )


def _workshop() -> str:
    """On Binder, JupyterLab runs beside these pages, which are three folders down."""
    to = tag("a", "the workshop", href=f"../../../lab/tree/lessons/{WORKSHOP}", target="_blank")
    return tag("p", "Know a little Python? Build your own rule in ", to, ".") if binder.on_binder() else ""
