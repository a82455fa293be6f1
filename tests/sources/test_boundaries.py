"""Where links, redirects and credentials may go. Every host here is a server of the test's own on 127.0.0.1."""

import gzip
import ssl

import pytest
import trustme

from loader.sources import Source
from tests.webserver import Reply, WebServer, redirect

PAGE = b"<p>page"


def test_credentials_stay_with_the_named_host(server, other, read):
    server.route("/a?token=s3cret", redirect("/b"))
    server.route("/b", redirect(other.url("/c?token=s3cret")))
    url = server.url("/a?token=s3cret", host="ann:s3cret@127.0.0.1")
    [failure] = read(url, headers={"X-Key": "s3cret é", "Accept-Language": "es"})
    assert [request.headers["Authorization"] for request in server.requests] == ["Basic YW5uOnMzY3JldA=="] * 2
    assert all(request.headers["X-Key"] for request in server.requests)
    [crossed] = other.requests
    assert [crossed.headers[name] for name in ("Authorization", "X-Key", "Accept-Language")] == [None, None, "es"]
    assert "HTTP 404" in failure.message
    assert "s3cret" not in repr(failure)


def test_credentials_never_go_down_to_http(other, read, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("shop.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("http_proxy", other.url(""))  # It stands in for plain http on the same host and port.
    with WebServer(tls) as secure:
        plain = f"http://shop.test:{secure.port}/"
        secure.route("/", redirect(plain))
        other.route(plain, PAGE)
        assert read(secure.url(host="shop.test"), headers={"X-Key": "s3cret"})[0].content == PAGE
    assert (secure.requests[0].headers["X-Key"], other.requests[0].headers["X-Key"]) == ("s3cret", None)


@pytest.mark.parametrize("robots", [False, True])
def test_a_public_page_never_redirects_to_a_private_address(server, other, reader, machine, robots):
    machine.public_ports = {server.port}
    inside = Source(other.route("/", PAGE))
    outside = Source(server.route("/", redirect(inside.location)))
    opened = reader(robots=robots)
    assert "private address" in next(opened.read(outside)).message
    assert other.requests == []
    assert next(opened.read(inside)).content == PAGE
    # The connection that is now open to it must not be reused.
    assert "private address" in next(opened.read(outside)).message
    assert other.paths.count("/") == 1


def test_robots_txt_never_redirects_to_a_private_address(server, other, read, machine):
    machine.public_ports = {server.port}
    server.route("/robots.txt", redirect(other.url()))
    assert "private address" in read(server.route("/", PAGE), robots=True)[0].message
    assert other.requests == []


def test_a_private_page_may_redirect_anywhere(server, other, read):
    assert read(server.route("/", redirect(other.route("/", PAGE))))[0].content == PAGE


def test_a_host_that_turns_private_is_not_followed(server, reader, machine):
    machine.public_ports = {server.port}
    opened = reader()
    [origin] = opened.read(Source(server.route("/", PAGE)))
    machine.public_ports = set()
    assert "private address" in opened.follow(server.route("/next", PAGE), origin).message
    assert server.paths == ["/"]


def test_links_are_followed_within_the_site(server, other, reader):
    for path in ["/", "/next"]:
        server.route(path, PAGE)
    server.route("/out", redirect(other.route("/", PAGE)))
    server.route("/zip", gzip.compress(PAGE))
    opened, source = reader(), Source(server.url(host="ann:pw@shop.test"), locale="es")
    [origin] = opened.read(source)

    def follow(path, host="shop.test"):
        return opened.follow(server.url(path, host), origin)

    page = follow("/next#top")
    assert (page.name, page.content, page.source) == (server.url("/next", "shop.test"), PAGE, source)
    assert server.requests[-1].headers["Authorization"]
    assert follow("/next", "www.shop.test").content == PAGE
    assert server.requests[-1].headers["Authorization"] is None
    assert "HTTP 404" in follow("/gone").message
    assert "archive" in follow("/zip").message
    assert follow("/out") is follow("/next", "blog.shop.test") is None
    for link in ["file:///page.html", "mailto:a@shop.test", "page.html", "http://[", other.url()]:
        assert opened.follow(link, origin) is None
    assert other.requests == []


def test_the_site_is_where_the_source_redirected_to(server, other, reader):
    opened = reader()
    [origin] = opened.read(Source(server.route("/", redirect(other.route("/", PAGE)))))
    assert opened.follow(other.route("/next", PAGE), origin).content == PAGE


def test_links_in_a_file_are_not_followed(server, reader, here):
    [origin] = reader().read(Source(here("a.html")))
    assert reader().follow(server.route("/", PAGE), origin) is None


def test_proxies_from_the_environment(server, other, read, monkeypatch):
    server.route("/", "direct")
    proxied = server.url(host="shop.test")
    other.route(proxied, "proxied")
    monkeypatch.setenv("http_proxy", f"ann:pw@127.0.0.1:{other.port}")
    monkeypatch.setenv("NO_PROXY", "10.0.0.0/8, .near.test")
    assert read(proxied)[0].content == b"proxied"
    assert other.requests[0].headers["Proxy-Authorization"] == "Basic YW5uOnB3"
    assert read(server.url(host="a.near.test"))[0].content == read(server.url())[0].content == b"direct"


def test_faults_of_a_proxy(server, other, read, monkeypatch):
    other.route(f"shop.test:{server.port}", Reply(status=407))
    url = f"https://shop.test:{server.port}/"
    monkeypatch.setenv("HTTPS_PROXY", other.url(""))
    assert "the proxy refused the connection (HTTP 407)" in read(url)[0].message
    monkeypatch.setenv("HTTPS_PROXY", f"socks5://ann:s3cret@127.0.0.1:{other.port}")
    assert read(url)[0].message == "the proxy in the environment is not an http or https URL; set https_proxy to one"


@pytest.mark.parametrize("host", ["inside.test", "intranet"])
def test_a_proxy_is_not_asked_for_a_private_address(server, other, read, machine, monkeypatch, host):
    machine.public_ports = {server.port}
    monkeypatch.setenv("http_proxy", other.url(""))
    start = server.url(host="shop.test")
    other.route(start, redirect(other.url(host=host)))
    assert "private address" in read(start)[0].message
    assert other.paths == [start]
