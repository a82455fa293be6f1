"""The links that are yet to be followed: first every page of the lists, then their records' detail pages."""

import hashlib
import logging
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loader.model import Model
from loader.objects import Extraction, Fact, Notice, Referrer
from loader.options import Follow, Options
from loader.run.stand_ins import is_named, not_the_details, not_the_next_page, shared_words
from loader.run.visits import Arrival, DeadEnd, Memory, Route, Visit, arrival
from loader.sources import Absent, Document, Failure, Reader, Source, exact_name, failure, link_base, shown, url_name

_SHARED = "shared link"
_CANNOT_FOLLOW = "nothing to follow"
NOTICES = (_SHARED, _CANNOT_FOLLOW)

_CURSOR = re.compile(r"=(\*\*\*\w|(?=[a-zA-Z]*\d)\w{16})")
_FIRST = re.compile(r"=[01]\b|/[01]/?$")
_log = logging.getLogger("loader")


class _Link(NamedTuple):
    url: str
    route: Route
    holder: Document
    held_in: Extraction
    shared_words: frozenset[str]  # of the names in its list


class Frontier:
    def __init__(self, reader: Reader, options: Options, bounds: Follow, model: Model, memory: Memory) -> None:
        self._reader, self._options, self._bounds, self._model, self._memory = reader, options, bounds, model, memory
        self._links: dict[str, _Link] = {}  # by the name of the page that each leads to
        self._next: list[str] = []
        self._details: dict[str, bool] = {}  # whether it is of one record alone
        self._lists: set[str] = set()  # by the names asked for and redirected to
        self._records: dict[bytes, int] = {}  # the digest of each list page's records, and its depth
        self._first_pages: dict[str, set[str]] = {}  # the records of each, by the address that it came from
        self._texts: Counter[bytes] = Counter()  # the pages with each
        self._doubted: dict[str, bytes] = {}
        self._cut_short: set[Source | None] = set()
        self._said: set[str] = set()
        self._taken = 0

    def admit(self, route: Route, visit: Visit, extraction: Extraction) -> Failure | DeadEnd | None:
        """Queue a page's links, unless it is not the page that its own link promised."""
        page = visit.document
        if page is None or page.network is None:
            self._say_once(extraction, "--follow takes links only from pages that it fetches; give the page's URL")
            return None
        if route.depth and (refusal := self._refusal(page, extraction, self._links[page.name])):
            return refusal
        if extraction.look:
            self._texts[extraction.look.digest] += 1
            heading = extraction.look.heading
            if route.referrer and not is_named(route.referrer, heading, self._links[page.name].shared_words):
                self._doubted[page.name] = extraction.look.digest
        if not route.referrer:
            self._records.setdefault(_digest(page, extraction), route.depth)
            if not route.depth:
                self._first_pages[exact_name(page.url or page.name)] = _contents(extraction)
            self._lists.update((page.name, exact_name(page.url or page.name)))
            self._queue_links(route, page, extraction)
        return None

    def is_in_doubt(self, visit: Visit) -> bool:
        """A detail page that is not headed by its record's name waits until the others have been seen."""
        return visit.name in self._doubted

    def settle(self, visit: Visit) -> Failure | None:
        if self._texts[self._doubted.pop(visit.name)] > 1:
            return Failure(visit.name, visit.shown, "other links give this same page, so it is not this record's")
        return None

    def next_wave(self) -> Iterator[Arrival] | None:
        """Details wait for the last list, since only then is it known which of them are shared."""
        names = [name for name in self._next if name not in self._lists]
        self._next = []
        self._lists.update(names)
        if not names:
            names = [name for name, is_own in self._details.items() if is_own and name not in self._lists]
            self._details = {}
        return (one for name in sorted(names) for one in self._fetch(name, self._links[name])) if names else None

    def _refusal(self, page: Document, extraction: Extraction, link: _Link) -> Failure | DeadEnd | None:
        fail, miss = partial(Failure, page.name, page.shown), partial(Absent, page.name, page.shown)
        if link.route.referrer:
            fault = not_the_details(page, extraction, link.route.referrer, link.shared_words)
            return fail(fault) if fault else None
        depth = self._repeated(page, extraction)
        if depth is None:
            fault = not_the_next_page(page, extraction, link.held_in)
            return fail(fault) if fault else None
        # No earlier load can have stored a page under today's cursor.
        if depth == 0 and _CURSOR.search(page.name) and not _FIRST.search(page.name):
            return fail("it gives the first page of the list again")
        is_sent_back = depth == 0 and url_name(page.url or "") != page.name and not _FIRST.search(page.name)
        if is_sent_back and not self._memory.has_loaded(page.name):
            _log.warning("%s: it redirects to the first page, so the list is taken to end before it", page.shown)
        # A first page has several addresses, and the last may lead to itself. But what was a page once, is one.
        names_first_page = len(_FIRST.findall(page.name)) > len(_FIRST.findall(link.holder.name))
        if self._memory.has_objects(page.name) or (depth == 0 and names_first_page):
            return miss("it now repeats another page of the list")
        return DeadEnd(page.shown)

    def _repeated(self, page: Document, extraction: Extraction) -> int | None:
        """The depth of the page that it gives again. A first page may have changed a little since it was fetched."""
        first = self._first_pages.get(exact_name(page.url or page.name))
        if first and 2 * len(first & _contents(extraction)) > len(first):
            return 0
        return self._records.get(_digest(page, extraction)) if extraction.objects else None

    def _queue_links(self, route: Route, page: Document, extraction: Extraction) -> None:
        for name in dict.fromkeys(found.entity for found in extraction.objects):
            if not self._model.entities[name].key:
                self._say_once(extraction, f"{name} has no key to merge a detail page by, so none is read; give it one")
        here = link_base(page.url or page.name)
        links = [(url, referrer) for url, referrer in extraction.links if url.partition("#")[0] != here]
        # Links that differ only in a token, from each other or from this page, are told apart by it.
        addresses = {(url_name(url), exact_name(url)) for url in (page.url or page.name, *(url for url, _ in links))}
        namesakes = Counter(name for name, _ in addresses)
        common = shared_words(referrer for _, referrer in links if referrer)
        shared = 0
        for url, referrer in links:
            if self._reader.may_follow(url, page):
                link = _Link(url, Route(route.source, referrer, route.depth + 1), page, extraction, common)
                is_told_by_token = namesakes[url_name(url)] > 1 or self._is_anothers(link)
                shared += not self._queue(exact_name(url) if is_told_by_token else url_name(url), link)
        if shared:
            message = f"{shared} of its links lead to a page that several records share, which is read for none of them"
            extraction.notices.append(Notice(_SHARED, message))

    def _is_anothers(self, link: _Link) -> bool:
        """Whether its name is taken by a link of another list or record, with another token."""
        other = self._links.get(url_name(link.url))
        if other is None or exact_name(other.url) == exact_name(link.url):
            return False
        return other.route.source != link.route.source or _record(other) != _record(link)

    def _queue(self, name: str, link: _Link) -> bool:
        """False if another record links there too."""
        if name in self._lists or name in self._next:
            return True
        if link.route.referrer is None:
            self._next.append(name)
        elif name not in self._details:
            self._details[name] = True
        else:
            self._details[name] &= _record(self._links[name]) == _record(link)
            return self._details[name]
        self._links[name] = link
        return True

    def _fetch(self, name: str, link: _Link) -> Iterator[Arrival]:
        route = link.route._replace(read_at=time.monotonic())
        if route.referrer and self._bounds.depth < 1:
            yield from self._stop_at(link, "--max-depth")
        elif self._taken >= self._bounds.pages:
            yield from self._stop_at(link, "--max-pages")
        else:
            self._taken += 1
            memory = self._memory if route.referrer else Memory()
            item = self._reader.follow(link.url, link.holder, lambda _: memory.validators(route, name))
            if item is None:
                kind = Absent if route.referrer else Failure  # a record's link may well lead to another site
                item = kind(name, shown(Source(link.url)), "it redirects to another site, as to a sign-in page")
            elif route.referrer and isinstance(item, Document) and exact_name(item.url or "") in self._lists:
                item = Failure(name, item.shown, "it redirects to the list, so the detail page is gone")
            yield arrival(route, replace(item, name=name), self._options)

    def _stop_at(self, link: _Link, bound: str) -> Iterator[Arrival]:
        """One failure for each list, whichever kind of link it stopped at."""
        if link.route.source not in self._cut_short:
            self._cut_short.add(link.route.source)
            message = f"this and any later pages lie past {bound}, so they were not read; raise it"
            yield link.route._replace(referrer=None), failure(Source(link.url), message)

    def _say_once(self, extraction: Extraction, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            extraction.notices.append(Notice(_CANNOT_FOLLOW, message))


def _record(link: _Link) -> Referrer | None:
    """However its link is worded."""
    return link.route.referrer and link.route.referrer._replace(name="")


def _contents(extraction: Extraction) -> set[str]:
    """The texts of each record, wherever on its page it stands."""
    return {ascii([fact.raw for fact in one.values.values() if isinstance(fact, Fact)]) for one in extraction.objects}


def _digest(page: Document, extraction: Extraction) -> bytes:
    """Of what a list says, and for which source: two sites may well list the same things."""
    return hashlib.sha256(ascii((page.source, extraction.objects)).encode()).digest()
