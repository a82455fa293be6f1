"""Apply a user's corrections to a repository: first those of the domain, then those of each table."""

from collections.abc import Sequence
from dataclasses import replace

from loader.analysis import analyse
from loader.errors import UsageError
from loader.options import Html, Options
from loader.rules import lookup
from loader.rules.corrections import (
    AddTerm,
    Correction,
    Files,
    LocaleIs,
    SameObject,
    TableCorrection,
    Taught,
)
from loader.rules.folder import RuleFolder
from loader.rules.layouts import RuleBuilder
from loader.rules.lessons import alias_lesson, site_lesson
from loader.rules.models import keep, kept_files, taught_model
from loader.rules.rule_files import put_aliases, put_sites
from loader.rules.session import Session
from loader.rules.tables import correct_tables, discarded_records, put_rule
from loader.rules.terms import add_terms
from loader.taught import Alias
from loader.values import check_locale
from loader.wrappers.aliases import comparable, key_parts, typed_key
from loader.wrappers.rulebook import Ruled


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
    if html and check:
        _report(session)
    return Taught(list(session.lessons.values()), session.notes)


def _kept_model(repository: RuleFolder, name: str | None, html: Html | None, options: Options) -> Files:
    kept = kept_files(repository, name)
    if len(kept) > 1:
        found = analyse(html, taught_model(repository, None), options, prefiltered=False) if html else None
        if not found or not (found.merit[2] or found.discarded):
            raise UsageError(f"the repository keeps several models; name one with --model: {', '.join(kept)}")
        return kept[found.model.name]
    return next(iter(kept.values()))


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
            put_rule(session, replace(RuleBuilder(now, decision, ()).rule(), locale=locale))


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


def _report(session: Session) -> None:
    page = session.page()
    extraction = page.extraction
    used = {one.rule.id for each in page.decisions for one in each.choices if isinstance(one, Ruled)}
    for lesson in session.lessons.values():
        if lesson.kind == "layout" and lesson.id not in used:
            session.notes.append(f"Rule {lesson.id} does not apply to this page; `ontoload explain` shows what does.")
    session.notes += (f"table {one.table}: {one.message}" for one in extraction.notices if one.code.startswith("rule"))
    dropped = f" Rules discard {discarded_records(page)} of its records." * bool(discarded_records(page))
    session.notes.append(
        f"The page now gives {len(extraction.objects)} objects and {len(extraction.rejects)} rejects.{dropped}"
    )
