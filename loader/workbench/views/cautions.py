"""What the Model view warns of: a key that merges or refuses records, and a synonym that two attributes have."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench

_MOST_PAGES = 20


def keys(bench: Bench) -> dict[str, Any]:
    """For each class whose key does harm on the first of the open pages, what it does."""
    model = bench.changes.model()
    pages: list[tools.Extraction] = []
    for entry in bench.pages.entries()[:_MOST_PAGES]:
        with suppress(loader.OntoloadError):  # the Page view tells why it cannot be read
            page = bench.pages.read(entry.name)
            pages += tools.read_pages(page.html, model, options=page.options)
    merges = tools.merges((one for page in pages for one in page.objects), model)
    refused = (one for page in pages for one in page.rejects if one.whole)
    keyless = Counter(one.entity for one in refused if one.attribute in model.entities[one.entity].key)
    classes = {}
    for name in model.entities:
        own = [one for one in merges if one.entity == name]
        if own or keyless[name]:
            counts = {"records": sum(one.records for one in own), "rows": len(own), "keyless": keyless[name]}
            classes[name] = counts | {"example": own[0]._asdict() if own else None}
    return {"pages": len(pages), "classes": classes}


def rivals(bench: Bench, concept: str, text: str) -> dict[str, Any]:
    return {"rivals": rivals_for(bench.changes.model(), concept, text)}


def rivals_for(model: loader.Model, concept: str, term: str) -> list[str]:
    """The members that have this term already, and stand in a class beside one with the concept of this IRI."""
    wanted, found = _words(term), []
    for entity in model.entities.values():
        meanings = {name: member.meaning for name, member in entity.members.items() if member.meaning}
        if wanted and any(one.iri == concept for one in meanings.values()):
            others = ((name, one) for name, one in meanings.items() if one.iri != concept)
            found += [f"{entity.name}.{name}" for name, one in others if wanted in map(_words, one.terms)]
    return found


def _words(term: str) -> list[str]:
    return re.findall(r"\w+", tools.fold(term))
