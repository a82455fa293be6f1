"""Find the record that a user named, and say what becomes of it by cells that will tell it again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader.errors import UsageError
from loader.match.match import Match
from loader.model import Entity
from loader.page.tables.table import Table
from loader.regions.region import Record, Region
from loader.rules.corrections import RecordName
from loader.rules.lookup import listed
from loader.taught import NOTHING, RecordRule
from loader.text import key_form
from loader.wrappers.rulebook import attributes_of, holds_for

_BY_ROWS = ("rows", "cross")


class Line(NamedTuple):
    """A record, or a row that was skipped."""

    number: int
    texts: Sequence[str]
    region: Region | None = None  # none for a row that was skipped
    under: Sequence[str] = ()  # the attribute that each text fills
    key: Sequence[str] = ()  # the attributes that name it


def numbered(region: Region) -> Iterator[tuple[int, Record]]:
    """The records, each with the number that a correction names it by."""
    for place, record in enumerate(region.records):
        yield record.row if region.shape in _BY_ROWS and record.row is not None else place, record


def rows_of(table: Table | None, regions: Iterable[Region]) -> list[Line]:
    """All the rows of a table whose records go by their rows, so that one that was skipped can be named too."""
    by_rows = table and all(region.shape in _BY_ROWS for region in regions)
    return [Line(row.index, row.texts) for row in table.shown] if table and by_rows else []


def lines_of(regions: Sequence[tuple[Region, Match | None]], table: Table | None) -> list[Line]:
    lines: list[Line] = []
    for region, match in regions:
        under = attributes_of(match) if match else []
        slots = [option.slot for _, option in match.chosen] if match else []
        key = [slot.name for slot in slots if slot.naming or (match and slot.name in match.profile.entity.key)]
        for number, record in numbered(region):
            texts = [cell.text for cell in record.cells]
            if region.shape == "cross" and lines and lines[-1].number == number:
                # A row of a cross table is several records: what they share stands for it.
                texts = [text * (text == other) for text, other in zip(texts, lines.pop().texts, strict=True)]
            lines.append(Line(number, texts, region, under, key))
    numbers = {line.number for line in lines}
    return lines + [line for line in rows_of(table, (region for region, _ in regions)) if line.number not in numbers]


def line_named(name: RecordName, lines: Sequence[Line], label: str) -> Line:
    if isinstance(name, int):
        found = [line for line in lines if line.number == name]
    else:
        found = [line for line in lines if key_form(name) in map(key_form, line.texts)]
        found = found or [line for line in lines if key_form(name) in key_form(" ".join(line.texts))]
    if len(found) == 1:
        return found[0]
    if len(numbers := sorted({line.number for line in found})) > 1:
        raise UsageError(
            f"several records of {label} have {name!r}; name one by its number: {listed(map(str, numbers))}"
        )
    if found:
        raise UsageError(f"row {numbers[0]} of {label} holds several records; name one by a text that only it has")
    numbers = [line.number for line in lines]
    raise UsageError(f"table {label} has no record {name!r}; its records are numbered {min(numbers)} to {max(numbers)}")


def with_line(
    rules: Sequence[RecordRule], line: Line, lines: Sequence[Line], wanted: bool, entity: Entity | None = None
) -> tuple[RecordRule, ...]:
    """The rules, with the line discarded, restored or given a class."""
    known = _telling(line, [other for other in lines if other is not line and other.region])
    own = [one for one in rules if holds_for(one, line.texts, line.under)]
    kept = [one for one in rules if one not in own]
    if not wanted:
        if line.region is None:
            raise UsageError(f"row {line.number} is skipped already; the rows of a table count from 0")
        if twin := next((one for one in lines if one.texts != line.texts and _is_also(known, one)), None):
            raise UsageError(f"no cell tells record {line.number} from record {twin.number}, which would go too")
        return (*kept, replace(known, action="discard"))
    kept += (one for one in own if one.action == "keep" or (one.action == "class" and entity is None))
    actions = {one.action for one in own}
    if "keep" not in actions and (line.region is None or not (entity or "discard" in actions)):
        kept.append(known)
    if entity:
        kept.append(replace(known, action="class", entity=entity.name, concept=entity.meaning.iri))
    return tuple(kept)


def _is_also(rule: RecordRule, line: Line) -> bool:
    return line.region is not None and holds_for(rule, line.texts, line.under)


def _telling(line: Line, others: Sequence[Line]) -> RecordRule:
    """Its key, and as few more cells as tell it from the others: words first, since figures change from day to day."""
    under = line.under or [NOTHING] * len(line.texts)
    cells = [cell for cell in dict.fromkeys(zip(line.texts, under, strict=True)) if cell[0]]
    if not cells:
        raise UsageError(f"record {line.number} has no text to know it by")
    cells.sort(key=lambda cell: (cell[1] not in line.key, not any(map(str.isalpha, cell[0][:3])), not cell[1]))
    for count in range(max(1, sum(name in line.key for _, name in cells)), len(cells) + 1):
        has, names = zip(*cells[:count], strict=True)
        rule = RecordRule(has, "keep", under=names if any(names) else ())
        if not any(_is_also(rule, other) for other in others):
            break
    return rule
