from decimal import Decimal
from pathlib import Path

import pytest

import loader
from tests.commands import save, table


@pytest.fixture
def model():
    return loader.read_model(Path("goods.ttl"), Path("goods.odl"))


def page(name, *records):
    return loader.Html(table(*records), source=name)


def test_extract_takes_an_iterator_as_it_comes(model):
    pages = iter([page("a", "Rope|4.50", "Hook|1"), loader.Html(table("Café|2", "Nail|3").encode("cp1252"))])
    objects = loader.extract(pages, model)
    assert next(objects)["values"] == {"name": "Rope", "price": Decimal("4.50")}
    assert [found["values"]["name"] for found in loader.extract(pages, model)] == ["Café", "Nail"]


def test_a_source_that_fails_raises_unless_a_function_hears_of_it(model):
    sources = ["missing.html", Path(save("a.html", table("Rope|1", "Hook|2")))]
    failures = []
    assert len(list(loader.extract(sources, model, failed=failures.append))) == 2
    assert [one.file for one in failures] == ["missing.html"]
    with pytest.raises(loader.SourceError, match=r"missing\.html"):
        list(loader.extract(sources, model))


@pytest.mark.parametrize("given", [table("Rope|1"), b"<p>", [b"<p>"], [None]], ids=repr)
def test_a_page_is_not_taken_for_a_path(model, given):
    with pytest.raises(loader.UsageError, match=r"Html\(content\)"):
        loader.load(given, model, "x.db")


def test_a_source_takes_a_path_and_its_values_are_text(model):
    path = Path(save("a.html", table("Rope|1", "Hook|2")))
    assert next(loader.extract(loader.Source(path, values={"stock": "4"}), model))["values"]["stock"] == 4
    with pytest.raises(loader.UsageError, match="stock as a string"):
        next(loader.extract(loader.Source(path, values={"stock": 4}), model))


def test_pages_in_memory_are_reloaded_and_forgotten_by_name(model, db, prices):
    url = "https://ann:hunter2@shop.example/?token=hunter2"
    loader.load([page("a", "Rope|1", "Hook|2"), loader.Html(table("Nail|3", "Lamp|4"), url=url)], model, db)
    heard = []
    pages = (page("a", f"Rope|{price}", "Hook|2") for price in (5, 6))
    summary = loader.load(pages, model, db, report=heard.append)
    assert ([report.outcome for report in heard], summary.changes["products"].changed) == (["loaded"] * 2, 1)
    assert "hunter2" not in repr(loader.query("select * from ontoload_sources", db))
    loader.forget(url, db)
    assert prices() == {"Rope": 6, "Hook": 2}
    loader.forget("a", db)
    assert prices() == {}


def test_a_page_that_changes_and_changes_back_in_one_run(model, db, prices):
    loader.load(page("a", "Rope|1", "Hook|2"), model, db)
    loader.load((page("a", f"Rope|{price}", "Hook|2") for price in (5, 1)), model, db)
    assert prices()["Rope"] == 1


def test_a_fault_in_the_callers_iterator_loses_no_page(model, db, prices):
    def pages():
        yield page("a", "Rope|1", "Hook|2")
        raise ConnectionError

    with pytest.raises(ConnectionError):
        loader.load(pages(), model, db)
    assert prices() == {"Rope": 1, "Hook": 2}


def test_a_page_that_changes_after_a_broken_run_is_the_later_word(model, db, prices):
    def broken():
        yield from (page(name, "Rope|1", "Hook|2") for name in "ac")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        loader.load(broken(), model, db)
    pages = [page("a", "Rope|1", "Hook|2"), page("c", "Rope|3", "Hook|2"), page("d", "Hook|4", "Nail|1")]
    loader.load(pages, model, db)
    assert prices() == {"Rope": 3, "Hook": 4, "Nail": 1}


def test_query_and_migrate_take_paths(model, workplace):
    loader.load(page("a", "Rope|1", "Hook|2"), model, workplace / "x.db")
    assert loader.query("select 1 as n, 2 as n", workplace / "x.db") == [{"n": 1, "n_2": 2}]
    assert loader.migrate(model, workplace / "x.db").steps == []


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"model": "goods.ttl"}, "model takes what read_model"),
        ({"options": {"locale": "es"}}, "options takes an Options"),
        ({"model": None}, "model takes what read_model"),
        ({"report": []}, "report takes a function"),
        ({"db_schema": 1}, "db_schema takes a string"),
        ({"policy": {"force": True}}, "policy takes a Policy"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(wrong, words):
    with pytest.raises(loader.UsageError, match=words):
        loader.load("a.html", db="a.db", **{"model": loader.read_model("goods.ttl", "goods.odl")} | wrong)
