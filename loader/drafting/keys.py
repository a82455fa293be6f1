"""Infer a key that merges no two records that differ, and that no record lacks."""

from collections.abc import Iterator, Sequence

from loader.drafting.blueprint import Blueprint, Member
from loader.text import key_form

_LEAST_RECORDS = 3
_IDENTIFIERS = ("ISBN", "EAN", "CNPJ", "CPF", "IBAN")


def infer_key(blueprint: Blueprint, *, wanted: bool) -> None:
    held = {member.given.iri for member in blueprint.members if member.given}
    if blueprint.given and any(held.issuperset(key) for key in blueprint.given.keys):
        blueprint.key_remark = "Your ontology gives its key."
        return
    blueprint.key = next((key for key in _candidates(blueprint) if wanted and _identifies(key, blueprint)), [])
    if blueprint.key:
        blueprint.key_remark = "Guess: the key tells these pages' records apart. Records that share it will merge."
    else:
        blueprint.key_remark = "No key is sure to tell its records apart, so each record of each page is a row."


def _candidates(blueprint: Blueprint) -> Iterator[list[Member]]:
    """A title is never part of a key: one that the ontology lacks would cost a page all of its records."""
    group = blueprint.group
    able = [
        member
        for member in blueprint.members
        if not (member.form.many or member.form.unread or member.form.ambiguous or member.cluster.titled)
        if group.always_has(member.cluster)
    ]
    if group.size < _LEAST_RECORDS:
        return
    # A date that a whole table shares says when its figures held: the next page's must not replace them.
    dates = [member for member in blueprint.members if _is_moment(member)]
    stamps = [
        member
        for member in dates
        if all(len(one.distinct) == 1 < len(one.texts) for one in member.cluster.columns.values())
    ]
    if any(member not in able for member in stamps):
        return
    codes = [member for member in able if member.form.format in _IDENTIFIERS or member.cluster.called == "code"]
    yield from ([code, *stamps] for code in codes)
    name = next((member for member in able if member.cluster is group.subject), None)
    if name is None:
        return
    addresses = [
        member for member in able if member is not name and "address" in (member.cluster.called, member.cluster.shown)
    ]
    yield from ([name, address, *stamps] for address in addresses[:1])
    # Under another title, the same name may be another thing.
    if not any(member.cluster.titled for member in blueprint.members):
        yield [name, *stamps]
        yield from ([name, date] for date in dates if date in able and not stamps)


def _is_moment(member: Member) -> bool:
    cluster = member.cluster
    year = cluster.shown == "year" and (cluster.called == "year" or not cluster.labels)
    return year or member.form.type in ("date", "time", "timestamp")


def _identifies(key: Sequence[Member], blueprint: Blueprint) -> bool:
    """Two pages may share a key only where they say the same of it."""
    seen: dict[tuple[str, ...], tuple[str, dict[Member, str]]] = {}
    for listing in blueprint.group.listings:
        columns = {
            member: member.cluster.columns[listing] for member in blueprint.members if listing in member.cluster.columns
        }
        for row in range(listing.size):
            said = {member: key_form(column.texts[row]) for member, column in columns.items() if column.texts[row]}
            identity = tuple(said.pop(member) for member in key)
            if any(len(part) > 200 for part in identity):
                return False
            if identity in seen:
                source, before = seen[identity]
                shared = said.keys() & before.keys()
                if source == listing.source or any(said[member] != before[member] for member in shared):
                    return False
                said |= before
            seen[identity] = listing.source, said
    return True
