"""What a column's cells show of a concept. Each feature is one function, listed in `_FEATURES`."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice

from loader import weights
from loader.annotate.index import Index
from loader.annotate.likeness import form_of
from loader.annotate.readable import is_readable
from loader.annotate.recognizers import Evidence, Recognizer
from loader.annotate.slots import Slot
from loader.page.span import Span
from loader.regions.region import Region
from loader.text import words
from loader.values import Kind, ends_of, fits, guess_kind, is_blank, split_list, unit_fits
from loader.words import opens_with_action

# Loose, since a string attribute keeps whatever the page has: "c. 1605", "$2.5 bn".
_FORMS = {
    "date": re.compile(r".{0,20}?(?:(?<![\d,.])\d{3,4}(?![\d]|[,.]\d)|\d\d?[-/.]\w{1,3}[-/.]\d\d)"),
    "count": re.compile(r"\D{0,5}\d"),
    "code": re.compile(r"\S{1,12}$"),
}

_SCHEMES = {"Email": ("mailto:", "an e-mail address"), "Phone": ("tel:", "a phone number")}
_LONGEST = 5000  # more of a cell shows no more


class Sample:
    """Some cells of one field, spread over its records. What they show is worked out once for all the classes."""

    def __init__(self, region: Region, place: int, index: Index) -> None:
        self._region, self._place, self.index = region, place, index
        self._shown: dict[Recognizer, list[Evidence]] = {}
        self._forms: dict[str, bool] = {}
        self._readable: dict[Kind, list[bool]] = {}

    @cached_property
    def spread(self) -> list[Span]:
        records = self._region.records
        step = max(1, len(records) // weights.SAMPLE)
        return [record.cells[self._place] for record in records[::step]]

    @cached_property
    def all_texts(self) -> list[str]:
        """Those of the whole field, for building its values."""
        return [record.cells[self._place].text for record in self._region.records]

    @cached_property
    def cells(self) -> list[Span]:
        found = [cell for cell in self.spread if cell.text and not is_blank(cell.text)]
        if not found and len(self._region.records) > len(self.spread):
            every = (record.cells[self._place] for record in self._region.records)
            found = [cell for cell in every if cell.text and not is_blank(cell.text)][: weights.SAMPLE]
        return found

    @cached_property
    def texts(self) -> list[str]:
        return [cell.text[:_LONGEST].replace("\n", " ") for cell in self.cells]

    @cached_property
    def filled(self) -> float:
        return min(1.0, len(self.cells) / max(1, len(self.spread)))

    @cached_property
    def worded(self) -> bool:
        """Mostly words, not numbers or dates."""
        lettered = [text for text in self.texts if not text.isdigit() and any(map(str.isalpha, text))]
        return 2 * len(lettered) > len(self.texts) and _has_enough(lettered, _is_words, len(self.texts) // 2 + 1)

    @cached_property
    def could_name(self) -> bool:
        """Short words that mostly differ, in most records."""
        if self.filled < weights.LEAST_SHARE or len(set(self.texts)) < weights.DISTINCT * len(self.texts):
            return False
        return self.worded and self.share(lambda text: 1 < len(text) <= 100) > 0.8

    @cached_property
    def could_lead(self) -> bool:
        """Words that most records have and that vary. Codes and days have letters, but name nothing."""
        if self.filled < weights.LEAST_SHARE or not self.worded or self.constant:
            return False
        formatted = (*self.index.coded, *self.index.dates)
        return not any(one.score >= weights.STRONG for recognizer in formatted for one in self.shows(recognizer))

    def suits(self, slot: Slot) -> bool:
        """Whether most cells could be the "date", "count" or "code" that a broad ontology's property holds."""
        if (form := form_of(slot)) is None:
            return True
        if form not in self._forms:
            self._forms[form] = self.share(_FORMS[form].match) >= weights.LEAST_SHARE
        return self._forms[form]

    @cached_property
    def constant(self) -> bool:
        return len(self.texts) > 1 and len(set(self.texts)) == 1

    @cached_property
    def emphasis(self) -> float:
        """The usual weight of its text, where that is a part of a card or of a cell."""
        found = sorted(cell.weight for cell in self.cells if self._region.fields[self._place].role == "part")
        return found[len(found) // 2] if found else 0.0

    @cached_property
    def links_to_own_pages(self) -> bool:
        """Whether each cell is all one link, to a page of this site that no other leads to."""
        worded = (cell for cell in self.cells if cell.linked and not opens_with_action(cell.text))
        targets = {link.text for cell in worded for link in cell.links[:1] if link.leads_to_a_page}
        if len(targets) < len(self.cells) or any("//" in target for target in targets):
            return False
        folders = {folder for target in targets for folder in target.split("/")[:-1] if folder}
        return not any(map(self.index.is_role, folders))  # "/companies/acme" is the page of something else

    def share(self, test: Callable[[str], object]) -> float:
        return sum(map(bool, map(test, self.texts))) / len(self.texts) if self.texts else 0.0

    def share_of_cells(self, test: Callable[[Span], object]) -> float:
        return sum(map(bool, map(test, self.cells))) / len(self.cells) if self.cells else 0.0

    def reads_as(self, kind: Kind, many: bool) -> float:
        if kind is Kind.STRING or not self.texts:
            return 1.0
        if kind not in self._readable:
            is_ranged = kind in self.index.ranged_kinds
            self._readable[kind] = [
                _reads_as(cell, kind) or (is_ranged and ends_of(cell.text, kind) is not None) for cell in self.cells
            ]
        pairs = zip(self._readable[kind], self.texts, strict=True)
        count = sum(reads or (many and all(fits(one, kind) for one in split_list(text))) for reads, text in pairs)
        return count / len(self.texts)

    def says_the_same(self, other: "Sample") -> bool:
        """Whether two fields give one value in two ways, as "Jan 5" and "January 5, 2027" do."""
        pairs = [
            (one.text, two.text) for one, two in zip(self.spread, other.spread, strict=True) if one.text and two.text
        ]
        agreeing = 0
        for texts in pairs:
            short, long = sorted(
                ({word.lstrip("0") for word in words(text) if word.isdigit()} for text in texts), key=len
            )
            agreeing += bool(short) and short <= long
        return agreeing >= weights.DISTINCT * len(pairs) > 0

    def shows(self, recognizer: Recognizer) -> Sequence[Evidence]:
        if not recognizer.visible:
            return ()
        if recognizer not in self._shown:
            bounded = recognizer.meaning.min_length or recognizer.meaning.max_length
            within = self.share(recognizer.fits_length) if bounded else float(bool(self.texts))
            found = (
                evidence for kind in _FEATURES if within >= weights.LEAST_SHARE and (evidence := kind(self, recognizer))
            )
            self._shown[recognizer] = [evidence._replace(score=evidence.score * within) for evidence in found]
        return self._shown[recognizer]


def _is_words(text: str) -> bool:
    return guess_kind(text) is Kind.STRING


def _has_enough(texts: Sequence[str], test: Callable[[str], bool], count: int) -> bool:
    """It tests no more than it has to."""
    return len(list(islice(filter(test, texts), count))) == count


def _reads_as(cell: Span, kind: Kind) -> bool:
    texts = [cell.text[:_LONGEST].replace("\n", " "), *cell.members[:1]]
    if fits(texts[0], kind) or is_readable(cell.text, kind) or any(fits(text, kind) for text in texts[1:]):
        return True
    stated = cell.stated
    return stated is not None and fits(stated.text, kind)


def _known_values(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    def known(text: str) -> bool:
        return bool(sample.index.value_in(text, recognizer)) or (
            "," in text and all(sample.index.value_in(one, recognizer) for one in split_list(text)[:2])
        )

    share = sample.share(known) if recognizer.values and sample.reads_as(Kind.BOOLEAN, False) < 1 else 0
    if share < weights.LEAST_SHARE_OF_VALUES or (share < weights.LEAST_SHARE and share * len(sample.texts) < 2):
        return None
    return Evidence("values", weights.KNOWN_VALUES * (1 + share) / 2, f"{share:.0%} of cells are known values")


def _pattern(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    found = (
        _by_share(
            "pattern",
            recognizer.pattern_score(pattern),
            sample.share(partial(recognizer.matches, pattern)),
            f"match {source}",
        )
        for pattern, source in recognizer.patterns.items()
    )
    return max(filter(None, found), key=lambda evidence: evidence.score, default=None)


def _format(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    found = [
        _by_share("format", one.strength, sample.share(one.matches), f"have the format {name}")
        for name, one in recognizer.formats.items()
    ]
    for name, (scheme, what) in _SCHEMES.items():
        if name in recognizer.formats:
            share = sample.share_of_cells(partial(_links_with, scheme))
            found.append(_by_share("format", weights.TIGHT_PATTERN, share, f"link to {what}"))
    return max(filter(None, found), key=lambda evidence: evidence.score, default=None)


def _links_with(scheme: str, cell: Span) -> bool:
    return any(link.text.lower().startswith(scheme) for link in cell.links)


def _stated_date(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    """The text of a `<time>` may be "Yesterday"."""
    date = recognizer.formats.get("Date")
    if date is None or sample.share(date.matches) >= weights.LEAST_SHARE:
        return None
    stated = [cell.stated for cell in sample.cells if cell.element is not None and cell.element.tag == "time"]
    share = sum(date.matches(one.text) for one in stated if one) / len(sample.cells)
    return _by_share("format", date.strength, share, "have a date in their markup")


def _code(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    if recognizer not in sample.index.coded or sample.share(recognizer.shape_score) >= weights.LEAST_SHARE:
        return None
    distinct = len(set(sample.texts)) / len(sample.texts)
    weight = weights.CODE if distinct > weights.LEAST_SHARE else weights.CODE * distinct
    return _by_share("code", weight, sample.share(recognizer.is_like_code), "are codes, though not of the pattern")


def _keyword(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    share = sample.share(recognizer.has_keyword) if recognizer.keywords and not recognizer.is_link else 0
    return _by_share("keyword", weights.KEYWORD, share, "have a keyword")


def _unit(sample: Sample, recognizer: Recognizer) -> Evidence | None:
    unit = recognizer.meaning.unit
    if unit is None:
        return None
    share = sample.share(lambda text: fits(text, Kind.DECIMAL) and unit_fits(text, unit))
    return _by_share("unit", weights.UNIT, share, f"have a unit that converts to {unit}")


def _by_share(kind: str, weight: float, share: float, what: str) -> Evidence | None:
    return Evidence(kind, weight * share, f"{share:.0%} of cells {what}") if share >= weights.LEAST_SHARE else None


_FEATURES = (_known_values, _pattern, _format, _stated_date, _code, _keyword, _unit)
