"""Apply a user's corrections to a repository: first those of the domain, then those of each table."""

from collections.abc import Sequence
from dataclasses import replace

from loader.analysis import analyse
from loader.errors import UsageError
from loader.lessons.aliases import comparable, key_parts, typed_key
from loader.options import Files, Html, Options
from loader.rules import lookup
from loader.rules.by_example import ByExample, Open
from loader.rules.corrections import (
    AddTerm,
    Correction,
    Effect,
    Lesson,
    LocaleIs,
    SameObject,
    TableCorrection,
    Taught,
)
from loader.rules.effects import KNOWN, effect_on_page, page_notes
from loader.rules.examples import Example
from loader.rules.folder import RuleFolder
from loader.rules.layouts import RuleBuilder
from loader.rules.lessons import alias_lesson, lessons, site_lesson
from loader.rules.models import keep, kept_files, overlaid, taught_model
from loader.rules.rule_files import put_aliases, put_sites
from loader.rules.session import Session
from loader.rules.tables import correct_tables
from loader.rules.terms import add_terms
from loader.taught import Alias
from loader.values import check_locale


def teach(
    repository: RuleFolder,
    corrections: Sequence[Correction],
    html: Html | None,
    files: Files | None,
    model_name: str | None,
    options: Options,
    check: bool,
) -> Taught:
    session = Session(repository, files or _kept_model(repository, model_name, html, options), html, options)
    before = session.page() if html and check and corrections else None
    held = lessons(repository)
    if files:
        session.learn(keep(repository, files, session.model))
    add_terms(session, (one for one in corrections if isinstance(one, AddTerm)))
    by_table: dict[str, list[TableCorrection]] = {}
    for one in corrections:
        if isinstance(one, TableCorrection):
            by_table.setdefault(str(one.table), []).append(one)
    correct_tables(session, by_table)
    for one in corrections:
        if isinstance(one, LocaleIs):
            _set_locale(session, one.locale)
        elif isinstance(one, SameObject):
            _equate(session, one)
    changed = repository.changed()
    new = [one for one in session.lessons.values() if _is_new(one, held, changed)]
    effect: Effect = "changes" if changed else "known"
    if new and all(one.id in session.redundant for one in new):
        effect = "confirms"
    notes = [] if changed else [KNOWN]
    if before:
        # One for every site may be outranked here by the site's own.
        written = [one.id for one in session.rules().layouts if one.id in session.lessons and not one.everywhere]
        is_new = any(not name.startswith("models/") for name in changed)
        effect, notes = effect_on_page(corrections, before, session.page(), written, is_new)
    notes += page_notes(session.page()) if html and check else []
    return Taught(new, [*session.notes, *notes], effect)


def teach_examples(
    repository: RuleFolder, examples: Sequence[Example], files: Files | None, model_name: str | None, open_source: Open
) -> Taught:
    session = Session(repository, files or model_with(repository, model_name, examples[0].name), None, Options())
    if files:
        session.learn(keep(repository, files, session.model))
    return ByExample(session, open_source).teach(examples)


def model_with(repository: RuleFolder, name: str | None, entity: str) -> Files:
    """The kept model of that name, else the one that has the class."""
    kept = kept_files(repository, name)
    having = [one for one in kept.values() if len(kept) == 1 or entity in overlaid(repository, one).entities]
    if len(having) != 1:
        raise _several_models(kept)
    return having[0]


def _is_new(lesson: Lesson, held: Sequence[Lesson], changed: Sequence[str]) -> bool:
    """A rule or a model may change in ways that its lesson's text does not tell."""
    return lesson not in held or lesson.kind == "model" or (lesson.kind == "layout" and lesson.file in changed)


def _kept_model(repository: RuleFolder, name: str | None, html: Html | None, options: Options) -> Files:
    kept = kept_files(repository, name)
    if len(kept) > 1:
        found = analyse(html, taught_model(repository, None), options, prefiltered=False) if html else None
        if not found or not (found.merit[2] or found.discarded):
            raise _several_models(kept)
        return kept[found.model.name]
    return next(iter(kept.values()))


def _several_models(kept: dict[str, Files]) -> UsageError:
    return UsageError(f"the repository keeps several models; name one with --model: {', '.join(kept)}")


def _set_locale(session: Session, locale: str) -> None:
    check_locale(locale)
    page = session.page()
    if host := page.page.document.host:
        put_sites(session.repository, {**session.rules().locales, host: locale})
        session.learn(site_lesson(host, locale))
        return
    labels = [decision.label for decision in page.decisions if decision.won]
    if not labels:
        raise UsageError("the page names no site, and has no table that loads, so nothing can keep its locale")
    for label in labels:
        now = session.page()
        if decision := next((one for one in now.decisions if one.label == label and one.won), None):
            session.put_rule(replace(RuleBuilder(now, decision, (), session.home()).rule(), locale=locale))


def _equate(session: Session, same: SameObject) -> None:
    model = session.prepared()
    entity = lookup.class_named(same.name, model.index).entity
    if not entity.key:
        raise UsageError(f"{entity.name} has no key, so its records never merge; give it one in the schema")
    parts = list(key_parts(entity, session.model))
    texts = [(one,) if isinstance(one, str) else tuple(map(str, one)) for one in (same.key, same.same_as)]
    key, target = (typed_key(one, parts) for one in texts)
    if comparable(key) == comparable(target):
        raise UsageError("those are one key already: keys match whatever their case, accents or spacing")
    if comparable(model.aliases.resolve(entity.name, target) or ()) == comparable(key):
        raise UsageError("those are one object already, the other way round; remove that lesson first")
    others = [
        one
        for one in session.rules().aliases
        if one.concept != entity.meaning.iri or comparable(typed_key(one.key, parts)) != comparable(key)
    ]
    alias = Alias(entity.name, entity.meaning.iri, *texts)
    put_aliases(session.repository, [*others, alias])
    session.learn(alias_lesson(alias))
