"""Writing history, in the transaction that changes the rows.

A run leaves one entry for a row, with its net change. So a record that moves from one page of a list to the next is
neither withdrawn nor added, wherever the batches end.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from loader.store import bookkeeping
from loader.store.cells import MEMBER, VALUE, Cell, canonical, clean
from loader.store.database import Database
from loader.store.history.authors import Author, Authors
from loader.store.history.edits import Edit, Texts, edits_between, pack_edits, undone, unpack_edits
from loader.store.layout import Member, Table

_COLUMNS = ("row_id", "class_id", "commit_id", "row_count", "change", "author_id", "edits")

State = Mapping[int, Any]  # a row and its collections as the driver gives them, by member id


class Said(NamedTuple):
    """A claim, and whose it is."""

    author: Author
    cells: Sequence[Cell]


class Move(NamedTuple):
    """None stands for no row."""

    row_id: int
    old: State | None
    new: State | None


class _Entry(NamedTuple):
    commit_id: int
    run_id: int
    change: str
    edits: str


class _Side(NamedTuple):
    """A row before or after its change."""

    texts: Texts
    authors: dict[tuple[int, str], Author]  # by member id and text


class Journal:
    """Serves one transaction."""

    def __init__(
        self,
        db: Database,
        run: int,
        is_new: Callable[[str, int], bool] = lambda table, row_id: False,
        refilled: Collection[int] = (),
    ) -> None:
        """`is_new` tells of a table's name and a row id whether this run gave out that id.

        `refilled` members have been emptied by a migration, so that their values only seem to change.
        """
        self._db, self._run, self._is_new, self._refilled = db, run, is_new, refilled
        self._authors = Authors(db)
        self._retracted: defaultdict[tuple[int, int], list[Said]] = defaultdict(list)

    def retract(self, class_id: int, row_id: int, said: Said) -> None:
        """Note a claim that is no longer stored, since the row's old values may have come from it."""
        self._retracted[class_id, row_id].append(said)

    def add_new(self, table: Table, spans: Sequence[tuple[Author, range]]) -> None:
        """Rows whose ids were never used, with the source that first gave them."""
        ids = self._authors.ids([author for author, _ in spans])
        rows = [(span.start, table.id, self._commit, len(span), "added", ids[author], "[]") for author, span in spans]
        self._db.insert("ontoload_changes", _COLUMNS, rows)

    def record(self, table: Table, moves: Sequence[Move], claims: Mapping[int, Sequence[Said]]) -> None:
        """`claims` are those that each row has now, the winner last."""
        latest = self._latest_entries(table, [move.row_id for move in moves])
        said = {row_id: [*claims.get(row_id, ()), *self._retracted[table.id, row_id]] for row_id, _, _ in moves}
        ids = self._authors.ids([one.author for own in said.values() for one in own])
        rows, replaced = [], []
        for move in moves:
            entry, standing = latest.get(move.row_id), claims.get(move.row_id, ())
            is_ours = entry is not None and entry.run_id == self._run
            is_first_entry = entry is None or (is_ours and entry.change == "added")
            was_new = is_first_entry and self._is_new(table.name, move.row_id)
            if was_new and move.new is not None:
                continue
            earlier = entry if is_ours and not was_new else None
            if earlier:
                replaced.append((move.row_id, table.id, earlier.commit_id))
            change, edits = self._net_change(table, move, earlier, said[move.row_id], standing, ids)
            if change:
                author = ids[standing[-1].author] if change == "added" else None
                rows.append((move.row_id, table.id, self._commit, 1, change, author, pack_edits(edits)))
        erase = "DELETE FROM ontoload_changes WHERE row_id = ? AND class_id = ? AND commit_id = ?"
        self._db.execute_many(erase, replaced)
        self._db.insert("ontoload_changes", _COLUMNS, rows)

    def _net_change(
        self,
        table: Table,
        move: Move,
        earlier: _Entry | None,
        said: Sequence[Said],
        standing: Sequence[Said],
        ids: Mapping[Author, int],
    ) -> tuple[str | None, list[Edit]]:
        """From before this run's earlier entry, if it has one."""
        had_row = earlier.change != "added" if earlier else move.old is not None
        if not had_row:
            return None if move.new is None else "added", []
        members = [member for member in table.members if member.id not in self._refilled]
        if move.old and move.new and not earlier:
            members = [member for member in members if move.old[member.id] != move.new[member.id]]
        old, new = self._side(members, move.old, said, move.new is None), self._side(members, move.new, standing)
        old_authors: dict[tuple[int, str | None], int | None] = {key: ids[one] for key, one in old.authors.items()}
        before = old.texts
        if earlier:
            undoing = unpack_edits(earlier.edits)
            before = undone(table, before, undoing)
            old_authors |= {(edit.member_id, edit.old): edit.old_author for edit in undoing}
        edits = []
        for member in members:
            for _, position, was, now, _, _ in edits_between(member, before[member.id], new.texts[member.id]):
                author = None if now is None else new.authors.get((member.id, now))
                authors = old_authors.get((member.id, was)), ids[author] if author else None
                edits.append(Edit(member.id, position, was, now, *authors))
        if move.new is None:
            return "withdrawn", edits
        return "changed" if edits else None, edits

    def _side(
        self, members: Iterable[Member], state: State | None, said: Sequence[Said], is_withdrawn: bool = False
    ) -> _Side:
        """A value's text comes from a claim, since SQLite may have rounded the one in the row."""
        side = _Side({}, {})
        for member in members:
            texts = side.texts[member.id] = []
            value = state[member.id] if state else None
            if value is None:
                continue
            convert = self._db.converters.get(member.type, str)
            claimed = {
                convert(cell[VALUE]): (cell[VALUE], author)
                for author, cells in said
                for cell in cells
                if cell[MEMBER] == member.id
            }
            # A key keeps its first spelling, which no claim need have any more.
            other = said[-1].author if member.in_key and said and is_withdrawn else None
            for item in value if member.collection else (value,):
                text, author = claimed.get(item) or (_text(member, item), other)
                texts.append(text)
                if author:
                    side.authors[member.id, text] = author
        return side

    def _latest_entries(self, table: Table, ids: Collection[int]) -> dict[int, _Entry]:
        """Of those since this run's first."""
        first = self._db.value("SELECT min(id) FROM ontoload_commits WHERE run_id = ?", self._run) if ids else None
        if first is None:
            return {}
        rows = self._db.among(
            "SELECT row_id, commit_id, (SELECT run_id FROM ontoload_commits WHERE id = commit_id), change,"
            " edits FROM ontoload_changes WHERE class_id = ? AND commit_id >= ? AND row_id",
            *(ids, table.id, first),
        )
        return {row[0]: _Entry(*row[1:]) for row in sorted(rows, key=lambda row: (row[1], row[3] != "added"))}

    @cached_property
    def _commit(self) -> int:
        commit = bookkeeping.next_id(self._db, "ontoload_commits")
        insert = "INSERT INTO ontoload_commits (id, run_id, changed_at) VALUES (?, ?, ?)"
        self._db.execute(insert, commit, self._run, bookkeeping.now())
        return commit


def _text(member: Member, value: Any) -> str:
    """Of a value that no claim has, such as one that was typed into the table."""
    if isinstance(value, str) or member.target:
        return clean(str(value))
    try:
        return canonical(member)(Decimal(str(value)) if member.type == "numeric" else value)
    except (ArithmeticError, LookupError, TypeError, ValueError):  # SQLite lets any column hold anything
        return clean(str(value))
