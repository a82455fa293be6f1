"""Teaching a rule repository, and finding what to teach it."""

import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from loader.api.common import DEFAULTS, Failed, Location, Locations, address, named, results, several
from loader.api.models import given_files
from loader.errors import SourceError, UsageError
from loader.limits import reading_ontologies_under
from loader.model import Model
from loader.ontology import read_ontology
from loader.options import Files, Html, Options
from loader.reading import check_options, guarded
from loader.rules import lessons, overlay, teaching
from loader.rules.corrections import Correction, Lesson, Suggestion, Taught
from loader.rules.examples import Example, as_lines, read_examples
from loader.rules.folder import RuleFolder, editing, staging
from loader.rules.models import kept_files, overlaid
from loader.rules.renaming import follow_rename
from loader.rules.repairs import Repairs
from loader.rules.session import Session
from loader.rules.suggestions import page_suggestions, ranked
from loader.rules.wrapper_files import examples_file, read_wrappers, wrapper_file
from loader.run.inputs import Inputs, check_hosts, expect_model, plan
from loader.run.visits import Task
from loader.sources import Failure, Source
from loader.tools.models import ModelFiles
from loader.tools.preview import Preview, preview_of
from loader.tools.repairing import WrappedPages
from loader.tools.resources import tasks_of
from loader.typecheck import expect

Lessons = Correction | Example | Iterable[Correction] | Iterable[Example]


class Repository:
    """A folder of rules. It is read at each call, and `teach` makes it if need be."""

    def __init__(self, folder: Location) -> None:
        self.folder = Path(named("folder", folder))

    def teach(
        self,
        corrections: Lessons,
        *,
        source: Inputs | None = None,
        ontology: Locations | None = None,
        schema: Location | None = None,
        name: str | None = None,
        options: Options = DEFAULTS,
        check: bool = True,
    ) -> Taught:
        """Keep corrections, all or none, and a copy of the model. `source` is the one page that they are about.

        With no `schema` the model is one that is kept already: that of `name`, else the one that suits
        the page. `check` reads the page once more, for notes on what it now gives.

        `Example`s name their own pages, and make wrappers. Those that cannot be found are the result's `problems`.
        """
        expect(Options, options=options)
        expect(bool, check=check)
        files, said = given_files(ontology, schema, self.folder, name), _listed(corrections)
        task = None if source is None else _only_page(source, options)
        with editing(self.folder) as edited, guarded(), reading_ontologies_under(options.limits):
            return _taught(edited, said, task, files, name, options, check)

    def preview(
        self,
        corrections: Lessons = (),
        *,
        remove: str | Iterable[str] = (),
        source: Inputs | None = None,
        over: Inputs | None = None,
        ontology: Locations | None = None,
        schema: Location | None = None,
        name: str | None = None,
        options: Options = DEFAULTS,
        failed: Failed = None,
    ) -> Preview:
        """What `teach`, or else `remove`, would add, change and remove. Nothing is written.

        The pages compared are `source`, which the corrections are about, and those of `over`.
        """
        expect(Options, options=options)
        files, said = given_files(ontology, schema, self.folder, name), _listed(corrections)
        ids = [remove] if isinstance(remove, str) else list(remove)
        if said and ids:
            raise UsageError("give corrections or lessons to remove, not both")
        if taught_on := [one.source for one in said if isinstance(one, Example) and _is_at_hand(one.source, options)]:
            others = [over] if isinstance(over, str | os.PathLike | Source | Html) else over
            over = chain(dict.fromkeys(taught_on), () if others is None else others)
        if source is None and over is None:
            raise UsageError("a dry run needs pages to compare; name some, or give --db")
        task = None if source is None else _only_page(source, options)
        with staging(self._opened().folder if ids else self.folder) as staged:
            with guarded(), reading_ontologies_under(options.limits):
                if ids:
                    taught = Taught(lessons.remove(staged, ids), [])
                else:
                    taught = _taught(staged, said, task, files, name, options, check=True)
            # With no lesson it is the model's copy that changes, so each side is read with its own.
            compared = files if said or ids else None
            return preview_of(staged, taught, task, () if over is None else over, compared, name, options, failed)

    def repair(
        self,
        db: Location,
        sources: Inputs | None = None,
        *,
        db_schema: str | None = None,
        ontology: Locations | None = None,
        schema: Location | None = None,
        name: str | None = None,
        options: Options = DEFAULTS,
        dry_run: bool = False,
        failed: Failed = None,
        among: Collection[str] | None = None,
    ) -> Taught:
        """Relearn the wrappers that no longer fit, from the values that the database holds for their sources.

        With no `sources`, those are the ones whose latest load failed. The notes show how each wrapper changes.
        A new wrapper is tried on some other stored sources; `among` names the only ones that may be read for that.
        """
        expect(Options, options=options)
        expect(bool, dry_run=dry_run)
        files = given_files(ontology, schema, self.folder, name)
        opened = (staging if dry_run else editing)(self._opened().folder)
        with opened as repository, guarded(), reading_ontologies_under(options.limits):
            session = Session(repository, files or teaching.model_with(repository, name, ""), None, options)
            pages = WrappedPages(address(db, db_schema), db_schema, session.model, options, failed)
            return Repairs(session, partial(pages.sound, among)).repair(pages.suspect(sources))

    def lessons(self) -> list[Lesson]:
        """All that it holds."""
        return lessons.lessons(self._opened())

    def remove(self, ids: str | Iterable[str]) -> list[Lesson]:
        """Remove lessons by their ids, all or none."""
        with editing(self._opened().folder) as edited:
            return lessons.remove(edited, [ids] if isinstance(ids, str) else list(ids))

    def wrapper_text(self, name: str) -> str:
        """The file of the wrapper that a lesson of this id stands for."""
        repository = self._opened()
        return repository.text(_wrapper_in(repository, name))

    def rewrite_wrapper(self, name: str, text: str) -> None:
        """Put other text in a wrapper's file. It is refused if it is no wrapper."""
        expect(str, text=text)
        with editing(self._opened().folder) as edited:
            edited.put(_wrapper_in(edited, name), text.encode(errors="replace"))
            read_wrappers(edited)

    def follow_rename(self, files: ModelFiles) -> None:
        """Give its wrappers and rules the new names of the schema's last `// renamed` line. Do this once for each."""
        expect(ModelFiles, files=files)
        if self._opened().names("*/*.toml"):
            with editing(self.folder) as edited:
                follow_rename(edited, overlaid(edited, Files(files.ontology, files.schema)))

    def copy_to(self, folder: Location) -> None:
        """Copy it into a new folder, to try lessons on. Its examples go on naming the same pages."""
        target = Path(named("folder", folder))
        shutil.copytree(self.folder, target, ignore=shutil.ignore_patterns(".*"))
        for file in self.folder.glob(examples_file("*")):
            with suppress(UsageError):  # teaching will name the fault
                lines = as_lines(read_examples(file), target / file.parent.name)
                (target / file.relative_to(self.folder)).write_bytes(lines)

    def models(self, *, name: str | None = None) -> list[ModelFiles]:
        """The copies that it keeps: all, or that of `name`."""
        return [ModelFiles(*files) for files in kept_files(self._opened(), name).values()]

    def overlays(self, ontology: Locations) -> list[Path]:
        """The Turtle files with the terms that it was taught for an ontology."""
        return overlay.overlays(self._opened(), read_ontology(several("ontology", ontology)))

    def _opened(self) -> RuleFolder:
        return RuleFolder(self.folder)


