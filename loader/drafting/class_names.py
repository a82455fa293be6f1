"""Choose a class's name: from its titles, from the header of its subject, or from a known class with its concepts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from loader.drafting.groups import Group
from loader.drafting.identifiers import may_name_class, name_words, singular
from loader.drafting.listing import Listing
from loader.drafting.offers import telling, title_words
from loader.drafting.quoting import quoted
from loader.drafting.sites import Site
from loader.drafting.stock import Stock, in_language
from loader.drafting.synonyms import stems
from loader.text import UNSPACED, split_name, words
from loader.values import bare_label
from loader.words import FILLERS, PARTS

_MOST_WORDS = 3
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BREAK = re.compile(r" [-–—|·•»]+ |[:：|,]")
_LABEL = re.compile(r"[^|]*[:：] ?\|").match
# "Showing 5 results" counts the records, and does not say what they are.
_TALLY = re.compile(r"\d (?:result|item|match|entr|record|r[eé]sult|ergebnis|treffer)|^showing \d", re.I).search
_GENERIC = ("name", "description", "code", "kind", "number", "text", "value")
_LISTS = frozenset(words("list lists table tables top all lista listado tabla tabela liste tableau tabelle")).union(
    words("nossos nossas nuestros nuestras nos unsere")
)
_AFTER_NOUN = FILLERS.union(
    words("near around with para cerca perto con com dans sur pour près avec autour bei für mit")
)


class Candidate(NamedTuple):
    said: list[str]  # in the singular
    reason: str


def name_candidates(group: Group, stock: Stock, values: Sequence[str]) -> list[Candidate]:
    """The best first. `values` are those that its titles give: they name some of its records, not the class."""
    language, subject = group.language, group.subject
    labels = subject.labels if subject else []
    header = next((bare_label(label) for label in labels if stock.starter_called(label) not in _GENERIC), "")
    by_header = [Candidate(_noun(header, language), f"its column {quoted(header)}")] if header else []
    key = starter_class(group, stock)
    known = (
        [Candidate(name_words(in_language(stock.classes[key].names, language)), "a known class with such fields")]
        if key
        else []
    )
    listing, titled = _by_titles(group, values, bool(known), reach=1 if header else 2)
    titles = (title for one in group.listings[:20] for title in one.titles[0][:2])
    agreed = any(stems(header) & stems(title) for title in titles) and not _repeats(group)
    # A known class of one field, such as any with a price, says less than a header does.
    telling = key and all(len(needs) > 1 for needs in stock.classes[key].has)
    types = Counter(one.declared_type for one in group.listings if one.declared_type).most_common(1)
    typed = [
        Candidate(name_words(split_name(name)), "the pages' structured data")
        for name, count in types
        if 3 * count >= len(group.listings)
    ]
    ranked = [
        *typed,
        *_by_shared_word(group, stock),
        *(by_header if agreed else []),
        *listing,
        *(known if telling else []),
        *by_header,
        *_by_shared_plural(group, stock),
        *known,
        *titled,
        *_by_names(group),
    ]
    fields = [label for cluster in group.clusters if cluster is not subject for label in cluster.labels]
    able = [one for one in ranked if may_name_class(one.said) and stems(" ".join(one.said)) not in map(stems, fields)]
    if not able:
        return [Candidate(name_words(in_language(stock.classes["record"].names, language)), "")]
    # Should another class have the name, a field tells this one from it.
    longer = [able[0]._replace(said=[*able[0].said, *name_words(bare_label(label))[:2]]) for label in fields[:3]]
    return [*(one for one in able if one not in titled), *able[:1], *longer]


def starter_class(group: Group, stock: Stock) -> str | None:
    has = {key for cluster in group.clusters for key in (cluster.called, cluster.shown)}
    matches = [(len(needs), key) for key, one in stock.classes.items() for needs in one.has if has.issuperset(needs)]
    titles = [words(title) for one in group.listings[:5] for title in (*one.titles[0][:1], one.page_title)]
    endings = {(key, words(in_language(one.names, group.language))) for key, one in stock.classes.items() if one.has}
    matches += sorted((0, key) for key, said in endings if any(title[-len(said) :] == said for title in titles))
    return max(matches, key=lambda match: match[0], default=(0, None))[1]


def _repeats(group: Group) -> bool:
    """Whether its subject is no name of one record, as the currency in a table of daily rates is none."""
    subject = group.subject
    return subject is None or 2 * len(set(subject.texts)) <= len(subject.texts)


def _by_titles(group: Group, values: Sequence[str], known: bool, reach: int) -> tuple[list[Candidate], list[Candidate]]:
    """Those from a title within `reach` and in the plural, as the title of a list is; and the rest.

    A page's own title may be the site's, so it yields to a `known` class.
    """
    if all(listing.shape == "record" for listing in group.listings):
        return [], []  # its title is the record's own name
    chains = {(*chain[:3], one.page_title): one.source for one in group.listings for chain in one.titles}
    pages: dict[tuple[str, ...], set[str]] = {}
    votes: Counter[tuple[str, ...]] = Counter()
    sources: dict[tuple[str, ...], tuple[str, bool]] = {}
    for chain, source in chains.items():
        rests = {title: next((title.replace(one, "|") for one in values if one in title), title) for title in chain}
        # "Region: North" names an attribute, not the class.
        rests = {title: rest for title, rest in rests.items() if words(rest) and not _LABEL(rest)}
        for distance, title in enumerate(rests):
            if words(title) not in PARTS and (said := tuple(_head(rests[title]))):
                votes[said] += 8 >> distance
                pages.setdefault(said, set()).add(source)
                sources.setdefault(
                    said, (title, distance < reach and not (known and title == chain[-1] and title not in chain[:-1]))
                )
    listing, rest = [], []
    for said, _ in votes.most_common(4):
        if 2 * len(pages[said]) < len(set(chains.values())):
            continue
        title, near = sources[said]
        candidate = Candidate(singular(list(said), group.language), f"the title {quoted(title)}")
        noun = -1 if group.language == "en" else 0
        if near and (candidate.said[noun] != said[noun] or not said[0].isascii()):
            listing.append(candidate)
        else:
            rest.append(candidate)
    return listing[:1], listing[1:] + rest


def _by_shared_word(group: Group, stock: Stock) -> list[Candidate]:
    """The word that most sites have over their records' names, or else in their titles."""
    names = group.names.columns if group.names else {}
    headers = {listing: telling(column.term, stock) for listing, column in names.items()}
    titles = {listing: title_words(listing, stock) for listing in group.sites}
    return [
        Candidate(name_words(noun), f"the word {quoted(noun)} in the {where} of several sites")
        for where, said, one_in in (("headers", headers, 2), ("titles", titles, 3))
        for noun in _shared_nouns(said, group, one_in)
    ]


