"""A web server on 127.0.0.1 with scripted answers and faults.

    with WebServer() as server:
        url = server.route("/a", Reply(status=503), Reply("<p>up again"))

A route gives its replies in turn and then repeats the last. Any other path is a 404. Asked as a proxy, the server
looks up the whole URL as its path.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    """A header set to None is left out. With an ETag or a Last-Modified, a matching conditional request gets a 304."""

    body: str | bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    chunked: bool = False
    # "drop" the connection, "hang", send "garbage", "truncate" the body, or send a slow "drip" or "drip-headers".
    fault: str | None = None


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


@dataclass
class Request:
    path: str
    headers: Message


class WebServer:
    """`requests` lists what was asked. With `tls`, a server-side SSLContext, it speaks https."""

    def __init__(self, tls=None):
        self.requests = []
        self.routes = {}
        self.stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.socket.bind(("127.0.0.1", 0))  # `server_bind` would look up the machine's name.
        self._server.server_activate()
        self._server.owner = self
        self.port = self._server.socket.getsockname()[1]
        self._scheme = "https" if tls else "http"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def url(self, path="/", host="127.0.0.1"):
        return f"{self._scheme}://{host}:{self.port}{path}"

    def route(self, path, *replies: Reply | str | bytes | Callable[[Request], Reply]):
        """Script a path, with its query if it has one, and give its URL."""
        self.routes[path] = [Reply(reply) if isinstance(reply, str | bytes) else reply for reply in replies]
        return self.url(path)

    @property
    def paths(self):
        return [request.path for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(OSError):  # Clients hang up on faults.
            super().handle()

    def do_GET(self):
        owner = self.server.owner
        request = Request(self.path, self.headers)
        owner.requests.append(request)
        replies = owner.routes.get(self.path, [Reply("<h1>Not found</h1>", 404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        head, body = self._render(reply)
        self.close_connection = reply.fault is not None
        match reply.fault:
            case None:
                self.wfile.write(head + body)
            case "truncate":
                self.wfile.write(head + body[: len(body) // 2])
            case "garbage":
                self.wfile.write(b"\x00\x01 not HTTP\r\n\r\n")
            case "hang":
                owner.stopping.wait()
            case "drip":
                self._drip(head, body)
            case "drip-headers":
                self._drip(b"", head + body)
            case fault:
                assert fault == "drop", f"unknown fault {fault}"

    do_CONNECT = do_GET

    def _render(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        framing = {"Transfer-Encoding": "chunked"} if reply.chunked else {"Content-Length": len(body)}
        headers = {"Content-Type": "text/html", **framing, **reply.headers}
        status = reply.status
        asked, current = ("If-None-Match", "ETag") if "ETag" in headers else ("If-Modified-Since", "Last-Modified")
        if current in headers and self.headers[asked] == headers[current]:
            status, body = 304, b""
        elif reply.chunked:
            pieces = [body[start : start + 1000] for start in range(0, len(body), 1000)]
            body = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])
        lines = [f"{name}: {value}\r\n" for name, value in headers.items() if value is not None]
        return f"HTTP/1.1 {status} Scripted\r\n{''.join(lines)}\r\n".encode(), body

    def _drip(self, at_once, slowly):
        self.wfile.write(at_once)
        for byte in slowly:
            if self.server.owner.stopping.wait(0.02):
                return
            self.wfile.write(bytes([byte]))