def suggest(sources: Inputs, model: Model, *, options: Options = DEFAULTS, failed: Failed = None) -> list[Suggestion]:
    """The pages' unmatched columns and labels, guesses and near misses, most frequent first."""
    expect_model(model)
    pages = results(sources, partial(_suggest_task, model), options, model, failed)
    return ranked(one for page in pages for one in page)


def _wrapper_in(repository: RuleFolder, name: str) -> str:
    expect(str, name=name)
    if wrapper_file(name) not in repository.names(wrapper_file("*")):
        raise UsageError(f"there is no wrapper {name!r}", str(repository.folder))
    return wrapper_file(name)


def _listed(corrections: Lessons) -> list[Correction | Example]:
    said: list[Correction | Example] = list(corrections) if isinstance(corrections, Iterable) else [corrections]
    if strays := [one for one in said if not isinstance(one, Correction | Example)]:
        raise UsageError(f"{strays[0]!r} is no correction; give an Example, FieldIs, ClassIs, AddTerm or the like")
    if len({isinstance(one, Example) for one in said}) > 1:
        raise UsageError("teach examples and other corrections one after the other, not together")
    return said


def _taught(
    repository: RuleFolder,
    said: list[Correction | Example],
    task: Task | None,
    files: Files | None,
    name: str | None,
    options: Options,
    check: bool,
) -> Taught:
    if examples := [one for one in said if isinstance(one, Example)]:
        check_options(options, None)
        check_hosts((one.source for one in examples), options)
        return teaching.teach_examples(repository, examples, files, name, partial(_page_of, options))
    corrections = [one for one in said if not isinstance(one, Example)]
    html, options = (task.html, task.options) if task else (None, options)
    return teaching.teach(repository, corrections, html, files, name, options, check)


def _page_of(options: Options, source: Any) -> tuple[Html, Options]:
    tasks = list(islice(tasks_of(source, options), 2))
    if len(tasks) != 1:
        raise SourceError("it is not one page; name a page in an archive as site.zip!page.html", str(source))
    return tasks[0].html, tasks[0].options


def _is_at_hand(source: Any, options: Options) -> bool:
    return not any(isinstance(one, Failure) for one in plan(source, options, None))


def _only_page(source: Inputs, options: Options) -> Task:
    check_options(options, None)
    tasks = list(islice(tasks_of(source, options), 2))
    if len(tasks) != 1:
        raise UsageError("a correction is about one page; name just that one, in an archive as site.zip!page.html")
    return tasks[0]


def _suggest_task(model: Model, task: Task) -> list[Suggestion]:
    return page_suggestions(task.html, model, task.options)
