"""A price in pieces, on a page that was saved without its style sheet."""

import pytest

from loader.page.page import Page


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<i class=a>$</i><i class=b>24</i><i class=c>50</i>", "$24.50"),
        ("<i class=a>$</i>\n<i class=b>1,024</i>\n<i class=price-fraction>05</i>", "$ 1,024.05"),
        ("<i class=b>1.024</i><i class=c>50</i><i class=a>€</i>", "1.024,50€"),
        ("<i>24</i> <i>,50</i> €", "24,50 €"),
        ("<i>$24</i> <b><i>.</i>50</b>", "$24.50"),
        # An editor's pieces, thousands, and what is no price.
        ("<span>$</span><span>1</span><span>50</span>", "$150"),
        ("<span class=c1>$1</span><span class=c7>50</span>", "$150"),
        ("<i class=a>$</i><i class=b>24</i><i class=c>500</i>", "$24500"),
        ("<i class=a>$</i><i class=b>24</i><i class=c>50</i><i class=d>0</i>", "$24500"),
        ("<i class=a>$</i><i class=old>30</i> <i class=new>24</i>", "$30 24"),
        ("<i class=count>2</i> <i class=price>45</i><i class=a>€</i>", "2 45€"),
        ("<b>$5</b> , <b>10</b>", "$5 , 10"),
        ("<b>24</b> <i>.50</i> rounds", "24 .50 rounds"),
    ],
)
def test_cents_join_their_price_in_a_cell_and_in_a_line(html, text):
    assert Page(f"<table><tr><td>{html}</table>").tables[0].rows[0].texts == [text]
    assert [line.text for line in Page(f"<p>{html}</p>").flow.lines] == [text]
