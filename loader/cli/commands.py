"""Each command reads its options, calls the library and prints. It returns its exit code."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from typing import Any

from loader import api, export, store
from loader.cli import FAILED_SOURCES, INTERRUPTED, views
from loader.cli.console import Console, say
from loader.errors import DatabaseError, OntologyError, UsageError
from loader.model import Model
from loader.objects import Notice, SemanticObject
from loader.ontology import read_ontology
from loader.options import Follow, Options, Policy
from loader.run.summary import Report, Summary
from loader.schema import bind, describe, read_schema
from loader.sources import Failure, FetchOptions, Source, expand, parse_header, read_list

_SUSPECTS = "Look at disjoint classes, cardinalities, domains and ranges; Protégé can explain the contradiction."


def load(given: Namespace) -> int:
    sources, options, model = _sources(given), _options(given), _model(given)
    policy = Policy(**{field.name: getattr(given, field.name) for field in fields(Policy)})
    outcomes: Counter[str] = Counter()

    def report(one: Report) -> None:
        outcomes[one.outcome] += 1
        console.warn(one.source, one.notices)
        if one.failure:
            console.fail(one.source, one.failure)
        if one.outcome != "withdrawn":
            console.advance()

    try:
        with Console(verbose=given.verbose, total=len(expand(sources)) if sys.stderr.isatty() else None) as console:
            counts = api.load(sources, model, given.db, options, policy, report).as_dict()
    except (DatabaseError, KeyboardInterrupt) as error:
        interrupted = isinstance(error, KeyboardInterrupt)
        if given.dry_run or not (interrupted or outcomes["loaded"]):
            raise
        say(f"error: {'interrupted.' if interrupted else error}")
        say("Each source is stored whole or not at all. Run the same command again to load the rest.")
        return INTERRUPTED if interrupted else FAILED_SOURCES
    for line in views.nothing_matched(counts):
        say(line)
    with suppress(BrokenPipeError):  # the exit code still tells whether a source failed
        _print([_json(counts)] if given.json else views.summary(counts))
    return FAILED_SOURCES if console.failed else 0


def extract(given: Namespace) -> int:
    sources, options, model = _sources(given), _options(given), _model(given)
    pages, summary = api.read_pages(sources, model, options), Summary()

    def objects() -> Iterator[tuple[str, SemanticObject]]:
        for page in pages:
            if isinstance(page, Failure):
                console.fail(page.shown, page.message)
                continue
            rejects = (Notice("reject", f"rejected {one.raw[:80]!r}: {one.reason}", one.table) for one in page.rejects)
            console.warn(page.source, (*page.notices, *rejects))
            if given.strict and page.rejects:
                console.fail(page.source, "it has rejects, which --strict does not allow")
            else:
                summary.count(Report(page.source, "loaded"), page)
                yield from ((page.source, found) for found in page.objects)

    with Console(verbose=given.verbose) as console:
        export.write(objects(), model, given.format, sys.stdout)
    for line in views.nothing_matched(summary.as_dict()):
        say(line)
    return FAILED_SOURCES if console.failed else 0


def tables(given: Namespace) -> int:
    return _print_pages(api.tables(_sources(given), _options(given)), views.tables, given.json)


def explain(given: Namespace) -> int:
    sources, options = _sources(given), _options(given)
    return _print_pages(api.explain(sources, _model(given), options), views.explanation, given.json)


def check(given: Namespace) -> int:
    _require(given, "ontology", *(["schema"] if given.ddl or given.diagram is not None else []))
    vocabulary = read_ontology(given.ontology)
    model = bind(read_schema(given.schema), vocabulary) if given.schema else None
    for warning in dict.fromkeys((*vocabulary.warnings, *(model.warnings if model else ()))):
        say(f"warning: {warning}")
    statements = store.ddl(model, store.dialect_of(given.db)) if model else ""
    counts = f"The ontology has {len(vocabulary.classes)} classes and {len(vocabulary.properties)} properties."
    _print([statements.rstrip()] if given.ddl else [counts, *(["", describe(model).rstrip()] if model else [])])
    if model and given.diagram is not None:
        api.draw(model, given.diagram)
    if given.reason:
        _reason(given)
    return 0


def _reason(given: Namespace) -> None:
    found = api.reason(given.ontology)
    if not found.consistent:
        raise OntologyError(f"the ontology is inconsistent: its statements cannot all be true. {_SUSPECTS}")
    # As comments, so that what --ddl prints is still SQL.
    _print(f"-- {line}".rstrip() if given.ddl else line for line in views.inferences(found.subclasses))
    if found.unsatisfiable:
        classes = ", ".join(f"<{iri}>" for iri in found.unsatisfiable)
        raise OntologyError(f"these classes are unsatisfiable, so they can have no member: {classes}. {_SUSPECTS}")


def query(given: Namespace) -> int:
    sql = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if given.sql == "-" else given.sql
    with store.query(given.db, sql, db_schema=given.db_schema) as result:
        export.write_rows(result.columns, result.rows, given.format, sys.stdout)
    return 0


def forget(given: Namespace) -> int:
    which = {"snapshot": given.snapshot, "all_snapshots": given.all_snapshots}
    forgotten = api.forget(given.sources, given.db, db_schema=given.db_schema, dry_run=given.dry_run, **which)
    _print(f"forgot {name}{f' (snapshot {snapshot})' if snapshot else ''}" for name, snapshot in forgotten.sources)
    _print(views.changes({table: counts._asdict() for table, counts in forgotten.changes.items()}, given.dry_run))
    return 0


def migrate(given: Namespace) -> int:
    renames = _pairs(given.rename, "--rename", "OLD=NEW")
    how = {"apply": given.apply, "allow_loss": given.allow_data_loss, "db_schema": given.db_schema}
    migration = api.migrate(_model(given), given.db, renames=renames, drop=given.drop or (), **how)
    if not migration.steps:
        _print(["The database already fits the schema."])
        return 0
    _print([*(f"- {step}" for step in migration.steps), "", *(f"{statement};" for statement in migration.sql), ""])
    flags = "--apply --allow-data-loss" if migration.loses_data else "--apply"
    _print(["Done." if migration.applied else f"Nothing was changed. To carry this out, add {flags}."])
    return 0


def _require(given: Namespace, *names: str) -> None:
    if missing := [f"--{name}" for name in names if not getattr(given, name)]:
        raise UsageError(f"give {' and '.join(missing)}: a file, or the name of a bundled one such as hotels")


def _model(given: Namespace) -> Model:
    _require(given, "ontology", "schema")
    model = api.read_model(given.ontology, given.schema)
    for warning in model.warnings:
        say(f"warning: {warning}")
    return model


def _sources(given: Namespace) -> list[Source]:
    sources = [*map(Source, given.sources), *(read_list(given.from_list) if given.from_list else ())]
    if not sources:
        raise UsageError("name a source: a file, a folder, a glob, a URL, - for standard input, or --from-list FILE")
    return sources


def _options(given: Namespace) -> Options:
    fetch = FetchOptions(
        timeout=given.timeout,
        retries=given.retries,
        delay=given.delay,
        max_bytes=int(min(1e9, max(0.0, given.max_size)) * 1_000_000),
        headers=dict(map(parse_header, given.header or ())),
        robots=not given.ignore_robots,
    )
    return Options(
        locale=given.locale,
        encoding=given.encoding,
        parser=given.parser,
        values=_pairs(getattr(given, "set", None), "--set", "ATTRIBUTE=VALUE"),
        jobs=given.jobs,
        follow=Follow(given.max_depth, given.max_pages) if getattr(given, "follow", False) else None,
        fetch=fetch,
    )


def _pairs(texts: Iterable[str] | None, option: str, form: str) -> dict[str, str]:
    pairs = {}
    for text in texts or ():
        # In an ASCII locale, the other letters of an argument arrive as escaped bytes.
        spelt = text.encode(errors="surrogateescape").decode(errors="replace")
        name, _, value = (part.strip() for part in spelt.partition("="))
        if not name or not value:
            raise UsageError(f"{option} takes {form}, not {text!r}")
        pairs[name] = value
    return pairs


def _print_pages(
    pages: Iterable[dict[str, Any] | Failure], view: Callable[[views.Data], Iterable[str]], as_json: bool
) -> int:
    with Console(verbose=True) as console:
        for number, page in enumerate(pages):
            if isinstance(page, Failure):
                console.fail(page.shown, page.message)
                continue
            _print([_json(page)] if as_json else [*[""] * (number > 0), *view(page)])
            console.warn(page["source"], () if as_json else (Notice(**warning) for warning in page["warnings"]))
    return FAILED_SOURCES if console.failed else 0


def _json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(data)


def _print(lines: Iterable[str]) -> None:
    for text in lines:
        print("\n".join(map(export.printable, text.split("\n"))))
