"""The type, format and unit of an attribute, found by reading its cells as a load would."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from loader.drafting.groups import Cluster
from loader.drafting.listing import face_of
from loader.model import Meaning
from loader.text import key_form, words
from loader.values import (
    FORMATS,
    Kind,
    Parsed,
    Refused,
    Setting,
    ValueType,
    column_reader,
    guess_kind,
    is_partial_date,
    split_list,
)
from loader.values.amounts import read_amount
from loader.values.cells import is_missing
from loader.values.currencies import CODES
from loader.values.durations import is_duration
from loader.values.units import common_unit

# The share of cells that must read as a type. The rest are rejected on loading, and the user is told.
_LEAST_READ = 0.8
_LONG = 10**7  # beyond this, `long` leaves the next page too little room
_CODE = re.compile(r"0\d+|\d{12,}|\+\d{8,}").fullmatch
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FRACTIONAL = ("decimal", "float", "double")
NUMERIC = (*_FRACTIONAL, "integer", "int", "long", "short", "nonNegativeInteger", "positiveInteger")
_FORMATS = ("Email", "Url", "CNPJ", "CPF", "ISBN", "IBAN", "EAN", "CEP", "Phone")


@dataclass(frozen=True)
class Form:
    """How an attribute's values are written."""

    type: str = "string"  # as ODL writes it
    format: str | None = None
    unit: str | None = None  # that all its values are converted to
    with_unit: bool = False  # it needs an `x_unit` beside it
    many: bool = False
    unread: tuple[str, ...] = ()  # cells that are not of the type
    ambiguous: tuple[str, ...] = ()  # cells that read two ways


