"""Generated pages and their models. The same arguments always give the same bytes."""

import random
from datetime import date, timedelta
from pathlib import Path

_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]
_ONTOLOGY = """\
@prefix :     <urn:bench#> .
@prefix ol:   <https://ontoload.example/vocab#> .
@prefix owl:  <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

:Product a owl:Class ; rdfs:label "product" .
:Town a owl:Class ; rdfs:label "town" .
:name a owl:DatatypeProperty ; rdfs:label "name" ; ol:naming true .
:price a owl:DatatypeProperty ; rdfs:label "price" .
:stock a owl:DatatypeProperty ; rdfs:label "stock" .
:released a owl:DatatypeProperty ; rdfs:label "released" .
:town a owl:ObjectProperty ; rdfs:label "town" ; rdfs:range :Town .
"""
_SCHEMA = """\
class Product (extent products key name) {
    attribute string name;
    attribute decimal price;
    attribute long stock;
    attribute date released;
    attribute string town;
};
"""
_TOWNS = 100  # that pages name; a larger ontology knows these and more


def word(number: int) -> str:
    """A different one for each number."""
    rest, letters = number + len(_SYLLABLES) ** 2, ""
    while rest:
        rest, place = divmod(rest, len(_SYLLABLES))
        letters += _SYLLABLES[place]
    return letters.capitalize()


def write_model(folder: Path, values: int = _TOWNS) -> list[str]:
    """The options that name it."""
    ontology, schema = folder / f"goods-{values}.ttl", folder / "goods.odl"
    if not ontology.exists():
        towns = "".join(f':t{number} a :Town ; rdfs:label "{word(number)}ton" .\n' for number in range(values))
        ontology.write_text(_ONTOLOGY + towns, encoding="utf-8")
        schema.write_text(_SCHEMA, encoding="utf-8")
    return ["--ontology", str(ontology), "--schema", str(schema)]


def write_lists(parent: Path, pages: int, rows: int, first: int = 0) -> Path:
    """Pages of one table each, whose keys all differ and start from `first`."""
    folder = parent / f"lists-{pages}-{rows}-{first}"
    if not folder.exists():
        folder.mkdir()
        for page in range(pages):
            start = first + page * rows
            save(folder, page, f"<h1>Catalogue</h1>{table(range(start, start + rows))}")
    return folder


def write_rivals(parent: Path, pages: int, first: int = 0) -> Path:
    """Pages that all have the same hundred keys, and disagree on their values."""
    folder = parent / f"rivals-{pages}-{first}"
    folder.mkdir(exist_ok=True)
    for page in range(first, first + pages):
        save(folder, page, f"<h1>Catalogue</h1>{table(range(100), seed=page)}")
    return folder


def write_articles(parent: Path, pages: int) -> Path:
    """Like an encyclopaedia's: about 100 kB of prose, links and tables. One page in five has a table of the model's."""
    folder = parent / f"articles-{pages}"
    if not folder.exists():
        folder.mkdir()
        for page in range(pages):
            chance = random.Random(page)
            parts = [_section(chance) for _ in range(6)]
            if page % 5 == 0:
                parts.insert(3, f"<h2>Products</h2>{table(range(page * 30, page * 30 + 30))}")
            save(folder, page, f"<h1>{word(page)}</h1>{''.join(parts)}")
    return folder


def table(numbers: range, seed: int = 0) -> str:
    chance = random.Random(numbers.start + seed)
    rows = (
        f"<tr><td>{word(number)} {word(number % 997)}</td><td>{chance.randrange(100, 100_000) / 100:.2f}</td>"
        f"<td>{chance.randrange(1000)}</td><td>{date(2000, 1, 1) + timedelta(chance.randrange(9000))}</td>"
        f"<td>{word(chance.randrange(_TOWNS))}ton</td></tr>\n"
        for number in numbers
    )
    header = "<tr><th>Name</th><th>Price</th><th>Stock</th><th>Released</th><th>Town</th></tr>"
    return f"<table>{header}{''.join(rows)}</table>"


def _section(chance: random.Random) -> str:
    def text(count: int) -> str:
        return " ".join(word(chance.randrange(5000)).lower() for _ in range(count))

    def link() -> str:
        name = word(chance.randrange(50_000))
        return f'<a href="/wiki/{name}" title="{name}">{name}</a>'

    prose = "".join(f"<p>{' '.join(f'{text(12)} {link()}' for _ in range(8))}.</p>\n" for _ in range(7))
    header = "".join(f"<th>{name}</th>" for name in ("Season", "Club", "Played", "Won", "Notes"))
    rows = "".join(
        f"<tr><td>{1990 + year}</td><td>{link()}</td><td>{chance.randrange(60)}</td><td>{chance.randrange(30)}</td>"
        f"<td>{text(3)}</td></tr>\n"
        for year in range(15)
    )
    items = "".join(f"<li>{link()} {text(4)}</li>" for _ in range(25))
    return f'<h2>{text(2)}</h2>{prose}<table class="wikitable"><tr>{header}</tr>{rows}</table><ul>{items}</ul>'


def save(folder: Path, number: int, body: str) -> None:
    page = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Page {number}</title><body>{body}</html>'
    (folder / f"{number:06}.html").write_text(page, encoding="utf-8")
