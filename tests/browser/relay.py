"""A line on loopback between the browser and a server, which can lag, stall, drop or refuse websockets."""

import random
import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Line(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, url, lag=(0, 0)):
        """`lag` is the least and the most that it adds each way, in seconds."""
        super().__init__(("127.0.0.1", 0), Relay)
        self.lag = lag
        self.port = urlsplit(url).port
        self.url = url.replace(f":{self.port}", f":{self.server_address[1]}")
        self.up, self.down = threading.Event(), threading.Event()  # set while that way flows
        self.sockets, self.upgraded, self.dead = set(), set(), set()
        self.websockets, self.answer = True, None  # `answer` is a status to give in the server's place
        self.resume()

    def carry(self, size):
        """Called for all that goes to the browser."""

    def stall(self):
        self.up.clear()
        self.down.clear()

    def resume(self):
        self.up.set()
        self.down.set()

    def drop(self):
        """Cut every connection, losing whatever it held, and accept new ones."""
        for each in list(self.sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self.resume()

    def go_deaf(self):
        """The open websockets stay open and carry nothing, as when a phone changes network."""
        self.dead |= self.upgraded


class Relay(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.port)) as origin:
            self.server.sockets |= {self.request, origin}
            threading.Thread(target=self.pump, args=(self.request, origin, True), daemon=True).start()
            self.pump(origin, self.request, False)

    def pump(self, source, target, upward):
        line = self.server
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for chunk in late(source, line.lag):
                (line.up if upward else line.down).wait()
                upgrade = upward and b"Upgrade: websocket" in chunk
                if status := upward and (line.answer or (upgrade and not line.websockets and 400)):
                    source.sendall(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status)
                elif source not in line.dead:
                    line.upgraded |= {source, target} if upgrade else set()
                    line.carry(0 if upward else len(chunk))
                    target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)


def late(source, lag):
    """What the socket receives. Chunks travel side by side, so the lag does not narrow the line."""
    if not any(lag):
        yield from iter(lambda: source.recv(65536), b"")
        return
    on_their_way = SimpleQueue()

    def receive():
        with suppress(OSError):
            while chunk := source.recv(65536):
                on_their_way.put((time.monotonic() + random.uniform(*lag), chunk))
        on_their_way.put(None)

    threading.Thread(target=receive, daemon=True).start()
    for due, chunk in iter(on_their_way.get, None):
        time.sleep(max(due - time.monotonic(), 0))
        yield chunk


@contextmanager
def in_background(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
