"""Findings, and the queue that they make: those alike in a site are one item, and most records at stake come first."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from loader import tools
from loader.workbench.project import Project
from loader.workbench.queue.dismissals import Dismissals

# Where as many records are at stake, this is their order.
KINDS = (
    "failed", "degraded", "drift", "near miss", "empty", "column", "missing", "reject", "conflict", "duplicate",
    "guess", "warning", "unused",
)  # fmt: skip
_OF_ONE_SOURCE = ("failed", "degraded", "drift")  # dismissing these must not hide the next page that breaks
_PLACES = 3

Json = dict[str, Any]


@dataclass
class Finding:
    kind: str
    about: str  # tells it from the site's others of its kind, also after a restart
    title: str
    detail: str
    page: str = ""  # as it is stored. With none, it is about the database as a whole.
    records: int = 0  # that are lost, or may be wrong
    samples: Sequence[str] = ()
    places: list[Json] = field(default_factory=list)  # each a link into the Page view
    fixes: list[Json] = field(default_factory=list)  # each a button, the likeliest first


class Sites:
    """A site is a host, or the pages of one template that name none."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._of_page: dict[str, str] = {}
        self._siteless: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, page: tools.PageReview) -> None:
        site = self._of_page[page.name] = page.host or self._project.shown(page.template)
        if not page.host:
            self._siteless[site].append(self._project.shown(page.name))

    def of(self, page: str) -> str:
        if page in self._of_page:
            return self._of_page[page]
        host = urlsplit(page).hostname if page.startswith(("http://", "https://")) else None
        return host.removeprefix("www.") if host else self._project.shown(page)

    def title(self, site: str) -> str:
        others = len(self._siteless.get(site, ())) - 1
        return f"{site} and {others} like it" if others > 0 else site or "In the database"

    def reach(self, finding: Finding) -> list[str]:
        """The sites or pages where dismissing it holds."""
        if finding.kind in _OF_ONE_SOURCE:
            return [self._project.shown(finding.page)]
        site = self.of(finding.page)
        return self._siteless.get(site, [site])


def queue_of(findings: Iterable[Finding], sites: Sites, dismissals: Dismissals) -> list[Json]:
    """A site's items stand together, and the site with the gravest comes first."""
    alike: defaultdict[tuple[str, str, str, bool], list[Finding]] = defaultdict(list)
    for finding in findings:
        is_dismissed = dismissals.has(finding.kind, finding.about, sites.reach(finding))
        alike[sites.of(finding.page), finding.kind, finding.about, is_dismissed].append(finding)
    items = [_item(site, group, sites, is_dismissed) for (site, _, _, is_dismissed), group in alike.items()]
    items.sort(key=lambda item: (-item["records"], KINDS.index(item["kind"])))
    ranks: dict[tuple[str, bool], int] = {}
    for item in items:
        ranks.setdefault((item["site"], item["dismissed"]), len(ranks))
    return sorted(items, key=lambda item: ranks[item["site"], item["dismissed"]])


def _item(site: str, alike: Sequence[Finding], sites: Sites, is_dismissed: bool) -> Json:
    """It shows, and its buttons act on, the finding that has a fix and most at stake."""
    ranked = sorted(alike, key=lambda one: (not one.fixes, -one.records))
    first = ranked[0]
    reaching = alike if first.kind in _OF_ONE_SOURCE else [first]
    where = list(dict.fromkeys(name for one in reaching for name in sites.reach(one)))
    pages = list(dict.fromkeys(one.page for one in ranked if one.page))
    return {
        "id": json.dumps([first.kind, first.about, where[0]]),
        "site": sites.title(site),
        "kind": first.kind,
        "about": first.about,
        "where": where,
        "dismissed": is_dismissed,
        "title": first.title,
        "message": first.detail,
        "records": sum(one.records for one in alike),
        "pages": pages if first.kind in _OF_ONE_SOURCE else [],
        "page_count": len(pages),
        "samples": first.samples,
        "places": [place for one in ranked[:_PLACES] for place in one.places][: max(_PLACES, len(first.places))],
        "fixes": first.fixes,
    }
