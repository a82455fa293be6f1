import pytest

from loader.ontology import read_ontology

PREFIXES = (
    "@prefix : <urn:t:> . @prefix owl: <http://www.w3.org/2002/07/owl#> . "
    "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . "
    "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> . "
    "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix ol: <https://ontoload.example/vocab#> . "
)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def turtle(write):
    """Writes a Turtle file with the usual prefixes, which take no line of their own."""
    return lambda body, name="model.ttl": write(name, PREFIXES + body)


@pytest.fixture
def compiled(turtle):
    return lambda body: read_ontology([turtle(body)])
