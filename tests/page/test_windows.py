"""A table's titles are read from a part of the page, and must be those that the whole page gives."""

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from loader.page.page import Page

TABLE = "<table><tr><th>A<th>B<tr><td>x<td>1<tr><td>y<td>2</table>"
PARTS = st.lists(
    st.sampled_from(
        [
            *[TABLE] * 5,
            *(f"<h{level}>Level {level}</h{level}>" for level in range(1, 7)),
            "<h2 hidden>Unseen</h2>",
            "<h2 style='font-size:9px'>Shrunk</h2>",
            "<nav><h2>Menu</h2></nav>",
            "<div class=head><h3>Wrapped</h3></div>",
            "<p>Plain words</p>",
            "<p>Updated 9 March 2015</p>",
            "Loose <b>words</b>",
            "<p><b><u>Marked</u></b></p>",
            "<p style='font-size:40px'>Huge</p>",
            "<div><font size=7>Old</font> style</div>",
            "<p class=vast>Styled</p>",
            "<div role=heading aria-level=1>Spoken</div>",
            "<ul><li><a href=a>One</a><li><a href=b>Two</a></ul>",
            "<hr>",
            "<div>",
            "</div>",
            "<section>",
            "<table><tr><td>",
            "<td>",
            "</table>",
        ]
    ),
    max_size=16,
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(PARTS, PARTS)
def test_a_window_gives_the_titles_of_the_whole_page(before, after):
    html = "<style>.vast {font-size: 3em}</style>" + "".join([*before, TABLE, *after])
    windowed, whole = Page(html), Page(html)
    whole.extent(whole.tables[0])
    for one, other in zip(windowed.tables, whole.tables, strict=True):
        if whole.kind(other) == "data":
            assert windowed.titles(one) == whole.titles(other)
