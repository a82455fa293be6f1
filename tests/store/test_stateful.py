"""Loads, changes, reloads and forgetting in any order, against the merge rules written out over plain dictionaries."""

import uuid
from contextlib import closing
from typing import NamedTuple

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from loader.store import Changes, Store, dialect_of, forget
from loader.store.database import Mode, connect
from tests.store.builders import entity, model, page, thing

SCHEMA = model(
    entity("Item", "name, size short, size_unit, tags set string, steps list string, maker Maker items", key="name"),
    entity("Maker", "name, items set Item maker", key="name"),
)
LETTERS = st.lists(st.sampled_from("xyz"), min_size=1, max_size=2)
RECORDS = st.fixed_dictionaries(
    {"name": st.sampled_from(["a", "A", "b", "c"])},
    optional={
        "size": st.integers(1, 2),
        "size_unit": st.sampled_from(["m", "ft"]),
        "tags": LETTERS,
        "steps": LETTERS,
        "maker": st.sampled_from("pq"),
    },
)
NAMES = st.sampled_from(["s1", "s2", "s3"])
PAGES = st.tuples(st.lists(RECORDS, max_size=3), st.integers(0, 1))


class Source(NamedTuple):
    priority: int
    changed_run: int
    name: str
    records: list


def as_object(record):
    maker = {"maker": thing("Maker", name=record["maker"])} if "maker" in record else {}
    return thing("Item", **dict(sorted((record | maker).items())))


def keys(records):
    return {record["name"].lower() for record in records}


class Machine(RuleBasedStateMachine):
    def __init__(self, db, db_schema):
        super().__init__()
        self.db, self.place = db, {"db_schema": db_schema}
        self.sources = {}
        self.identities = {}  # key: id and first spelling
        self.runs = 0

    @rule(pages=st.dictionaries(NAMES, PAGES, min_size=1), one_batch=st.booleans(), allow=st.booleans())
    def load(self, pages, one_batch, allow):
        self.runs += 1
        before = self.expected_rows()
        loads, refusals = [], []
        for name, (records, priority) in sorted(pages.items()):
            loads.append(page(name, *map(as_object, records), priority=priority))
            old = self.sources.get(name)
            refusals.append(bool(old and old.records and not allow and not keys(old.records) & keys(records)))
            if not refusals[-1]:
                changed_run = old.changed_run if old and old.records == records else self.runs
                self.sources[name] = Source(priority, changed_run, name, records)
                for record in records:
                    self.identities.setdefault(record["name"].lower(), (len(self.identities) + 1, record["name"]))
        with Store(self.db, SCHEMA, **self.place) as store:
            batches = [loads] if one_batch else [[one] for one in loads]
            outcomes = [outcome for batch in batches for outcome in store.write(batch, allow_withdrawal=allow)]
        assert [bool(outcome.failure) for outcome in outcomes] == refusals
        self.check_changes(before, store.changes)

    @precondition(lambda self: self.sources)
    @rule(data=st.data(), priority=st.integers(0, 1), added=st.lists(RECORDS, max_size=1), flip=st.booleans())
    def reload(self, data, priority, added, flip):
        source = self.sources[data.draw(st.sampled_from(sorted(self.sources)))]
        records = source.records[:: -1 if flip else 1] + added
        self.load({source.name: (records, priority)}, one_batch=True, allow=False)

    @precondition(lambda self: self.sources)
    @rule(data=st.data())
    def forget(self, data):
        before = self.expected_rows()
        name = data.draw(st.sampled_from(sorted(self.sources)))
        del self.sources[name]
        self.check_changes(before, forget(self.db, [name], **self.place).changes)

    @precondition(lambda self: self.runs)
    @invariant()
    def the_tables_follow_the_rules(self):
        with closing(connect(self.db, self.place["db_schema"], Mode())) as database, database.transaction():
            self.check_tables(database.execute)

    def check_tables(self, read):
        expected = self.expected_rows()
        tags, steps = read("select * from item_tags"), read("select * from item_steps order by position")
        items = "select i.id, i.name, size, size_unit, m.name from item i left join maker m on m.id = maker_id"
        assert expected == {
            i: (*values, sorted(tag for own, tag in tags if own == i), [step for own, step, _ in steps if own == i])
            for i, *values in read(items)
        }
        said = {row_id: self.records_of(key) for key, (row_id, _) in self.identities.items()}
        makers = {record["maker"] for records in said.values() for record in records if "maker" in record}
        assert sorted(read("select name from maker")) == [(name,) for name in sorted(makers)]
        assert sorted(read("select row_id, column_name, variants from ontoload_conflicts")) == [
            (row_id, column, len(values))
            for row_id, records in said.items()
            for name, column in (("maker", "maker_id"), ("size", "size"), ("size_unit", "size_unit"))
            if len(values := {record[name] for record in records if name in record}) > 1
        ]

    def records_of(self, key):
        """The winner first."""
        records = [record for source in sorted(self.sources.values()) for record in source.records]
        return [record for record in reversed(records) if record["name"].lower() == key]

    def expected_rows(self):
        def best(name, records):
            return next((record[name] for record in records if name in record), None)

        rows = {}
        for key, (row_id, spelling) in self.identities.items():
            if records := self.records_of(key):
                size = best("size", records)
                unit = best("size_unit", [record for record in records if record.get("size") == size])
                tags = sorted({tag for record in records for tag in record.get("tags", ())})
                rows[row_id] = (spelling, size, unit, best("maker", records), tags, best("steps", records) or [])
        return rows

    def check_changes(self, before, changes):
        after = self.expected_rows()
        changed = sum(before[row_id] != after[row_id] for row_id in before.keys() & after.keys())
        added, withdrawn = len(after.keys() - before.keys()), len(before.keys() - after.keys())
        assert changes.get("item", Changes()) == Changes(added, changed, withdrawn)


def test_the_store_agrees_with_a_simple_model(db):
    on_sqlite = dialect_of(db) == "sqlite"

    @seed(20)
    def fresh_machine():
        name = uuid.uuid4().hex
        return Machine(f"{db}-{name}", None) if on_sqlite else Machine(db, name)

    limits = settings(
        max_examples=25 if on_sqlite else 5,
        stateful_step_count=10,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(fresh_machine, settings=limits)
