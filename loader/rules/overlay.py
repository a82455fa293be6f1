"""What holds for a domain, as Turtle that is read beside the user's ontology: a file a namespace, a line a lesson."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from loader.ontology import Vocabulary
from loader.rules.corrections import Lesson, TermKind
from loader.rules.folder import RuleFolder, digest, slug

_HEAD = """\
# Terms that were taught for <{namespace}>. Each line is one lesson.
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix ol:   <https://ontoload.example/vocab#> .

"""
_OURS = "https://ontoload.example/taught/"
_VERBS = {"synonym": "skos:altLabel", "keyword": "ol:keyword", "marker": "ol:marker", "pattern": "ol:pattern"}
_LINE = re.compile(r"(?P<statement><.*\.)  # (?P<text>(?:synonym|value|keyword|marker|format|pattern) of [^#]*)")
_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"|(?<=ol:format ol:)\w+')
_UNSAFE_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_LINE_BREAKS = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def overlays(repository: RuleFolder, vocabulary: Vocabulary) -> list[Path]:
    """Those that speak of any of its namespaces."""
    stored = repository.names("overlay/*.ttl")
    iris = (*vocabulary.classes, *vocabulary.properties)
    wanted = set(map(_file, set(map(_namespace, iris)))) if stored else set()
    return [repository.path(name) for name in stored if name in wanted]


def add_term(repository: RuleFolder, kind: TermKind, iri: str, text: str, name: str, home: str) -> Lesson:
    """`name` is what the user calls the concept at `iri`. `home` is a concept of the ontology that it is in."""
    statement = _statement(kind, iri, text)
    line = f"{statement}  # {kind} of {' '.join(name.replace('#', ' ').split())}"
    file = _file(_namespace(home))
    before = repository.text(file) or _HEAD.format(namespace=_UNSAFE_IN_IRI.sub(_escaped, _namespace(home)))
    lesson = next(_lessons([line], file))
    if lesson.id not in (one.id for one in _lessons(before.split("\n"), file)):
        repository.put(file, (before + "\n" * (not before.endswith("\n")) + line + "\n").encode())
    return lesson


def taught_synonym(repository: RuleFolder, iri: str, text: str) -> Lesson | None:
    wanted = f"term-{digest(_statement('synonym', iri, text))}"
    return next((one for one in terms(repository) if one.id == wanted), None)


def terms(repository: RuleFolder) -> Iterator[Lesson]:
    for file in repository.names("overlay/*.ttl"):
        yield from _lessons(repository.text(file).split("\n"), file)


def remove_term(repository: RuleFolder, lesson: Lesson) -> None:
    """Whatever a user wrote into the file stays."""
    lines = repository.text(lesson.file).split("\n")
    kept = [line for line in lines if lesson.id not in (one.id for one in _lessons([line], lesson.file))]
    repository.put(lesson.file, "\n".join(kept).encode())


def _statement(kind: TermKind, iri: str, text: str) -> str:
    subject = f"<{_UNSAFE_IN_IRI.sub(_escaped, iri)}>"
    if kind != "value":
        return f"{subject} {f'ol:format ol:{text}' if kind == 'format' else f'{_VERBS[kind]} {_literal(text)}'} ."
    scheme = f"{_OURS}{digest(iri)}"
    number = int(digest(text, length=16), 16)  # a local name with letters would be one more term
    value = f"<{scheme}/{number}> skos:inScheme <{scheme}> ; skos:prefLabel {_literal(text)}"
    return f"{subject} ol:values <{scheme}> . {value} ."


def _lessons(lines: Iterable[str], file: str) -> Iterator[Lesson]:
    for found in filter(None, map(_LINE.fullmatch, map(str.strip, lines))):
        said = _LITERAL.search(found["statement"])
        text = f"{found['text']}: {said[0]}" if said else found["text"]
        yield Lesson(f"term-{digest(found['statement'])}", "term", text, file)


def _namespace(iri: str) -> str:
    return iri[: max(map(iri.rfind, "#/:")) + 1]


def _file(namespace: str) -> str:
    last = re.split("[/:#]", namespace.rstrip("/:#"))[-1]
    return f"overlay/{slug(last, 'terms')}-{digest(namespace)}.ttl"


def _literal(text: str) -> str:
    """JSON's escapes are all Turtle's too."""
    return _LINE_BREAKS.sub(_escaped, json.dumps(text, ensure_ascii=False))


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04X}"
