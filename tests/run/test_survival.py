"""Real processes that are killed, interrupted, raced, and left without a server or disk space.

Each break comes at a point of progress, never after a time. A batch is cut to ten sources, so a few pages make several.
"""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import psycopg
import pytest

from tests import postgres
from tests.commands import MODEL, finish, ontoload, save, start, table
from tests.store.test_format import restore
from tests.webserver import Reply, WebServer

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these use POSIX signals")

ITEMS = 24
PROGRAM = """
from loader.cli import main
from loader.run import loading
assert loading._BATCH_SOURCES
loading._BATCH_SOURCES = 10
raise SystemExit(main())
"""
STALL = """begin
    insert into ballast values (zeroblob(80000000));
    select count(*) from (with recursive n(i) as (select 1 union all select i from n) select i from n);
end"""
RELATIONS = (
    "select * from products",
    "select * from ontoload_conflicts",
    "select source, raw, reason from ontoload_rejects",
    "select row_id, column_name, value, source, page_row from ontoload_provenance",
    "select row_id from ontoload_history where change = 'added'",
    "select source, state, records from ontoload_health",
)


class Shop:
    """A list and its detail pages. They disagree on each price, and the list, which is read first, sorts last."""

    def __init__(self, site):
        self._site, self._stop_at, self._action = site, None, None
        self.reached = threading.Event()
        records = [f'<a href="/item/{number:03}">Item {number}</a>|1' for number in range(ITEMS)]
        self.url = site.route("/list", table(*records, "Chain|ask us"))
        for number in range(ITEMS):
            site.route(f"/item/{number:03}", self._details)

    def command(self, db, *options):
        return "load", self.url, "--follow", "--delay", "0", *MODEL, "--db", db, *options

    def start_until(self, item, db, *options):
        """The process, once it has asked for this item. Its answer waits for `go_on`."""
        self._stop_at, self.reached, self._released = item, threading.Event(), threading.Event()
        process = start(*self.command(db, *options))
        wait_for(self.reached.is_set, process)
        return process

    def go_on(self):
        self._stop_at = None
        self._released.set()

    def _details(self, request):
        number = int(request.path[-3:])
        if number == self._stop_at:
            released = self._released
            self.reached.set()
            released.wait(120)
        # The last is long, so that its batch cannot fit in the free part of the database's pages.
        more = table(*(f"Spare {spare}|3" for spare in range(300))) if number == ITEMS - 1 else ""
        body = f"<h1>Item {number}</h1><dl><dt>Price<dd>2<dt>Stock<dd>{number}</dl>{more}"
        return Reply(body, headers={"ETag": '"1"'})


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr("tests.commands.COMMAND", (sys.executable, "-c", PROGRAM))


@pytest.fixture
def shop(site):
    return Shop(site)


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.002)


def contents(db):
    """Less the web server's port."""
    printed = [ontoload("query", sql, "--db", db, "--format", "csv") for sql in RELATIONS]
    assert [ran.err for ran in printed if ran.code] == []
    return [sorted(re.sub(r":\d+/", "/", ran.out).splitlines()) for ran in printed]


def stocked(db):
    return ontoload("query", "select count(stock) as n from products", "--db", db, "--format", "json").json[0]["n"]


def resumes_as_if_unbroken(shop, db):
    assert ontoload(*shop.command(db)).code == 0
    assert stocked(db) == ITEMS
    # Whatever was committed has its history, and nothing else has.
    unexplained = (
        "select count(*) as n from products p join ontoload_history h on h.row_id = p.id and h.column_name = 'stock'"
        " where h.old_value is not null or h.new_value <> cast(p.stock as text)"
    )
    assert ontoload("query", unexplained, "--db", db, "--format", "json").json == [{"n": 0}]
    return contents(db) == unbroken()


@cache
def unbroken():
    """Always from SQLite, so the two databases are compared as well."""
    with WebServer() as site:
        assert ontoload(*Shop(site).command("unbroken.db")).code == 0
    return contents("unbroken.db")


@contextmanager
def commits_held(db):
    """Gives a test of whether a load is stuck in a transaction that has written, and cannot commit."""
    if db.startswith("postgres"):
        with psycopg.connect(db) as holder:
            holder.execute("lock table ontoload_claims in share mode")
            yield lambda: holder.execute(
                "select count(*) from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))"
            ).fetchone()[0]
    else:
        # No reader holds up a commit, so a trigger writes more than the cache holds, and then never ends.
        with closing(sqlite3.connect(db, isolation_level=None)) as holder:
            holder.execute("create table ballast (x)")
            holder.execute(f"create trigger stall after insert on ontoload_claims {STALL}")
            yield lambda: Path(f"{db}-wal").stat().st_size > 10_000_000
            holder.execute("drop trigger stall")


def kill(process):
    """Only the parent. Its workers hold its pipes, so these close only if they end with it."""
    process.kill()
    assert finish(process).code == -signal.SIGKILL


