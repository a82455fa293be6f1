"""Draft one attribute from its columns: its name and terms, and the signs that show it."""

import re
from collections import Counter
from collections.abc import Sequence

from loader.drafting.blueprint import Member
from loader.drafting.datatypes import form_of
from loader.drafting.groups import Cluster, Group
from loader.drafting.identifiers import Names, member_name
from loader.drafting.quoting import quoted, some
from loader.drafting.stock import Stock
from loader.drafting.synonyms import stems
from loader.drafting.titles import TitleLevel
from loader.lexicon import Lexicon
from loader.ontology import Property
from loader.text import COLONS, key_form, split_name, words
from loader.values import FORMATS, bare_label, split_list

_MOST_VALUES = 8
_MOST_SPELT = 100
_LENGTHS = (20, 40, 80, 120, 250, 500, 1000)
_PLAIN_VALUE = re.compile(r"[^\W\d_]{2}[^\W\d_]*(?:[ -][^\W\d_]+){0,2}").fullmatch


def column_attribute(cluster: Cluster, group: Group, given: Property | None, stock: Stock, names: Names) -> Member:
    is_code = group.is_main and 2 * sum(column.is_code for column in cluster.columns.values()) > len(cluster.columns)
    form = form_of(cluster, given.meaning if given else None, as_text=stock.is_text(cluster.called) or is_code)
    naming = cluster is group.subject and form.type == "string" and not form.many
    # A few values that recur, as "Type" has, are no names.
    recur = cluster.labels and len(set(cluster.texts)) <= min(_MOST_VALUES, len(cluster.texts) / 2.5)
    naming = naming and (group.is_main or not recur)
    terms = _terms(cluster, group)
    member = Member("", cluster, terms, form, given, naming, formats=[form.format] if form.format else [])
    concept = _concept(member, stock)
    if not terms or cluster.first.role == "measure":
        _name_by_cells(member, concept, group, stock)
    elif group.is_main:
        _put_plainest_first(member, group, stock)
    candidate = member_name(
        given.meaning.label if given else member.terms[0], "year" if member.terms[0].isdigit() else "field"
    )
    member.name = names.claim(candidate, *(member_name(label, "field", brief=False) for label in cluster.labels[:1]))
    if member.name != candidate and not cluster.labels:
        member.terms[0] = split_name(member.name)
    if form.with_unit:
        names.claim(f"{member.name}_unit")
    for label, reason in cluster.guesses.items() if not given else ():
        other = next((one for one in cluster.labels if one not in cluster.guesses), "")
        member.remarks.append(f"Guess: {quoted(label)} means {quoted(other)}, since {reason}.")
    if concept and concept in stock.starter:
        _add_signs(member, concept, stock)
    if form.type == "string" and not member.formats and cluster.texts and not form.many:
        _add_text_signs(member)
    if form.unread:
        member.schema_remark = f"Guess: {some(form.unread)} will be rejected; `string` would keep every cell."
    return member


def title_attribute(
    level: TitleLevel, group: Group, given: Property | None, stock: Stock, names: Names, about: set[str]
) -> Member:
    """`about` are the stems of the class's own name, which say nothing of the attribute."""
    cluster, shown = level.cluster, level.cluster.shown
    timed = shown in ("date", "year")
    member = Member("", cluster, form=form_of(cluster, as_text=not timed), given=given)
    label = cluster.first.label
    if given or not label or not about.isdisjoint(stems(label)) or len(words(label)) > 3:
        keys = (shown, stock.led_by(level.lead), "category")
        able = (stock.name(key, group.language) for key in keys if key and key in stock.starter)
        free = next(
            (name for name in able if member_name(name, "") not in names), stock.name("section", group.language)
        )
        label = given.meaning.label if given else free
    member.name, member.terms = names.claim(member_name(label, "field")), [label]
    member.remarks.append("Guess: the titles over the records vary, so each gives this value to those under it.")
    if timed:
        _add_signs(member, str(shown), stock)
    else:
        member.values = [text for text in dict.fromkeys(cluster.texts) if not _is_known(text, given, stock)]
        member.markers = [level.lead.strip(" :：")] if level.lead and not level.lead.endswith(COLONS) else []
        member.terms += {level.lead.strip(" :：")} - {label, *member.markers, ""}
        if not level.lead:
            member.remarks.append("A title that is not among the values gives none; add it when you meet it.")
    return member


