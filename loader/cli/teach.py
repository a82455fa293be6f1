"""`teach`: its options as corrections, and what comes of them as text."""

import shlex
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from typing import Any, cast

from loader import Html, Source, UsageError
from loader.cli import FAILED_SOURCES
from loader.cli.arguments import DEFAULT_DB, TERMS
from loader.cli.console import Console, json_line, print_lines, say
from loader.cli.inputs import each_pair, model_of, options_of, pages_of, spelt
from loader.cli.preview import preview_json, preview_lines
from loader.tools import (
    AddTerm,
    ClassIs,
    Correction,
    Database,
    Discard,
    FieldIs,
    HeaderIs,
    LocaleIs,
    Repository,
    Restore,
    SameObject,
    Suggestion,
    Taught,
    read_examples,
    suggest,
)

_PARTS = "|"  # between the parts of a key; `\|` is the sign itself
_SHOWN = 40


def teach(given: Namespace) -> int:
    corrections = list(_corrections(given))
    jobs = [flag for flag in ("examples", "repair", "list", "remove", "suggest") if getattr(given, flag)]
    if len(jobs) + bool(corrections) > 1:
        raise UsageError("give one of --examples, --repair, --list, --remove, --suggest, or corrections")
    if given.dry_run and (given.list or given.suggest):
        raise UsageError("--dry-run goes with what changes the rules; --list and --suggest write nothing anyway")
    if given.suggest:
        return _suggest(given)
    if not given.rules:
        raise UsageError("give --rules DIR, the folder that keeps what is taught")
    if not (jobs or corrections or given.ontology or given.schema):
        raise UsageError("say what to teach, or give --list or --suggest. See `ontoload teach --help`.")
    repository = Repository(given.rules)
    if given.repair:
        return _repair(given, repository)
    if given.dry_run:
        return _dry_run(given, repository, corrections)
    if given.list:
        _print_lessons(repository.lessons(), "", given.json)
    elif given.remove:
        _print_lessons(repository.remove(given.remove), "removed ", given.json)
    elif given.examples:
        examples = read_examples(given.examples)
        return _report(repository.teach(examples, **_model_arguments(given), options=options_of(given)), given)
    else:
        source = pages_of(given) if given.sources else None
        taught = repository.teach(corrections, source=source, **_model_arguments(given), options=options_of(given))
        return _report(taught, given)
    return 0


def _report(taught: Taught, given: Namespace) -> int:
    verb = "would learn " if given.dry_run else "learnt " if taught.effect == "changes" else "kept "
    _print_lessons(taught.lessons, verb, given.json)
    for note in taught.notes:
        if given.json:
            say(note)
        else:
            print_lines([note])
    for problem in taught.problems:
        say(f"error: {problem}")
    return FAILED_SOURCES if taught.effect == "none" or taught.problems else 0


def _repair(given: Namespace, repository: Repository) -> int:
    with Console() as console:
        taught = repository.repair(
            given.db or DEFAULT_DB,
            pages_of(given) if given.sources or given.from_list else None,
            db_schema=given.db_schema,
            **_model_arguments(given),
            options=options_of(given),
            dry_run=given.dry_run,
            failed=console.failure,
        )
    return _report(taught, given) or (FAILED_SOURCES if console.failed else 0)


def _model_arguments(given: Namespace) -> dict[str, Any]:
    return {"ontology": given.ontology, "schema": given.schema, "name": given.model}


def _dry_run(given: Namespace, repository: Repository, corrections: list[Correction]) -> int:
    """Corrections that are about a page are about the first one named."""
    options, pages = options_of(given), pages_of(given) if given.sources or given.from_list else []
    source = pages.pop(0) if pages and any(map(_needs_page, corrections)) else None
    with Console() as console:
        over: Iterable[Source | Html] | None = pages or None
        if given.db:
            database = Database(given.db, db_schema=given.db_schema)
            if not database.sources():
                raise UsageError("no source is loaded in this database; check --db", database.name)
            over = chain(pages, (page.html for page in database.pages(options=options, failed=console.failure)))
        preview = repository.preview(
            read_examples(given.examples) if given.examples else corrections,
            remove=given.remove or (),
            source=source,
            over=over,
            **_model_arguments(given),
            options=options,
            failed=console.failure,
        )
    verb = "remove" if given.remove else "learn"
    print_lines([preview_json(preview)] if given.json else preview_lines(preview, verb))
    for problem in preview.problems:
        say(f"error: {problem}")
    return FAILED_SOURCES if console.failed or preview.problems or preview.effect == "none" else 0


def _needs_page(correction: Correction) -> bool:
    return correction.here_only if isinstance(correction, AddTerm) else not isinstance(correction, SameObject)


