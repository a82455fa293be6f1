"""Infer a key that merges no two records that differ, and that no record lacks."""

from collections.abc import Iterator, Sequence

from loader.drafting.plan import Blueprint, Trait
from loader.text import key_form

_LEAST_RECORDS = 3
_IDENTIFIERS = ("ISBN", "EAN", "CNPJ", "CPF", "IBAN")


def infer_key(blueprint: Blueprint, *, wanted: bool) -> None:
    held = {trait.given.iri for trait in blueprint.traits if trait.given}
    if blueprint.given and any(held.issuperset(key) for key in blueprint.given.keys):
        blueprint.key_remark = "Your ontology gives its key."
        return
    blueprint.key = next((key for key in _candidates(blueprint) if wanted and _identifies(key, blueprint)), [])
    if blueprint.key:
        blueprint.key_remark = "Guess: the key tells these pages' records apart. Records that share it will merge."
    else:
        blueprint.key_remark = "No key is sure to tell its records apart, so each record of each page is a row."


def _candidates(blueprint: Blueprint) -> Iterator[list[Trait]]:
    """A title is never part of a key: one that the ontology lacks would cost a page all of its records."""
    group = blueprint.group
    able = [
        trait
        for trait in blueprint.traits
        if not (trait.form.many or trait.form.unread or trait.form.ambiguous or trait.strand.titled)
        if group.always_has(trait.strand)
    ]
    if group.size < _LEAST_RECORDS:
        return
    # A date that a whole table shares says when its figures held: the next page's must not replace them.
    dates = [trait for trait in blueprint.traits if _is_moment(trait)]
    stamps = [
        trait
        for trait in dates
        if all(len(one.distinct) == 1 < len(one.texts) for one in trait.strand.columns.values())
    ]
    if any(trait not in able for trait in stamps):
        return
    codes = [trait for trait in able if trait.form.format in _IDENTIFIERS or trait.strand.called == "code"]
    yield from ([code, *stamps] for code in codes)
    name = next((trait for trait in able if trait.strand is group.subject), None)
    if name is None:
        return
    addresses = [
        trait for trait in able if trait is not name and "address" in (trait.strand.called, trait.strand.shown)
    ]
    yield from ([name, address, *stamps] for address in addresses[:1])
    # Under another title, the same name may be another thing.
    if not any(trait.strand.titled for trait in blueprint.traits):
        yield [name, *stamps]
        yield from ([name, date] for date in dates if date in able and not stamps)


def _is_moment(trait: Trait) -> bool:
    strand = trait.strand
    year = strand.shown == "year" and (strand.called == "year" or not strand.labels)
    return year or trait.form.type in ("date", "time", "timestamp")


def _identifies(key: Sequence[Trait], blueprint: Blueprint) -> bool:
    """Two pages may share a key only where they say the same of it."""
    seen: dict[tuple[str, ...], tuple[str, dict[Trait, str]]] = {}
    for listing in blueprint.group.listings:
        columns = {
            trait: trait.strand.columns[listing] for trait in blueprint.traits if listing in trait.strand.columns
        }
        for row in range(listing.size):
            said = {trait: key_form(column.texts[row]) for trait, column in columns.items() if column.texts[row]}
            identity = tuple(said.pop(trait) for trait in key)
            if any(len(part) > 200 for part in identity):
                return False
            if identity in seen:
                source, before = seen[identity]
                shared = said.keys() & before.keys()
                if source == listing.source or any(said[trait] != before[trait] for trait in shared):
                    return False
                said |= before
            seen[identity] = listing.source, said
    return True
