"""One process, a pool and a Dask cluster give the same, whatever happens to their workers."""

import gzip
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from operator import attrgetter
from pathlib import Path

import pytest
from dask import config
from distributed import Client, LocalCluster

import loader
from loader.api.common import results
from loader.run import cluster as dask_executor
from loader.run import dispatch
from loader.run.chunks import TaskQueue
from loader.run.cluster import Cluster
from loader.run.executors import Pool
from loader.run.inputs import plan
from loader.run.jobs import cores, jobs_for
from loader.run.processes import WorkerError
from tests.commands import ENVIRONMENT, MODEL, SCHEMA, ontoload, save, table
from tests.run import faults
from tests.sources.test_archives import record, tarred, zipped
from tests.wrappers.pages import FIRST, GOODS, shop, values

RELATIONS = (
    "select * from products order by id",
    "select * from ontoload_conflicts order by row_id, column_name",
    "select source, raw, reason from ontoload_rejects order by source, raw",
    "select row_id, column_name, value, source, page_row from ontoload_provenance order by 1, 2, 4, 5",
    "select name, outcome, message, content_hash, objects, origin from ontoload_sources order by name",
)
LOCAL = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs=dict(LOCAL),
    )


@pytest.fixture(scope="module")
def _cluster():
    # Dask may try to reach a killed worker until this time is up, which by default is 30 seconds.
    impatient = config.set({"distributed.comm.timeouts.connect": "5s", "distributed.worker.profile.enabled": False})
    with impatient, local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def dask(_cluster):
    """A client of a scheduler with two worker processes, which restart when they are killed."""
    _cluster.wait_for_workers(2, timeout=120)
    return _cluster


@pytest.fixture
def model():
    return loader.read_model("goods.ttl", "goods.odl")


def page(number):
    """Neighbours disagree, so the order of storing shows. Sizes differ, so pages finish out of order."""
    size = 30 if number % 9 == 0 else 2
    return table(*(f"Item {number + step}|{number}" for step in range(size)), "Chain|ask").encode()


@pytest.fixture
def pages():
    """Files, and archives of every kind, with a repeated address, an empty member and a cut among them."""
    folder = Path("pages")
    folder.mkdir()
    for number in range(30):
        (folder / f"{number}.html").write_bytes(page(number))
    (folder / "blank.html").write_bytes(b" " * 5000)
    (folder / "packed.html").write_bytes(zipped({"a.html": page(3), "b.html": page(40)}))
    records = [record(page(n), url=f"https://shop.test/{n % 7}", packed=True) for n in range(25, 35)]
    (folder / "a.warc.gz").write_bytes(b"".join(records)[:-200])
    (folder / "b.zip").write_bytes(zipped({"empty.html": b""} | {f"{n}.html": page(n) for n in range(32, 38)}))
    (folder / "c.tgz").write_bytes(gzip.compress(tarred({f"{n}.html": page(n) for n in range(36, 42)})))
    return "pages"


def outcome(pages, model, db, report=None, **options):
    summary = loader.load(pages, model, db, options=loader.Options(**options), report=report or (lambda _: None))
    return summary.as_dict(), *(loader.query(sql, db) for sql in RELATIONS)


def test_every_executor_gives_the_same_tables(pages, model, dask, caplog):
    alone = outcome(pages, model, "one.db")
    assert alone[0]["sources"] == {"seen": 56, "loaded": 53, "unchanged": 0, "failed": 3}
    assert alone[0]["conflicts"] > 40
    assert outcome(pages, model, "two.db", jobs=2) == alone
    assert outcome(pages, model, "dask.db", scheduler=dask.scheduler.address) == alone
    assert "sent from here" not in caplog.text

    save("pages/7.html", table("Item 7|70", "Item 8|80"))
    again = outcome(pages, model, "one.db")
    assert again[0]["sources"]["unchanged"] == 52
    assert outcome(pages, model, "two.db", jobs=2) == again
    assert outcome(pages, model, "dask.db", scheduler=dask.scheduler.address) == again


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
def test_workers_read_with_a_wrapper(dask, db):
    save("examples.jsonl", json.dumps({"class": "Product", "source": save("0.html", shop()), "values": FIRST}))
    assert ontoload("teach", "--examples", "examples.jsonl", *MODEL, "--rules", "rules").code == 0
    pages = [save(f"{at}.html", shop([one], site=f"quay.example/{at}")) for at, one in enumerate(GOODS)]
    ran = ontoload("load", *pages, *MODEL, "--rules", "rules", "--db", db, "--scheduler", dask.scheduler.address)
    assert ran.code == 0, ran.err
    assert loader.query("select name, stock, colour from products order by id", db) == values()


