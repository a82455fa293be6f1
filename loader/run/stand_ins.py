"""Tell a followed page from what a site sends in its place with status 200. The signs hold in any language."""

from collections import Counter
from collections.abc import Iterable
from urllib.parse import urlsplit

from loader.objects import Extraction, Referrer
from loader.sources import Document
from loader.text import words


def shared_words(referrers: Iterable[Referrer]) -> frozenset[str]:
    """Those that most of a list's names have, such as "Hotel". The site's frame has them too."""
    names = {words(referrer.name) for referrer in referrers}
    counts = Counter(word for name in names for word in set(name))
    return frozenset(word for word, count in counts.items() if count > 1 and 2 * count > len(names))


def not_the_details(page: Document, extraction: Extraction, referrer: Referrer, shared: frozenset[str]) -> str | None:
    """Why it is not the page of the record that links to it."""
    look = extraction.look
    assert look
    if _went_home(page):
        return "it redirects to the site's home page, so the detail page is gone"
    if extraction.is_taught or is_named(referrer, look.words, shared):
        return None
    return (
        f"it does not name {referrer.name[:80]!r}, whose link led here, so it is taken for an error page;"
        " if it is the right page, teach an example of it"
    )


def not_the_next_page(page: Document, extraction: Extraction, previous: Extraction) -> str | None:
    """Why it neither goes on with a list nor is the empty page that some lists end with."""
    look, before = extraction.look, previous.look
    assert look and before
    if look.outage and not before.outage:
        return f"the site sent another page in its place: {look.outage}"
    if _went_home(page):
        return "it redirects to the site's home page"
    classes, earlier = ({found.entity for found in one.objects} for one in (extraction, previous))
    is_titled_alike = before.title <= look.title if before.title else not look.title
    if classes & earlier or look.says_no_results or (is_titled_alike and not _moved(page)):
        return None
    return "it holds none of the list and does not look like its other pages, so it is taken for an error page"


def is_named(referrer: Referrer, said: frozenset[str], shared: frozenset[str]) -> bool:
    names = (referrer.name, *(value for _, value in referrer.values if isinstance(value, str)))
    return not any(map(words, names)) or any(_has_name(name, said, shared) for name in names)


def _has_name(name: str, said: frozenset[str], shared: frozenset[str]) -> bool:
    """By half of its own letters, since a list and a page seldom word a name alike."""
    own = [word for word in words(name) if word not in shared] or words(name)
    return bool(own) and 2 * sum(len(word) for word in own if word in said) >= sum(map(len, own))


def _moved(page: Document) -> bool:
    return urlsplit(page.url or page.name).path.strip("/") != urlsplit(page.name).path.strip("/")


def _went_home(page: Document) -> bool:
    final = urlsplit(page.url or page.name)
    return _moved(page) and not final.path.strip("/") and not final.query
