"""Declared things of the subject's class that are not the subject: one that it suggests, or one left from another page.

Data often words a name in its own way, so a different name is never enough. The page must contradict the thing too.
"""

import re
from collections.abc import Sequence

from loader.page.document import Document
from loader.page.embedded import Item
from loader.page.frame import Frame
from loader.page.span import TextSpan
from loader.regions.detail.items import Shown
from loader.regions.shown_prices import is_a_price, is_nought
from loader.text import key_form, words

_TAIL = re.compile(r"\s[-–—|]\s|[,(]")  # a variant or the site follows a name


def strangers_among(typed: Sequence[Item], document: Document, lines: Sequence[TextSpan]) -> list[Item]:
    """None, unless the page's main heading and its title agree on what it is about."""
    title = key_form(document.title)
    headlines = (line for line in lines if line.style.heading == 1 and not line.linked)
    headline = next((line for line in headlines if title.startswith(key_form(line.text))), None) if typed else None
    if headline is None:
        return []
    subject = key_form(headline.text)
    shown = Shown(lines, Frame(headline.element), headline.position)
    has_the_subject = {item.syntax for item in typed if key_form(item.name) == subject}

    def is_a_stranger(item: Item) -> bool:
        name = key_form(item.name)
        if not name or name == subject or item.syntax == "opengraph":
            return False
        if item.syntax in has_the_subject:
            return True
        if name in title or any(_is_worded_so(text, headline.text) for text in _TAIL.split(item.name)):
            return False
        mentions = [line for line in lines if key_form(line.text) == name]
        is_unrelated = set(words(item.name)).isdisjoint(words(headline.text))
        if mentions:
            return is_unrelated and all(line.linked and line.position > headline.position for line in mentions)
        return _costs_otherwise(item, shown, is_unrelated)

    return list(filter(is_a_stranger, typed))


def _is_worded_so(name: str, heading: str) -> bool:
    """A brand may come first, but "Deck Rope Bag" is no rope."""
    short, long = sorted((key_form(name), key_form(heading)), key=len)
    return bool(short) and long.endswith(short)


def _costs_otherwise(item: Item, shown: Shown, is_unrelated: bool) -> bool:
    """Whether the page shows a price, and none of the thing's."""
    data = (datum for own in (item.data, *item.variants) for datum in own)
    prices = [datum.texts[0] for datum in data if datum.key.endswith("price") and not is_nought(datum)]
    shows_a_price = any(map(is_a_price, shown.under_name))
    return shows_a_price and (bool(prices) or is_unrelated) and not any(map(shown.has_near, prices))