def test_a_dask_worker_is_killed_in_mid_load(pages, model, dask, db, monkeypatch):
    monkeypatch.setattr("loader.run.loading._BATCH_SOURCES", 5)  # so that the first report comes early
    monkeypatch.setattr("loader.run.chunks._CHUNK_TASKS", 2)
    victims = [min(dask.run(os.getpid).values())]

    def kill(_):
        if victims:
            os.kill(victims.pop(), 9)

    killed = outcome(pages, model, db, kill, scheduler=dask.scheduler.address)
    assert not victims
    assert killed == outcome(pages, model, "one.db")


def test_a_pools_worker_is_killed_in_mid_load(pages, model, monkeypatch):
    monkeypatch.setattr("loader.run.loading._BATCH_SOURCES", 5)
    monkeypatch.setattr("loader.run.chunks._CHUNK_TASKS", 2)
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *given, **how: started.append(popen(*given, **how)) or started[-1])
    killed = outcome(pages, model, "two.db", lambda _: started[0].kill(), jobs=2)
    assert len(started) == 3
    assert all(process.poll() is not None for process in started)
    assert killed == outcome(pages, model, "one.db")


@pytest.mark.parametrize("seeing", [0, 1], ids=["none sees them", "one of two does"])
def test_files_that_workers_do_not_see_are_sent(pages, model, dask, monkeypatch, workplace, seeing):
    """Paths are made relative, so that a worker's folder stands for its machine. Elsewhere is a stale copy."""
    shared = dispatch.shared_file
    monkeypatch.setattr(dispatch, "shared_file", lambda one, most: shared(one, most)._replace(path=one.location))
    for number in range(0, 30, 2):
        save(f"elsewhere/pages/{number}.html", table("Stale|1", "Old|2"))
    for number, worker in enumerate(dask.nthreads()):
        dask.run(os.chdir, workplace if number < seeing else workplace / "elsewhere", workers=[worker])
    ran = ontoload("load", pages, *MODEL, "--db", "dask.db", "--scheduler", dask.scheduler.address, "--json")
    assert ran.err.count("warning: a worker does not see a file as this machine does") == 1
    assert (ran.json, *(loader.query(sql, "dask.db") for sql in RELATIONS)) == outcome(pages, model, "one.db")


def test_a_file_that_a_pools_worker_cannot_open_is_sent(pages, model, monkeypatch, workplace):
    """The one worker starts elsewhere, and paths are made relative."""
    shared, popen = dispatch.shared_file, subprocess.Popen
    monkeypatch.setattr(dispatch, "shared_file", lambda one, most: shared(one, most)._replace(path=one.location))
    monkeypatch.setattr(subprocess, "Popen", lambda *given, **how: popen(*given, **how, cwd=workplace / pages))
    assert outcome("pages/1*", model, "two.db", page_timeout=60) == outcome("pages/1*", model, "one.db")


def test_a_file_that_changes_once_it_is_listed_fails(model, dask, monkeypatch):
    save("a.html", table("Rope|1", "Hook|2"))
    monkeypatch.setattr("loader.run.memory.StoredMemory.is_unchanged", lambda *_: not save("a.html", table("Rope|3")))
    summary, products, *_ = outcome("a.html", model, "x.db", scheduler=dask.scheduler.address)
    assert (summary["failures"][0]["reason"], products) == ("it changed while it was being read; load it again", [])


