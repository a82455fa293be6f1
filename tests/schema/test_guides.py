import re
from pathlib import Path

from loader.ontology import read_ontology
from loader.ontology.names import OL_TERMS
from loader.schema import bind
from loader.values import FORMATS

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    return "".join(re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL))


def test_the_examples_of_the_two_guides_make_a_model(tmp_path, schema):
    (tmp_path / "inns.ttl").write_text(examples("ontology.md", "turtle"), encoding="utf-8")
    # One example adds a synonym to a published ontology.
    published = "<http://dbpedia.org/ontology/Mountain> a <http://www.w3.org/2002/07/owl#Class> ."
    (tmp_path / "published.ttl").write_text(published, encoding="utf-8")
    model = bind(schema(examples("schema.md", "odl")), read_ontology(sorted(tmp_path.glob("*.ttl"))))
    assert model.entities["Inn"].required == {"name", "address", "phones"}
    assert model.warnings == ()


def test_the_ontology_guide_names_every_annotation_and_format():
    named = re.findall(r"`(?:ol:)?(\w+)`", (DOCS / "ontology.md").read_text(encoding="utf-8"))
    assert {*OL_TERMS, *FORMATS} <= set(named)
