"""Learn from the values of several sites what shows an attribute where it has no label, and what to require."""

import re
from collections import Counter
from itertools import groupby

from loader.annotate.background import is_commonplace
from loader.drafting.blueprint import Blueprint, Member
from loader.drafting.groups import Cluster, Group
from loader.drafting.identifiers import Names, member_name
from loader.drafting.listing import leading_code
from loader.drafting.offers import usual_words
from loader.drafting.sites import Site
from loader.drafting.stock import Stock
from loader.text import WORD, words
from loader.words import ACTIONS, PICTURES

_RECURS = 0.15  # the share of a site's names that make a word a keyword, if other sites have it too
_RARE = 5  # what fewer than one site in so many has is the site's own
_MOST_KEYWORDS = 12
_MOST_PATTERNS = 12
_MOST = 0.7  # the share of sites that must have what is required
_NEARLY_ALL = 0.85  # the same for single records, whose attributes no shape shows on a page that words them otherwise
_FILLED = 0.8  # the share of its records that must have a value, for a site to have the attribute
_TELLING = ("code", "date", "price", "address", "phone", "isbn")


def add_learnt_signs(blueprint: Blueprint, stock: Stock) -> None:
    for member in blueprint.members:
        if member.naming and not member.given:
            member.keywords = _keywords(member.cluster, blueprint.group, stock)
            member.formats = []  # any capitalised words of an unlike site would pass for a name
            member.remarks += ["Guess: its keywords recur in the names on several sites."] if member.keywords else []
        elif _shape(member) == "code" and member.form.type == "string" and not member.form.format:
            member.patterns = _patterns(member.cluster)
            member.lengths = None, None
            member.remarks.append("Guess: its patterns are the shapes of the codes seen so far.")


def link_members(group: Group, names: Names) -> list[Member]:
    members = []
    for word, cluster in group.links.items():
        term = word or "link"
        member = Member(names.claim(member_name(term, "link"), f"{term}_link"), cluster, [term], formats=["Url"])
        if word:
            member.keywords = [word]
        else:
            member.terms += dict.fromkeys(said for label in cluster.labels for said in words(label) if said in ACTIONS)
        member.remarks.append(f"Guess: it is where {'a link with this word' if word else 'a record'} leads.")
        members.append(member)
    return members


def require_the_usual(blueprint: Blueprint, *, lax: bool) -> None:
    """The name and one telling attribute, where most sites have them. If `lax`, only where all do."""
    group = blueprint.group
    least = group.site_count * (1 if lax else _MOST)
    sites = {member: _sites_that_fill(member.cluster, group) for member in blueprint.members}
    usual = [member for member in blueprint.members if sites[member] >= least]
    if any(listing.shape != "record" for listing in group.listings):
        telling = [member for shape in _TELLING for member in usual if _shape(member) == shape]
    else:
        # Without one, every comment and teaser beside a page's record would be a record too.
        able = [
            member for member in usual if _is_particular(member) and sites[member] >= _NEARLY_ALL * group.site_count
        ]
        telling = sorted(
            able, key=lambda member: (_shape(member) not in _TELLING, not _is_seen(member), -sites[member])
        )
    for member in telling[:1]:
        member.required = True
    # Names that recur, as those of a series of dates do, are often left to the title.
    if (name := blueprint.naming) and (not telling or (name in usual and _mostly_differ(name.cluster))):
        name.required = True


def _is_seen(member: Member) -> bool:
    """Whether some page labels it for its readers, so that a page with no embedded data can give it too."""
    return any(column.aliases or not column.embedded for column in member.cluster.columns.values())


def _is_particular(member: Member) -> bool:
    """Things of every kind have a picture, an author and a date."""
    label = member.terms[0]
    is_general = is_commonplace(label) or not PICTURES.isdisjoint(words(label)) or member.cluster.called == "author"
    return not member.naming and not is_general


def _shape(member: Member) -> str | None:
    shapes = Counter(column.shape for column in member.cluster.columns.values())
    return shapes.most_common(1)[0][0] if shapes else None


def _sites_that_fill(cluster: Cluster, group: Group) -> int:
    columns = cluster.columns.items()
    return len({group.sites[listing] for listing, column in columns if len(column.filled) >= _FILLED * listing.size})


def _mostly_differ(cluster: Cluster) -> bool:
    columns = cluster.columns.values()
    return 4 * sum(2 * len(column.distinct) > len(column.filled) for column in columns) >= 3 * len(columns)


def _keywords(cluster: Cluster, group: Group, stock: Stock) -> list[str]:
    """The fewest words that tell most names. None unless half of the sites have one."""
    sites: dict[str, set[Site]] = {}
    for listing, column in cluster.columns.items():
        for word in usual_words(column, stock, _RECURS):
            sites.setdefault(word, set()).add(group.sites[listing])
    untold = [set(words(text)) for text in cluster.texts]
    shared: list[str] = []
    for word in sorted(sites, key=lambda word: -len(sites[word])):
        having = [name for name in map(words, cluster.texts) if word in name]
        is_needed = sum(word in name for name in untold) > _RECURS * len(having)
        if len(sites[word]) > 1 and is_needed and len(shared) < _MOST_KEYWORDS:
            shared.append(word)
            untold = [name for name in untold if word not in name]
    if 2 * len({site for word in shared for site in sites[word]}) < group.sites_with(cluster):
        return []
    spellings = Counter(found[0] for text in cluster.texts for found in WORD.finditer(text))
    usual = {words(spelling): spelling for spelling, _ in reversed(spellings.most_common())}
    return [usual.get((word,), word) for word in shared]


def _patterns(cluster: Cluster) -> list[str]:
    r""" "AB-204" and "C-17" give `[A-Z]+-\d{2,3}`. A shape that is rare on its own page is left out."""
    shapes: dict[tuple[str, ...], list[list[str]]] = {}
    for column in cluster.columns.values():
        codes = [_runs(code) for code in map(leading_code, column.filled) if code]
        counts = Counter(tuple(map(_class_of, runs)) for runs in codes)
        for runs in codes:
            shape = tuple(map(_class_of, runs))
            if _RARE * counts[shape] >= len(codes):
                shapes.setdefault(shape, []).append(runs)
    patterns = []
    for shape in sorted(shapes, key=lambda shape: -len(shapes[shape]))[:_MOST_PATTERNS]:
        parts = []
        for place, part in enumerate(shape):
            lengths = sorted({len(runs[place]) for runs in shapes[shape]})
            count = f"{lengths[0]},{lengths[-1]}" if lengths[1:] else lengths[0]
            parts.append(f"\\d{{{count}}}" if part == r"\d" else part)
        patterns.append("".join(parts))
    return patterns


def _runs(code: str) -> list[str]:
    return ["".join(run) for _, run in groupby(code, key=_class_of)]


def _class_of(run: str) -> str:
    if run.isalpha():
        return "[A-Z]+" if run.isupper() else "[a-z]+"
    return r"\d" if run.isdigit() else run if run == "-" else re.escape(run)
