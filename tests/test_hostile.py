"""Pages that would cost too much are refused by a named limit, under a cap on memory and time, and the rest load."""

import sys

import pytest

import loader
from tests.commands import MODEL, finish, ontoload, save, start, table, workplace

__all__ = ["workplace"]

GOOD = table("Lamp|4")
HEAD = "<table><tr><th>Product<th>Price"
REFUSED = {
    "nested": ("<div>" * 80_000, "depth"),
    "nested-and-closed": ("<span><div></span>" * 40_000 + "</div>" * 40_000, "depth"),
    "reopened": ("".join(f"<p><font id={number}>x" for number in range(8000)), "depth"),
    "attributes": (f"<div {' '.join(f'a{number}' for number in range(100_000))}>", "depth"),
    "tables-in-tables": ("<table><tr><td>" * 150, "depth"),
    "tables": ("<table></table>" * 30_000, "tables"),
    "spans": (HEAD + "<tr><td colspan=1000 rowspan=65534>x" + "<tr>" * 65_534, "cells"),
    "long-cell": (HEAD + "<tr><td>Lamp<td>" + "1, " * 400_000, "text"),
    "styles": (
        f"<style>{''.join(f'td.a>b{number} td{{display:block}}' for number in range(6000))}</style><p class=a>{GOOD}",
        "styles",
    ),
}
READ = {
    "unclosed-in-each-row": HEAD + "".join(f"<tr><td><font size=2>N{n}<td><b><span>4" for n in range(6000)),
    "unclosed-in-each-item": "<ul>" + "<li><span><a href=x>Link" * 12_000 + f"</ul>{GOOD}",
    "titles": "".join(f"<h{number % 6 + 1}>Part {number}</h{number % 6 + 1}>" for number in range(10_000)) + GOOD,
    "foreign-tables": table("Rovers|3", header="Team|Points") * 10_000 + GOOD,
    "many-lines": HEAD + "<th>Notes<tr><td>Lamp<td>4<td>" + "Stock: 1<br>" * 50_000,
}


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (100, 100))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_is_refused_by_name_or_read_and_the_rest_load():
    for name, html in ({name: html for name, (html, _) in REFUSED.items()} | READ).items():
        save(f"pages/{name}.html", html)
    ran = finish(start("load", "pages", *MODEL, "--jobs", "1", "--json", preexec_fn=capped))
    failures = {one["source"][len("pages/") : -len(".html")]: one["reason"] for one in ran.json["failures"]}
    assert (ran.code, failures.keys()) == (1, REFUSED.keys())
    for name, (_, limit) in REFUSED.items():
        assert f"--limit {limit}=" in failures[name]
    assert ran.json["objects"] == {"Product": 6004}


@pytest.mark.parametrize(
    ("limit", "page"),
    [
        ("depth=150", "<div>" * 200 + GOOD),
        ("tables=1", GOOD + "<table></table>"),
        ("cells=3", GOOD),
        ("text=5", GOOD),
        ("styles=1", "<style>td {font-size: 1em} tr td {display: table-cell}</style>" + GOOD),
    ],
)
def test_a_limit_can_be_set(limit, page):
    extract = ("extract", save("a.html", page), *MODEL)
    assert f"past the limit {limit};" in ontoload(*extract, "--limit", limit).err
    assert len(ontoload(*extract, "--limit", f"{limit}000").lines) == 1


def test_slow_matches_add_up():
    save("slow.ttl", '<urn:goods#colour> <https://ontoload.example/vocab#pattern> "(a|aa)+" .')
    cells = (f"N{number}|4|{'a' * 22}b{number}" for number in range(500))
    pages = save("a.html", table(*cells, header="Product|Price|")), save("b.html", GOOD)
    ran = ontoload("extract", *pages, *MODEL, "--ontology", "slow.ttl", "--limit", "pattern=0.05")
    assert ran.code == 1 and "(a|aa)+" in ran.err and "--limit pattern=" in ran.err
    assert [one["source"] for one in ran.lines] == ["b.html"]


def test_an_ontology_past_its_limit_stops_the_run():
    ran = ontoload("extract", save("a.html", GOOD), *MODEL, "--limit", "ontology=0.0001")
    assert ran.code == 2 and "goods.ttl" in ran.err and "--limit ontology=" in ran.err


@pytest.mark.parametrize(
    ("limit", "message"),
    [("dept=3", "there are depth, tables"), ("depth=x", "whole number"), ("depth=0", "more than 0")],
)
def test_a_bad_limit_says_why(limit, message):
    ran = ontoload("tables", save("a.html", GOOD), "--limit", limit)
    assert ran.code == 2 and message in ran.err


@pytest.mark.parametrize("command", [("tables",), ("explain", *MODEL), ("extract", *MODEL, "--format", "csv")])
def test_escapes_in_cells_never_reach_the_terminal(command):
    ran = ontoload(
        *command, save("a.html", table("La\x1b[2Jmp\x07\x9b1m|4\x1b]0;x\x07", header="Product\x1b[1m|Price"))
    )
    assert ran.code == 0 and "4]0;x" in ran.out + ran.err
    assert not {"\x1b", "\x07", "\x9b"} & set(ran.out + ran.err)


def test_limits_are_options_in_python_too():
    options = loader.Options(limits=loader.Limits(tables=1))
    with pytest.raises(loader.SourceError, match="tables=1"):
        list(loader.tables(loader.Html(GOOD * 2), options=options))
