"""The pages that each archive or followed list led to in this run, and those that have gone from it."""

from collections.abc import Iterator, Mapping

from loader.run.visits import Route
from loader.sources import Source, identity, shown


class Origins:
    def __init__(self, *, following: bool) -> None:
        self._following = following
        self._named: dict[str, Source] = {}
        self._partial: set[str] = set()
        self._reached: set[str] = set()

    def reach(self, route: Route, name: str) -> str | None:
        """Note a page. Returns the named source that it came from, unless it is that source."""
        self._reached.add(name)
        if route.source is None:
            return None
        # Resolving a path is slow, and most pages are the source itself.
        origin = identity(route.source) if route.depth or "!" in name else name
        self._named[origin] = route.source
        # What is piped is named by its content, so it has no later version.
        return origin if route.depth or name.startswith(f"{origin}!") else None

    def fall_short(self, route: Route) -> None:
        """A list or an archive was not read to its end, so what it did not lead to may still be there."""
        if route.source and not route.referrer:
            self._partial.add(identity(route.source))

    def vanished(self, stored: Mapping[str, list[str]]) -> Iterator[tuple[str, list[str], list[str]]]:
        """For each origin that has lost some of its stored pages: its name in output, those, and the rest."""
        for origin, pages in stored.items():
            if origin in self._named and origin not in self._partial:
                sought = (page for page in pages if self._following or page.startswith(f"{origin}!"))
                if gone := {page for page in sought if page not in self._reached}:
                    yield shown(self._named[origin]), sorted(gone), sorted({origin, *pages} - gone)
