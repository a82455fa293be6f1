"""Write a draft's schema as ODL."""

from collections.abc import Iterator, Sequence

from loader.drafting.blueprint import Blueprint, Member
from loader.drafting.quoting import GUESSES, comment
from loader.ontology import OntologyClass, Vocabulary
from loader.schema.mapping import Mapper

_HEADING = f"The tables for ontology.ttl, drafted by ontoload. {GUESSES}"


def write_odl(blueprints: Sequence[Blueprint], vocabulary: Vocabulary) -> str:
    """`vocabulary` is the drafted one with the user's. A concept is named by hand only where a name would miss it."""
    mapper = Mapper(vocabulary)
    blocks = [comment(_HEADING, "// "), *(list(_class(one, blueprints, mapper)) for one in blueprints)]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _class(blueprint: Blueprint, every: Sequence[Blueprint], mapper: Mapper) -> Iterator[str]:
    for remark in (*(blueprint.remarks if blueprint.given else blueprint.remarks[:1]), blueprint.key_remark):
        yield from comment(remark, "// ")
    names = ", ".join(member.name for member in (blueprint.parent or blueprint).key)
    key = "" if not names else f" key ({names})" if "," in names else f" key {names}"
    # A class of the user's may be the other's sibling, so it repeats the attributes and inherits none.
    twin = blueprint.parent if blueprint.given else None
    base = f" extends {blueprint.parent.name}" if blueprint.parent and not twin else ""
    found = [one.iri for one in mapper.classes.named(blueprint.name)]
    yield f"class {blueprint.name}{base} (extent {blueprint.extent}{key}) {{{_pin(found, blueprint.iri)}"
    owner = mapper.classes.by_iri[blueprint.iri]
    for member in [one for one in twin.members if not one.target] if twin else blueprint.members:
        yield from comment(member.schema_remark, "    // ")
        yield from _member(member, twin or blueprint, owner, mapper)
    for other in every:
        for member in (member for member in other.members if member.target is blueprint):
            back = f"set<{other.name}> {member.inverse} inverse {other.name}::{member.name}"
            yield f"    relationship {back};  // concept: none"
    yield "};"


def _member(member: Member, blueprint: Blueprint, owner: OntologyClass, mapper: Mapper) -> Iterator[str]:
    found = [one.iri for one in mapper.properties.named(member.name, lambda one: one.serves(owner))]
    # Such a name would receive the unit of the attribute before it.
    measures = any(member.name == f"{other.name}_unit" for other in blueprint.members)
    pin = _pin([] if measures else found, member.iri)
    held = member.target.name if member.target else member.form.type
    held = f"set<{held}>" if member.form.many else held
    if member.target:
        yield f"    relationship {held} {member.name} inverse {member.target.name}::{member.inverse};{pin}"
        return
    yield f"    attribute {held} {member.name};{pin}"
    if member.form.with_unit and not any(other.name == f"{member.name}_unit" for other in blueprint.members):
        measure = "currency" if member.form.format == "Money" else "unit"
        yield f"    attribute string {member.name}_unit;  // its {measure}"


def _pin(found: list[str], iri: str) -> str:
    return "" if found == [iri] else f"  // concept: <{iri}>"
