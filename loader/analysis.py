"""One page under one model: what each of its parts was taken for, and the objects that come of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from loader.annotate.index import Index
from loader.annotate.labels.in_markup import with_labels
from loader.build.builder import Surroundings
from loader.build.days import shown_texts
from loader.build.extraction import ExtractionBuilder, Kept
from loader.build.preset import preset_facts
from loader.errors import SourceError, UsageError
from loader.lessons.aliases import Aliases
from loader.lessons.borrowing import with_harmless_rules
from loader.lessons.homes import Here
from loader.lessons.rulebook import Rulebook
from loader.lessons.shelf import ByHome, Shelf
from loader.lessons.synonyms import with_synonyms
from loader.match.decisions import DISCARDED, Decision
from loader.model import Model
from loader.objects import BROKEN_WRAPPER, Extraction, Fact, Notice, Referrer
from loader.options import Html, Options
from loader.page.decoding import Decoded, decode, for_parser
from loader.page.embedded import as_page
from loader.page.ending import Ending, breaks_off_in, ending_of, stops_in_text
from loader.page.page import Page
from loader.page.span import Span
from loader.pipeline import decide
from loader.steps.task import Task
from loader.taught import Lent, Rules, Synonym, TaughtModel
from loader.values import Witness
from loader.values.patterns import renew_allowance
from loader.wrapper import Wrapper
from loader.wrappers.holding import Holding
from loader.wrappers.sites import WrapperIndex

_KEPT_MODELS = 2  # a dry run reads each page with two
_KEPT_SITES = 64


class Prepared:
    """A model made ready to read pages with."""

    def __init__(self, name: str, model: Model, rules: Rules, alone: bool = True) -> None:
        self.name, self.index, self.rules, self._alone = name, Index(model), rules, alone
        self.aliases, self.shelf = Aliases(rules.aliases, self.index), Shelf(rules.layouts)
        self.wrappers = WrapperIndex(rules.wrappers)
        self._synonyms = ByHome((one.home, one) for one in rules.synonyms)
        self._with_synonyms = lru_cache(_KEPT_SITES)(self._enlarged)

    def with_wrappers(self, wrappers: Iterable[Wrapper]) -> "Prepared":
        """In place of its own."""
        other = copy(self)
        other.wrappers, other._with_synonyms = WrapperIndex(wrappers), lru_cache(_KEPT_SITES)(other._enlarged)
        return other

    def at(self, here: Here) -> "Prepared":
        """With the synonyms of the page's own site."""
        own = self._synonyms.at(here)
        return self._with_synonyms(tuple(own)) if own else self

    def _enlarged(self, synonyms: tuple[Synonym, ...]) -> "Prepared":
        enlarged = copy(self)
        enlarged.index = Index(with_synonyms(self.index.model, synonyms))
        return enlarged

    def values(self, options: Options) -> tuple[tuple[str, str], ...]:
        """One of several models takes only what --set gives of its own attributes."""
        return tuple(pair for pair in options.values.items() if self._alone or self._can_set(pair, options.locale))

    def _can_set(self, pair: tuple[str, str], locale: str | None) -> bool:
        try:
            preset_facts((pair,), locale, self.index)
        except UsageError:
            return False
        return True


_latest: list[tuple[Model, list[Prepared]]] = []


def prepared(model: Model) -> list[Prepared]:
    """The model, or each of its parts. The last ones' are kept, since a run reads many pages with one model."""
    found = next((known for other, known in _latest if other is model), None)
    if found is None:
        rules, parts = (model.rules, model.parts) if isinstance(model, TaughtModel) else (Rules(), {})
        found = [Prepared(name, one, rules, alone=not parts) for name, one in (parts or {"": model}).items()]
        _latest[:] = [(model, found), *_latest][:_KEPT_MODELS]
    return found


def decoded_text(html: Html, options: Options) -> Decoded:
    if isinstance(html.content, str):
        decoded = Decoded(html.content.removeprefix("\ufeff"), "utf-8", "being given as text")
    else:
        decoded = decode(html.content, forced=options.encoding, http=html.charset, url=html.url)
    if not decoded.text or decoded.text.isspace():
        raise SourceError("it is empty; save or fetch the page again")
    return decoded


def open_page(html: Html, decoded: Decoded, options: Options) -> Page:
    renew_allowance(options.limits)
    markup = as_page(decoded.text) or for_parser(html.content, decoded)
    return Page(markup, parser=options.parser, url=html.url, limits=options.limits, encoding=decoded.encoding)


