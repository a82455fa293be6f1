"""What style makes of a text: raised, sunk, unseen and greyed; pictures, clipped cells and shadow roots."""

import pytest

from loader.page.page import Page

pytestmark = pytest.mark.parametrize("parser", ["lexbor", "html5lib"])

SHEET = """<style>.up {vertical-align: super; font-size: 70%} .down {vertical-align: sub} .none {font: 0/0 a}
.cent {font-size: .6em; vertical-align: top} .far {position: absolute; left: -9999px} .fade {opacity: 0}
.rate {color: #ccc} .rate .a {color: gold} .dark {color: white} .dark .b {color: #444; opacity: .3}
@media (width >= 768px) {.narrow {display: none}} @media (400px <= width < 768px) {.wide {display: none}}</style>"""


def cell(html, parser, header="Stock", head=SHEET):
    page = Page(f"{head}<table><tr><th>Name<th>{header}<tr><td>Rope<td>{html}</table>", parser=parser)
    return page.tables[0].rows[1].cells[1].text


def pairs(table):
    return [tuple(part.strip() for part in line.rsplit("=>", 1)) for line in table.strip().splitlines()]


def lines(html, parser):
    return [line.text for line in Page(html, parser=parser).flow.lines if line.text]


@pytest.mark.parametrize(
    ("html", "text"),
    pairs("""
    45<span class=up>1</span> => 45
    45<span class=up>(<a href=n>1</a>)</span> kg => 45 kg
    45<span class=up><a href="#n">note</a></span> => 45
    45 <span class=up>b</span> => 45
    <span class=up>1</span>Restated => Restated
    45<span class=align-super>12</span> => 45
    45<font style="vertical-align: super">1</font> => 45
    45<span style="font-size: 8px; vertical-align: 4px">1</span> => 45
    45<span style="font-size: 8px; position: relative; bottom: 1ex">1</span> => 45
    45<small style="position: relative; top: -.4em">1</small> => 45
    45<span class=cent>1</span> => 45
    45<sub>1</sub> => 45
    45<span class=down>2</span> => 45
    12 m<span class=up>2</span> => 12 m²
    12 m<sup>2</sup><sup>1</sup> => 12 m²
    21<span class=up>st</span> => 21st
    H<sub>2</sub>O => H2O
    0.0<sub>5</sub>12 => 0.0₅12
    <img src=a><span style="vertical-align: super">120</span> => 120
    Room <span style="position: relative; top: -4px">12</span> => Room 12
    Room <span class=cent>12</span> => Room 12
    <div style="vertical-align: super">120</div> => 120
    1<sup>1</sup>/<sub>2</sub> => 1 1/2
    1 <sup>5</sup>&frasl;<sub>12</sub> kg => 1 5⁄12 kg
    2<span class=up>3</span>/<span class=down>4</span> => 2 3/4
    1<sup>1/2</sup> => 1 1/2
    1<small>1/2</small> => 1 1/2
    <sup>3</sup>/4 => 3/4
    120<sup>1</sup>/150 => 120/150
    """),
)
def test_raised_and_sunk_text(html, text, parser):
    assert cell(html, parser) == text


@pytest.mark.parametrize(
    ("html", "text"),
    pairs("""
    68<sup>50</sup> € => 68.50 €
    68<sup>50 €</sup> => 68.50 €
    68<sup>€50</sup> => 68.50 €
    68<sup>50</sup> zł => 68.50 zł
    CHF 68 <sup>50</sup> => CHF 68.50
    <sup>$</sup>68<sup>50</sup><sup>†</sup> => $68.50
    1.299<sup>95</sup> € => 1.299,95 €
    68,<sup>50</sup> => 68,50
    68<sup>,50</sup> => 68,50
    68<sup>05</sup> => 68.05
    $68<span class=cent>50</span> => $68.50
    $68<small>50</small> => $68.50
    $<big>68</big>50 => $68.50
    <b class=price>68<span class=up>50</span></b> => 68.50
    68 <span class=price-cents>50</span> => 68.50
    68<sup>12</sup> => 68
    $68.50<sup>12</sup> => $68.50
    $68<sup><a href="#n">12</a></sup> => $68
    $68 <small>12</small> => $68 12
    """),
)
def test_cents(html, text, parser):
    assert cell(html, parser) == text


@pytest.mark.parametrize("header", ["Unit price", "Prijs", "Total (€)", "价格"])
def test_raised_figures_under_a_price_are_cents(header, parser):
    assert cell("68<sup>50</sup>", parser, header) == "68.50"


@pytest.mark.parametrize(
    ("html", "text"),
    pairs("""
    <span style="font-size: 0">0045</span>45 => 45
    <span style="font-size: 0.0pt"><b>0045</b></span>45 => 45
    <span class=none>0045</span>45 => 45
    <span class=far>0045</span>45 => 45
    <span style="position: absolute; clip: rect(0, 0, 0, 0)">0</span>45 => 45
    <span style="color: transparent">00</span>45 => 45
    <span style="opacity: 0">00</span>45 => 45
    <div style="font-size: 0">0045<span style="font-size: 12px">45</span></div> => 45
    <div style="font-size: 0"><span class=box>45</span> <a href=a>kg</a></div> => 45 kg
    <span style="opacity: 0; transform: scale(2)">45</span> => 45
    <div style="opacity: 0">45</div> => 45
    <span class=fade>45</span> => 45
    <span style="color: #ccc">45</span> => 45
    <span class=narrow>4</span><span class=wide>5</span> => 5
    """),
)
def test_text_that_leaves_no_mark(html, text, parser):
    assert cell(html, parser) == text


