"""Where the concepts of a schema come from: its ontologies or, with none, its own names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loader.model import Model
from loader.ontology import Vocabulary, read_ontology, read_statements
from loader.schema.binder import bind
from loader.schema.classes import Schema
from loader.schema.own_concepts import implied_statements, with_own_concepts


@dataclass(frozen=True)
class Concepts:
    ontology: Sequence[str | Path]
    overlays: Sequence[Path] = ()  # taught terms, which add to concepts and declare none

    def vocabulary(self, schema: Schema) -> Vocabulary:
        if self.ontology:
            return read_ontology([*self.ontology, *self.overlays])
        return read_statements(implied_statements(schema), schema.file, self.overlays)

    def model(self, schema: Schema, vocabulary: Vocabulary | None = None) -> Model:
        """Give the `vocabulary` if it is read already: a published one is slow to read, even from the cache."""
        return bind(schema if self.ontology else with_own_concepts(schema), vocabulary or self.vocabulary(schema))