@pytest.mark.parametrize("kind", ["pool", "cluster"])
def test_a_task_that_crashes_or_hangs_gets_one_more_try(request, workplace, kind):
    executor = Pool(2, 1) if kind == "pool" else Cluster(request.getfixturevalue("dask").scheduler.address, 1)
    orders = ["hang", "fine", "crash", "crash once", "print"]
    with closing(executor):
        tasks = [(order, (order, workplace / order)) for order in orders]
        found = dict(TaskQueue(faults.obey, executor).map([*tasks, ("unchanged", None)]))
    assert list(found) == [*orders, "unchanged"]
    assert "more than 1 seconds, twice; raise --page-timeout" in found.pop("hang").message
    assert "died twice" in found.pop("crash").message
    assert found == {order: order for order in ("fine", "crash once", "print")} | {"unchanged": None}
    assert [len(Path(order).read_text()) for order in orders] == [2, 1, 2, 2, 1]


def replace_workers(dask):
    """By killing them. On a busy machine, `restart_workers` now and then leaves one worker missing."""
    killed = dask.run(os.getpid)
    for pid in killed.values():
        os.kill(pid, signal.SIGKILL)
    deadline = time.monotonic() + 120
    while len(dask.nthreads().keys() - killed.keys()) < len(killed):
        assert time.monotonic() < deadline, "the workers did not come back"
        time.sleep(0.05)
    dask.wait_for_workers(len(killed), timeout=120)


def test_a_restarted_worker_gets_the_work_and_none_keeps_it(dask):
    def holders():
        found = dask.run(lambda dask_worker: [name for name in dask_worker.plugins if name.startswith("ontoload")])
        return sum(map(len, found.values()))

    with closing(Cluster(dask.scheduler.address, 60)) as executor:
        workers = TaskQueue(abs, executor)
        assert list(workers.map([("before", -1)])) == [("before", 1)]
        replace_workers(dask)
        assert list(workers.map([("after", -2)])) == [("after", 2)]
        assert holders() >= 2
    while holders():
        time.sleep(0.01)


def test_work_in_flight_is_bounded():
    taken = []
    with closing(Pool(2, 60)) as pool:
        tasks = ((taken.append(number) or number, -number) for number in range(5000))
        assert max(len(taken) - number for number, _ in TaskQueue(abs, pool).map(tasks)) <= 2000


def test_workers_read_on_behind_a_slow_page(monkeypatch, workplace):
    """The first task ends only once the fortieth has run."""
    monkeypatch.setattr("loader.run.chunks._CHUNK_SECONDS", 0)  # a chunk for each task
    orders = ["wait", *["pass"] * 38, "make", "pass"]
    with closing(Pool(2, 10)) as pool:
        found = TaskQueue(faults.wait_for_file, pool).map((None, (order, workplace / "file")) for order in orders)
        assert [result for _, result in found] == orders


def test_a_fault_in_the_callers_iterator_loses_no_page_in_flight(model):
    def pages():
        yield from (loader.Html(page(number), source=f"{number}") for number in (1, 5))
        raise ConnectionError

    with pytest.raises(ConnectionError):
        loader.load(pages(), model, "x.db", options=loader.Options(jobs=2))
    assert len(loader.query("select * from products", "x.db")) == 5


def test_an_iterator_may_delete_each_file_once_it_has_moved_on(model):
    def files():
        for number in (1, 5):
            yield save(f"{number}.html", page(number).decode())
            Path(f"{number}.html").unlink()

    assert loader.load(files(), model, "x.db", options=loader.Options(jobs=2)).sources == {"loaded": 2}


def test_headers_are_not_sent_to_the_cluster(dask):
    options = loader.Options(scheduler=dask.scheduler.address, fetch=loader.FetchOptions(headers={"Cookie": "a=1"}))
    assert list(results(loader.Html("<p>"), attrgetter("options.fetch.headers"), options, None)) == [{}]


