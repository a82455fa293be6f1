import pytest

from loader.errors import OntologyError


def role(vocabulary, name):
    return vocabulary.properties[f"urn:t:{name}"]


def kind(vocabulary, name):
    return vocabulary.classes[f"urn:t:{name}"]


def short(iris):
    return [iri.removeprefix("urn:t:") for iri in iris]


def labels(concept):
    return [value.label for value in concept.meaning.values]


def test_terms_are_every_label_and_the_split_local_name(compiled):
    found = compiled("""
        :hasUnitPrice a owl:DatatypeProperty ; rdfs:label "cost" ; skos:prefLabel "preço"@pt ;
            skos:altLabel " list\\tprice " ; skos:hiddenLabel "prize"@en .""")
    terms = role(found, "hasUnitPrice").meaning.terms
    assert terms == ("preço", "cost", "has Unit Price", "list price", "prize", "Unit Price")


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ('skos:prefLabel "b"@en, "c", "a"@de', "c"),
        ('skos:prefLabel "b"@en-GB, "a"@de', "b"),
        ('skos:prefLabel "a"@pt, "b"@es ; rdfs:label "c"', "b"),
        ('rdfs:label "c"@fr ; skos:altLabel "a"', "c"),
        (':name "Named" . :name ol:naming true', "Named"),
        ('skos:altLabel "a"', "New Town"),
        (r'rdfs:label "\uD840\uDC00\u0000"', "\U00020000"),
    ],
)
def test_preferred_label_of_a_value(compiled, said, label):
    assert labels(kind(compiled(f":NewTown a :Town ; {said} ."), "Town")) == [label]


def test_a_local_name_adds_no_serial_number_and_undoes_no_code(compiled):
    found = compiled(':no a :Land ; rdfs:label "NO" . :17 a :Land ; rdfs:label "Peru" ; owl:sameAs <urn:wd:Q419> .')
    assert [value.terms for value in kind(found, "Land").meaning.values] == [("Peru",), ("NO",)]


def test_annotations(compiled):
    found = compiled(r"""
        :p a owl:DatatypeProperty ; rdfs:range xsd:integer ; ol:pattern "\\d+", "[a-z]" ; ol:format ol:Phone, "Email" ;
            ol:keyword "Rua"@pt ; ol:marker "Tel." ; ol:minLength 2 ; ol:maxLength "9" ; ol:unit "km" ; ol:naming true .
        :q a owl:DatatypeProperty ; ol:naming false .""")
    meaning = role(found, "p").meaning
    assert (meaning.patterns, meaning.formats) == (("[a-z]", r"\d+"), ("Email", "Phone"))
    assert (meaning.keywords, meaning.markers) == (("Rua",), ("Tel.",))
    assert (meaning.min_length, meaning.max_length, meaning.unit, meaning.datatype) == (2, 9, "km", "integer")
    assert (role(found, "p").naming, role(found, "q").naming) == (True, False)


def test_equivalents_are_one_concept(compiled):
    found = compiled("""
        :Inn a owl:Class ; rdfs:label "inn" ; owl:equivalentClass :Auberge . :Auberge owl:hasKey (:nom) .
        :name a owl:DatatypeProperty ; owl:equivalentProperty :nom . :nom rdfs:domain :Auberge ; ol:marker "Nom" .
        :a a :Inn ; rdfs:label "Ship" ; owl:sameAs :b . :b a :Auberge ; skos:altLabel "Navire" .""")
    assert (short(found.classes), short(found.properties)) == (["Inn"], ["name"])
    assert kind(found, "Inn").meaning.terms == ("inn", "Auberge")
    assert kind(found, "Inn").keys == (("urn:t:name",),)
    assert (role(found, "name").domains, role(found, "name").meaning.markers) == (("urn:t:Inn",), ("Nom",))
    assert [value.terms for value in kind(found, "Inn").meaning.values] == [("Ship", "Navire", "a", "b")]