@pytest.mark.parametrize(("jobs", "points"), [(1, (0, 4, 12)), (2, (4,))])
def test_a_load_that_is_killed_again_and_again_ends_as_an_unbroken_one(shop, db, jobs, points):
    """At these items, and at last inside a transaction."""
    for item in points:
        kill(shop.start_until(item, db, "--jobs", jobs))
        shop.go_on()
    process = shop.start_until(ITEMS - 1, db, "--jobs", jobs)
    kept = stocked(db)
    assert 0 < kept < ITEMS
    with commits_held(db) as is_stuck:
        shop.go_on()
        wait_for(is_stuck, process)
        kill(process)
    assert stocked(db) == kept
    assert resumes_as_if_unbroken(shop, db)


def plain_pages(count):
    """Their records are all new, and so are stored as columns."""
    for number in range(count):
        save(f"pages/{number:02}.html", table(f"Rope {number}|1", f"Hook {number}|2"))
    return "load", "pages", *MODEL, "--db"


def test_a_load_that_is_killed_while_it_appends_columns(db):
    assert ontoload(*plain_pages(3), db).code == 0
    before, command = contents(db), plain_pages(15)
    with commits_held(db) as is_stuck:
        process = start(*command, db)
        wait_for(is_stuck, process)
        kill(process)
    assert contents(db) == before
    assert [ontoload(*command, one).code for one in (db, "unbroken.db")] == [0, 0]
    assert contents(db) == contents("unbroken.db")


def test_two_loads_append_columns_at_once(site, db, rows):
    together = threading.Barrier(2)

    def answer(request):
        together.wait(120)
        return Reply(table(*(f"{name} {request.path.replace('/', ' ')}|7" for name in ("Rope", "Hook"))))

    lists = [[site.route(f"/{side}/{number}", answer) for number in range(25)] for side in ("north", "south")]
    processes = [start("load", *urls, *MODEL, "--db", db, "--delay", "0") for urls in lists]
    assert [(ran.code, ran.err) for ran in map(finish, processes)] == [(0, "")] * 2
    traced = "select count(*), max(id) from products join ontoload_provenance on row_id = id and value = name"
    assert rows(traced) == [(100, 100)]


def test_a_load_that_is_killed_while_it_creates_the_database(shop, sqlite_db):
    Path(sqlite_db).touch()
    with closing(sqlite3.connect(sqlite_db, isolation_level=None)) as holder:
        holder.execute("create table mine (x)")
        holder.execute("begin")
        holder.execute("select * from mine").fetchall()
        process = start(*shop.command(sqlite_db))
        wait_for(Path(f"{sqlite_db}-journal").exists, process)
        kill(process)
    assert resumes_as_if_unbroken(shop, sqlite_db)


def test_two_jobs_give_the_tables_of_one(db):
    for number in range(40):
        size = 300 if number % 9 == 0 else 2  # so that pages finish out of order
        save(f"pages/{number}.html", table(*(f"Item {number + step}|{number}" for step in range(size)), "Chain|ask"))
    assert finish(start("load", "pages", *MODEL, "--db", db, "--jobs", "2")).code == 0
    assert ontoload("load", "pages", *MODEL, "--db", "one.db").code == 0
    assert contents(db) == contents("one.db")


@pytest.mark.parametrize(("db", "jobs", "item"), [("sqlite", 2, 21), ("postgres", 1, 15)], indirect=["db"])
def test_ctrl_c_keeps_what_was_read(shop, db, rows, jobs, item):
    process = shop.start_until(item, db, "--jobs", jobs)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    ran = finish(process)
    shop.go_on()
    assert ran.code == 130
    assert ran.err.startswith("error: interrupted.\nEach source is stored whole or not at all. Run the same command")
    assert item - 8 * (jobs > 1) <= stocked(db) <= item
    assert rows("select outcome from ontoload_runs") == [("interrupted",)]
    assert resumes_as_if_unbroken(shop, db)


def test_two_loads_at_once_with_shared_keys(site, db, rows):
    together = threading.Barrier(2)

    def answer(request):
        _, column, number = request.path.split("/")
        together.wait(120)
        names = [f"Item {int(number) + step}|7" for step in range(5)]
        return Reply(table(*(names if column == "Price" else names[::-1]), header=f"Product|{column}"))

    lists = {column: [site.route(f"/{column}/{n:03}", answer) for n in range(25)] for column in ("Price", "Stock")}
    processes = [start("load", *urls, *MODEL, "--db", db, "--delay", "0") for urls in lists.values()]
    assert [(ran.code, ran.err) for ran in map(finish, processes)] == [(0, "")] * 2
    assert rows("select price, stock, count(*), max(id) from products group by 1, 2") == [(7, 7, 29, 29)]
    assert rows("select count(*), count(distinct row_id) from ontoload_history where change = 'added'") == [(29, 29)]


