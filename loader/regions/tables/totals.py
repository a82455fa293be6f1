"""Tell a row of totals from a record."""

import re
from collections.abc import Sequence

from loader.page.span import Span
from loader.page.tables.table import Row, TableCell
from loader.regions.tables.headers import is_number
from loader.text import has_digit, words
from loader.words import AVERAGES, STATISTICS, TOTAL_SIGNS, TOTALS

_FIRST_WORDS = {phrase[0] for phrase in TOTALS | AVERAGES}
_LAST_WORDS = {phrase[-1] for phrase in TOTALS}
_NO_DIGITS = re.compile("[^0-9]+")
_DECIMALS = re.compile(r"[.,]([0-9]{1,2})[^0-9]*$").search
_MEASURE = re.compile(r"[0-9][0-9.,' ]* ?(?:[a-zµ²³]{1,6}|[A-Z]{1,2}|k[A-Z]h?)\.?").fullmatch
_CODE = re.compile(r"[A-Z]{1,5}[ -]?[0-9]{2,}[A-Z]?").fullmatch
_REMARK = re.compile(r"\s*[(（].*")
_WORKED_OUT = re.compile(r"(\w++) ?[:=] ?\W?\d").match  # "Count: 5"
_UNCOMPARABLE = re.compile(r"[.,][0-9]{3}").search  # `_figure` takes so many decimals for thousands
_MAX_LABEL = 60
_BEYOND_CHANCE = 100


def is_total_label(text: str) -> bool:
    label = _REMARK.sub("", text)
    return _words(label) in TOTALS or words(label) in AVERAGES


def is_total(row: Row, since: Sequence[Row], every: Sequence[Row], last: bool, header: Sequence[Row]) -> bool:
    """`since` are the records after the previous total or section, and `every` all of the table's so far."""
    label = _label(row)
    if label is None and row.group != "tfoot":
        if _WORKED_OUT(row.cells[0].text or row.filled[0].text):
            return all(map(_states_statistic, row.filled))
        return last and bool(every) and _gaps(row, every[-1]) and _adds_up(row, every)
    said = _words(label.text) if label and len(label.text) <= _MAX_LABEL else ()
    worded = bool(said) and (said[0] in _FIRST_WORDS or said[-1] in _LAST_WORDS)
    indented = label is not None and not row.cells[0].text and len(since) > 1 and _gaps(row, since[-1])
    if indented and not worded and not _measures(row, header).isdisjoint(said[-1:]):
        return _sums_all(row, since)  # "Credits 10" closes a term's courses
    if not (worded or last or row.group == "tfoot"):
        return False
    if label is None:
        return True
    named = is_total_label(label.text) or said in AVERAGES or (worded and _names_measure(said, _measures(row, header)))
    if not worded and row.group != "tfoot" and not named:
        return _sums_exactly(row, every)
    sums = _adds_up(row, since) or _adds_up(row, every)
    set_apart = row.group == "tfoot" or _stands_out(row, label, every)
    if not named:
        # "Total Care Soap" is a product; "Total for March" shows itself by its figures or its type face.
        if worded and _has_total_word(said):
            is_like_a_name = len(every) < 3 and len(said) > 2 and label.text.istitle()
            branded = is_like_a_name and not (_sums_all(row, since) or _sums_all(row, every))
            # "Report total", but not "Dim sum", nor a "Colgate Total" that is cheaper than the rest.
            ends_so = "total" in said[-1] and _lacks_words(row, every) and not _below_some(row, since)
            return set_apart or ends_so or (sums and len(every) > 1 and not branded and not _has_code(row, every))
        if said[:1] in AVERAGES and every and label.width > every[-1].cells[label.column or 0].width:
            return not outdoes(row, every)  # "Averages for March"
        closes = row.group == "tfoot" or (last and said[:1] in TOTALS and label.text[1:].islower())  # "All regions"
        return (closes and sums) or _sums_exactly(row, every)
    if sums or set_apart:
        return True
    # A firm may be called Total: then it has words of its own, or figures too small for a sum.
    described = any(cell is not label and len(cell.text) > 3 and not _is_figure(cell) for cell in row.filled)
    if said[:1] in AVERAGES or _words(label.text) in AVERAGES:
        return (last or (_lacks_words(row, every) and not outdoes(row, every))) and not described
    return not described and (last or not _below_some(row, since))


