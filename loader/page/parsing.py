"""Text into a tree, by either parser."""

from typing import Literal

from selectolax.lexbor import LexborHTMLParser

Parser = Literal["lexbor", "html5lib"]


def parse(html: bytes, parser: Parser) -> LexborHTMLParser:
    return LexborHTMLParser(_mended_by_html5lib(html.decode()) if parser == "html5lib" else html)


def _mended_by_html5lib(text: str) -> str:
    """html5lib's tree, written with every tag explicit, so that one set of selectors serves both parsers."""
    import html5lib

    builder = html5lib.getTreeBuilder("etree", fullTree=True)
    tree = html5lib.HTMLParser(tree=builder, namespaceHTMLElements=False).parse(text)
    return str(html5lib.serialize(tree, omit_optional_tags=False, quote_attr_values="always"))