@pytest.mark.parametrize("in_transaction", [True, False])
def test_postgresql_restarts_in_mid_load(shop, postgres_binaries, in_transaction):
    with postgres.Server(postgres_binaries) as server:
        db = f"{server.url}&options=-csynchronous_commit%3Don"  # the tests' server has it off, for speed
        process = shop.start_until(12, db)
        kept = stocked(db)
        if in_transaction:
            with suppress(psycopg.OperationalError), commits_held(db) as is_stuck:
                shop.go_on()
                wait_for(is_stuck, process)
                server.stop()
        else:
            server.stop()
        server.start()
        shop.go_on()
        ran = finish(process)
        if in_transaction:
            assert ran.code == 1
            assert "The connection was lost. Run this again once the server is back" in ran.err
            assert stocked(db) == kept > 0
        else:
            assert stocked(db) == ITEMS
        assert resumes_as_if_unbroken(shop, db)


@pytest.fixture
def small_disk():
    folder = Path(tempfile.mkdtemp(prefix="ontoload-disk-"))
    try:
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m,mode=0777", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("a full disk needs the right to mount a tmpfs")
        yield folder
        subprocess.run(["umount", folder], check=True)
    finally:
        folder.rmdir()


@pytest.fixture(params=["sqlite", "postgres"])
def db_on_small_disk(request, small_disk):
    if request.param == "sqlite":
        yield str(small_disk / "test.db")
        return
    with postgres.Server(request.getfixturevalue("postgres_binaries")) as server:
        space, owner = small_disk / "space", server.folder.stat()
        space.mkdir()
        os.chown(space, owner.st_uid, owner.st_gid)
        with psycopg.connect(server.url, autocommit=True) as admin:
            admin.execute(f"create tablespace small location '{space}'")
        yield f"{server.url}&options=-cdefault_tablespace%3Dsmall"


def test_a_full_disk(shop, small_disk, db_on_small_disk):
    db, filler = db_on_small_disk, small_disk / "filler"
    process = shop.start_until(12, db)
    kept = stocked(db)
    filler.write_bytes(bytes(shutil.disk_usage(small_disk).free))
    shop.go_on()
    ran = finish(process)
    assert ran.code == 1
    assert "Free some disk space, then run this again" in ran.err
    assert stocked(db) >= kept > 0
    filler.unlink()
    assert resumes_as_if_unbroken(shop, db)


def of_format_1(db):
    """With a schema of its own beside the stored one."""
    save("goods.odl", "class Product (extent goods key name) { attribute string name; attribute decimal price; };")
    save("a.html", table("Rope|1", "Hook|2"))
    return restore(db, 1)


def version_and_values(db):
    sql = (
        "select version, (select count(*) from ontoload_provenance where table_name <> 'goods') n from ontoload_format"
    )
    return tuple(ontoload("query", sql, "--db", db, "--format", "json").json[0].values())


@contextmanager
def upgrade_held(db):
    """As `commits_held`, at the last statement of the upgrade."""
    if db.startswith("postgres"):
        with psycopg.connect(db) as holder:
            holder.execute("lock table ontoload_format in share mode")
            yield lambda: holder.execute("select count(*) from pg_locks where not granted").fetchone()[0]
    else:
        with closing(sqlite3.connect(db, isolation_level=None)) as holder:
            holder.execute("create table ballast (x)")
            holder.execute(f"create trigger stall after update on ontoload_format {STALL}")
            yield lambda: any(path.stat().st_size > 10_000_000 for path in Path(db).parent.glob(f"{Path(db).name}*"))
            holder.execute("drop trigger stall")


def upgrades_whole(db, before):
    assert version_and_values(db) == before
    assert ontoload("load", "a.html", *MODEL, "--db", db).code == 0
    return version_and_values(db) == (2, before[1])


def test_an_upgrade_that_is_killed_leaves_format_1(db):
    before = version_and_values(of_format_1(db))
    with upgrade_held(db) as is_stuck:
        process = start("load", "a.html", *MODEL, "--db", db)
        wait_for(is_stuck, process)
        kill(process)
    assert upgrades_whole(db, before)


def test_an_upgrade_that_the_server_restarts_under_leaves_format_1(postgres_binaries):
    with postgres.Server(postgres_binaries) as server:
        db = of_format_1(f"{server.url}&options=-csynchronous_commit%3Don")
        before = version_and_values(db)
        with suppress(psycopg.OperationalError), upgrade_held(db) as is_stuck:
            process = start("load", "a.html", *MODEL, "--db", db)
            wait_for(is_stuck, process)
            server.stop()
        server.start()
        assert finish(process).code == 2
        assert upgrades_whole(db, before)


def test_an_upgrade_on_a_full_disk_leaves_format_1(small_disk, db_on_small_disk):
    db, filler = of_format_1(db_on_small_disk), small_disk / "filler"
    before = version_and_values(db)
    filler.write_bytes(bytes(shutil.disk_usage(small_disk).free))
    ran = finish(start("load", "a.html", *MODEL, "--db", db))
    assert (ran.code, "Free some disk space" in ran.err) == (2, True)
    filler.unlink()
    assert upgrades_whole(db, before)


def test_two_loads_upgrade_at_once(db):
    _, values = version_and_values(of_format_1(db))
    processes = [start("load", "a.html", *MODEL, "--db", db) for _ in range(2)]
    assert [ran.code for ran in map(finish, processes)] == [0, 0]
    assert version_and_values(db) == (2, values)
