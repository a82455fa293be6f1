"""All that one run of the workbench holds."""

import threading
from pathlib import Path

import loader
from loader import tools
from loader.workbench.changes import Changes
from loader.workbench.jobs import Jobs
from loader.workbench.memory import Memory
from loader.workbench.pages import Pages
from loader.workbench.project import Project

_VIEWS_KEPT = 3


class Bench:
    def __init__(self, project: Project, scratch: Path) -> None:
        self.project, self.scratch = project, scratch
        self.memory = memory = Memory(project)
        memory.recall_model()
        self.pages, self.changes, self.jobs = Pages(project, memory), Changes(project, scratch, memory), Jobs()
        self._views: list[tuple[tools.Page, loader.Model | None, tools.PageView]] = []
        self._viewing = threading.Lock()

    def view(self, name: str, *, again: bool = False) -> tuple[tools.Page, tools.PageView]:
        """With the unsaved changes. A page's parts are asked for together, and it is read once for all of them."""
        page, model = self.pages.read(name, again=again), self.changes.now.model
        with self._viewing:
            found = next((view for other, known, view in self._views if known is model and other == page), None)
            if found is None:
                found = tools.PageView(page.html, model, options=page.options)
                self._views = [*self._views[1 - _VIEWS_KEPT :], (page, model, found)]
        return page, found
