"""Loads, drift, outages, snapshots and forgetting in any order, against the rules written out over plain dictionaries.

After every step the tables must follow the rules, and undoing history must give the tables of each earlier step.
"""

import uuid
from contextlib import closing, contextmanager
from copy import deepcopy
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from loader.store import Changes, Store, dialect_of, forget
from loader.store.connecting import connect
from loader.store.database import Mode
from tests.store.builders import entity, model, page, thing

SCHEMA = model(
    entity("Item", "name, size short, size_unit, tags set string, steps list string, maker Maker items", key="name"),
    entity("Maker", "name, items set Item maker", key="name"),
)
LETTERS = st.lists(st.sampled_from("xyz"), min_size=1, max_size=2)
VALUES = {
    "size": st.integers(1, 2),
    "size_unit": st.sampled_from(["m", "ft"]),
    "tags": LETTERS,
    "steps": LETTERS,
    "maker": st.sampled_from("pq"),
}
KEYS = {"name": st.sampled_from(["a", "A", "b", "c", "d"])}
RECORDS = st.fixed_dictionaries(KEYS, optional=VALUES)
FULL_PAGES = st.lists(st.fixed_dictionaries(KEYS | VALUES), min_size=3, max_size=4)
NAMES = st.sampled_from(["s1", "s2", "s3"])
PAGES = st.tuples(st.lists(RECORDS, max_size=3) | FULL_PAGES, st.integers(0, 1))
SNAPSHOTS = st.sampled_from(["", "", "mon", "tue"])


class Source(NamedTuple):
    priority: int
    changed_run: int
    page: list  # its records as they were given
    records: list  # each a list of (the run that it ranks by, or None for the source's own; values)
    lost: set


def as_object(record):
    maker = {"maker": thing("Maker", name=record["maker"])} if "maker" in record else {}
    return thing("Item", **dict(sorted((record | maker).items())))


def key_of(record):
    return record["name"].lower()


def drifted(old, records):
    had = [{name for _, values in record for name in values} for record in old.records]
    counts = {name: sum(name in names for names in had) for name in VALUES}
    usual = {name for name, count in counts.items() if count >= 3 and 2 * count >= len(had)}
    return {name for name in usual | old.lost if not any(name in record for record in records)}


def with_kept_values(old, records, lost):
    """The last record of each key takes on what the old ones had."""
    stored = [[(None, dict(record))] for record in records]
    heirs = {key_of(record[0][1]): record for record in stored}
    for record in old.records:
        for run, values in record if (heir := heirs.get(key_of(record[0][1]))) else ():
            kept = {name: value for name, value in values.items() if name in lost}
            if "size_unit" in kept and "size" not in lost:
                heir[0][1]["size_unit"] = kept.pop("size_unit")
            heir.append((run or old.changed_run, kept))
    return stored


