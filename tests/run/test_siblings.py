"""Pages that are judged together: records that shift along a list, and drift that no one page can show."""

import zipfile

import pytest

from tests.commands import SCHEMA, ontoload, save, table
from tests.run.test_follow import linked, onward
from tests.webserver import Reply

NAMES = ["Quay Rope", "Quay Hook", "Quay Nail", "Quay Lamp"]


def pages_of(numbers, size=10, header="Product|Price|Stock"):
    records = [f"Item {number}|{number}.50|{number}" for number in numbers]
    return [table(*records[start : start + size], header=header) for start in range(0, len(records), size)]


@pytest.fixture
def load_pages(site, load):
    """Loads pages as a followed list, as URLs, as a folder or as an archive."""

    def run(pages, kind="list", *options, session=""):
        paths = ["/list", *(f"/list?page={number}{session}" for number in range(2, len(pages) + 1))]
        if kind == "folder":
            return load(*(save(f"pages/{number}.html", page) for number, page in enumerate(pages)), *options)
        if kind == "archive":
            with zipfile.ZipFile("pages.zip", "w") as archive:
                for number, page in enumerate(pages):
                    archive.writestr(f"{number}.html", page)
            return load("pages.zip", *options)
        for number, page in enumerate(pages):
            link = "".join(map(onward, paths[number + 1 :][:1]))
            site.route(paths[number], page if isinstance(page, Reply) else page + link)
        return load(*([site.url("/list"), "--follow"] if kind == "list" else map(site.url, paths)), *options)

    return run


@pytest.fixture
def stocks(rows):
    return lambda: [stock for (stock,) in rows("select stock from products order by price")]


@pytest.mark.parametrize("kind", ["list", "urls", "folder", "archive"])
def test_records_may_shift_from_page_to_page(load_pages, rows, stocks, kind):
    load_pages(pages_of(range(20, 51)), kind)
    # It grows at the top; it drops as many as it gains; it drops from the top.
    for numbers in (range(10, 51), range(41), range(7, 48), range(8, 49)):
        before = set(stocks())
        ran = load_pages(pages_of(numbers), kind, "--json")
        assert (ran.code, ran.err, stocks()) == (0, "", list(numbers))
        latest = "run_id = (select max(id) from ontoload_runs)"
        assert rows(f"select count(distinct row_id) from ontoload_history where {latest}") == [
            (len(before ^ set(numbers)),)
        ]


def test_the_last_page_of_a_list_may_pass_its_records_back(load_pages, stocks):
    load_pages(pages_of(range(30)))
    assert (load_pages(pages_of(range(8, 30))).code, stocks()) == (0, list(range(8, 30)))
    assert (load_pages([*pages_of(range(10, 30)), "<p>No results"]).code, stocks()) == (0, list(range(10, 30)))


@pytest.mark.parametrize("kind", ["list", "folder"])
def test_a_page_that_only_loses_its_records_is_refused(load_pages, stocks, kind):
    first, second, third = pages_of(range(30))
    load_pages([first, second, third], kind)
    for pages in ([first, *pages_of(range(90, 100)), third], pages_of(range(100, 130))):
        assert (load_pages(pages, kind).code, stocks()) == (1, list(range(30)))


def test_a_file_may_not_shrink_because_another_has_its_records_too(load_pages):
    load_pages([*pages_of(range(10)), *pages_of(range(10))], "folder")
    assert load_pages([*pages_of(range(2)), *pages_of(range(11), size=11)], "folder").code == 1


def test_records_that_shift_to_a_page_that_is_down_stay(load_pages, stocks):
    load_pages(pages_of(range(10, 40)))
    assert load_pages([*pages_of(range(20)), Reply(status=503)]).code == 1
    assert stocks() == list(range(10, 40))
    assert (load_pages(pages_of(range(40))).code, stocks()) == (0, list(range(40)))


