"""The SQL that searches and sorts a table by what is shown of it, alike on both databases.

Text is compared as `text.fold` gives it. A SQLite connection has that as a function. PostgreSQL needs no extension and
no locale: its statement replaces, one by one, the letters that the column really has.
"""

from collections.abc import Sequence
from typing import NamedTuple

from loader.store.browsing.reader import Reader, literal
from loader.store.database import quoted
from loader.text import fold

# What comes first where no order is chosen, in place of the lowest id.
_USUAL_ORDER = {
    "ontoload_runs": "id DESC",
    "ontoload_history": "commit_id DESC",
    "ontoload_health": "state = 'ok'",
}
_TEXT_TYPES = ("text", "character varying")


class _Shown(NamedTuple):
    """A column, or the name that stands for it."""

    sql: str
    type: str  # SQLite's columns all count as text, since its function leaves other values as they are
    letters: frozenset[str] = frozenset()  # for PostgreSQL, those beyond ASCII that folding changes


def rows_statement(
    reader: Reader, table: str, columns: Sequence[str], search: str, order: str | None, descending: bool
) -> str:
    sought = fold(search.strip())
    shown = _shown(reader, table, columns if sought else [order] if order else [])
    tests = [_test(reader, one, sought) for column in shown.values() for one in column] if sought else []
    keys = [_USUAL_ORDER[table]] if table in _USUAL_ORDER else []
    if order:
        keys = [f"{_folded(reader, shown[order][0])}{' DESC' * descending} NULLS LAST"]
    # Every column breaks ties, so that no row is on two pages.
    keys += ["id"] if "id" in columns else map(quoted, columns)
    where = f" WHERE {' OR '.join(tests)}" if tests else ""
    return f"SELECT * FROM {quoted(table)}{where} ORDER BY {', '.join(keys)}"


def _shown(reader: Reader, table: str, columns: Sequence[str]) -> dict[str, list[_Shown]]:
    """For a reference, the name and then the id."""
    shown = {}
    for column, own in zip(columns, _described(reader, table, columns), strict=True):
        shown[column] = [own]
        if place := reader.name_column(table, column):
            target, name = place
            select = f"SELECT ontoload_named.{quoted(name)} FROM {quoted(target)} ontoload_named"
            sql = f"({select} WHERE ontoload_named.id = {quoted(table)}.{quoted(column)})"
            shown[column].insert(0, _described(reader, target, [name])[0]._replace(sql=sql))
    return shown


def _described(reader: Reader, table: str, columns: Sequence[str]) -> list[_Shown]:
    names = list(map(quoted, columns))
    if reader.dialect == "sqlite" or not columns:
        return [_Shown(name, "text") for name in names]
    asked = ", ".join(f"CAST(pg_typeof(t.{name}) AS text)" for name in names)
    [types] = reader.execute(f"SELECT {asked} FROM (SELECT 1) one LEFT JOIN {quoted(table)} t ON false")
    return [
        _Shown(name, "text", _letters(reader, table, name)) if kind in _TEXT_TYPES else _Shown(name, kind)
        for name, kind in zip(names, types, strict=True)
    ]


def _letters(reader: Reader, table: str, column: str) -> frozenset[str]:
    beyond_ascii = f"regexp_replace({column}, '[[:ascii:]]+', '', 'g')"
    found = reader.execute(f"SELECT DISTINCT {beyond_ascii} FROM {quoted(table)} WHERE {column} ~ '[^[:ascii:]]'")
    letters = {letter for (text,) in found for letter in text}
    return frozenset(letter for letter in letters if fold(letter) != letter)


def _folded(reader: Reader, shown: _Shown) -> str:
    if reader.dialect == "sqlite":
        return f"ontoload_fold({shown.sql})"
    if shown.type != "text":
        return shown.sql
    sql = f'lower({shown.sql} COLLATE "C")'
    for letter in sorted(shown.letters):
        sql = f"replace({sql}, {literal(letter)}, {literal(fold(letter))})"
    return sql


def _test(reader: Reader, shown: _Shown, sought: str) -> str:
    if reader.dialect == "sqlite":
        return f"instr({_folded(reader, shown)}, {literal(sought)}) > 0"
    text = shown.sql if shown.type == "text" else f"CAST({shown.sql} AS text)"
    if shown.type.startswith("timestamp"):
        text = f"replace({text}, ' ', 'T')"
    # A letter that folds to nothing sought cannot be part of a match.
    letters = frozenset(one for one in shown.letters if not fold(one) or set(fold(one)) & set(sought))
    return f"strpos({_folded(reader, _Shown(text, 'text', letters))}, {literal(sought)}) > 0"
