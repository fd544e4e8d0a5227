"""Voila's parts, put together with only the routes that a visitor needs."""

import asyncio
import errno
import logging
import os
import signal
import socket
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_server.services.kernels.handlers import KernelHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.httpserver import HTTPServer
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from ambushlab import notebooks
from ambushlab.server import assets
from ambushlab.server.channel import MAX_MESSAGE_BYTES, WidgetChannel
from ambushlab.server.kernels import Kernels, OwnPython
from ambushlab.server.pages import Page

MAX_VISITORS = 30
USUAL_PORTS = range(8866, 8916)
TEMPLATE = Path(__file__).parent / "template"
KERNEL_ID = r"(?P<kernel_id>[0-9a-f-]{36})"
# The engine's arrays are small, and a pool of threads in every kernel only costs memory.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    scenario_file: Path | None = None,
    max_visitors: int = MAX_VISITORS,
) -> None:
    """Serve the dashboard and the lessons until Ctrl-C. Raises OSError if it cannot listen."""
    listener = _listen(host, port)
    _quieten()
    with TemporaryDirectory(prefix="ambushlab-") as scratch:
        # An empty IPython folder keeps the host's own start-up scripts out of visitors' kernels.
        environment = os.environ | ONE_THREAD | {"IPYTHONDIR": scratch}
        if scenario_file:
            environment["AMBUSHLAB_SCENARIO"] = str(scenario_file.resolve())
        voila = _voila(scratch, environment, max_visitors)
        asyncio.run(_run(voila, listener, _address(host, listener.getsockname()[1]), open_browser))


def _quieten() -> None:
    """Keep two false alarms out of the host's terminal."""
    # Tornado warns about Jupyter's ping interval, which it reads in the wrong unit.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    # This is a visitor who left while the page was loading.
    for log in map(logging.getLogger, ["asyncio", "Voila"]):
        log.addFilter(lambda record: "Kernel died" not in f"{record.getMessage()} {record.exc_info}")


def _listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise OSError(f"{port} is not a port. Choose one from 1024 to 65535.")
    if not host:  # which would mean every network
        raise OSError("The host is empty. Give an address of this machine, or 0.0.0.0 for all of them.")
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            family, *_, address = socket.getaddrinfo(host, candidate, type=socket.SOCK_STREAM)[0]
            return socket.create_server(address, family=family)
        except PermissionError:
            raise OSError(f"Port {candidate} is not open to this user. Choose another with --port.") from None
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise OSError(
                    f"Cannot listen on {host!r}. Give an address of this machine, or 0.0.0.0 for all of them."
                ) from error
    raise OSError(f"Port {candidate} is already in use. Choose another with --port.")


def _address(host: str, port: int) -> str:
    name = socket.gethostname() if host in {"0.0.0.0", "::"} else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _voila(scratch: str, environment: dict[str, str], max_visitors: int) -> Voila:
    """A Voila that reads no configuration file, so nothing on the host can loosen it."""
    config = Config(
        VoilaConfiguration=Config(
            template="ambushlab",
            allow_template_override="NO",
            allow_theme_override="NO",
            multi_kernel_manager_class=Kernels,
            kernel_spec_manager_class=OwnPython,
        ),
        Kernels=Config(max_visitors=max_visitors, environment=environment, transport_encryption="auto"),
        # A restarted kernel would have no widgets: let the page say that it has stopped.
        KernelManager=Config(autorestart=False),
        # The limit drops messages, which leaves a page of widgets out of step.
        WidgetChannel=Config(limit_rate=False),
        NotebookNotary=Config(data_dir=scratch, db_file=":memory:"),
    )
    voila = Voila.instance(  # the one whose log tells the host why a cell failed
        config=config,
        root_dir=str(notebooks.FOLDER),
        connection_dir=scratch,
        kernel_websocket_connection_class=WidgetChannel,
        log_level=logging.ERROR,
    )
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.template_paths = [str(TEMPLATE)]
    return voila


def _application(voila: Voila) -> Application:
    settings = voila.init_settings()
    settings["jinja2_env"] = settings["voila_jinja2_env"]  # our error page, for every route
    page = {
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    return Application(
        [
            (f"/api/kernels/{KERNEL_ID}", KernelHandler),
            (f"/api/kernels/{KERNEL_ID}/channels", KernelWebsocketHandler),
            (f"/voila/api/shutdown/{KERNEL_ID}", VoilaShutdownKernelHandler),
            (assets.ROUTE, assets.Assets),
            ("/(.*)", Page, page),
        ],
        **settings,
        compress_response=True,
        websocket_compression_options={"compression_level": 1},
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        log_function=lambda handler: None,  # an address holds a visitor's scene
    )


async def _run(voila: Voila, listener: socket.socket, address: str, open_browser: bool) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopped.set))
    server = HTTPServer(_application(voila), max_body_size=10_000)
    listener.setblocking(False)
    server.add_socket(listener)
    voila.kernel_manager.warm()
    print(f"Ambush Lab is at {address} (Ctrl-C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    await stopped.wait()
    server.stop()
    WidgetChannel.hang_up()
    await voila.kernel_manager.close()
