from hashlib import sha256

import pytest

from loader.errors import UsageError
from loader.sources import FetchOptions, Source, canonical_name, expand, identity, parse_header
from loader.sources.addresses import network_of, site
from loader.sources.urls import shown_url


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("HTTP://Shop.Test:80#top", "http://shop.test/"),
        ("https://ann:p@ss@shop.test:8443/A?q=a@b", "https://shop.test:8443/A?q=a@b"),
        ("https://ann:p/s#s@shop.test/a", "https://shop.test/a"),
        ("https://shop.test:8443/@ann", "https://shop.test:8443/@ann"),
        ("https://shop.test/?key=USD&author=x&Password=abc", "https://shop.test/?key=USD&author=x&Password=***"),
    ],
)
def test_the_name_of_a_url(url, name):
    assert identity(Source(url)) == name


@pytest.mark.parametrize("parameter", ["key", "pageToken", "next_token", "newsid", "ticket"])
def test_secrets_that_pick_content_are_hidden_but_tell_pages_apart(parameter):
    first, second = (f"https://shop.test/?{parameter}=s3cret0123456789{end}&page=2" for end in "ab")
    assert shown_url(first) == f"https://shop.test/?{parameter}=***&page=2"
    name = identity(Source(first))
    assert "s3cret" not in name
    assert identity(Source(name)) == name != identity(Source(second))


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("/a?PHPSESSID={0}", "/a"),
        ("/a?sid={0}&page=2", "/a?page=2"),
        ("/a?page=2&session_id={0}&s={0}&CFID=7&CFTOKEN={0}", "/a?page=2"),
        ("/a;jsessionid={0}.node1?page=2", "/a?page=2"),
        ("/a;jsessionid={0}/b;year=2026", "/a/b;year=2026"),
        ("/(S({0}))/a.aspx", "/a.aspx"),
        (
            "/a?token={0}&apiKey={0}&token[]={0}&token%5B0%5D={0}",
            "/a?token=***&apiKey=***&token[]=***&token%5B0%5D=***",
        ),
        ("/a?pw={0}&password2={0}&user[pass]={0}", "/a?pw=***&password2=***&user[pass]=***"),
        ("/a?expires={1}&id=7&hmac={0}", "/a?id=7&hmac=***"),
        ("/a?X-Amz-Date={1}&X-Amz-Signature={0}&versionId=3", "/a?X-Amz-Signature=***&versionId=3"),
        ("/a?sv=1&se={1}&sp=r&sig={0}", "/a?sig=***"),
        ("/a?next=%2Fb%3Ftoken%3D{0}", "/a?next=%2Fb%3Ftoken%3D***"),
    ],
)
def test_a_url_is_itself_under_another_session_or_token(form, name):
    for secret, moment in [("0a1b" * 8, 1790000000), ("9f8e" * 8, 1790086400)]:
        url = f"https://shop.test{form.format(secret, moment)}"
        assert identity(Source(url)) == f"https://shop.test{name}" == identity(Source(f"https://shop.test{name}"))
        assert secret not in shown_url(url)


@pytest.mark.parametrize(
    "query",
    ["sid=42", "session=2026", "sessionId=118", "s=rope", "expires=2027", "st=TX", "bypass=1", "q=a%3Fb%3Dc", "pin=5"],
)
def test_parameters_that_pick_content_stay(query):
    url = f"https://shop.test/a?{query}"
    assert identity(Source(url)) == shown_url(url) == url