def _by_shared_plural(group: Group, stock: Stock) -> list[Candidate]:
    """The plural that unlike headings of most lists share, as "Dogs for adoption" and "Meet our dogs" do."""
    chains = {tuple(listing.titles[0][:2]) for listing in group.listings if listing.shape != "record"}
    headings: dict[str, set[str]] = {}
    for title in sorted({title for chain in chains for title in chain}):
        for word in telling(words(title), stock):
            if (noun := singular([word], group.language)[0]) != word:
                headings.setdefault(noun, set()).add(title)
    return [
        Candidate(name_words(noun), f"the word {quoted(noun)} in the headings of several lists")
        for noun, titles in headings.items()
        if len(titles) > 1 and 2 * len(titles) > len(chains)
    ]


def _shared_nouns(said: Mapping[Listing, Sequence[str]], group: Group, one_in: int) -> list[str]:
    """The commonest first. A list's title has its records in the plural, so that counts twice."""
    votes: dict[str, dict[Site | None, int]] = {}
    pages: dict[str, set[str]] = {}
    for listing, its_words in said.items():
        for word in its_words:
            noun, site = singular([word], group.language)[0], group.sites.get(listing)
            pages.setdefault(noun, set()).add(listing.source)
            by_site = votes.setdefault(noun, {})
            by_site[site] = max(by_site.get(site, 0), 1 if noun == word else 2)
    shared = [noun for noun in votes if group.is_several(len(votes[noun]), one_in)]
    shared = [noun for noun in shared if one_in * len(pages[noun]) >= len({listing.source for listing in said})]
    return sorted(shared, key=lambda noun: -sum(votes[noun].values()))


def _by_names(group: Group) -> list[Candidate]:
    """The word that most names of single records end or start with: "Lake Erie" and "Lake Huron" give "lake"."""
    pages = (listing.subject for listing in group.listings if listing.shape == "record")
    names = {words(_ASIDE.sub(" ", text)) for subject in pages if subject for text in subject.filled}
    ends = Counter(word for name in sorted(names) if name[1:] for word in dict.fromkeys((name[-1], name[0])))
    return [
        Candidate(name_words(word), f"the word {quoted(word)} in its records' names")
        for word, count in ends.most_common(2)
        if 2 * count > len(names) > 1 and len(word) > 3 and word not in FILLERS
    ]


def _noun(text: str, language: str) -> list[str]:
    return singular(_head(re.split("/", text)[0]) or name_words(text), language)


def _head(title: str) -> list[str]:
    """The noun that a title starts with: "hotels" of "List of hotels in Rocha (2024)"."""
    if _TALLY(title):
        return []
    part = next((part for part in _BREAK.split(_ASIDE.sub(" ", bare_label(title))) if words(part)), "")
    if re.search(f"[{UNSPACED}]", part):
        return name_words(part) if len(part) <= 10 else []
    said = [word for word in words(part) if not word.isdigit()]
    while said and (said[0] in _LISTS or said[0] in FILLERS):
        said.pop(0)
    head = [word for word in takewhile(lambda word: word not in _AFTER_NOUN, said) if word not in _LISTS]
    return name_words(" ".join(head)) if len(head) <= _MOST_WORDS else []