def test_subclasses_inherit_keys_and_restrictions_but_not_keywords(compiled):
    found = compiled("""
        :Top owl:hasKey (:code) ; ol:keyword "top" ; rdfs:subClassOf [ owl:onProperty :a ; owl:cardinality 1 ] .
        :Wide owl:equivalentClass [ owl:intersectionOf (:Top [ owl:onProperty :b ; owl:someValuesFrom xsd:string ]) ] .
        :Low rdfs:subClassOf :Wide ; owl:hasKey (:z :y) . :one a :Low .""")
    low = kind(found, "Low")
    assert short(low.meaning.parents) == ["Wide", "Top"]
    assert [short(key) for key in low.keys] == [["y", "z"], ["code"]]
    assert (short(low.required), low.meaning.keywords) == (["a", "b"], ())
    assert labels(kind(found, "Top")) == ["one"]


@pytest.mark.parametrize(
    ("restriction", "required"),
    [
        ("[ owl:onProperty :p ; owl:minCardinality 2 ]", True),
        ("[ owl:onProperty :p ; owl:minQualifiedCardinality 1 ; owl:onClass :B ]", True),
        ("[ owl:onProperty :p ; owl:qualifiedCardinality 1 ; owl:onDataRange xsd:string ]", True),
        ("[ owl:onProperty :p ; owl:minCardinality 0 ]", False),
        ("[ owl:onProperty :p ; owl:maxCardinality 1 ]", False),
        ("[ owl:onProperty :p ; owl:allValuesFrom :B ]", False),
        ("[ owl:unionOf (:B [ owl:onProperty :p ; owl:minCardinality 1 ]) ]", False),
        ("[ owl:complementOf [ owl:onProperty :p ; owl:minCardinality 1 ] ]", False),
    ],
)
def test_which_restrictions_demand_a_value(compiled, restriction, required):
    assert bool(kind(compiled(f":A rdfs:subClassOf {restriction} ."), "A").required) is required


def test_a_cycle_of_subclasses_is_legal(compiled):
    assert short(kind(compiled(":A rdfs:subClassOf :B . :B rdfs:subClassOf :A ."), "A").meaning.parents) == ["B"]


@pytest.mark.parametrize(
    ("said", "served"),
    [
        ("a rdf:Property", "ABCD"),
        ("rdfs:domain owl:Thing", "ABCD"),
        ("rdfs:domain :A", "AB"),
        ("rdfs:domain [ owl:unionOf (:B :C) ]", "BC"),
        ("<https://schema.org/domainIncludes> :B, :D", "BD"),
        ("rdfs:subPropertyOf :q . :q rdfs:domain :C", "C"),
        ("rdfs:domain :U . :U owl:equivalentClass [ owl:unionOf (:C :D) ]", "CD"),
    ],
)
def test_domains(compiled, said, served):
    found = compiled(f":B rdfs:subClassOf :A . :C a owl:Class . :D a rdfs:Class . :p {said} .")
    assert "".join(name for name in "ABCD" if role(found, "p").serves(kind(found, name))) == served


def test_a_property_answers_to_its_range_and_shares_its_values(compiled):
    found = compiled("""
        :Land skos:altLabel "nation" ; ol:pattern "[A-Z]+" . :Peru a :Land .
        :origin <http://schema.org/rangeIncludes> :Land, <http://schema.org/Text> .
        :made rdfs:subPropertyOf :origin .""")
    for meaning in (role(found, "origin").meaning, role(found, "made").meaning):
        assert (meaning.range_terms, meaning.ranges) == (("Land", "nation"), ("urn:t:Land",))
        assert (meaning.patterns, meaning.datatype) == (("[A-Z]+",), "string")
        assert meaning.values is kind(found, "Land").meaning.values


