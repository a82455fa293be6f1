"""Taking out of history what forgotten sources said."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from loader.store.cells import MEMBER, VALUE
from loader.store.database import Database, Row
from loader.store.derive import read_claims
from loader.store.history.authors import Author, Authors
from loader.store.history.edits import Edit, pack_edits, unpack_edits
from loader.store.layout import Layout
from loader.store.loads import Object

_ENTRY = "row_id = ? AND class_id = ? AND commit_id = ? AND change = ?"


def objects_of(db: Database, authors: Collection[int]) -> set[Object]:
    """Those whose history names one of these authors."""
    added = db.among("SELECT class_id, row_id, row_count FROM ontoload_changes WHERE author_id", authors)
    found = {(class_id, first + later) for class_id, first, count in added for later in range(count)}
    for class_id, row_id, packed in _edited(db) if authors else ():
        if any(edit.old_author in authors or edit.new_author in authors for edit in unpack_edits(packed)):
            found.add((class_id, row_id))
    return found


def erase_authors(db: Database, layout: Layout, authors: Collection[int], objects: Collection[Object]) -> None:
    """Call this once their claims have gone. A value that another source says too stays, as that source's."""
    others = Authors(db)
    for table in layout.values():
        ids = {row_id for class_id, row_id in objects if class_id == table.id}
        claims = read_claims(db, table, ids)
        select = "SELECT row_id, class_id, commit_id, change, edits FROM ontoload_changes WHERE class_id = ? AND row_id"
        for *entry, packed in db.among(select, ids, table.id):
            if edits := unpack_edits(packed):
                said = {(c[MEMBER], c[VALUE]): one.author for one in claims.get(entry[0], ()) for c in one.cells}
                left = _without(edits, authors, said, others)
                if left or entry[-1] == "withdrawn":
                    db.execute(f"UPDATE ontoload_changes SET edits = ? WHERE {_ENTRY}", pack_edits(left), *entry)
                else:
                    db.execute(f"DELETE FROM ontoload_changes WHERE {_ENTRY}", *entry)
    db.among("UPDATE ontoload_changes SET author_id = NULL WHERE author_id", authors)
    db.among("DELETE FROM ontoload_authors WHERE id", authors)


def _without(
    edits: Sequence[Edit], authors: Collection[int], said: Mapping[tuple[int, str], Author], others: Authors
) -> list[Edit]:
    def credited(member_id: int, text: str | None, author: int | None) -> tuple[str | None, int | None]:
        if text is None or (author is not None and author not in authors):
            return text, author
        other = said.get((member_id, text))
        return (text, others.ids([other])[other]) if other else (None, None)

    left = []
    for edit in edits:
        old, old_author = credited(edit.member_id, edit.old, edit.old_author)
        new, new_author = credited(edit.member_id, edit.new, edit.new_author)
        if old != new:
            left.append(Edit(edit.member_id, edit.position, old, new, old_author, new_author))
    return left


def _edited(db: Database) -> Iterator[Row]:
    """A commit at a time, so that memory does not grow with history."""
    select = "SELECT class_id, row_id, edits FROM ontoload_changes WHERE change <> 'added' AND commit_id = ?"
    for (commit,) in db.execute("SELECT id FROM ontoload_commits"):
        yield from db.execute(select, commit)
