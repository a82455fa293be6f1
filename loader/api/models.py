"""Reading, checking, drawing and drafting models."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loader import store
from loader.api.common import DEFAULT_DB, DEFAULTS, Location, Locations, named, raising, results, several
from loader.errors import OntologyError, SchemaError, UsageError
from loader.limits import Limits, ontology_limits, reading_ontologies_under
from loader.model import Meaning, Model
from loader.ontology import Reasoning, read_ontology, reason_about
from loader.ontology.locate import locate
from loader.options import Options
from loader.rules.corrections import Files
from loader.run.inputs import Inputs
from loader.run.visits import Task
from loader.schema import bind, read_schema
from loader.schema.edits import SchemaEdit
from loader.sources import Failure
from loader.textfile import read_text

if TYPE_CHECKING:
    from loader.drafting import Draft, Sketch


def read_model(
    ontology: Locations | None = None,
    schema: Location | None = None,
    rules: Location | None = None,
    *,
    name: str | None = None,
    limits: Limits | None = None,
) -> Model:
    """Join a schema to one ontology or several. Each is a path, or the name of a bundled one.

    `rules` adds what that repository was taught. With it alone, the model is the one that it keeps under `name`, or
    else all that it keeps, of which each page is read with the best.
    """
    files = given_files(ontology, schema, rules)
    with reading_ontologies_under(limits or ontology_limits()):
        if files and rules is None:
            return bind(read_schema(files.schema), read_ontology(files.ontology))
        from loader.rules.models import taught_model
        from loader.rules.repository import Repository

        return taught_model(Repository(Path(rules or "")), files, name)


def given_files(ontology: Locations | None, schema: Location | None, rules: Location | None) -> Files | None:
    """None where the repository's own are meant."""
    ontologies = [] if ontology is None else [named(one) for one in several(ontology)]
    if ontologies and schema:
        return Files(ontologies, named(schema))
    if rules is None or ontologies or schema:
        missing = " and ".join(flag for flag, given in (("--ontology", ontologies), ("--schema", schema)) if not given)
        raise UsageError(f"give {missing}: a file, or the name of a bundled one such as hotels")
    return None


class ModelFiles(NamedTuple):
    ontology: list[Path]  # as they were named, or as the repository keeps them
    imports: list[Path]  # the other files that those lead to
    schema: Path
    odl: str


def model_files(
    ontology: Locations | None = None,
    schema: Location | None = None,
    rules: Location | None = None,
    *,
    name: str | None = None,
) -> list[ModelFiles]:
    """Where the model that `read_model` would read is written. A repository may keep several."""
    from loader.rules.models import kept_files
    from loader.rules.repository import Repository

    given = given_files(ontology, schema, rules)
    found = []
    for files in [given] if given else kept_files(Repository(Path(rules or "")), name).values():
        paths = [locate(one, "ontologies", OntologyError).resolve() for one in files.ontology]
        read = [Path(one).resolve() for one in read_ontology(files.ontology).files]
        odl = locate(files.schema, "schemas", SchemaError).resolve()
        found.append(ModelFiles(paths, [one for one in read if one not in paths], odl, read_text(odl, SchemaError)))
    return found


def concepts(ontology: Locations) -> dict[str, list[Meaning]]:
    """What the ontologies say of their "classes" and their "properties", in the schema or not."""
    vocabulary = read_ontology([named(one) for one in several(ontology)])
    return {
        "classes": [one.meaning for one in vocabulary.classes.values() if one.declared],
        "properties": [one.meaning for one in vocabulary.properties.values() if one.declared],
    }


def edit_schema(ontology: Locations, schema: Location, edit: SchemaEdit) -> bytes:
    """The content that the schema's file would have after an edit, with its comments and layout. Writes nothing."""
    from loader.schema.editing import edited

    vocabulary = read_ontology([named(one) for one in several(ontology)])
    return edited(locate(named(schema), "schemas", SchemaError), vocabulary, edit)


def ddl(model: Model, db: Location = DEFAULT_DB) -> str:
    """The SQL that creates the model's tables in that kind of database, which is not opened."""
    return store.ddl(model, store.dialect_of(os.fspath(db)))


def reason(ontology: Locations) -> Reasoning:
    """Whether the ontologies are consistent, their unsatisfiable classes, and the subclasses implied. Needs Java."""
    return reason_about([named(one) for one in several(ontology)])


def draw(model: Model, file: Location) -> None:
    """Write the conceptual model to a file: SVG if its name ends in .svg, Mermaid if in .mmd or .mermaid."""
    from loader.schema.diagram import write_diagram

    write_diagram(model, Path(file))


def draft(
    sources: Inputs,
    ontology: Locations = (),
    options: Options = DEFAULTS,
    *,
    failed: Callable[[Failure], None] | None = None,
) -> "Draft":
    """An ontology and a schema that load these pages. With `ontology`, only what that lacks is drafted.

    A source that fails raises, unless `failed` is there to hear of it.
    """
    from loader.drafting import draft_model

    reused = tuple(str(named(one)) for one in several(ontology))
    if reused:
        with reading_ontologies_under(options.limits):
            read_ontology(reused)  # its faults are not any page's
    sketches = raising(results(sources, partial(_sketch_task, reused), options, None), failed)
    return draft_model(list(sketches), reused, options)


def _sketch_task(ontology: tuple[str, ...], task: Task) -> "Sketch":
    from loader.drafting import sketch_page

    return sketch_page(task.html, task.options, ontology)
