"""Judging a reload beside the source's last load: is it a change, a drift or an outage?"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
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
    outcome, before = source.outcome, [load.columns for load in source.baseline]
    outcome.notices += checks.lost_fields(before, source.load)
    broken = [one for one in (*source.load.extraction.notices, *outcome.notices) if one.code == BROKEN_WRAPPER]
    if not source.baseline:
        outcome.failure = _BROKEN if broken and not allow_withdrawal else None
        return Verdict(Pairs({}, {}), set())

    absent = absent_members(source, bindings)
    unfound = [_members_named(notice, source, bindings) & absent for notice in broken]
    ruling, having = source.load.ruling or Ruling(), records_having(source, absent)
    records = {old.object for old in source.baseline_claims if old.is_record}
    given = {
        (claim.table.id, row_id): claim for claim in source.claims for row_id in identities.rows_of(claim.key_hash)
    }
    # Records that have shifted to another page take their values with them.
    staying = records & given.keys() if ruling.has_shifted else records
    lost = drifted(source, absent, having, staying).union(*unfound, ruling.drifted & having.keys())
    ignored = lost.union(*(load.lost_members for load in source.earlier))
    pairs = pair_keyless(source, identities, ignored)
    rejected = {(class_id, row) for class_id, key in source.packed.rejected for row in identities.rows_of(key)}
    unread = _unread_classes(source, bindings, lost)
    if allow_withdrawal:
        return Verdict(pairs, {one for one in rejected if one[0] not in unread})

    gone, departed = _losses(source, bindings, records, pairs, rejected.union(given))
    lacking = f" It now lacks {gone} of its {len(records)} objects." if gone else ""
    if not all(unfound):  # some of a field's values are in doubt, or it finds no record
        outcome.failure = _BROKEN + lacking
    elif _ends_early(source) and (gone or lost or _last_record_differs(source)):
        outcome.failure = _CUT + lacking
    elif not ruling.has_shifted:
        refusal = checks.withdrawal(len(records), gone, is_snapshot=bool(source.key[1]))
        if source.load.ruling is None:
            comparison = Comparison(
                records=records,
                changed_run=max(load.changed_run for load in source.baseline),
                size=sum(claim.is_record for claim in source.claims),
                given={one for one, claim in given.items() if claim.is_record},
                gone=gone,
                departed=departed,
                is_refused=bool(refusal),
                absent=absent,
                having=having,
                lost=lost,
                held={old.object for old in source.old_claims if lost and not old.is_record} - given.keys(),
            )
            outcome.comparison = comparison if comparison.is_in_doubt or not refusal else None
        outcome.failure = None if outcome.waits else refusal
    if not outcome.failure:
        source.lost = frozenset(lost)
        source.usual_ending = (source.baseline[-1].ending or "closed") if _ends_early(source) else None
    elif lost and source.claims:  # whoever allows the withdrawal accepts this too
        outcome.failure += f" No record has {', '.join(_names_of(lost, bindings))} any more."
    if outcome.failure:
        outcome.lacking = frozenset(records - given.keys())
    notices = list(drift_notices(source, bindings))
    outcome.degraded = " ".join(notice.message for notice in notices) or None
    if not broken and (source.claims or not outcome.failure):
        notices += checks.lost_columns(before, source.load, bindings, told={one.attribute for one in notices})
    outcome.notices += notices
    return Verdict(pairs, rejected | {old.object for old in source.old_claims if old.class_id in unread})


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
