import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
import zlib
from itertools import permutations

import brotli
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from loader.sources import Document, Failure
from tests.webserver import Reply

PAGE = b"<html><p>caf\xe9"
FILES = {"a.html": b"<p>a", "a_files/ad.html": b"<p>ad", "b/é.HTM": b"<p>b", "c.png": b"x", "__MACOSX/._a.html": b"x"}
MHTML = (
    b"From: <Saved by Blink>\r\nSnapshot-Content-Location: https://shop.test/a\r\nSubject: A\r\nMIME-Version: 1.0\r\n"
    b'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="--B--"\r\n\r\n\r\n'
    b"----B--\r\nContent-Type: text/html; charset=windows-1252\r\nContent-Transfer-Encoding: quoted-printable\r\n"
    b"Content-Location: https://shop.test/a\r\n\r\n<html><p>c=\r\naf=E9\r\n"
    b"----B--\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\nPHA+Zg==\r\n"
    b"----B--\r\nContent-Type: text/css\r\n\r\np {}\r\n----B----\r\n"
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def record(body=PAGE, headers=(), status="200 OK", url="https://shop.test/a", kind="response", packed=False, **warc):
    buffer = io.BytesIO()
    writer = WARCWriter(buffer, gzip=packed)
    http = StatusAndHeaders(status, list({"Content-Type": "text/html", **dict(headers)}.items()), "HTTP/1.1")
    extra = {"warc_content_type": "text/html"} if kind == "resource" else {"http_headers": http}
    made = writer.create_warc_record(url, kind, io.BytesIO(body), len(body), warc_headers_dict=warc, **extra)
    writer.write_record(made)
    return buffer.getvalue()


def summary(items):
    return [(item.shown, item.content if isinstance(item, Document) else item.message) for item in items]


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, bytes])
def test_a_compressed_page_keeps_the_files_name(here, read, pack):
    assert summary(read(here("a.html.gz", pack(PAGE)))) == [("a.html.gz", PAGE)]


