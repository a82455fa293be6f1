"""Each command reads its options, calls the library and prints. It returns its exit code."""

import shlex
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import partial

import loader
from loader import OntoloadError, OntologyError, UsageError, tools
from loader.cli import FAILED_SOURCES, INTERRUPTED, reports
from loader.cli.console import Console, json_line, print_lines, say
from loader.cli.inputs import (
    check_model_name,
    model_of,
    ontologies_of,
    options_of,
    pages_of,
    pairs,
    require,
    sources_of,
    spelt,
)
from loader.objects import BROKEN_WRAPPER, Notice
from loader.ontology import read_ontology, reason_about
from loader.schema import describe
from loader.sources import expand
from loader.textfile import decode

_SUSPECTS = "Look at disjoint classes, cardinalities, domains and ranges; Protégé can explain the contradiction."


def load(given: Namespace) -> int:
    sources, options, model = sources_of(given), options_of(given), model_of(given)
    policy = loader.Policy(**{field.name: getattr(given, field.name) for field in fields(loader.Policy)})
    outcomes: Counter[str] = Counter()

    def report(one: loader.Report) -> None:
        outcomes[one.outcome] += 1
        console.warn(one.source, one.notices)
        if one.failure:
            console.fail(one.source, one.failure)
        if one.outcome != "withdrawn":
            console.advance()

    try:
        with Console(verbose=given.verbose, total=len(expand(sources)) if sys.stderr.isatty() else None) as console:
            counts = loader.load(
                sources, model, given.db, db_schema=given.db_schema, options=options, policy=policy, report=report
            ).as_dict()
    except (OntoloadError, KeyboardInterrupt) as error:
        interrupted = isinstance(error, KeyboardInterrupt)
        if given.dry_run or not (interrupted or outcomes["loaded"]):
            raise
        say(f"error: {'interrupted.' if interrupted else error}")
        say("Each source is stored whole or not at all. Run the same command again to load the rest.")
        return INTERRUPTED if interrupted else FAILED_SOURCES
    for line in reports.nothing_matched(counts, given.sources):
        say(line)
    with suppress(BrokenPipeError):  # the exit code still tells whether a source failed
        print_lines([json_line(counts)] if given.json else reports.summary(counts, given.verbose))
    return FAILED_SOURCES if console.failed or counts["degraded"] else 0


def extract(given: Namespace) -> int:
    sources, options, model = pages_of(given), options_of(given), model_of(given)
    summary = loader.Summary()

    def pages() -> Iterator[tools.Extraction]:
        for page in read:
            rejects = (Notice("reject", f"rejected {one.raw[:80]!r}: {one.reason}", one.table) for one in page.rejects)
            console.warn(page.source, (*page.notices, *rejects))
            if any(notice.code == BROKEN_WRAPPER for notice in page.notices):
                console.fail(page.source, "its wrapper no longer fits, so only what still reads is printed")
            if given.strict and page.rejects:
                console.fail(page.source, "it has rejects, which --strict does not allow")
            else:
                summary.count(loader.Report(page.source, "loaded"), page)
                yield page

    with Console(verbose=given.verbose) as console:
        read = tools.read_pages(sources, model, options=options, failed=console.failure)
        tools.write_objects(pages(), model, given.format, sys.stdout)
    for line in reports.nothing_matched(counts := summary.as_dict(), given.sources):
        say(line)
    for line in reports.empty_sources(counts):
        say(f"warning: {line}")
    if given.verbose and (lines := list(reports.empty_attributes(counts, verbose=True))):
        say("warning: " + "\n".join(lines))
    return FAILED_SOURCES if console.failed else 0


def tables(given: Namespace) -> int:
    read = partial(loader.tables, pages_of(given), options=options_of(given), rules=given.rules)
    return _print_pages(read, reports.tables, given.json)


def explain(given: Namespace) -> int:
    sources, options = pages_of(given), options_of(given)
    return _print_pages(
        partial(loader.explain, sources, model_of(given), options=options), reports.explanation, given.json
    )


def check(given: Namespace) -> int:
    check_model_name(given)
    if given.rules and not (given.ontology or given.schema):
        kept, *others = tools.Repository(given.rules).models(name=given.model)
        if others:
            raise UsageError("the repository keeps several models; name one with --model. `teach --list` shows them")
        given.ontology, given.schema = kept.ontology, kept.schema
    if given.ddl or given.diagram is not None or not (given.ontology or given.reason):
        require(given, "schema")
    if given.reason:
        require(given, "ontology")
    given.ontology = ontologies_of(given)
    vocabulary = read_ontology(given.ontology) if given.ontology else None
    model = loader.read_model(given.ontology, given.schema, rules=given.rules) if given.schema else None
    for warning in dict.fromkeys((*(vocabulary.warnings if vocabulary else ()), *(model.warnings if model else ()))):
        say(f"warning: {warning}")
    statements = tools.Database(given.db).ddl(model) if model else ""
    if vocabulary:
        classes, properties = len(vocabulary.classes), len(vocabulary.properties)
        counts = (
            f"The ontology has {classes} {'class' if classes == 1 else 'classes'} "
            f"and {properties} {'property' if properties == 1 else 'properties'}."
        )
    else:
        counts = "With no ontology, each name of the schema is its own concept."
    print_lines([statements.rstrip()] if given.ddl else [counts, *(["", describe(model).rstrip()] if model else [])])
    if model and given.diagram is not None:
        tools.draw(model, given.diagram)
    if given.reason:
        _reason(given)
    return 0


