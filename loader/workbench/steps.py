"""The changes that a user can make, as the browser sends them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, assert_never, get_args

import loader
from loader import tools
from loader.workbench.errors import Refusal

_CORRECTIONS = {kind.__name__: kind for kind in get_args(tools.Correction)}


@dataclass(frozen=True)
class Step:
    """What one Undo takes back. It keeps its page as the user saw it, so that Save teaches just that."""

    text: str
    corrections: tuple[tools.Correction, ...] = ()
    page: tools.Page | None = None
    edit: Callable[[tools.ModelFiles], bytes] | None = None  # gives the schema's new content
    forget: str | None = None  # a lesson's id
    examples: tuple[tools.Example, ...] = ()  # records that were pointed at
    wrapper: tuple[str, str] | None = None  # the name of one that was edited, and its new text
    repair: Callable[[tools.Repository, list[Path] | None, Path | None], tools.Taught] | None = None  # of a wrapper

    def teach(
        self, rules: Path, ontology: list[Path] | None, schema: Path | None, options: loader.Options
    ) -> tools.Taught | None:
        repository = tools.Repository(rules)
        if self.forget:
            repository.remove(self.forget)
        elif self.wrapper:
            repository.rewrite_wrapper(*self.wrapper)
        elif self.examples:
            options = self.page.options if self.page else options
            return repository.teach(self.examples, ontology=ontology, schema=schema, options=options)
        elif self.repair:
            return self.repair(repository, ontology, schema)
        elif self.corrections:
            html, options = (self.page.html, self.page.options) if self.page else (None, options)
            return repository.teach(self.corrections, source=html, ontology=ontology, schema=schema, options=options)
        return None


def step_of(said: list[Any], page: tools.Page | None, header: str) -> Step:
    """One edit of the schema, or some corrections. `header` is what to call a field."""
    match said:
        case [{"type": "Rename", "name": str(name), "to": str(to)} as edit]:
            member = edit.get("member")
            text = f"Rename {name}{f'.{member}' if member else ''} to {to}"
            return Step(text, edit=lambda files: files.with_name(name, to, member=member))
        case [{"type": "CardinalityIs", "name": str(name), "member": str(member), "collection": collection}]:
            text = f"{name}.{member} holds {f'a {collection}' if collection else 'one value'}"
            return Step(text, edit=lambda files: files.with_collection(name, member, collection))
        case [{"type": "KeyIs", "name": str(name), "members": list(members)}]:
            return Step(
                f"The key of {name} is ({', '.join(members)})", edit=lambda files: files.with_key(name, members)
            )
        case []:
            raise Refusal("send some corrections, or one edit of the schema")
    corrections = tuple(map(_correction, said))
    if header and corrections[1:] and all(isinstance(one, tools.FieldIs) and not one.attribute for one in corrections):
        return Step(f"Leave out “{header}” of {_part(corrections[0].table)}", corrections, page)
    return Step("; ".join(_in_words(one, header) for one in corrections), corrections, page)


def as_json(correction: tools.Correction) -> dict[str, Any]:
    return {"type": type(correction).__name__, **vars(correction)}


def _in_words(correction: tools.Correction, header: str) -> str:
    match correction:
        case tools.FieldIs(table, field, attribute):
            return f"{f'“{header}”' if header else f'Field {field}'} of {_part(table)} is {attribute or 'nothing'}"
        case tools.ClassIs(table, name, record=record):
            return f"Read {_part(table, record)} as {name}"
        case tools.Discard(table, record=record):
            return f"Discard {_part(table, record)}"
        case tools.Restore(table, record=record):
            return f"Restore {_part(table, record)}"
        case tools.HeaderIs(table, row):
            return f"Table {table} has no header" if row is None else f"Row {row} is the header of table {table}"
        case tools.LocaleIs(locale):
            return f"The site's locale is {locale}"
        case tools.SameObject(name, key, same_as):
            return f"The {name} “{', '.join(key)}” is “{', '.join(same_as)}”"
        case tools.AddTerm(kind, concept, text):
            return f"Add the {kind} “{text}” to {concept}"
    assert_never(correction)


def _part(table: str, record: int | str | None = None) -> str:
    whole = "the page's record" if table == "page" else f"table {table}" if table[:1].isdigit() else table
    return whole if record is None else f"record {record} of {whole}"


def _correction(said: Any) -> Any:
    try:
        fields = dict(said)
        return _CORRECTIONS[fields.pop("type")](**fields)
    except (KeyError, TypeError, ValueError):
        raise Refusal(f"this is no correction: {said!r}") from None
