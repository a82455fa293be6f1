import pytest

from loader.ontology import read_ontology
from loader.schema import bind, read_schema


@pytest.fixture
def schema(tmp_path):
    def schema(text):
        (tmp_path / "model.odl").write_text(text, encoding="utf-8")
        return read_schema(tmp_path / "model.odl")

    return schema


@pytest.fixture
def model(tmp_path, schema):
    def model(turtle, odl):
        prefixes = """
            PREFIX : <urn:t:> PREFIX ol: <https://ontoload.example/vocab#> PREFIX owl: <http://www.w3.org/2002/07/owl#>
            PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
        """
        (tmp_path / "model.ttl").write_text(prefixes + turtle, encoding="utf-8")
        return bind(schema(odl), read_ontology([tmp_path / "model.ttl"]))

    return model
