"""Draft one attribute from its columns: its name and terms, and the signs that show it."""

import re
from collections import Counter
from collections.abc import Sequence

from loader.drafting.forms import form_of
from loader.drafting.likeness import stems
from loader.drafting.naming import Names, member_name
from loader.drafting.plan import Trait
from loader.drafting.quoting import quoted, some
from loader.drafting.stock import Stock
from loader.drafting.strands import Group, Strand
from loader.drafting.titles import Level
from loader.lexicon import Lexicon
from loader.ontology import Property
from loader.text import key_form, split_name, words
from loader.values import FORMATS, bare_label, split_list

_MOST_VALUES = 8
_MOST_SPELT = 100
_LENGTHS = (20, 40, 80, 120, 250, 500, 1000)
_PLAIN_VALUE = re.compile(r"[^\W\d_]{2}[^\W\d_]*(?:[ -][^\W\d_]+){0,2}").fullmatch


def column_trait(strand: Strand, group: Group, given: Property | None, stock: Stock, names: Names) -> Trait:

    form = form_of(strand, given.meaning if given else None, as_text=stock.is_text(strand.called))
    naming = strand is group.subject and form.type == "string" and not form.many
    # A few values that recur, as "Type" has, are no names.
    naming = naming and not (strand.labels and len(set(strand.texts)) <= min(_MOST_VALUES, len(strand.texts) / 2.5))
    terms = _terms(strand, group)
    trait = Trait("", strand, terms, form, given, naming, formats=[form.format] if form.format else [])
    concept = _concept(trait, stock)
    if not terms or strand.first.role == "measure":
        _name_by_cells(trait, concept, group, stock)
    wish = member_name(
        given.meaning.label if given else trait.terms[0], "year" if trait.terms[0].isdigit() else "field"
    )
    trait.name = names.claim(wish, *(member_name(label, "field", brief=False) for label in strand.labels[:1]))
    if trait.name != wish and not strand.labels:
        trait.terms[0] = split_name(trait.name)
    if form.with_unit:
        names.claim(f"{trait.name}_unit")
    for label, reason in strand.guesses.items() if not given else ():
        other = next((one for one in strand.labels if one not in strand.guesses), "")
        trait.remarks.append(f"Guess: {quoted(label)} means {quoted(other)}, since {reason}.")
    if concept and concept in stock.starter:
        _add_signs(trait, concept, stock)
    if form.type == "string" and not trait.formats and strand.texts and not form.many:
        _add_text_signs(trait)
    if form.unread:
        trait.schema_remark = f"Guess: {some(form.unread)} will be rejected; `string` would keep every cell."
    return trait


def title_trait(
    level: Level, group: Group, given: Property | None, stock: Stock, names: Names, about: set[str]
) -> Trait:
    """`about` are the stems of the class's own name, which say nothing of the attribute."""
    strand, shown = level.strand, level.strand.shown
    timed = shown in ("date", "year")
    trait = Trait("", strand, form=form_of(strand, as_text=not timed), given=given)
    label = strand.first.label
    if given or not label or not about.isdisjoint(stems(label)) or len(words(label)) > 3:
        keys = (shown, stock.led_by(level.lead), "category")
        able = (stock.name(key, group.language) for key in keys if key and key in stock.starter)
        free = next(
            (name for name in able if member_name(name, "") not in names), stock.name("section", group.language)
        )
        label = given.meaning.label if given else free
    trait.name, trait.terms = names.claim(member_name(label, "field")), [label]
    trait.remarks.append("Guess: the titles over the records vary, so each gives this value to those under it.")
    if timed:
        _add_signs(trait, str(shown), stock)
    else:
        trait.values = [text for text in dict.fromkeys(strand.texts) if not _is_known(text, given, stock)]
        trait.markers = [level.lead.strip(" :：")] if level.lead and not level.lead.endswith((":", "：")) else []
        trait.terms += {level.lead.strip(" :：")} - {label, *trait.markers, ""}
        if not level.lead:
            trait.remarks.append("A title that is not among the values gives none; add it when you meet it.")
    return trait


def add_value_set(trait: Trait) -> None:
    """A few plain words that each recur. Codes are left alone, since "A+" would be read as a known "A"."""
    texts = trait.strand.texts
    texts = [one for text in texts for one in split_list(text)] if trait.form.many else texts
    counts = Counter(map(key_form, texts))
    if trait.form.type != "string" or trait.naming or trait.given or trait.values or trait.strand.titled:
        return
    if (
        1 < len(counts) <= _MOST_VALUES
        and len(texts) >= 2.5 * len(counts)
        and 2 * sum(count > 1 for count in counts.values()) > len(counts)
    ):
        values = _spellings(texts)
        if all(map(_PLAIN_VALUE, values)) and are_distinct(values):
            trait.values, trait.lengths, trait.formats = values, (None, None), []
            trait.remarks.append("Guess: it has only these values. Any other is stored as the page writes it.")


