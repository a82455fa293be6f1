"""The links that are yet to be followed: first every page of the lists, then their records' detail pages."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from loader.model import Model
from loader.objects import Extraction, Notice, Referrer
from loader.options import Follow, Options
from loader.run.visits import Arrival, Memory, Route, Visit, arrival
from loader.sources import Document, Failure, Reader, url_name

PAST_BOUNDS = "links not followed"
_SHARED = "shared link"
_CANNOT_FOLLOW = "nothing to follow"
NOTICES = (PAST_BOUNDS, _SHARED, _CANNOT_FOLLOW)


class _Link(NamedTuple):
    url: str
    holder: Document
    route: Route


class Frontier:
    def __init__(self, reader: Reader, options: Options, bounds: Follow, model: Model, memory: Memory) -> None:
        self._reader, self._options, self._bounds, self._model, self._memory = reader, options, bounds, model, memory
        self._next: dict[str, _Link] = {}
        self._details: dict[str, _Link | None] = {}  # None: several records link to it
        self._lists: set[str] = set()  # by the names asked for and redirected to
        self._digests: set[bytes] = set()
        self._said: set[str] = set()
        self._taken = 0

    def admit(self, route: Route, visit: Visit, extraction: Extraction) -> bool:
        """Queue a page's links. False for a list that was read already under another address, such as `?page=1`."""
        holder = visit.document
        if holder is None or holder.network is None:
            self._say_once(extraction, "--follow takes links only from pages that it fetches; give the page's URL")
            return True
        if route.referrer:
            return True
        digest = _digest(holder, extraction)
        if route.depth and extraction.objects and digest in self._digests:
            return False
        self._digests.add(digest)
        self._lists.update((holder.name, url_name(holder.url or holder.name)))
        for name in dict.fromkeys(found.entity for found in extraction.objects):
            if not self._model.entities[name].key:
                self._say_once(extraction, f"{name} has no key to merge a detail page by, so none is read; give it one")
        left = Counter(self._queue(url, referrer, holder, route) for url, referrer in extraction.links)
        if count := left[PAST_BOUNDS]:
            bound = "--max-depth" if route.depth >= self._bounds.depth else "--max-pages"
            extraction.notices.append(Notice(PAST_BOUNDS, f"{count} of its links lie past {bound}; raise it"))
        if count := left[_SHARED]:
            message = f"{count} of its links lead to a page that several records share, which is read for none of them"
            extraction.notices.append(Notice(_SHARED, message))
        return True

    def next_wave(self) -> Iterator[Arrival] | None:
        """Details wait for the last list, since only then is it known which of them are shared."""
        links = {name: link for name, link in self._next.items() if name not in self._lists}
        self._next = {}
        self._lists.update(links)
        if not links:
            links = {name: link for name, link in self._details.items() if link and name not in self._lists}
            self._details = {}
        return (one for name in sorted(links) for one in self._fetch(links[name])) if links else None

    def _queue(self, url: str, referrer: Referrer | None, holder: Document, route: Route) -> str | None:
        """The code of the warning that the link calls for, if any."""
        name = url_name(url)
        if name in self._lists or name in self._next or not self._reader.may_follow(url, holder):
            return None
        if referrer and name in self._details:
            earlier = self._details[name]
            if earlier and earlier.route.referrer == referrer:
                return None
            self._details[name] = None
            return _SHARED
        if route.depth >= self._bounds.depth or self._taken >= self._bounds.pages:
            return PAST_BOUNDS
        self._taken += 1
        link = _Link(url, holder, Route(route.source, referrer, route.depth + 1))
        if referrer:
            self._details[name] = link
        else:
            self._next[name] = link
        return None

    def _fetch(self, link: _Link) -> Iterator[Arrival]:
        memory = self._memory if link.route.referrer else Memory()
        item = self._reader.follow(link.url, link.holder, partial(memory.validators, link.route))
        if link.route.referrer and isinstance(item, Document) and url_name(item.url or "") in self._lists:
            item = Failure(item.name, item.shown, "it redirects to the list, so the detail page is gone")
        if item:
            yield arrival(link.route, item, self._options)

    def _say_once(self, extraction: Extraction, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            extraction.notices.append(Notice(_CANNOT_FOLLOW, message))


def _digest(holder: Document, extraction: Extraction) -> bytes:
    """Of what a list says, and for which source: two sites may well list the same things."""
    return hashlib.sha256(ascii((holder.source, extraction.objects)).encode()).digest()
