"""The changes that a user can make, as the browser sends them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import loader
from loader.workbench.refusals import Refusal

_KINDS = {kind.__name__: kind for kind in (*get_args(loader.Correction), *get_args(loader.SchemaEdit))}


@dataclass(frozen=True)
class Step:
    """What one Undo takes back. It keeps its page as the user saw it, so that Save teaches just that."""

    text: str
    corrections: tuple[loader.Correction, ...] = ()
    page: loader.Fetched | None = None
    edit: loader.SchemaEdit | None = None
    forget: str | None = None  # a lesson's id

    def teach(self, rules: Path, ontology: list[Path] | None, schema: Path | None) -> None:
        if self.forget:
            loader.unteach(rules, self.forget)
        elif self.corrections:
            html, options = (self.page.html, self.page.options) if self.page else (None, loader.Options())
            loader.teach(rules, self.corrections, html, ontology=ontology, schema=schema, options=options, check=False)


def step_of(said: list[dict[str, Any]], page: loader.Fetched | None, header: str) -> Step:
    """One edit of the schema, or some corrections. `header` is what to call a field."""
    changes = list(map(_change, said))
    corrections = tuple(one for one in changes if isinstance(one, loader.Correction))
    if not changes or (len(corrections) < len(changes) and changes[1:]):
        raise Refusal("send some corrections, or one edit of the schema")
    text = "; ".join(_in_words(one, header) for one in changes)
    return Step(text, corrections, page) if corrections else Step(text, edit=changes[0])


def as_json(change: loader.Correction) -> dict[str, Any]:
    return {"type": type(change).__name__, **vars(change)}


def _in_words(change: loader.Correction | loader.SchemaEdit, header: str) -> str:
    match change:
        case loader.FieldIs(table, field, attribute):
            return f"{f'“{header}”' if header else f'Field {field}'} of {_part(table)} is {attribute or 'nothing'}"
        case loader.ClassIs(table, name, record):
            return f"Read {_part(table, record)} as {name}"
        case loader.Discard(table, record):
            return f"Discard {_part(table, record)}"
        case loader.Restore(table, record):
            return f"Restore {_part(table, record)}"
        case loader.HeaderIs(table, row):
            return f"Table {table} has no header" if row is None else f"Row {row} is the header of table {table}"
        case loader.LocaleIs(locale):
            return f"The site's locale is {locale}"
        case loader.SameObject(name, key, same_as):
            return f"The {name} “{', '.join(key)}” is “{', '.join(same_as)}”"
        case loader.AddTerm(kind, concept, text):
            return f"Add the {kind} “{text}” to {concept}"
        case loader.Rename(name, to, member):
            return f"Rename {name}{f'.{member}' if member else ''} to {to}"
        case loader.CardinalityIs(name, member, collection):
            return f"{name}.{member} holds {f'a {collection}' if collection else 'one value'}"
    return f"The key of {change.name} is ({', '.join(change.members)})"


def _part(table: str, record: int | str | None = None) -> str:
    whole = "the page's record" if table == "page" else f"table {table}" if table[:1].isdigit() else table
    return whole if record is None else f"record {record} of {whole}"


def _change(said: dict[str, Any]) -> Any:
    fields = dict(said)
    try:
        return _KINDS[fields.pop("type")](**fields)
    except (KeyError, TypeError):
        raise Refusal(f"this is no correction: {said!r}") from None
