"""For tests of the commands: a small model, pages for it, and the command run here or as a process."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from loader.cli import main
from tests.webserver import WebServer

ONTOLOGY = """\
@prefix :     <urn:goods#> .
@prefix owl:  <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

:Product a owl:Class ; rdfs:label "product" .
:name a owl:DatatypeProperty ; rdfs:label "name" .
:price a owl:DatatypeProperty ; rdfs:label "price", "preço" .
:stock a owl:DatatypeProperty ; rdfs:label "stock" .
:colour a owl:DatatypeProperty ; rdfs:label "colour" .
"""
SCHEMA = """\
class Product (extent products key name) {
    attribute string name;
    attribute decimal price;
    attribute long stock;
    attribute string colour;
    attribute string shop;  // concept: none
};
"""
MODEL = ("--ontology", "goods.ttl", "--schema", "goods.odl")
COMMAND = (sys.executable, "-m", "loader")
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def ontoload(*arguments):
    """Run the command in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = main(list(map(str, arguments)))
    assert "a fault in ontoload" not in err.getvalue()
    return Ran(code, out.getvalue(), err.getvalue())


def start(*arguments, **how):
    """Start the command as a process that leads a group of its own."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    usual = {**pipes, "encoding": "utf-8", "env": ENVIRONMENT, "start_new_session": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **usual | how)


def finish(process, piped=None):
    out, err = process.communicate(piped, timeout=120)
    assert "Traceback" not in (err or "")
    assert "a fault in ontoload" not in (err or "")
    return Ran(process.returncode, out, err)


def table(*records, header="Product|Price", after=""):
    """A page. Each record is its cells, with bars between them."""
    rows = "".join(f"<tr><td>{record.replace('|', '<td>')}" for record in records)
    return f"<table><tr><th>{header.replace('|', '<th>')}{rows}</table>{after}"


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """The working folder, which holds the model."""
    monkeypatch.chdir(tmp_path)
    save("goods.ttl", ONTOLOGY)
    save("goods.odl", SCHEMA)
    return tmp_path.resolve()


@pytest.fixture
def load(db):
    return lambda *arguments: ontoload("load", *MODEL, "--db", db, "--delay", "0", "--retries", "0", *arguments)


@pytest.fixture
def prices(rows):
    return lambda: dict(rows("select name, price from products"))


@pytest.fixture
def site():
    with WebServer() as server:
        yield server
