"""Judging a reload beside the source's last load: is it a change, a drift or an outage?"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from loader.objects import BROKEN_WRAPPER, Notice
from loader.store import checks
from loader.store.binding import Bindings
from loader.store.cells import MEMBER, VALUE, Cell
from loader.store.drift import absent_members, drift_notices, drifted, records_having
from loader.store.identities import Identities
from loader.store.loads import Comparison, Object, Ruling
from loader.store.pairing import Pairs, pair_keyless
from loader.store.pending import NewClaim, Pending

_BROKEN = "its wrapper no longer fits, so nothing of it was changed. --allow-withdrawal stores it as it now reads."
_CUT = (
    "it ends before its closing tags and lacks some of what it had, so it was cut short, and nothing of it was changed."
    " Fetch or save it again. If it is whole, --allow-withdrawal stores it."
)


class Verdict(NamedTuple):
    pairs: Pairs
    kept: set[Object]  # the records that stay as they were


def judge(source: Pending, bindings: Bindings, identities: Identities, *, allow_withdrawal: bool) -> Verdict:
    """Fills in the source's outcome and its lost members. Nothing is written."""
    outcome = source.outcome
    outcome.notices += checks.lost_fields([load.columns for load in source.baseline], source.load)
    broken = [one for one in (*source.load.extraction.notices, *outcome.notices) if one.code == BROKEN_WRAPPER]
    if not source.baseline:
        outcome.failure = _BROKEN if broken and not allow_withdrawal else None
        return Verdict(Pairs({}, {}), set())
    reload = _Reload(source, bindings, identities, broken)
    return reload.allow() if allow_withdrawal else reload.guard()


class _Reload:
    """What a source says now, beside what it said at its last load."""

    def __init__(self, source: Pending, bindings: Bindings, identities: Identities, broken: Sequence[Notice]) -> None:
        """`broken` are the notices that its wrapper no longer fits."""
        self._source, self._bindings, self._outcome = source, bindings, source.outcome
        self._ruling = source.load.ruling or Ruling()
        self._records = {old.object for old in source.baseline_claims if old.is_record}
        self._given = {
            (claim.table.id, row_id): claim for claim in source.claims for row_id in identities.rows_of(claim.key_hash)
        }
        self._rejected = {(table, row) for table, key in source.packed.rejected for row in identities.rows_of(key)}
        self._absent = absent_members(source, bindings)
        self._having = records_having(source, self._absent)
        self._unfound = [_members_named(notice, source, bindings) & self._absent for notice in broken]
        self._lost = self._lost_members()
        self._unread = _unread_classes(source, bindings, self._lost)
        ignored = self._lost.union(*(load.lost_members for load in source.earlier))
        self._pairs = pair_keyless(source, identities, ignored)

    def allow(self) -> Verdict:
        """Only a record that is still on the page, and is now rejected, is kept."""
        return Verdict(self._pairs, {one for one in self._rejected if one[0] not in self._unread})

    def guard(self) -> Verdict:
        source, outcome = self._source, self._outcome
        present = self._rejected.union(self._given)
        gone, departed = _losses(source, self._bindings, self._records, self._pairs, present)
        outcome.failure = self._damage(gone) or self._refusal(gone, departed)
        if outcome.failure:
            self._say_what_it_lacks()
        else:
            source.lost = frozenset(self._lost)
            source.usual_ending = (source.baseline[-1].ending or "closed") if _ends_early(source) else None
        self._warn()
        unread = {old.object for old in source.old_claims if old.class_id in self._unread}
        return Verdict(self._pairs, self._rejected | unread)

    def _lost_members(self) -> set[int]:
        # Records that have shifted to another page take their values with them.
        staying = self._records & self._given.keys() if self._ruling.has_shifted else self._records
        lost = drifted(self._source, self._absent, self._having, staying)
        return lost.union(*self._unfound, self._ruling.drifted & self._having.keys())

    def _damage(self, gone: int) -> str | None:
        """Why the page cannot be trusted, however little it has lost."""
        lacking = f" It now lacks {gone} of its {len(self._records)} objects." if gone else ""
        if not all(self._unfound):  # some of a field's values are in doubt, or it finds no record
            return _BROKEN + lacking
        if _ends_early(self._source) and (gone or self._lost or _last_record_differs(self._source)):
            return _CUT + lacking
        return None

    def _refusal(self, gone: int, departed: set[Object]) -> str | None:
        """Why it has lost too much. A page whose siblings may explain the loss waits for them instead."""
        if self._ruling.has_shifted:
            return None
        refusal = checks.withdrawal(len(self._records), gone, is_snapshot=bool(self._source.key[1]))
        if self._source.load.ruling is None:
            comparison = self._comparison(gone, departed, is_refused=bool(refusal))
            self._outcome.comparison = comparison if comparison.is_in_doubt or not refusal else None
        return None if self._outcome.waits else refusal

    def _comparison(self, gone: int, departed: set[Object], *, is_refused: bool) -> Comparison:
        source = self._source
        related = {old.object for old in source.old_claims if not old.is_record} if self._lost else set()
        return Comparison(
            records=self._records,
            changed_run=max(load.changed_run for load in source.baseline),
            size=sum(claim.is_record for claim in source.claims),
            given={one for one, claim in self._given.items() if claim.is_record},
            gone=gone,
            departed=departed,
            is_refused=is_refused,
            absent=self._absent,
            having=self._having,
            lost=self._lost,
            held=related - self._given.keys(),
        )

    def _say_what_it_lacks(self) -> None:
        """Whoever allows the withdrawal accepts all of it."""
        outcome = self._outcome
        outcome.lacking = frozenset(self._records - self._given.keys())
        if self._lost and self._source.claims:
            names = ", ".join(_names_of(self._lost, self._bindings))
            outcome.failure = f"{outcome.failure} No record has {names} any more."

    def _warn(self) -> None:
        source, outcome = self._source, self._outcome
        drifts = list(drift_notices(source, self._bindings))
        outcome.degraded = " ".join(notice.message for notice in drifts) or None
        outcome.notices += drifts
        has_broken_wrapper, is_outage = bool(self._unfound), outcome.failure and not source.claims
        if not (has_broken_wrapper or is_outage):
            before, told = [load.columns for load in source.baseline], {notice.attribute for notice in drifts}
            outcome.notices += checks.lost_columns(before, source.load, self._bindings, told)


