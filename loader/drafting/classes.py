"""From listings to the classes of a draft."""

from collections.abc import Sequence
from itertools import islice

from loader.drafting.attributes import (
    add_shape,
    add_spellings,
    add_value_set,
    column_attribute,
    drop_known_titles,
    title_attribute,
)
from loader.drafting.blueprint import Blueprint, Caution, Member
from loader.drafting.class_names import name_candidates, starter_class
from loader.drafting.grouping import absorb
from loader.drafting.groups import Cluster, Group
from loader.drafting.identifiers import Names, class_name, may_name_class, member_name, name_words, plural
from loader.drafting.keys import infer_key
from loader.drafting.quoting import listed
from loader.drafting.relationships import link_to_named, nest_titles
from loader.drafting.reuse import implied, join_synonyms, reused
from loader.drafting.signs import add_learnt_signs, link_members, require_the_usual
from loader.drafting.stock import Stock, in_language
from loader.drafting.synonyms import Comparer, stems
from loader.drafting.titles import TitleLevel, title_levels
from loader.lexicon import Lexicon
from loader.ontology import OntologyClass, Property
from loader.ontology.names import local_name
from loader.text import key_form, split_name
from loader.values import bare_label


def one_for_each_class(groups: Sequence[Group], comparer: Comparer, stock: Stock) -> list[Group]:
    """Groups that are of one class of the user's ontology become one."""
    kept: dict[object, Group] = {}
    for group in groups:
        _, owner, given = _known_concepts(group, stock)
        first = kept.setdefault(owner.iri if owner else group, group)
        if first is not group:
            holders = {one.iri: cluster for cluster, one in _known_concepts(first, stock)[2].items()}
            same = {
                column: holders[one.iri]
                for cluster, one in given.items()
                if holders.get(one.iri) in first.clusters
                for column in cluster.columns.values()
            }
            absorb(first, group, comparer, same)
        if owner:
            join_synonyms(first, owner, stock)
    return list(kept.values())


def plan(groups: Sequence[Group], stock: Stock, caution: Caution) -> list[Blueprint]:
    """Every class after those that it inherits from."""
    planner = _Planner(groups, stock, caution)
    # The main classes and the largest choose their names first.
    made = {
        group: planner.blueprint(group) for group in sorted(groups, key=lambda group: (not group.is_main, -group.size))
    }
    blueprints = [made[group] for group in groups]
    names = {one: set(map(key_form, one.key[0].cluster.texts)) for one in blueprints if one.key == [one.naming]}
    found = []
    for blueprint in blueprints:
        free = caution.plain.isdisjoint(blueprint.group.listings) and not blueprint.group.is_main
        if free:
            link_to_named(blueprint, names)
        found += [blueprint, *planner.subclasses(blueprint)]
        found += nest_titles(blueprint, planner.classes, planner.extents) if free else []
    for blueprint in found:
        for member in (member for member in blueprint.members if member.target):
            assert member.target
            taken = [one.name for one in member.target.members]
            taken += (one.inverse for other in found for one in other.members if one.target is member.target)
            member.inverse = Names(taken).claim(blueprint.extent, f"{blueprint.extent}_by_{member.name}")
    return found


def _known_concepts(
    group: Group, stock: Stock
) -> tuple[list[TitleLevel], OntologyClass | None, dict[Cluster, Property]]:
    # The titles of unlike sites differ in every way, and not by one value.
    levels = [] if group.is_main else title_levels(group, stock)
    return levels, *reused(group, [*group.clusters, *(level.cluster for level in levels)], stock)


def _some_have(keywords: Sequence[str], group: Group) -> bool:
    lexicon = Lexicon((keyword, None) for keyword in keywords)
    rows = (row for one in group.listings for row in zip(*(column.texts for column in one.columns), strict=True))
    have = [bool(lexicon.inside(" ".join(row))) for row in islice(rows, 2000)]
    return max(2, len(have) / 5) <= sum(have) < len(have)


