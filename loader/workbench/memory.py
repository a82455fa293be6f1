"""What the next start must find again: the model's files that the workbench made, and the uploads that were closed."""

import json
import os
import threading
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import loader
from loader import tools
from loader.workbench.project import Project

FILE = ".workbench.json"


@dataclass
class _Made:
    """A draft or an edited copy, and what it stands in for. Paths are from the project's folder."""

    given: list[str]  # the ontologies and the schema that the workbench was started with
    rules: str
    ontology: list[str]
    schema: str


class Memory:
    def __init__(self, project: Project) -> None:
        self._project, self._file, self._lock = project, project.folder / FILE, threading.Lock()
        self._given = [self._named(one) for one in (*project.ontology, project.schema) if one]
        self._rules = self._named(project.rules)
        self.recalled = False
        self._made, self.closed = self._read()

    def recall_model(self) -> None:
        """Take what was last made in place of the given files. With none given, take what was last made at all."""
        project = self._project
        present = [one for one in self._made if one.rules == self._rules and (project.folder / one.schema).is_file()]
        found = [one for one in present if one.given == self._given]
        if not self._given:
            found = [] if project.model_name or self._keeps_several() else present
        if found:
            project.ontology, project.schema, self.recalled = list(found[-1].ontology), found[-1].schema, True

    def keep_model(self) -> None:
        project = self._project
        made = _Made(self._given, self._rules, list(map(self._named, project.ontology)), self._named(project.schema))
        with self._lock:
            self._made, self.closed = self._read()  # another workbench may share the folder
            self._made.append(made)
            self._write()

    def keep_closed(self, uploads: Iterable[str], *, closed: bool) -> None:
        names = set(uploads)
        with self._lock:
            self._made, before = self._read()
            self.closed = before | names if closed else before - names
            if self.closed != before:
                self._write()

    def _keeps_several(self) -> bool:
        rules = self._project.rules
        try:
            return rules.is_dir() and sum(one.kind == "model" for one in tools.Repository(rules).lessons()) > 1
        except loader.OntoloadError:  # the banner will name the fault
            return False

    def _named(self, file: str | Path | None) -> str:
        """The same however it was typed. A bundled name stays as it is."""
        return self._project.shown(os.path.realpath(str(file)))

    def _read(self) -> tuple[list[_Made], set[str]]:
        try:
            kept = json.loads(self._file.read_bytes())
            return [_Made(**one) for one in kept["models"]], set(kept["closed"])
        except FileNotFoundError:
            return [], set()
        except (ValueError, KeyError, TypeError):
            raise loader.UsageError("it is damaged; delete it, and name your model with --schema", FILE) from None

    def _write(self) -> None:
        kept = {"models": list(map(asdict, self._made)), "closed": sorted(self.closed)}
        partial = self._file.with_name(f"{FILE}.partial")
        partial.write_text(json.dumps(kept, indent=2) + "\n", encoding="utf-8")
        partial.replace(self._file)
