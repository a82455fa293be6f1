"""Listings of one kind, and the columns of theirs that hold the same thing."""

from collections import Counter
from dataclasses import dataclass, field

from loader.drafting.listing import Column, Listing
from loader.drafting.sites import Site


@dataclass(eq=False)
class Cluster:
    """Columns that hold the same thing, at most one of each listing. It becomes one attribute."""

    columns: dict[Listing, Column] = field(default_factory=dict)
    guesses: dict[str, str] = field(default_factory=dict)  # by header: why it was taken for a synonym

    @property
    def first(self) -> Column:
        return next(iter(self.columns.values()))

    @property
    def labels(self) -> list[str]:
        """The commonest first."""
        return [label for label, _ in Counter(one.label for one in self.columns.values()).most_common() if label]

    @property
    def aliases(self) -> Counter[str]:
        return Counter(alias for column in self.columns.values() for alias in column.aliases)

    @property
    def texts(self) -> list[str]:
        return [text for column in self.columns.values() for text in column.filled]

    @property
    def called(self) -> str | None:
        return next((column.called for column in self.columns.values() if column.called), None)

    @property
    def shown(self) -> str | None:
        votes = Counter(column.shown for column in self.columns.values() if column.filled)
        return next((key for key, _ in votes.most_common(1)), None)

    @property
    def headless(self) -> bool:
        """Whether somewhere only its cells can show what it is."""
        return any(not column.label and column.role in ("column", "axis") for column in self.columns.values())

    @property
    def titled(self) -> bool:
        return any(column.role == "title" for column in self.columns.values())


@dataclass(eq=False)
class Group:
    """Listings of one kind. It becomes one class."""

    listings: list[Listing] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)
    # Only a main class, which gathers unlike sites, has these.
    sites: dict[Listing, Site] = field(default_factory=dict)
    names: Cluster | None = None
    links: dict[str, Cluster] = field(default_factory=dict)  # by the word of their captions

    @property
    def is_main(self) -> bool:
        return bool(self.sites)

    @property
    def site_count(self) -> int:
        return len(set(self.sites.values()))

    def sites_with(self, cluster: Cluster) -> int:
        return len({self.sites.get(listing) for listing in cluster.columns})

    def is_several(self, sites: int, one_in: int) -> bool:
        """Whether so many sites are two at least, and one in so many of all."""
        return sites > 1 and one_in * sites >= self.site_count

    @property
    def size(self) -> int:
        return sum(listing.size for listing in self.listings)

    @property
    def language(self) -> str:
        return Counter(listing.language for listing in self.listings).most_common(1)[0][0]

    @property
    def subject(self) -> Cluster | None:
        """The cluster that most of the listings have their subject in."""
        if self.is_main:
            return self.names
        votes = Counter(
            cluster for cluster in self.clusters for listing, one in cluster.columns.items() if one is listing.subject
        )
        return next((cluster for cluster, _ in votes.most_common(1)), None)

    def always_has(self, cluster: Cluster) -> bool:
        return len(cluster.texts) == self.size
