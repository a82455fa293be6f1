"""Which pages are of one site. A saved page may not say, but a site's pages share their scripts and classes.

What one site repeats on every page is its own habit; only what several sites share tells of a domain.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from loader.drafting.listing import Sketch
from loader.page.document import Document

_ALIKE = 0.4  # the share of their names that two pages of one site have in common


@dataclass(eq=False)
class Site:
    pages: int = 0  # that the draft has of it


def template_of(document: Document) -> frozenset[str]:
    names = set()
    for element in document.tree.css("[class], link[href], script[src]"):
        attributes = element.attributes
        names.update((attributes.get("class") or "").split())
        if element.tag in ("link", "script"):
            names.add(attributes.get("href") or attributes.get("src") or "")
    return frozenset(names)


def sites_of(sketches: Sequence[Sketch]) -> dict[str, Site]:
    """By each page's source."""
    sites: dict[Site, Sketch] = {}  # with the first page of each
    by_source = {}
    for sketch in sketches:
        site = next((site for site, first in sites.items() if _are_of_one_site(sketch, first)), Site())
        site.pages += 1
        sites.setdefault(site, sketch)
        by_source[sketch.source] = site
    return by_source


def _are_of_one_site(one: Sketch, other: Sketch) -> bool:
    if one.host and other.host:
        return one.host == other.host
    return len(one.template & other.template) > _ALIKE * len(one.template | other.template)
