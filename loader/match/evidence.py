"""What a column's cells show of a concept. Each kind of evidence is one function, listed in `_KINDS`."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from loader.match import weights
from loader.match.index import Index
from loader.match.signs import Evidence, Signs
from loader.page.grid import Cell, Fragment, Grid
from loader.values import Kind, fits, guess_kind, is_blank, split_list, unit_fits

# Loose, since a string attribute keeps whatever the page has: "c. 1605", "$2.5 bn".
_FORMS = {
    "date": re.compile(r".{0,20}?(?:(?<![\d,.])\d{3,4}(?![\d]|[,.]\d)|\d\d?[-/.]\w{1,3}[-/.]\d\d)"),
    "count": re.compile(r"\D{0,5}\d"),
    "code": re.compile(r"\S{1,12}$"),
}

_LONGEST = 5000  # more of a cell shows no more


class Sample:
    """Some cells of one field, spread over its records. What they show is worked out once for all the classes."""

    def __init__(self, grid: Grid, place: int, index: Index) -> None:
        self._grid, self._place, self.index = grid, place, index
        self._shown: dict[Signs, list[Evidence]] = {}
        self._forms: dict[str, bool] = {}

    @cached_property
    def spread(self) -> list[Cell]:
        records = self._grid.records
        step = max(1, len(records) // weights.SAMPLE)
        return [record.cells[self._place] for record in records[::step]]

    @cached_property
    def cells(self) -> list[Cell]:
        found = [cell for cell in self.spread if cell.text and not is_blank(cell.text)]
        if not found and len(self._grid.records) > len(self.spread):
            every = (record.cells[self._place] for record in self._grid.records)
            found = [cell for cell in every if cell.text and not is_blank(cell.text)][: weights.SAMPLE]
        return found

    @cached_property
    def texts(self) -> list[str]:
        return [cell.text[:_LONGEST].replace("\n", " ") for cell in self.cells]

    @property
    def filled(self) -> float:
        return min(1.0, len(self.cells) / max(1, len(self.spread)))

    @cached_property
    def worded(self) -> bool:
        """Mostly words, not numbers or dates."""
        return self.share(lambda text: guess_kind(text) is Kind.STRING and any(map(str.isalpha, text))) > 0.5

    @cached_property
    def could_name(self) -> bool:
        """Short words that mostly differ, in most records."""
        if self.filled < weights.LEAST_SHARE or len(set(self.texts)) < weights.DISTINCT * len(self.texts):
            return False
        return self.worded and self.share(lambda text: 1 < len(text) <= 100) > 0.8

    def has_form(self, form: str) -> bool:
        """Whether most cells could be a "date", a "count" or a "code"."""
        if form not in self._forms:
            self._forms[form] = self.share(_FORMS[form].match) >= weights.LEAST_SHARE
        return self._forms[form]

    @property
    def constant(self) -> bool:
        return len(self.texts) > 1 and len(set(self.texts)) == 1

    @cached_property
    def emphasis(self) -> float:
        """The usual weight of its text, where the cells are fragments."""
        found = sorted(cell.weight for cell in self.cells if isinstance(cell, Fragment))
        return found[len(found) // 2] if found else 0.0

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.texts) / len(self.texts) if self.texts else 0.0

    def reads_as(self, kind: Kind, many: bool) -> float:
        if kind is Kind.STRING or not self.texts:
            return 1.0
        return self.share(lambda text: fits(text, kind) or (many and all(fits(one, kind) for one in split_list(text))))

    def shows(self, signs: Signs) -> Sequence[Evidence]:
        if not signs.visible:
            return ()
        if signs not in self._shown:
            bounded = signs.meaning.min_length or signs.meaning.max_length
            within = self.share(signs.fits_length) if bounded else float(bool(self.texts))
            found = (evidence for kind in _KINDS if within >= weights.LEAST_SHARE and (evidence := kind(self, signs)))
            self._shown[signs] = [evidence._replace(score=evidence.score * within) for evidence in found]
        return self._shown[signs]


def _known_values(sample: Sample, signs: Signs) -> Evidence | None:
    def known(text: str) -> bool:
        return bool(sample.index.value_in(text, signs)) or (
            "," in text and all(sample.index.value_in(one, signs) for one in split_list(text)[:2])
        )

    share = sample.share(known) if signs.values and sample.reads_as(Kind.BOOLEAN, False) < 1 else 0
    if share < weights.LEAST_SHARE_OF_VALUES or (share < weights.LEAST_SHARE and share * len(sample.texts) < 2):
        return None
    return Evidence("values", weights.KNOWN_VALUES * (1 + share) / 2, f"{share:.0%} of cells are known values")


def _pattern(sample: Sample, signs: Signs) -> Evidence | None:
    found = (
        _by_share("pattern", signs.pattern_score(pattern), sample.share(pattern.matches), f"match {source}")
        for pattern, source in signs.patterns.items()
    )
    return max(filter(None, found), key=lambda evidence: evidence.score, default=None)


def _format(sample: Sample, signs: Signs) -> Evidence | None:
    found = [
        _by_share("format", one.strength, sample.share(one.matches), f"have the format {name}")
        for name, one in signs.formats.items()
    ]
    if "Email" in signs.formats and sample.cells:
        mailing = sum(any(link.target.lower().startswith("mailto:") for link in cell.links) for cell in sample.cells)
        found.append(
            _by_share("format", weights.TIGHT_PATTERN, mailing / len(sample.cells), "link to an e-mail address")
        )
    return max(filter(None, found), key=lambda evidence: evidence.score, default=None)


def _keyword(sample: Sample, signs: Signs) -> Evidence | None:
    share = sample.share(signs.has_keyword) if signs.keywords else 0
    return _by_share("keyword", weights.KEYWORD, share, "have a keyword")


def _unit(sample: Sample, signs: Signs) -> Evidence | None:
    unit = signs.meaning.unit
    if unit is None:
        return None
    share = sample.share(lambda text: fits(text, Kind.DECIMAL) and unit_fits(text, unit))
    return _by_share("unit", weights.UNIT, share, f"have a unit that converts to {unit}")


def _by_share(kind: str, weight: float, share: float, what: str) -> Evidence | None:
    return Evidence(kind, weight * share, f"{share:.0%} of cells {what}") if share >= weights.LEAST_SHARE else None


_KINDS = (_known_values, _pattern, _format, _keyword, _unit)
