"""A PostgreSQL database that an administrator has set up for other purposes."""

import uuid
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from loader.errors import DatabaseError
from loader.store import Store, forget, migrate, query
from loader.store.connecting import connect
from loader.store.database import Mode, Refused
from tests import postgres
from tests.store.builders import GOODS, load, page, product, products
from tests.store.test_format import PAGES, SAMPLE


@pytest.fixture
def db(postgres_db):
    return postgres_db


def with_settings(db, **settings):
    options = " ".join(f"-c{name}={value}" for name, value in settings.items())
    return f"{db}{'&' if '?' in db else '?'}options={quote(options)}"


def ask(db, sql, schema=None):
    with query(db, sql, db_schema=schema) as result:
        return list(result.rows)


def load_into(db, schema, *pages, model=GOODS):
    with Store(db, model, db_schema=schema) as store:
        assert [outcome.failure for outcome in store.write(pages)] == [None] * len(pages)


@pytest.fixture
def published(rows):
    rows("create publication everything for all tables")
    yield
    rows("drop publication everything")


@pytest.mark.parametrize("released", [False, True])
def test_every_table_can_be_published(db, rows, published, released):
    if released:
        with psycopg.connect(db) as connection:
            connection.execute((Path(__file__).parent / "fixtures/format-1.postgresql.sql").read_text(encoding="utf-8"))
    rows("create table mine (x integer)")
    load(db, SAMPLE, *PAGES)
    load(db, SAMPLE, page("a.html", product("Café Rope", tags=["blue"], scores=[1]), product("Hook")))
    forget(db, ["a.html"])
    assert rows("select count(*) from products_tags") == [(0,)]
    assert rows(
        "select relname::text from pg_class c where relnamespace = 'public'::regnamespace and relkind = 'r'"
        " and relreplident = 'd' and not exists (select from pg_index where indrelid = c.oid and indisprimary)"
    ) == [("mine",)]


def test_a_migration_works_under_a_publication(db, rows, published):
    load(db, products("name, tags"), page("a", product("Rope", tags="x")))
    for kind in ("list", "bag", "set"):
        migrate(db, products(f"name, tags {kind} string"), apply=True)
    forget(db, ["a"])
    assert rows("select * from products_tags") == []


@pytest.fixture
def clerk(db, rows):
    """The URL for a role that may write the tables and does not own them, with row-level security on products."""
    load(db, GOODS, page("a", product("Rope", "1"), product("Hook", "2")))
    role = f"clerk_{uuid.uuid4().hex}"
    rows(f"create role {role}; grant usage on schema public to {role}")
    rows(f"grant all on all tables in schema public to {role}; alter table products enable row level security")
    yield with_settings(db, role=role)
    rows(f"drop owned by {role}; drop role {role}")


def test_a_role_that_a_policy_lets_through_loads_as_any_other(rows, clerk):
    rows("create policy open on products using (true)")
    load_into(clerk, None, page("a", product("Rope", "3"), product("Nail", "4")))
    assert rows("select name, price from products order by id") == [("Rope", 3), ("Nail", 4)]


@pytest.mark.parametrize(
    "policies",
    [
        "select 1",
        "create policy dear on products using (price > 1)",
        "create policy open on products using (true); create policy dear on products as restrictive using (price > 1)",
        "create policy theirs on products to postgres using (true)",
        "create policy open on products using (true); alter table ontoload_claims enable row level security",
    ],
)
def test_a_role_that_may_not_see_every_row_changes_nothing(rows, clerk, policies):
    rows(policies)
    for work in (lambda: load(clerk, GOODS), lambda: forget(clerk, ["a"]), lambda: migrate(clerk, GOODS)):
        with pytest.raises(DatabaseError, match=r"row-level security may keep rows of .* USING \(true\)"):
            work()


def test_a_write_that_a_policy_stops_is_refused(rows, clerk):
    rows("create policy reading on products for select using (true)")
    with closing(connect(clerk, None, Mode())) as database:
        for write in (
            lambda: database.insert("products", ["id", "name"], [(9, "Nail")]),
            lambda: database.update("products", ["stock"], [(5, 1)]),
            lambda: database.delete("products", "id", [1]),
        ):
            with pytest.raises(Refused, match=r"products.*policy"), database.transaction():
                write()


def test_query_shows_each_role_the_rows_that_are_its_own(db, rows, clerk):
    rows("create policy dear on products using (price > 1)")
    assert ask(clerk, "select name from products") == [("Hook",)]
    assert ask(db, "select name from products order by id") == [("Rope",), ("Hook",)]
    with pytest.raises(DatabaseError, match="permission denied for function"):
        ask(db, "select pg_read_file('PG_VERSION') from products")


def test_triggers_and_queries_keep_the_rest_of_the_search_path(db, rows):
    load_into(db, "inns")
    rows("create table audit (name text); create function shout(text) returns text language sql as 'select upper($1)'")
    rows(
        "create function note() returns trigger language plpgsql as"
        " $$ begin insert into audit values (shout(new.name)); return new; end $$;"
        " create trigger noting after insert on inns.products for each row execute function note()"
    )
    load_into(db, "inns", page("a", product("Rope")))
    assert ask(db, "select shout(p.name), a.name from products p, audit a", "inns") == [("ROPE", "ROPE")]