def test_a_value_that_left_a_page_with_its_records_has_not_drifted(load_pages, stocks):
    unstocked = pages_of(range(10), header="Product|Price|Qx")
    load_pages(pages_of(range(10, 30)))
    assert (load_pages([*unstocked, *pages_of(range(10, 30))]).code, stocks()) == (0, [None] * 10 + list(range(10, 30)))


@pytest.mark.parametrize("step", [2, 10])
def test_drifted_values_stay_while_their_records_shift(db, load_pages, rows, stocks, step):
    load_pages(pages_of(range(30, 62)))
    for day in (1, 2, 2, 3):
        ran = load_pages(pages_of(range(30 - day * step, 61), header="Product|Price|Qx"))
        assert (ran.code, stocks()) == (1, [None] * day * step + list(range(30, 61)))
        assert rows("select count(*) from ontoload_conflicts") == [(0,)]
    ran = load_pages(pages_of(range(30 - 3 * step, 60)))
    assert (ran.code, stocks()) == (0, list(range(30 - 3 * step, 60)))
    assert ontoload("status", "--db", db).code == 0


def detail(name, label="Stock"):
    return f"<h1>{name}</h1><dl><dt>{label}<dd>{NAMES.index(name) + 1}<dt>Colour<dd>red<dt>Price<dd>1</dl>"


@pytest.mark.parametrize("snapshots", [False, True])
@pytest.mark.parametrize("kind", ["details", "urls", "folder", "archive"])
def test_pages_of_one_record_drift_together(site, load, load_pages, rows, kind, snapshots):
    days = iter("abcdefg")

    def run(labels, *options):
        pages = [detail(name, label) for name, label in zip(NAMES, labels, strict=True)]
        options += ("--snapshot", next(days)) * snapshots
        if kind != "details":
            return load_pages(pages, kind, *options)
        records = (linked(name, to=site.route(f"/item/{number}", pages[number])) for number, name in enumerate(NAMES))
        return load(site.route("/list", table(*records)), "--follow", *options)

    assert run(["Stock"] * 4).code == 0
    for _ in range(2):
        ran = run(["Qx"] * 4)
        assert (ran.code, ran.err.count("Product.stock"), rows("select count(stock) from products")) == (1, 4, [(4,)])
    assert run(["Stock"] * 4).code == 0
    assert run(["Qx", "Qx", "Qx", "Stock"]).code == 0
    assert rows("select count(stock) from products") == [(4 if snapshots else 1,)]


def test_a_list_with_no_key_may_shrink_under_a_session_of_an_unknown_name(load_pages, stocks):
    save("goods.odl", SCHEMA.replace(" key name", ""))
    for day, count in enumerate([50, 32, 32]):
        ran = load_pages(pages_of(range(count)), session=f"&visit={day}")
        assert (ran.code, stocks()) == (0, list(range(count)))


def test_a_drifted_reference_stays_while_its_record_shifts(db, rows):
    schema = """class Product (extent products key name) {
        attribute string name; attribute decimal price; attribute set<string> tags; relationship Maker maker;
    };
    class Maker (extent makers key name) { attribute string name; };"""

    def run(start, header):
        records = [f"Item {number}|{number}.50|red, t{number}|Acme {number % 2}" for number in range(start, 22)]
        for page, first in enumerate(range(0, len(records), 4)):
            save(f"pages/{page}.html", table(*records[first : first + 4], header=f"Product|Price|{header}"))
        return ontoload("load", "pages", "--schema", save("makers.odl", schema), "--db", db).code

    kept = "select p.id, m.name, value from products p join makers m on m.id = maker_id, products_tags"
    kept += " where products_id = p.id order by 1, 3"
    assert run(10, "Tags|Maker") == 0
    before = rows(kept)
    assert [run(start, "Qx|Qy") for start in (8, 4, 4)] == [1, 1, 1]
    assert (len(before), rows(kept)) == (24, before)
    rekeyed = save("rekeyed.odl", schema.replace("products key name", "products key (name, price)"))
    assert ontoload("migrate", "--schema", rekeyed, "--db", db, "--apply").code == 2  # it would lose them
    assert rows(kept) == before