@pytest.mark.parametrize("outer", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_archives_are_told_by_content(here, read, tmp_path, pack, outer):
    items = read(here("download", outer(pack(FILES))))
    assert summary(items) == [("download!a.html", b"<p>a"), ("download!b/é.HTM", b"<p>b")]
    assert items[0].name == f"{tmp_path.resolve() / 'download'}!a.html"


def test_a_warc_gives_its_json_responses_but_not_a_sites_machinery(here, read):
    data = b'{"name": "Rope"}'
    responses = [
        ("api", data, {"Content-Type": "application/json"}),
        ("decoded", data, {"Content-Type": "application/ld+json", "Content-Encoding": "gzip"}),
        ("manifest", data, {"Content-Type": "application/manifest+json"}),
        ("map", data, {"Content-Type": "application/octet-stream"}),
        ("ping", b"OK", {"Content-Type": "application/json"}),
        ("beacon", b"", {"Content-Type": "application/json"}),
    ]
    crawl = b"".join(record(body, headers, url=f"https://shop.test/{name}") for name, body, headers in responses)
    assert summary(read(here("a.warc", crawl))) == [
        ("a.warc!https://shop.test/api", data),
        ("a.warc!https://shop.test/decoded", data),
    ]


def test_a_tar_gives_the_same_pages_in_any_order(here, read):
    files = {
        "a.html": b"<p>a",
        "a_files/ad.html": b"<p>ad",
        "old_files/b.html": b"<p>b" * 50_000,
        "old_files/c.htm": b"<p>c",
    }
    expected = sorted(summary(read(here("site", zipped(files)))))
    assert len(expected) == 3
    for order in permutations(files):
        assert sorted(summary(read(here("site", tarred({name: files[name] for name in order}))))) == expected


def test_archives_nest(here, read):
    data = tarred({"in.zip": zipped({"a.html.gz": gzip.compress(PAGE)})})
    assert summary(read(here("out.tar", data))) == [("out.tar!in.zip!a.html.gz", PAGE)]
    for _ in range(6):
        data = gzip.compress(data)
    assert "layers deep" in read(here("deep.gz", data))[0].message


def test_an_archive_from_a_url(server, read):
    url = server.route("/get", Reply(zipped(FILES), headers={"Content-Type": "application/zip", "ETag": "1"}))
    first, _ = read(url)
    assert (first.name, first.content, first.validators, first.network) == (f"{url}!a.html", b"<p>a", {}, None)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.zip", b"<h1>Not found</h1>", "named as an archive"),
        ("a.xlsx", zipped({"sheet.xml": b"x"}), "holds no .html"),
        ("a.warc", record(status="404 No"), "holds no successful"),
        ("a.rar", b"Rar!\x1a\x07\0", "rar archives are not read"),
        ("a.html.gz", gzip.compress(PAGE)[:-4], "cut short"),
        ("a.zip", zipped(FILES)[:-30], "cut short"),
        ("a.mhtml", MHTML[: MHTML.index(b"af=E9")], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_holds_no_whole_page_fails(here, read, name, data, message):
    [failure] = read(here(name, data))
    assert message in failure.message


@pytest.mark.parametrize("size", [1024, 1100, 1537])
def test_a_cut_tar_gives_what_it_can_and_then_fails(here, read, size):
    items = read(here("a.tar", tarred({"a.html": b"<p>a", "b.html": b"<p>b"})[:size]))
    assert summary(items)[0] == ("a.tar!a.html", b"<p>a")
    assert all(isinstance(item, Failure) for item in items[1:])
    assert items[-1].shown == "a.tar"


@pytest.mark.parametrize("packed", [False, True])
def test_a_cut_warc_gives_what_it_can_and_then_fails(here, read, packed):
    first, last = read(here("a.warc", record(packed=packed) + record(PAGE * 9, packed=packed)[:-20]))
    assert (first.content, last.shown) == (PAGE, "a.warc")
    assert "cut short" in last.message


def test_one_bad_member_spares_the_rest(here, read):
    data = bytearray(zipped({"a.html": b"<p>a", "b.html": b"x" * 2000, "c.html": b"", "d.html": b"<p>d"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    locked, large, empty, good = read(here("a.zip", bytes(data)), max_bytes=1000)
    assert ("encrypted" in locked.message, "--max-size" in large.message, "empty" in empty.message) == (True,) * 3
    assert good.content == b"<p>d"


def test_bombs_are_refused(here, read):
    assert "size limit of 1 MB" in read(here("a.gz", gzip.compress(bytes(5_000_000))), max_bytes=10**6)[0].message
    bomb = bz2.compress(tarred({"a.bin": bytes(5_000_000), "b.html": PAGE}))
    assert "expands more than" in read(here("a.tbz", bomb), max_bytes=10**5)[0].message


def test_mhtml_gives_its_page_and_frames(here, read):
    page, frame = read(here("saved.html", MHTML))
    assert (page.shown, page.content, page.charset) == ("saved.html", PAGE, "windows-1252")
    assert (page.url, page.network) == ("https://shop.test/a", None)
    assert (frame.shown, frame.content) == ("saved.html!frame-1", b"<p>f")


@pytest.mark.parametrize(("packed", "outer"), [(False, bytes), (True, bytes), (False, gzip.compress)])
def test_warc_gives_only_successful_pages_and_keeps_each_capture(here, read, packed, outer):
    records = [
        record(headers={"Content-Type": "text/html; charset=latin1"}, packed=packed),
        record(status="404 Not Found", packed=packed),
        record(status="301 Moved", packed=packed),
        record(headers={"Content-Type": "image/png"}, packed=packed),
        record(b"User-agent: *", headers={"Content-Type": "text/plain"}, packed=packed),
        record(kind="request", packed=packed),
        record(b"<p>later", packed=packed),
        record(kind="resource", url="<https://ann:pw@shop.test/b>", packed=packed),
    ]
    items = read(here("c.warc", outer(b"".join(records))))
    assert summary(items) == [
        ("c.warc!https://shop.test/a", PAGE),
        ("c.warc!https://shop.test/a#000002", b"<p>later"),
        ("c.warc!https://shop.test/b", PAGE),
    ]
    assert (items[0].url, items[0].charset, items[2].url) == ("https://shop.test/a", "latin1", "https://shop.test/b")


def chunked(data):
    return b"3;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (data[:3], len(data) - 3, data[3:])


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(gzip.compress(PAGE)), {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),
        (PAGE, {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}),
        (zlib.compress(PAGE), {"Content-Encoding": "deflate"}),
        (brotli.compress(PAGE), {"Content-Encoding": "br"}),
    ],
    ids=["both", "already decoded", "deflate", "brotli"],
)
def test_warc_payloads_are_decoded(here, read, body, headers):
    assert read(here("a.warc", record(body, headers)))[0].content == PAGE


@pytest.mark.parametrize(
    "bad",
    [
        record(**{"WARC-Truncated": "length"}),
        record(headers={"Content-Length": "999"}),
        record(chunked(PAGE)[:-9], {"Transfer-Encoding": "chunked"}),
        record(gzip.compress(PAGE)[:-9], {"Content-Encoding": "gzip"}),
    ],
    ids=["marked", "short", "chunked", "gzip"],
)
def test_a_partial_capture_fails_alone(here, read, bad):
    assert [type(item) for item in read(here("a.warc", bad + record()))] == [Failure, Document]


@pytest.mark.parametrize(
    "data",
    [zipped(FILES), tarred(FILES)[:5000], lzma.compress(tarred(FILES)), record() * 2, record(packed=True), MHTML],
    ids=["zip", "tar", "xz", "warc", "warc.gz", "mhtml"],
)
def test_damage_is_never_raised_and_never_silent(here, read, data):
    chance = random.Random(1)
    for _ in range(150):
        damaged = bytearray(data)
        for _ in range(3):
            damaged[chance.randrange(len(data))] = chance.randrange(256)
        assert read(here("damaged", bytes(damaged)))
