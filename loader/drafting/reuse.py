"""Find the class and the properties of the user's ontology that a group of listings already has."""

from collections.abc import Collection, Sequence

from loader.annotate.headers import read_header
from loader.drafting.datatypes import NUMERIC
from loader.drafting.groups import Cluster, Group
from loader.drafting.stock import Stock
from loader.ontology import OntologyClass, Property
from loader.ontology.names import local_name
from loader.text import words, words_of_name

Offers = dict[Cluster, list[tuple[float, Property]]]

_CONTAINED = 0.62  # the least score of a header that has a term among other words
_BY_CELLS = 0.6
_BY_PLACE = 0.5  # of a name that has no label
_BROAD = 300  # properties


def reused(
    group: Group, clusters: Sequence[Cluster], stock: Stock
) -> tuple[OntologyClass | None, dict[Cluster, Property]]:
    """`clusters` are the group's, and those of its titles."""
    if not stock.given.properties and not stock.given.classes:
        return None, {}
    offers = {cluster: _offers(cluster, stock) for cluster in clusters}
    named = _named(group, stock)
    domains = (iri for found in offers.values() for _, one in found for iri in one.domains)
    classes = stock.given.classes
    ranges = {iri for one in stock.given.properties.values() for iri in one.meaning.ranges}
    # With no domains, a property serves any class: then those that demand it, or that are no mere values, may be meant.
    free = [iri for iri, one in classes.items() if one.required or (iri not in ranges and not one.meaning.values)]
    best: tuple[float, OntologyClass | None, dict[Cluster, Property]] = 0.0, None, {}
    for owner in (classes[iri] for iri in dict.fromkeys([*named, *domains, *free[:50]]) if iri in classes):
        found = _assigned(group, offers, owner, stock)
        demanded = {*owner.required, *(owner.keys[0] if owner.keys else ())}
        own = sum(bool(one.domains) or one.iri in demanded or len(free) == 1 for one in found.values())
        enough = len(found) > 1 and own > 1 and 2 * len(found) >= len(group.clusters)
        if not (enough or (named.get(owner.iri, 0) > 1) or (owner.iri in named and len(found) > 1)):
            continue
        lacks_required = not {one.iri for one in found.values()}.issuperset(owner.required)
        is_only_mentioned = owner.iri in ranges and len(found) < 2 < len(group.clusters)
        if lacks_required or is_only_mentioned:
            continue
        # A table with a column of currencies is no table of currencies.
        if any(owner.iri in one.meaning.ranges for cluster, one in found.items() if cluster is group.subject):
            continue
        # Of classes that explain as much, the most general is the least presumed.
        score = len(found) + named.get(owner.iri, 0) - len(owner.meaning.parents) / 100
        if score > best[0]:
            best = score, owner, found
    return (best[1], best[2]) if best[1] else (None, _assigned(group, offers, None, stock))


def join_synonyms(group: Group, owner: OntologyClass, stock: Stock) -> None:
    """Clusters of different tables that have one property of the user's become one."""
    holders: dict[str, Cluster] = {}
    offers = {
        cluster: [pair for pair in _offers(cluster, stock) if pair[1].serves(owner)] for cluster in group.clusters
    }
    for cluster in group.clusters:
        if all(column is listing.subject and not column.label for listing, column in cluster.columns.items()):
            offers[cluster] += [(_BY_PLACE, one) for one in _namers(owner, stock)]
    best = {cluster: max(found, key=lambda pair: pair[0]) for cluster, found in offers.items() if found}
    for cluster, (_, offered) in sorted(best.items(), key=lambda pair: -pair[1][0]):
        first = holders.setdefault(offered.iri, cluster)
        if first is not cluster and first.columns.keys().isdisjoint(cluster.columns):
            first.columns |= cluster.columns
            group.clusters.remove(cluster)


def implied(group: Group, owner: OntologyClass, used: Collection[Property], stock: Stock) -> list[Property]:
    """The class's properties that no column has, but whose known values its titles name, or its values lie within."""
    titles = {title for listing in group.listings for chain in listing.titles for title in chain}
    named = {hit.item.iri for title in titles for hit in stock.index.values.inside(title)}
    named -= {value.iri for one in used for value in one.meaning.values}
    free = [one for one in stock.given.properties.values() if one.domains and one.serves(owner) and one not in used]
    found = [one for one in free if any(value.iri in named for value in one.meaning.values)]
    outer = {iri for one in (*used, *found) for iri in one.meaning.within}
    return [one for one in free if one in found or not outer.isdisjoint(one.meaning.ranges)]


def _namers(owner: OntologyClass, stock: Stock) -> list[Property]:
    own = (one for one in stock.given.properties.values() if one.serves(owner))
    return [one for one in own if one.naming or one.meaning.label.lower() == "name"]


def _named(group: Group, stock: Stock) -> dict[str, float]:
    titles = dict.fromkeys(
        title for listing in group.listings[:20] for title in (*listing.titles[0][:2], listing.page_title)
    )
    named = {one.iri: 1.0 for title in titles for one in stock.classes_called(title, whole=False)}
    labels = group.subject.labels if group.subject else []
    return named | {one.iri: 2.0 for label in labels for one in stock.classes_called(label)}


def _offers(cluster: Cluster, stock: Stock) -> list[tuple[float, Property]]:
    properties = stock.given.properties
    headers = dict.fromkeys(column.levels for column in cluster.columns.values() if column.levels)
    found = [(1.0, one) for levels in headers for one in stock.properties_called(*levels)]
    if len(properties) > _BROAD:
        # Among thousands of terms, some are in any header. A property's own name outranks another's label.
        names = {words(label) for label in cluster.labels}
        return [pair for pair in found if words_of_name(local_name(pair[1].iri)) in names] or found
    for levels in headers if not found else ():
        heading = read_header(levels, stock.index)
        said = (one for one in heading.said if one.evidence.score >= _CONTAINED and not heading.listed)
        keys = ((one.evidence.score, one.key.removeprefix("range ")) for one in said)
        found += [(score, properties[key]) for score, key in keys if key in properties]
    # The starter stock may know the header for a synonym of one of the user's terms.
    if not found and cluster.called:
        terms = stock.starter[cluster.called].terms
        found += [(_CONTAINED, one) for term in terms for one in stock.properties_called(term)]
    wordy = cluster.first.face == "text"
    goes_by_cells = (not found or cluster.titled) and (wordy or not cluster.labels)
    if goes_by_cells and cluster.shown and cluster.shown in properties:
        found.append((_BY_CELLS, properties[cluster.shown]))
    return [(score, one) for score, one in found if not (wordy and score < 1 and one.meaning.datatype in NUMERIC)]


def _assigned(group: Group, offers: Offers, owner: OntologyClass | None, stock: Stock) -> dict[Cluster, Property]:
    """A class of the draft's own may use another class's property, where a header is its term and only its."""
    pairs = [
        (score, cluster, one)
        for cluster, found in offers.items()
        for score, one in found
        if (one.serves(owner) if owner else not one.domains or (score == 1 and len(found) == 1 and not one.naming))
    ]
    subject = group.subject
    if owner and subject:
        called = any(owner in stock.classes_called(label) for label in subject.labels)
        if called or subject.headless or not subject.labels:
            pairs += [(1.1 if called else _BY_PLACE, subject, one) for one in _namers(owner, stock)]
    found: dict[Cluster, Property] = {}
    for _, cluster, one in sorted(pairs, key=lambda pair: (-pair[0], not pair[2].domains)):
        if cluster not in found and all(one is not other for other in found.values()):
            found[cluster] = one
    return found