def test_a_time_limit_moves_the_work_to_a_worker_if_it_can_go():
    (here,) = results(loader.Html("<p>"), lambda _: os.getpid(), loader.Options(page_timeout=60), None)
    (there,) = results(loader.Html("<p>"), faults.process_id, loader.Options(page_timeout=60), None)
    assert here == os.getpid() != there


def test_work_that_no_worker_can_start_ends_the_run():
    with closing(Pool(1, 60)) as pool, pytest.raises(WorkerError, match=r"cannot start its work.*no number"):
        list(TaskQueue(faults.Unloadable(), pool).map([("a", 1)]))


def test_claims_are_made_again_when_the_tables_change_under_a_load(model):
    """Another schema drops the empty column, so it comes back under another number."""
    save("other.odl", SCHEMA.replace("long stock", "string stock"))

    def pages():
        yield loader.Html(table("Rope|5", "Hook|6", header="Product|Stock"), source="a")
        loader.load([], loader.read_model("goods.ttl", "other.odl"), "x.db")

    loader.load(pages(), model, "x.db")
    found = loader.query("select value from ontoload_provenance where column_name = 'stock' order by 1", "x.db")
    assert [row["value"] for row in found] == ["5", "6"]
    assert loader.query("select sum(stock) as n from products", "x.db") == [{"n": 11}]


def test_a_script_needs_no_main_guard():
    save("a.html", table("Rope|1", "Hook|2"))
    script = """import loader
model = loader.read_model("goods.ttl", "goods.odl")
print(len(list(loader.extract("a.html", model, options=loader.Options(jobs=2)))))"""
    ran = subprocess.run([sys.executable, save("script.py", script)], capture_output=True, text=True, env=ENVIRONMENT)
    assert (ran.stdout, ran.stderr) == ("2\n", "")


@pytest.mark.parametrize(
    ("sizes", "jobs"),
    [
        ({"a.html": 1, "b.html": 1}, 1),
        ({"a.html": 50}, 1),
        ({"a.html": 50, "b.html": 50}, 2),
        ({f"{number}.html": 1 for number in range(5)}, 3),
        ({"a.warc": 50}, 8),
        ({"a.warc.gz": 1}, 3),
    ],
    ids=str,
)
def test_jobs_are_as_many_as_the_input_pays_for(sizes, jobs):
    for name, megabytes in sizes.items():
        with Path(name).open("wb") as file:
            file.truncate(megabytes * 1_000_000)
    planned = plan([*sizes, "https://shop.test/", "missing.html"], loader.Options(), None)
    assert jobs_for(planned, 8) == jobs


@pytest.mark.parametrize(("quota", "most"), [("50000 100000", 1), ("max 100000", None)])
def test_a_containers_quota_bounds_the_cores(monkeypatch, quota, most):
    monkeypatch.setattr("loader.run.jobs._QUOTA", Path("cpu.max"))
    unbounded = cores()
    save("cpu.max", quota)
    assert cores() == (most or unbounded)


def refusal(*options):
    ran = ontoload("load", save("a.html", table("Rope|1", "Hook|2")), *MODEL, *options)
    assert ran.code == 2
    return ran.err


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(dask_executor, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and does not listen
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert refusal("--scheduler", address).startswith(f"error: {address}: no Dask scheduler answers here")
    assert not Path("ontoload.db").exists()


def test_a_cluster_with_no_worker(monkeypatch):
    monkeypatch.setattr(dask_executor, "_POLL_SECONDS", 0.05)
    with local_cluster(0) as empty:
        assert "no worker for 0.2 seconds" in refusal("--scheduler", empty.scheduler_address, "--page-timeout", "0.2")


def test_a_missing_extra_and_bad_options(monkeypatch):
    monkeypatch.delitem(sys.modules, "loader.run.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install 'ontoload[dask]'" in refusal("--scheduler", "tcp://127.0.0.1:0")
    assert "this one is empty" in refusal("--scheduler", "")
    assert "more than 0 seconds" in refusal("--page-timeout", "0")