def _names_of(member_ids: Collection[int], bindings: Bindings) -> Iterator[str]:
    for binding in bindings.values():
        for member_id, name in binding.names.items():
            if member_id in member_ids:
                yield f"{binding.entity.name}.{name}"


def _members_named(notice: Notice, source: Pending, bindings: Bindings) -> set[int]:
    """Those that a wrapper's field fills, in the classes that the source had records of."""
    recorded = {old.class_id for old in source.baseline_claims if old.is_record}
    field = notice.attribute or ""
    return {
        member_id
        for binding in bindings.values()
        for member_id, name in binding.names.items()
        if binding.table.id in recorded and name in (field, field.partition(".")[0])
    }


def _unread_classes(source: Pending, bindings: Bindings, lost: Collection[int]) -> set[int]:
    """Those that have drifted whole, as when the header of a required column is renamed."""
    given = {claim.table.id for claim in source.claims}
    recorded = {old.class_id for old in source.old_claims if old.is_record}
    tables = [binding.table for binding in bindings.values() if binding.table.id in recorded - given]
    return {table.id for table in tables if any(member.id in lost for member in table.members)}


def _losses(
    source: Pending, bindings: Bindings, had: set[Object], pairs: Pairs, present: set[Object]
) -> tuple[int, set[Object]]:
    """How many of the objects that its records gave it no longer gives, and those of them that a key tells."""
    records = [old for old in source.baseline_claims if old.is_record]
    # With no key an edited record is a new one, and a snapshot's day may be in the key. Then only numbers compare.
    counted = {one.table.id for one in bindings.values() if not (one.table.key and source.is_replacing)}
    fewest = min((len({cell[MEMBER] for cell in old.cells}) for old in records), default=0) if counted else 0

    is_single = len(had) == 1 and had.isdisjoint(present) and sum(claim.is_record for claim in source.claims) == 1

    def is_successor(claim: NewClaim) -> bool:
        """An error page may pass for a record, but for one with a name and little else."""
        is_paired = claim in pairs.same or claim in pairs.edited
        return is_paired or not is_single or 2 * (len(claim.values) + len(claim.references)) > fewest

    fall = Counter(class_id for class_id, _ in had if class_id in counted)
    fall -= Counter(claim.table.id for claim in source.claims if claim.is_record and is_successor(claim))
    fall -= Counter(class_id for class_id, _ in source.packed.rejected)
    departed = {one for one in had - present if one[0] not in counted}
    return fall.total() + max(0, len(departed) - source.load.extraction.rekeyed), departed


def _ends_early(source: Pending) -> bool:
    ending, before = source.load.extraction.ending, {load.ending for load in source.baseline}
    return ending not in before and (ending == "cut" or (ending == "open" and "closed" in before))


def _last_record_differs(source: Pending) -> bool:
    """A page that is cut inside a record gives it without its last values, or with a part of one."""
    last = next((claim for claim in reversed(source.claims) if claim.is_record), None)
    if last is None:
        return False
    said = _values(last.cells, last)
    return not any(_values(old.cells, last) == said for old in source.baseline_claims if old.class_id == last.table.id)


def _values(cells: Iterable[Cell], like: NewClaim) -> set[tuple[int, str]]:
    own = {member.id for member in like.table.members if not member.target}
    return {(cell[MEMBER], cell[VALUE]) for cell in cells if cell[MEMBER] in own}
