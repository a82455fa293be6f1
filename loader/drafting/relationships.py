"""Relationships: titles under titles, and values that are the names of another class's records."""

from collections.abc import Mapping

from loader.drafting.blueprint import Blueprint, Member
from loader.drafting.identifiers import Names, class_name, may_name_class, member_name, name_words, plural
from loader.drafting.synonyms import stems
from loader.text import key_form, split_name
from loader.values import split_list


def link_to_named(blueprint: Blueprint, names: Mapping[Blueprint, set[str]]) -> None:
    """Where every value of an attribute is the key of a record of another class, it refers to that record.

    `names` are those of the records of each class that has its name for a key.
    """
    for member in blueprint.members:
        if member.naming or member.given or member.target or member.form.type != "string" or member in blueprint.key:
            continue
        texts = member.cluster.texts
        values = {key_form(one) for text in texts for one in (split_list(text) if member.form.many else [text])}
        for target in (other for other, known in names.items() if other is not blueprint and values <= known):
            name = target.key[0]
            called = any(stems(term) == stems(other) for term in member.terms for other in (*name.terms, *target.terms))
            if len(values) > (0 if called else 1 if member.cluster.titled else 2):
                _link(member, target)
                member.remarks[:] = [f"Guess: each of its values names a record of {target.name}."]
                if member.cluster.titled:
                    member.remarks.append("A title gives it only if it is among that class's individuals.")
                    taken = Names(one.name for one in blueprint.members if one is not member)
                    member.name, member.terms = taken.claim(member_name(target.terms[0], "owner")), target.terms[:1]
                    target.values |= dict.fromkeys(member.values)
                member.values = []
                break


def nest_titles(blueprint: Blueprint, classes: Names, extents: Names) -> list[Blueprint]:
    """Titles under titles, or over tables that each lie in a table of their own, become classes. Outermost first."""
    titled = [member for member in blueprint.members if member.cluster.titled and member.values]
    if not titled or any(member.given or member.target for member in titled):
        return []
    within = _inclusion(*titled) if len(titled) == 2 else {}
    if not (within or (len(titled) == 1 and _is_boxed(titled[0]))):
        return []
    made: list[Blueprint] = []
    for member in titled:
        said = name_words(member.name)
        said = said if may_name_class(said) else ["the", *said]
        holder = Blueprint(
            classes.claim(class_name(said), joiner=""), extents.claim(plural(said, blueprint.group.language))
        )
        holder.terms = member.terms[:1] if holder.name == class_name(said) else [split_name(holder.name).lower()]
        holder.members = [Member("name", terms=["name"], naming=True)]
        holder.key, holder.key_remark = holder.members[:1], "Each title is one row."
        holder.values = {value: within[value] if made else None for value in member.values}
        holder.remarks = [f"Guess: the records of {blueprint.name} are nested under these titles."]
        member.values, member.remarks = [], []
        _link(member, holder)
        made.append(holder)
    if within:
        blueprint.members.remove(titled[0])
        made[1].members.append(titled[0])
        titled[0].name = Names(["name"]).claim(titled[0].name)
    return made


def _inclusion(outer: Member, inner: Member) -> dict[str, str]:
    """The outer title of each inner one. Where the same inner titles recur under several, there is no nesting."""
    pairs = {
        pair
        for listing, column in inner.cluster.columns.items()
        for pair in zip(column.texts, outer.cluster.columns[listing].texts, strict=True)
    }
    within = dict(pairs)
    return within if len(within) == len(pairs) and "" not in within and all(within.values()) else {}


def _is_boxed(member: Member) -> bool:
    """Whether each title has an outer table to itself, on a page with several."""
    boxes = {
        (listing.source, listing.label.rpartition(".")[0], text)
        for listing, column in member.cluster.columns.items()
        for text in column.texts
    }
    outer = {(source, label) for source, label, _ in boxes}
    return all(label for _, label in outer) and len({source for source, _ in outer}) < len(outer) == len(boxes)


def _link(member: Member, target: Blueprint) -> None:
    """Many records may share a target; a record has several only where its cells are lists."""
    member.target, member.formats, member.lengths = target, [], (None, None)