def sums_up(row: Row, below: Sequence[Row]) -> bool:
    """Whether it has only a label and figures, each of which is the sum of those under it."""
    figures = _summands(row)
    are_sums = bool(figures) and all(_sums_to(figure, cell.column or 0, below) for cell, figure in figures)
    return are_sums and all(map(_is_figure, row.filled[1:]))


def is_beyond_chance(row: Row) -> bool:
    """Of a row of sums: it has several, or a large whole one that is not round."""
    digits = [0 if _DECIMALS(cell.text) else _digits(cell) for cell, _ in _summands(row)]
    return len(digits) > 1 or any(number >= _BEYOND_CHANCE and number % 5 for number in digits)


def _summands(row: Row) -> list[tuple[TableCell, int]]:
    return [(cell, figure) for cell, figure in _figures(row) if figure and "%" not in cell.text]


def is_leading_total(row: Row, others: Sequence[Row]) -> bool:
    """A first row such as "All regions", or one that can only be the sum of the rest. A last row may repeat it."""
    label = _words(row.filled[0].text)
    may_repeat = bool(others) and any(
        one.text == two.text for one, two in zip(row.cells, others[-1].cells, strict=False) if has_digit(one.text)
    )
    if may_repeat and _figure_texts(others[-1]) == _figure_texts(row):
        closing, between = others[-1], others[:-1]
        if _sums_exactly(row, between) or (_is_called_total(closing) and _sums_all(row, between)):
            return True
    return (label[:1] in TOTALS and _adds_up(row, others)) or _sums_exactly(row, others)


def outdoes(row: Row, records: Sequence[Row]) -> bool:
    """Whether one of its figures is too large to be a mean, a maximum or a count of those records."""
    for cell, figure in _figures(row):
        may_be_a_count = figure <= 100 * len(records)  # it is in hundredths
        others = (_figure(record.cells[cell.column or 0]) or 0 for record in reversed(records))
        if not (may_be_a_count or _UNCOMPARABLE(cell.text)) and all(figure > other for other in others):
            return True
    return False


def _states_statistic(cell: TableCell) -> bool:
    found = _WORKED_OUT(cell.text)
    return found is not None and (is_total_label(found[1]) or words(found[1]) in STATISTICS)


def _figure_texts(row: Row) -> list[str]:
    return [cell.text for cell in row.filled if has_digit(cell.text) and _is_figure(cell) and "%" not in cell.text]


def _is_called_total(row: Row) -> bool:
    label = _label(row)
    return row.group == "tfoot" or (label is not None and is_total_label(label.text))


def _measures(row: Row, header: Sequence[Row]) -> set[str]:
    """The words over a row's figures."""
    columns = [cell.column or 0 for cell, _ in _figures(row)]
    return {word for level in header for at in columns if at < len(level.cells) for word in words(level.cells[at].text)}


def _names_measure(said: tuple[str, ...], measures: set[str]) -> bool:
    """As "Median price" and "Total credits" do, under those headers."""
    opens = said[:1] in AVERAGES or (said[:1] in TOTALS and said[0] != "all")
    return opens and len(said) > 1 and measures.issuperset(said[1:])


def _has_code(row: Row, records: Sequence[Row]) -> bool:
    """A total has no code of its own, where each record has one."""
    for cell in (cell for cell in row.filled if _CODE(cell.text) and not is_number(cell)):
        above = [record.cells[cell.column or 0].text for record in records[-3:]]
        if all(map(_CODE, above)) and cell.text not in above:
            return True
    return False


