"""What a wrapper selects is not cut where its markup has already parted it."""

from pathlib import Path

from tests.commands import save

ONTOLOGY = """@prefix : <https://example.org/law#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix ol: <https://ontoload.example/vocab#> .
:Ruling a owl:Class . :name a owl:DatatypeProperty ; ol:naming true ; ol:format ol:ProperName .
:parties a owl:DatatypeProperty ; ol:format ol:ProperName ."""
SCHEMA = "class Ruling (extent rulings key name) { attribute string name; attribute list<string> parties; };"
WRAPPER = """class = "Ruling"
site = "court.example"
record = "div"
[fields]
name = { css = "h3" }
parties = { css = "span" }
"""
APPEAL = "Ann Lee, Appellant. and Bo Chen, Respondent"
PAGE = f"""<link rel=canonical href="https://court.example/">
<div><h3>{APPEAL}</h3><span>Lee, Ann</span><span>Chen, Bo</span></div>
<div><h3>Cy Dunn and Di Fox</h3><span>Marsh Teal and Cole Dunn</span></div>"""


def test_neither_a_single_value_nor_a_lone_member_is_cut(read):
    Path("rules/wrappers").mkdir(parents=True)
    save("rules/wrappers/court.toml", WRAPPER)
    assert read(PAGE, model=("--ontology", save("m.ttl", ONTOLOGY), "--schema", save("m.odl", SCHEMA))) == [
        {"name": APPEAL, "parties": ["Lee, Ann", "Chen, Bo"]},
        {"name": "Cy Dunn and Di Fox", "parties": ["Marsh Teal and Cole Dunn"]},
    ]