def drop_known_titles(members: Sequence[Member], stock: Stock) -> None:
    """A title that is a value of two attributes gives neither, so the user's own keeps it."""
    given = [member.given for member in members if member.given]
    for member in members:
        if member.values and member.cluster.titled and not member.given:
            member.values = [text for text in member.values if not any(_is_known(text, one, stock) for one in given)]


def add_value_set(member: Member) -> None:
    """A few plain words that each recur. Codes are left alone, since "A+" would be read as a known "A"."""
    texts = member.cluster.texts
    texts = [one for text in texts for one in split_list(text)] if member.form.many else texts
    counts = Counter(map(key_form, texts))
    if member.form.type != "string" or member.naming or member.given or member.values or member.cluster.titled:
        return
    most_recur = 2 * sum(count > 1 for count in counts.values()) > len(counts)
    if 1 < len(counts) <= _MOST_VALUES and len(texts) >= 2.5 * len(counts) and most_recur:
        values = _spellings(texts)
        if all(map(_PLAIN_VALUE, values)) and are_distinct(values):
            member.values, member.lengths, member.formats = values, (None, None), []
            member.remarks.append("Guess: it has only these values. Any other is stored as the page writes it.")


def add_shape(member: Member) -> None:
    """For a field that has no header, and that nothing else shows."""
    texts = member.cluster.texts
    is_shown = member.patterns or member.keywords or member.form.format or member.naming
    if is_shown or not member.cluster.headless or not texts:
        return
    shapes = {
        re.sub(r"\\?\d(?:(?:\\?[.,])?\d)*", r"\\d[\\d.,]*", re.escape(text).replace("\\ ", " ")) for text in texts
    }
    if len(shapes) <= 3 and all("\\d" in shape and "\n" not in shape for shape in shapes):
        member.patterns = sorted(shapes)
        member.remarks.append("Guess: it has no header, so the shape of its values shows it.")
    elif not member.values:
        add_spellings(member)


def add_spellings(member: Member) -> None:
    values = _spellings(member.cluster.texts)
    are_few_words = member.form.type == "string" and len(values) <= _MOST_SPELT
    if are_few_words and max(map(len, values)) <= 100 and are_distinct(values):
        member.values = values
        member.remarks.append("Guess: it has no header, so only the values seen so far show it.")


def are_distinct(values: Sequence[str]) -> bool:
    """Whether the matcher would tell each from the others."""
    lexicon = Lexicon(((value, value) for value in values), codes=True)
    return all([hit.item for hit in lexicon.whole(value)] == [value] for value in values)


def _spellings(texts: Sequence[str]) -> list[str]:
    first = {key_form(text): " ".join(text.split()) for text in reversed(texts)}
    return sorted(first.values(), key=key_form)


def _terms(cluster: Cluster, group: Group) -> list[str]:
    """Headers less their units and dates, so that tomorrow's still match, unless only those tell two columns apart."""
    others = {column.term for other in group.clusters if other is not cluster for column in other.columns.values()}
    terms = [label if words(bare_label(label)) in others else bare_label(label) for label in cluster.labels]
    terms += (alias for alias in _own_aliases(cluster, group) if words(alias) not in others)
    terms += (column.markup for column in cluster.columns.values() if column.markup and column.called)
    return list({words(term) or (term,): term for term in reversed(terms)}.values())[::-1] if len(terms) > 1 else terms


def _own_aliases(cluster: Cluster, group: Group) -> list[str]:
    """The labels that stand over its values more often than over any other's. Among many sites, once may be chance."""
    rivals = Counter[str]()
    for other in group.clusters:
        if other is not cluster:
            rivals |= other.aliases
    least = 2 if group.is_main else 1
    return [alias for alias, count in cluster.aliases.items() if count >= least and count > rivals[alias]]


