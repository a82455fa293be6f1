"""Tell words that span several columns of a record from a value of each."""

from collections.abc import Sequence
from itertools import pairwise

from loader.match.match import Match
from loader.page.span import Span
from loader.values import Kind, guess_kind, is_blank


def remark_in(cells: Sequence[Span], match: Match) -> Span | None:
    """Words that span three columns, such as "Closed", are the value of none of them.

    Over two, they are none where one column has a format, and they show nothing.
    """
    if len(set(cells)) == len(cells):
        return None
    for cell, second, third in zip(cells, cells[1:], cells[2:], strict=False):
        if cell is second is third and not is_blank(cell.text) and guess_kind(cell.text) is Kind.STRING:
            under = [column for column in match.columns if cells[column.place] is cell]
            if len({column.field.header for column in under}) > 1 and any(column.chosen for column in under):
                return cell
    for (column, option), (other, rival) in pairwise(match.chosen):
        cell = cells[column.place]
        if cell is cells[other.place] and column.field.header != other.field.header and not is_blank(cell.text):
            slots = option.slot, rival.slot
            shaped = any(one.recognizer and one.recognizer.strong_formats and one.kind is Kind.STRING for one in slots)
            if shaped and not any(one.naming for one in slots) and not match.survey.index.is_telling(cell.text):
                return cell
    return None
