"""A folder to work in, fresh databases, the pages, and the programs to time."""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import psutil
import psycopg

from benchmarks import pages, shops
from benchmarks.measure import Cost, least, measure
from tests import postgres

Trial = Callable[[], Cost]


class Corpus(NamedTuple):
    folder: Path
    model: list[str]  # the options that name it
    wrapper: Path | None = None


@dataclass
class Bench:
    folder: Path
    stack: ExitStack
    repeat: int
    scale: float
    url: str | None  # of a PostgreSQL server
    given: dict[str, Corpus]  # by the option that named it
    notes: list[str] = field(default_factory=list)
    _server: psutil.Process | None = None

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @cached_property
    def model(self) -> list[str]:
        return self.compiled(pages.write_model(self.folder))

    @cached_property
    def corpus(self) -> Corpus:
        found = self.given.get("corpus") or Corpus(pages.write_articles(self.folder, self.scaled(1000)), self.model)
        return self._ready(found, "The corpus is")

    @cached_property
    def products(self) -> Corpus:
        found = self.given.get("products") or Corpus(shops.write_products(self.folder, self.scaled(200)), self.model)
        return self._ready(found, "The products are")

    @cached_property
    def wrapped(self) -> Corpus:
        found = self.given.get("wrapped") or Corpus(
            shops.write_listings(self.folder, self.scaled(1000)), self.model, shops.write_wrapper(self.folder)
        )
        wrappers = self.folder / "rules" / "wrappers"
        wrappers.mkdir(parents=True)
        shutil.copy(found.wrapper, wrappers / "site.toml")
        return self._ready(found._replace(model=[*found.model, "--rules", str(wrappers.parent)]), "The wrapper reads")

    def _ready(self, corpus: Corpus, opening: str) -> Corpus:
        sizes = [len(page.read_bytes()) for page in corpus.folder.rglob("*.htm*")]  # which fills the system's cache
        if not sizes:
            raise SystemExit(f"{corpus.folder} holds no pages")
        kind = "generated" if corpus.folder.is_relative_to(self.folder) else "given"
        self.notes.append(f"{opening} {len(sizes):,} {kind} pages, {sum(sizes) / 1e6:.0f} MB.")
        self.compiled(corpus.model)
        return corpus

    def compiled(self, model: list[str]) -> list[str]:
        """An ontology is compiled at its first use, and kept."""
        self.python("-m", "loader", "check", *model)
        return model

    def best(self, *trials: Trial) -> list[Cost]:
        """The trials take turns, so that a busy spell falls on all alike."""
        return least([[trial() for trial in trials] for _ in range(self.repeat)])

    def python(self, *arguments: object) -> Cost:
        return measure(arguments, self.folder)

    def peer(self, name: str, *arguments: object, in_postgres: bool = False) -> Cost:
        command = [Path(__file__).with_name("peer.py"), name, *arguments]
        return measure(command, self.folder, self._server if in_postgres else None)

    def extract(self, source: Path, model: Sequence[str]) -> Cost:
        return self.python("-m", "loader", "extract", source, *model, "--jobs", 1)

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