class _Planner:
    def __init__(self, groups: Sequence[Group], stock: Stock, caution: Caution) -> None:
        self._subjects = {group: set(map(stems, group.subject.labels)) for group in groups if group.subject}
        self._stock, self._caution = stock, caution
        self.classes, self.extents = Names(), Names()
        self._used: set[str] = set()

    def blueprint(self, group: Group) -> Blueprint:
        stock = self._stock
        levels, owner, given = _known_concepts(group, stock)
        owner = owner if owner and owner.iri not in self._used else None
        blueprint = self._given(group, owner) if owner else self._named(group, levels)
        blueprint.remarks.insert(
            0, f"{group.size} record{'s' * (group.size > 1)}, from {listed(one.place for one in group.listings)}."
        )
        names = Names()
        blueprint.members = [
            column_attribute(cluster, group, given.get(cluster), stock, names) for cluster in group.clusters
        ]
        about = set(stems(blueprint.terms[0]))
        # Titles fill a column's attribute too, where a table lacks the column.
        filled = {one.iri for cluster, one in given.items() if not cluster.titled}
        blueprint.members += [
            title_attribute(level, group, given.get(level.cluster), stock, names, about)
            for level in levels
            if level.cluster.shown not in filled and self._caution.untitled.isdisjoint(group.listings)
        ]
        for one in implied(group, owner, given.values(), stock) if owner else ():
            blueprint.members.append(Member(names.claim(member_name(one.meaning.label, "field")), given=one))
        drop_known_titles(blueprint.members, stock)
        is_lax = not self._caution.lax.isdisjoint(group.listings)
        if not group.is_main:
            self._apply_caution(blueprint)
        elif not owner:
            blueprint.members += link_members(group, names)
            add_learnt_signs(blueprint, stock)
            require_the_usual(blueprint, lax=is_lax)
        # What tells one site's records apart may well recur on another.
        infer_key(blueprint, wanted=not is_lax and group.site_count < 2)
        return blueprint

    def subclasses(self, parent: Blueprint) -> list[Blueprint]:
        """A known class whose keywords some of the records have, and others lack, takes those records."""
        group, stock = parent.group, self._stock
        kin: list[tuple[str, Sequence[str], OntologyClass | None]]
        if owner := parent.given:
            family = {owner.iri, *owner.meaning.parents[:1]}
            others = (one for one in stock.given.classes.values() if one.meaning.keywords and one.iri not in self._used)
            kin = [
                (local_name(one.iri), one.meaning.keywords, one) for one in others if family & {*one.meaning.parents}
            ]
        else:
            key = starter_class(group, stock)
            known = (one for one in stock.classes.values() if key and one.parent == key)
            kin = [(in_language(one.names, group.language), one.keywords, None) for one in known]
        found = []
        for name, keywords, given in kin:
            said = name_words(split_name(name))
            if _some_have(keywords, group) and may_name_class(said) and class_name(said) not in self.classes:
                child = self._claimed(Group(), [said], "en" if given else group.language)
                child.parent, child.keywords, child.given = parent, list(keywords), given
                child.remarks = [
                    f"Guess: a record with a keyword of this class is of it; any other is a {parent.name}."
                ]
                found.append(child)
        return found

    def _given(self, group: Group, owner: OntologyClass) -> Blueprint:
        self._used.add(owner.iri)
        able = (name_words(text) for text in (split_name(local_name(owner.iri)), owner.meaning.label, "record"))
        blueprint = self._claimed(
            group, [next(filter(may_name_class, able))], "en" if owner.meaning.label.isascii() else group.language
        )
        blueprint.given = owner
        blueprint.remarks = ["Guess: they are of this class of your ontology."]
        return blueprint

    def _named(self, group: Group, levels: Sequence[TitleLevel]) -> Blueprint:
        found = name_candidates(
            group,
            self._stock,
            sorted({text for level in levels for text in level.cluster.texts}, key=lambda text: (-len(text), text)),
        )
        # A class of the user's by that name did not fit, so the name would mean two things.
        free = [candidate for candidate in found if not self._stock.classes_called(" ".join(candidate.said))]
        # Nor may it be what heads the names in another's tables, and not in its own.
        others = set[frozenset[str]]().union(*self._subjects.values()) - self._subjects.get(group, set())
        others = set() if group.is_main else others
        free = [candidate for candidate in free if stems(" ".join(candidate.said)) not in others]
        free = free or [found[0]._replace(said=["other", *found[0].said])]
        blueprint = self._claimed(
            group, [candidate.said for candidate in free if candidate.reason] or [free[-1].said], group.language
        )
        candidate = next((candidate for candidate in free if class_name(candidate.said) == blueprint.name), free[0])
        blueprint.remarks = [
            f"Guess: named after {candidate.reason}." if candidate.reason else "Nothing names it; rename it."
        ]
        return blueprint

    def _claimed(self, group: Group, able: Sequence[list[str]], language: str) -> Blueprint:
        said = next((said for said in able if class_name(said) not in self.classes), able[0])
        name = self.classes.claim(class_name(said), joiner="")
        return Blueprint(name, self.extents.claim(plural(said, language)), group, [split_name(name).lower()])

    def _apply_caution(self, blueprint: Blueprint) -> None:
        """Add what is safe, and what trials have shown the class to need."""
        group, caution = blueprint.group, self._caution
        for member in blueprint.members:
            if caution.plain.isdisjoint(group.listings):
                add_value_set(member)
            if not caution.shaped.isdisjoint(group.listings):
                add_shape(member)
            if not caution.spelt.isdisjoint(group.listings) and member.naming and member.cluster.headless:
                add_spellings(member)
            sound = (
                bool(member.cluster.columns)
                and group.always_has(member.cluster)
                and not (member.form.unread or member.form.ambiguous or member.cluster.titled)
            )
            sound = sound and caution.lax.isdisjoint(group.listings)
            strict = not caution.strict.isdisjoint(group.listings)
            member.required = (
                sound and not blueprint.given and (strict or (member.naming and len(blueprint.members) > 1))
            )
        if not caution.shaped.isdisjoint(group.listings) and not any(one.cluster.titled for one in blueprint.members):
            titles = (next(iter(one.titles[0]), one.page_title) for one in group.listings if not one.headed)
            blueprint.terms += dict.fromkeys(bare_label(title) for title in titles if title)
