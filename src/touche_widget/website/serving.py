"""Show a site on this computer."""

from __future__ import annotations

import functools
import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ..support.errors import BadInput

LOCALHOST = "127.0.0.1"
# Python takes these from Windows' registry, where they are often wrong. A browser then refuses to run the files.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}


class _Files(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A site that was built again shows at the next reload.
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A visit asks for hundreds of files, which would bury the address."""


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows that would share a port with whoever has it.
    request_queue_size = 128  # With the usual 5, a browser's first burst of requests has to wait and try again.


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that has its port. It takes no other one, because a browser keeps work by address and port."""
    try:
        return _Server((LOCALHOST, port), functools.partial(_Files, directory=str(folder)))
    except OSError as error:
        raise BadInput(
            "site_port",
            "Cannot serve on port {port}: {reason}. Choose another with --port.",
            port=port,
            reason=error.strerror,
        ) from None