def test_a_cell_of_no_size_is_empty(parser):
    row = Page("<table><tr><td style='font-size: 0'>0045<td>45</table>", parser=parser).tables[0].rows[0]
    assert row.texts == ["", "45"]


@pytest.mark.parametrize(
    ("html", "text"),
    pairs("""
    <span class=rate><span class=a>★★★</span>★★</span> => ★★★☆☆
    <span class=rate>★★<span class=a>★★★</span></span> => ★★★☆☆
    <span class=rate>★★★★★</span> => ☆☆☆☆☆
    <span class=dark>★★<span class=b>★★★</span></span> => ★★☆☆☆
    ★★★★<font color=silver>★</font> (12) => ★★★★☆ (12)
    <i class="star filled">★</i> <i class="star filled">★</i> <i class=star>★</i> => ★★☆
    <i>★</i><i class=star-half>★</i><i class=text-gray-300>★</i> => ★½☆
    <i style="color: var(--a)">★★</i><i style="color: var(--b)">★</i> => ★★☆
    <div class=rate>★★★★★<span class=a style="width: 70%">★★★★★</span></div> => 3.5 ★
    <span style="color: gold">★★★★</span> => ★★★★
    <b>$$</b><span style="color: #bbb">$$</span> => $$
    <span class=rate>$$$</span> => $$$
    """),
)
def test_greyed_signs_are_no_part_of_a_rating(html, text, parser):
    assert cell(html, parser) == text


@pytest.mark.parametrize(
    ("html", "text"),
    pairs("""
    <a href=a title=Brazil><img src=a alt=""></a> => Brazil
    <a href=a aria-label=Brazil><span class=flag></span></a> => Brazil
    <span title=Brazil><picture><img src=a></picture></span> => Brazil
    <img src=a alt=" " title=Brazil> => Brazil
    <svg><title>Brazil</title><path/></svg> => Brazil
    <a href=a title="More on Brazil"><img src=a alt=Brazil></a> => Brazil
    <a href=a title=Brazil><img src=a></a> Santos => Santos
    """),
)
def test_a_picture_is_named_by_a_title(html, text, parser):
    assert cell(html, parser) == text


@pytest.mark.parametrize(
    ("head", "text"),
    [
        ("<html xmlns:x='urn:schemas-microsoft-com:office:excel'>", "Anchor chain"),
        ("<meta name=Generator content='Microsoft Excel 15'>", "Anchor chain"),
        ("", "Anchor ch"),
    ],
)
def test_only_a_spreadsheet_clips_its_cells(head, text, parser):
    assert cell("Anchor ch<span style='display:none'>ain</span>", parser, head=head) == text


def test_a_pasted_spreadsheet_is_known_by_its_cells(parser):
    html = "<table><tr><td class=xl65><span style='display:none'>Anc</span>hor<tr style='display:none'><td>x</table>"
    assert [row.texts for row in Page(html, parser=parser).tables[0].shown] == [["Anchor"]]


def shadow(inner, light="", host="x-a"):
    return f"<{host}><template shadowrootmode=open>{inner}</template>{light}</{host}>"


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        (shadow("<p>a<slot></slot></p><p><slot name=n>x</slot>", "<b slot=n>c</b>b<i slot=m>x</i>"), ["ab", "c"]),
        (shadow("<slot name=n>a</slot>", "x"), ["a"]),
        (shadow("<slot></slot>b<slot></slot>", "a"), ["ab"]),
        (shadow(shadow("<p>a<slot name=m></slot>", "<slot name=n slot=m></slot>", "x-b"), "<b slot=n>b</b>"), ["ab"]),
        (shadow("<slot></slot>", shadow("a", host="span")), ["a"]),
        (shadow("a", "<template shadowrootmode=open>x</template>"), ["a"]),
        (shadow("x", "a", host="li") + "<div><template>x</template></div>", ["a"]),
        (shadow("<style>b {display: none}</style><b>x</b><slot></slot>", "<b>a</b>") + "<b>b</b>", ["ab"]),
        ("<style>b {display: none}</style>" + shadow("<b>a</b><slot></slot>", "<b>x</b>"), ["a"]),
        (shadow("<style>:host {display: block} :host(.k) b {display: none}</style><b>a</b>") * 2, ["a", "a"]),
        (shadow("<style>::slotted(i) {display: none}</style><i>a</i><slot></slot>", "<i>x</i>"), ["a"]),
    ],
)
def test_a_shadow_root_is_shown_in_place_of_its_hosts_children(html, shown, parser):
    assert lines(html, parser) == shown
