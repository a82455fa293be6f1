"""Columns that hold the unit or the currency of the figures beside them."""

from loader.annotate.slots import Slot
from loader.match.match import Match
from loader.page.span import Span
from loader.values import FORMATS, states_measure, unit_fits


def unit_columns(match: Match) -> dict[int, int]:
    """By the place of a column of figures, that of its units."""
    spare = [column for column in match.columns if not column.chosen and column.field.role == "column"]
    spare = [column for column in spare if column.sample.share(_is_unit) > 0.7]
    found = {}
    for column, option in match.chosen if spare else ():
        slot = option.slot
        for other in spare if slot.numeric else ():
            if other.sample.share(_is_currency) > 0.7:
                suits = _holds_money(slot, match)
            else:
                unit = slot.recognizer and slot.recognizer.meaning.unit
                named = (
                    unit_fits(f"1 {other.sample.texts[0]}", unit)
                    if unit
                    else match.profile.unit_slot(slot) and not _holds_money(slot, match)
                )
                suits = bool(named) and abs(other.place - column.place) == 1
            if suits:
                found[column.place] = other.place
    return found


def with_unit(figure: Span, unit: Span) -> Span:
    """A figure's own unit outranks that of its row."""
    if not figure.text[-1:].isdigit() or not _is_unit(unit.text) or not figure.text.lstrip("-−+(")[:1].isdigit():
        return figure
    return Span(f"{figure.text} {unit.text}", figure.table, figure.row, figure.column)


def _is_unit(text: str) -> bool:
    return 0 < len(text) <= 20 and not any(map(str.isdigit, text)) and states_measure(f"({text})")


def _is_currency(text: str) -> bool:
    return FORMATS["Money"].matches(f"1 {text}")


def _holds_money(slot: Slot, match: Match) -> bool:
    formats = slot.recognizer.formats if slot.recognizer else {}
    return "Money" in formats or (
        not formats
        and match.profile.unit_slot(slot) is not None
        and not (slot.recognizer and slot.recognizer.meaning.unit)
    )
