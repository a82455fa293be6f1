"""What the workbench was started with."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import loader
from loader import tools


@dataclass
class Project:
    """The model's files change when one is drafted, or when a bundled schema is edited."""

    sources: list[loader.Source] = field(default_factory=list)
    from_list: str | None = None  # the list that gave some of them
    ontology: list[str] = field(default_factory=list)
    schema: str | None = None
    rules: Path = Path("rules")
    model_name: str | None = None
    db: str = "ontoload.db"
    db_schema: str | None = None
    options: loader.Options = field(default_factory=loader.Options)
    folder: Path = field(default_factory=lambda: Path.cwd().resolve())

    def shown(self, path: str | Path) -> str:
        """From the project's folder, if it lies there."""
        return str(path).removeprefix(f"{self.folder}{os.sep}")

    def new_model_folder(self) -> Path:
        names = ("model" if number == 1 else f"model-{number}" for number in count(1))
        return next(path for name in names if not os.path.lexists(path := self.folder / name))

    def load(
        self,
        sources: Iterable[loader.Source | loader.Html],
        model: loader.Model,
        policy: loader.Policy,
        report: Callable[[loader.Report], None],
    ) -> loader.Summary:
        return loader.load(
            sources, model, self.db, db_schema=self.db_schema, options=self.options, policy=policy, report=report
        )

    def database(self) -> tools.Database:
        return tools.Database(self.db, db_schema=self.db_schema)
