"""Firefox and WebKit as the system installs them. Playwright can drive only its own builds of these.

Debian has no geckodriver, so Firefox is spoken to in WebDriver BiDi, and WebKit in classic WebDriver.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from base64 import b64decode
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from websockets.sync.client import connect

from tests.browser.harness import free_port, wait_until

NEEDS = {
    "firefox": "The Firefox tests need Firefox on the path (on Debian, `apt install firefox-esr`).",
    "webkit": "The WebKit tests need WebKitGTK and Xvfb (on Debian, `apt install webkit2gtk-driver xvfb`).",
}

# One visit never repays the optimising compilers, and a virtual screen has no graphics card.
_FRUGAL_WEBKIT = {"JSC_useOMGJIT": "0", "JSC_useFTLJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


class Refused(Exception):
    """The browser's own account of a command or a script that failed."""


class Firefox:
    def __init__(self, line):
        self.line, self.sent = line, 0
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.sent += 1
        self.line.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        answer = json.loads(self.line.recv(timeout=120))
        if answer["type"] == "error":
            raise Refused(answer["message"])
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="interactive")

    def reload(self):
        self.send("browsingContext.reload", context=self.tab, wait="interactive")

    def read(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self.send(
            "script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=False
        )
        if answer["type"] == "exception":
            raise Refused(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self.send("input.performActions", context=self.tab, actions=[source])

    def resize(self, width, height):
        self.send(
            "browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height}
        )

    def screenshot(self):
        return b64decode(self.send("browsingContext.captureScreenshot", context=self.tab)["data"])


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, "/session"
        wanted = {"alwaysMatch": {"pageLoadStrategy": "none", "timeouts": {"script": 120_000}}}
        self.session += "/" + self.send("POST", "", capabilities=wanted)["sessionId"]

    def send(self, method, path, **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as line:
            line.request(method, self.session + path, json.dumps(body) if method == "POST" else None)
            answer = line.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise Refused(f"{value['error']}: {value['message']}")
        return value

    def open(self, url):
        self.send("POST", "/url", url=url)

    def reload(self):
        self.send("POST", "/refresh")

    def read(self, expression):
        return self.send("POST", "/execute/sync", script=f"return ({expression})", args=[])

    def act(self, source):
        self.send("POST", "/actions", actions=[source])

    def resize(self, width, height):
        """The window's size. Its toolbar sets a least width."""
        self.send("POST", "/window/rect", width=width, height=height)

    def screenshot(self):
        return b64decode(self.send("GET", "/screenshot"))


@contextmanager
def _program(*command, **options):
    """Run it, and afterwards end it with all that it started."""
    options = {"stdin": subprocess.DEVNULL, "stdout": sys.__stderr__} | options
    with psutil.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            family = [*process.children(recursive=True), process] if process.poll() is None else []
            for each in family:
                with suppress(psutil.NoSuchProcess):
                    each.terminate()
            for each in psutil.wait_procs(family, timeout=3)[1]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def _wait_for_port(process, port):
    def listening():
        assert process.poll() is None, f"{process.args[0]} exited with {process.returncode}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listening)


def _find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def installed(name):
    return bool(
        _find_firefox() if name == "firefox" else shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
    )


@contextmanager
def firefox():
    port = free_port()
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        command = [
            _find_firefox(),
            "--headless",
            "--no-remote",
            "--profile",
            home,
            "--remote-debugging-port",
            port,
        ]
        with _program(*command, env=os.environ | {"HOME": home}) as process:
            _wait_for_port(process, port)
            wait_until(Path(home, "WebDriverBiDiServer.json").exists)
            with connect(
                f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None, ping_interval=None
            ) as line:
                yield Firefox(line)


@contextmanager
def webkit():
    port = free_port()
    screen = ["Xvfb", "-displayfd", 1, "-screen", 0, "1400x1000x24", "-nolisten", "tcp"]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _program(*screen, stdout=subprocess.PIPE) as xvfb,
    ):
        display = {"DISPLAY": f":{int(xvfb.stdout.readline())}", "GDK_BACKEND": "x11", "HOME": home}
        environment = os.environ | display | _FRUGAL_WEBKIT
        with _program("WebKitWebDriver", f"--port={port}", env=environment) as process:
            _wait_for_port(process, port)
            yield WebKit(port)
