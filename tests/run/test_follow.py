from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from loader.page.pagination import next_pages
from tests.commands import MODEL, SCHEMA, ontoload, save, table
from tests.webserver import Reply, WebServer, redirect


def linked(name, price=1, to=None):
    return f'<a href="{to or f"/item/{name}"}">{name}</a>|{price}'


def onward(path):
    return f'<p><a href="{path}">Next</a>'


def details(title, stock):
    body = f"<h1>{title}</h1><dl><dt>Stock<dd>{stock}<dt>Colour<dd>red</dl>"
    return Reply(body, headers={"ETag": f'"{stock}"'})


def extracted(*arguments):
    ran = ontoload("extract", *MODEL, "--follow", "--delay", "0", *arguments)
    return ran, [line["values"] for line in ran.lines]


@pytest.fixture
def shop(site):
    """Two pages of a list, and a detail page for each record."""
    for stock, name in enumerate(["Rope", "Hook", "Nail", "Lamp"], 1):
        site.route(f"/item/{name}", details(name, stock))
    site.route("/list?page=2", table(linked("Nail"), linked("Lamp")))
    return site.route("/list", table(linked("Rope"), linked("Hook"), after=onward("?page=2")))


@pytest.fixture
def stocks(rows):
    return lambda: dict(rows("select name, stock from products"))


ALL = {"Rope": 1, "Hook": 2, "Nail": 3, "Lamp": 4}


def test_details_merge_into_the_row_that_linked_to_them(site, shop, load, stocks):
    site.route("/item/Rope", details("Our best rope, now on sale", 1))
    assert load(shop, "--follow").code == 0
    assert stocks() == ALL
    assert sorted(site.paths) == sorted({"/robots.txt", *site.routes})


def test_a_second_run_downloads_only_lists_and_changed_details(site, shop, load, stocks):
    load(shop, "--follow")
    site.route("/item/Hook", details("Hook", 20))
    site.requests.clear()
    ran = load(shop, "--follow", "--json")
    assert ran.json["sources"] == {"seen": 6, "loaded": 1, "unchanged": 5, "failed": 0}
    assert [request.headers["If-None-Match"] for request in site.requests[3:]] == ['"2"', '"4"', '"3"', '"1"']
    assert stocks() == ALL | {"Hook": 20}


def test_a_missing_detail_page_fails_alone_and_withdraws_nothing(site, shop, load, stocks):
    load(shop, "--follow")
    del site.routes["/item/Hook"]
    site.route("/item/Nail", redirect("/list"))
    ran = load(shop, "--follow")
    assert ran.code == 1
    assert "/item/Hook: the server answered HTTP 404" in ran.err
    assert "/item/Nail: it redirects to the list" in ran.err
    assert stocks() == ALL


def test_a_record_that_leaves_the_list_takes_its_details_with_it(site, shop, load, stocks):
    load(shop, "--follow")
    assert load(shop, "--follow").code == 0
    site.route("/list", table(linked("Rope"), linked("Hook"), linked("Nail")))
    assert load(shop).code == 0
    assert stocks() == ALL  # only a run that follows links can know
    ran = load(shop, "--follow", "--json")
    assert (ran.code, ran.json["changes"]["products"]["withdrawn"]) == (0, 1)
    assert "no longer leads to" in ran.err
    assert stocks() == {"Rope": 1, "Hook": 2, "Nail": 3}


@pytest.mark.parametrize("reply", [Reply(status=503), Reply("<h1>Back soon</h1>")], ids=["error", "no objects"])
def test_a_list_that_fails_withdraws_none_of_its_details(site, shop, load, stocks, reply):
    load(shop, "--follow")
    site.route("/list?page=2", reply)
    assert load(shop, "--follow").code == 1
    assert stocks() == ALL


def test_a_lost_next_link_cannot_withdraw_most_of_a_site(site, load, prices):
    site.route("/2", table(*(f"Item {letter}|1" for letter in "ABCDEFGHIJ")))
    url = site.route("/1", table("Rope|1", "Hook|2", after=onward("/2")), table("Rope|1", "Hook|2"))
    load(url, "--follow")
    ran = load(url, "--follow")
    assert (ran.code, len(prices())) == (1, 12)
    assert "10 of its 12 objects" in ran.err
    assert (load(url, "--follow", "--allow-withdrawal").code, len(prices())) == (0, 2)


@pytest.mark.parametrize(("bound", "value"), [("--max-pages", 2), ("--max-depth", 0)])
def test_a_bound_fails_the_run_and_withdraws_nothing(shop, load, stocks, bound, value):
    load(shop, "--follow")
    ran = load(shop, "--follow", bound, value)
    assert (ran.code, ran.err.count(f"past {bound}")) == (1, 1)
    assert stocks() == ALL


