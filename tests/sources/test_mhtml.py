"""An MHTML file laid out as Chromium writes it."""

import pytest

from loader.errors import SourceError
from loader.page.decoding import decode
from loader.page.page import Page
from loader.sources.items import Document
from loader.sources.mhtml import saved_pages

PAGE = """<html><head><meta http-equiv="Content-Type" content="text/html; charset=windows-1252">
<link rel="stylesheet" type="text/css" href="cid:css-1@mhtml.blink" /><link rel="stylesheet" href="a.css?v=1&amp;w=2">
<link rel="stylesheet" media="print" href="print.css"><link rel="alternate stylesheet" href="print.css">
<!-- <link rel="stylesheet" href="print.css"> --><link rel="stylesheet" href="unsaved.css"></head>
<p>Café<span class="viejó"> (draft)</span><span class="imported"> (old)</span> 45<span class="note">1</span></p>
<x-a><template shadowmode="closed"><p>Rope <slot></slot></p></template>12</x-a>"""
SHEETS = {
    "cid:css-1@mhtml.blink": '@charset "windows-1252";\n.viejó { display: none; }',
    "https://shop.test/print.css": "p { display: none; }",
    "https://shop.test/sub/b.css": '@import url("../a.css?v=1&w=2"); .imported { display: none; }',
    "https://shop.test/a.css?v=1&w=2": '@import url("sub/b.css") screen; @import "print.css" print;'
    '.q::after { content: "</style><p>text"; } .note { vertical-align: super; }',
}


def saved(page=PAGE, sheets=SHEETS):
    parts = [("text/html", "https://shop.test/p", page.encode("cp1252"))]
    parts += (("text/css", location, css.encode()) for location, css in sheets.items())
    head = b'MIME-Version: 1.0\r\nContent-Type: multipart/related; type="text/html"; boundary="B"\r\n'
    written = (
        f"\r\n--B\r\nContent-Type: {kind}\r\nContent-Location: {at}\r\n\r\n".encode() + body for kind, at, body in parts
    )
    return head + b"".join(written) + b"\r\n--B--\r\n"


@pytest.mark.parametrize("parser", ["lexbor", "html5lib"])
def test_its_style_sheets_and_shadow_roots_count(parser):
    (document,) = saved_pages(saved(), Document("a", "a", b""))
    page = Page(decode(document.content).text, parser=parser)
    assert [line.text for line in page.flow.lines] == ["Café 45", "Rope 12"]


def test_one_that_is_cut_in_a_style_sheet_is_refused():
    with pytest.raises(SourceError, match="cut short"):
        list(saved_pages(saved()[:-30], Document("a", "a", b"")))


@pytest.mark.parametrize(
    ("css", "is_for_print"),
    [
        (".no-print, .stock { display: none; }", True),
        ("body * { visibility: hidden; } #ticket { visibility: visible; }", True),
        ("header, nav, .stock { display: none !important; }", True),
        (".print-only { display: block; }\n.stock { display: none; }", True),
        (".stock, .print-only { display: none; }\n@media print {\n  .noprint { display: none; }\n}", False),
        (".stock, nav, header { display: none; }\n@media (min-width: 40em) {\n  header { display: block; }\n}", False),
        (".stock, .sidebar, nav { display: none; }\n@page { margin: 1cm; }", False),
    ],
)
def test_a_style_element_for_print_is_told_by_what_it_hides(css, is_for_print):
    page = '<link rel="stylesheet" type="text/css" href="cid:css-1@mhtml.blink" /><p>Rope<p class="stock">12 left'
    (document,) = saved_pages(saved(page, {"cid:css-1@mhtml.blink": css}), Document("a", "a", b""))
    assert ("12 left" in [line.text for line in Page(decode(document.content).text).flow.lines]) == is_for_print