class Machine(RuleBasedStateMachine):
    def __init__(self, db, db_schema, seen):
        super().__init__()
        self.db, self.place, self.seen = db, {"db_schema": db_schema}, seen
        self.sources = {}  # by name and snapshot
        self.states = {}  # by name: that of the latest attempt under each snapshot, the latest last
        self.ids, self.spellings = {}, {}  # by key
        self.runs = 0
        self.past = {0: {}}  # by run, the rows that it left

    @rule(
        pages=st.dictionaries(NAMES, PAGES, min_size=1),
        snapshot=SNAPSHOTS,
        one_batch=st.booleans(),
        allow=st.sampled_from([False, False, True]),
    )
    def load(self, pages, snapshot, one_batch, allow):
        self.runs += 1
        before = self.expected_rows()
        loads, states = [], []
        for name, (records, priority) in sorted(pages.items()):
            loads.append(page(name, *map(as_object, records), priority=priority, snapshot=snapshot or None))
            states.append(self.judge(name, snapshot, records, priority, allow))
            self.note(name, snapshot, states[-1])
        with Store(self.db, SCHEMA, **self.place) as store:
            batches = [loads] if one_batch else [[one] for one in loads]
            outcomes = [outcome for batch in batches for outcome in store.write(batch, allow_withdrawal=allow)]
        assert ["failed" if one.failure else "degraded" if one.degraded else "ok" for one in outcomes] == states
        self.check_changes(before, store.changes)

    def judge(self, name, snapshot, records, priority, allow):
        old = self.sources.get((name, snapshot))
        others = [one for (own, _), one in self.sources.items() if own == name and snapshot]
        baseline = old or max(others, key=lambda one: one.changed_run, default=None)
        if baseline and baseline.records and not allow:
            had = {key_of(record[0][1]) for record in baseline.records}
            fewest = min(len({name for _, values in record for name in values}) for record in baseline.records)
            is_bare = len(had) == len(records) == 1 and 2 * len(records[0]) <= fewest
            if not (had & set(map(key_of, records)) or (records and not old and not is_bare)):
                return "failed"
        lost = drifted(baseline, records) if baseline and not allow else set()
        changed_run = old.changed_run if old and old.page == records else self.runs
        stored = with_kept_values(old, records, lost) if old else [[(None, record)] for record in records]
        self.sources[name, snapshot] = Source(priority, changed_run, records, stored, lost)
        for record in records:
            self.ids.setdefault(key_of(record), len(self.ids) + 1)
            self.spellings.setdefault(key_of(record), record["name"])
        return "degraded" if lost else "ok"

    def note(self, name, snapshot, state):
        self.states.setdefault(name, {}).pop(snapshot, None)
        self.states[name][snapshot] = state
        self.seen.add((state, bool(snapshot)))

    @precondition(lambda self: self.sources)
    @rule(data=st.data(), priority=st.integers(0, 1), added=st.lists(RECORDS, max_size=1), flip=st.booleans())
    def reload(self, data, priority, added, flip):
        name, snapshot = data.draw(st.sampled_from(sorted(self.sources)))
        records = self.sources[name, snapshot].page[:: -1 if flip else 1] + added
        self.load({name: (records, priority)}, snapshot, one_batch=True, allow=False)

    @precondition(lambda self: self.sources)
    @rule(data=st.data(), column=st.sampled_from(sorted(VALUES)), snapshot=st.none() | SNAPSHOTS)
    def lose_a_column(self, data, column, snapshot):
        name, own = data.draw(st.sampled_from(sorted(self.sources)))
        source = self.sources[name, own]
        records = [{key: value for key, value in record.items() if key != column} for record in source.page]
        self.load({name: (records, source.priority)}, own if snapshot is None else snapshot, True, allow=False)

    @rule(name=NAMES, snapshot=SNAPSHOTS, answers=st.booleans())
    def outage(self, name, snapshot, answers):
        if answers:
            return self.load({name: ([], 0)}, snapshot, one_batch=True, allow=False)
        self.runs += 1
        with Store(self.db, SCHEMA, **self.place) as store:
            store.fail(name, snapshot or None, "HTTP 503")
        self.note(name, snapshot, "failed")
        return self.check_changes(self.expected_rows(), store.changes)

    @precondition(lambda self: self.sources)
    @rule(data=st.data())
    def forget(self, data):
        self.runs += 1
        before = self.expected_rows()
        name = data.draw(st.sampled_from(sorted({name for name, _ in self.sources})))
        self.sources = {key: source for key, source in self.sources.items() if key[0] != name}
        del self.states[name]
        changes = forget(self.db, [name], all_snapshots=True, **self.place).changes
        with self.reading() as read:
            assert read(f"select * from ontoload_history where source = '{name}'") == []
            spelt = {row_id: text for row_id, text in read(ITEM_SPELLINGS) if text}
            self.spellings = {key: spelt[i][2:-2] for key, i in self.ids.items() if i in spelt}
            for key, spelling in self.spellings.items():
                given = {values["name"] for values in self.said_of(key) if "name" in values}
                assert spelling in given or not given or spelling == self.past[self.runs - 1][self.ids[key]][0]
        self.check_changes(before, changes)
        self.past = {self.runs: self.expected_rows()}  # what it alone said has left history too

    def reading(self):
        return reading(connect(self.db, self.place["db_schema"], Mode()))

    @precondition(lambda self: self.runs)
    @invariant()
    def the_tables_follow_the_rules(self):
        with self.reading() as read:
            self.check_tables(read)
            self.check_history(read)
            health = sorted(map(tuple, read("select source, state from ontoload_health")))
            assert health == sorted((name, [*states.values()][-1]) for name, states in self.states.items())

    def check_tables(self, read):
        expected = self.expected_rows()
        tags, steps = read("select * from item_tags"), read("select * from item_steps order by position")
        items = "select i.id, i.name, size, size_unit, m.name from item i left join maker m on m.id = maker_id"
        assert expected == {
            i: (*values, sorted(tag for own, tag in tags if own == i), [step for own, step, _ in steps if own == i])
            for i, *values in read(items)
        }
        said = {row_id: self.said_of(key) for key, row_id in self.ids.items()}
        makers = {values["maker"] for own in said.values() for values in own if "maker" in values}
        assert sorted(read("select name from maker")) == [(name,) for name in sorted(makers)]
        assert sorted(read("select row_id, column_name, variants from ontoload_conflicts")) == [
            (row_id, column, len(different))
            for row_id, own in said.items()
            for name, column in (("maker", "maker_id"), ("size", "size"), ("size_unit", "size_unit"))
            if len(different := {values[name] for values in own if name in values}) > 1
        ]

    def check_history(self, read):
        """With nothing but the public view and today's rows."""
        makers = {text[2:-2]: str(row_id) for row_id, text in read(ITEM_SPELLINGS.replace("'item'", "'maker'"))}
        history = read(
            "select run_id, row_id, change, column_name, position, old_value, new_value from ontoload_history"
            " where table_name = 'item' order by commit_id desc"
        )
        rows = as_texts(self.past[self.runs], makers)
        for run in sorted(self.past, reverse=True)[1:]:
            later = deepcopy(rows)
            for _, *change in (one for one in history if one[0] == run + 1):
                undo(rows, *change)
            assert rows == as_texts(self.past[run], makers)
            changed = {i for i in rows.keys() | later.keys() if rows.get(i) != later.get(i)}
            assert {one[1] for one in history if one[0] == run + 1} == changed

    def said_of(self, key):
        """The winner first."""
        parts = [
            ((source.priority, run or source.changed_run, name, snapshot, position, number), values)
            for (name, snapshot), source in self.sources.items()
            for position, record in enumerate(source.records)
            for number, (run, values) in enumerate(record)
            if key_of(record[0][1]) == key
        ]
        return [values for _, values in sorted(parts, key=lambda part: part[0], reverse=True)]

    def expected_rows(self):
        def best(name, said):
            return next((values[name] for values in said if name in values), None)

        rows = {}
        for key, row_id in self.ids.items():
            if said := self.said_of(key):
                size = best("size", said)
                unit = best("size_unit", [values for values in said if values.get("size") == size])
                tags = sorted({tag for values in said for tag in values.get("tags", ())})
                rows[row_id] = (self.spellings[key], size, unit, best("maker", said), tags, best("steps", said) or [])
        return rows

    def check_changes(self, before, changes):
        after = self.past[self.runs] = self.expected_rows()
        changed = sum(before[row_id] != after[row_id] for row_id in before.keys() & after.keys())
        added, withdrawn = len(after.keys() - before.keys()), len(before.keys() - after.keys())
        assert changes.get("item", Changes()) == Changes(added, changed, withdrawn)


