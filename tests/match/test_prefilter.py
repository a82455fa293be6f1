"""The prefilter only saves time: however a label is spelt and placed, a load finds what `explain` finds."""

import pytest

from loader import Html, Options
from loader.analysis import analyse
from tests import pages

SPELLINGS = [
    "Conductor", "CONDUCTOR", "Conductors", "Conductor(s)", "Guest conductor", "Music director", "Music&nbsp;director",
    "Dirección", "DIRECCIO\u0301N", "Дирижёр", "Ｃｏｎｄｕｃｔｏｒ", "Con&shy;ductor", "Con<wbr>ductor",
    "<b>C</b>onductor", "Conduc<i>tor</i>", "<span>Con</span><span>duc</span><span>tor</span>", "<b>Music</b> director",
    "<a href='/c'>Conductor</a>", "Conductor<sup>1</sup>", "<!-- x -->Con<!-- y -->ductor", "\n   Conductor\n   ",
    "Musicdirector", "Music\n    director", "<b>Guest</b> conductor", "<b>Conductor</b>\n", "Conductor (guest)",
]  # fmt: skip
# Each is what holds a record, and what holds a label with its value.
PLACES = {
    "line": ("{}", "<p>{}: {}</p>"),
    "bold": ("<p>{}</p>", "<b>{}:</b> {}<br>"),
    "bold, no colon": ("{}", "<div><strong>{}</strong> {}</div>"),
    "colon apart": ("<ul>{}</ul>", "<li><span>{}</span> : <span>{}</span></li>"),
    "definitions": ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    "headers": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "cells": ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    "spaced cells": ("<table>{}</table>", "<tr><td>{}</td><td>:</td><td>{}</td></tr>"),
    "headings": ("<section>{}</section>", "<h3>{}</h3><p>{}</p>"),
    "boxes": ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>"),
    "tiles": ("<div>{}</div>", "<div><div>{1}</div><div>{0}</div></div>"),
}
TABLES = {
    "rows": "<table><tr><th>Hall<th>{}<th>Audience<tr><td>Odeon<td>Ada Lind<td>420<tr><td>Arena<td>Bo Ek<td>90</table>",
    "narrow": "<table><tr><td colspan=2>May<tr><td>{}<td>Audience<tr><td>Ada Lind<td>420<tr><td>Bo Ek<td>90</table>",
    "columns": "<table><tr><th>Hall<td>Odeon<td>Arena<tr><th>{}<td>Ada Lind<td>Bo Ek"
    "<tr><th>Audience<td>420<td>90</table>",
    "divs": "<div><div><div>Hall</div><div>{}</div><div>Audience</div></div>"
    "<div><div>Odeon</div><div>Ada Lind</div><div>420</div></div>"
    "<div><div>Arena</div><div>Bo Ek</div><div>90</div></div></div>",
}


def found(html, prefiltered=True):
    extraction = analyse(Html(html), pages.model("concerts"), Options(), prefiltered=prefiltered).extraction
    return [one.values["conductor"].value for one in extraction.objects]


def record(place, label, conductor):
    holder, pair = PLACES[place]
    pairs = [("Hall", "Odeon"), (label, conductor), ("Audience", 420)]
    return holder.format("".join(pair.format(*one) for one in pairs))


def check(page_with, conductors):
    assert found(page_with("Conductor")) == conductors
    pages = {label: page_with(label) for label in SPELLINGS}
    assert [label for label, html in pages.items() if found(html) != found(html, prefiltered=False)] == []


@pytest.mark.parametrize("place", PLACES)
def test_single_record(place):
    check(lambda label: "<h1>Spring concert</h1>" + record(place, label, "Ada Lind"), ["Ada Lind"])


@pytest.mark.parametrize("place", PLACES)
def test_cards(place):
    names = ["Ada Lind", "Bo Ek", "Cai Berg"]
    check(lambda label: "".join(f"<article>{record(place, label, name)}</article>" for name in names), names)


@pytest.mark.parametrize("joint", [" " + "." * 80, " ." * 40, " -"])
def test_a_label_that_dots_or_a_dash_join_to_a_long_value(joint):
    conductor = "Ada Lind of the Royal Northern Philharmonic Orchestra and its Chorus"
    html = f"<h1>Spring concert</h1><p>Hall: Odeon<p>Conductor{joint} {conductor}<p>Audience: 420"
    assert found(html) == found(html, prefiltered=False) == [conductor]


@pytest.mark.parametrize("shape", TABLES)
def test_tables(shape):
    check(TABLES[shape].format, ["Ada Lind", "Bo Ek"])


@pytest.mark.parametrize(
    "naming",
    ["id=conductor", "ID='conductor'", "class='big conductor'", 'CLASS="Conductor"', "class=musicDirector",
     "itemprop=conductor", "data-label=Conductor", "id=dirección", "class = 'conductor'"],
)  # fmt: skip
def test_a_name_in_the_markup_shows_a_value(naming):
    html = f"<h1>Spring concert</h1><p {naming}>Ada Lind</p><p>Hall: Odeon</p><p>Audience: 420</p>"
    assert found(html) == found(html, prefiltered=False) == ["Ada Lind"]


def test_an_anchor_is_no_value():
    html = "<h1>Spring concert</h1><p>Hall: Odeon</p><p>Audience: 420</p><h2 id=Conductor>Conductor</h2><hr>"
    assert found(html) == found(html, prefiltered=False) == []


@pytest.mark.parametrize("count", [1, 3, 4, 9])
def test_a_label_beside_a_list_of_links(count):
    links = "".join(f"<li><a href='/{at}'>Ada Lind{'a' * at}</a>" for at in range(count))
    rows = f"<tr><th>Hall<td>Odeon<tr><th>Conductor<td><ul>{links}</ul><tr><th>Audience<td>420"
    html = f"<h1>Spring concert</h1><table>{rows}</table>"
    assert found(html) == found(html, prefiltered=False)
    assert len(found(html)) == (count < 4)


@pytest.mark.parametrize(
    ("between", "goes_on"),
    [("", True), ("<br> <hr>", True), ("<p hidden>Next page</p>", True), ("<script>more()</script>", True),
     ("<h2>Staff</h2>", False), ("Staff", False)],
)  # fmt: skip
def test_a_table_goes_on_unless_words_part_it_from_the_last(between, goes_on):
    rest = "<table><tr><td>Forum<td>Cai Berg<td>310<tr><td>Dome<td>Di Holm<td>75</table>"
    html = TABLES["rows"].format("Conductor") + between + rest
    assert found(html) == found(html, prefiltered=False) == ["Ada Lind", "Bo Ek", *["Cai Berg", "Di Holm"] * goes_on]