def _words(text: str) -> tuple[str, ...]:
    """Most rows start with a plain name, which would only crowd the cache of `words`."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return tuple(text.lower().split())
    if sign := TOTAL_SIGNS.get(text.rstrip(": ")):
        return (sign,)
    return ("total", *words(text[2:])) if text.startswith(("Σ ", "∑ ")) else words(text)


def _label(row: Row) -> TableCell | None:
    for cell in row.cells:
        if cell.text and not cell.text[-1].isdigit():
            return cell
    return None


def _sums_exactly(row: Row, records: Sequence[Row]) -> bool:
    """Every figure is its column's sum, and one is too large for that to be chance."""
    if not any(_sums_to(figure, cell.column or 0, records) for cell in row.filled if (figure := _figure(cell))):
        return False  # as for nearly every row, with no cell read as a number
    figures = [(cell, figure) for cell, figure in _figures(row) if "%" not in cell.text]
    sums = [_digits(cell) for cell, figure in figures if _sums_to(figure, cell.column or 0, records)]
    large = sum(digits >= _BEYOND_CHANCE for digits in sums)
    whole = all(cell.text[-3:-2] not in ".," or len(cell.text) < 3 for cell, _ in figures)
    # Round figures add up by chance: 15, 15 and 30 credits, and then 60.
    is_round = not any(digits % 5 for digits in sums) and not any(figure % 100 for _, figure in figures)
    uneven = not is_round and (len(sums) > 1 or whole)
    sure = large > 1 or (large == 1 and len(sums) == len(figures) and uneven)
    return sure and len(records) > 2 and not _has_code(row, records)


def _sums_all(row: Row, records: Sequence[Row]) -> bool:
    figures = [(cell.column or 0, figure) for cell, figure in _summands(row)]
    return len(records) > 1 and bool(figures) and all(_sums_to(figure, column, records) for column, figure in figures)


def _has_total_word(said: tuple[str, ...]) -> bool:
    return any(
        said[: len(phrase)] == phrase or said[-len(phrase) :] == phrase for phrase in TOTALS if phrase != ("all",)
    )


def _stands_out(row: Row, label: TableCell, records: Sequence[Row]) -> bool:
    if not records:
        return False
    above = records[-1].cells[label.column or 0]
    return (label.bold and not above.bold) or label.width > above.width or _gaps(row, records[-1])


def _gaps(row: Row, record: Row) -> bool:
    """Whether a row lacks the words that a record starts with."""
    worded = [column for column, cell in enumerate(record.cells) if cell.text and not is_number(cell)]
    return bool(worded) and not row.cells[worded[0]].text


def _lacks_words(row: Row, records: Sequence[Row]) -> bool:
    """Whether it is blank in a column where the records before it all have words."""
    blanks = (column for column, cell in enumerate(row.cells) if not cell.text)
    columns = ([record.cells[column] for record in records[-3:]] for column in blanks)
    return len(records) > 1 and any(all(cell.text and not is_number(cell) for cell in cells) for cells in columns)


def _figures(row: Row) -> list[tuple[TableCell, int]]:
    """Of its numbers, with a unit or without."""
    found = ((cell, _figure(cell)) for cell in row.filled)
    return [(cell, figure) for cell, figure in found if figure is not None and _is_figure(cell)]


def _is_figure(cell: TableCell) -> bool:
    return bool(_MEASURE(cell.text)) or is_number(cell)


def _digits(cell: Span) -> int:
    return int(_NO_DIGITS.sub("", cell.text))


def _figure(cell: Span) -> int | None:
    """A number in hundredths, whatever its locale. One with more decimals still agrees with those written alike."""
    digits = _NO_DIGITS.sub("", cell.text)
    if not 0 < len(digits) < 19:
        return None
    decimals = _DECIMALS(cell.text)
    return int(digits) * int(10 ** (2 - len(decimals[1] if decimals else "")))


def _adds_up(row: Row, records: Sequence[Row]) -> bool:
    if len(records) < 2:
        return False
    figures = [(cell.column or 0, figure) for cell, figure in _figures(row) if figure]
    agreeing = sum(_sums_to(figure, column, records) for column, figure in figures)
    return agreeing > 0 and 2 * agreeing >= len(figures)


def _sums_to(figure: int, column: int, records: Sequence[Row]) -> bool:
    total = 0
    for record in records:
        total += _figure(record.cells[column]) or 0
        if total > figure:
            return False
    return total == figure


def _below_some(row: Row, records: Sequence[Row]) -> bool:
    figures = [(cell.column or 0, figure) for cell, figure in _figures(row)]
    smaller = [any(figure < (_figure(other.cells[column]) or 0) for other in records) for column, figure in figures]
    return bool(smaller) and all(smaller)
