"""What the server refuses, with no browser."""

import os
import signal
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

import loader
from loader.tools import Repository
from loader.workbench.views import stored
from tests import commands
from tests.commands import MODEL, SCHEMA, ontoload, save, table

RENAME = [{"type": "Rename", "name": "Product", "member": "price", "to": "cost"}]
SYNONYM = [{"type": "AddTerm", "kind": "synonym", "concept": "price", "text": "Tarifa"}]


def test_every_request_needs_the_token_the_host_and_the_origin(start):
    bench, other = start(), start()
    address = urlsplit(bench.address)
    assert (address.hostname, address.path != urlsplit(other.address).path) == ("127.0.0.1", True)
    for path in ("/", "/api/state", "/js/main.js", "/frame", "/é/", urlsplit(other.address).path, address.path[:-2]):
        assert bench.http.get(f"http://{address.netloc}{path}").status_code == 403
    for headers in (
        {"Host": f"shop.example:{address.port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://shop.example"},
        {"Origin": f"http://{urlsplit(other.address).netloc}"},
        {"Origin": "null"},
    ):
        assert bench.http.post("api/state", headers=headers).status_code == 403
        assert bench.http.get("", headers=headers).status_code == 403
    local = f"localhost:{address.port}"
    assert bench.http.post("api/state", headers={"Host": local, "Origin": f"http://{local}"}).status_code == 200
    assert "script-src 'self';" in bench.http.get("").headers["Content-Security-Policy"]
    assert bench.http.get("api/save").status_code != 200


