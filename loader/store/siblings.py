"""Judging pages together, where one page alone cannot tell what happened.

When ten records join the top of a list, every page loses all that it had, and yet nothing is lost. When a label is
renamed on every detail page, each loses a single value, and yet the attribute is gone. Such pages wait for the end of
the run, and are then stored under a ruling.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from loader.store import checks
from loader.store.cells import KEPT, MEMBER
from loader.store.drift import is_most
from loader.store.loads import Comparison, Object, Ruling
from loader.store.sources import OldClaim, claims_of, source_key
from loader.store.writer import Writer

_PAGES_AT_ONCE = 100


@dataclass
class Siblings:
    """What one run has seen of the pages of a list, its detail pages, an archive, a folder or a host."""

    is_list: bool  # so a record is on one page only, and a page may shrink by passing its records on
    waiting: dict[str, Comparison] = field(default_factory=dict)  # by name
    _stored: list[str] = field(default_factory=list)
    _departed: set[Object] = field(default_factory=set)
    _lost: set[int] = field(default_factory=set)

    def add(self, name: str, comparison: Comparison | None = None) -> None:
        """A page that has not failed."""
        if comparison:
            self._departed |= comparison.departed
            self._lost |= comparison.lost
        if comparison and comparison.is_in_doubt:
            self.waiting[name] = comparison
        else:
            self._stored.append(name)

    def rulings(self, writer: Writer, snapshot: str | None, *, is_whole: bool) -> dict[str, Ruling]:
        """For each waiting page. Unless all were read, what one lacks may be on another that was not."""
        listed = self._last_listed(writer, snapshot)
        accepted = self.waiting
        while True:  # a page that is refused takes over no records
            given = {one for page in accepted.values() for one in page.given}
            passing = {
                name: page
                for name, page in accepted.items()
                if not page.is_refused or self._has_shifted(page, given, listed, is_whole=is_whole)
            }
            if len(passing) == len(accepted):
                break
            accepted = passing
        standing = given.union(listed, *(page.records for name, page in self.waiting.items() if name not in accepted))
        drifted = self._drifted(writer, snapshot)
        return {
            name: Ruling(page.is_refused and name in accepted, drifted, (page.departed | page.held) & standing)
            for name, page in self.waiting.items()
        }

    def _last_listed(self, writer: Writer, snapshot: str | None) -> dict[Object, int]:
        """The records that the waiting pages lack and a stored one has, and the last run in which that changed."""
        sought = defaultdict(set)
        for page in self.waiting.values():
            for class_id, row_id in page.departed | page.held:
                sought[class_id].add(row_id)
        stored = {source_key(name, snapshot) for name in self._stored} if sought else set()
        select = (
            "SELECT row_id, name, snapshot, changed_run FROM ontoload_claims c"
            " JOIN ontoload_sources s ON s.id = c.source_id WHERE is_record AND class_id = ? AND row_id"
        )
        listed: dict[Object, int] = {}
        for class_id, ids in sought.items():
            for row_id, name, label, run in writer.db.among(select, ids, class_id):
                if (name, label) in stored:
                    listed[class_id, row_id] = max(run, listed.get((class_id, row_id), 0))
        return listed

    def _has_shifted(
        self, page: Comparison, given: Collection[Object], listed: Mapping[Object, int], *, is_whole: bool
    ) -> bool:
        """Whether it passed its records on, or else took those of another page in their place."""
        had = len(page.records)
        is_full = not checks.withdrawal(had, max(0, had - page.size))
        passed_on = sum(one in given or listed.get(one, 0) > page.changed_run for one in page.departed)
        if (is_full or self.is_list) and not checks.withdrawal(had, max(0, page.gone - passed_on)):
            return True
        return is_full and is_whole and 2 * len(page.given & self._departed) > page.size

    def _drifted(self, writer: Writer, snapshot: str | None) -> frozenset[int]:
        """The members that have drifted by the rule for one source, with all the pages taken as one."""
        having: defaultdict[int, set[Object]] = defaultdict(set)
        for page in self.waiting.values():
            for member_id, objects in page.having.items():
                having[member_id].update(objects)
        records = {one for page in self.waiting.values() for one in page.records}

        def has_drifted(member_id: int) -> bool:
            classes = {class_id for class_id, _ in having[member_id]}
            total = sum(class_id in classes for class_id, _ in records)
            return member_id in self._lost or is_most(len(having[member_id]), total)

        absent = set(filter(has_drifted, having)).intersection(*(page.absent for page in self.waiting.values()))
        for claim in self._stored_claims(writer, snapshot) if absent else ():
            if claim.is_record:
                records.add(claim.object)
            absent -= {cell[MEMBER] for cell in claim.cells if len(cell) <= KEPT} - set(claim.load.lost_members)
            if not absent:
                break
        return frozenset(filter(has_drifted, absent))

    def _stored_claims(self, writer: Writer, snapshot: str | None) -> Iterator[OldClaim]:
        for start in range(0, len(self._stored), _PAGES_AT_ONCE):
            keys = {source_key(name, snapshot) for name in self._stored[start : start + _PAGES_AT_ONCE]}
            for claims in claims_of(writer.db, writer.sources.loads_at(keys, writer.layout)).values():
                yield from claims
