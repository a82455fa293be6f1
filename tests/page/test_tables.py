import pytest

from loader.annotate.index import Index
from loader.errors import SourceError
from loader.model import Model
from loader.page.page import Page
from loader.regions.listing import listing
from loader.regions.tables.finder import TableFinder


def tables(html):
    return listing(TableFinder(Page(html), Index(Model({}))))


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Ro<b>p</b>e", "Rope"),
        (" a \n\t b&nbsp;c&#8203;d&shy;e ", "a b cde"),
        ("a<br>b<p>c</p><div>d</div>", "a\nb\nc\nd"),
        ("<pre>a\nb</pre>", "a\nb"),
        ("<span style='display:block'>a</span><div style='display: inline'>b</div>c", "a\nbc"),
        ("a<script>b</script><style>c{}</style><!--d--><template>e</template>", "a"),
        ("<s>5</s><del>6</del><span style='text-decoration:line-through'>7</span>8", "8"),
        ("<span class='sortkey'>0</span><span class='x sr-only'>1</span><i class=hidden>2</i><b hidden>3</b>4", "4"),
        ("<span style='visibility:hidden'>0</span><span style='DISPLAY:NONE !important'>1</span>2", "2"),
        (
            "<style>td > .a, #b {display:none} .a.c{display:inline}</style>"
            "<u class=a>1</u><u id=b>2</u><u class='a c'>3</u>",
            "3",
        ),
        (
            "<style>@media (max-width: 600px){u{display:none}} @media screen{i{display:none}}</style><u>1</u><i>2</i>",
            "1",
        ),
        ("480<sup>3</sup>", "480"),
        ("480<sup>1,2</sup><sup>[note 4]</sup><sup>†</sup><sup>b</sup>", "480"),
        ("480<a href='#n'><sup>note</sup></a>", "480"),
        ("Cases¹", "Cases"),
        ("France*", "France"),
        ("Rope[12]", "Rope"),
        ("M*A*S*H", "M*A*S*H"),
        ("Hotel Sol ****", "Hotel Sol ****"),
        ("12 m<sup>2</sup>", "12 m²"),
        ("5 × 10<sup>-3</sup>", "5 × 10⁻³"),
        ("21<sup>st</sup>", "21st"),
        ("1<sup>a</sup> División", "1ª División"),
        ("$4<sup>99</sup>", "$4.99"),
        ("<ruby>漢<rt>kan</rt></ruby>", "漢"),
        ("<img alt=Yes>", "Yes"),
        ("<img alt=Flag> Norway", "Norway"),
        ("<i class=icon aria-label=Yes></i>", "Yes"),
        ("a<table><tr><td>b<td>c</table>", "a\nb\nc"),
        ("a\x1b[31m", "a[31m"),
    ],
)
def test_a_cells_text_is_what_a_reader_sees(html, text):
    page = Page(f"<table><tr><td>{html}</table>")
    assert page.tables[0].rows[0].cells[0].text == text


def test_tables_are_numbered_within_the_table_around_them():
    html = """<table></table><table hidden><tr><td><table></table>
    <div><table><tr><td><table></table></table></div></table><template><table></table></template><table></table>"""
    assert [table["number"] for table in tables(html)] == ["1", "2", "2.1", "2.2", "2.2.1", "3"]


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<tr><td>a<td>1<tr><td>b<td>2", "data"),
        ("<tr><td><a href=a>a</a><td><a href=b>b</a><tr><td><a href=c>c</a><td><a href=d>d</a>", "menu"),
        ("<tr><td>Name<td><input><tr><td>Town<td><select><option>x</select><tr><td><input type=submit>", "form"),
        ("<tr><td>side<td><table><tr><td>a<td>1<tr><td>b<td>2</table><tr><td>foot<td>", "layout"),
        ("<tr><td><img src=a><td>Welcome", "layout"),
        ("<tr><td>&nbsp;", "empty"),
    ],
)
def test_kinds(html, kind):
    assert tables(f"<table>{html}</table>")[0]["kind"] == kind


@pytest.mark.parametrize(
    ("html", "headers"),
    [
        ("<tr><th>A<th>B<tr><td>x<td>y", ["A", "B"]),
        ("<thead><tr><td>A<td>B</thead><tr><td>x<td>y", ["A", "B"]),
        ("<tr><td><b>A</b><td><b>B</b><tr><td>x<td>y", ["A", "B"]),
        ("<tr style='font-size:20px'><td>A<td>B<tr><td>x<td>y", ["A", "B"]),
        ("<tr><td>A<td>B<tr><td>x<td>1<tr><td>y<td>2", ["A", "B"]),
        ("<tr><th rowspan=2>A<th colspan=2>B<tr><th>C<th>D<tr><td>x<td>y<td>z", ["A", "B C", "B D"]),
        ("<tr><td>v<td>w<tr><td>x<td>y", []),
    ],
)
def test_headers(html, headers):
    table = tables(f"<table>{html}</table>")[0]
    assert table["headers"] == headers
    assert table["rows"][-1][0] in "xy"


def test_titles_are_pruned_to_their_hierarchy():
    html = """<title>Site</title><h1>One</h1><h2>Old</h2><h3>Older</h3><h2>Two</h2><i>aside</i><p><b>Bold</b><p>Plain
    <table><caption>Caption</caption><tr><th>A<th>B<tr><td>x<td>y</table>"""
    assert tables(html)[0]["titles"] == ["Site", "One", "Two", "Bold", "Plain", "Caption"]


def test_thousands_of_open_tags_are_read():
    assert tables("<font>" * 3000 + "<table><tr><th>A<th>B<tr><td>" + "<b>" * 3000 + "x<td>y</table>")[0]["rows"] == [
        ["x", "y"]
    ]


def test_spans_that_make_too_many_cells_are_refused():
    with pytest.raises(SourceError, match="table 1 has too many cells"):
        tables("<table><tr>" + "<td colspan=1000 rowspan=65534>x" * 30 + "<tr>" * 1000)
