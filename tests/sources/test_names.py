import pytest

from loader.errors import UsageError
from loader.sources import FetchOptions, Source, expand, identity, parse_header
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


@pytest.mark.parametrize("parameter", ["token", "api_key", "apiKey", "X-Amz-Signature", "key", "sig", "PHPSESSID"])
def test_tokens_are_hidden_but_still_tell_pages_apart(parameter):
    first, second = (f"https://shop.test/?{parameter}=s3cret0123456789{end}&page=2" for end in "ab")
    assert shown_url(first) == f"https://shop.test/?{parameter}=***&page=2"
    name = identity(Source(first))
    assert "s3cret" not in name
    assert identity(Source(name)) == name != identity(Source(second))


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
