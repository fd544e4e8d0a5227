"""A server for small notebooks, and a visitor who speaks to it without a browser."""

import json
import re
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import nbformat
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from websockets.sync.client import connect

from tests.browser.harness import free_port, running

PROTOCOL = "v1.kernel.websocket.jupyter.org"
SLIDER = """
import os, sys, ipywidgets as widgets
slider = widgets.IntSlider()
slider.observe(lambda change: 1 / (change.new - 13), "value")
facts = widgets.Label(repr(dict(os.environ, python=sys.executable)))
widgets.VBox([slider]).add_class("al-page")  # secret source
"""
NOTEBOOKS = {
    "dashboard": ["# A heading\n\n" + "A paragraph.\n\n" * 80, SLIDER],
    "1-lesson": ["[Back](dashboard.ipynb?stealth=9)", SLIDER],
    "2-broken": ["Prose", "raise ValueError('secret source')"],
    "3-slow": ["Prose", "import time; time.sleep(600)"],
}


def write_notebooks(folder):
    for name, (prose, code) in NOTEBOOKS.items():
        cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"title": f'The "{name}" <page>'})
        nbformat.write(notebook, f"{folder}/{name}.ipynb")


@contextmanager
def small_server(arguments="", *, env=None, run_first="", **constants):
    """`serve(ARGUMENTS)` on the notebooks above, with some of kernels.py's constants changed."""
    port = free_port()
    constants = {"SPARES": 0, "WARM_UP": "import ipywidgets", "SWEEP_SECONDS": 1} | constants
    with TemporaryDirectory() as folder:
        write_notebooks(folder)
        program = (
            "from pathlib import Path; from ambushlab import notebooks;"
            "from ambushlab.server import kernels, serve;"
            f"notebooks.FOLDER = Path({folder!r}); vars(kernels).update({constants!r});"
            f"serve(port={port}, open_browser=False, {arguments})"
        )
        with running(["-c", run_first + program], port, env=env) as url:
            yield url


def fetch(url, method="GET", *, data=None, **headers):
    """The status, headers and body of a request."""
    request = Request(url, data, {name.replace("_", "-"): value for name, value in headers.items()})
    request.method = method
    try:
        response = build_opener(ProxyHandler({})).open(request, timeout=120)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.headers, response.read()


def post(url):
    return fetch(url, "POST", data=b"", Cookie="_xsrf=token", X_XSRFToken="token")[0]


def kernel_of(page):
    return re.search(rb'"kernelId": "([^"]+)"', page)[1].decode()


def arrive(url, page="", **headers):
    """Ask for a page, as a link preview does, and give the id of its kernel."""
    status, _, body = fetch(url + page, **headers)
    assert status == 200
    return kernel_of(body)


def leave(url, kernel):
    assert post(f"{url}voila/api/shutdown/{kernel}") == 204


def is_running(url, kernel):
    return fetch(f"{url}api/kernels/{kernel}")[0] == 200


def message(kind, content):
    header = {"msg_id": str(uuid4()), "msg_type": kind, "session": "visitor", "version": "5.3"}
    version = "1.0.0" if content.get("target_name") == "jupyter.widget.control" else "2.1.0"
    return {"header": header, "parent_header": {}, "metadata": {"version": version}, "content": content}


class Widget(NamedTuple):
    id: str
    state: dict


class Connection:
    """The websocket to a kernel. `heard` holds all that came back, as (type, parent's id, content)."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def send(self, kind, content, *, channel="shell"):
        sent = message(kind, content)
        self.socket.send(serialize_msg_to_ws_v1(sent, channel, lambda part: json.dumps(part).encode()))
        return sent["header"]["msg_id"]

    def wait(self, sent):
        """Listen until the kernel has finished with this message."""
        while ("status", sent, {"execution_state": "idle"}) not in self.heard:
            _, parts = deserialize_msg_from_ws_v1(self.socket.recv(timeout=60))
            header, parent, _, content = map(json.loads, parts[:4])
            self.heard.append((header["msg_type"], parent.get("msg_id"), content))

    def settle(self):
        """Listen until the kernel has finished with all that it was sent."""
        self.wait(self.send("comm_info_request", {}))

    def widgets(self):
        """Every widget's state by its id, fetched as a page does."""
        comm = str(uuid4())
        self.send("comm_open", {"comm_id": comm, "target_name": "jupyter.widget.control", "data": {}})
        self.wait(self.send("comm_msg", {"comm_id": comm, "data": {"method": "request_states"}}))
        reply = next(content for _, _, content in self.heard if content.get("comm_id") == comm)
        return {name: widget["state"] for name, widget in reply["data"]["states"].items()}

    def find(self, model):
        """The first widget of this kind."""
        widgets = [Widget(*item) for item in self.widgets().items()]
        return next(widget for widget in widgets if widget.state["_model_name"] == model)

    def set(self, widget, value):
        update = {"method": "update", "state": {"value": value}}
        self.wait(self.send("comm_msg", {"comm_id": widget, "data": update}))


@contextmanager
def line(url, kernel, *, subprotocols=(PROTOCOL,), **options):
    address = f"ws{url.removeprefix('http')}api/kernels/{kernel}/channels?session_id={uuid4()}"
    with connect(address, subprotocols=subprotocols, proxy=None, max_size=None, **options) as socket:
        yield Connection(socket)