def add_shape(trait: Trait) -> None:
    """For a field that has no header, and that nothing else shows."""
    texts = trait.strand.texts
    if not trait.strand.headless or trait.patterns or trait.keywords or trait.form.format or trait.naming or not texts:
        return
    shapes = {
        re.sub(r"\\?\d(?:(?:\\?[.,])?\d)*", r"\\d[\\d.,]*", re.escape(text).replace("\\ ", " ")) for text in texts
    }
    if len(shapes) <= 3 and all("\\d" in shape and "\n" not in shape for shape in shapes):
        trait.patterns = sorted(shapes)
        trait.remarks.append("Guess: it has no header, so the shape of its values shows it.")
    elif not trait.values:
        add_spellings(trait)


def add_spellings(trait: Trait) -> None:
    values = _spellings(trait.strand.texts)
    if (
        trait.form.type == "string"
        and len(values) <= _MOST_SPELT
        and max(map(len, values)) <= 100
        and are_distinct(values)
    ):
        trait.values = values
        trait.remarks.append("Guess: it has no header, so only the values seen so far show it.")


def are_distinct(values: Sequence[str]) -> bool:
    """Whether the matcher would tell each from the others."""
    lexicon = Lexicon(((value, value) for value in values), codes=True)
    return all([hit.item for hit in lexicon.whole(value)] == [value] for value in values)


def _spellings(texts: Sequence[str]) -> list[str]:
    first = {key_form(text): " ".join(text.split()) for text in reversed(texts)}
    return sorted(first.values(), key=key_form)


def _terms(strand: Strand, group: Group) -> list[str]:
    """Headers less their units and dates, so that tomorrow's still match, unless only those tell two columns apart."""
    others = {column.term for other in group.strands if other is not strand for column in other.columns.values()}
    terms = [label if words(bare_label(label)) in others else bare_label(label) for label in strand.labels]
    terms += (column.markup for column in strand.columns.values() if column.markup and column.called)
    return list({words(term) or (term,): term for term in reversed(terms)}.values())[::-1] if len(terms) > 1 else terms


def _concept(trait: Trait, stock: Stock) -> str | None:
    """The starter concept that its cells bear out."""
    strand = trait.strand
    if trait.naming and not strand.labels:
        return "name"
    by_format = (key for key, one in stock.starter.items() if trait.form.format in one.formats)
    if strand.shown and (strand.headless or strand.shown == strand.called):
        return strand.called if strand.called == "fax" else strand.shown
    return strand.called or (next(by_format, None) if strand.headless else None)


def _name_by_cells(trait: Trait, concept: str | None, group: Group, stock: Stock) -> None:
    column = trait.strand.first
    if column.role == "measure":
        # A cross table's figures are what its title says.
        titles = [next(iter(listing.titles[0]), listing.page_title) for listing in trait.strand.columns]
        trait.terms = list(dict.fromkeys(bare_label(title) for title in titles))
        trait.remarks.append("Guess: years head its columns, so each figure is a record, and the title names it.")
        return
    wordy = sum(map(FORMATS["Text"].matches, column.filled)) * 2 > len(column.filled)
    plain = "value" if trait.form.type != "string" else "description" if wordy else "text"
    key = "name" if trait.naming else concept if concept in stock.starter else None
    trait.terms = [stock.name(key, group.language) if key else column.markup or stock.name(plain, group.language)]
    trait.terms += [column.markup] if key and column.markup else []
    if column.role != "name" and not trait.given:
        basis = "its place" if trait.naming else "what it holds" if key or not column.markup else "its markup"
        trait.remarks.append(f"Guess: it has no header, and is named by {basis}: {some(column.filled)}.")


def _add_signs(trait: Trait, key: str, stock: Stock) -> None:
    """Those of a starter concept that the pages have."""
    meaning, strand = stock.starter[key], trait.strand
    labels = set(map(words, strand.labels))
    if any(listing.shape in ("cards", "record") or not listing.headed for listing in strand.columns):
        trait.markers = [marker for marker in meaning.markers if words(marker) in labels]
    if strand.shown != key:
        return
    if strand.headless or strand.titled:
        trait.patterns = list(meaning.patterns)
        trait.formats = list(meaning.formats)
    keywords = Lexicon((keyword, keyword) for keyword in meaning.keywords)
    seen = {hit.item for text in strand.texts[:500] for hit in keywords.inside(text)}
    usual = stock.keywords(key, next(iter(strand.columns)).language) if strand.headless else []
    trait.keywords = [keyword for keyword in meaning.keywords if keyword in seen or keyword in usual]


def _add_text_signs(trait: Trait) -> None:
    texts = trait.strand.texts
    if (trait.strand.headless or trait.naming) and not (trait.keywords or trait.patterns):
        probed = texts[:200]
        able = ("ProperName", "Text") if trait.strand.headless else ("ProperName",)
        trait.formats = [name for name in able if 2 * sum(map(FORMATS[name].matches, probed)) >= len(probed)][:1]
    # Room for the next page's longer values. A length only helps to find a field; it refuses no cell.
    lengths = {len(text) for text in texts}
    if (
        len(lengths) == 1
        and len(set(texts)) >= 5
        and max(lengths) <= 12
        and " " not in "".join(texts)
        and not trait.naming
    ):
        trait.lengths = max(lengths), max(lengths)
    else:
        trait.lengths = None, next((length for length in _LENGTHS if length >= 2 * max(lengths)), None)


def _is_known(text: str, given: Property | None, stock: Stock) -> bool:
    ours = {value.iri for value in given.meaning.values} if given else set()
    return any(hit.item.iri in ours for hit in stock.index.values.inside(text))