@dataclass
class Analysis:
    html: Html
    decoded: Decoded
    model: Prepared
    options: Options
    referrer: Referrer | None = None  # the record whose details the page holds
    prefiltered: bool = True
    left_out: Collection[str] = ()  # the ids of rules
    lent: Sequence[Lent] | None = None  # the rules of other sites to try; None for the closest

    def __post_init__(self) -> None:
        self.page = open_page(self.html, self.decoded, self.options)
        self.here = here = Here(self.html, self.page.document)
        self.model = self.model.at(here)
        index, referrer, rules = self.model.index, self.referrer, self.model.rules
        self.host = self.page.document.host if rules.locales or rules.layouts else ""
        self.preset = preset_facts(self.model.values(self.options), self.options.locale, index)
        expected = next((one for one in index.profiles if referrer and one.entity.name == referrer.entity), None)
        told = dict(referrer.values) if referrer else {}
        slots = [slot for slot in expected.slots if slot.name in told] if expected else []
        self._inherited = {slot: [Fact(told[slot.name], str(told[slot.name]), "link")] for slot in slots}
        holding = self.model.shelf.holding(here)
        lent = self.model.shelf.lent(here, holding) if self.lent is None else self.lent
        tried = [rule for rule in (*holding, *lent) if rule.id not in self.left_out]
        self.book = Rulebook(tried, index, self.preset, here)
        self.wrappers = wrappers = Holding(self.model.wrappers, self.page, index, self.html.name)
        self._task = task = Task(self.page, index, self.preset, self.book, wrappers, expected, slots, self.prefiltered)
        self.tables = task.tables
        self.decisions: Sequence[Decision] = decide(task)
        self.book.settle_records(self.page, self.decisions)
        self.borrowed, self.loose = list(self.book.borrowed.values()), self.book.loose
        self.rivals: list[Notice] = []

    @cached_property
    def extraction(self) -> Extraction:
        extraction, document = self._built[0], self.page.document
        extraction.rekeyed = self.model.aliases.apply(extraction.objects)
        self.model.aliases.apply(extraction.rejected)
        extraction.ending = self._ending
        if extraction.ending == "cut" and extraction.objects:
            extraction.notices.append(Notice("cut short", "it ends inside an element, so records may be missing"))
        extraction.notices += (*self.wrappers.notices(extraction.wrappers), *self.book.notices, *self.rivals)
        if self.decoded.doubt:
            extraction.notices.insert(0, Notice("encoding", self.decoded.doubt))
        if not extraction.objects and (hint := document.why_empty()):
            extraction.notices.append(Notice("nothing found", hint))
        return extraction

    @property
    def broken(self) -> list[Notice]:
        """What the checks of its wrappers have found."""
        return [notice for notice in self.extraction.notices if notice.code == BROKEN_WRAPPER]

    def links(self) -> Iterator[tuple[str, Referrer | None]]:
        """The pages that go on with this one's list, and those of its records' details."""
        if self.extraction.objects and not self.referrer:
            yield from ((url, None) for url in self.page.document.next_pages())
            yield from self._built[1].detail_links()

    def built(self) -> Sequence[Kept]:
        """Each object with the record that it was made from."""
        return self._built[1].built

    def labelled_values(self) -> dict[str, Span]:
        """By label, those outside tables of records, whether or not the label is a term."""
        values = with_labels(self.tables.lines_outside((), pairs=True), self.model.index)
        return {value.label: value.span for value in values if value.label}

    def release(self) -> Extraction:
        """The extraction, with all else let go."""
        extraction = self.extraction
        self._task.release()
        vars(self).clear()
        return extraction

    @property
    def discarded(self) -> set[str]:
        return {decision.label for decision in self.decisions if decision.passed_over == DISCARDED}

    @property
    def merit(self) -> tuple[bool, bool, float]:
        """How well the model suits the page: whether it gives anything, whether by a rule, and how much."""
        won = [choice for decision in self.decisions for choice in decision.won]
        nearest = max((choice.support for one in self.decisions for choice in one.choices), default=0.0)
        given = sum(len(one.region.records) * sum(option.score for _, option in one.matches[0].chosen) for one in won)
        return bool(won), any(choice.rule or choice.wrapper for choice in won), given or nearest

    @cached_property
    def _ending(self) -> Ending | None:
        is_json = self.decoded.text.lstrip()[:1] in "[{"
        return None if is_json else ending_of(self.decoded.text, self.page.document.source)

    @cached_property
    def _built(self) -> tuple[Extraction, ExtractionBuilder]:
        page, locale = self.page, self.model.rules.locales.get(self.host, self.options.locale)
        is_broken_off = self._ending == "cut" and stops_in_text(self.decoded.text)
        around = Surroundings(
            locale,
            page.language,
            page.document.absolute,
            self.preset,
            page.years,
            Witness(partial(shown_texts, page)),
            sited=bool(self.host),
            is_cut=partial(breaks_off_in, tree=page.document.tree) if is_broken_off else None,
        )
        extraction = Extraction(self.html.name, self.decoded.encoding)
        builder = ExtractionBuilder(extraction, around, self._inherited)
        builder.gather(self.decisions)
        return extraction, builder


def analyse(
    html: Html, model: Model, options: Options, referrer: Referrer | None = None, prefiltered: bool = True
) -> Analysis:
    """Under the model, or the part of it that suits the page best."""
    decoded, parts = decoded_text(html, options), prepared(model)
    parts = [one for one in parts if referrer and referrer.entity in one.index.model.entities] or parts
    readers = (partial(Analysis, html, decoded, one, options, referrer, prefiltered) for one in parts)
    found = [with_harmless_rules(read) for read in readers]
    best = _best(found) if found[1:] else found[0]
    for other in (one for one in found if one is not best):
        read = {decision.label for decision in best.decisions if decision.won or decision.passed_over}
        for decision in (one for one in other.decisions if one.won and one.table and one.label not in read):
            message = (
                f"the page was read as {best.model.name}, but this fits {other.model.name}; load that with --model"
            )
            best.rivals.append(Notice("another model fits", message, decision.label))
    return best


def _best(found: Sequence[Analysis]) -> Analysis:
    """What one model discards is no reason to read the page with another."""
    gone = set[str]().union(*(one.discarded for one in found))
    giving = [one for one in found if any(each.won and each.label not in gone for each in one.decisions)]
    return max(giving or [one for one in found if one.discarded] or found, key=lambda one: one.merit)
