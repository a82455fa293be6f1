"""A listed page can be read from its place, in any order, and is what a Reader gives."""

import gzip
import lzma
import os
import random
from pathlib import Path

import pytest

from loader.sources import Cursor, Document, FetchOptions, Reader, Source, shared_file, survey
from tests.sources.test_archives import MHTML, record, tarred, zipped

PAGES = [b"<html><p>%d " % number + random.Random(number).randbytes(number * 9000) for number in range(12)]
FILES = {f"{number:02}.html": page for number, page in enumerate(PAGES)} | {"05.html": b""}
RECORDS = [record(page, url=f"https://shop.test/{number % 5}") for number, page in enumerate(PAGES)]
RECORDS[3:3] = [record(status="404 Not Found"), record(b"")]
WARC = b"".join(RECORDS)
# The file, and whether each of its pages can be reached without reading those before.
CASES = {
    "page": (PAGES[1], True),
    "warc": (WARC, True),
    "warc.gz": (b"".join(map(gzip.compress, RECORDS)) + bytes(100), True),
    "cut warc.gz": (b"".join(map(gzip.compress, RECORDS))[:-500], True),
    "zip": (zipped(FILES), True),
    "warc in one gzip member": (gzip.compress(WARC), False),
    "warc in blocks": (b"".join(gzip.compress(WARC[at : at + 30_000]) for at in range(0, len(WARC), 30_000)), False),
    "warc in pairs": (b"".join(gzip.compress(b"".join(RECORDS[at : at + 2])) for at in range(0, 14, 2)), False),
    "warc twice gzipped": (gzip.compress(b"".join(map(gzip.compress, RECORDS))), False),
    "wacz": (zipped({"a.html": PAGES[0], "b.warc.gz": b"".join(map(gzip.compress, RECORDS)), "c.warc": WARC}), False),
    "zip in gzip": (gzip.compress(zipped(FILES)), False),
    "tar.xz": (lzma.compress(tarred(FILES), preset=0), False),
    "mhtml": (MHTML, False),
}


def listed(name):
    return list(survey(shared_file(Source(name), 10**6)))


@pytest.mark.parametrize("case", CASES)
def test_shares_are_the_readers_pages(here, case):
    content, direct = CASES[case]
    name = here("file", content)
    with Reader(FetchOptions()) as reader:
        items = list(reader.read(Source(name)))
    listing = listed(name)
    assert [(type(item), item.name, item.shown) for item, _ in listing] == [(type(i), i.name, i.shown) for i in items]
    pairs = [(share, item.content) for (_, share), item in zip(listing, items, strict=True) if type(item) is Document]
    assert all(share.place.skip == 0 for share, _ in pairs) == direct
    with Cursor() as cursor:
        for share, page in (*pairs, *pairs[::3], *reversed(pairs)):
            assert cursor.read(share) == page


def test_another_file_at_the_path_is_not_taken_for_it(here):
    name = here("a.html", b"<p>a")
    file, ((_, share),) = shared_file(Source(name), 100), listed(name)
    here(name, b"<p>b")
    os.utime(name, (0, 0))
    with Cursor() as cursor:
        assert (list(survey(file)), cursor.read(share)) == ([], None)
        Path(name).unlink()
        assert (list(survey(file)), cursor.read(share)) == ([], None)
