"""A model's files, as a tool shows and edits them."""

from collections.abc import Sequence
from pathlib import Path

from loader import values
from loader.api.common import Location, Locations, named, several
from loader.bundled import locate
from loader.errors import OntologyError, SchemaError
from loader.model import Collection, Meaning, Model
from loader.ontology import read_ontology
from loader.run.inputs import expect_model
from loader.schema.diagram import write_diagram
from loader.schema.editing import edited
from loader.schema.edits import CardinalityIs, KeyIs, Rename
from loader.textfile import read_text

FORMATS = tuple(sorted(values.FORMATS))  # the names that `ol:format` takes


class ModelFiles:
    """Ontologies and a schema, each a path or a bundled name.

    An edit writes nothing: it gives the schema file's new content, with its comments, layout and encoding.
    """

    def __init__(self, ontology: Locations, schema: Location) -> None:
        given = several("ontology", ontology)
        self._vocabulary = read_ontology(given)
        self.ontology = [locate(one, "ontologies", OntologyError).resolve() for one in given]
        self.imports = [path for one in self._vocabulary.files if (path := Path(one).resolve()) not in self.ontology]
        self.schema = locate(named("schema", schema), "schemas", SchemaError).resolve()
        self.odl = read_text(self.schema, SchemaError)

    def classes(self) -> list[Meaning]:
        """What the ontologies say of each of their classes, in the schema or not."""
        return [one.meaning for one in self._vocabulary.classes.values() if one.declared]

    def properties(self) -> list[Meaning]:
        return [one.meaning for one in self._vocabulary.properties.values() if one.declared]

    def with_name(self, name: str, to: str, *, member: str | None = None) -> bytes:
        """Renames the class `name`, or its `member`. The concept stays the same."""
        return edited(self.schema, self._vocabulary, Rename(name, to, member))

    def with_collection(self, name: str, member: str, collection: Collection | None) -> bytes:
        """A `collection` of None is a single value."""
        return edited(self.schema, self._vocabulary, CardinalityIs(name, member, collection))

    def with_key(self, name: str, members: Sequence[str]) -> bytes:
        return edited(self.schema, self._vocabulary, KeyIs(name, members))


def draw(model: Model, file: Location) -> None:
    """Write the conceptual model to a file: SVG if its name ends in .svg, Mermaid if in .mmd or .mermaid."""
    expect_model(model)
    write_diagram(model, Path(named("file", file)))
