"""Apply a user's corrections to a repository: first those of the domain, then those of each table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from loader.errors import OntologyError, UsageError
from loader.match.aliasing import comparable, key_parts, typed_key
from loader.match.decisions import DISCARDED, Decision, lines_covered
from loader.match.headings import read_heading
from loader.match.index import Index
from loader.match.looks import lead_of
from loader.match.profile import Profile
from loader.match.ruling import Ruled
from loader.match.slots import Slot
from loader.options import Html, Options
from loader.rules import naming
from loader.rules.corrections import (
    AddTerm,
    ClassIs,
    Correction,
    Discard,
    FieldIs,
    Files,
    HeaderIs,
    Lesson,
    LocaleIs,
    Restore,
    SameObject,
    TableCorrection,
    Taught,
    TermKind,
)
from loader.rules.layouts import Lessoned, grids_of
from loader.rules.listing import alias_lesson, layout_lesson, site_lesson
from loader.rules.models import keep, kept_files, overlaid, taught_model, with_rules
from loader.rules.overlay import add_term, remove_term, taught_synonym
from loader.rules.repository import Repository
from loader.rules.storing import layout_file, put_aliases, put_layout, put_sites, read_rules
from loader.taught import Alias, Layout
from loader.text import words
from loader.understanding import Prepared, Understanding, prepared, understand
from loader.values import FORMATS, bare_label, check_locale

_LONGEST_SYNONYM = 6  # words

Found = tuple[Understanding, Decision | None]


def teach(
    repository: Repository,
    corrections: Sequence[Correction],
    html: Html | None,
    files: Files | None,
    model_name: str | None,
    options: Options,
    check: bool,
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
    if html and check:
        teacher.report()
    return Taught(list(teacher.lessons.values()), teacher.notes)


def _kept_model(repository: Repository, name: str | None, html: Html | None, options: Options) -> Files:
    kept = kept_files(repository, name)
    if len(kept) > 1:
        found = understand(html, taught_model(repository, None), options, screened=False) if html else None
        if not found or not (found.merit[2] or found.discarded):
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
        first = self._page() if by_table else None
        synonyms: list[tuple[str, Slot, Profile]] = []
        for label, corrections in by_table.items():
            assert first is not None
            named = naming.table_named(label, first.decisions)
            if named and named.read_with and not _speak_of_columns(corrections, first, named):
                raise UsageError(f"table {label} is read as a part of {named.read_with}; give that as --table")
            find = partial(self._found_again, label, named)
            corrections = self._labels_as_terms(find, self._undiscarded(find, corrections))
            for step in _steps(corrections):
                page, decision = find()
                if decision is None:
                    raise UsageError(
                        "the page has no record of its own yet; first say what its labels are, with --field"
                    )
                lessoned = Lessoned(page, decision, step)
                self._put(lessoned.rule())
                if any(isinstance(one, FieldIs | HeaderIs) for one in step) and _dropped(self._page()) < _dropped(page):
                    self.notes.append("A record that was discarded now reads otherwise, and loads; discard it again.")
                for header, slot in lessoned.withdrawn:
                    self._withdraw_synonym(header, slot, lessoned.profile)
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
        dropped = f" Rules discard {_dropped(page)} of its records." * bool(_dropped(page))
        self.notes.append(
            f"The page now gives {len(extraction.objects)} objects and {len(extraction.rejects)} rejects.{dropped}"
        )

    def _prepared(self) -> Prepared:
        return prepared(with_rules({"": self.model}, read_rules(self._repository)))[0]

    def _page(self) -> Understanding:
        if self._html is None:
            raise UsageError("name the page that the correction is about")
        model = with_rules({"": self.model}, read_rules(self._repository))
        return understand(self._html, model, self._options, screened=False)

    def _found_again(self, label: str, named: Decision | None) -> Found:
        """As the page now reads. A list is known by its lines, since its number may have changed."""
        page = self._page()
        if named and named.kind == "cards":
            lists = (one for one in page.decisions if one.kind == "cards")
            lines = lines_covered(named.choices[0])
            label = next((one.label for one in lists if lines & lines_covered(one.choices[0])), f"{label} any more")
        return page, naming.table_named(label, page.decisions)

    def _undiscarded(self, find: Callable[[], Found], corrections: list[TableCorrection]) -> list[TableCorrection]:
        """Take away the rules that discard the table, and return what is left to do."""
        whole = [one for one in corrections if isinstance(one, Discard | Restore | ClassIs) and one.record is None]
        decision, restored = find()[1], False
        while decision and decision.passed_over == DISCARDED:
            rule = next(one.rule for one in decision.choices if isinstance(one, Ruled) and not one.fits)
            if all(isinstance(one, Discard) for one in whole):
                if whole == corrections:
                    self.notes.append(f"Rule {rule.id} discards it already.")
                    return []
                raise UsageError(f"rule {rule.id} discards table {decision.label}; add --restore")
            self._drop(rule)
            decision, restored = find()[1], True
        undone: list[TableCorrection] = [one for one in whole[:-1] if isinstance(one, Discard) and one != whole[-1]]
        undone += (one for one in whole if restored and isinstance(one, Restore))
        return [one for one in corrections if one not in undone]

    def _put(self, rule: Layout) -> None:
        if rule.titles:
            rule = self._generalised(rule)
        pinned = any(one.attribute is not None for one in rule.fields)
        stored = self._repository.has(layout_file(rule.id))
        if stored and rule.action == "read" and not (pinned or rule.records or rule.locale or rule.header != "found"):
            self._drop(rule)
        else:
            put_layout(self._repository, rule)
            self.learn(layout_lesson(rule))

    def _drop(self, rule: Layout) -> None:
        self._repository.drop(layout_file(rule.id))
        self.lessons.pop(rule.id, None)
        self.notes.append(f"Rule {rule.id} was removed: {layout_lesson(rule).text}")

    def _generalised(self, rule: Layout) -> Layout:
        """Discarding "Bars of Rocha" and then "Bars of Salto" discards the bars of any place."""
        headers = [words(one.header) for one in rule.fields]
        for old in read_rules(self._repository).layouts:
            alike = old.concept == rule.concept and headers == [words(one.header) for one in old.fields]
            if alike and any(headers) and old.titles and lead_of(titles := (*old.titles, *rule.titles)):
                return replace(old, titles=titles)
        return rule

    def _labels_as_terms(self, find: Callable[[], Found], corrections: list[TableCorrection]) -> list[TableCorrection]:
        """A label that is no term may have no field, as on a single-record page. Only the ontology can learn it."""
        page, decision = find()
        has_fields = decision and (decision.kind == "cards" or (decision.table and decision.won))
        if has_fields or any(isinstance(one, HeaderIs) for one in corrections):
            return corrections
        table, index = decision.table if decision else None, page.model.index
        grids = [grid for _, grid in grids_of(page, decision)] if decision else []
        if table:
            texts = [text for row in table.shown for text in row.texts if any(map(str.isalpha, text))]
        else:
            texts, grids = [one.label for one in page.page.fragments(()) if one.label], grids[:1]
        labels = {words(text): bare_label(text) for text in texts}
        said = [naming.class_named(one.name, index) for one in corrections if isinstance(one, ClassIs)]
        named = {
            one: label
            for one in corrections
            if isinstance(one, FieldIs) and (label := labels.get(words(str(one.field))))
        }
        learnt = [one for one in named if all(naming.field_named(one.field, grid) is None for grid in grids)]
        if table and learnt:  # the first label down its side may pass for a header
            learnt += (one for one, label in named.items() if one not in learnt and not index.is_label(label))
        for one in learnt:
            if one.attribute and one.here_only:
                raise UsageError(f"the label {named[one]!r} can only be learnt as a synonym; leave out --here-only")
            if one.attribute:
                name = f"{said[-1].entity.name}.{one.attribute}" if said else one.attribute
                self._add_term("synonym", naming.concept_named(name, index, "synonym"), named[one])
        # Where the table is still read as one, it must now have those fields: the text may have been a value.
        if table and learnt and not any(one.label == table.label and one.read_with for one in self._page().decisions):
            return corrections
        return [one for one in corrections if one not in learnt]

    def _withdraw_synonym(self, header: str, slot: Slot, profile: Profile) -> None:
        """What a header was taught to be goes from the ontology too, once no rule says so."""
        looks = (look for rule in read_rules(self._repository).layouts for look in rule.fields)
        concept = naming.concept_of_slot(slot, profile, self._prepared().index, "synonym")
        if not concept or any((look.header, look.attribute) == (header, slot.name) for look in looks):
            return
        if lesson := taught_synonym(self._repository, concept.iri, bare_label(header)):
            remove_term(self._repository, lesson)
            self.model = overlaid(self._repository, self._files)
            self.notes.append(f"Lesson {lesson.id} was removed: {lesson.text}")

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


def _speak_of_columns(corrections: Sequence[TableCorrection], page: Understanding, decision: Decision) -> bool:
    """Whether they say that a table has a header and records of its own, though its cells went to another record."""
    fields = [one.field for one in corrections if isinstance(one, FieldIs)]
    headed = (grid for _, grid in grids_of(page, decision) if fields and any(one.header for one in grid.fields))
    return any(isinstance(one, HeaderIs) for one in corrections) or any(
        all(naming.field_named(name, grid) is not None for name in fields) for grid in headed
    )


def _dropped(page: Understanding) -> int:
    return page.extraction.tally.rows_skipped[DISCARDED]


def _steps(corrections: Sequence[TableCorrection]) -> list[list[TableCorrection]]:
    """First what says how the table is read, then each record, which may be of any block, and last its discard."""
    of_records = [one for one in corrections if getattr(one, "record", None) is not None]
    discards: list[TableCorrection] = [one for one in corrections if isinstance(one, Discard) and one.record is None]
    reading = [one for one in corrections if one not in (*of_records, *discards)]
    return list(filter(None, (reading, *([one] for one in of_records), discards[:1])))


def _may_be_synonym(text: str, index: Index) -> bool:
    said = words(text)
    plain = all(word.isalpha() for word in said) and (len("".join(said)) > 2 or not text.isascii())
    return (
        plain
        and 0 < len(said) <= _LONGEST_SYNONYM
        and not read_heading((text,), index).known
        and not index.is_value(text)
    )
