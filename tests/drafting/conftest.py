import json
from pathlib import Path
from typing import NamedTuple

import pytest

from loader import read_model
from loader.model import Model
from tests.commands import ontoload, save


class Drafted(NamedTuple):
    """A draft of some pages, as the command wrote it."""

    pages: list[str]
    options: list[str]  # that name its two files, and any given ontology
    model: Model
    ontology: str
    schema: str
    notes: str

    def records(self, entity=None, page=None):
        """What `extract` gives for the drafted pages, or for another."""
        ran = ontoload("extract", *([save("next.html", page)] if page else self.pages), *self.options)
        assert ran.code == 0
        found = map(json.loads, ran.out.splitlines())
        return [one["values"] for one in found if entity in (None, one["class"])]

    def types(self, entity):
        return {one.name: str(one.type.kind) for one in self.model.entities[entity].attributes}

    def meaning(self, entity, name):
        return self.model.entities[entity].members[name].meaning


@pytest.fixture
def draft(tmp_path, monkeypatch):
    """`draft(page, ...)` takes HTML, or the path of a page. Every draft must pass `check` with no fault."""
    monkeypatch.chdir(tmp_path)

    def run(*pages, ontology=None):
        names = [str(page) if isinstance(page, Path) else save(f"p{at}.html", page) for at, page in enumerate(pages)]
        given = ["--ontology", ontology] if ontology else []
        ran = ontoload("draft", *names, "--out", "model", "--overwrite", *given)
        assert ran.code == 0, ran.err
        files = Path("model/ontology.ttl"), Path("model/schema.odl")
        options = [*given, "--ontology", str(files[0]), "--schema", str(files[1])]
        assert ontoload("check", *options, "--ddl").code == 0
        model = read_model([*given[1:], files[0]], files[1])
        assert model.warnings == ()
        return Drafted(names, options, model, *(file.read_text(encoding="utf-8") for file in files), ran.err)

    return run
