"""Line up the columns of a kind's listings, which come from unlike sites, so that each cluster is one attribute.

In a list, the name and the first column of each shape are one attribute whatever their labels: so "Filed", "Posted"
and an unlabelled date become synonyms. Other columns go by their labels.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from loader.drafting.groups import Cluster, Group
from loader.drafting.kinds import Kind
from loader.drafting.listing import Column, Listing, leading_code
from loader.drafting.offers import usual_words
from loader.drafting.stock import Stock
from loader.drafting.synonyms import SURE, Comparer, Likeness, stems
from loader.text import words
from loader.values.words import WEEKDAYS
from loader.words import ACTIONS

_RARE = 5  # what fewer than one site in so many has is the site's own
_LONGEST_NAME = 150
_INITIALS = 2  # letters: one site's label of no more means nothing to a reader


def lined_up(kind: Kind, stock: Stock) -> Group:
    sites = {listing: offer.site for offer in kind.offers for listing in offer.listings}
    group = Group(kind.listings, sites=sites)
    keywords = _shared_keywords(group, stock)
    own_name = stems(kind.declared_type)
    keys = _Keys(group.listings, own_name)
    clusters: dict[Hashable, Cluster] = {}
    for listing in group.listings:
        roles = _roles(listing, keywords, stock)
        for column in sorted(listing.columns, key=lambda column: column not in roles):
            key = roles.get(column) or keys.of(column)
            if key and column.filled and not (_is_caption(column, listing) or _is_weekday(column, listing)):
                clusters.setdefault(key, Cluster()).columns.setdefault(listing, column)
    group.names = clusters.get("name")
    group.links = _link_clusters(group, keywords | own_name) if not kind.is_single else {}

    ranked = sorted(clusters.values(), key=lambda cluster: (cluster is not group.names, -group.sites_with(cluster)))
    merged = _with_synonyms_merged(ranked, Comparer(group.listings, stock))
    group.clusters = [cluster for cluster in merged if cluster is group.names or _is_wanted(cluster, group)]
    return group


def _shared_keywords(group: Group, stock: Stock) -> frozenset[str]:
    """The stems that recur in the values of several sites."""
    uses = set()
    for listing in group.listings:
        for column in filter(_may_name, listing.columns):
            uses |= {(stem, group.sites[listing]) for stem in stems(" ".join(usual_words(column, stock)))}
    counts = Counter(stem for stem, _ in uses)
    return frozenset(stem for stem, count in counts.items() if group.is_several(count, _RARE))


def _roles(listing: Listing, keywords: frozenset[str], stock: Stock) -> dict[Column, str]:
    if listing.shape == "record":
        labelled = (column for column in listing.columns if stock.is_plain_name(column.label))
        name = listing.subject or next(labelled, None)
        return {name: "name"} if name else {}
    by_shape: dict[str, list[Column]] = {}
    for column in listing.columns:
        if shape := column.shape:
            by_shape.setdefault(shape, []).append(column)
    roles = {}
    for shape, columns in by_shape.items():
        # Of two labelled sums or shares, such as a buying and a selling price, neither is the plain one.
        if columns[0].face != "number" or shape == "code" or sum(bool(column.label) for column in columns) < 2:
            roles[max(columns, key=_as_code) if shape == "code" else max(columns, key=_as_value)] = shape
    if name := _name_column(listing, keywords):
        roles[name] = "name"
    return roles


def _as_code(column: Column) -> tuple[bool, int]:
    """The longer code is the likelier to identify a record, and not just to number it."""
    return 2 * len(column.filled) > len(column.texts), len(leading_code(column.filled[len(column.filled) // 2]))


def _as_value(column: Column) -> tuple[bool, bool]:
    return 4 * len(column.filled) > 3 * len(column.texts), not column.in_passing


def _name_column(listing: Listing, keywords: frozenset[str]) -> Column | None:
    able = [column for column in listing.columns if _may_name(column) and not _is_caption(column, listing)]
    able = [column for column in able if not _is_weekday(column, listing)]
    named = [column for column in able if column.called == "name" and column.label]
    keyed = [column for column in able if _mostly_has(column, keywords)]
    distinct = [column for column in able if 3 * len(column.distinct) > 2 * listing.size]
    return next(iter(named or keyed or distinct), None)


def _mostly_has(column: Column, keywords: frozenset[str]) -> bool:
    return 2 * sum(not keywords.isdisjoint(stems(text)) for text in column.filled) >= len(column.filled)


def _is_caption(column: Column, listing: Listing) -> bool:
    """Its cells are only the words of a link, such as "Download", which are the same in most records."""
    [(usual, count)] = Counter(map(words, column.filled)).most_common(1)
    is_constant = count > 1 and 2 * count > len(column.filled)
    return is_constant and any(link.term and set(link.term) <= set(usual) for link in listing.links)


def _may_name(column: Column) -> bool:
    if column.face != "text" or column.shape or 2 * len(column.filled) <= len(column.texts):
        return False
    if column.label and column.called not in (None, "name", "kind", "description"):
        return False
    return 2 * sum(len(text) <= _LONGEST_NAME for text in column.filled) > len(column.filled)


def _is_weekday(column: Column, listing: Listing) -> bool:
    """Beside a date, it says nothing more."""
    has_date = any(other.shape == "date" for other in listing.columns)
    return has_date and all(word in WEEKDAYS for text in column.filled for word in words(text))


class _Keys:
    """Columns with one key hold the same thing. The class's own name says nothing: an "event status" is a status."""

    def __init__(self, listings: Iterable[Listing], own_name: frozenset[str]) -> None:
        self._own_name = own_name
        keys = [column for listing in listings for column in listing.columns if column.embedded]
        by_label = {column.label: column for column in keys}
        votes = Counter((self._stems(alias), column.label) for column in keys for alias in column.aliases)
        # A label stands for the key that it shares its value with most often. Once may be chance.
        self._aliases = {alias: by_label[key] for (alias, key), count in reversed(votes.most_common()) if count > 1}
        for label in by_label:
            self._aliases.pop(self._stems(label), None)

    def of(self, column: Column) -> Hashable:
        """None for a column that only its place on one site tells."""
        column = self._aliases.get(self._stems(column.label), column)
        if column.called and column.called != "name":
            return column.called
        return self._stems(" ".join(column.term)) or column.label or None

    def _stems(self, label: str) -> frozenset[str]:
        return stems(label) - self._own_name or stems(label)