def test_a_namesake_in_another_schema_is_never_touched(db, rows):
    load(db, GOODS, page("a", product("Theirs", tags=["x"])))
    rows("create function shout(text) returns text language sql as 'select upper($1)'")
    indexes = "select indexdef from pg_indexes where schemaname = 'public' order by 1"
    before = rows(indexes)
    load_into(db, "inns", page("a", product("Rope", code="R")), model=products("name, code"))
    assert ask(db, "select shout(name) from products", "inns") == [("ROPE",)]
    assert ask(db, "select value from public.products_tags", "inns") == [("x",)]
    with pytest.raises(DatabaseError, match="The tables are: products, ontoload_"):
        ask(db, "select * from products_tags", "inns")

    [(key_index,)] = rows("select indexname from pg_indexes where schemaname = 'inns' and indexname ~ 'products_key'")
    rows(f"drop index inns.{key_index}")
    migrate(db, products("name, code", "code"), db_schema="inns", apply=True)
    with (
        pytest.raises(DatabaseError, match="does not exist"),
        Store(db, products("name, code", "code"), db_schema="inns") as store,
    ):
        rows("drop table inns.products")
        store.write([page("a", product("Hook", code="R"))])
    rows("drop table inns.ontoload_claims cascade")
    with pytest.raises(DatabaseError, match="does not exist"):
        forget(db, ["a"], db_schema="inns")
    assert rows(indexes) == before
    assert rows("select name from products") == [("Theirs",)]
    assert rows("select count(*) from ontoload_claims") == [(1,)]


def test_the_servers_ways_of_writing_values_change_nothing(db, caplog):
    odd = with_settings(
        db,
        DateStyle="SQL,DMY",
        TimeZone="UTC+3:30",
        IntervalStyle="sql_standard",
        extra_float_digits=-5,
        bytea_output="escape",
        standard_conforming_strings="off",
        default_transaction_isolation="serializable",
    )
    schema = products("name, weight float, since date, seen timestamp")
    values = {"weight": 0.1 + 0.2, "since": date(2020, 1, 2), "seen": datetime(2020, 1, 2, 3)}
    load(odd, schema, page("a", product("a\\b", **values)))
    with Store(odd, schema) as store:
        store.write([page("a", product("a\\b", **values), product("Hook"))])
        assert store.changes["products"] == (1, 0, 0)
    assert ask(odd, r"select weight, since, seen from products where name = 'a\b'") == [tuple(values.values())]
    assert ask(odd, "select interval '1 day 2 hours', timestamptz '2020-01-02T03:00Z', date '02/01/2020'") == [
        (timedelta(days=1, hours=2), datetime(2020, 1, 2, 3, tzinfo=UTC), date(2020, 1, 2))
    ]
    assert caplog.messages == []
    with pytest.raises(DatabaseError, match=r"infinity.*cast it to text"):
        ask(odd, "select timestamptz 'infinity'")


def end_other_sessions(rows):
    rows(
        "select pg_terminate_backend(pid, 10000) from pg_stat_activity"
        " where datname = current_database() and application_name = 'ontoload'"
    )


def test_a_session_that_ends_between_batches_is_opened_again(db, rows):
    with Store(db, GOODS, db_schema="inns") as store:
        end_other_sessions(rows)
        store.write([page("a", product("Rope"))])
        end_other_sessions(rows)
    assert rows("select name, outcome from inns.products, inns.ontoload_runs") == [("Rope", "ok")]


def test_a_dry_run_outlasts_the_idle_limit_but_is_never_resumed(db, rows):
    limited = with_settings(db, idle_in_transaction_session_timeout="1h")
    with pytest.raises(DatabaseError, match="connection was lost"), Store(limited, GOODS, dry_run=True) as store:
        assert store._db.value("show idle_in_transaction_session_timeout") == "0"
        end_other_sessions(rows)
        store.write([page("a", product("Rope"))])
    assert rows("select to_regclass('products')") == [(None,)]


@pytest.fixture(params=["LATIN1", "WIN1250", "SQL_ASCII"])
def encoded(request, db, rows):
    name = f"encoded_{uuid.uuid4().hex}"
    rows(f"create database {name} template template0 encoding '{request.param}' locale 'C'")
    yield postgres.with_database(db, name), request.param
    rows(f"drop database {name} with (force)")


def test_another_encoding_holds_what_it_can_and_refuses_the_rest(encoded):
    url, encoding = encoded
    with Store(url, GOODS) as store:
        store.write([page("é.html", product("Café", tags=["ü"]))])
        store.fail("東京.html", None, "no 東京")
    assert ask(url, "select raw, source from ontoload_provenance order by 1") == [("Café", "é.html"), ("ü", "é.html")]
    assert ask(url, "select count(*) from ontoload_sources where outcome = 'failed'") == [(1,)]
    if encoding == "SQL_ASCII":
        load_into(url, None, page("b", product("東京")))
        assert ask(url, "select name from products where id = 2") == [("東京",)]
        return
    with closing(connect(url, None, Mode())) as database, pytest.raises(Refused, match="UTF8"), database.transaction():
        database.insert("products", ["id", "name"], [(9, "東京")])
