"""Find the cents of a price that is set in pieces, where only a style sheet that was not saved makes them small.

`<i class="sign">$</i><i class="whole">24</i><i class="rest">50</i>` is not 2,450, nor is `<b>24</b> <b>,50</b> €` 50.
"""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from loader.page.lines import Run
from loader.page.prices import is_price
from loader.page.tree import same
from loader.text import words_of_name
from loader.words import CENTS, PRICES, SUPERSEDED, has_phrase

# A quick test: figures by a sign with no decimal mark, or a space before one.
may_have_cents = re.compile(r"[$€£]\s*\d[\d,.]*\s*\d\d(?![\d.,])|\d\s*\d\d\s*[$€£]|\d\s+[.,]\s*\d\d(?!\d)").search

_NEAR = 6  # runs on either side that may show it to be a price
_SIGNS = ("$", "€", "£")
_MARKS = (".", ",")
_FIGURES = "0123456789.,' \n"
_WHOLE = re.compile(r"[$€£]?\s*\d+(?:[.,'\s]\d{3})*").fullmatch
_CENTS = re.compile(r"([.,]?)\d\d\s*[$€£]?").fullmatch


def with_cents_marked(runs: Sequence[Run]) -> list[Run] | None:
    """The same runs, with each that is cents shifted as such. None where there is no such run."""
    marked, found = list(runs), False
    shown = [at for at, run in enumerate(runs) if run.text.strip()]
    pieces = [runs[at] for at in shown]
    for place, run in enumerate(pieces):
        if not place or run.style.shift or not _CENTS(run.text.strip()):
            continue
        has_lone_mark = pieces[place - 1].text.strip() in _MARKS
        before = pieces[max(0, place - _NEAR) : place - has_lone_mark]
        after = pieces[place + 1 : place + _NEAR]
        mark = pieces[place - 1] if has_lone_mark else None
        is_spaced = shown[place] - shown[place - 1] > 1 or run.text[0].isspace() or pieces[place - 1].text[-1].isspace()
        if before and _are_cents(run, before, mark, after, is_spaced):
            text = run.text.strip()
            if mark:
                text, marked[shown[place - 1]] = mark.text.strip() + text, mark._replace(text="")
            marked[shown[place]], found = run._replace(text=text, style=run.style._replace(shift="cents")), True
    return marked if found else None


def _are_cents(run: Run, before: Sequence[Run], mark: Run | None, after: Sequence[Run], is_spaced: bool) -> bool:
    whole, sequel = before[-1], "".join(one.text for one in after)
    if not _WHOLE(whole.text.strip()) or same(whole.element, run.element) or sequel.lstrip()[:1].isdigit():
        return False
    lead = "".join(one.text for one in before[:-1])
    if mark and same(mark.element, whole.element.parent):
        return False  # it is the comma of a list
    if mark or run.text.strip().startswith(_MARKS):
        return is_price(run.element, lead + whole.text.rstrip(_FIGURES), run.text.lstrip(_FIGURES) + sequel)
    # An editor may split a number anywhere, but gives its sign no element and its pieces no classes of their own.
    has_own_sign = any(one.text.strip() in _SIGNS for one in (*before[-2:-1], *after[:1]))
    names = whole.element.attributes.get("class"), run.element.attributes.get("class")
    if has_own_sign and _fill_their_holder(before[-2:], run, is_spaced):
        return True
    if is_spaced and CENTS.isdisjoint(_class_words(run.element)):
        return False  # it may be a second price, or a price after a quantity
    return has_own_sign and all(names) and names[0] != names[1]


def _fill_their_holder(before: Sequence[Run], run: Run, is_spaced: bool) -> bool:
    """A sign, a whole and two figures that are all of one element, spaced alike or in one that is called a price."""
    holder, pieces = run.element.parent, [*before, run]
    if holder is None or len(before) < 2 or before[0].text.strip() not in _SIGNS:
        return False
    if not all(same(piece.element.parent, holder) for piece in pieces) or not _is_last(run.element):
        return False
    if any(has_phrase(_class_words(piece.element), SUPERSEDED) for piece in pieces):
        return False
    texts = [piece.text.strip() for piece in pieces]
    if is_spaced:
        return holder.text().split() == texts
    return holder.text().strip() == "".join(texts) and not PRICES.isdisjoint(_class_words(holder))


def _is_last(element: LexborNode) -> bool:
    """Asked first, so that a long line of prices is not read again for each."""
    return element.next is None or element.next.next is None


def _class_words(element: LexborNode) -> tuple[str, ...]:
    return words_of_name(element.attributes.get("class") or "")
