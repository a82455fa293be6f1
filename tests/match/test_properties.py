"""Seeded properties of reading a page."""

import re
from datetime import date
from html import escape
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import loader
from loader.match.pairing import best_pairing
from loader.page.page import Page
from loader.reading import explain_page
from tests import pages
from tests.match.test_pages import CASES

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)


@st.composite
def tilings(draw):
    """A grid cut into rectangles: each slot's text, and the HTML that writes it."""
    height, width = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    region = [[None] * width for _ in range(height)]
    html = "<table>"
    for row in range(height):
        html += "<tr>"
        for column in range(width):
            if region[row][column] is None:
                free = next((at for at in range(column, width) if region[row][at] is not None), width) - column
                across, down = draw(st.integers(1, free)), draw(st.integers(1, height - row))
                for below in range(row, row + down):
                    region[below][column : column + across] = [f"r{row}c{column}"] * across
                written = 0 if row + down == height and draw(st.booleans()) else down
                html += f"<td colspan={across} rowspan={written}>r{row}c{column}"
    return region, html


@seeded
@given(tilings(), st.sampled_from(["lexbor", "html5lib"]))
def test_spans_give_the_grid_that_was_cut(tiling, parser):
    region, html = tiling
    # Columns in which no cell starts are no columns of their own.
    width = 1 + max(int(text.partition("c")[2]) for row in region for text in row)
    rows = Page(html, parser=parser).tables[0].rows
    assert [[cell.text for cell in row.cells] for row in rows] == [row[:width] for row in region]


HEADERS = {
    "name": "Product",
    "code": "Código",
    "price": "Unit price",
    "stock": "Stock",
    "expires": "Expiry date",
    None: "Colour",
}
WORDS = st.text("bcdfghjklmpqrvwxz&<'é", min_size=3, max_size=8).map(lambda text: f"K{text}k")
PRODUCTS = st.lists(
    st.fixed_dictionaries(
        {
            "name": WORDS,
            "code": WORDS,
            "price": st.decimals(0, 999, places=2),
            "stock": st.integers(0, 10**6),
            "expires": st.dates(date(1901, 1, 1), date(2149, 12, 31)),
        }
    ),
    min_size=1,
    max_size=5,
)


@seeded
@given(
    PRODUCTS,
    st.permutations(list(HEADERS)),
    st.sampled_from([str, str.upper, str.lower]),
    st.sampled_from(["", " ", "\r\n\t", "&nbsp;"]),
    st.sampled_from(["th", "td"]),
    st.sampled_from(["lexbor", "html5lib"]),
)
def test_column_order_letter_case_and_white_space_change_nothing(products, order, case, space, tag, parser):
    head = "".join(f"<{tag}>{space}{case(HEADERS[name]).replace(' ', ' ' + space)}{space}" for name in order)
    body = "".join(
        "<tr>" + "".join(f"<td>{space}{escape(str(one.get(name, 'red')))}{space}" for name in order) for one in products
    )
    assert pages.values("goods", f"<table><tr>{head}{body}</table>", parser=parser) == products


@pytest.mark.parametrize("locale", ["en_US", "en_GB", "es_ES", "es_MX", "pt_BR", "fr_FR", "de_DE", "zh_CN"])
@settings(seeded, max_examples=15)
@given(products=PRODUCTS, style=st.sampled_from(["medium", "long", "full"]))
def test_a_page_written_in_a_locale_reads_back(locale, products, style):
    from babel.dates import format_date
    from babel.numbers import format_currency, format_decimal

    def row(one):
        price, stock = format_currency(one["price"], "EUR", locale=locale), format_decimal(one["stock"], locale=locale)
        cells = (one["name"], one["code"], price, stock, format_date(one["expires"], style, locale=locale))
        return "<tr>" + "".join(f"<td>{escape(cell)}" for cell in cells)

    head = "<tr><th>Product<th>Code<th>Price<th>Stock<th>Expires"
    assert (
        pages.values("goods", f"<html lang={locale.replace('_', '-')}><table>{head}{''.join(map(row, products))}")
        == products
    )


SOUP = st.lists(
    st.sampled_from(
        [
            "<table>",
            "</table>",
            "<tr>",
            "</tr>",
            "<td>",
            "</td>",
            "<th>",
            "<td~colspan=2>",
            "<td~rowspan=2>",
            "<thead>",
            "<tbody>",
            "<tfoot>",
            "<caption>",
            "<b>",
            "</b>",
            "<p>",
            "<br>",
            "<div>",
            "</div>",
            "<h2>",
            "</h2>",
            "<ul>",
            "<li>",
            "<dl>",
            "<dt>",
            "<dd>",
            "<a~href=x>",
            "</a>",
            "<span~hidden>",
            "<img~alt=y>",
            "<input>",
            "Product",
            "Price",
            "Stock",
            "Price:",
            "Total",
            "Rope",
            "Hook",
            "4.50",
            "12",
            "2024",
            "$1.20",
            "Norway",
        ]
    ),
    max_size=60,
).map(lambda tokens: "<p>x" + " ".join(tokens).replace("~", " "))


@settings(seeded, max_examples=300)
@given(SOUP)
def test_both_parsers_agree_on_any_markup_and_every_row_is_accounted_for(html):
    assert pages.values("goods", html) == pages.values("goods", html, parser="html5lib")
    extraction = pages.read("goods", html)
    assert extraction.tally.rows_loaded == len(extraction.objects)
    assert extraction.tally.rows_rejected.total() + extraction.tally.cells_rejected.total() == len(extraction.rejects)


@pytest.mark.parametrize("case", CASES)
def test_explain_agrees_with_extract_though_it_rules_nothing_out(case):
    options = loader.Options(**case.get("options", {}))
    assert explain_page(loader.Html(case["html"]), pages.model(case["model"]), options)["objects"] == len(case["rows"])


@pytest.mark.parametrize("case", CASES)
def test_white_space_between_tags_changes_nothing(case):
    spaced = re.sub(r"(<(?:tr|td|th|li|dt|dd|div|table|p|h\d)\b[^>]*>)", "\r\n  \\1\r\n  ", case["html"])
    changed, usual = ([line["values"] for line in case.lines(one)] for one in (case.read(spaced), case.extraction))
    assert changed == usual


@seeded
@given(st.lists(st.lists(st.integers(0, 9), min_size=4, max_size=4), min_size=4, max_size=4))
def test_the_pairing_has_the_highest_total(matrix):
    scores = {left: {right: score for right, score in enumerate(row) if score} for left, row in enumerate(matrix)}
    paired = best_pairing(scores)
    best = max(sum(row[right] for row, right in zip(matrix, order, strict=True)) for order in permutations(range(4)))
    assert len(set(paired.values())) == len(paired)
    assert sum(matrix[left][right] for left, right in paired.items()) == best
