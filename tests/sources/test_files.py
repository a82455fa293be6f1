import gzip
import io
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from loader.sources import Failure, Source, expand, identity


def found(*locations):
    items = expand(map(Source, locations))
    return [item.message if isinstance(item, Failure) else Path(item.location).as_posix() for item in items]


def test_a_file_is_named_by_its_resolved_path_and_shown_as_typed(here, read, tmp_path):
    here("my pages/a.html", b"\xff\xfe<\0")
    [page] = read("./my pages/../my pages/a.html")
    assert page.name == str(tmp_path.resolve() / "my pages" / "a.html")
    assert (page.shown, page.content, page.url) == ("./my pages/../my pages/a.html", b"\xff\xfe<\0", None)
    assert pickle.loads(pickle.dumps(page)) == page


def test_a_folder_gives_its_pages_and_archives_in_order(here):
    wanted = ["d/A.HTM", "d/b.html", "d/c.warc.gz", "d/data_files/x.html", "d/sub/z.mht"]
    for name in [*reversed(wanted), "d/.a.html", "d/.git/a.html", "d/b_files/ad.html", "d/a.png", "d/a.css.gz"]:
        here(name)
    assert found("d") == wanted
    assert found("d/**") == wanted
    assert found("d/*") == wanted
    assert found("d/**/*.html") == ["d/b.html", "d/data_files/x.html"]


def test_json_is_read_only_where_it_is_named(here, read):
    here("d/a.html")
    here("d/a.json", "[{}]")
    assert found("d") == found("d/*") == ["d/a.html"]
    assert found("d/*.json") == ["d/a.json"]
    assert read("d/a.json")[0].content == b"[{}]"


def test_loops_of_links_end_and_broken_links_are_reported(here, read):
    here("d/a.html")
    Path("d/loop").symlink_to(".")
    Path("d/self.html").symlink_to("self.html")
    Path("d/gone.html").symlink_to("nowhere")
    assert found("d") == found("d/**/*.html") == ["d/a.html", "d/gone.html", "d/self.html"]
    assert "link to a file that is not there" in read("d/gone.html")[0].message
    assert "link to a file that is not there" in read("d/self.html")[0].message


def test_glob_characters_in_real_names_are_literal(here):
    for name in ["a[1].html", "a1.html", "rates [2024]/x.HTML", "a.php"]:
        here(name)
    assert found("a[1].html") == ["a[1].html"]
    assert found("a[0-9].html") == ["a1.html"]
    assert found("rates [[]2024]/*.html") == found("rates [2024]/*.html") == ["rates [2024]/x.HTML"]
    assert found("*.php") == ["a.php"]


def test_order_and_settings_are_kept_and_duplicates_dropped(here, tmp_path):
    for name in ["d/a b.html", "d/b.html", "z.html"]:
        here(name)
    assert found("z.html", "d/b.html", "d", (tmp_path / "d/a b.html").as_uri()) == ["z.html", "d/b.html", "d/a b.html"]
    assert {(item.locale, item.priority) for item in expand([Source("d", locale="es", priority=2)])} == {("es", 2)}


def test_no_settings_are_lost_with_a_duplicate(here):
    own = Source(here("a.html"), priority=5)
    assert expand([Source(".", priority=1), own, own, Source("a.html")]) == [own]
    [failure] = expand([own, Source("a.html", priority=6)])
    assert "named twice" in failure.message


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("pages/hotel.html", "did you mean pages/hotels.html?"),
        ("page/Hotels.html", "did you mean pages/hotels.html?"),
        ("pages/hotels", "did you mean pages/hotels.html?"),
        ("zzz", "no such file"),
        ("www.shop.test/a", "starts with https://"),
        ("empty", "holds no .html"),
        ("pages/*.xhtml", "no page matches"),
        ("ftp://ann:pw@shop.test/a", "ftp: URLs are not read"),
        ("", "no file's name"),
        ("a\0b", "no file's name"),
        ("x" * 5000, "cannot be read"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_not_there_says_so(here, location, message):
    here("pages/hotels.html")
    here("empty/notes.txt")
    [failure] = expand([Source(location)])
    assert message in failure.message
    assert "pw" not in failure.shown + failure.name.replace(str(Path.cwd()), "")


def test_a_name_that_is_not_utf8_can_be_stored(here, read):
    here(os.fsdecode(b"d/caf\xe9.html"))
    [page] = read(expand([Source("d")])[0].location)
    assert page.name.endswith("caf\\xe9.html")


def test_empty_and_oversized_files_fail(here, read):
    assert "empty" in read(here("a.html", b" \n"))[0].message
    assert "--max-size" in read(here("b.html", b"x" * 101), max_bytes=100)[0].message
    assert read(here("c.html", b"x" * 100), max_bytes=100)[0].content == b"x" * 100


def test_piped_pages_are_named_by_their_content(read, monkeypatch):
    def pipe(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return read("-")[0]

    assert pipe(b"<p>a").name == pipe(b"<p>a").name != pipe(b"<p>b").name
    assert identity(Source(pipe(b"<p>a").name)) == pipe(b"<p>a").name
    assert (pipe(gzip.compress(b"<p>a")).content, pipe(b"<p>a").shown) == (b"<p>a", "stdin")
    assert "empty" in pipe(b"").message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_named_pipe_is_read_like_standard_input(read, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=(b"<p>a",), daemon=True).start()
    [page] = read(tmp_path / "pipe")
    assert (page.name[:6], page.content) == ("stdin:", b"<p>a")


def test_reading_a_file_imports_no_network_library():
    code = (
        "import sys; from loader.sources import *; list(Reader(FetchOptions()).read(Source(sys.argv[1])));"
        "print({'httpx', 'ssl', 'tarfile', 'email'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code, __file__], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "set()"
