import os
import subprocess
import sys
from pathlib import Path

import pytest

from loader.errors import OntologyError
from loader.ontology import cache, disk_cache, read_ontology

IMPORTER = "<urn:main> a owl:Ontology ; owl:imports <https://example.org/more> . :Inn a owl:Class ."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(disk_cache.VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache" / "compiled"


def classes(path):
    return [iri.removeprefix("urn:t:") for iri in read_ontology([path]).classes]


@pytest.mark.parametrize("name", ["hotels", "branches", "rates", "shop"])
def test_what_is_recalled_is_what_was_compiled(name, folder):
    compiled = read_ontology([name])
    (entry,) = folder.iterdir()
    assert repr(cache.recall(entry)) == repr(compiled)


def test_a_second_process_parses_nothing_and_still_warns(turtle):
    script = (
        "import sys; from loader.ontology import read_ontology;"
        "print(len(read_ontology(sys.argv[1:]).faults), 'rdflib' in sys.modules)"
    )
    command = [sys.executable, "-c", script, turtle(IMPORTER)]
    printed = [subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).strip() for _ in range(2)]
    assert printed == ["1 True", "1 False"]


def test_an_edit_is_seen_even_with_the_same_size_and_time(turtle):
    path = turtle(":A a owl:Class .")
    before = path.stat()
    assert classes(path) == ["A"]
    os.utime(turtle(":B a owl:Class ."), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert classes(path) == ["B"]
    with pytest.raises(OntologyError):
        classes(turtle(":B a"))


def test_imports_and_catalogs_that_come_change_and_go(turtle, write):
    path = turtle(IMPORTER)
    assert classes(path) == ["Inn"]
    for name in "AB":
        imported = turtle(f":{name} a owl:Class .", "More.ttl")
        assert classes(path) == [name, "Inn"]
    for name in "CD":
        turtle(f":{name} a owl:Class .", f"lib/{name}.ttl")
        entry = f'<uri name="https://example.org/more" uri="lib/{name}.ttl"/>'
        catalog = write("catalog-v001.xml", f"<catalog>{entry}</catalog>")
        assert classes(path) == [name, "Inn"]
    catalog.unlink()
    assert classes(path) == ["B", "Inn"]
    imported.unlink()
    assert classes(path) == ["Inn"]


def test_another_version_has_its_own_entry(turtle, monkeypatch):
    paths = [turtle(IMPORTER)]
    entry = cache.entry_for(paths)
    monkeypatch.setattr(disk_cache, "__version__", "99")
    assert cache.entry_for(paths) != entry


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Inn", b"Pub")])
def test_a_corrupt_entry_is_replaced(spoil, turtle, folder):
    path = turtle(IMPORTER)
    classes(path)
    (entry,) = folder.iterdir()
    entry.write_bytes(spoil(entry.read_bytes()))
    assert classes(path) == ["Inn"]
    assert cache.recall(entry)


def test_a_cache_that_cannot_be_written_or_is_off(turtle, write, folder, monkeypatch):
    path = turtle(IMPORTER)
    entry = cache.entry_for([path])
    entry.mkdir()
    assert classes(path) == ["Inn"]
    assert list(folder.iterdir()) == [entry]
    for root in (write("a file", ""), ""):
        monkeypatch.setenv(disk_cache.VARIABLE, str(root))
        assert (cache.entry_for([path]), classes(path)) == (None, ["Inn"])


@posix
def test_a_folder_that_others_can_write_is_not_used(turtle, folder):
    folder.mkdir(parents=True)
    folder.chmod(0o777)
    assert classes(turtle(IMPORTER)) == ["Inn"]
    assert list(folder.iterdir()) == []


@posix
def test_a_pipe_is_not_cached(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert cache.entry_for([tmp_path / "pipe"]) is None


@pytest.mark.parametrize(("bound", "most"), [("MOST_ENTRIES", 2), ("MOST_BYTES", 2000)])
def test_the_size_is_bounded(bound, most, turtle, write, folder, monkeypatch):
    monkeypatch.setattr(disk_cache, bound, most)
    for number in range(9):
        classes(turtle(":A a owl:Class .", f"{number}.ttl"))
        notes = write("cache/compiled/notes.txt", "")
    sizes = [path.stat().st_size for path in folder.glob("*.entry")]
    assert 0 < (len(sizes) if bound == "MOST_ENTRIES" else sum(sizes)) <= most
    assert notes.exists()
