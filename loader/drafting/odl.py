"""Write a draft's schema as ODL."""

from collections.abc import Iterator, Sequence

from loader.drafting.plan import Blueprint, Trait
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
    names = ", ".join(trait.name for trait in (blueprint.parent or blueprint).key)
    key = "" if not names else f" key ({names})" if "," in names else f" key {names}"
    # A class of the user's may be the other's sibling, so it repeats the attributes and inherits none.
    twin = blueprint.parent if blueprint.given else None
    base = f" extends {blueprint.parent.name}" if blueprint.parent and not twin else ""
    found = [one.iri for one in mapper.classes.named(blueprint.name)]
    yield f"class {blueprint.name}{base} (extent {blueprint.extent}{key}) {{{_pin(found, blueprint.iri)}"
    owner = mapper.classes.by_iri[blueprint.iri]
    for trait in [one for one in twin.traits if not one.target] if twin else blueprint.traits:
        yield from comment(trait.schema_remark, "    // ")
        yield from _member(trait, twin or blueprint, owner, mapper)
    for other in every:
        for trait in (trait for trait in other.traits if trait.target is blueprint):
            back = f"set<{other.name}> {trait.inverse} inverse {other.name}::{trait.name}"
            yield f"    relationship {back};  // concept: none"
    yield "};"


def _member(trait: Trait, blueprint: Blueprint, owner: OntologyClass, mapper: Mapper) -> Iterator[str]:
    found = [one.iri for one in mapper.properties.named(trait.name, lambda one: one.serves(owner))]
    # Such a name would receive the unit of the attribute before it.
    measures = any(trait.name == f"{other.name}_unit" for other in blueprint.traits)
    pin = _pin([] if measures else found, trait.iri)
    held = trait.target.name if trait.target else trait.form.type
    held = f"set<{held}>" if trait.form.many else held
    if trait.target:
        yield f"    relationship {held} {trait.name} inverse {trait.target.name}::{trait.inverse};{pin}"
        return
    yield f"    attribute {held} {trait.name};{pin}"
    if trait.form.with_unit and not any(other.name == f"{trait.name}_unit" for other in blueprint.traits):
        measure = "currency" if trait.form.format == "Money" else "unit"
        yield f"    attribute string {trait.name}_unit;  // its {measure}"


def _pin(found: list[str], iri: str) -> str:
    return "" if found == [iri] else f"  // concept: <{iri}>"
