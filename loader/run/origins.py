"""The pages that each archive or followed list led to in this run, and those that have gone from it."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping

from loader.run.visits import Route
from loader.sources import Source, identity, shown, stored_matches


class Origins:
    def __init__(self, *, following: bool) -> None:
        self._following = following
        self._named: dict[str, Source] = {}
        self.partial: set[str] = set()
        self._reached: set[str] = set()
        self._leading: set[str] = set()
        self._origins: dict[str, str] = {}
        self.next_pages: defaultdict[str, set[str]] = defaultdict(set)  # of each list, less its first
        self.dead_ends: dict[str, str] = {}  # by list: its last link, and what that gave

    def reach(self, route: Route, name: str) -> str | None:
        """Note a page. Returns the named source that it came from, unless it is that source."""
        self._reached.add(name)
        if route.source is None:
            return None
        # Resolving a path is slow, and most pages are the source itself.
        origin = identity(route.source) if route.depth or "!" in name else name
        self._named[origin] = route.source
        # What is piped is named by its content, so it has no later version.
        if not (route.depth or name.startswith(f"{origin}!")):
            if self._following:
                self._leading.add(origin)
            return None
        self._leading.add(origin)
        self._origins[name] = origin
        if route.depth and not route.referrer:
            self.next_pages[origin].add(name)
        return origin

    def shown(self, origin: str) -> str:
        return shown(self._named[origin])

    def fall_short(self, route: Route) -> None:
        """A list or an archive was not read to its end, so what it did not lead to may still be there."""
        if route.source and not route.referrer:
            self.partial.add(identity(route.source))

    def note_dead_end(self, route: Route, words: str, name: str | None = None) -> None:
        """`name` is that of a page that was reached there, but is no more of the list."""
        if route.source:
            origin = identity(route.source)
            self.dead_ends[origin] = words
            self.next_pages[origin] -= {name}

    def refuse(self, origin: str) -> None:
        self.partial.add(origin)

    @property
    def whole(self) -> set[str]:
        """The archives and lists that were read to their ends."""
        return self._leading - self.partial

    def has_led_on(self, name: str) -> bool:
        """Whether a name that is no page's, such as an archive's, a folder's or a glob, has led to pages this time."""
        if name in self._leading or "://" in name:
            return name in self.whole
        inside = name.rstrip(os.sep) + os.sep
        return any(page.startswith(inside) for page in self._reached) or bool(stored_matches(name, self._reached))

    def source_of(self, name: str) -> Source | None:
        """What the user named, that gave this page."""
        return self._named.get(self._origins.get(name, name))

    def vanished(self, stored: Mapping[str, list[str]]) -> Iterator[tuple[str, list[str], list[str]]]:
        """For each origin that has lost some of its stored pages: its name, those, and the rest."""
        for origin, pages in stored.items():
            if origin in self._named and origin not in self.partial:
                sought = (page for page in pages if self._following or page.startswith(f"{origin}!"))
                if gone := {page for page in sought if page not in self._reached}:
                    yield origin, sorted(gone), sorted({origin, *pages} - gone)
