"""The public functions that read a model, or draft one."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from loader.api.common import DEFAULTS, Failed, Location, Locations, named, results, several
from loader.errors import UsageError
from loader.limits import Limits, ontology_limits, reading_ontologies_under
from loader.model import Model
from loader.ontology import read_ontology
from loader.options import Files, Options
from loader.run.inputs import Inputs
from loader.run.visits import Task
from loader.schema import Concepts, read_schema
from loader.typecheck import expect

if TYPE_CHECKING:
    from loader.drafting import Draft, Sketch


def read_model(
    ontology: Locations | None = None,
    schema: Location | None = None,
    *,
    rules: Location | None = None,
    name: str | None = None,
    limits: Limits | None = None,
) -> Model:
    """Join a schema to one ontology or several. Each is a path, or the name of a bundled one.

    With no ontology, each name of the schema is its own concept.

    `rules` adds what that repository was taught. With it alone, the model is the one that it keeps under `name`, or
    else all that it keeps, of which each page is read with the best.
    """
    expect(Limits | None, limits=limits)
    folder = None if rules is None else named("rules", rules)
    files = given_files(ontology, schema, rules, name)
    with reading_ontologies_under(limits or ontology_limits()):
        if files and rules is None:
            return Concepts(files.ontology).model(read_schema(files.schema))
        from loader.rules.folder import RuleFolder
        from loader.rules.models import taught_model

        return taught_model(RuleFolder(Path(folder or "")), files, name)


def given_files(
    ontology: Locations | None, schema: Location | None, rules: Location | None, name: str | None
) -> Files | None:
    """None where the repository's own are meant."""
    expect(str | None, name=name)
    ontologies = [] if ontology is None else several("ontology", ontology)
    if name is not None and (ontologies or schema or rules is None):
        raise UsageError(
            "--model names one of a repository's models; give it with --rules and no --ontology or --schema"
        )
    if schema:
        return Files(ontologies, named("schema", schema))
    if rules is None or ontologies:
        raise UsageError("give --schema: a file, or the name of a bundled one such as hotels")
    return None


def draft(sources: Inputs, *, ontology: Locations = (), options: Options = DEFAULTS, failed: Failed = None) -> "Draft":
    """An ontology and a schema that load these pages. With `ontology`, only what that lacks is drafted."""
    from loader.drafting import draft_model

    expect(Options, options=options)
    reused = tuple(map(str, several("ontology", ontology)))
    if reused:
        with reading_ontologies_under(options.limits):
            read_ontology(reused)  # its faults are not any page's
    sketches = results(sources, partial(_sketch_task, reused), options, None, failed)
    return draft_model(list(sketches), reused, options)


def _sketch_task(ontology: tuple[str, ...], task: Task) -> "Sketch":
    from loader.drafting import sketch_page

    return sketch_page(task.html, task.options, ontology)
