"""What one page gives to a draft: its runs of like records, as plain text. No DOM, so that it pickles."""

from dataclasses import dataclass, field
from functools import cached_property

from loader.annotate.recognizers import find_codes
from loader.options import Html, Options
from loader.regions.region import Shape
from loader.text import key_form, words
from loader.values import FORMATS, Kind, Setting, bare_label, guess_kind
from loader.values.amounts import read_amount

_PROBED = 40
_PHONE_DIGITS = 8


@dataclass(frozen=True, eq=False)
class Column:
    label: str  # its header, with the levels joined; empty where it has none
    texts: tuple[str, ...]  # one for each record; a blank cell is empty
    called: str | None = None  # the starter concept that its header is a term of
    shown: str | None = None  # the concept that its cells show
    like: str | None = None  # the same as a starter concept, where that is one of the user's
    markup: str = ""  # what a card's markup calls it
    levels: tuple[str, ...] = ()  # of its header, top first
    role: str = "column"  # or a cross table's "axis" or "measure", a single record's "name", a "title" or a "link"
    in_passing: bool = False  # its values were found among other words
    embedded: bool = False  # its label is a key of embedded data
    machine: bool = False  # its numbers and dates are written for machines, whatever the page's language
    many: bool = False  # the markup parts each cell into several values
    aliases: tuple[str, ...] = ()  # other labels that its page has for the same values

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @cached_property
    def distinct(self) -> frozenset[str]:
        return frozenset(map(key_form, self.filled))

    @cached_property
    def term(self) -> tuple[str, ...]:
        """The header's words, less any unit or date."""
        return words(bare_label(self.label)) or ((self.label,) if self.label else ())

    @cached_property
    def face(self) -> str:
        """What most cells look like: "number", "date", "time", "boolean" or "text"; empty if all are blank."""
        faces = [face_of(text) for text in self.filled[:: max(1, len(self.filled) // _PROBED)]]
        return max(sorted(set(faces), reverse=True), key=faces.count, default="")

    @cached_property
    def is_code(self) -> bool:
        """Whether most cells open with a token such as "AB-20411", and differ. Bare figures must be of one length."""
        probed = self.filled[:: max(1, len(self.filled) // _PROBED)]
        codes = [code for text in probed if (code := leading_code(text))]
        if 3 * len(codes) < 2 * len(probed) or 2 * len(self.distinct) <= len(self.filled):
            return False
        is_count = all(map(str.isdigit, codes)) and len(set(map(len, codes))) > 1
        return not is_count and self._surely_shown is None and self.called in (None, "code", "number")

    @cached_property
    def _surely_shown(self) -> str | None:
        """What it shows, less what is shown too easily: "12-0099" is no phone, and "10.45" no price."""
        if self.like == "phone" and self.called is None and sum(map(str.isdigit, self.filled[0])) < _PHONE_DIGITS:
            return None
        if self.like == "price" and self.called is None and not any(map(_has_currency, self.filled[:_PROBED])):
            return None
        return self.like

    @cached_property
    def shape(self) -> str | None:
        """What it looks like on any site, whatever its label: "code", "date", "price"."""
        if self.is_code:
            return "code"
        if self._surely_shown not in (None, "year", "city"):
            return self._surely_shown
        return self.face if self.face in ("date", "time") else None


@dataclass(frozen=True, eq=False)
class Listing:
    """A table, a list of cards, or the one record that a page is about."""

    source: str
    label: str  # a table's number; empty outside tables
    shape: Shape
    columns: tuple[Column, ...]
    titles: tuple[tuple[str, ...], ...]  # for each record, the titles over it, nearest first
    page_title: str = ""
    locale: str | None = None
    declared: str | None = None  # the language tag that the page gives
    language: str = "en"  # the one to name things in
    declared_type: str = ""  # what the page's structured data says that its record is
    links: tuple[Column, ...] = ()  # the targets of its records' links, each labelled with its usual words
    beside: bool = False  # it stands in the page's frame: a sidebar, a footer, the comments
    loose: bool = False  # it is too untidy or too plain to be a class, unless other sites have its like
    fallback: "Listing | None" = None  # a plainer reading, should the matcher not take this one

    @property
    def size(self) -> int:
        return len(self.titles)

    @property
    def headed(self) -> bool:
        return any(column.label for column in self.columns)

    @property
    def place(self) -> str:
        """Where it stands, for a person to read."""
        page = self.source.rstrip("/").replace("\\", "/").rpartition("/")[2]
        part = f"table {self.label}" if self.label else "the labelled text" if self.shape == "record" else "a list"
        return f"{part} of {page}"

    @cached_property
    def subject(self) -> Column | None:
        """The column that says what each record is about: its first of words that mostly differ."""
        named = [column for column in self.columns if column.role == "name"]
        if named or self.shape == "record":
            return next(iter(named), None)
        able = [
            column
            for column in self.columns
            if column.face == "text" and 2 * len(column.filled) > self.size
            if 2 * len(column.distinct) > len(column.filled) or column is self.columns[0]
            if column.called in (None, "name") or column is self.columns[0]
            if not column.shown or column.label or column is self.columns[0]
        ]
        # In "Author | Novel", a first column that repeats only groups the records that the second tells apart.
        if able[:2] == list(self.columns[:2]) and len(able) > 1 and able[1].label and not able[1].shown:
            repeats, differs = len(able[0].distinct) < len(able[0].filled), len(able[1].distinct) == self.size
            only_groups = repeats and differs and able[0].called != "name"
            if only_groups and all(map(FORMATS["ProperName"].matches, able[1].filled[:20])):
                return able[1]
        return next((column for column in able if column.called == "name"), next(iter(able), None))

    def setting(self) -> Setting:
        figures = [column for column in self.columns if column.face != "text"]
        return Setting(
            locale=self.locale, language=self.declared, table=lambda: (text for one in figures for text in one.filled)
        )


@dataclass(frozen=True)
class Sketch:
    source: str
    listings: tuple[Listing, ...]
    html: Html = field(repr=False)  # kept so that the draft can be tried on it
    options: Options = field(repr=False)
    hint: str | None = None  # why the page seems empty
    host: str = ""
    template: frozenset[str] = field(default=frozenset(), repr=False)  # the names that a site's pages share


def _has_currency(text: str) -> bool:
    amount = read_amount(text)
    return amount is None or bool(amount.currency)


def leading_code(text: str) -> str:
    return next((text[:end] for start, end in find_codes(text) if start == 0), "")


def face_of(text: str) -> str:
    kind = guess_kind(text)
    if kind in (Kind.INTEGER, Kind.DECIMAL):
        return "number"
    return {Kind.STRING: "text", Kind.TIMESTAMP: "date"}.get(kind, kind.value)
