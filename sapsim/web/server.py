"""Listen on loopback, and get the engine ready while the page is already served."""

import logging
import mimetypes
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

from waitress.server import create_server

from sapsim.errors import SapsimError
from sapsim.web import engine
from sapsim.web.advisers import prepare
from sapsim.web.app import make_app
from sapsim.web.guards import MAX_HEADER_BYTES, MAX_REPLAY_BYTES
from sapsim.web.library import Library

HOST = "127.0.0.1"
_THREADS = 12  # well above `engine.MAX_JOBS`, so that quick questions always find one

# Windows takes these from its registry, where other programs often leave "text/plain".
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    displays = {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return sys.platform in ("darwin", "win32") or bool(displays)


class Server:
    def __init__(self, library: Library, port: int) -> None:
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0].lower()
            raise SapsimError(
                f"cannot listen on port {port}: {reason}. "
                "Choose another with --port, or any free one with --port 0."
            ) from None
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"
        self._library = library
        self._server = create_server(
            make_app(library),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_REPLAY_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
            channel_request_lookahead=1,  # which lets it notice that a client has gone
            ident="sapsim",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def _warm_up(self) -> None:
        engine.load()
        with suppress(SapsimError):  # the Shop tool says what is missing, if it is opened
            prepare(self._library, self._library.start)

    def run(self) -> None:
        """Until Ctrl-C or SIGTERM."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        threading.Thread(target=self._warm_up, daemon=True).start()
        try:
            self._server.run()
        finally:
            engine.workers.close()
