"""Find the concept that a name of the schema stands for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from loader.lexicon import Hit, Lexicon
from loader.ontology import Concept
from loader.ontology.names import local_name
from loader.schema.classes import one_of
from loader.text import fold, split_name

C = TypeVar("C", bound=Concept)

_MOST_SUGGESTIONS = 3


class Unmapped(Exception):
    """A name has no concept, or more than one. The message says what would mend it."""


class ConceptIndex(Generic[C]):
    """The classes or the properties of a vocabulary, by IRI, name and synonym."""

    def __init__(self, concepts: Iterable[C]) -> None:
        self.concepts = list(concepts)
        self.by_iri = {iri: concept for concept in self.concepts for iri in concept.iris}

    def named(self, name: str, fits: Callable[[C], bool] = lambda _: True) -> list[C]:
        """Those of that name, else of that synonym; as it is spelt, else in its plural or singular."""
        phrase = split_name(name)
        for inflected in (False, True):
            for tier in self._tiers(phrase):
                found = {hit.item.iri: hit.item for hit in tier if hit.inflected == inflected and fits(hit.item)}
                if found:
                    return _closest(name, [found[iri] for iri in sorted(found)])
        return []

    def _tiers(self, phrase: str) -> Iterator[list[Hit[C]]]:
        """Lazily, since indexing every label of a published ontology takes longer than the rest of a start."""
        yield self._names.whole(phrase)
        yield self._terms.whole(phrase)

    @cached_property
    def _names(self) -> Lexicon[C]:
        return Lexicon((split_name(local_name(iri)), concept) for iri, concept in self.by_iri.items())

    @cached_property
    def _terms(self) -> Lexicon[C]:
        return Lexicon((term, concept) for concept in self.concepts for term in concept.meaning.terms)


def _closest(name: str, found: list[C]) -> list[C]:
    found = [concept for concept in found if concept.declared] or found
    return [concept for concept in found if name in map(local_name, concept.iris)] or found


def only(found: Sequence[C]) -> C:
    if len(found) > 1:
        choices = one_of(f"<{concept.iri}>" for concept in found)
        raise Unmapped(f"could be {choices}; choose one by ending the line with `// concept: <IRI>`")
    return found[0]


def nearest_terms(name: str, concepts: Iterable[Concept]) -> str:
    """A clause that names the most similar terms, one for each concept."""
    from rapidfuzz import fuzz

    wanted = fold(split_name(name))

    def likeness(term: str) -> float:
        return (fuzz.ratio(wanted, fold(term)) + fuzz.token_set_ratio(wanted, fold(term))) / 2

    best = [(max(concept.meaning.terms, key=likeness), concept.iri) for concept in concepts]
    best.sort(key=lambda entry: -likeness(entry[0]))
    shown = [f'"{term}" <{iri}>' for term, iri in best[:_MOST_SUGGESTIONS]]
    return f"; the nearest terms are {', '.join(shown)}" if shown else ""
