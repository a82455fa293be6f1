import os
from contextlib import ExitStack

import pytest

from loader.sources import FetchOptions, Reader, Source, System
from tests.webserver import WebServer


class Machine:
    """A clock that only sleeping moves, and a network where every `.test` name is 127.0.0.1 and no other exists."""

    def __init__(self):
        self.sleeps = []
        self.public_ports = set()

    def clock(self):
        return sum(self.sleeps)

    def resolve(self, host):
        if host == "127.0.0.1" or host.endswith(".test"):
            return ["127.0.0.1"]
        raise OSError("no such host")

    def classify(self, _address, port):
        return "public" if port in self.public_ports else "private"


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def server():
    with WebServer() as started:
        yield started


@pytest.fixture
def other():
    with WebServer() as started:
        yield started


@pytest.fixture
def reader(machine):
    """Opens a Reader that never really sleeps; by default it has no delay and ignores robots.txt."""
    with ExitStack() as stack:

        def open_reader(clock=machine.clock, **options):
            system = System(clock, machine.sleeps.append, machine.resolve, machine.classify)
            return stack.enter_context(Reader(FetchOptions(**{"delay": 0, "robots": False, **options}), system))

        yield open_reader


@pytest.fixture
def read(reader):
    return lambda location, **options: list(reader(**options).read(Source(str(location))))


@pytest.fixture
def here(tmp_path, monkeypatch):
    """Writes a file under a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content=b"<p>page"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write
