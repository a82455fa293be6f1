"""Read pages against the models in tests/models, with no database."""

from functools import cache
from pathlib import Path

import loader
from loader.export import as_dict
from loader.reading import extract_page

MODELS = Path(__file__).parent / "models"


@cache
def model(name):
    """`name` is that of a schema. Its ontology has the same name, up to any dash."""
    return loader.read_model(MODELS / f"{name.partition('-')[0]}.ttl", MODELS / f"{name}.odl")


def read(name, html, **options):
    return extract_page(loader.Html(html, source="page.html"), model(name), loader.Options(**options))


def values(name, html, **options):
    return [as_dict("", found, model(name))["values"] for found in read(name, html, **options).objects]
