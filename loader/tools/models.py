"""A model's files, as a tool shows and edits them."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from pathlib import Path

from loader import values
from loader.api.common import Location, Locations, named, several
from loader.bundled import locate
from loader.errors import OntologyError, SchemaError
from loader.model import Collection, Meaning, Model
from loader.ontology import Vocabulary, read_ontology
from loader.rules.folder import RuleFolder
from loader.rules.overlay import overlays
from loader.run.inputs import expect_model
from loader.schema import Concepts, read_schema
from loader.schema.diagram import write_diagram
from loader.schema.editing import edited, with_former_names
from loader.schema.edits import CardinalityIs, KeyIs, Rename
from loader.textfile import read_text

FORMATS = tuple(sorted(values.FORMATS))  # the names that `ol:format` takes


class ModelFiles:
    """Ontologies and a schema, each a path or a bundled name. With no ontology, the schema stands alone.

    An edit writes nothing: it gives the schema file's new content, with its comments, layout and encoding.
    """

    def __init__(self, ontology: Locations | None, schema: Location) -> None:
        given = [] if ontology is None else several("ontology", ontology)
        self._concepts = Concepts(given)
        self.ontology = [locate(one, "ontologies", OntologyError).resolve() for one in given]
        files = self._vocabulary.files if given else ()
        self.imports = [path for one in files if (path := Path(one).resolve()) not in self.ontology]
        self.schema = locate(named("schema", schema), "schemas", SchemaError).resolve()
        self.odl = read_text(self.schema, SchemaError)

    def as_taught(self, rules: Location) -> "ModelFiles":
        """The same files, whose concepts also have the terms that this repository was taught."""
        terms = overlays(RuleFolder(Path(named("rules", rules))), self._vocabulary)
        taught = copy(self)
        taught._concepts = Concepts(self._concepts.ontology, terms)
        del taught._vocabulary  # so that it is read again, with the terms
        return taught

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        ontology, terms = self._concepts.ontology, self._concepts.overlays
        if ontology:  # it has concepts even while the schema cannot be read
            return read_ontology([*ontology, *terms])
        return self._concepts.vocabulary(read_schema(self.schema))

    def classes(self) -> list[Meaning]:
        """What the ontologies say of each of their classes, in the schema or not."""
        return [one.meaning for one in self._vocabulary.classes.values() if one.declared]

    def properties(self) -> list[Meaning]:
        return [one.meaning for one in self._vocabulary.properties.values() if one.declared]

    def with_name(self, name: str, to: str, *, member: str | None = None) -> bytes:
        """Renames the class `name`, or its `member`. The concept stays the same."""
        return edited(self.schema, self._concepts, Rename(name, to, member))

    def with_former_names(self, before: Model) -> bytes:
        """Notes what has been renamed since the model `before`, so that `migrate` moves its data."""
        expect_model(before)
        return with_former_names(self.schema, self._concepts, before)

    def with_collection(self, name: str, member: str, collection: Collection | None) -> bytes:
        """A `collection` of None is a single value."""
        return edited(self.schema, self._concepts, CardinalityIs(name, member, collection))

    def with_key(self, name: str, members: Sequence[str]) -> bytes:
        return edited(self.schema, self._concepts, KeyIs(name, members))


def draw(model: Model, file: Location) -> None:
    """Write the conceptual model to a file: SVG if its name ends in .svg, Mermaid if in .mmd or .mermaid."""
    expect_model(model)
    write_diagram(model, Path(named("file", file)))