def test_forgetting_a_list_forgets_what_was_followed(shop, db, load, rows):
    load(shop, "--follow")
    assert ontoload("forget", f"{shop}*", "--db", db).code == 2
    assert ontoload("forget", shop, "--db", db).out.count("forgot") == 6
    assert rows("select * from products") == []


def test_next_pages_count_towards_the_pages_and_not_the_depth(site):
    for page in range(9):
        site.route(f"/{page}", table(f"Item {page}|1", "Rope|2", after=onward(f"/{page + 1}") * (page < 8)))
    ran, _ = extracted(site.url("/0"), "--max-pages", "2")
    assert (ran.code, site.paths) == (1, ["/robots.txt", "/0", "/1", "/2"])
    assert "/3: this and any later pages lie past --max-pages" in ran.err
    ran, values = extracted(site.url("/0"), "--max-depth", "1")
    assert (ran.code, len(values)) == (0, 18)


def test_a_page_that_records_share_is_read_for_none(site):
    site.route("/offers", details("Offers", 9))
    site.route("/2", table(linked("Nail", to="/offers#nail"), "Lamp|1"))
    ran, values = extracted(site.route("/1", table(linked("Rope", to="/offers"), "Hook|1", after=onward("/2"))))
    assert len(values) == 4
    assert "/offers" not in site.paths
    assert "several records share" in ran.err


def test_a_list_under_a_second_address_is_read_once(site):
    first = table("Rope|1", "Hook|2", after='<p><a href="?p=1">1</a> <a href="?p=2">2</a>')
    site.route("/list?p=1", first)
    site.route("/list?p=2", first.replace("Rope", "Nail").replace("Hook", "Lamp"))
    assert [one["name"] for one in extracted(site.route("/list", first))[1]] == ["Rope", "Hook", "Nail", "Lamp"]


def test_links_stay_on_the_host(site):
    local = Path(save("local.html", details("Hook", 5).body)).resolve().as_uri()
    with WebServer() as other:
        away = other.route("/", details("Rope", 5))
        site.route("/item/Nail", redirect(away))
        page = table(linked("Rope", to=away), linked("Hook", to=local), linked("Nail"), after=onward(away))
        ran, values = extracted(site.route("/", page))
        assert (ran.code, len(values), other.requests) == (0, 3, [])


def test_a_keyless_class_has_pages_but_no_details(site, shop):
    save("goods.odl", SCHEMA.replace(" key name", ""))
    ran, values = extracted(shop)
    assert len(values) == 4
    assert ran.err.count("Product has no key") == 1


def test_a_file_has_no_links_to_follow():
    ran, _ = extracted(save("a.html", table(linked("Rope"), linked("Hook"))))
    assert "give the page's URL" in ran.err


def test_secrets_reach_the_server_and_nothing_else(site, load, rows, stocks):
    site.route("/rope?token=hunter2", details("Rope", 7))
    url = site.route(
        "/?api_key=hunter2", table(linked("Rope", to="/rope?token=hunter2"), linked("Hook", to="/?pwd=hunter2"))
    )
    ran = load(url.replace("//", "//ann:hunter2@"), "--follow", "--json")
    assert (ran.code, stocks()) == (1, {"Rope": 7, "Hook": None})
    assert all(request.headers["Authorization"] for request in site.requests)
    stored = rows("select * from ontoload_sources") + rows("select * from ontoload_provenance")
    assert "hunter2" not in repr((ran, stored))


def numbers(*pages):
    return " ".join(f'<a href="{page}">{page}</a>' for page in pages)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<link rel="Next" href="2"><a href="9">Next</a>', "2"),
        ('<a rel="next" href="#">x</a><a href="2">Siguiente »</a>', "2"),
        ('<a href="2" aria-label="Next page"><svg></svg></a>', "2"),
        ('<a href="2"><img alt="下一页"></a>', "2"),
        ('<a href="2" title="Go on">›</a> <a href="9">»</a>', "2"),
        ('<a href="javascript:more()">Next</a>', ""),
        (f"<p>Page: {numbers(1, 2)} <b>3</b> {numbers(4, 5)}", "45"),
        (f"<p>{numbers(1)} … {numbers(5)} 6 {numbers(7)} … {numbers(9)}", "79"),
        (f'<ul><li>{numbers(1)}<li class="active">{numbers(2)}<li>{numbers(3)}</ul>', "3"),
        (f"<p>{numbers(2023, 2024, 2025)}", ""),
        (f"<table><tr><td>{numbers(1)}<tr><td>{numbers(2)}</table>", ""),
    ],
)
def test_the_links_to_later_pages(html, expected):
    assert next_pages(LexborHTMLParser(html)) == list(expected)
