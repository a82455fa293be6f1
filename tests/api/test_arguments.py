"""Arguments of the wrong type are refused by name, at the call."""

from dataclasses import fields
from datetime import date
from pathlib import Path

import pytest

import loader
from loader import tools
from tests.commands import table, workplace

__all__ = ["workplace"]

PAGE = loader.Html(table("Rope|1", "Hook|2"), source="a")
MADE = {
    **{kind: {} for kind in (loader.Policy, loader.Options, loader.Follow, loader.FetchOptions, loader.Limits)},
    loader.Source: {"location": "a.html"},
    loader.Html: {"content": "<p>"},
    tools.FieldIs: {"table": "1", "field": 0, "attribute": "name"},
    tools.ClassIs: {"table": "1", "name": "Product"},
    tools.Discard: {"table": "1"},
    tools.Restore: {"table": "1"},
    tools.HeaderIs: {"table": "1", "row": 0},
    tools.LocaleIs: {"locale": "es"},
    tools.SameObject: {"name": "Product", "key": ["a"], "same_as": ["b"]},
    tools.AddTerm: {"kind": "synonym", "concept": "price", "text": "cost"},
}


@pytest.fixture
def model():
    return loader.read_model("goods.ttl", "goods.odl")


@pytest.mark.parametrize("kind", MADE)
def test_every_field_is_checked(kind):
    for field in fields(kind):
        with pytest.raises(loader.UsageError, match=rf"^({field.name}|Html) takes .*, not (an )?object$"):
            kind(**MADE[kind] | {field.name: object()})


@pytest.mark.parametrize(
    ("kind", "wrong", "words"),
    [
        (loader.Policy, {"priority": "5"}, "priority takes a whole number, not a str"),
        (loader.Policy, {"priority": 1.5}, "priority takes a whole number, not a float"),
        (loader.Policy, {"priority": True}, "priority takes a whole number, not a bool"),
        (loader.Policy, {"dry_run": "no"}, "dry_run takes True or False, not a str"),
        (loader.Options, {"follow": True}, "follow takes a Follow or None, not a bool"),
        (loader.Options, {"values": {1: "a"}}, "values takes strings as keys, not an int"),
        (loader.FetchOptions, {"headers": {"Cookie": b"hunter2"}}, "the value of Cookie as a string, not a bytes$"),
        (loader.Limits, {"cells": float("inf")}, "cells takes a whole number"),
        (loader.Source, {"priority": 10**30}, "up to nine digits"),
        (tools.Discard, {"table": 2.10}, "table takes a string, not a float"),
        (tools.AddTerm, {"kind": "alias"}, "no kind of term 'alias'"),
    ],
)
def test_the_message_says_what_was_expected(kind, wrong, words):
    with pytest.raises(loader.UsageError, match=words):
        kind(**MADE[kind] | wrong)


def test_what_has_one_meaning_is_converted():
    assert repr(loader.FetchOptions(max_bytes=1e6).max_bytes) == "1000000"
    assert loader.Html("<p>", source=Path("a.html")).name == "a.html"
    assert tools.Discard(2) == tools.Discard("2")


def test_a_date_labels_a_snapshot(model):
    loader.load(PAGE, model, "a.db", policy=loader.Policy(snapshot=date(2027, 1, 4)))
    assert loader.forget("a", "a.db", snapshot=date(2027, 1, 4)).sources == [("a", "2027-01-04")]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda model: loader.read_model("goods.ttl", ["goods.odl"]), "schema"),
        (lambda model: loader.read_model("goods.ttl", "goods.odl", limits={"ontology": 1}), "limits"),
        (lambda model: loader.read_list(None), "path"),
        (lambda model: loader.load(None, model, "a.db"), "sources"),
        (lambda model: loader.load(PAGE, model, None), "db"),
        (lambda model: loader.explain(PAGE, None), "model"),
        (lambda model: loader.tables(PAGE, failed=[]), "failed"),
        (lambda model: loader.query(b"select 1", "a.db"), "sql"),
        (lambda model: loader.forget(PAGE, "a.db"), "sources"),
        (lambda model: loader.forget("a", "a.db", all_snapshots="no"), "all_snapshots"),
        (lambda model: loader.migrate(model, "a.db", apply="no"), "apply"),
        (lambda model: loader.migrate(model, "a.db", renames=["a=b"]), "renames"),
        (lambda model: loader.migrate(model, "a.db", drop=[1]), "drop"),
        (lambda model: tools.PageView("<p>", model), "html"),
        (lambda model: tools.Resource("a.html"), "source"),
    ],
)
def test_a_function_names_its_wrong_argument(model, call, name):
    loader.load(PAGE, model, "a.db")
    with pytest.raises(loader.UsageError, match=f"^{name} takes"):
        call(model)
    assert len(loader.query("select * from products", "a.db")) == 2
