"""What `--db` names, and how to show it without its password."""

import re
from urllib.parse import quote, unquote

from loader.errors import DatabaseError

_SCHEME = re.compile(r"([a-z][a-z0-9]+)(?:\+\w+)?://", re.IGNORECASE)
# Where the options start: "?name=", unless an "@host/" follows, which shows that this is still the password.
_QUERY = re.compile(r"\?(?:\w*password=|\w+=(?![^&]*@[^&/]*/))")
# Up to the last "@", since people paste passwords that hold "@" or "/" without escaping them.
_USER_PASSWORD = re.compile(r"[\w+:]{2,}:/+[^:/]*:(.*)@", re.DOTALL)
_PASSWORD_OPTION = re.compile(r"(?<=[?&])\w*password=((?:(?!&\w+=).)*)|password\s*=\s*('[^']*'|\S*)", re.IGNORECASE)
_LIBPQ_WORDS = re.compile(r"\s*(host|hostaddr|port|dbname|user|password|service)\s*=")
_FORMS = "Give a SQLite path, or a URL such as postgresql://user@host/database."


def redact(db: str) -> str:
    """The name to show for a database."""
    if found := _user_password(db):
        db = f"{db[: found.start(1)]}***{db[found.end(1) :]}"
    return _PASSWORD_OPTION.sub(lambda option: option[0].partition("=")[0] + "=***", db)


def scrub(message: str, db: str) -> str:
    """A driver's message on one line, less any password of `db` that it quotes."""
    found = _user_password(db)
    passwords = [found[1]] if found else []
    passwords += [option[1] or option[2] for option in _PASSWORD_OPTION.finditer(db)]
    for password in filter(None, passwords):
        for form in (password, unquote(password), _escape(password)):
            message = re.sub(rf"(?<!\w){re.escape(form)}(?!\w)", "***", message)
    return " ".join(message.split())


def postgresql_url(db: str) -> str | None:
    """The URL as libpq takes it, or None if `db` is not a PostgreSQL URL."""
    scheme = _SCHEME.match(db)
    if not scheme or scheme[1].lower() not in ("postgresql", "postgres"):
        return None
    if found := _user_password(db):
        user = db[scheme.end() : found.start(1) - 1]
        return f"postgresql://{_escape(user)}:{_escape(found[1])}{db[found.end(1) :]}"
    return "postgresql://" + db[scheme.end() :]


def sqlite_path(db: str) -> str:
    """The file that `db` names: sqlite:///a.db is relative and sqlite:////a.db absolute."""
    path = db
    if scheme := _SCHEME.match(db):
        if scheme[1].lower() != "sqlite":
            raise DatabaseError(f"only SQLite and PostgreSQL are supported, not {scheme[1]}. {_FORMS}", redact(db))
        host, _, path = db[scheme.end() :].partition("/")
        if host:
            raise DatabaseError("a SQLite URL has three slashes: sqlite:///file.db.", redact(db))
    if not path.strip() or "\0" in path or _LIBPQ_WORDS.match(path) or _user_password(path):
        raise DatabaseError(f"this names no database. {_FORMS}", redact(db) or "--db")
    return path


def _user_password(db: str) -> re.Match[str] | None:
    query = _QUERY.search(db)
    return _USER_PASSWORD.match(db, 0, query.start() if query else len(db))


def _escape(text: str) -> str:
    return quote(unquote(text, errors="surrogateescape"), safe="", errors="surrogateescape")
