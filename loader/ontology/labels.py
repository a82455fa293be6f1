"""The terms of a concept or a value, and the one that it is shown and stored as."""

from collections.abc import Iterable, Sequence

from loader.ontology.graph import Graph, Text, is_blank
from loader.ontology.names import RDFS, SKOS, TYPE, local_name
from loader.text import split_name, words

PREFERRED = (SKOS + "prefLabel", RDFS + "label")
_OTHERS = (SKOS + "altLabel", SKOS + "hiddenLabel")


def tidy(text: str) -> str:
    """Plain spaces, and nothing that a database refuses: escapes can spell a NUL, or a character as two halves."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(text.replace("\0", " ").split())


def read_terms(graph: Graph, iris: Sequence[str], naming: Iterable[str] = ()) -> tuple[str, ...]:
    """Every term of a group of equivalents, the preferred label first. `naming` are properties that give names too."""
    preferred = [_labels(graph, iris, predicate) for predicate in (*PREFERRED, *naming)]
    others = [_labels(graph, iris, predicate) for predicate in _OTHERS]
    terms = {label.text for labels in (*preferred, *others) for label in labels}
    names = [name for iri in iris if (name := _name(graph, iri, first=iri == iris[0], labelled=bool(terms)))]
    best = next((min(labels, key=_preference).text for labels in preferred if labels), None)
    label = best or next(iter(names or sorted(terms)), "")
    # A name that a label already spells adds nothing, and `:no` would undo the capitals of the code "NO".
    # A label that only repeats the name, as schema.org's "datePublished" does, still needs it in words.
    spelt = {"".join(words(term)) for term in terms if split_name(term) == term or split_name(term) not in names}
    terms.update(name for name in names if "".join(words(name)) not in spelt)
    return (label, *sorted(terms - {label})) if label else ()


def read_translations(graph: Graph, iris: Sequence[str], terms: Sequence[str]) -> tuple[str, ...]:
    """Those of the terms that are tagged with another language than the first's, and spell no term in that one."""
    labels = [label for predicate in (*PREFERRED, *_OTHERS) for label in _labels(graph, iris, predicate)]
    first = min((label for label in labels if label.text == terms[0]), key=_preference, default=Text("", ""))
    language = first.language.partition("-")[0] or "en"
    foreign = {label.text for label in labels if label.language.partition("-")[0] not in ("", language)}
    if not foreign:
        return ()
    native = [label.text for label in labels if label.language.partition("-")[0] in ("", language)]
    spelt = {words(text) for text in (*native, *(split_name(local_name(iri)) for iri in iris))}
    return tuple(term for term in terms if term in foreign and words(term) not in spelt)


def _labels(graph: Graph, iris: Sequence[str], predicate: str) -> list[Text]:
    found = (label for iri in iris for label in graph.texts(iri, predicate))
    return [Text(text, label.language) for label in found if (text := tidy(label.text))]


def _preference(label: Text) -> tuple[bool, bool, str, str]:
    """Untagged, else English, else the first by language tag."""
    return bool(label.language), label.language.partition("-")[0] != "en", label.language, label.text


def _name(graph: Graph, iri: str, *, first: bool, labelled: bool) -> str:
    """The local name as words, unless it is only a serial number, such as that of an equivalent in Wikidata."""
    if is_blank(iri):
        return ""
    name = local_name(iri)
    foreign = not first and not graph.objects(iri, TYPE)
    if (foreign and any(map(str.isdigit, name))) or (labelled and not any(map(str.isalpha, name))):
        return ""
    return split_name(name)
