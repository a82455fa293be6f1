"""The public API is what its checked-in listing and the manual say."""

import ast
import re
import subprocess
import sys
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import loader
from loader import tools
from tests.api.listing import FILE, MANUAL, listing, promised_attributes


def test_names_signatures_and_fields_are_those_of_the_listing():
    advice = "nothing may be taken away or changed; after an addition, run python -m tests.api.listing"
    assert listing().splitlines() == FILE.read_text(encoding="utf-8").splitlines(), advice


def test_the_manual_has_every_name_and_argument():
    said = set(
        re.findall(r"\w+", MANUAL.read_text(encoding="utf-8") + MANUAL.with_name("limits.md").read_text("utf-8"))
    )
    listed = re.sub(r"=[^,)\n]*|__version__|< Exception", "", listing())
    assert set(re.findall(r"\w+", listed)) - said == set()


def test_returned_objects_have_the_attributes_promised(tmp_path):
    db, file, model = tmp_path / "a.db", tmp_path / "a.html", loader.read_model("hotels", "hotels")
    rows = "<tr><td>Sol<td>3 Pier Road<td>4<td>old<tr><td>Mar<td>8 Dune Street<td>many<td>old"
    rows += "<tr><td>Luz<td>1 Hill Road<td>3<td>new"
    file.write_text(f"<table><tr><th>Hotel<th>Address<th>Stars<th>Remarks{rows}</table>")
    (resource,) = tools.Resource.find(file)
    (page,) = resource.pages()
    view, database, reports = tools.PageView(page.html, model), tools.Database(db), []
    summary, hotel = loader.load(file, model, db, report=reports.append), model.entities["Hotel"]
    taught = tools.Repository(tmp_path / "rules").teach([], ontology="hotels", schema="hotels")
    preview = tools.Repository(tmp_path / "rules").preview(tools.Discard("1", record="Sol"), source=file)
    sol, _, luz = (one.values for one in view.extraction.objects)
    renamed = sol | {"stars": luz["stars"]}
    found = [
        next(tools.review_pages(file, model)),
        preview, preview.differences[0], loader.status(db)[0],
        tools.merges([view.extraction.objects[0], replace(view.extraction.objects[2], values=renamed)], model)[0],
        resource, page, page.html, model, summary, summary.changes["hotels"], reports[0], loader.draft(file),
        tools.PageView(loader.Html("<p>\xe9".encode("cp1252")), model).extraction.notices[0],
        view.extraction, view.extraction.objects[0], view.extraction.objects[0].values["name"],
        view.extraction.rejects[0], view.records("1")[0], view.draw(), hotel, hotel.attributes[0],
        hotel.relationships[0], hotel.meaning, model.entities["City"].meaning.values[0], taught, taught.lessons[0],
        tools.suggest(file, model)[0], database, database.tables()[0], database.select("select 1"),
        database.runs()[0], database.history()[0], origin := database.origins("hotels", 1, "stars")[0],
        database.find("hotels", 1, "stars", origin, page, model), loader.migrate(model, db), loader.forget(file, db),
    ]  # fmt: skip
    promised = promised_attributes()
    assert sorted(type(one).__name__ for one in found) == sorted(promised)
    for one in found:
        attrgetter(*promised[type(one).__name__])(one)
    attrgetter("tables", "text", "encoding", "title")(view)
    attrgetter("ontology", "imports", "schema", "odl")(tools.ModelFiles("hotels", "hotels"))


def test_the_workbench_and_the_command_name_only_what_is_public():
    """import-linter sees imports, and not `loader.store` reached as an attribute."""
    paths = (path for name in ("workbench", "cli") for path in Path(loader.__file__).with_name(name).rglob("*.py"))
    nodes = [
        node for path in paths for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Attribute)
    ]
    for name, module in (("loader", loader), ("tools", tools)):
        assert set() < {node.attr for node in nodes if getattr(node.value, "id", None) == name} <= set(module.__all__)


def test_help_imports_no_stage():
    script = "import sys, loader.cli, loader.tools; loader.cli.main([]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "loader.cli.arguments" in modules
    assert {"loader.api", "loader.store", "loader.sources", "loader.values", "loader.model"}.isdisjoint(modules)
