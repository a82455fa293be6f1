import gzip
import ssl
import time
import zlib

import brotli
import pytest
import trustme

from loader.sources import Source, Unchanged
from tests.webserver import Reply, WebServer, redirect

PAGE = b"<html><p>" + b"0123456789" * 30_000


def test_a_page_through_redirects_and_cookies(server, read):
    url = server.route("/a", Reply(status=301, headers={"Location": "b c#x", "Set-Cookie": "seen=1"}))
    final = server.route("/b%20c", Reply(PAGE, headers={"Content-Type": 'Text/HTML; charset="GBK"'}, chunked=True))
    [page] = read(f"{url}#top")
    assert (page.name, page.shown, page.url, page.charset, page.content) == (url, f"{url}#top", final, "GBK", PAGE)
    assert server.requests[1].headers["Cookie"] == "seen=1"
    assert server.requests[1].headers["User-Agent"].startswith("ontoload/")


@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        ("gzip", gzip.compress),
        ("gzip", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:]) + b"\n"),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("br", brotli.compress),
        ("gzip, br", lambda data: brotli.compress(gzip.compress(data))),
    ],
)
def test_compression_is_undone_capped_and_checked(server, read, coding, pack):
    url = server.route("/", Reply(pack(PAGE), headers={"Content-Encoding": coding}))
    assert read(url)[0].content == PAGE
    assert "--max-size" in read(url, max_bytes=100_000)[0].message
    server.route("/", Reply(pack(PAGE)[:-6], headers={"Content-Encoding": coding}))
    assert "cut short" in read(url)[0].message


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (Reply(PAGE, 404), "HTTP 404 Not Found", 1),
        (Reply(PAGE, 401), "--header", 1),
        (Reply(PAGE, 206), "HTTP 206", 1),
        (Reply(status=204), "HTTP 204", 1),
        (Reply(status=304), "HTTP 304", 1),
        (Reply(status=302), "HTTP 302", 1),
        (Reply(), "empty page", 1),
        (Reply("OK", headers={"Content-Type": "application/json"}), "'application/json', not a page", 1),
        (Reply("Down for repair", headers={"Content-Type": "text/plain"}), "not a page", 1),
        (Reply(PAGE, 500), "HTTP 500 Internal Server Error (tried 4 times)", 4),
        (Reply(PAGE, fault="truncate"), "cut short", 4),
        (Reply(PAGE, fault="truncate", chunked=True), "cut short", 4),
        (Reply(fault="drop"), "cut short", 4),
        (Reply(fault="garbage"), "not HTTP", 4),
        (redirect("/"), "more than 10 times", 11),
        (redirect("file:///page.html"), "not an http or https URL", 1),
        (redirect("http://shop.test:port/"), "not an http or https URL", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_a_failure_and_never_a_page(server, read, reply, message, requests):
    [failure] = read(server.route("/", reply))
    assert message in failure.message
    assert len(server.requests) == requests


@pytest.mark.parametrize("kind", ["application/json", "application/geo+json", "application/x-ndjson", "text/plain"])
def test_json_is_a_page(server, read, kind):
    [page] = read(server.route("/", Reply(b' [{"name": "Rope"}]', headers={"Content-Type": kind})))
    assert page.content == b' [{"name": "Rope"}]'


def test_headers_that_are_not_ascii(server, reader):
    url = server.route("/a", Reply(status=302, headers={"Location": "/é", "Set-Cookie": "city=Córdoba"}))
    server.route("/%C3%A9", Reply(PAGE, headers={"ETag": '"é"'}))
    [page] = reader().read(Source(url))
    assert next(reader().read(Source(url), lambda _: page.validators)).name == url
    assert server.requests[1].headers["Cookie"].encode("latin-1") == "city=Córdoba".encode()
    assert page.content == PAGE


@pytest.mark.parametrize("kind", ["text/plain", "application/octet-stream", None])
def test_a_plain_page_under_a_vague_type(server, read, kind):
    body = b"\xef\xbb\xbf\n<!DOCTYPE html><p>a"
    assert read(server.route("/", Reply(body, headers={"Content-Type": kind})))[0].content == body


@pytest.mark.parametrize("fault", ["hang", "drip", "drip-headers"])
def test_a_slow_server_times_out(server, read, fault):
    [failure] = read(server.route("/", Reply(PAGE, fault=fault)), timeout=0.15, retries=0, clock=time.monotonic)
    assert "--timeout" in failure.message


def test_a_failed_handshake_and_an_unknown_host(server, read):
    assert "cannot connect" in read(server.url().replace("http:", "https:"), timeout=5, retries=0)[0].message
    assert "is not found" in read("http://nowhere.invalid/")[0].message


@pytest.mark.parametrize("url", ["http://", "http://shop.test:99999/", "http://ann:s3c/ret@shop.test/", "http://a\nb/"])
def test_a_broken_url(read, url):
    [failure] = read(url)
    assert "not a valid URL" in failure.message
    assert "s3c" not in repr(failure)


def test_retries_back_off_and_honour_retry_after(server, read, machine):
    dated = {"Date": "Mon, 01 Jan 2001 00:00:00 GMT", "Retry-After": "Mon, 01 Jan 2001 00:00:40 GMT"}
    faults = [Reply(fault="drop"), Reply(status=503, headers={"Retry-After": "soon"})]
    faults += [Reply(status=429, headers={"Retry-After": "17"}), Reply(status=503, headers=dated)]
    assert read(server.route("/", *faults, PAGE), retries=4)[0].content == PAGE
    assert machine.sleeps == [1, 2, 17, 40]


def test_a_long_retry_after_spares_the_whole_host(server, reader, machine):
    urls = [server.route("/a", Reply(status=429, headers={"Retry-After": "3600"})), server.route("/b", PAGE)]
    opened = reader()
    for url in urls:
        assert "wait of 3600 s" in next(opened.read(Source(url))).message
    assert (server.paths, machine.sleeps) == (["/a"], [])


def test_the_delay_is_for_each_host(server, reader, machine):
    server.route("/", PAGE)
    opened = reader(delay=2.5)
    for host in ["a.test", "b.test", "a.test"]:
        assert next(opened.read(Source(server.url(host=host)))).content == PAGE
    assert machine.sleeps == [2.5]


@pytest.mark.parametrize("header", ["ETag", "Last-Modified"])
def test_conditional_requests(server, reader, header):
    for path in ["/monday", "/tuesday"]:
        server.route(path, Reply(path, headers={header: "1"}))
    url = server.route("/latest", redirect("/monday"), redirect("/monday"), redirect("/tuesday"))
    [page] = reader().read(Source(url))
    known = {url: page.validators}.__getitem__
    assert list(reader().read(Source(url), known)) == [Unchanged(url, url, page.validators)]
    assert next(reader().read(Source(url), known)).content == b"/tuesday"


def test_robots_rules_and_crawl_delay(server, reader, machine):
    server.route("/robots.txt", "\ufeffUser-agent: ontoload\nDisallow: /private\nCrawl-delay: 7\n")
    urls = [server.route("/a", PAGE), server.route("/private", PAGE), server.route("/b", redirect("/private"))]
    opened = reader(robots=True, delay=1)
    allowed, forbidden, redirected = (next(opened.read(Source(url))) for url in urls)
    assert allowed.content == PAGE
    assert "--ignore-robots" in forbidden.message
    assert "robots.txt forbids" in redirected.message
    assert (server.paths, machine.sleeps) == (["/robots.txt", "/a", "/b"], [7, 7])


@pytest.mark.parametrize("reply", [Reply(status=404), Reply(status=403), redirect("/robots.txt"), Reply(PAGE), Reply()])
def test_no_robots_file_allows_everything(server, read, reply):
    server.route("/robots.txt", reply)
    assert read(server.route("/", PAGE), robots=True)[0].content == PAGE


def test_a_failing_robots_file_allows_nothing_for_a_while(server, reader, machine):
    server.route("/robots.txt", Reply(status=503), Reply(status=404))
    source, opened = Source(server.route("/", PAGE)), reader(robots=True, retries=0)
    assert all("robots.txt" in next(opened.read(source)).message for _ in range(2))
    machine.sleeps.append(61)
    assert next(opened.read(source)).content == PAGE


def test_https_needs_a_trusted_certificate(read, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("shop.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with WebServer(tls) as server:
        server.route("/", PAGE)
        assert "SSL_CERT_FILE" in read(server.url(host="shop.test"))[0].message
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert read(server.url(host="shop.test"))[0].content == PAGE
        assert "not trusted" in read(server.url(host="other.test"))[0].message
