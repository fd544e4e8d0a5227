"""Servers, started as a user would start them, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil

REPOSITORY = Path(__file__).resolve().parents[2]
TOKEN = "a-token-for-tests"


class Address(str):
    """A running server's base URL, ending in a slash. `process` is the server."""

    process: psutil.Process

    def kernels(self):
        """The server's live kernels, spare ones too."""
        return [child for child in self.process.children() if _is_alive(child)]


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(arguments, port, path="/", **options):
    """Run `python ARGUMENTS`, and give its address once it listens on the port."""
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdin=subprocess.DEVNULL, **options)

    def listening():
        assert process.poll() is None, f"the server exited with {process.returncode}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with process:
        try:
            wait_until(listening)
            address = Address(f"http://127.0.0.1:{port}{path}")
            address.process = process
            yield address
        finally:
            if process.poll() is None:
                process.terminate()


def serving(*cli_args, **options):
    """`ambushlab`, with these arguments. Options such as `env` and `cwd` go to Popen."""
    port = free_port()
    return running(["-m", "ambushlab", "--no-browser", "--port", port, *cli_args], port, **options)


@contextmanager
def _jupyter(application, prefix, *arguments, root=REPOSITORY):
    port = free_port()
    with TemporaryDirectory() as home:
        shutil.copy(REPOSITORY / "binder/voila.json", home)  # as binder/postBuild does
        # An editable install holds a copy of the template, which goes stale.
        shutil.copytree(REPOSITORY / "widgets/ambushlab/server/template", f"{home}/voila/templates/ambushlab")
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_PATH", "IPYTHONDIR"]
        command = [
            *["-m", application, "--no-browser", "--allow-root", "--log-level=ERROR", "--ip=127.0.0.1"],
            *[f"--port={port}", f"--ServerApp.base_url={prefix}", f"--IdentityProvider.token={TOKEN}"],
            *arguments,
        ]
        environment = os.environ | dict.fromkeys(folders, home)
        with running(command, port, prefix, cwd=root, env=environment) as address:
            yield address


def binder_serving(root=REPOSITORY):
    """Voila as a server extension under a prefix. Open `{url}voila/render/lessons/X.ipynb?token={TOKEN}`."""
    return _jupyter("jupyter_server", "/user/some-gm/", root=root)


@contextmanager
def lab_serving():
    """JupyterLab. Open `{url}lab/tree/lessons/X.ipynb?token={TOKEN}`; `window.jupyterapp` runs commands."""
    with TemporaryDirectory() as root:
        shutil.copytree(REPOSITORY / "lessons", f"{root}/lessons")  # JupyterLab saves what it runs
        quiet = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
        quiet += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        with _jupyter("jupyterlab", "/", "--expose-app-in-browser", *quiet, root=root) as address:
            yield address


def watch(page, url):
    """A list that fills with the page's errors, and its requests to any host but this URL's."""
    problems = []

    def on_console(message):
        if message.type == "error":
            problems.append(f"console: {message.text} ({message.location['url']})")

    def on_request(request):
        asked = urlsplit(request.url)
        if asked.scheme not in {"data", "blob"} and asked.netloc != urlsplit(url).netloc:
            problems.append(f"another host: {request.url}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: problems.append(f"page error: {error.stack or error}"))
    page.on("request", on_request)
    page.on("websocket", on_request)
    return problems
