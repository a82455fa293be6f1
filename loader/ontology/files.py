"""Read the given ontologies, and those that they import from local files, into one graph."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

from loader.bundled import folder
from loader.errors import OntologyError
from loader.ontology.footprint import Footprint
from loader.ontology.graph import Graph, Triple, is_blank
from loader.ontology.names import BUILT_IN, HOME, OWL, TYPE, local_name
from loader.ontology.syntax import parse_file
from loader.ontology.xmlguard import checked_xml
from loader.textfile import read_text

_SUFFIXES = (".ttl", ".owl", ".rdf", ".owx", ".xml", ".jsonld", ".json", ".nt", ".n3")
_CATALOG = "catalog-v001.xml"


def read_graph(paths: Sequence[Path], footprint: Footprint) -> Graph:
    """`footprint` is told of each look at the disk."""
    reader = _Reader(paths[0].resolve().parent, footprint)
    for path in paths:
        reader.read(path)
    reader.follow_imports()
    return reader.graph


class _Reader:
    def __init__(self, home: Path, footprint: Footprint) -> None:
        self.graph = Graph()
        self._footprint = footprint
        self._home = home.as_uri().rstrip("/") + "/"
        self._parsed: dict[Path, list[Triple]] = {}
        self._read: set[Path] = set()
        self._known = {_bare(namespace) for namespace in BUILT_IN}
        self._imports: list[tuple[str, Path]] = []

    def read(self, path: Path) -> None:
        if path.resolve() in self._read:
            return
        self._read.add(path.resolve())
        triples = self._parse(path)
        self._known |= _ontology_iris(triples)
        imported = {value for _, verb, value in triples if verb == OWL + "imports" and isinstance(value, str)}
        self._imports.extend((iri, path) for iri in sorted(imported))
        self.graph.add(self._portable(triples), str(path))

    def follow_imports(self) -> None:
        missed = []
        for iri, importer in self._imports:  # the list grows as files are read
            if _bare(iri) in self._known:
                continue
            if path := self._find(iri, importer):
                self._known.add(_bare(iri))
                self.read(path)
            else:
                missed.append((iri, importer))
        self.graph.warnings.extend(
            f"{importer}: the import <{_without_login(iri)}> was not read, since nothing is fetched; "
            f"save it beside this file, list it in {_CATALOG}, or give it with another --ontology"
            for iri, importer in missed
            if _bare(iri) not in self._known
        )

    def _find(self, iri: str, importer: Path) -> Path | None:
        beside = importer.resolve().parent
        listed = _catalogued(iri, beside / _CATALOG) if self._footprint.has_file(beside / _CATALOG) else []
        for address in (*listed, iri):
            if (path := _local_file(address)) and self._footprint.has_file(path):
                return path
        name = local_name(iri).lower()
        names = {name, *(stem + suffix for stem in (name, name.rpartition(".")[0]) if stem for suffix in _SUFFIXES)}
        for place in (beside, folder("ontologies")) if iri.startswith(HOME) else (beside,):
            for path in self._footprint.search(place, names):
                if path.resolve() != importer.resolve():
                    # A file of the same name may be another ontology altogether.
                    declared = _ontology_iris(self._parse(path))
                    if not declared or _plain_name(iri) in map(_plain_name, declared):
                        return path
        return None

    def _parse(self, path: Path) -> list[Triple]:
        if path.resolve() not in self._parsed:
            self._footprint.has_file(path)
            self._parsed[path.resolve()] = parse_file(path)
        return self._parsed[path.resolve()]

    def _portable(self, triples: list[Triple]) -> Iterator[Triple]:
        """Keeps one file's blank nodes from another's, and the folder's path out of relative IRIs.

        Accents are composed, as they are in a schema.
        """
        blank = f"_:{len(self._read)}"

        def rename(node: str) -> str:
            return blank + node if is_blank(node) else normalize("NFC", node).removeprefix(self._home)

        for subject, predicate, value in triples:
            yield rename(subject), rename(predicate), rename(value) if isinstance(value, str) else value


def _bare(iri: str) -> str:
    return iri.rstrip("#/")


def _plain_name(iri: str) -> str:
    """An ontology is often imported by its address, which adds a file's suffix or changes the scheme."""
    name = _bare(iri).partition(":")[2]
    return name.rpartition(".")[0] if name.lower().endswith(_SUFFIXES) else name


def _without_login(iri: str) -> str:
    scheme, slashes, rest = iri.partition("://")
    host, slash, path = rest.partition("/")
    return scheme + slashes + host.rpartition("@")[2] + slash + path


def _ontology_iris(triples: list[Triple]) -> set[str]:
    names = {subject for subject, verb, value in triples if verb == TYPE and value == OWL + "Ontology"}
    names |= {value for _, verb, value in triples if verb == OWL + "versionIRI" and isinstance(value, str)}
    return {_bare(name) for name in names if not is_blank(name) and not name.startswith("file:")}


def _local_file(address: str) -> Path | None:
    """None for a `file:` address with a host, which on Windows is a network share."""
    if not address.startswith("file:") or (address.startswith("file://") and not address.startswith("file:///")):
        return None
    path = url2pathname(urlsplit(address).path)
    return None if path.startswith(("//", "\\\\")) else Path(path)


def _catalogued(iri: str, catalog: Path) -> list[str]:
    """The addresses that Protégé's catalog gives for an import."""
    text = read_text(catalog, OntologyError)
    try:
        root = ElementTree.fromstring(checked_xml(text).data)
    except OntologyError as error:
        raise OntologyError(error.message, str(catalog), error.line, error.column) from None
    entries = [entry for entry in root.iterfind(".//{*}uri") if _bare(entry.get("name", "")) == _bare(iri)]
    return [urljoin(catalog.as_uri(), entry.get("uri", "")) for entry in entries]