def test_urls_of_one_run_that_differ_only_in_a_token_stay_apart():
    first, second = (Source(f"https://shop.test/share?token=s3cret{end}") for end in "ab")
    names = [identity(source) for source in expand([first, second, first])]
    assert len(set(names)) == len(names) == 2
    assert [identity(Source(name)) for name in names] == names
    assert "s3cret" not in repr(names)


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("https://shop.test/a?page=2&PHPSESSID=***0123456789ab", "https://shop.test/a?page=2"),
        ("https://shop.test/a?sid=***0123456789ab&pw=s3cret", "https://shop.test/a?pw=***"),
        ("https://shop.test/a?key=***0123456789ab", "https://shop.test/a?key=***0123456789ab"),
        ("https://shop.test/a.zip?token=***0123456789ab!b.html", "https://shop.test/a.zip?token=***!b.html"),
        ("https://shop.test/a.zip?hmac=s3cret&ts=1!b.html", "https://shop.test/a.zip?hmac=***!b.html"),
        ("/c.warc!https://shop.test/a;jsessionid=***0123456789ab#000002", "/c.warc!https://shop.test/a#000002"),
        ("/data/ann:s3cret@shop.test/a?api_key=s3cret", "/data/***@shop.test/a?api_key=***"),
        (f"https://shop.test/?sessionId=***{sha256(b'118').hexdigest()[:12]}", "https://shop.test/?sessionId=118"),
        ("/data/a@2x.html", "/data/a@2x.html"),
    ],
)
def test_todays_name_for_one_of_format_1(stored, name):
    assert canonical_name(stored) == name == canonical_name(name)


@pytest.mark.parametrize(
    "typed",
    [
        "ann:s3cret@shop.test/a?api_key=s3cret",
        "https:/ann:s3cret@shop.test/a",
        "https//ann:s3c/ret@shop.test/a",
        "http:/s3cret@shop.test/a",
        " https://ann:s3cret@shop.test/a",
        "<https://shop.test/a?pw=s3cret>",
        "htps://ann:s3cret@shop.test/a?token=s3cret",
        "shop.test/a;jsessionid=s3cret?hmac=s3cret",
    ],
)
def test_a_mistyped_url_keeps_its_secrets(typed):
    [failure] = expand([Source(typed)])
    assert "s3c" not in repr(failure)
    assert "shop.test/a" in failure.shown


def test_the_name_of_a_warc_record_is_its_own_identity(tmp_path):
    name = f"{tmp_path.resolve() / 'a.warc'}!https://shop.test/a/"
    assert identity(Source(name)) == name


PRIVATE = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255"
PRIVATE_V6 = ":: ::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"


@pytest.mark.parametrize("address", [*PRIVATE.split(), *PRIVATE_V6.split()])
def test_private_addresses(address):
    assert network_of(address) == "private"


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"])
def test_public_addresses(address):
    assert network_of(address) == "public"


def test_one_site():
    assert site("http://shop.test/a") == site("https://WWW.shop.test:443/b") != site("http://shop.test:8080/")
    assert site("http://café.test/") == site("http://xn--caf-dma.test/")
    assert site("http://shop.test@evil.test/") != site("http://shop.test/") != site("http://a.shop.test/")
    assert site("http://[broken/") is site("http:///a") is None


def test_headers():
    assert parse_header(" X-Key :a: b ") == ("X-Key", "a: b")
    for text in ["Bearer s3cret", "s3cret", ": s3cret", "A: s3cret\r\nB: c"]:
        with pytest.raises(UsageError) as caught:
            parse_header(text)
        assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize(
    ("option", "flag"),
    [
        ({"timeout": 0}, "--timeout"),
        ({"retries": -1}, "--retries"),
        ({"delay": float("nan")}, "--delay"),
        ({"max_bytes": 0}, "--max-size"),
    ],
)
def test_bad_options_name_their_flag(option, flag):
    with pytest.raises(UsageError, match=flag):
        FetchOptions(**option)


@pytest.mark.parametrize("form", ["https://alps.test/road?pass={}", "https://{}:pw@alps.test/road"])
def test_urls_that_share_a_name_are_not_taken_for_one(form):
    first, second = Source(form.format("furka")), Source(form.format("stelvio"))
    assert expand([first, first]) == [first]
    (failure,) = expand([first, second])
    assert "--snapshot" in failure.message
    assert "furka" not in repr(failure) and "stelvio" not in repr(failure)
