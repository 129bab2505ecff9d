"""A web server on the loopback address that treats paths as bytes, as Apache and nginx do."""

import mimetypes
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote_to_bytes


@dataclass
class Site:
    root: Path
    origin: str = ""
    requests: list[str] = field(default_factory=list)


@contextmanager
def serve(root: Path) -> Iterator[Site]:
    """No response names a charset, so the documents must."""
    site = Site(root)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            site.requests.append(self.path)
            name = os.fsdecode(unquote_to_bytes(self.path.partition("?")[0]))
            path = site.root / name.lstrip("/")
            found = path.is_file() and path.resolve().is_relative_to(site.root.resolve())
            body = path.read_bytes() if found else b"missing"
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield site
        server.shutdown()