def draft(given: Namespace) -> int:
    if not given.out:
        raise UsageError("give --out DIR, the folder to write the ontology and the schema into")
    sources, options, reused = sources_of(given), options_of(given), ontologies_of(given)
    with Console() as console:
        drafted = loader.draft(sources, ontology=reused, options=options, failed=console.failure)
    ontology, schema = drafted.write(given.out, overwrite=given.overwrite)
    for note in drafted.notes:
        say(f"warning: {note}")
    flags = [part for one in (*(given.ontology or ()), ontology) for part in ("--ontology", str(one))]
    flags += ("--schema", str(schema), *(("--rules", given.rules) if given.rules and given.ontology else ()))
    print_lines([f"Drafted {', '.join(drafted.classes)}. Comments mark the guesses. Edit the files, then:"])
    print_lines([f"  ontoload load SOURCE... {shlex.join(flags)}"])
    return FAILED_SOURCES if console.failed else 0


def _reason(given: Namespace) -> None:
    found = reason_about(given.ontology)
    if not found.consistent:
        raise OntologyError(f"the ontology is inconsistent: its statements cannot all be true. {_SUSPECTS}")
    # As comments, so that what --ddl prints is still SQL.
    print_lines(f"-- {line}".rstrip() if given.ddl else line for line in reports.inferences(found.subclasses))
    if found.unsatisfiable:
        classes = ", ".join(f"<{iri}>" for iri in found.unsatisfiable)
        raise OntologyError(f"these classes are unsatisfiable, so they can have no member: {classes}. {_SUSPECTS}")


def query(given: Namespace) -> int:
    sql = decode(sys.stdin.buffer.read(), "stdin", UsageError) if given.sql == "-" else spelt(given.sql)
    tools.Database(given.db, db_schema=given.db_schema).write_query(sql, given.format, sys.stdout)
    return 0


def forget(given: Namespace) -> int:
    which = {"snapshot": given.snapshot, "all_snapshots": given.all_snapshots}
    forgotten = loader.forget(given.sources, given.db, db_schema=given.db_schema, dry_run=given.dry_run, **which)
    verb = "would forget" if given.dry_run else "forgot"
    print_lines(f"{verb} {name}{f' (snapshot {snapshot})' if snapshot else ''}" for name, snapshot in forgotten.sources)
    print_lines(
        reports.changes({table: counts._asdict() for table, counts in forgotten.changes.items()}, given.dry_run)
    )
    if forgotten.remaining and given.snapshot is None:
        say("warning: snapshots of it remain, with their rows; --all-snapshots forgets those too")
    return 0


def status(given: Namespace) -> int:
    found = loader.status(given.db, db_schema=given.db_schema, max_age=given.max_age)
    with suppress(BrokenPipeError):  # the exit code still tells
        print_lines(
            map(json_line, map(reports.health_data, found)) if given.json else reports.status(found, given.verbose)
        )
    return 0 if all(one.state == "ok" for one in found) else FAILED_SOURCES


def prune(given: Namespace) -> int:
    how = {"db_schema": given.db_schema, "dry_run": given.dry_run}
    count = loader.prune(given.db, before=given.before, keep_days=given.keep_days, **how)
    print_lines([f"{'Would drop' if given.dry_run else 'Dropped'} {count} changes of rows from history."])
    return 0


def migrate(given: Namespace) -> int:
    renames = pairs(given.rename, "--rename", "OLD=NEW")
    how = {"apply": given.apply, "allow_data_loss": given.allow_data_loss, "db_schema": given.db_schema}
    migration = loader.migrate(model_of(given), given.db, renames=renames, drop=given.drop or (), **how)
    if not migration.steps:
        print_lines(["The database already fits the schema."])
        return 0
    print_lines([*(f"- {step}" for step in migration.steps), "", *(f"{statement};" for statement in migration.sql), ""])
    flags = "--apply --allow-data-loss" if migration.loses_data else "--apply"
    print_lines(["Done." if migration.applied else f"Nothing was changed. To carry this out, add {flags}."])
    return 0


def _print_pages(
    read: Callable[..., Iterable[reports.Data]], view: Callable[[reports.Data], Iterable[str]], as_json: bool
) -> int:
    with Console(verbose=True) as console:
        for number, page in enumerate(read(failed=console.failure)):
            print_lines([json_line(page)] if as_json else [*[""] * (number > 0), *view(page)])
            console.warn(page["source"], () if as_json else (Notice(**warning) for warning in page["warnings"]))
    return FAILED_SOURCES if console.failed else 0
