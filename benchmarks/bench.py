"""A folder to work in, fresh databases, and the two programs to time."""

import json
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import psutil
import psycopg

from benchmarks import pages
from benchmarks.measure import Cost, least, measure
from tests import postgres

Trial = Callable[[], Cost]


@dataclass
class Bench:
    folder: Path
    stack: ExitStack
    repeat: int
    scale: float
    url: str | None  # of a PostgreSQL server
    given: tuple[Path, list[str]] | None  # a corpus, and the options that name its model
    notes: list[str] = field(default_factory=list)
    _server: psutil.Process | None = None

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @cached_property
    def model(self) -> list[str]:
        return self.compiled(pages.write_model(self.folder))

    @cached_property
    def corpus(self) -> tuple[Path, list[str]]:
        folder, model = self.given or (pages.write_articles(self.folder, self.scaled(1000)), self.model)
        sizes = [len(page.read_bytes()) for page in folder.rglob("*.htm*")]  # which also fills the system's cache
        if not sizes:
            raise SystemExit(f"{folder} holds no pages")
        kind = "given" if self.given else "generated"
        self.notes.append(f"The corpus is {len(sizes):,} {kind} pages, {sum(sizes) / 1e6:.0f} MB.")
        return folder, self.compiled(model)

    def compiled(self, model: list[str]) -> list[str]:
        """An ontology is compiled at its first use, and kept."""
        self.python("-m", "loader", "check", *model)
        return model

    def best(self, *trials: Trial) -> list[Cost]:
        """The trials take turns, so that a busy spell falls on all alike."""
        return least([[trial() for trial in trials] for _ in range(self.repeat)])

    def python(self, *arguments: object) -> Cost:
        return measure(arguments, self.folder)

    def peer(self, source: Path, *url: str) -> Cost:
        return measure([Path(__file__).with_name("peer.py"), source, *url], self.folder, self._server if url else None)

    def load(self, source: Path, model: Sequence[str], db: str, jobs: int | None, rows: int | None = None) -> Cost:
        """`rows` is how many it must add, so that no figure comes from doing less."""
        options = [*model, "--db", db, "--json", *(("--jobs", jobs) if jobs else ())]
        cost = measure(["-m", "loader", "load", source, *options], self.folder, self._server if "://" in db else None)
        counts = json.loads(cost.output)
        added = sum(table["added"] for table in counts["changes"].values())
        if rows is not None and (added, counts["cells"]["rejected"]) != (rows, 0):
            raise SystemExit(f"the load of {source} should add {rows} rows and reject nothing:\n{cost.output}")
        return cost

    @contextmanager
    def sqlite(self) -> Iterator[str]:
        path = self.folder / f"{uuid.uuid4().hex}.db"
        try:
            yield str(path)
        finally:
            path.unlink(missing_ok=True)

    @contextmanager
    def postgresql(self) -> Iterator[str]:
        name = f"ontoload_bench_{uuid.uuid4().hex}"
        with psycopg.connect(self._address, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
            try:
                yield postgres.with_database(self._address, name)
            finally:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @cached_property
    def _address(self) -> str:
        url = self.url or self._start_server()
        with psycopg.connect(url) as connection:
            version = str(connection.info.parameter_status("server_version")).split()[0]
        where = "its CPU time is not counted" if self.url else "default settings, on the same cores"
        self.notes.append(f"PostgreSQL {version}: {where}.")
        return url

    def _start_server(self) -> str:
        binaries = postgres.find_binaries()
        if binaries is None:
            raise SystemExit("no PostgreSQL: install its server binaries, or give --postgres URL")
        server = self.stack.enter_context(postgres.Server(binaries))
        with psycopg.connect(server.url, autocommit=True) as admin:
            for setting in ("fsync", "synchronous_commit", "full_page_writes"):  # the tests turn them off
                admin.execute(f"ALTER SYSTEM SET {setting} = on")
            admin.execute("SELECT pg_reload_conf()")
            self._server = psutil.Process(admin.info.backend_pid).parent()
        return str(server.url)
