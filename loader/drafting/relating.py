"""Relationships: titles under titles, and values that are the names of another class's records."""

from collections.abc import Sequence

from loader.drafting.likeness import stems
from loader.drafting.naming import Names, class_name, may_name_class, member_name, name_words, plural
from loader.drafting.plan import Blueprint, Trait
from loader.text import key_form, split_name
from loader.values import split_list


def link_to_named(blueprint: Blueprint, others: Sequence[Blueprint]) -> None:
    """Where every value of an attribute is the key of a record of another class, it refers to that record."""
    for trait in blueprint.traits:
        if trait.naming or trait.given or trait.target or trait.form.type != "string" or trait in blueprint.key:
            continue
        texts = trait.strand.texts
        values = {key_form(one) for text in texts for one in (split_list(text) if trait.form.many else [text])}
        for target in (other for other in others if other is not blueprint and other.key == [other.naming]):
            name = target.key[0]
            called = any(stems(term) == stems(other) for term in trait.terms for other in (*name.terms, *target.terms))
            if len(values) > (0 if called else 1 if trait.strand.titled else 2) and values <= set(
                map(key_form, name.strand.texts)
            ):
                _link(trait, target)
                trait.remarks[:] = [f"Guess: each of its values names a record of {target.name}."]
                if trait.strand.titled:
                    trait.remarks.append("A title gives it only if it is among that class's individuals.")
                    taken = Names(one.name for one in blueprint.traits if one is not trait)
                    trait.name, trait.terms = taken.claim(member_name(target.terms[0], "owner")), target.terms[:1]
                    target.values |= dict.fromkeys(trait.values)
                trait.values = []
                break


def nest_titles(blueprint: Blueprint, classes: Names, extents: Names) -> list[Blueprint]:
    """Titles under titles, or over tables that each lie in a table of their own, become classes. Outermost first."""
    titled = [trait for trait in blueprint.traits if trait.strand.titled and trait.values]
    if not titled or any(trait.given or trait.target for trait in titled):
        return []
    within = _inclusion(*titled) if len(titled) == 2 else {}
    if not (within or (len(titled) == 1 and _is_boxed(titled[0]))):
        return []
    made: list[Blueprint] = []
    for trait in titled:
        said = name_words(trait.name)
        said = said if may_name_class(said) else ["the", *said]
        holder = Blueprint(
            classes.claim(class_name(said), joiner=""), extents.claim(plural(said, blueprint.group.language))
        )
        holder.terms = trait.terms[:1] if holder.name == class_name(said) else [split_name(holder.name).lower()]
        holder.traits = [Trait("name", terms=["name"], naming=True)]
        holder.key, holder.key_remark = holder.traits[:1], "Each title is one row."
        holder.values = {value: within[value] if made else None for value in trait.values}
        holder.remarks = [f"Guess: the records of {blueprint.name} are nested under these titles."]
        trait.values, trait.remarks = [], []
        _link(trait, holder)
        made.append(holder)
    if within:
        blueprint.traits.remove(titled[0])
        made[1].traits.append(titled[0])
        titled[0].name = Names(["name"]).claim(titled[0].name)
    return made


def _inclusion(outer: Trait, inner: Trait) -> dict[str, str]:
    """The outer title of each inner one. Where the same inner titles recur under several, there is no nesting."""
    pairs = {
        pair
        for listing, column in inner.strand.columns.items()
        for pair in zip(column.texts, outer.strand.columns[listing].texts, strict=True)
    }
    within = dict(pairs)
    return within if len(within) == len(pairs) and "" not in within and all(within.values()) else {}


def _is_boxed(trait: Trait) -> bool:
    """Whether each title has an outer table to itself, on a page with several."""
    boxes = {
        (listing.source, listing.label.rpartition(".")[0], text)
        for listing, column in trait.strand.columns.items()
        for text in column.texts
    }
    outer = {(source, label) for source, label, _ in boxes}
    return all(label for _, label in outer) and len({source for source, _ in outer}) < len(outer) == len(boxes)


def _link(trait: Trait, target: Blueprint) -> None:
    """Many records may share a target; a record has several only where its cells are lists."""
    trait.target, trait.formats, trait.lengths = target, [], (None, None)
