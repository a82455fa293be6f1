"""Teach the terms of a domain: those that a user names, and corrected headers as synonyms."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import OntologyError, UsageError
from loader.lessons.homes import Here, home_name
from loader.rules import lookup
from loader.rules.corrections import AddTerm, TermKind
from loader.rules.lessons import synonym_lesson
from loader.rules.overlay import add_term, remove_term, taught_synonym
from loader.rules.rule_files import put_synonyms
from loader.rules.session import Session
from loader.taught import Home, Synonym
from loader.text import words
from loader.values import FORMATS, bare_label

_LONGEST_SYNONYM = 6  # words


def add_terms(session: Session, terms: Iterable[AddTerm]) -> None:
    for term in terms:
        text = term.text if term.kind == "pattern" else " ".join(term.text.split())
        if not (text and (term.kind == "pattern" or words(text))):
            raise UsageError(f"a {term.kind} needs a word or a figure, and {term.text!r} has none")
        if term.kind == "format" and (text := text.removeprefix("ol:")) not in FORMATS:
            raise UsageError(f"there is no format {text!r}; there are {', '.join(sorted(FORMATS))}")
        concept = lookup.concept_named(term.concept, session.prepared().index, term.kind)
        if term.site is not None:
            learn_local_synonym(session, concept, text, Home(_host(term.site)))
        elif term.here_only:
            learn_local_synonym(session, concept, text, session.home())
        else:
            learn_term(session, term.kind, concept, text)


def add_synonym(session: Session, header: str, slot: Slot, profile: Profile, here: Here) -> None:
    """A header that means nothing yet holds for the whole domain. One that is a term means it only here."""
    index, text = session.prepared().at(here).index, bare_label(header)
    concept = lookup.concept_of_slot(slot, profile, index, "synonym")
    if concept and _may_be_synonym(text, index) and ":" in concept.iri:
        learn_term(session, "synonym", concept, text)


def withdraw_synonym(session: Session, header: str, slot: Slot, profile: Profile) -> None:
    """What a header was taught to be goes from the ontology too, once no rule says so."""
    signatures = (signature for rule in session.rules().layouts for signature in rule.fields)
    concept = lookup.concept_of_slot(slot, profile, session.prepared().index, "synonym")
    if not concept or any((signature.header, signature.attribute) == (header, slot.name) for signature in signatures):
        return
    if lesson := taught_synonym(session.repository, concept.iri, bare_label(header)):
        remove_term(session.repository, lesson)
        session.read_model()
        session.notes.append(f"Lesson {lesson.id} was removed: {lesson.text}")


def learn_term(session: Session, kind: TermKind, concept: lookup.Concept, text: str) -> None:
    if ":" not in concept.iri or concept.iri.startswith(("_:", "data:")):
        raise UsageError(f"{concept.name} has no full IRI to add a {kind} to; give it one in the ontology")
    before = session.model.fingerprint
    lesson = add_term(session.repository, kind, concept.iri, text, concept.name, concept.home)
    try:
        session.read_model()
    except OntologyError as error:
        raise UsageError(f"that {kind} cannot be added: {error.message}") from None
    session.learn(lesson)
    if session.model.fingerprint == before:
        session.redundant.add(lesson.id)
        session.notes.append(f"The model had {lesson.text} already.")


def learn_local_synonym(session: Session, concept: lookup.Concept, text: str, home: Home) -> None:
    """It takes the place of what the text meant there before."""
    home = Home(home.site) if home.site else home
    known = session.rules().synonyms
    earlier = [one for one in known if words(one.text) == words(text) and home_name(one.home) == home_name(home)]
    synonym = Synonym(concept.iri, text, earlier[0].home if earlier else home, concept.name)
    put_synonyms(session.repository, [*(one for one in known if one not in earlier), synonym])
    session.learn(synonym_lesson(synonym))


def _host(site: str) -> str:
    """As a page's is found, from a host or a URL."""
    try:
        host = urlsplit(site.strip() if "://" in site else f"//{site.strip()}").hostname
    except ValueError:
        host = None
    if not host or " " in host:
        raise UsageError(f"--site takes a host, such as shop.example; not {site!r}")
    return host.removeprefix("www.")


def _may_be_synonym(text: str, index: Index) -> bool:
    said = words(text)
    plain = all(word.isalpha() for word in said) and (len("".join(said)) > 2 or not text.isascii())
    return (
        plain
        and 0 < len(said) <= _LONGEST_SYNONYM
        and not read_header((text,), index).known
        and not index.is_value(text)
    )
