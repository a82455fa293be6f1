"""Apply a user's corrections to a repository: first those of the domain, then those of each table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from loader.errors import OntologyError, UsageError
from loader.match.aliasing import comparable, key_parts, typed_key
from loader.match.headings import read_heading
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.ruling import Ruled
from loader.match.slots import Slot
from loader.options import Html, Options
from loader.rules import naming
from loader.rules.corrections import (
    AddTerm,
    ClassIs,
    Correction,
    FieldIs,
    Files,
    Lesson,
    LocaleIs,
    SameObject,
    TableCorrection,
    Taught,
    TermKind,
)
from loader.rules.layouts import Lessoned
from loader.rules.listing import alias_lesson, layout_lesson, site_lesson
from loader.rules.models import keep, kept_files, overlaid, taught_model, with_rules
from loader.rules.overlay import add_term
from loader.rules.repository import Repository
from loader.rules.storing import layout_file, put_aliases, put_layout, put_sites, read_rules
from loader.taught import Alias, Layout
from loader.text import words
from loader.understanding import Prepared, Understanding, prepared, understand
from loader.values import FORMATS, bare_label, check_locale

_LONGEST_SYNONYM = 6  # words


def teach(
    repository: Repository,
    corrections: Sequence[Correction],
    html: Html | None,
    files: Files | None,
    model_name: str | None,
    options: Options,
) -> Taught:
    teacher = _Teacher(repository, files or _kept_model(repository, model_name, html, options), html, options)
    if files:
        teacher.learn(keep(repository, files, teacher.model))
    teacher.add_terms(one for one in corrections if isinstance(one, AddTerm))
    by_table: dict[str, list[TableCorrection]] = {}
    for one in corrections:
        if isinstance(one, TableCorrection):
            by_table.setdefault(str(one.table), []).append(one)
    teacher.correct(by_table)
    for one in corrections:
        if isinstance(one, LocaleIs):
            teacher.set_locale(one.locale)
        elif isinstance(one, SameObject):
            teacher.equate(one)
    if html:
        teacher.report()
    return Taught(list(teacher.lessons.values()), teacher.notes)


def _kept_model(repository: Repository, name: str | None, html: Html | None, options: Options) -> Files:
    kept = kept_files(repository, name)
    if len(kept) > 1:
        found = understand(html, taught_model(repository, None), options, screened=False) if html else None
        if not found or not found.merit[2]:
            raise UsageError(f"the repository keeps several models; name one with --model: {', '.join(kept)}")
        return kept[found.model.name]
    return next(iter(kept.values()))


class _Teacher:
    def __init__(self, repository: Repository, files: Files, html: Html | None, options: Options) -> None:
        self._repository, self._files, self._html, self._options = repository, files, html, options
        self.model = overlaid(repository, files)
        self.lessons: dict[str, Lesson] = {}
        self.notes: list[str] = []

    def learn(self, lesson: Lesson | None) -> None:
        self.lessons |= {lesson.id: lesson} if lesson else {}

    def add_terms(self, terms: Iterable[AddTerm]) -> None:
        for term in terms:
            text = term.text if term.kind == "pattern" else " ".join(term.text.split())
            if not (text and (term.kind == "pattern" or words(text))):
                raise UsageError(f"a {term.kind} needs a word or a figure, and {term.text!r} has none")
            if term.kind == "format" and (text := text.removeprefix("ol:")) not in FORMATS:
                raise UsageError(f"there is no format {text!r}; there are {', '.join(sorted(FORMATS))}")
            self._add_term(term.kind, naming.concept_named(term.concept, self._prepared().index, term.kind), text)

    def correct(self, by_table: dict[str, list[TableCorrection]]) -> None:
        """Tables are named as they were before any of these corrections, which may number lists anew."""
        page = self._page() if by_table else None
        synonyms: list[tuple[str, Slot, Profile]] = []
        for label, corrections in by_table.items():
            assert page is not None
            # A table's rule may bear on the next table, so tables are read afresh; lists keep their numbers.
            now = self._page() if label[:1].isdigit() and self.lessons else page
            decision = naming.table_named(label, now.decisions)
            if label == "page":
                corrections = self._labels_as_terms(now, corrections)
                now = self._page()
                decision = naming.table_named(label, now.decisions)
            if corrections and decision is None:
                raise UsageError("the page has no record of its own yet; first say what its labels are, with --field")
            if corrections and decision:
                lessoned = Lessoned(now, decision, corrections)
                self._put(lessoned.rule())
                synonyms += ((header, slot, lessoned.profile) for header, slot in lessoned.headers)
        for header, slot, profile in synonyms:
            self._add_synonym(header, slot, profile)

    def set_locale(self, locale: str) -> None:
        check_locale(locale)
        page = self._page()
        if host := page.page.document.host:
            put_sites(self._repository, {**read_rules(self._repository).locales, host: locale})
            self.learn(site_lesson(host, locale))
            return
        labels = [decision.label for decision in page.decisions if decision.won]
        if not labels:
            raise UsageError("the page names no site, and has no table that loads, so nothing can keep its locale")
        for label in labels:
            now = self._page()
            if decision := next((one for one in now.decisions if one.label == label and one.won), None):
                self._put(replace(Lessoned(now, decision, ()).rule(), locale=locale))

    def equate(self, same: SameObject) -> None:
        model = self._prepared()
        entity = naming.class_named(same.name, model.index).entity
        if not entity.key:
            raise UsageError(f"{entity.name} has no key, so its records never merge; give it one in the schema")
        parts = list(key_parts(entity, self.model))
        texts = [(one,) if isinstance(one, str) else tuple(map(str, one)) for one in (same.key, same.same_as)]
        key, target = (typed_key(one, parts) for one in texts)
        if comparable(key) == comparable(target):
            raise UsageError("those are one key already: keys match whatever their case, accents or spacing")
        if comparable(model.aliases.resolve(entity.name, target) or ()) == comparable(key):
            raise UsageError("those are one object already, the other way round; remove that lesson first")
        others = [
            one
            for one in read_rules(self._repository).aliases
            if one.concept != entity.meaning.iri or comparable(typed_key(one.key, parts)) != comparable(key)
        ]
        alias = Alias(entity.name, entity.meaning.iri, *texts)
        put_aliases(self._repository, [*others, alias])
        self.learn(alias_lesson(alias))

    def report(self) -> None:
        page = self._page()
        extraction = page.extraction
        used = {one.rule.id for each in page.decisions for one in each.choices if isinstance(one, Ruled)}
        for lesson in self.lessons.values():
            if lesson.kind == "layout" and lesson.id not in used:
                self.notes.append(f"Rule {lesson.id} does not apply to this page; `ontoload explain` shows what does.")
        self.notes += (f"table {one.table}: {one.message}" for one in extraction.notices if one.code.startswith("rule"))
        self.notes.append(
            f"The page now gives {len(extraction.objects)} objects and {len(extraction.rejects)} rejects."
        )

    def _prepared(self) -> Prepared:
        return prepared(with_rules({"": self.model}, read_rules(self._repository)))[0]

    def _page(self) -> Understanding:
        if self._html is None:
            raise UsageError("name the page that the correction is about")
        model = with_rules({"": self.model}, read_rules(self._repository))
        return understand(self._html, model, self._options, screened=False)

    def _put(self, rule: Layout) -> None:
        if rule.action == "discard" and rule.needs == "title":
            rule = self._generalised(rule)
        pinned = any(one.attribute is not None for one in rule.fields)
        stored = self._repository.has(layout_file(rule.id))
        if stored and rule.action == "read" and not (pinned or rule.records or rule.locale or rule.header != "found"):
            self._repository.drop(layout_file(rule.id))
            self.lessons.pop(rule.id, None)
            self.notes.append(f"Rule {rule.id} had nothing left to say, and was removed.")
        else:
            put_layout(self._repository, rule)
            self.learn(layout_lesson(rule))

    def _generalised(self, rule: Layout) -> Layout:
        """Discarding "Bars of Rocha" and then "Bars of Salto" discards the bars of any place."""
        headers = [words(one.header) for one in rule.fields]
        for old in read_rules(self._repository).layouts:
            alike = (old.action, old.needs, old.concept) == (rule.action, rule.needs, rule.concept)
            shared = tuple(word for word in old.title if word in rule.title)
            # What they share must lead both titles: a place that they have in common says nothing of the kind.
            leads = shared and shared[0] == old.title[0] == rule.title[0] and old.id != rule.id
            if alike and leads and any(headers) and headers == [words(one.header) for one in old.fields]:
                return replace(old, title=shared)
        return rule

    def _labels_as_terms(self, page: Understanding, corrections: list[TableCorrection]) -> list[TableCorrection]:
        """A label that is no term has no field on a single-record page, so only the ontology can learn it."""
        index = page.model.index
        labels = {words(one.label): one.label for one in page.page.fragments(()) if one.label}
        grids = [fit.grid for one in page.decisions if one.label == "page" for each in one.choices for fit in each.fits]
        said = [naming.class_named(one.name, index) for one in corrections if isinstance(one, ClassIs)]
        left = []
        for one in corrections:
            label = labels.get(words(str(one.field))) if isinstance(one, FieldIs) else None
            if not (isinstance(one, FieldIs) and label) or any(
                naming.field_named(label, grid) is not None for grid in grids[:1]
            ):
                left.append(one)
            elif one.attribute and one.here_only:
                raise UsageError(f"the label {label!r} can only be learnt as a synonym; leave out --here-only")
            elif one.attribute:
                name = f"{said[-1].entity.name}.{one.attribute}" if said else one.attribute
                self._add_term("synonym", naming.concept_named(name, index, "synonym"), label)
        return left

    def _add_synonym(self, header: str, slot: Slot, profile: Profile) -> None:
        """A header that means nothing yet holds for the whole domain. One that is a term means it only here."""
        index, text = self._prepared().index, bare_label(header)
        concept = naming.concept_of_slot(slot, profile, index, "synonym")
        if concept and _may_be_synonym(text, index) and ":" in concept.iri:
            self._add_term("synonym", concept, text)

    def _add_term(self, kind: TermKind, concept: naming.Concept, text: str) -> None:
        if ":" not in concept.iri or concept.iri.startswith(("_:", "data:")):
            raise UsageError(f"{concept.name} has no full IRI to add a {kind} to; give it one in the ontology")
        before = self.model.fingerprint
        lesson = add_term(self._repository, kind, concept.iri, text, concept.name, concept.home)
        try:
            self.model = overlaid(self._repository, self._files)
        except OntologyError as error:
            raise UsageError(f"that {kind} cannot be added: {error.message}") from None
        self.learn(lesson)
        if self.model.fingerprint == before:
            self.notes.append(f"The model had {lesson.text} already.")


def _may_be_synonym(text: str, index: Index) -> bool:
    said = words(text)
    plain = all(word.isalpha() for word in said) and (len("".join(said)) > 2 or not text.isascii())
    return (
        plain
        and 0 < len(said) <= _LONGEST_SYNONYM
        and not read_heading((text,), index).known
        and not index.is_value(text)
    )
