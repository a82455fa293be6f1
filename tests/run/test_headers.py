"""Whose headers go where, and what they do to cookies and validators."""

import pytest

from loader import FetchOptions, Options, UsageError, tables
from tests.commands import MODEL, ontoload, save, table
from tests.webserver import Reply, WebServer, redirect

PAGE = table("Rope|1", "Hook|2")


@pytest.fixture
def other():
    with WebServer() as server:
        yield server


def sent(server, name="X-Key"):
    return {request.headers[name] for request in server.requests}


def host(server):
    return f"127.0.0.1:{server.port}"


@pytest.mark.parametrize("name", ["Authorization", "Cookie", "X-Anything"])
def test_a_credential_for_no_host_in_particular_is_refused_where_there_are_two(site, other, load, name):
    ran = load(site.route("/", PAGE), other.route("/", PAGE), "--header", f"{name}: s3cret")
    assert (ran.code, site.requests, other.requests) == (2, [], [])
    assert f'--header "{host(site)} {name}: ..."' in ran.err
    assert "s3cret" not in ran.err


def test_an_iterators_second_host_does_not_get_it(site, other):
    urls, failed = iter([site.route("/", PAGE), other.route("/", PAGE)]), []
    options = Options(fetch=FetchOptions(headers={"X-Key": "s3cret"}, delay=0))
    assert len(list(tables(urls, options=options, failed=failed.append))) == len(failed) == 1
    assert other.requests == []


def test_examples_and_the_workbench_are_held_to_one_host_too(site, other):
    urls = [site.route("/", PAGE), other.route("/", PAGE)]
    save("examples.csv", "source,class,name\n" + "".join(f"{url},Product,Rope\n" for url in urls))
    for command in (["teach", "--examples", "examples.csv", "--rules", "rules"], ["workbench", *urls, "--no-browser"]):
        assert "Name its host" in ontoload(*command, *MODEL, "--header", "X-Key: s3cret").err
    assert site.requests == other.requests == []


def test_harmless_headers_go_to_every_host(site, other, load):
    assert load(site.route("/", PAGE), other.route("/", PAGE), "--header", "Accept-Language: es").code == 0
    assert sent(site, "Accept-Language") == sent(other, "Accept-Language") == {"es"}


@pytest.mark.parametrize("way", ["option", "settings", "list"])
def test_each_host_gets_its_own(site, other, load, rows, way):
    urls = [site.route("/", redirect(other.route("/moved", PAGE))), other.route("/", PAGE)]
    arguments = [*urls, "--header", f"{host(site)} X-Key: s3cret-a", "--header", f"{host(other)} X-Key: s3cret-b"]
    if way == "settings":
        save(
            "ontoload.toml",
            f'[header."{host(site)}"]\nX-Key = "s3cret-a"\n[header."{host(other)}"]\nX-Key = "s3cret-b"',
        )
        arguments = urls
    elif way == "list":
        arguments = ["--from-list", save("l.csv", f"source,header:X-Key\n{urls[0]},s3cret-a\n{urls[1]},s3cret-b")]
    ran = load(*arguments)
    assert (ran.code, sent(site), sent(other) - {None}) == (0, {"s3cret-a"}, {"s3cret-b"})
    assert "s3cret" not in repr((ran, rows("select * from ontoload_sources"), rows("select * from ontoload_runs")))


def test_a_host_is_no_url():
    with pytest.raises(UsageError, match="with no https://"):
        FetchOptions(host_headers={"https://shop.test": {"X-Key": "1"}})


def test_a_cookie_header_joins_the_cookies_that_the_server_sets(site, load):
    site.route("/b", Reply(status=302, headers={"Location": "/c", "Set-Cookie": "sid=new"}))
    site.route("/c", PAGE)
    url = site.route("/a", Reply(status=302, headers={"Location": "/b", "Set-Cookie": "lb=1"}))
    load(url, "--ignore-robots", "--header", "Cookie: sid=old; lang=es")
    cookies = [sorted(request.headers["Cookie"].split("; ")) for request in site.requests]
    assert cookies == [["lang=es", "sid=old"], ["lang=es", "lb=1", "sid=old"], ["lang=es", "lb=1", "sid=new"]]


def test_two_logins_on_one_host_share_no_session(site, load):
    urls = [site.route(path, Reply(PAGE, headers={"Set-Cookie": f"sid={path}"})) for path in ("/a", "/b")]
    load("--ignore-robots", "--from-list", save("l.csv", f"source,header:Cookie\n{urls[0]},sid=ann\n{urls[1]},sid=bob"))
    assert sent(site, "Cookie") == {"sid=ann", "sid=bob"}


@pytest.mark.parametrize("name", ["Cookie", "Accept-Language"])
def test_another_header_is_not_answered_from_an_old_validator(site, load, prices, name):
    def reply(request):
        price = (request.headers[name] or "1").removeprefix("a=")
        return Reply(table(f"Rope|{price}", "Hook|2"), headers={"Last-Modified": "Mon, 01 Jun 2026 00:00:00 GMT"})

    url = site.route("/", reply)
    for price in (1, 7, 8, 1):
        load(url, *["--header", f"{name}: a={price}"] * (price > 1))
        assert prices()["Rope"] == price


def test_a_secret_in_a_mistyped_argument_is_not_printed(load):
    for arguments in (["--from-list", "shop.test/l?token=s3cret"], ["a.html", "--url=ann:s3cret@shop.test/"]):
        ran = load(*arguments)
        assert (ran.code, "s3cret" in ran.err, "shop.test" in ran.err) == (2, False, True)
