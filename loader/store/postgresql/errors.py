"""PostgreSQL's errors in a user's words: what happened, whether particular rows are to blame, and the fix."""

import re

import psycopg

from loader.store.address import scrub
from loader.store.database import DISK_FULL, LOCKED, YOUR_CONSTRAINT, YOUR_REFERENCE

LOST = "The connection was lost. Run this again once the server is back; what was committed is kept."
_YOUR_TRIGGER = "Change your trigger or function {}, or the rows that it refuses."
_YOUR_POLICY = "Give this role a policy that lets it write such rows."
# By SQLSTATE, or by its class.
_FIXES = {
    "53100": DISK_FULL,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "57014": "If statement_timeout ended it, raise that for this role.",
    "25006": "Give --db a server and a role that can write.",
    "42501": "Grant the role that right, or pick a schema of its own with --db-schema.",
    "22P05": "Use a database whose encoding is UTF8.",
    "22001": "Widen the column, or use a database whose encoding is UTF8, where lengths count characters.",
    "23503": YOUR_REFERENCE,
    "23": YOUR_CONSTRAINT,
    "54000": YOUR_CONSTRAINT,
    "2B": "Drop what depends on it first.",
}
# A failure to connect has no SQLSTATE, only words.
_CONNECT_FIXES = (
    (r"password|authentication|role ", "Check the user and the password, in the URL or in PGUSER and PGPASSWORD."),
    (r"database .* does not exist", "Create it with createdb, or check its name."),
    ("", "Check the URL, and that the server is running there."),
)
# A bad value, a constraint, a value too long for an index, and an index that cannot be narrowed to make room for one.
_OF_ROWS = ("22", "23", "54000", "2BP01")
# The connection, the transaction, a deadlock, resources, a lock, an operator, the system.
_OF_THE_SERVER = ("08", "25", "40", "53", "55P03", "57", "58", "XX")
_FUNCTION = re.compile(r"^\S*\s?PL/\w+ (?:function )?(\S+?\(\))", re.MULTILINE)


def cannot_connect(error: Exception, db: str) -> str:
    fix = next(fix for words, fix in _CONNECT_FIXES if re.search(words, str(error)))
    said = scrub(str(error).partition("\n")[0], db).removeprefix("connection failed: ").rstrip(".")
    return f"cannot connect: {said}. {fix}"


def refuses_rows(error: psycopg.Error) -> bool:
    """A user's trigger may raise any code."""
    state = error.sqlstate or ""
    by_trigger = _trigger_function(error) is not None and not state.startswith(_OF_THE_SERVER)
    return state.startswith(_OF_ROWS) or by_trigger or _breaks_policy(error)


def what_happened(error: psycopg.Error, db: str) -> str:
    diag = error.diag
    said = (diag.message_primary or str(error).partition("\n")[0]).rstrip(".")
    if diag.table_name and f'"{diag.table_name}"' not in said:
        said += f' on table "{diag.table_name}"'
    if (error.sqlstate or "").startswith(("2B", "23503")) and diag.message_detail:  # it names what depends on it
        said += f" ({diag.message_detail.rstrip('.')})"
    return scrub(said, db)


def fix_for(error: psycopg.Error) -> str:
    state = error.sqlstate or ""
    if (function := _trigger_function(error)) and refuses_rows(error):
        return _YOUR_TRIGGER.format(function)
    if _breaks_policy(error):
        return _YOUR_POLICY
    if error.diag.source_function == "CheckCmdReplicaIdentity":
        return "Have the table's owner run ALTER TABLE with REPLICA IDENTITY FULL on it."
    return _FIXES.get(state) or _FIXES.get(state[:2], "")


def _trigger_function(error: psycopg.Error) -> str | None:
    found = _FUNCTION.search(error.diag.context or "")
    return found[1] if found else None


def _breaks_policy(error: psycopg.Error) -> bool:
    return error.diag.source_function == "ExecWithCheckOptions"
