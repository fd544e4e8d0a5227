"""A static host for the exported site, and a relay that counts and paces what reaches the browser."""

import gzip
import threading
import time
from pathlib import Path

from tests.browser.relay import Line, in_background
from tests.browser.static_host import StaticHost

COMPRESSED = {".html", ".js", ".mjs", ".css", ".json", ".wasm"}


def compress(folder):
    for path in list(Path(folder).rglob("*")):
        if path.suffix in COMPRESSED:
            Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes(), 6))


def hosting(folder):
    return in_background(StaticHost(folder))


class Meter(Line):
    """Counts all that comes back to the browser. It can also narrow the line, and lengthen a round trip."""

    def __init__(self, url, *, mbit=None, round_trip=0):
        super().__init__(url, lag=(round_trip / 2, round_trip / 2))
        self.mbit = mbit
        self.round_trip = round_trip
        self.bytes = 0
        self.free_at = 0
        self.lock = threading.Lock()

    def finish_request(self, request, address):
        time.sleep(self.round_trip)  # a new connection's handshake
        super().finish_request(request, address)

    def carry(self, size):
        with self.lock:
            self.bytes += size
            now = time.monotonic()
            self.free_at = max(self.free_at, now) + (size * 8e-6 / self.mbit if self.mbit else 0)
            wait = self.free_at - now
        time.sleep(wait if size else 0)
