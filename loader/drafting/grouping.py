"""Gather the listings of one kind, across pages, and line up their columns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from loader.drafting.groups import Cluster, Group
from loader.drafting.listing import Column, Listing
from loader.drafting.synonyms import SAME, SURE, UNLIKE, Comparer, Likeness, stems

Alignment = dict[Column, tuple[Cluster, Likeness]]

_COMPARED = 3  # of a cluster's columns, besides one for each other header
_RARE = 5  # a label on fewer than one in this many of a kind's pages is the page's own, not the kind's


def grouped(listings: Sequence[Listing], comparer: Comparer) -> list[Group]:
    """In the order of the pages. The widest listings found the groups, so that narrower ones have one to join."""
    groups: list[Group] = []
    by_clue: dict[str, dict[Group, None]] = {}
    for listing in sorted(listings, key=lambda one: (one.shape == "record", not one.headed, -len(one.columns))):
        clues = _clues(listing)
        near = Counter(group for clue in clues for group in by_clue.get(clue, ()))
        matches = [(group, _aligned(group, listing, comparer)) for group, _ in near.most_common(12)]
        matches = [(group, found) for group, found in matches if _belongs(group, listing, found)]
        if not matches:
            groups.append(Group())
        group, found = max(
            matches, key=lambda match: sum(one.score for _, one in match[1].values()), default=(groups[-1], {})
        )
        _add(group, listing, found)
        for clue in clues:
            by_clue.setdefault(clue, {})[group] = None
    order = {listing: place for place, listing in enumerate(listings)}
    for group in groups:
        group.listings.sort(key=order.__getitem__)
        for cluster in group.clusters:
            cluster.columns = dict(sorted(cluster.columns.items(), key=lambda pair: order[pair[0]]))
        _drop_rare_labels(group)
    return sorted((group for group in groups if not _is_fixture(group)), key=lambda group: order[group.listings[0]])


def absorb(group: Group, other: Group, comparer: Comparer, same: Mapping[Column, Cluster]) -> None:
    """Join two groups that are known to be of one class. `same` has the columns whose cluster is known too."""
    for listing in other.listings:
        found = _aligned(group, listing, comparer)
        for column in (column for column in listing.columns if column in same):
            if found.get(column, (None,))[0] is not same[column]:
                found = {one: match for one, match in found.items() if match[0] is not same[column]}
                found[column] = same[column], Likeness(SAME, "your ontology has both")
        _add(group, listing, found)
    _drop_rare_labels(group)


def _clues(listing: Listing) -> list[str]:
    """What another listing of its kind shares with it, one at least."""
    found = [clue for one in listing.columns for clue in (*sorted(stems(one.label)), one.label, one.called, one.shown)]
    found += sorted(listing.subject.distinct)[:5] if listing.subject else []
    return list(dict.fromkeys(filter(None, [*found, None if listing.headed else "no header"])))


def _aligned(group: Group, listing: Listing, comparer: Comparer) -> Alignment:
    subject = group.subject
    pairs = []
    for cluster in group.clusters:
        others = {one.label: one for one in cluster.columns.values()}
        compared = list(dict.fromkeys([*others.values(), *list(cluster.columns.values())[:_COMPARED]]))
        # "Name" is a synonym of "County" and of "School", but that makes them none of each other.
        specific = any(one.label and one.called != "name" for one in compared)
        for column in listing.columns:
            subjects = cluster is subject and column is listing.subject
            subjects = subjects and not (specific and column.label and column.called != "name")
            best = max((comparer.likeness(column, other, subjects) for other in compared), default=UNLIKE)
            if best.score >= SAME or (best.score and all(comparer.may_be_synonyms(column, one) for one in compared)):
                pairs.append((column, cluster, best))
    found: Alignment = {}
    for column, cluster, likeness in sorted(pairs, key=lambda pair: -pair[2].score):
        taken = {one for one, _ in found.values()}
        free = [pair for pair in pairs if pair[0] not in found and pair[1] not in taken]
        rivals = sum(pair[2].score == likeness.score and (pair[0] is column or pair[1] is cluster) for pair in free)
        guessed = bool(column.label) and likeness.score < SAME
        is_doubtful = rivals > 1 or (listing.shape == "record" and likeness.score <= SURE)
        if column not in found and cluster not in taken and not (guessed and is_doubtful):
            found[column] = cluster, likeness
    return found | _by_place(group, listing, found, comparer)


def _by_place(group: Group, listing: Listing, found: Alignment, comparer: Comparer) -> Alignment:
    """Where another page has the same table under a like title, with a header reworded, its place tells."""
    twins = (one for one in group.listings[:_COMPARED] if one.source != listing.source and one.headed)
    for twin in (one for one in twins if len(one.columns) == len(listing.columns) and one.shape != "record"):
        clusters = {cluster.columns.get(twin): cluster for cluster in group.clusters}
        taken = {cluster for cluster, _ in found.values()}
        left = [pair for pair in zip(listing.columns, twin.columns, strict=True) if pair[0] not in found]
        if len(found) < max(2, len(left)) or not _titled_alike(listing, twin):
            continue
        if all(
            ours.label and clusters.get(theirs) not in (None, *taken) and _may_replace(ours, theirs, comparer)
            for ours, theirs in left
        ):
            reason = "they stand in the same place of like tables"
            return {ours: (clusters[theirs], Likeness(0.3, reason)) for ours, theirs in left}
    return {}


def _may_replace(one: Column, other: Column, comparer: Comparer) -> bool:
    """Plain figures and categories look alike whatever they mean; names and amounts of money less so."""
    if not comparer.may_be_synonyms(one, other) or one.shown != other.shown:
        return False
    if one.face == "text":
        return all(len(column.distinct) == len(column.texts) and not column.called for column in (one, other))
    shared = len(one.distinct & other.distinct)
    return one.shown == "price" or 2 * shared > max(len(one.distinct), len(other.distinct), 4)


def _titled_alike(one: Listing, other: Listing) -> bool:
    ours, theirs = (
        stems(" ".join((*listing.titles[0][:2], listing.subject.label if listing.subject else "")))
        for listing in (one, other)
    )
    return any(len(word) > 2 and not word.isdigit() for word in ours & theirs - {"nam"})


def _belongs(group: Group, listing: Listing, found: Alignment) -> bool:
    scores = [likeness.score for _, likeness in found.values()]
    ours = len(listing.columns)
    theirs = min((len(one.columns) for one in group.listings), key=lambda width: abs(width - ours))
    narrow, wide = sorted((ours, theirs))
    if listing.shape == "record":
        return _details(group, listing, sum(score >= SURE for score in scores), narrow)
    if not listing.headed:
        alike = len(found) == ours == theirs and not group.listings[0].headed
        sure = sum(score >= SURE for score in scores)
        near = any(one.source == listing.source or _titled_alike(listing, one) for one in group.listings[:_COMPARED])
        return alike or (len(found) >= ours - (ours > 3) and sure + near > 1 and 3 * ours >= 2 * theirs)
    if len(found) == ours and min(scores) >= SAME:
        return ours > 1 or theirs == 1  # the matcher could not tell it from the wider table
    if len(found) < 2 or max(scores) < SURE or 3 * len(found) < 2 * narrow or 2 * len(found) < wide:
        return False
    # Cases by county and cases by age are two kinds.
    lead = listing.subject or listing.columns[0]
    if lead not in found and (listing.subject or all(group.subject is not cluster for cluster, _ in found.values())):
        return False
    # So are "Name, Address, Stars" and "Name, Address, Cuisine", unless their titles say otherwise.
    generic = lead.called == "name" or lead not in found or found[lead][1].score < SURE
    differ = len(found) < narrow and 5 * len(found) < 4 * wide
    titled = [one for one in group.listings[:_COMPARED] if one.titles[0] and listing.titles[0]]
    return not (generic and differ and titled) or any(_titled_alike(listing, one) for one in titled)


def _details(group: Group, page: Listing, shared: int, narrow: int) -> bool:
    """Whether a page about one thing is like the group's pages, or tells of a record like those of its lists."""
    if group.listings[0].shape == "record":
        return shared > 1 and 2 * shared >= narrow - 1
    subject = group.subject
    listed = subject and page.subject and any(page.subject.distinct <= one.distinct for one in subject.columns.values())
    return bool(listed and shared) or (shared > 2 and 3 * shared >= 2 * (narrow - 1))


def _add(group: Group, listing: Listing, found: Alignment) -> None:
    group.listings.append(listing)
    for column in listing.columns:
        if column in found:
            cluster, likeness = found[column]
            if likeness.reason and column.label not in cluster.labels:
                cluster.guesses[column.label] = likeness.reason
        else:
            cluster = Cluster()
            group.clusters.append(cluster)
        cluster.columns[listing] = column


def _drop_rare_labels(group: Group) -> None:
    pages = sum(listing.shape == "record" for listing in group.listings)
    group.clusters = [
        cluster
        for cluster in group.clusters
        if _RARE * len(cluster.columns) >= pages or any(listing.shape != "record" for listing in cluster.columns)
    ]


def _is_fixture(group: Group) -> bool:
    """A box that says the same on each of several pages, which hold other things, belongs to the site."""
    pages = {listing.source for listing in group.listings}
    if len(pages) < 3 or any(one.label and one.headed for one in group.listings):
        return False
    told = (cluster for cluster in group.clusters if cluster.first.role != "name")
    return all(len({column.texts for column in cluster.columns.values()}) == 1 for cluster in told)