@pytest.mark.parametrize(
    "said",
    [
        ":p rdfs:range :C . :C owl:oneOf (:a :b)",
        ":p rdfs:range :C . :C owl:equivalentClass [ owl:oneOf (:a :b) ]",
        ":p rdfs:range [ owl:oneOf (:a :b) ]",
        ':p rdfs:range [ a rdfs:Datatype ; owl:oneOf ("b" "a") ]',
        ':p rdfs:range :T . :T a rdfs:Datatype ; owl:equivalentClass [ owl:oneOf ("b" "a") ]',
        ':p rdfs:range :C . :a a :C . [] a :C ; rdfs:label "b"',
        ":X rdfs:subClassOf [ owl:onProperty :p ; owl:allValuesFrom :C ] . :a a :C . :b a :C",
        ":p ol:values :S . :a skos:inScheme :S . :b skos:topConceptOf :S . :c skos:inScheme :T ; skos:broader :a",
        ":p rdfs:range :C . :C ol:values :S . :S skos:hasTopConcept :a . :b skos:broader :a",
        ":p ol:values :S . :S a skos:Collection ; skos:member :a, :b . :a skos:inScheme :T",
    ],
)
def test_ways_to_give_values(compiled, said):
    assert sorted(labels(role(compiled(f":p a rdf:Property . {said} ."), "p"))) == ["a", "b"]


def test_inclusion_is_transitive_and_inherited(compiled):
    found = compiled("""
        :City a owl:Class ; ol:within :State . :State ol:within :Land . :Capital rdfs:subClassOf :City .
        :seat rdfs:range :Capital . :x a :Capital ; ol:within :z . :z a :State ; ol:within :y . :y a :Land .""")
    meaning = role(found, "seat").meaning
    assert short(meaning.within) == ["State", "Land"]
    assert short(meaning.values[0].within) == ["z", "y"]


def test_headings_and_their_levels(compiled):
    body = """
        :land ol:heading true . :shire ol:heading true ; ol:within :land . :ward rdfs:subPropertyOf :village .
        :village ol:heading true ; ol:within :shire ; rdfs:range :Village . :Village ol:within :Shire .
        :Shire a owl:Class ."""
    for found in (compiled(body), compiled(body)):  # the second comes from the cache
        assert not found.warnings
        assert [role(found, name).meaning.heading for name in ("land", "village", "ward")] == [True, True, False]
        assert short(role(found, "village").meaning.within) == ["shire", "land", "Shire"]
        assert role(found, "land").meaning.within == ()


@pytest.mark.parametrize(
    ("said", "says"),
    [
        (':p ol:pattern "(a"', r'ol:pattern of <urn:t:p>: "\(a" cannot be used'),
        (r':p ol:pattern "\bx"', "backspace"),
        (":p ol:format ol:Emial", "Emial is not a built-in format; did you mean ol:Email"),
        (':p ol:unit "blorps"', "ol:unit of <urn:t:p>: 'blorps' is not a unit"),
        (':p ol:unit "km", "m"', "km and as m; keep one"),
        (':p ol:minLength "few"', "write a whole number"),
        (":p ol:maxLength -1", "write a whole number"),
        (":p ol:minLength 5 ; ol:maxLength 2", "5 is more than"),
        (':p ol:naming "yes"', "neither true nor false"),
        (':p ol:heading "h2"', "neither true nor false"),
        (":q a rdf:Property ; ol:within :p . :p ol:within :q", "circle"),
        (':p ol:keyword ("a" "b")', "not as a list"),
        (':p ol:marker " "', "empty"),
        (':p ol:values "red"', "without quotes"),
        (":a a :A ; ol:within :b . :b ol:within :a", "circle: <urn:t:a> within <urn:t:b> within <urn:t:a>"),
        (":A a owl:Class ; ol:within :A", "circle"),
    ],
)
def test_an_unusable_statement_is_an_error(compiled, said, says):
    with pytest.raises(OntologyError, match=says) as caught:
        compiled(f":p a owl:DatatypeProperty . {said} .")
    assert caught.value.file.endswith("model.ttl")