def _with_synonyms_merged(clusters: Sequence[Cluster], comparer: Comparer) -> list[Cluster]:
    """A cluster joins a larger one, if that is the only one like it and no listing has both."""
    kept: list[Cluster] = []
    for cluster in clusters:
        alike = []
        for other in kept if cluster.first.label else ():
            likeness = comparer.likeness(cluster.first, other.first, subjects=False)
            if other.first.label and likeness.score >= SURE and _may_agree(cluster.first, other.first, likeness):
                alike.append((other, likeness.reason))
        are_keys = cluster.first.embedded  # a vocabulary has no two keys for one thing
        if len(alike) == 1 and not are_keys and alike[0][0].columns.keys().isdisjoint(cluster.columns):
            other, reason = alike[0]
            other.columns |= cluster.columns
            other.guesses |= dict.fromkeys(cluster.labels if reason else (), reason)
        else:
            kept.append(cluster)
    return kept


def _may_agree(one: Column, other: Column, likeness: Likeness) -> bool:
    """Between unlike sites, a reworded label must keep its first word or its last."""
    return likeness.score > SURE or any(stems(one.term[end]) == stems(other.term[end]) for end in (0, -1))


def _is_wanted(cluster: Cluster, group: Group) -> bool:
    """A list's labelled column is data, though one site alone has it. A page's own labels are too many to keep all."""
    if not cluster.first.shape and stems(cluster.first.label) & stems(" ".join(group.links)):
        return False
    listed = [column for listing, column in cluster.columns.items() if listing.shape != "record"]
    if any(_is_spelt_out(column.label) and not column.embedded for column in listed):
        return True
    pages, every_page = ({listing.source for listing in listings} for listings in (cluster.columns, group.listings))
    is_on_many_pages = len(pages) > 1 and _RARE * len(pages) >= len(every_page)
    return is_on_many_pages and _RARE * group.sites_with(cluster) >= group.site_count


def _is_spelt_out(label: str) -> bool:
    return len(label.strip(" .-")) > _INITIALS or not label.isascii()


def _link_clusters(group: Group, of_names: frozenset[str]) -> dict[str, Cluster]:
    """By the word that their captions have on several sites. Each record's own link is under the empty word."""
    worded: dict[str, Cluster] = {}
    for listing in group.listings:
        for column in listing.links:
            for word in column.term:
                if len(word) > 2 and word not in ACTIONS and stems(word) - of_names:
                    worded.setdefault(word, Cluster()).columns.setdefault(listing, column)
    links: dict[str, Cluster] = {}
    taken: set[Column] = set()
    for word, cluster in sorted(worded.items(), key=lambda pair: -group.sites_with(pair[1])):
        is_brief = 2 * sum(len(column.term) <= 3 for column in cluster.columns.values()) > len(cluster.columns)
        if is_brief and group.is_several(group.sites_with(cluster), _RARE) and cluster.first not in taken:
            links[word] = cluster
            taken.update(cluster.columns.values())
    own = Cluster()
    for listing in group.listings:
        for column in listing.links:
            if column not in taken and 4 * len(column.distinct) > 3 * listing.size:
                own.columns.setdefault(listing, column)
    return links | ({"": own} if group.is_several(group.sites_with(own), 3) else {})
