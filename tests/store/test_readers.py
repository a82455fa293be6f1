"""A SQLite file that others read, copy, or may not write."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from loader.errors import DatabaseError
from loader.store import database, query
from loader.store.connecting import connect
from loader.store.database import Mode
from tests.store.builders import GOODS, load, page, product


def names(db):
    with query(str(db), "select name from products order by id") as result:
        return [name for (name,) in result.rows]


@contextmanager
def reading(db):
    with closing(sqlite3.connect(db, isolation_level=None)) as reader:
        reader.execute("begin")
        reader.execute("select * from products").fetchall()
        yield reader


def test_a_reader_does_not_hold_up_a_load(sqlite_db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    load(sqlite_db, GOODS, page("a", product("Rope")))
    with reading(sqlite_db) as reader:
        load(sqlite_db, GOODS, page("b", product("Hook")))
        assert reader.execute("select name from products").fetchall() == [("Rope",)]
        assert names(sqlite_db) == ["Rope", "Hook"]
    assert [path.name for path in Path(sqlite_db).parent.iterdir()] == ["test.db"]


def test_the_file_alone_is_a_whole_copy_while_a_dashboard_keeps_it_open(sqlite_db, tmp_path):
    load(sqlite_db, GOODS, page("a", product("Rope")))
    with reading(sqlite_db) as idle:
        idle.execute("commit")
        load(sqlite_db, GOODS, page("b", product("Hook")))
        assert names(shutil.copy(sqlite_db, tmp_path / "copy.db")) == ["Rope", "Hook"]


@contextmanager
def as_a_stranger():
    """Permissions do not stop root. The real id serves os.access, and the effective one the files."""
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="this needs Linux's permissions")
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_query_needs_no_right_to_write(folder_mode, file_mode):
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "test.db")
        load(str(db), GOODS, page("a", product("Rope")))
        db.chmod(file_mode)
        db.parent.chmod(folder_mode)
        with as_a_stranger():
            assert names(db) == ["Rope"]
        assert list(db.parent.iterdir()) == [db]

        with pytest.raises(DatabaseError, match="while it was being read"), ExitStack() as stack:
            with as_a_stranger():
                result = stack.enter_context(query(str(db), "select name from products"))
            os.utime(db, (0, 0))
            list(result.rows)


def test_scrubbing_leaves_no_deleted_text_in_the_files(sqlite_db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    load(sqlite_db, GOODS)
    with closing(sqlite3.connect(sqlite_db, isolation_level=None)) as careless:
        careless.execute("pragma secure_delete = off")
        careless.execute("insert into products (name) values (?)", ["Maria Lopez " * 2000])
        careless.execute("delete from products")
        with closing(connect(sqlite_db, None, Mode())) as opened:
            with reading(sqlite_db), pytest.raises(DatabaseError, match="still in the file until"):
                opened.scrub()
            opened.scrub()
            assert not any(b"Maria" in path.read_bytes() for path in Path(sqlite_db).parent.iterdir())