@pytest.mark.parametrize(
    ("said", "says"),
    [
        (':p ol:patern "x"', "ol:patern is not a known term and has no effect; did you mean ol:pattern?"),
        (':p skos:altlabel "x"', "did you mean skos:altLabel?"),
        (":q a owl:DataProperty", "did you mean owl:DatatypeProperty?"),
        (':p <http://ontoload.example/vocab#unit> "m"', "the namespace of ol: is"),
        (':typo ol:unit "m"', "ol:unit of <urn:t:typo> has no effect"),
        (":p ol:values :Nothing", "names no SKOS scheme"),
        (":a a :Hotel ; ol:within :Hotel", "two classes or two values"),
        (":a a :Hotel ; ol:within :nowhere", "not declared"),
        (":p ol:within :Hotel", "must join two properties"),
        (":p ol:within :nowhere", "must join two properties"),
        (":Hotel ol:heading true", "ol:heading of <urn:t:Hotel> has no effect, since that is not a property"),
        (":Hotel owl:hasKey :p", "it takes a list"),
        (":p rdfs:domain :Hotle", "did you mean Hotel?"),
        (":a a :Hotle", "did you mean Hotel?"),
        (":Inn rdfs:subClassOf :Hotle", "did you mean Hotel?"),
        (":hotel a rdf:Property ; rdfs:range :hotel", "not declared as a class; did you mean Hotel?"),
        (":p ol:values :Sizes . :a skos:inScheme :Sizes . :b skos:inScheme :Size", "did you mean Sizes?"),
        (':Hotle skos:altLabel "inn"', "skos:altLabel of <urn:t:Hotle> has no effect, since no ontology"),
        (":Hotel skos:altLabel :inn", "it must be a text in quotes"),
        (':Hotel skos:altLabel ("inn" "lodge")', "not as a list"),
        (':q a rdf:Property ; skos:altLabel "P"', "is a term of both <urn:t:p> and <urn:t:q>"),
        (':p rdfs:label "e-mail" . :email a rdf:Property', "is a term of both <urn:t:email> and <urn:t:p>"),
        (':Inn a owl:Class ; rdfs:label "hôtel"', "is a term of both <urn:t:Hotel> and <urn:t:Inn>"),
        (':p rdfs:range :Hotel . :a a :Hotel . :b a :Hotel ; rdfs:label "A"', "both <urn:t:a> and <urn:t:b>"),
    ],
)
def test_a_doubtful_statement_is_a_warning(compiled, said, says):
    [warning] = compiled(f":p a rdf:Property . :Hotel a owl:Class . {said} .").warnings
    assert says in warning


def test_values_given_as_texts_are_refused_with_an_example(compiled):
    with pytest.raises(OntologyError, match="name a scheme without quotes, as in ol:values :Sizes"):
        compiled(':p a rdf:Property ; ol:values "small", "large" .')


def test_a_scheme_may_have_a_label_and_no_type(compiled):
    said = ':p a rdf:Property ; ol:values :Sizes . :Sizes skos:prefLabel "sizes" . :a skos:inScheme :Sizes .'
    assert compiled(said).warnings == ()


def test_properties_of_unrelated_classes_may_share_a_term(compiled):
    assert (
        compiled(':p rdfs:domain :A ; a rdf:Property . :q rdfs:domain :B ; a rdf:Property ; rdfs:label "p" .').warnings
        == ()
    )


def test_concepts_aligned_with_one_outsider_stay_apart_unless_of_two_ontologies(compiled):
    properties = compiled("""
        :city a owl:ObjectProperty ; owl:equivalentProperty <http://far.test/P131> .
        :province a owl:ObjectProperty ; owl:equivalentProperty <http://far.test/P131> .
        :price a owl:DatatypeProperty ; owl:equivalentProperty <http://far.test/cost> .
        <http://else.test/precio> a owl:DatatypeProperty ; owl:equivalentProperty <http://far.test/cost> .
    """).properties
    assert properties["urn:t:city"].meaning.terms == ("city",)
    assert properties["urn:t:city"].alike == ("urn:t:province",)
    assert set(properties["http://else.test/precio"].meaning.terms) == {"price", "precio", "cost"}


def test_translations_are_told_from_terms_and_a_label_that_is_a_name_is_split(compiled):
    classes = compiled("""
        :Film a owl:Class ; rdfs:label "movie"@en, "Film"@de, "película"@es ; skos:altLabel "picture" .
        :RadioStation a owl:Class ; rdfs:label "RadioStation" .
    """).classes
    assert classes["urn:t:Film"].meaning.translations == ("película",)
    assert classes["urn:t:RadioStation"].meaning.terms == ("RadioStation", "Radio Station")
