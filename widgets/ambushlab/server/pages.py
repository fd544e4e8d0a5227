"""A notebook as a page, and the pages that say "busy" and "not found"."""

from contextlib import aclosing, suppress
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.handler import VoilaHandler

from ambushlab import notebooks

SEAT_COOKIE = "ambushlab-kernel"  # set by template/page.js


class PageHandler(VoilaHandler):  # type: ignore[misc]
    """Answers every address that nothing else does, and only ever with a shipped notebook."""

    def notebook_at(self, path: str) -> str:
        """The name of the notebook at this address. Any other address gets a 404."""
        name = path or notebooks.DASHBOARD
        if name not in {file.name for file in notebooks.pages()}:
            raise HTTPError(404)
        return name

    def initialize(self, **settings: Any) -> None:
        super().initialize(**settings)
        # A preview's picture needs its whole address.
        origin = f"{self.request.protocol}://{self.request.host}"
        self.page_config_hook = lambda config, **_: config | {"origin": origin}

    def head(self, path: str) -> None:
        self.notebook_at(path)

    async def get(self, path: str) -> None:
        name = self.notebook_at(path)
        if self.kernel_manager.full:
            # A visitor who comes from another of our pages takes over that page's seat.
            await self.kernel_manager.shutdown_kernel(self.get_cookie(SEAT_COOKIE))
        with suppress(StreamClosedError):
            async with aclosing(self.get_generator(name)) as page:
                async for html in page:
                    self.write(html)
                    await self.flush()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if status_code == 503:
            self.set_header("Retry-After", "30")
        super().write_error(status_code, **kwargs)