def test_no_file_outside_the_project_and_its_sources_is_served(start, workplace, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside").resolve()
    secret, given = save(outside / "secret.html", table("Secret|1")), save(outside / "given.html", table("Given|2"))
    Path("pages").mkdir()
    Path("pages/link.html").symlink_to(secret)
    Path("door").symlink_to(outside)
    assert ontoload("load", secret, *MODEL).code == 0
    bench = start(str(given), save("own.html", table("Own|3")))
    relative = os.path.relpath(secret)
    for location in (str(secret), relative, "pages/link.html", "pages", "door", "*/secret.html", secret.as_uri(), "-"):
        assert bench.post("open_page", location=location).status_code in (400, 403)
        assert (
            "Secret"
            not in bench.post("source", page=location).text + bench.http.get("frame", params={"page": location}).text
        )
    for folder in ("..", "door", str(outside)):
        assert bench.post("folder", path=folder).status_code == 403
    assert bench.ask("folder", path="") == {"folders": ["pages"], "files": ["own.html"]}
    for path in ("%2e%2e/app.py", "js/%2e%2e/%2e%2e/app.py", str(secret)):
        assert bench.http.get(path).status_code == 404
    spot = {"table": "1", "row": 1, "column": 0}
    value = {"table": "products", "row": 1, "column": "name", "snapshot": None}
    assert bench.ask("standing", page=str(secret), spot=spot, **value)["state"] == "outside"
    assert "Given" in bench.ask("source", page=str(given))["text"]

    Path("own.html").unlink()
    Path("own.html").symlink_to(secret)
    assert bench.post("source", page=str(workplace / "own.html")).status_code == 403
    assert bench.post("export_objects", format="csv").status_code == 403


def test_an_upload_stays_in_its_folder_and_replaces_nothing(start, workplace):
    bench = start(options=loader.Options(fetch=loader.FetchOptions(max_bytes=500)))

    def upload(name, content):
        return bench.http.post("api/upload", params={"name": name}, content=content)

    names = [upload("../../a.html", table(record)).json()["page"] for record in ("A|1", "B|2", "A|1")]
    assert names == [str(workplace / "uploads" / name) for name in ("a.html", "a-2.html", "a.html")]
    assert "empty" in upload("b.html", "").text
    assert "max-size" in upload("c.html", "x" * 501).text
    assert sorted(path.name for path in Path("uploads").iterdir()) == ["a-2.html", "a.html"]


def test_the_sql_box_cannot_write_and_has_a_time_limit(start, db, rows, monkeypatch):
    bench = start(save("a.html", table("Lamp|7")), db=db)
    bench.finish("load", dry_run=False)
    for sql in (
        "delete from products",
        "drop table products",
        "select 1; delete from products",
        "with gone as (delete from products returning id) select * from gone",
        "attach 'other.db' as other",
        "vacuum into 'other.db'",
    ):
        assert bench.post("sql", sql=sql).status_code == 400
        assert bench.post("export_query", sql=sql, format="csv").status_code == 400
    assert (rows("select name from products"), Path("other.db").exists()) == ([("Lamp",)], False)
    endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select {} from n"
    assert bench.ask("sql", sql=endless.format("i"))["more"]
    monkeypatch.setattr(stored, "SQL_SECONDS", 0.05)
    assert "stopped after 0.05 s" in bench.post("sql", sql=endless.format("count(*)")).json()["error"]
    assert "stopped after 0.3 s" in bench.post("export_query", sql=endless.format("i"), format="csv").json()["error"]


@pytest.mark.parametrize(("file", "changes"), [("goods.odl", RENAME), ("rules/sites.toml", SYNONYM)])
def test_a_file_changed_on_disk_is_not_overwritten_unseen(start, file, changes):
    Repository("rules").teach([], ontology="goods.ttl", schema="goods.odl")
    bench = start()
    bench.act("change", changes=changes)
    seen = bench.ask("state")["revision"]
    theirs = "// mine\n" + SCHEMA if file == "goods.odl" else "# mine\n"
    save(file, theirs)
    refused = bench.post("save", revision=seen)
    assert (refused.status_code, "changed on disk" in refused.text, Path(file).read_text()) == (409, True, theirs)
    assert len(Repository("rules").lessons()) == 1
    bench.act("save")
    assert "mine" in Path(file).read_text()
    assert "cost" in Path(file).read_text() or "Tarifa" in Repository("rules").lessons()[1].text


def test_a_correction_of_a_page_that_has_changed_is_refused(start):
    bench = start(save("a.html", table("Lamp|7")))
    page = bench.ask("page", page=bench.pages[0])
    save("a.html", table("Desk|9") + table("Lamp|7"))
    said = {"page": page["name"], "digest": page["digest"], "changes": [{"type": "Discard", "table": "1"}]}
    assert bench.post("change", revision=bench.ask("state")["revision"], **said).status_code == 409


def test_a_malformed_request_gets_a_plain_error(start):
    bench = start()
    assert bench.http.post("api/state", content="{").json() == {"error": "the request is not JSON"}
    for view, said in [
        ("page", {}),
        ("page", {"page": 3}),
        ("rows", {"table": 'products"; --'}),
        ("change", {"revision": 1, "changes": [{"type": "Nonsense"}]}),
        ("change", {"revision": 1, "changes": []}),
        ("open_page", {"location": "ftp://shop.example/a"}),
        ("export_objects", {"format": "doc"}),
    ]:
        assert bench.post(view, **said).status_code == 400


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_the_command_prints_its_address_and_stops_on_ctrl_c():
    process = commands.start("workbench", save("a.html", table("Lamp|7")), *MODEL, "--no-browser")
    try:
        address = process.stdout.readline().strip()
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:
            revision = http.post("api/state").json()["revision"]
            assert http.post("api/change", json={"revision": revision, "changes": RENAME}).status_code == 200
        taken = ontoload("workbench", *MODEL, "--no-browser", "--port", urlsplit(address).port)
        assert (taken.code, "is taken" in taken.err) == (2, True)
    finally:
        process.send_signal(signal.SIGINT)
        ran = commands.finish(process)
    assert (ran.code, "not saved: Rename Product.price to cost" in ran.err) == (0, True)


def test_the_command_says_what_is_missing(monkeypatch):
    assert "no such file" in ontoload("workbench", "nowhere.html", "--no-browser").err
    monkeypatch.setattr("loader.cli.workbench.find_spec", lambda name: None)
    assert "pip install '.[workbench]'" in ontoload("workbench").err
