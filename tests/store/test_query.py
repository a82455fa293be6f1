from pathlib import Path

import pytest

from loader.errors import DatabaseError
from loader.store import query
from tests.store.builders import GOODS, load, page, product


def ask(db, sql):
    with query(db, sql) as result:
        return result.columns, list(result.rows)


@pytest.fixture
def loaded(db):
    load(db, GOODS, page("a", product("100% :rope?")))
    return db


def test_the_sql_is_left_alone(loaded):
    sql = "-- a note\nselect name, 7 % 4 as rest from products where name like '100% :rope?%';"
    assert ask(loaded, sql) == (["name", "rest"], [("100% :rope?", 3)])
    assert ask(loaded, "select raw from ontoload_provenance")[1] == [("100% :rope?",)]
    assert ask(loaded, "select id from products where 1 = 0") == (["id"], [])


def test_rows_are_streamed(loaded):
    with query(loaded, "with recursive n(i) as (select 1 union all select i + 1 from n) select i from n") as result:
        assert [next(result.rows) for _ in range(3)] == [(1,), (2,), (3,)]


def test_nothing_writes(loaded, rows, tmp_path):
    copy = tmp_path / "copy.db"
    for sql in (
        "delete from products",
        "drop table products_tags",
        "create temp table t (x int)",
        "select 1; delete from products",
        "commit; delete from products",
        "with gone as (delete from products returning id) select * from gone",
        "select * into other from products",
        "set transaction read write",
        "select set_config('transaction_read_only', 'off', true)",
        f"attach '{copy}' as other",
        f"vacuum into '{copy}'",
        "pragma query_only = off",
        "pragma journal_mode = wal",
        "update sqlite_master set name = 'x'",
        "-- nothing",
        " ",
    ):
        with pytest.raises(DatabaseError):
            ask(loaded, sql)
    with pytest.raises(DatabaseError, match="query only reads"):
        ask(loaded, "update products set name = 'x'")
    assert rows("select name from products") == [("100% :rope?",)]
    assert not copy.exists()


def test_an_unknown_table_is_met_with_the_known_ones(loaded):
    with pytest.raises(DatabaseError, match=r"goods.*The tables are: products, products_tags, ontoload_"):
        ask(loaded, "select * from goods")


def test_a_missing_file_is_not_created(sqlite_db):
    with pytest.raises(DatabaseError, match="no such database"):
        ask(sqlite_db, "select 1")
    assert not Path(sqlite_db).exists()


def test_a_superuser_reads_with_no_more_than_a_readers_rights(postgres_db):
    assert ask(postgres_db, "select current_setting('is_superuser')")[1] == [("off",)]
