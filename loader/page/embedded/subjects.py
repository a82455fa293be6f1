"""Which things could be the page's subject, and which make lists.

A `WebPage` whose `mainEntity` is a `Place` with three `event`s gives two items, the page and the place, and one list,
"event". What the place `isSimilarTo` is in neither.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from loader.page.embedded.budget import Budget
from loader.page.embedded.flattening import flatten
from loader.page.embedded.items import Embedded, Item, ItemList
from loader.page.embedded.things import Thing
from loader.page.embedded.vocabulary import LIST_TYPES, NO_RECORDS, OTHER_THINGS, PARTS, SUBJECTS

_TELL_VARIANTS = ("offers", "has variant", "sku", "gtin", "gtin13", "gtin12", "mpn", "size", "color")


def items_and_lists(tops: list[Thing], budget: Budget) -> Embedded:
    @cache
    def item_of(thing: Thing) -> Item:
        return flatten(thing, budget)

    def records(things: list[Thing]) -> list[Item]:
        items = [item_of(thing) for thing in dict.fromkeys(things) if _may_be_record(thing)]
        return [item for item in items if item.data or item.variants]

    _join_variants(tops)
    held = _held(tops)
    tops = _group_namesakes([thing for thing in tops if thing not in held])
    lists: list[ItemList] = []
    for title, members in _of_one_type(tops):
        if len(items := records(members)) > 1:
            lists.append(ItemList(title, items))
    for holder in _reached(tops, _open_keys):
        for title, members in _lists_in(holder, budget):
            if items := records(members):
                lists.append(ItemList(title, items))
    offered = [_unwrapped(thing, budget) for thing in tops if thing.things("item offered")]
    subjects = [thing for thing in _reached([*tops, *offered], lambda _: SUBJECTS) if "List Item" not in thing.types]
    return Embedded(records(subjects), _each_once(lists))


def _may_be_record(thing: Thing) -> bool:
    is_only_a_list = bool(thing.types) and LIST_TYPES.issuperset(thing.types)
    return not is_only_a_list and not thing.is_a(NO_RECORDS)


def _join_variants(tops: list[Thing]) -> None:
    """A group may leave it to its variants to name it."""
    silent_groups = {thing for thing in tops if not thing.values("has variant")}
    for thing in tops:
        for group in thing.things("is variant of"):
            if group in silent_groups and group is not thing:
                group.add("has variant", thing)


def _group_namesakes(tops: list[Thing]) -> list[Thing]:
    """Shops describe each size or colour as a product of its own. Those of one name are one product's variants."""
    groups: dict[tuple[str, str] | Thing, list[Thing]] = defaultdict(list)
    for thing in tops:
        is_product = "product" in map(str.lower, thing.types)
        name = thing.text("name") if is_product else ""
        groups[(thing.syntax, name) if name else thing].append(thing)
    return [_as_one(namesakes) if namesakes[1:] else namesakes[0] for namesakes in groups.values()]


def _as_one(namesakes: list[Thing]) -> Thing:
    """Those with nothing to tell a variant by only say more of the product, as a block of its reviews does."""
    variants = [thing for thing in namesakes if any(map(thing.values, _TELL_VARIANTS))]
    are_several = len(variants) > 1
    wholes = [thing for thing in namesakes if not any(map(thing.values, _TELL_VARIANTS))]
    first = namesakes[0]
    group = Thing(first.syntax, first.types, first.node, {"name": first.values("name")})
    if are_several:
        group.properties["has variant"] = [*variants]
    for thing in wholes if are_several else (*variants, *wholes):
        group.properties = thing.properties | group.properties
    return group


def _held(tops: list[Thing]) -> set[Thing]:
    """A `@graph` lists a product's offers, reviews and related products beside it, as if they were its equals."""
    held: set[Thing] = set()
    for holder in tops:
        for key in holder.properties:
            if key in OTHER_THINGS or key in PARTS:
                # Of two that are each related to the other, either may be the subject.
                held.update(thing for thing in holder.things(key) if not thing.values(key))
    return held


def _reached(tops: list[Thing], keys_of: Callable[[Thing], Iterable[str]]) -> list[Thing]:
    """With all that they lead to by those keys, each once."""
    things = list(tops)
    seen = set(tops)
    for holder in things:  # which grows as things are found
        for key in keys_of(holder):
            for thing in holder.things(key):
                if thing not in seen:
                    seen.add(thing)
                    things.append(thing)
    return things


def _open_keys(holder: Thing) -> list[str]:
    """Those under which it may hold records."""
    if holder.is_a(NO_RECORDS):
        return []
    return [key for key in holder.properties if key not in OTHER_THINGS and key not in PARTS]


def _of_one_type(things: list[Thing]) -> Iterator[tuple[str, list[Thing]]]:
    """Syntaxes are kept apart, since a page may say the same in two."""
    groups: dict[tuple[str, str], list[Thing]] = defaultdict(list)
    for thing in things:
        if thing.types:
            groups[thing.syntax, thing.types[0]].append(thing)
    for (_, type_name), members in groups.items():
        yield type_name, members


def _lists_in(holder: Thing, budget: Budget) -> Iterator[tuple[str, list[Thing]]]:
    for key in _open_keys(holder):
        members = holder.things(key)
        if key == "item list element":
            yield holder.text("name"), [_unwrapped(member, budget) for member in members]
        elif len(typed := [member for member in members if member.types]) > 1:
            yield key, typed


def _unwrapped(member: Thing, budget: Budget) -> Thing:
    """The thing in a `ListItem`, or the product in a catalogue's `Offer`."""
    budget.spend(len(member.values("item")) + len(member.values("item offered")))
    if inner := member.things("item"):
        return inner[0]
    if not (offered := member.things("item offered")):
        return member
    product = offered[0]
    budget.spend(len(product.properties) + len(member.properties))
    terms = {key: values for key, values in member.properties.items() if key != "item offered"}
    offer = Thing(member.syntax, member.types, member.node, terms)
    return Thing(product.syntax, product.types, product.node, {**product.properties, "offers": [offer]})


def _each_once(lists: list[ItemList]) -> list[ItemList]:
    """The members of a `@graph` may be a list by their type and by an `ItemList`, whose title is the better."""
    by_members = {frozenset(item_list.items): item_list for item_list in lists}
    return list(by_members.values())
