"""The repair of a wrapper, as an unsaved change."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.steps import Step

_MOST_PAGES = 4


def repair_step(bench: Bench, names: Sequence[str]) -> Step:
    """It relearns from these pages of one site as they are now, and from the values that are stored of them."""
    project, pages = bench.project, [bench.pages.read(name) for name in names[:_MOST_PAGES]]
    sources = [replace(page.html, source=page.name) for page in pages]
    # The new wrapper is tried on other pages too: the files that may be read, and the addresses of this host.
    stored, host = project.database().sources(), urlsplit(names[0]).netloc
    others = {*bench.pages.readable(stored), *(name for name in stored if host and urlsplit(name).netloc == host)}

    def repair(repository: tools.Repository, ontology: list[Path] | None, schema: Path | None) -> tools.Taught:
        taught = repository.repair(
            project.db,
            sources,
            db_schema=project.db_schema,
            ontology=ontology,
            schema=schema,
            options=pages[0].options,
            among=others,
        )
        problems = [f"{problem.message[0].upper()}{problem.message[1:]}." for problem in taught.problems]
        if taught.effect != "changes":
            raise Refusal(" ".join(problems or taught.notes))
        return taught._replace(notes=[*problems, *taught.notes], problems=())

    return Step(f"Repair the wrapper of {project.shown(pages[0].html.name)}", page=pages[0], repair=repair)
