"""A wrapper: where one site has the records of one class, and each of their values. Immutable and picklable.

The fields' names are the keys of `wrappers/NAME.toml`, which docs/wrappers.md describes.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Origin = Literal["record", "above", "column", "page"]
BLANK_LINE = "blank line"  # what `parted_by` takes besides a selector


class Selection(NamedTuple):
    """One way to a value. Its steps are taken in the order in which they stand here.

    A tuple, since learning makes and hashes thousands for each field.
    """

    value: str = ""  # the same for every record, in place of all else
    join: tuple["Selection", ...] = ()  # pieces that make one text, in place of selecting
    joiner: str = " "

    origin: Origin = "record"
    within: str = ""  # what is above must be in the same one of these as the record
    column: str = ""
    row: str = ""  # where the records are a table's columns
    label: str = ""
    css: str = ""
    matching: str = ""

    attribute: str = ""
    json: str = ""
    less: str = ""
    line: int = 0

    after: str = ""
    before: str = ""
    split: str = ""
    pattern: str = ""
    format: str = ""
    part: int = 0  # of what `split` gives, else of what `format` finds; from 1, or from -1 backwards
    replace: tuple[tuple[str, str], ...] = ()
    strip: str = ""

    # Checks, for a value that only its place tells from others.
    like: str = ""
    among: tuple[tuple[str, int], ...] = ()  # a selector, and how many of those each record has
    of: int = 0  # how many lines or parts each record has
    by_form: bool = False  # no other of those has the form of `like`, so that finds the value if it has moved

    @property
    def is_by_place(self) -> bool:
        return bool(self.like or self.among or self.of) and not self.by_form

    @property
    def is_own(self) -> bool:
        """Whether the record itself holds the value, or a piece of it."""
        if self.join:
            return any(piece.is_own for piece in self.join)
        return self.origin == "record" and not self.value


@dataclass(frozen=True)
class Cut:
    """How a page is cut into records. With no `record`, the page is one."""

    record: str = ""
    siblings: bool = False  # a record goes on over what follows its element, up to the next record
    until: str = ""  # or up to one of these
    parted_by: str = ""  # each element holds several records, with these between them
    json: str = ""  # each element holds JSON, and this leads to the records in it
    skip: str = ""  # a pattern for the text of what is no record


@dataclass(frozen=True)
class Wrapper:
    name: str
    entity: str
    cut: Cut
    fields: Mapping[str, tuple[Selection, ...]]  # by attribute; the first that gives a value counts
    concept: str = ""  # the class's IRI, by which it is found under another name
    site: str = ""
    template: tuple[str, ...] = ()  # sketches of its pages' markup, for pages that name no site
    locale: str = ""
    needs: tuple[str, ...] = ()  # what lacks one of these fields is no record
    least: int = 0  # nor is what has fewer values of its own
    expect: tuple[str, ...] = ()  # a list in which no record has one of these has been redesigned
    discover: tuple[str, ...] | None = None  # what the ordinary reading may add; None where it is not asked
    taught_on: tuple[str, ...] = ()  # pages that must have records

    @property
    def is_single(self) -> bool:
        return not self.cut.record


SPELT = {"entity": "class", "origin": "from", "joiner": "with"}  # as the files have them
_MAPPINGS = ("replace", "among")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+").fullmatch


def page_name(source: str) -> str:
    """What a wrapper keeps of a page's name: no folder, and nothing of an address that could be a secret."""
    scheme, is_address, rest = source.partition("://")
    if not is_address or scheme.lower() not in ("http", "https"):
        return re.split(r"[/\\!]", source)[-1]
    host, _, path = re.split("[?#;]", rest)[0].partition("/")
    return f"{host.rpartition('@')[2].lower().removeprefix('www.')}/{path}"


def inline(item: object) -> str:
    """A selection, or any value in one, as TOML on one line."""
    if isinstance(item, Selection):
        given = [(name, value) for name, value in item._asdict().items() if value != item._field_defaults[name]]
        return inline({SPELT.get(key, key): dict(value) if key in _MAPPINGS else value for key, value in given})
    if isinstance(item, dict):
        pairs = ", ".join(f"{toml_key(key)} = {inline(value)}" for key, value in item.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(item, tuple | list):
        return f"[{', '.join(map(inline, item))}]"
    # Patterns and selectors read better with no escapes.
    is_literal = isinstance(item, str) and item.isprintable() and "'" not in item and ("\\" in item or '"' in item)
    return f"'{item}'" if is_literal else json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")


def toml_key(key: str) -> str:
    return key if _BARE_KEY(key) else inline(key)


def site_of(text: str) -> str:
    """A host as pages are known by it, however much of an address was written."""
    return page_name(text if "://" in text else f"https://{text.strip()}").partition("/")[0].partition(":")[0]
