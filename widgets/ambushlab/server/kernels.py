"""Gives each visitor a kernel. Kernels are started ahead, limited in number, and ended when unused."""

import asyncio
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from tornado.web import HTTPError
from traitlets import Dict, Integer

SPARES = 2
WARM_UP = "import ambushlab.panels.dashboard"
LAUNCHER = str(Path(__file__).with_name("lean_kernel.py"))
# Starting the next spare at once would slow the page that took the last one.
REFILL_SECONDS = 4
ABANDONED_SECONDS = 120  # no page is connected: a link preview, a phone that lost its signal
IDLE_SECONDS = 3600  # the tab is open, and nothing has been touched
SWEEP_SECONDS = 5


class OwnPython(KernelSpecManager):
    """Offers this environment's Python and nothing else, whatever kernelspecs are registered."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        options = [
            f"--IPKernelApp.exec_lines={WARM_UP}",
            "--IPKernelApp.quiet=False",  # a callback's traceback goes to the host's terminal
            "--HistoryManager.enabled=False",
        ]
        return KernelSpec(
            argv=[sys.executable, "-P", LAUNCHER, "-f", "{connection_file}", *options],
            display_name="Ambush Lab",
            language="python",
            metadata={"supported_encryption": ["curve"]},
        )


class Kernels(AsyncMappingKernelManager):
    """Seats visitors at spare kernels that have done their imports.

    Voila's own preheating keeps a pool for each notebook, and hands one visitor's address, scene
    and all, to the next one's kernel. These spares serve any page and know nothing of a request.
    """

    max_visitors = Integer(config=True)
    environment = Dict(config=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self.cull_interval = SWEEP_SECONDS
        self.cull_idle_timeout = IDLE_SECONDS
        self.cull_connected = True
        self.spares: dict[str, asyncio.Task[str]] = {}  # by kernel id, the task that starts each
        self.seated: set[str] = set()  # the ids of the kernels that visitors have
        self._started: set[str] = set()
        self._closing = False

    @property
    def full(self) -> bool:
        return len(self.seated) >= self.max_visitors

    def start_spares(self) -> None:
        """Start spares until there are enough."""
        while len(self.spares) < SPARES and not self._closing:
            self._add_spare()

    def _add_spare(self) -> None:
        kernel_id = str(uuid4())
        starting = super().start_kernel(kernel_id=kernel_id, path=ApiPath(""), env=self.environment)
        self.spares[kernel_id] = asyncio.create_task(starting)
        self.spares[kernel_id].add_done_callback(lambda _: self._started.add(kernel_id))

    async def start_kernel(self, **_request: Any) -> str:  # type: ignore[override]
        # Nothing is awaited between the check and the seat, so a crowd cannot overshoot.
        if self.full or self._closing:
            raise HTTPError(503)
        if not self.spares:
            self._add_spare()
        kernel_id = next(iter(self.spares))
        starting = self.spares.pop(kernel_id)
        self.seated.add(kernel_id)
        asyncio.get_running_loop().call_later(REFILL_SECONDS, self.start_spares)
        try:
            await starting
        except Exception:
            self.seated.discard(kernel_id)
            raise
        self._restart_idle_clock(kernel_id)
        return kernel_id

    async def shutdown_kernel(self, kernel_id: str, **_how: Any) -> None:  # type: ignore[override]
        """Free the seat at once. The scene is in the visitor's address bar, so nothing needs saving."""
        if kernel_id in self.seated:
            self.seated.remove(kernel_id)
            await super().shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        self._restart_idle_clock(kernel_id)

    def _restart_idle_clock(self, kernel_id: str) -> None:
        if kernel_id in self:
            kernel: Any = self.get_kernel(kernel_id)
            kernel.last_activity = datetime.now(UTC)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        self._started.intersection_update(self.list_kernel_ids())
        if kernel_id not in self._started:  # still starting, or gone during this sweep
            return
        kernel: Any = self.get_kernel(kernel_id)
        alive = await kernel.is_alive()
        if kernel_id in self.spares and not alive:
            del self.spares[kernel_id]
            await super().shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]
        elif kernel_id in self.seated:
            idle_for = datetime.now(UTC) - kernel.last_activity
            if not alive or idle_for > self._idle_limit(kernel_id):
                await self.shutdown_kernel(kernel_id)

    def _idle_limit(self, kernel_id: str) -> timedelta:
        if kernel_id in self and self.kernel_model(kernel_id)["connections"]:  # type: ignore[no-untyped-call]
            return timedelta(seconds=IDLE_SECONDS)
        return timedelta(seconds=ABANDONED_SECONDS)

    async def close(self) -> None:
        """End every kernel, and start no more."""
        self._closing = True
        await asyncio.gather(*self.spares.values(), return_exceptions=True)
        await self.shutdown_all(now=True)
