"""What follows logically from an ontology, by HermiT."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from loader.errors import OntologyError, UsageError
from loader.ontology.graph import Graph, Node, Text, Typed, is_blank, reach
from loader.ontology.names import OWL, RDF, RDFS, TYPE, UNREAD, XSD

_LOGIC = re.compile(
    rf"(?:{'|'.join(map(re.escape, (RDF, RDFS, OWL, XSD)))}|http://www\.w3\.org/2003/11/swrlb?#)\w+", re.A
)
# Owlready2 would download an import; the graph already holds those that are on the disk.
_LEFT_OUT = {OWL + "imports", OWL + "versionIRI", RDFS + "label", RDFS + "comment"}
_STAND_IN = re.compile(r"http://name\.invalid/n\d+")
_LANGUAGE = re.compile(r"[a-z]+(?:-[a-z0-9]+)*")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


@dataclass(frozen=True)
class Reasoning:
    """Classes are given by IRI. Of an inconsistent ontology nothing more can be said."""

    consistent: bool
    unsatisfiable: tuple[str, ...] = ()  # the classes that can have no member
    subclasses: tuple[tuple[str, str], ...] = ()  # a class and a nearest superclass that is not stated


def find_java() -> str | None:
    home = os.environ.get("JAVA_HOME")
    return shutil.which("java") or (shutil.which("java", path=Path(home, "bin")) if home else None)


def reason_over(graph: Graph) -> Reasoning:
    for subject in graph.subjects(UNREAD):
        raise OntologyError(
            f"the reasoner cannot be given this file's {graph.texts(subject, UNREAD)[0].text} from OWL/XML; "
            "save it as Turtle or RDF/XML",
            graph.file_of(subject, UNREAD),
        )
    writer = _Writer()
    found = _run_hermit("".join(writer.lines(graph)), writer)
    iris = writer.iris() | {OWL + "Nothing": OWL + "Nothing"}
    below = {(iris[lower], iris[upper]) for lower, upper in found["below"] if lower in iris and upper in iris}
    empty = {lower for lower, upper in below if upper == OWL + "Nothing"} | {OWL + "Nothing"}
    above: dict[str, list[str]] = {}
    equal = list(graph.links(OWL + "equivalentClass"))
    for lower, upper in (*graph.links(RDFS + "subClassOf"), *equal, *(pair[::-1] for pair in equal)):
        above.setdefault(lower, []).append(upper)
    inferred = [
        (lower, upper)
        for lower, upper in sorted(below)
        if lower not in empty and upper not in (lower, *reach(lower, lambda node: above.get(node, ())))
    ]
    return Reasoning(found["consistent"], tuple(sorted(empty - {OWL + "Nothing"})), tuple(inferred))


class _Writer:
    """N-Triples with a stand-in for each of the user's IRIs, which may be relative, or such as Owlready2 corrupts."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def lines(self, graph: Graph) -> Iterator[str]:
        for predicate in graph.predicates():
            for subject in () if predicate in _LEFT_OUT else graph.subjects(predicate):
                for value in graph.objects(subject, predicate):
                    if (predicate, value) != (TYPE, OWL + "Ontology"):
                        yield f"{self._spell(subject)} {self._spell(predicate)} {self._spell(value)} .\n"

    def iris(self) -> dict[str, str]:
        """By stand-in."""
        return {self._spell(node)[1:-1]: node for node in self._numbers if not is_blank(node)}

    def _spell(self, node: Node) -> str:
        if isinstance(node, Text):
            text = f'"{node.text.translate(_ESCAPES)}"'
            if _LANGUAGE.fullmatch(node.language):
                return f"{text}@{node.language}"
            return f"{text}^^{self._spell(node.datatype if isinstance(node, Typed) else XSD + 'string')}"
        if _LOGIC.fullmatch(node):
            return f"<{node}>"
        number = self._numbers.setdefault(node, len(self._numbers))
        return f"_:n{number}" if is_blank(node) else f"<http://name.invalid/n{number}>"


def _run_hermit(triples: str, writer: _Writer) -> Any:
    java = find_java()
    if java is None:
        raise UsageError(
            "--reason needs Java, and there is no `java` on the PATH or under JAVA_HOME; install a Java runtime, "
            "such as Debian's default-jre-headless, or check without --reason"
        )
    with TemporaryDirectory() as scratch:
        ran = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", Path(__file__).with_name("hermit.py"), java],
            input=triples.encode(errors="replace"),
            capture_output=True,
            env=os.environ | {"TMPDIR": scratch},
        )
    if ran.returncode:
        iris = writer.iris()
        why = _STAND_IN.sub(lambda found: iris.get(found[0], found[0]), _complaint(ran.stderr.decode(errors="replace")))
        raise OntologyError(f"the reasoner, which needs a working Java and an ontology in OWL 2 DL, failed: {why}")
    return json.loads(ran.stdout)


def _complaint(output: str) -> str:
    """The message, less Java's or Python's stack."""
    lines = [line for line in output.splitlines() if line.strip() and not line.startswith(("\t", "Java error"))]
    said = " ".join(lines[-1:] if "Traceback" in output else lines)
    return re.sub(r'Exception in thread "main" [\w.]+: ', "", said)[:500] or "it gave no reason"