ITEM_SPELLINGS = (
    "select row_id, spelling from ontoload_identities join ontoload_classes on id = class_id where table_name = 'item'"
)


@contextmanager
def reading(database):
    with closing(database), database.transaction():
        yield database.execute


def as_texts(rows, makers):
    """Each row as a set of its column, position and value."""
    return {
        row_id: {
            *((column, None, str(value)) for column, value in singles if value is not None),
            *(("tags", None, tag) for tag in tags),
            *(("steps", position, step) for position, step in enumerate(steps)),
        }
        for row_id, (name, size, unit, maker, tags, steps) in rows.items()
        for singles in [(("name", name), ("size", size), ("size_unit", unit), ("maker_id", maker and makers[maker]))]
    }


def undo(rows, row_id, change, column, position, old, new):
    if change == "added":
        del rows[row_id]
        return
    values = rows.setdefault(row_id, set()) if change == "withdrawn" else rows[row_id]
    if new is not None:
        values.remove((column, position, new))
    if old is not None:
        values.add((column, position, old))


@pytest.mark.parametrize("summarised_from", [1, 8])
def test_the_store_agrees_with_a_simple_model(db, monkeypatch, summarised_from):
    monkeypatch.setattr("loader.store.derive.FEWEST_CLAIMS", summarised_from)
    on_sqlite, seen = dialect_of(db) == "sqlite", set()

    @seed(20)
    def fresh_machine():
        name = uuid.uuid4().hex
        return Machine(f"{db}-{name}", None, seen) if on_sqlite else Machine(db, name, seen)

    limits = settings(
        max_examples=25 if on_sqlite else 8,
        stateful_step_count=12,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(fresh_machine, settings=limits)
    assert {state for state, _ in seen} == {"ok", "degraded", "failed"}
    assert ("failed", True) in seen
