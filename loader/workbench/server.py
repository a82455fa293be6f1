"""Serve the workbench on loopback."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

import loader
from loader.workbench.app import application
from loader.workbench.bench import Bench
from loader.workbench.project import Project


class Server:
    def __init__(self, bench: Bench, listener: socket.socket) -> None:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        self.bench, self.address, self._listener = bench, f"http://127.0.0.1:{port}/{token}/", listener
        config = uvicorn.Config(
            application(bench, port, token),
            log_config=None,
            log_level="critical",
            access_log=False,  # it would hold the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        self._server.run([self._listener])

    def stop(self) -> None:
        self._server.should_exit = True


@contextmanager
def listening(project: Project, port: int = 0) -> Iterator[Server]:
    """Connections wait from now on, so the address can be opened before `run`."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError):
        raise loader.UsageError(
            f"port {port} is taken or not allowed; choose another --port, or leave it out"
        ) from None
    # Connections inherit it. Without it, the body of each answer waits 40 ms for the receipt of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, TemporaryDirectory(prefix="ontoload-workbench-", ignore_cleanup_errors=True) as scratch:
        yield Server(Bench(project, Path(scratch)), listener)