def _corrections(given: Namespace) -> Iterator[Correction]:
    if given.site is not None and not given.add_synonym:
        raise UsageError("--site goes with --add-synonym; other lessons hold on the site of their page")
    for kind in TERMS:
        pairs = each_pair(getattr(given, f"add_{kind}"), f"--add-{kind}", "CONCEPT=TEXT")
        here_only = given.here_only and kind == "synonym" and given.site is None
        yield from (AddTerm(cast(Any, kind), *pair, site=given.site, here_only=here_only) for pair in pairs)
    about_table = list(_of_table(given))
    if bool(about_table) != bool(given.table):
        what = "--field, --class, --discard, --restore or --header-row"
        raise UsageError(f"{what} and --table go together; `ontoload explain` names a page's tables")
    if given.everywhere and not any(getattr(one, "everywhere", False) for one in about_table):
        raise UsageError("--everywhere goes with --discard, --restore or --field FIELD=nothing")
    yield from about_table
    if given.site_locale:
        yield LocaleIs(given.site_locale)
    for same in given.same or ():
        yield SameObject(same[0], _split_key(same[1]), _split_key(same[2]))


def _of_table(given: Namespace) -> Iterator[Correction]:
    table, entity, row = given.table or "", getattr(given, "class"), given.header_row
    record = int(given.record) if given.record and given.record.isdecimal() else given.record and spelt(given.record)
    if given.discard and (given.restore or entity):
        raise UsageError("--discard cannot go with --restore or --class")
    if record is not None and not (given.discard or given.restore or entity):
        raise UsageError("--record goes with --class, --discard or --restore")
    if row is not None:
        if not (row.isdecimal() or row.lower() == "none"):
            raise UsageError(f"--header-row takes a row's number, from 0, or none; not {row!r}")
        yield HeaderIs(table, int(row) if row.isdecimal() else None)
    if given.restore:
        yield Restore(table, record=record, everywhere=given.everywhere)
    if given.discard:
        yield Discard(table, record=record, everywhere=given.everywhere)
    if entity:
        yield ClassIs(table, entity, record=record)
    for text in given.field or ():
        # A header may have an equals sign, and an attribute may not.
        field, _, attribute = (part.strip() for part in spelt(text).rpartition("="))
        if not (field and attribute):
            raise UsageError(f"--field takes FIELD=ATTRIBUTE or FIELD=nothing, not {text!r}")
        if attribute == "nothing":
            yield FieldIs(table, field, None, everywhere=given.everywhere)
        else:
            yield FieldIs(table, field, attribute, here_only=given.here_only)


def _split_key(text: str) -> list[str]:
    return [part.replace("\0", _PARTS).strip() for part in spelt(text).replace(f"\\{_PARTS}", "\0").split(_PARTS)]


def _suggest(given: Namespace) -> int:
    if not (given.sources or given.from_list or given.db):
        raise UsageError("--suggest needs pages to read, or --db to search for duplicates")
    model, found = model_of(given), []
    with Console() as console:
        if given.sources or given.from_list:
            found += suggest(pages_of(given), model, options=options_of(given), failed=console.failure)
    found += Database(given.db, db_schema=given.db_schema).duplicates(model) if given.db else []
    if given.json:
        print_lines(json_line(asdict(one) | {"correction": _flags(one)}) for one in found)
    else:
        print_lines(line for one in found[:_SHOWN] for line in _described(one))
        if len(found) > _SHOWN:
            print_lines([f"and {len(found) - _SHOWN} more; --json prints them all"])
        elif not found:
            print_lines(["There is nothing to suggest."])
    return FAILED_SOURCES if console.failed else 0


def _described(one: Suggestion) -> Iterator[str]:
    subject = one.text if one.kind == "duplicate" else repr(one.text) if one.text else "with no header"
    yield f"{one.count:>4}  {one.kind} {subject}{f' ({one.entity})' if one.entity else ''}: {one.reason}"
    if one.source:
        samples = f": {', '.join(map(repr, one.samples))}" if one.samples else ""
        yield f"      as in {one.source}, {'table ' * (one.table or '')[:1].isdigit()}{one.table}{samples}"
    if one.likely and one.kind != "duplicate":
        yield "      likely: " + ", ".join(f"{name} ({score:.2f})" for name, score in one.likely)
    if flags := _flags(one):
        yield f"      teach {shlex.join(flags)}"


def _flags(one: Suggestion) -> list[str] | None:
    said, place = one.correction, [one.source or "", "--table", one.table or ""]
    if isinstance(said, FieldIs):
        return [*place, "--field", f"{said.field}={said.attribute}"]
    if isinstance(said, ClassIs):
        return [*place, "--class", said.name]
    if isinstance(said, SameObject):
        keys = (_PARTS.join(part.replace(_PARTS, f"\\{_PARTS}") for part in key) for key in (said.key, said.same_as))
        return ["--same", said.name, *keys]
    return None


def _print_lessons(lessons: Iterable[Any], verb: str, as_json: bool) -> None:
    print_lines(json_line(one._asdict()) if as_json else f"{verb}{one.id}: {one.text}" for one in lessons)
