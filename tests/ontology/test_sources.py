import unicodedata
from pathlib import Path

import pytest

from loader.errors import OntologyError
from loader.ontology import read_ontology

IMPORTER = "<urn:t:main> a owl:Ontology ; owl:imports <{}> . :Main a owl:Class ."
BASE = "<http://example.org/base> a owl:Ontology . :Base a owl:Class ."
BOTH = ["urn:t:Base", "urn:t:Main"]


def test_several_files_merge_in_any_order_and_keep_their_blank_nodes_apart(turtle):
    body = ":{0} rdfs:subClassOf _:r . _:r owl:onProperty :{1} ; owl:minCardinality 1 . :A skos:altLabel '{1}' ."
    paths = [turtle(body.format("A", "x"), "a.ttl"), turtle(body.format("B", "y"), "b.ttl")]
    merged = read_ontology(paths)
    assert merged == read_ontology(paths[::-1])
    assert merged.classes["urn:t:A"].required == ("urn:t:x",)
    assert merged.classes["urn:t:A"].meaning.terms == ("A", "x", "y")


@pytest.mark.parametrize(
    "iri", ["http://example.org/base", "http://example.org/base#", "https://example.org/base.owl", "Base.ttl"]
)
def test_an_import_beside_the_file_is_read(turtle, iri):
    turtle(BASE + " <http://example.org/base> owl:imports <urn:t:main> .", "Base.ttl")
    vocabulary = read_ontology([turtle(IMPORTER.format(iri))])
    assert list(vocabulary.classes) == BOTH
    assert [Path(file).name for file in vocabulary.files] == ["model.ttl", "Base.ttl"]
    assert vocabulary.warnings == ()


def test_an_import_is_found_through_the_catalog(turtle, write):
    turtle(BASE, "lib dir/other.ttl")
    write(
        "catalog-v001.xml",
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group>'
        '<uri name="http://example.org/base" uri="lib%20dir/other.ttl"/></group></catalog>',
    )
    assert list(read_ontology([turtle(IMPORTER.format("http://example.org/base"))]).classes) == BOTH


def test_an_import_given_as_another_source_needs_no_warning(turtle):
    paths = [turtle(IMPORTER.format("http://example.org/base")), turtle(BASE, "far/x.ttl")]
    assert read_ontology(paths).warnings == ()


def test_a_bundled_ontology_can_be_imported(compiled):
    assert (
        "https://ontoload.example/hotels#Hotel" in compiled(IMPORTER.format("https://ontoload.example/hotels")).classes
    )


def test_an_import_that_is_not_here_is_a_warning_and_a_namesake_does_not_stand_in(turtle):
    turtle(BASE, "base.ttl")
    vocabulary = read_ontology([turtle(IMPORTER.format("urn:elsewhere:base"))])
    assert list(vocabulary.classes) == ["urn:t:Main"]
    assert "the import <urn:elsewhere:base> was not read" in vocabulary.warnings[0]


def test_a_missing_file_lists_the_bundled_names():
    with pytest.raises(OntologyError, match=r"hotles: there is no such file.*bundled ontologies: .*hotels"):
        read_ontology(["hotles"])


def test_a_url_is_refused_without_being_repeated():
    with pytest.raises(OntologyError, match="save the file") as caught:
        read_ontology(["scheme://user:secret@/m.ttl"])
    assert "secret" not in str(caught.value)


def test_a_folder_does_not_hide_a_bundled_name_but_a_file_does(tmp_path, monkeypatch, turtle):
    (tmp_path / "hotels").mkdir()
    monkeypatch.chdir(tmp_path)
    assert "https://ontoload.example/hotels#Hotel" in read_ontology(["hotels"]).classes
    monkeypatch.chdir(turtle(BASE, "own/hotels").parent)
    assert list(read_ontology(["hotels"]).classes) == ["urn:t:Base"]


def test_an_import_is_found_whatever_the_case_of_its_extension(turtle):
    turtle("<http://example.org/base> a owl:Ontology . :Base a owl:Class .", "BASE.OWL")
    assert "urn:t:Base" in read_ontology([turtle(IMPORTER.format("https://example.org/base.OWL"))]).classes


def test_an_ontology_that_is_empty_for_lack_of_an_import_says_so(turtle):
    with pytest.raises(OntologyError, match="the import <urn:gone> was not read"):
        read_ontology([turtle("<urn:t:main> owl:imports <urn:gone> .")])


def test_accents_that_were_saved_apart_are_composed(compiled):
    text = ':Región a owl:Class . :sj a :Región ; skos:prefLabel "São João" .'
    assert compiled(unicodedata.normalize("NFD", text)) == compiled(text)


def test_a_comment_before_json_is_not_blamed_on_turtle(write):
    with pytest.raises(OntologyError, match="not valid JSON"):
        read_ontology([write("a.JSONLD", "// ours\n{}")])


def test_a_json_label_is_kept_with_spaces_around_its_language(write):
    label = '"http://www.w3.org/2000/01/rdf-schema#label": {"@value": "auberge", "@language": " fr "}'
    file = write("a.jsonld", f'{{"@id": "urn:t:Inn", "@type": "http://www.w3.org/2002/07/owl#Class", {label}}}')
    assert read_ontology([file]).classes["urn:t:Inn"].meaning.label == "auberge"
