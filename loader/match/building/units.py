"""Columns that hold the unit or the currency of the figures beside them."""

from loader.match.fit import Fit
from loader.match.slots import Slot
from loader.page.grid import Cell
from loader.values import FORMATS, states_measure, unit_fits


def unit_columns(fit: Fit) -> dict[int, int]:
    """By the place of a column of figures, that of its units."""
    spare = [column for column in fit.columns if not column.chosen and column.field.role == "column"]
    spare = [column for column in spare if column.sample.share(_is_unit) > 0.7]
    found = {}
    for column, option in fit.chosen if spare else ():
        slot = option.slot
        for other in spare if slot.numeric else ():
            if other.sample.share(_is_currency) > 0.7:
                suits = _holds_money(slot, fit)
            else:
                unit = slot.signs and slot.signs.meaning.unit
                named = (
                    unit_fits(f"1 {other.sample.texts[0]}", unit)
                    if unit
                    else fit.profile.unit_slot(slot) and not _holds_money(slot, fit)
                )
                suits = bool(named) and abs(other.place - column.place) == 1
            if suits:
                found[column.place] = other.place
    return found


def with_unit(figure: Cell, unit: Cell) -> Cell:
    """A figure's own unit outranks that of its row."""
    if not figure.text[-1:].isdigit() or not _is_unit(unit.text) or not figure.text.lstrip("-−+(")[:1].isdigit():
        return figure
    return Cell(f"{figure.text} {unit.text}", figure.table, figure.row, figure.column)


def _is_unit(text: str) -> bool:
    return 0 < len(text) <= 20 and not any(map(str.isdigit, text)) and states_measure(f"({text})")


def _is_currency(text: str) -> bool:
    return FORMATS["Money"].matches(f"1 {text}")


def _holds_money(slot: Slot, fit: Fit) -> bool:
    formats = slot.signs.formats if slot.signs else {}
    return "Money" in formats or (
        not formats and fit.profile.unit_slot(slot) is not None and not (slot.signs and slot.signs.meaning.unit)
    )
