"""A host for the static site that lets every file be cached for ten minutes, as GitHub Pages does."""

from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class StaticHost(ThreadingHTTPServer):
    """Serves `folder`, and sends whatever it has a .gz of compressed. A test may change either attribute."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder = folder
        self.headers = {"Cache-Control": "max-age=600"}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}/"


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.directory = str(self.server.folder)
        path = Path(self.translate_path(self.path))
        if path.is_dir():
            path /= "index.html"
        if not path.is_file():
            self.send_error(404)
            return
        headers = self.server.headers | {"Content-Type": self.guess_type(path)}
        compressed = Path(f"{path}.gz")
        if compressed.exists():
            path = compressed
            headers["Content-Encoding"] = "gzip"
        body = path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
