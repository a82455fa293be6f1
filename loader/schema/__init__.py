"""ODL into classes, and classes onto the concepts of an ontology."""

from loader.schema.binder import bind
from loader.schema.classes import Member, Schema, SchemaClass
from loader.schema.concepts import Concepts
from loader.schema.reader import read_schema
from loader.schema.report import describe

__all__ = ["Concepts", "Member", "Schema", "SchemaClass", "bind", "describe", "read_schema"]
