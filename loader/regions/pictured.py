"""Cards that show their names only as pictures, as those of posters and logos do."""

from collections.abc import Sequence
from dataclasses import replace

from selectolax.lexbor import LexborNode

from loader.page.pictures import alt_text
from loader.page.span import BLANK, AttributeSpan, Span
from loader.regions.region import Field, Region
from loader.values import Kind, guess_kind
from loader.words import opens_with_action


def with_picture_names(region: Region, elements: Sequence[LexborNode | None]) -> Region:
    """With a field for the `alt` of each record's picture, if it has no other words. `elements` has one for each."""
    if any(_may_name(cell) for record in region.records for cell in record.cells):
        return region
    names = [_alt_in(element) if element else BLANK for element in elements]
    texts = [name.text for name in names]
    are_serial = len({text.rstrip("0123456789") for text in texts}) == 1  # "Image 1", "Image 2"
    if len(set(texts) - {""}) < len(texts) or are_serial:
        return region
    records = [one._replace(cells=[*one.cells, name]) for one, name in zip(region.records, names, strict=True)]
    return replace(region, fields=[*region.fields, Field(len(region.fields), role="part")], records=records)


def _may_name(cell: Span) -> bool:
    return bool(cell.text) and guess_kind(cell.text) is Kind.STRING and not opens_with_action(cell.text)


def _alt_in(element: LexborNode) -> Span:
    picture = element.css_first("img[alt]")
    if picture is None:
        return BLANK
    return AttributeSpan(alt_text(picture.attributes), picture, "alt", machine=False)
