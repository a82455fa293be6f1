"""Text into a tree, by either parser."""

from typing import Literal

from selectolax.lexbor import LexborHTMLParser

from loader.page.shadows import attach_shadows, may_have_shadows
from loader.page.source import Source

Parser = Literal["lexbor", "html5lib"]


def parse(source: Source, parser: Parser) -> LexborHTMLParser:
    html = source.html
    if "template" not in source.rare_tags or not may_have_shadows(html):
        return LexborHTMLParser(_mended_by_html5lib(html.decode()) if parser == "html5lib" else html)
    tree = LexborHTMLParser(html)
    attach_shadows(tree)
    # html5lib knows no templates, so it is given the page with its shadow roots in place.
    return LexborHTMLParser(_mended_by_html5lib(tree.html or "")) if parser == "html5lib" else tree


def _mended_by_html5lib(text: str) -> str:
    """html5lib's tree, written with every tag explicit, so that one set of selectors serves both parsers."""
    import html5lib

    builder = html5lib.getTreeBuilder("etree", fullTree=True)
    tree = html5lib.HTMLParser(tree=builder, namespaceHTMLElements=False).parse(text)
    return str(html5lib.serialize(tree, omit_optional_tags=False, quote_attr_values="always"))