def form_of(cluster: Cluster, given: Meaning | None = None, *, as_text: bool = False) -> Form:
    """`given` is what the user's ontology says of it."""
    datatype = given.datatype if given else None
    texts = list(dict.fromkeys(cluster.texts))
    if 3 * sum(column.many for column in cluster.columns.values()) > len(cluster.columns):
        return Form(many=True)
    yearless = _yearless(cluster)
    stated = [text for text in texts if not is_missing(text)]
    probed = stated[:: max(1, len(stated) // 200)]
    faces = Counter("date" if text in yearless else _face(text) for text in probed)
    face = next((face for face, _ in faces.most_common() if face != "text"), "text")
    text_format = _text_format(texts)
    if text_format == "Phone" and cluster.first.embedded and cluster.called not in ("phone", "fax"):
        text_format = None  # its key would say so
    as_text = as_text or datatype == "string" or bool(given and given.values)
    # Digits in groups may pass for a telephone number, but no check digit comes by chance.
    as_text = as_text or bool(text_format and (face != "number" or text_format != "Phone"))
    typed = None
    if stated and datatype in NUMERIC:
        typed = _number(cluster, stated, fractional=datatype in _FRACTIONAL)
    elif not as_text and _are_durations(stated):
        typed = _with_refusals(Form("decimal", unit="min"), _read(cluster, Kind.DECIMAL, "min"))
    elif stated and not as_text and faces[face] >= _LEAST_READ * faces.total():
        typed = _number(cluster, stated, fractional=False) if face == "number" else _other(cluster, stated, face)
    if typed and yearless:
        typed = replace(typed, unread=tuple(text for text in typed.unread if text not in yearless))
    if typed and len(typed.unread) <= (1 - _LEAST_READ) * len(cluster.texts) + 1e-9:
        return typed
    members = [split_list(text) for text in cluster.texts[:500]]
    known = {key_form(term) for value in given.values for term in value.terms} if given else set()
    several = any(len(known.intersection(map(key_form, cell))) > 1 for cell in members)
    if (several or _are_lists(members)) and not cluster.titled and cluster.shown != "address":
        return Form(format=_text_format([one for listed in members for one in listed]), many=True)
    return Form(format=text_format)


def _are_durations(texts: Sequence[str]) -> bool:
    """Some as machines write them: "PT1H30M"."""
    durations = list(filter(is_duration, texts))
    return any(text.startswith("P") for text in durations) and 2 * len(durations) > len(texts)


def _yearless(cluster: Cluster) -> set[str]:
    """The days that lack a year, where a load may find it in a title."""
    days: set[str] = set()
    for listing, column in cluster.columns.items():
        titles = {listing.page_title, *(title for chain in listing.titles for title in chain)}
        if column.like == "date" and (len(cluster.columns) > 1 or any(map(_YEAR.search, titles))):
            days.update(filter(is_partial_date, column.filled))
    return days


def _face(text: str) -> str:
    """A count with its noun, as in "12 rooms", is a number too."""
    face = face_of(text)
    amount = read_amount(text) if face == "text" and text[0].isdigit() else None
    return "number" if amount and not amount.glued and amount.suffix.islower() else face


def _read(cluster: Cluster, kind: Kind, unit: str | None = None) -> list[tuple[str, Parsed | Refused]]:
    found = []
    for listing, column in cluster.columns.items():
        setting = Setting(locale="en") if column.machine else listing.setting()
        read = column_reader(ValueType(kind), column.texts, setting, labels=[column.label], unit=unit)
        results = {text: read(text) for text in column.filled}
        found += [(text, result) for text in column.filled if (result := results[text]) is not None]
    return found


def _with_refusals(form: Form, results: Sequence[tuple[str, Parsed | Refused]]) -> Form:
    refused = [(text, "--locale" in result.reason) for text, result in results if isinstance(result, Refused)]
    return replace(
        form,
        unread=tuple(text for text, unsure in refused if not unsure),
        ambiguous=tuple(text for text, unsure in refused if unsure),
    )


def _number(cluster: Cluster, texts: Sequence[str], *, fractional: bool) -> Form | None:
    amounts = [amount for text in texts[:500] if (amount := read_amount(text))]
    nouns = {words(one.suffix)[0][:3] for one in amounts if words(one.suffix) and not common_unit(one.suffix)}
    # Leading zeros make a code. In "1 USD", "1 EUR" and in "2 beds", "2 baths" the words are the point.
    if any(map(_CODE, texts)) or len(nouns) > 1:
        return None
    if len({one.numeral for one in amounts}) < len({one.currency for one in amounts}) / 2:
        return None
    results = _read(cluster, Kind.DECIMAL)
    parsed = [result for _, result in results if isinstance(result, Parsed)]
    units = Counter(one.unit for one in parsed if one.unit)
    measures = [common_unit(unit) for unit in units]
    money = any(one.currency for one in amounts) or not CODES.isdisjoint(units)
    unit = None
    if units and not money and len({one and one.dimension for one in measures}) == 1 and measures[0]:
        unit = units.most_common(1)[0][0]
    form = Form(
        "decimal",
        "Money" if money else "Percent" if unit == "%" else None,
        unit,
        with_unit=money or (not unit and len(units) > 1),
    )
    values = [one.value for one in parsed if isinstance(one.value, Decimal)]
    whole = all(value == value.to_integral_value() for value in values)
    # Beside "96", "2,686" is a count. With no such cell to tell, it stays in doubt.
    if values and whole and not (money or unit or fractional) and Kind.DECIMAL not in map(guess_kind, texts[:500]):
        counted = _read(cluster, Kind.INTEGER)
        largest = max(abs(one.value) for _, one in counted if isinstance(one, Parsed) and isinstance(one.value, int))
        if largest < 10**18:
            return _with_refusals(replace(form, type="long" if largest < _LONG else "long long"), counted)
    return _with_refusals(form, _read(cluster, Kind.DECIMAL, unit) if unit else results)


def _other(cluster: Cluster, texts: Sequence[str], face: str) -> Form | None:
    if face == "text":
        return None
    timed = sum(Kind.TIMESTAMP in map(guess_kind, column.filled[:500]) for column in cluster.columns.values())
    kind = Kind.TIMESTAMP if face == "date" and timed >= _LEAST_READ * len(cluster.columns) else Kind(face)
    form = _with_refusals(Form(kind.value, {"date": "Date", "time": "Time"}.get(face)), _read(cluster, kind))
    # A lap's "1:23.4" and a song's "3:45" are no times of day.
    if face == "time" and not all(re.match(r"\d\d[:h.]|.*[aApP]\.?[mM]|\dh", text) for text in texts):
        hours = [int(found[0]) for text in texts if (found := re.match(r"\d+", text))]
        if min(hours, default=0) < 5 or form.unread:
            return None
    return form


def _text_format(texts: Sequence[str]) -> str | None:
    """A format with check digits refuses a cell that fails them, so it is given only where none does."""
    probed = texts[:: max(1, len(texts) // 200)]
    for name in _FORMATS if probed else ():
        one = FORMATS[name]
        if sum(map(one.matches, probed)) >= _LEAST_READ * len(probed) and not any(map(one.fails_check, texts)):
            return name
    return None


def _are_lists(cells: Sequence[Sequence[str]]) -> bool:
    """Lists differ in length, and their members recur or have a format. "Lyon, France" is always two."""
    members = [one for cell in cells for one in cell]
    if len({len(cell) for cell in cells}) < 2 or 4 * sum(len(cell) > 1 for cell in cells) < len(cells):
        return False
    if _text_format(members):
        return True
    if any(len(one) > 40 or face_of(one) != "text" for one in members):
        return False
    # In "Lyon, France" beside "France", no last member is ever a first one of several.
    firsts, lasts = ({key_form(cell[end]) for cell in cells if len(cell) > 1} for end in (0, -1))
    mixed = not firsts.isdisjoint(lasts) or sum(len(cell) > 2 for cell in cells) * 4 >= len(cells)
    return mixed and len(set(map(key_form, members))) <= 0.7 * len(members)
