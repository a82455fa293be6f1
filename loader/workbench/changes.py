"""Unsaved changes. Each is applied to a scratch copy of the repository and the schema; Save replays them."""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import loader
from loader import tools
from loader.workbench.errors import Refusal, Stale
from loader.workbench.memory import Memory
from loader.workbench.project import Project
from loader.workbench.steps import Step


@dataclass(frozen=True)
class Stage:
    """How things stand after some steps."""

    rules: Path
    schema: Path | None = None  # None unless there is just one model
    model: loader.Model | None = None
    taught: tools.Taught | None = None  # what the library said of the last step
    renames: bool = False  # the last step did


@dataclass(frozen=True, kw_only=True)
class Noting(Step):
    """Notes in the schema what an editor has renamed since `before`."""

    before: loader.Model


class Changes:
    """When an editor changes a file, the steps are applied again on top of that, and the revision grows."""

    def __init__(self, project: Project, scratch: Path, memory: Memory) -> None:
        self._memory = memory
        self._project, self._scratch, self._lock = project, scratch, threading.RLock()
        self.steps: list[Step] = []
        self.saved: list[Step] = []
        self.files: list[tools.ModelFiles] = []
        self.revision, self.fault, self.news = 0, "", ""
        self._saved_model: loader.Model | None = None  # the last that could be read
        self._rebuild()

    @property
    def now(self) -> Stage:
        with self._lock:
            if changed := [path for path, mark in self._marks().items() if self._seen.get(path) != mark]:
                self._rebuild(f"{self._project.shown(changed[0])} changed on disk, and was read again.")
            return self._stages[-1]

    def model(self) -> loader.Model:
        if model := self.now.model:
            return model
        raise Refusal(self.fault or "there is no model yet; draft one under Model")

    def taught_files(self) -> list[tools.ModelFiles]:
        """The models as they now stand."""
        stage = self.now
        return [_with_terms(one.ontology, stage.schema or one.schema, stage.rules) for one in self.files]

    def apply(self, step: Step, revision: int, *, in_place_of_last: bool = False) -> tools.Taught | None:
        """A lesson that the repository has already is no step."""
        with self._lock:
            self._expect(revision)
            kept = len(self.steps) - in_place_of_last
            stage = self._after(step, self._stages[kept])
            if in_place_of_last or not (stage.taught and stage.taught.effect == "known" and not step.examples):
                self._stages[kept + 1 :] = [stage]
                self.steps = [*self.steps[:kept], step]
                self._moved_on()
            return stage.taught

    def lessons(self) -> tuple[Stage, Stage] | None:
        """Before and after the unsaved lessons since the schema was last edited, if there are any."""
        with self._lock:
            now, first = self.now, max((count for count, step in enumerate(self.steps, 1) if step.edit), default=0)
            return (self._stages[first], now) if first < len(self._stages) - 1 else None

    def undo(self, revision: int) -> None:
        with self._lock:
            self._expect(revision)
            if self.steps:
                self.steps = self.steps[:-1]
                self._stages.pop()
                self._moved_on()

    def save(self, revision: int) -> None:
        """What has been written leaves `steps`, so after a fault only the rest is still unsaved."""
        with self._lock:
            self._expect(revision)
            staged = list(zip(self.steps, self._stages[1:], strict=True))
            edits_schema = any(step.edit for step in self.steps)
            has_repository = self._project.rules.is_dir() or not all(step.edit for step in self.steps)
            try:
                if has_repository:  # before the schema is touched, find out whether the repository can be written
                    self._keep_model(self._stages[0])
                if edits_schema:
                    self._write_schema()
                    self.steps = [step for step in self.steps if not step.edit]
                if has_repository:
                    self._write_lessons(staged)
                    self._keep_model(self._stages[-1])
            finally:
                self._rebuild()

    def _write_lessons(self, staged: list[tuple[Step, Stage]]) -> None:
        """In their order, each under the names that the schema had at its step."""
        rules, ontology = self._project.rules, self._own_ontology()
        for step, stage in staged:
            if not step.edit:
                step.teach(rules, ontology, stage.schema, self._project.options)
                self.saved, self.steps = [*self.saved, step], self.steps[1:]
            elif stage.renames and stage.schema:
                tools.Repository(rules).follow_rename(tools.ModelFiles(ontology, stage.schema))

    def adopt(self, write: Callable[[Path], tuple[Path, Path]]) -> None:
        """Take as the model the ontology and the schema that `write` puts into a folder."""
        with self._lock:
            if self.now.model or self.fault:
                raise Stale("there is a model already")
            ontology, schema = write(self._project.new_model_folder())
            self._project.ontology = [*self._project.ontology, str(ontology)]
            self._project.schema = str(schema)
            self._memory.keep_model()
            self._rebuild()

    def is_bundled(self) -> bool:
        return bool(self.files and self._project.schema and not Path(self._project.schema).is_file())

    def _expect(self, revision: int) -> None:
        self.model()
        if revision != self.revision:
            raise Stale(
                f"{self.news or 'Something was changed in another tab.'} Nothing was done: look, then try again."
            )

    def _moved_on(self, news: str = "") -> None:
        self.revision, self.news = self.revision + 1, news

    def _own_ontology(self) -> list[Path] | None:
        return self.files[0].ontology if len(self.files) == 1 else None

    def _keep_model(self, stage: Stage) -> None:
        if stage.schema:
            rules, options = tools.Repository(self._project.rules), self._project.options
            rules.teach([], ontology=self._own_ontology(), schema=stage.schema, options=options)

    def _rebuild(self, news: str = "") -> None:
        self.fault, self._seen = "", self._marks()
        self._stages = [Stage(self._project.rules if self._project.rules.exists() else self._new_folder())]
        try:
            self._stages = [self._as_saved(self._stages[0].rules)]
        except loader.OntoloadError as error:
            self.fault = self._project.shown(str(error))  # the steps wait until it is mended
        # Marks taken before the reading come last, so that a change made during it is still noticed.
        self._seen = self._marks() | self._seen
        if self._stages[0].model:
            waiting, self.steps = self._with_editors_renames(self.steps), []
            for step in waiting:
                try:
                    self._stages.append(self._after(step, self._stages[-1]))
                    self.steps.append(step)
                except loader.OntoloadError as error:
                    news += f" The unsaved change “{step.text}” no longer applies: {error.message}."
        self._moved_on(news.strip())

    def _with_editors_renames(self, steps: list[Step]) -> list[Step]:
        """Led by one that notes what an editor has renamed, where a database has the old names."""
        stage, ontology = self._stages[0], self._own_ontology()
        noting = next((step for step in steps if isinstance(step, Noting)), None)
        before, self._saved_model = noting.before if noting else self._saved_model, stage.model
        others = [step for step in steps if step is not noting]
        if not (before and stage.model and stage.schema and ontology is not None) or before == stage.model:
            return others
        files = _with_terms(ontology, stage.schema, stage.rules)
        brings_notes = before.renamings != stage.model.renamings
        if brings_notes or files.with_former_names(before) == _content(files.schema) or not self._has_tables():
            return others
        text = f"Keep the stored data of what was renamed in {files.schema.name}"
        return [Noting(text, edit=lambda edited: edited.with_former_names(before), before=before), *others]

    def _has_tables(self) -> bool:
        try:
            return bool(self._project.database().tables())
        except loader.DatabaseError:  # it may have, and a note does no harm
            return True

    def _as_saved(self, rules: Path) -> Stage:
        project, name, repository = self._project, self._project.model_name, tools.Repository(rules)
        keeps_one = any(lesson.kind == "model" for lesson in repository.lessons())
        if not project.schema and (project.ontology or not keeps_one):
            self.files = []
            return Stage(rules)
        self.files = (
            [tools.ModelFiles(project.ontology, project.schema)] if project.schema else repository.models(name=name)
        )
        model = loader.read_model(project.ontology, project.schema, rules=rules, name=name)
        return Stage(rules, self.files[0].schema if len(self.files) == 1 else None, model)

    def _after(self, step: Step, before: Stage) -> Stage:
        folder, ontology = self._new_folder(), self._own_ontology()
        rules, schema, renames = folder / "rules", None, False
        tools.Repository(before.rules).copy_to(rules)
        if before.schema and ontology is not None:
            # A repository names a model after its schema's file or folder.
            schema = folder / "schema" / before.schema.parent.name / before.schema.name
            schema.parent.mkdir(parents=True)
            schema.write_bytes(before.schema.read_bytes())
            if step.edit:
                schema.write_bytes(step.edit(_with_terms(ontology, schema, rules)))
                assert before.model
                edited = schema.read_bytes()
                schema.write_bytes(_with_terms(ontology, schema, rules).with_former_names(before.model))
                if renames := isinstance(step, Noting) or schema.read_bytes() != edited:
                    tools.Repository(rules).follow_rename(tools.ModelFiles(ontology, schema))
        elif step.edit:
            raise Refusal("the repository keeps several models; start the workbench with --model to edit one")
        taught = step.teach(rules, ontology, schema, self._project.options)
        model = loader.read_model(ontology, schema, rules=rules)
        self._project.database().ddl(model)  # a name may be one that SQL cannot take
        return Stage(rules, schema, model, taught, renames)

    def _write_schema(self) -> None:
        edited, target = self._stages[-1].schema, self.files[0].schema
        assert edited is not None
        if self.is_bundled():
            target = self._project.new_model_folder() / target.name
            target.parent.mkdir()
            shutil.copyfile(edited, target)
            self._project.schema = str(target)
            self._memory.keep_model()
            return
        if not os.access(target, os.W_OK):
            raise Refusal("the file is read-only", self._project.shown(target))
        partial = target.with_name(f".{target.name}.partial")
        try:
            shutil.copyfile(edited, partial)
            shutil.copymode(target, partial)
            if target.read_bytes() != self._seen.get(target):
                raise Stale("it has just changed on disk, and was left as it is", self._project.shown(target))
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def _marks(self) -> dict[Path, object]:
        """What tells that a file has changed: the content of those that Save may write, and the time of the others."""
        project, rules = self._project, self._project.rules
        named = [Path(one).resolve() for one in (*project.ontology, project.schema) if one]
        marks: dict[Path, object] = {}
        for path in (*named, *(path for files in self.files for path in (*files.ontology, *files.imports))):
            marks[path] = None
            with suppress(OSError):
                marks[path] = (path.stat().st_mtime_ns, path.stat().st_size)
        marks |= {
            path: _content(path) for path in (*named[len(project.ontology) :], *(one.schema for one in self.files))
        }
        is_repository = (rules / "repository.toml").exists() or (rules / "wrappers").is_dir()
        lessons = rules.glob("**/[!.]*") if is_repository else ()
        own = (path for path in lessons if not any(part[0] == "." for part in path.relative_to(rules).parts))
        marks[rules] = (rules.exists(), {path: _content(path) for path in own})
        return marks

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._scratch))


def _with_terms(ontology: list[Path], schema: Path, rules: Path) -> tools.ModelFiles:
    return tools.ModelFiles(ontology, schema).as_taught(rules)


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None
