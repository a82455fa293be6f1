"""Drift: an attribute that most of a source's records had, and that none has now."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from loader.objects import DRIFT, Notice
from loader.store.binding import Binding, Bindings
from loader.store.cells import EVIDENCE, MEMBER, TARGET, is_inverse, is_reference
from loader.store.layout import Member
from loader.store.loads import Object
from loader.store.pending import Pending
from loader.store.sources import OldClaim

_FEWEST = 3  # records that had it
_ACCEPT = "If it has really gone, load once with --allow-withdrawal."


def absent_members(source: Pending, bindings: Bindings) -> set[int]:
    """Those of the model that none of the source's new claims has."""
    absent = {member_id for binding in bindings.values() for member_id in binding.names}
    for claim in source.claims:
        absent.difference_update(claim.values)
        if claim.references:
            absent.difference_update(cell[MEMBER] for cell in claim.references)
        if not absent:
            break
    return absent


def records_having(source: Pending, absent: Collection[int]) -> dict[int, list[Object]]:
    """For each absent member, the object of each record that had it at the last load."""
    having = defaultdict(list)
    for record, members in _members_by_record(source.baseline_claims) if absent else ():
        for member_id in members.intersection(absent):
            having[member_id].append(record.object)
    return dict(having)


def drifted(
    source: Pending, absent: Collection[int], having: Mapping[int, list[Object]], counted: set[Object]
) -> set[int]:
    """One that has drifted stays so until it is given again, however few of the records still hold a kept value."""
    lost = {member_id for load in source.baseline for member_id in load.lost_members if member_id in absent}
    totals = Counter(old.class_id for old in source.baseline_claims if old.is_record and old.object in counted)
    for member_id, objects in having.items():
        counts = Counter(one[0] for one in objects if one in counted)
        if any(is_most(count, totals[class_id]) for class_id, count in counts.items()):
            lost.add(member_id)
    return lost


def is_most(count: int, total: int) -> bool:
    return count >= _FEWEST and 2 * count >= total


def _members_by_record(claims: Sequence[OldClaim]) -> Iterator[tuple[OldClaim, set[int]]]:
    """A record's own, and those of the related objects that it tells of."""
    related = {claim.place: claim for claim in claims if not claim.is_record}
    told_by: defaultdict[tuple[int, int], list[OldClaim]] = defaultdict(list)
    for claim in claims if related else ():
        for cell in filter(is_reference, claim.cells):
            target = claim.load.id, cell[TARGET]
            if is_inverse(cell) and not claim.is_record:
                told_by[target].append(claim)
            elif not is_inverse(cell) and target in related:
                told_by[claim.place].append(related[target])
    for record in (claim for claim in claims if claim.is_record):
        reached = [record]
        for claim in reached:
            reached += [other for other in told_by.get(claim.place, ()) if other not in reached]
        yield record, {cell[MEMBER] for claim in reached for cell in claim.cells}


def drift_notices(source: Pending, bindings: Bindings) -> Iterator[Notice]:
    """One for each lost attribute that the loss of another does not explain."""
    given = {claim.table.id for claim in source.claims}
    recorded = {claim.class_id for claim in source.baseline_claims if claim.is_record}
    by_table = {binding.table.name: binding for binding in bindings.values()}
    lost = [(one, member) for one in bindings.values() for member in one.table.members if member.id in source.lost]
    unreached = {by_table[m.target].table.id for one, m in lost if m.target and one.table.id in given} - given
    for binding, member in lost:
        amount = binding.table.by_name.get(member.unit_of or "")
        is_explained = (amount and amount.id in source.lost) or binding.table.id in unreached - recorded
        if not is_explained:
            name = binding.names[member.id]
            cause = _cause(source, binding, member)
            message = f"no record has {binding.entity.name}.{name} any more, so its stored values are kept. {cause}"
            yield Notice(DRIFT, f"{message} {_ACCEPT}", attribute=name)


def _cause(source: Pending, binding: Binding, member: Member) -> str:
    entity, name, extraction = binding.entity.name, binding.names[member.id], source.load.extraction
    if reject := next((one for one in extraction.rejects if (one.entity, one.attribute) == (entity, name)), None):
        return f"Its cells are rejected, such as {reject.raw[:40]!r}: {reject.reason}."
    if name in extraction.columns.get(entity, {}):
        return "Its column is blank."
    cells = (cell for claim in source.baseline_claims for cell in claim.cells if cell[MEMBER] == member.id)
    evidence = next((cell[EVIDENCE] for cell in cells), None)
    if evidence == "set":
        return f"The last load had --set {name}: give it again."
    if evidence == "wrapper":
        return "Its wrapper no longer finds it: `ontoload teach --repair` relearns that."
    before: list[Mapping[str, str]] = [load.columns.get(entity, {}) for load in source.baseline]
    header = next((columns[name] for columns in before if columns.get(name)), None)
    was = f"It was under {header!r}. " if header else ""
    return f"{was}If the site renamed it, add the new wording to the ontology, or `ontoload teach` it."
