"""What a site or a crawler gives in place of a page changes no row, and neither does a new session."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.commands import SCHEMA, save, table
from tests.run.test_follow import details, extracted, linked, onward
from tests.sources.test_archives import record
from tests.webserver import Reply, WebServer, redirect

NAMES = ["Quay Rope", "Quay Hook", "Quay Nail", "Quay Lamp", "Quay Pump", "Quay Sail", "Quay Mast", "Quay Keel"]
LABELLED = "<dl><dt>Stock<dd>503<dt>Colour<dd>grey</dl>"
SIGN_IN = '<title>Quay</title><form><input name="user"><input type="password"></form>'


def titled(body, title="Products | Quay"):
    return f"<title>{title}</title>{body}"


@pytest.fixture
def shop(site):
    """Four pages of a list, and a detail page for each record."""
    for number, name in enumerate(NAMES):
        site.route(f"/item/{number}", details(name, number + 1))
    for page in range(1, 5):
        records = (linked(NAMES[number], to=f"/item/{number}") for number in (2 * page - 2, 2 * page - 1))
        site.route(f"/list?page={page}", titled(table(*records, after=onward(f"?page={page + 1}") * (page < 4))))
    site.route("/", titled(f"<h1>Welcome</h1><p>{', '.join(NAMES)}{LABELLED}", "Quay"))
    site.route("/login", SIGN_IN)
    return site.url("/list?page=1")


@pytest.fixture
def stored(rows):
    return lambda: rows("select name, price, stock, colour from products order by name")


@pytest.mark.parametrize(
    "reply",
    [
        f"<h1>Access denied</h1>{LABELLED}",
        f"<h1>Hiba történt</h1><p>Quay, /item/Rope{LABELLED}<nav>{NAMES[0]}</nav>",
        f"<title>{NAMES[0]} | Under maintenance</title>{LABELLED}",
        f"<h1>Sign in to see {NAMES[0]}</h1>",
        f"<h1>{NAMES[0]}</h1><p>Átmenetileg nem elérhető",
        redirect("/"),
        redirect("/login"),
        redirect("/item/1"),
    ],
    ids=["error", "unnamed", "maintenance", "sign in", "bare", "home", "login", "another record"],
)
def test_a_stand_in_for_a_detail_page(site, shop, load, stored, reply):
    load(shop, "--follow")
    before = stored()
    site.route("/item/0", reply)
    ran = load(shop, "--follow", "--json")
    assert [failure["source"] for failure in ran.json["failures"]] == [site.url("/item/0")]
    assert (ran.code, stored()) == (1, before)


def test_one_page_for_many_links_is_read_for_none(site, shop, load, stored):
    load(shop, "--follow")
    before = stored()
    for number in (0, 5):
        site.route(f"/item/{number}", f"<h1>Karbantartás</h1><p>{', '.join(NAMES)}{LABELLED}")
    ran = load(shop, "--follow")
    assert (ran.code, ran.err.count("other links give this same page"), stored()) == (1, 2, before)


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("Error", "<h1>Error</h1>"),
        ("Access Denied", "<title>Access denied | Quay</title><h1>Access Denied</h1>"),
        ("Rope", "<h1>Rope: care and maintenance</h1>"),
        ("Rope", '<div><input type="password"></div><h1>Rope</h1>'),
        ("Smith, J. Rope Co.", "<h1>John Smith Rope Company</h1>"),
        ("Rope", "<h1>Product details</h1><p>A rope for all weathers."),
        ("麻绳", "<h1>优质麻绳</h1>"),
    ],
)
def test_detail_pages_that_only_look_wrong(site, name, page):
    site.route("/item", Reply(page + LABELLED, headers={"Content-Type": "text/html; charset=utf-8"}))
    ran, values = extracted(site.route("/list", table(linked(name, to="/item"), "Hook|2")))
    assert (ran.code, values[-1]["stock"]) == (0, 503)


@pytest.mark.parametrize("snapshots", [False, True])
@pytest.mark.parametrize(
    "outage",
    [
        "<h1>Back soon</h1>",
        titled("<p>Hamarosan", "Karbantartás | Quay"),
        "offers",
        "/list?page=1",
        "/login",
        "/",
        "away",
        "copy",
    ],
)
def test_a_stand_in_for_a_page_of_a_list(site, shop, load, stored, outage, snapshots):
    load(shop, "--follow", *["--snapshot", "monday"] * snapshots)
    before = stored()
    with WebServer() as other:
        replies = {
            "offers": titled(table("Tar|1", "Wax|2"), "Service unavailable"),
            "away": redirect(other.url("/sso")),
            "copy": site.routes["/list?page=1"][0],
        }
        site.route("/list?page=3", redirect(outage) if outage.startswith("/") else replies.get(outage, outage))
        ran = load(shop, "--follow", "--json", "--allow-withdrawal", *["--snapshot", "tuesday"] * snapshots)
    assert [failure["source"] for failure in ran.json["failures"]] == [site.url("/list?page=3")]
    assert (ran.code, stored()) == (1, before)


@pytest.mark.parametrize(
    "end", [titled("<p>That is all."), titled("<p>No results", "Quay"), redirect("/list?page=4"), redirect("?page=1")]
)
def test_a_last_page_may_have_a_next_link(site, shop, load, stored, end):
    site.route("/list?page=4", site.routes["/list?page=4"][0].body + onward("?page=5"))
    site.route("/list?page=5", end)
    assert [load(shop, "--follow").code for _ in range(2)] == [0, 0]
    assert len(stored()) == len(NAMES)


def test_a_first_load_says_where_a_list_was_sent_back_to_its_start(site, shop, load):
    site.route("/list?page=3", redirect("?page=1"))
    assert "page=3: it redirects to the first page" in load(shop, "--follow").err


@pytest.mark.parametrize("reply", ["<title>503 Service Unavailable</title>", redirect("/login")])
def test_a_named_url_that_gives_a_stand_in_fails_on_its_first_load(site, shop, load, reply):
    ran = load(site.route("/rates", reply))
    assert (ran.code, "another page in its place" in ran.err) == (1, True)


@pytest.mark.parametrize(
    "form", ["/list?page={}&PHPSESSID={}", "/list;jsessionid={1}?page={0}", "/list?page={}&token={}"]
)
def test_rows_do_not_pile_up_under_new_sessions(site, load, rows, form):
    save("goods.odl", SCHEMA.replace(" key name", ""))
    for day, is_down in enumerate([False, True, False]):
        paths = ["/list", *(form.format(page, f"{day}abc" * 8) for page in (2, 3))]
        for page, path in enumerate(paths):
            site.route(
                path, table(f"Rope {page}|1", f"Hook {page}|2", after="".join(map(onward, paths[page + 1 :][:1])))
            )
        if is_down:
            site.route(paths[-1], Reply(status=503))
        assert (load(site.url("/list"), "--follow").code, len(rows("select * from products"))) == (is_down, 6)


def test_links_that_differ_only_in_a_token_are_all_followed(site):
    for name, stock in [("Rope", 1), ("Hook", 2), ("Nail", 3)]:
        site.route(f"/item?token={name}", details(name, stock))
    records = [linked(name, to=f"/item?token={name}") for name in ("Rope", "Hook", "Nail")]
    site.route("/list?token=b", table("Lamp|1", "Pump|1"))
    site.route("/list?token=a", table(records[2], "Sail|1", after=onward("?token=b")))
    ran, values = extracted(site.route("/list", table(*records[:2], after=onward("?token=a"))))
    assert (ran.code, len(values)) == (0, 9)
    assert {one["name"]: one["stock"] for one in values if one.get("stock")} == {"Rope": 1, "Hook": 2, "Nail": 3}


def test_a_cursor_that_has_expired_is_no_end_of_the_list(site, load, prices):
    for cursor, second in [("0a1b" * 5, table("Nail|1", "Lamp|2")), ("9f8e" * 5, redirect("/list"))]:
        site.route(f"/list?after={cursor}", second)
        ran = load(site.route("/list", table("Rope|1", "Hook|2", after=onward(f"?after={cursor}"))), "--follow")
    assert (ran.code, len(prices())) == (1, 4)


@pytest.mark.parametrize(
    ("encoding", "link", "asked"),
    [
        ("iso-8859-1", "/é?city=Paysandú&p=2#é", "/%C3%A9?city=Paysand%FA&p=2"),
        ("gbk", "/a?q=北京", "/a?q=%B1%B1%BE%A9"),
        ("iso-8859-1", "/a?q=&#21271;", "/a?q=%26%2321271%3B"),
        ("utf-16", "/a?q=ú", "/a?q=%C3%BA"),
        ("utf-8", "sub\\2.html", "/sub/2.html"),
    ],
)
def test_a_link_is_asked_for_as_a_browser_would(site, encoding, link, asked):
    page = table("Rope|1", "Hook|2", after=onward(link)).encode(encoding)
    extracted(site.route("/", Reply(page, headers={"Content-Type": f"text/html; charset={encoding}"})))
    assert site.paths[-1] == asked


def test_a_link_to_the_page_itself_does_not_carry_its_token(site):
    save("goods.odl", SCHEMA.replace("string colour;", "string colour; attribute string link;"))
    save("goods.ttl", Path("goods.ttl").read_text() + ":link a owl:DatatypeProperty ; rdfs:label 'link' ;"
         " <https://ontoload.example/vocab#format> <https://ontoload.example/vocab#Url> .")  # fmt: skip
    page = table('Rope|1|<a href="#rope">see</a>', 'Hook|2|<a href="">see</a>', header="Product|Price|Link")
    ran, _ = extracted(site.route("/?api_key=s3cret", page))
    assert parse_qs(urlsplit(site.paths[-1]).query) == {"api_key": ["s3cret"]}
    assert "s3cret" not in repr(ran)


SECOND = "https://shop.test/b"


def crawl(*records):
    Path("crawl.warc").write_bytes(b"".join(records))
    return "crawl.warc"


@pytest.mark.parametrize(
    ("instead", "code"),
    [
        (record(b"", kind="revisit"), 0),
        (record(b"", status="304 Not Modified"), 0),
        (record(status="503 Service Unavailable"), 1),
        (record(status="404 Not Found"), 1),
        (record(status="503 Service Unavailable", kind="revisit"), 1),
        (record(b"", {"Location": "/login"}, status="302 Found"), 1),
        (record(b"Down for repair", {"Content-Type": "text/plain"}), 1),
        (record(b"", kind="request"), 1),
        (record(b"<h1>Back soon</h1>"), 1),
        (record(table("Rope|1").encode(), **{"WARC-Truncated": "time"}), 1),
    ],
    ids=["revisit", "304", "503", "404", "503 again", "login", "text", "no answer", "200", "truncated"],
)
def test_a_warc_record_that_holds_no_page_withdraws_nothing(load, prices, instead, code):
    load(crawl(record(table("Rope|1", "Hook|2").encode()), record(table("Nail|3", "Lamp|4").encode(), url=SECOND)))
    ran = load(crawl(instead, record(table("Nail|5", "Lamp|4").encode(), url=SECOND)))
    assert (ran.code, prices()) == (code, {"Rope": 1, "Hook": 2, "Nail": 5, "Lamp": 4})


def test_a_warc_files_broken_links_and_mended_faults_are_no_failure(load, prices):
    page, fault = record(table("Rope|1", "Hook|2").encode()), record(status="503 Service Unavailable")
    assert load(crawl(page)).code == load(crawl(fault, page, record(status="404 No", url=SECOND))).code == 0
    assert load(crawl(record(b"", kind="revisit"))).code == 0
    assert len(prices()) == 2


def test_revisits_alone_cannot_be_loaded_first(load):
    ran = load(crawl(record(b"", kind="revisit")))
    assert (ran.code, "only revisits" in ran.err) == (1, True)


def test_an_error_page_in_a_warc_file_is_no_record(load, rows):
    error = record(f"<h1>Service Unavailable</h1>{LABELLED}".encode())
    ran = load(crawl(error, record(f"<h1>Rope</h1>{LABELLED}".encode(), url=SECOND)))
    assert (ran.code, "another page in its place" in ran.err) == (1, True)
    assert rows("select name from products") == [("Rope",)]


def test_a_page_that_gave_nothing_is_not_missed(load):
    page = record(table("Rope|1", "Hook|2").encode())
    assert load(crawl(page, record(SIGN_IN.encode(), url=SECOND))).code == 0
    assert load(crawl(page, record(status="404 Not Found", url=SECOND))).code == 0
