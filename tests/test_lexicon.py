import pytest

from loader.lexicon import Lexicon, span
from loader.text import key_form

PHRASES = ["e-mail", "hotel", "city", "state", "Colonia", "Colonia del Sacramento", "NO", "Filial", "ação", "价格", "#"]
LEXICON = Lexicon(((phrase, phrase) for phrase in PHRASES), codes=True)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [("EMAIL:", "e-mail"), ("Hoteles", "hotel"), ("Hotéis", "hotel"), ("cities", "city"), ("Filiais", "Filial"),
     ("AÇÕES", "ação"), ("ＨＯＴＥＬ", "hotel"), ("NO", "NO"), ("#", "#"), ("no", None), ("stats", None), ("", None)],
)  # fmt: skip
def test_whole(text, phrase):
    assert [hit.item for hit in LEXICON.whole(text)] == ([phrase] if phrase else [])


def test_the_longest_phrase_inside_a_text_wins():
    text = "Hoteles de colonia del sacramento, no de Colonia; 硬座价格"
    found = [(hit.item, text[slice(*span(text, hit))]) for hit in LEXICON.inside(text)]
    assert found == [
        ("hotel", "Hoteles"),
        ("Colonia del Sacramento", "colonia del sacramento"),
        ("Colonia", "Colonia"),
        ("价格", "价格"),
    ]


def test_keys_match_whatever_their_case_accents_or_spacing():
    assert key_form("Av. España  12") == key_form("AV.ESPANA 12")
    assert key_form("Calle 1 23") != key_form("Calle 12 3")
    assert key_form("かき") != key_form("がき")
