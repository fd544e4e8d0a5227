from playwright.sync_api import expect

from ambushlab.notebooks import WORKSHOP
from tests.browser import harness


def test_binder_links_to_the_workshop_and_its_slider_moves_its_figure(visit, monkeypatch):
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/HEAD")
    with harness.lab_serving() as url:
        page = visit(f"{url}voila/render/lessons/dashboard.ipynb?token={harness.TOKEN}", 1400, 1000)
        address = page.get_by_role("link", name="the workshop").evaluate("link => link.href")
        assert address == f"{url}lab/tree/lessons/{WORKSHOP}"
        page.goto(address)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        page.evaluate("""() => {
            const notebook = jupyterapp.shell.currentWidget.content;
            return notebook.scrollToItem(notebook.widgets.findIndex(
                cell => cell.model.sharedModel.source.startsWith("ipywidgets.VBox")), "start");
        }""")
        handle = page.locator(".noUi-handle")
        expect(page.locator(".widget-vbox .js-plotly-plot .scatterlayer")).to_be_visible(timeout=60_000)
        for _ in range(6):
            handle.press("ArrowRight")
        page.wait_for_function(
            "document.querySelector('.widget-vbox .js-plotly-plot')._fullData[0].y.every(y => y === 1)"
        )
        page.goto("about:blank")
