"""What the database knows of earlier runs: which sources are unchanged, and whether this run resumes one."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from loader.model import Model
from loader.options import Options, Policy
from loader.run.visits import Memory, Route, Visit
from loader.store import KnownSource, Store
from loader.version import __version__


def is_named_by_content(name: str) -> bool:
    return name.startswith(("stdin:", "html:"))


class StoredMemory(Memory):
    def __init__(self, store: Store, model: Model, options: Options, policy: Policy) -> None:
        self._model, self._options, self._policy = model, options, policy
        self._known = store.known()
        self._broken = store.broken_runs()
        self._replaced: set[str] = set()  # in this run, so that what the database knew no longer holds
        self._resumed: int | None = None
        unnamed = (known for (name, _), known in self._known.items() if is_named_by_content(name))
        self._last_unnamed = max((known.changed_run for known in unnamed), default=0)

    def validators(self, route: Route, name: str) -> Mapping[str, str]:
        known = self._still_valid(route, name)
        return known.validators if known else {}

    def knows(self, route: Route, name: str) -> bool:
        return self._still_valid(route, name) is not None

    def has_loaded(self, name: str) -> bool:
        return name in self._objects

    def has_objects(self, name: str) -> bool:
        return self._objects[name] > 0

    @cached_property
    def _objects(self) -> Counter[str]:
        """By name, under all snapshots, since today's is empty until its first load."""
        counts: Counter[str] = Counter()
        for (name, _), known in self._known.items():
            counts[name] += known.objects
        return counts

    def is_unchanged(self, route: Route, visit: Visit) -> bool:
        known = self._still_valid(route, visit.name)
        unchanged = known is not None and known.content_hash == visit.digest
        if not unchanged:
            self._replaced.add(visit.name)
        return unchanged

    def stored(self, name: str) -> KnownSource | None:
        return self._known.get((name, self._policy.snapshot))

    def is_back(self, name: str) -> bool:
        """Whether a page that its content names, such as a piped one, comes again after another."""
        known = self._known.get((name, self._policy.snapshot)) if is_named_by_content(name) else None
        return known is not None and known.last_run < self._last_unnamed

    def priority(self, route: Route) -> int:
        own = route.source.priority if route.source else None
        return self._policy.priority if own is None else own

    def settings_hash(self, route: Route) -> str:
        options = self._options.for_source(route.source)
        reading = (options.locale, options.encoding, options.parser, sorted(options.values.items()), route.referrer)
        return hashlib.sha256(ascii((__version__, self._model.fingerprint, reading)).encode()).hexdigest()

    def resumed_run(self, name: str, content_hash: str | None = None) -> int | None:
        """Give each source in turn, with its hash if it was read. Returns the broken run that it counts as part of.

        Members and followed pages do not come in name order. If those after a break counted as of a later run, they
        would win where they otherwise lose.
        """
        key = (name, self._policy.snapshot)
        known = self._known.get(key)
        if key in self._broken:
            self._resumed = self._broken[key] if known and content_hash in (None, known.content_hash) else None
        elif known and self._resumed and known.last_run > self._resumed:
            return None  # a later run has seen it, so this reading is later still
        return self._resumed

    def _still_valid(self, route: Route, name: str) -> KnownSource | None:
        """A source's last load, if reading the same bytes again would give the same outcome."""
        known = self._known.get((name, self._policy.snapshot))
        if known is None or known.degraded or self._policy.force or name in self._replaced or self.is_back(name):
            return None
        if self._policy.strict and (known.rejects or known.contradictions):
            return None
        same = (known.settings_hash, known.priority) == (self.settings_hash(route), self.priority(route))
        return known if same else None