def _put_plainest_first(member: Member, group: Group, stock: Stock) -> None:
    """Of the words that unlike sites have for an attribute, its name is the one that suits them all."""
    cluster = member.cluster
    own_name = stems(" ".join(listing.declared_type for listing in cluster.columns))
    shape = cluster.first.shape if len(member.terms) > 1 and not cluster.first.embedded else None
    key = "name" if member.naming else shape
    if key and key in stock.starter and key != "code" and (member.naming or cluster.first.face != "number"):
        plainest = stock.name(key, group.language)
    else:
        sites = Counter(term for term, _ in {(one.term, group.sites.get(at)) for at, one in cluster.columns.items()})
        usual = max(member.terms, key=lambda term: sites[words(term)])
        plainest = " ".join(word for word in usual.split() if stems(word) - own_name or not stems(word)) or usual
    member.terms = [plainest, *(term for term in member.terms if words(term) != words(plainest))]


def _concept(member: Member, stock: Stock) -> str | None:
    """The starter concept that its cells bear out."""
    cluster = member.cluster
    if member.naming and not cluster.labels:
        return "name"
    by_format = (key for key, one in stock.starter.items() if member.form.format in one.formats)
    if cluster.shown and (cluster.headless or cluster.shown == cluster.called):
        return cluster.called if cluster.called == "fax" else cluster.shown
    return cluster.called or (next(by_format, None) if cluster.headless else None)


def _name_by_cells(member: Member, concept: str | None, group: Group, stock: Stock) -> None:
    column = member.cluster.first
    if column.role == "measure":
        # A cross table's figures are what its title says.
        titles = [next(iter(listing.titles[0]), listing.page_title) for listing in member.cluster.columns]
        member.terms = list(dict.fromkeys(bare_label(title) for title in titles))
        member.remarks.append("Guess: years head its columns, so each figure is a record, and the title names it.")
        return
    wordy = sum(map(FORMATS["Text"].matches, column.filled)) * 2 > len(column.filled)
    plain = "value" if member.form.type != "string" else "description" if wordy else "text"
    key = "name" if member.naming else concept if concept in stock.starter else "code" if column.is_code else None
    member.terms = [stock.name(key, group.language) if key else column.markup or stock.name(plain, group.language)]
    member.terms += [column.markup] if key and column.markup else []
    if column.role != "name" and not member.given:
        basis = "its place" if member.naming else "what it holds" if key or not column.markup else "its markup"
        member.remarks.append(f"Guess: it has no header, and is named by {basis}: {some(column.filled)}.")


def _add_signs(member: Member, key: str, stock: Stock) -> None:
    """Those of a starter concept that the pages have."""
    meaning, cluster = stock.starter[key], member.cluster
    labels = set(map(words, cluster.labels))
    if any(listing.shape in ("cards", "record") or not listing.headed for listing in cluster.columns):
        member.markers = [marker for marker in meaning.markers if words(marker) in labels]
    if cluster.shown != key:
        return
    if cluster.headless or cluster.titled:
        member.patterns = list(meaning.patterns)
        member.formats = list(meaning.formats)
    keywords = Lexicon((keyword, keyword) for keyword in meaning.keywords)
    seen = {hit.item for text in cluster.texts[:500] for hit in keywords.inside(text)}
    usual = stock.keywords(key, next(iter(cluster.columns)).language) if cluster.headless else []
    member.keywords = [keyword for keyword in meaning.keywords if keyword in seen or keyword in usual]


def _add_text_signs(member: Member) -> None:
    texts = member.cluster.texts
    if (member.cluster.headless or member.naming) and not (member.keywords or member.patterns):
        probed = texts[:200]
        able = ("ProperName", "Text") if member.cluster.headless else ("ProperName",)
        member.formats = [name for name in able if 2 * sum(map(FORMATS[name].matches, probed)) >= len(probed)][:1]
    # Room for the next page's longer values. A length only helps to find a field; it refuses no cell.
    lengths = {len(text) for text in texts}
    are_like_codes = len(lengths) == 1 and max(lengths) <= 12 and " " not in "".join(texts)
    if are_like_codes and len(set(texts)) >= 5 and not member.naming:
        member.lengths = max(lengths), max(lengths)
    else:
        member.lengths = None, next((length for length in _LENGTHS if length >= 2 * max(lengths)), None)


def _is_known(text: str, given: Property | None, stock: Stock) -> bool:
    ours = {value.iri for value in given.meaning.values} if given else set()
    return any(hit.item.iri in ours for hit in stock.index.values.inside(text))
