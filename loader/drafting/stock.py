"""The concepts that a draft can recognise: those of the user's ontologies, then the starter stock."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.bundled import folder, locate
from loader.errors import OntologyError
from loader.lexicon import Lexicon
from loader.model import Attribute, Entity, Meaning, Model
from loader.ontology import OntologyClass, Property, Vocabulary, read_ontology
from loader.text import words
from loader.values import Kind, ValueType, bare_label

_PROBED = 24
_HAN = re.compile("[\u4e00-\u9fff]")
_LABELLED = re.compile(r"[^\W\d][^:：]{1,30}(?:: |：|:$)").match


class StarterClass(NamedTuple):
    names: Mapping[str, str]  # by language
    has: Sequence[Sequence[str]]
    parent: str | None
    keywords: Sequence[str]


class _Index(Index):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        # With no model yet, any token that looks like a code may be one.
        slots = (slot for profile in self.profiles for slot in profile.slots)
        self.coded = [slot.recognizer for slot in slots if slot.name == "code" and slot.recognizer]

    def is_telling(self, text: str) -> bool:
        """With no model yet, any label may show a concept."""
        return _LABELLED(text) is not None or super().is_telling(text)

    def is_telling_label(self, label: str) -> bool:
        return True


class Stock:
    """A starter concept is known by a plain word, such as "price", and one of the user's by its IRI."""

    def __init__(self, given: Vocabulary) -> None:
        self.given = given
        data = tomllib.loads((folder("ontologies") / "starter.toml").read_text(encoding="utf-8"))
        self._entries: dict[str, dict[str, Any]] = data["properties"]
        self._languages = {word: tag for tag, listed in data["languages"].items() for word in listed.split(", ")}
        self._embedded = {key: listed.split(", ") for key, listed in data["embedded"].items()}
        self._plain_names = tuple(self._entries["name"]["name"].values())
        self.site_words = frozenset(words(" ".join(data["site_words"].values())))
        self.classes = {
            key: StarterClass(entry["name"], entry.get("has", ()), entry.get("parent"), entry.get("keywords", ()))
            for key, entry in data["classes"].items()
        }
        self.starter = {key: _meaning(key, entry) for key, entry in self._entries.items()}
        theirs = [one.meaning for one in given.properties.values()]
        self.meanings = {meaning.iri: meaning for meaning in (*theirs, *self.starter.values())}
        attributes = tuple(Attribute(key, ValueType(Kind.STRING), meaning) for key, meaning in self.meanings.items())
        class_terms = tuple(term for one in given.classes.values() for term in one.meaning.terms)
        # The matcher's own index, over one class that has every property, answers what a page asks of its domain.
        self.index = _Index(Model({"": Entity("", Meaning("class", "", ()), attributes)}, other_terms=class_terms))
        self._classes = Lexicon((term, one) for one in given.classes.values() for term in one.meaning.terms)

    def index_with(self, labels: Iterable[str]) -> Index:
        """The index, with some more terms."""
        model = self.index.model
        return _Index(replace(model, other_terms=(*model.other_terms, *sorted(labels))))

    def index_of_record(self, labels: Iterable[str], declared_type: str) -> Index:
        """That of one class, of this type, which has a name, an attribute for each label, and an unlabelled price."""
        name = Attribute("name", ValueType(Kind.STRING), replace(self.starter["name"], terms=self._plain_names))
        attributes = [
            Attribute(f"label {label}", ValueType(Kind.STRING), Meaning(f"label {label}", label, (label,)))
            for label in {words(label): label for label in labels}.values()
            if not self.is_plain_name(label)
        ]
        attributes.append(Attribute("price", ValueType(Kind.STRING), replace(self.starter["price"], terms=())))
        meaning = Meaning("class", declared_type, (declared_type,) if declared_type else ())
        return Index(Model({"": Entity("", meaning, (name, *attributes), naming="name")}))

    def is_page_type(self, name: str) -> bool:
        """Whether a type of embedded data, such as "Web Page", is that of the page or of one of its fittings."""
        return name.lower().rpartition(" ")[2] in self._embedded["page_types"]

    def is_vague_type(self, name: str) -> bool:
        """Whether sites declare the type whatever a page is about, as they do "Article"."""
        return name.lower() in self._embedded["vague_types"]

    def is_page_key(self, key: str) -> bool:
        return key in self._embedded["page_keys"]

    def name(self, key: str, language: str) -> str:
        return in_language(self._entries[key]["name"], language)

    def is_plain_name(self, label: str) -> bool:
        """Whether a header says "name" and no more, in any language."""
        return words(label) in map(words, self._plain_names)

    def led_by(self, text: str) -> str | None:
        """The starter concept that follows a text's last word."""
        last = text.lower().split()[-1:]
        return next((key for key, entry in self._entries.items() if set(last) & set(entry.get("leads", ()))), None)

    def is_text(self, key: str | None) -> bool:
        return bool(key in self._entries and self._entries[key].get("text"))

    def starter_called(self, label: str) -> str | None:
        hits = self.index.terms.whole(label) or self.index.terms.whole(bare_label(label)) or self.index.exact(label)
        return next((hit.item for hit in hits if hit.item in self.starter), None)

    def properties_called(self, *levels: str) -> list[Property]:
        """The user's, by their own terms and then by those of their ranges."""
        heading = read_header(levels, self.index)
        keys = sorted((one.key for one in heading.said if heading.exact), key=lambda key: key.startswith("range "))
        iris = dict.fromkeys(key.removeprefix("range ") for key in keys)
        return [self.given.properties[iri] for iri in iris if iri in self.given.properties]

    def classes_called(self, text: str, *, whole: bool = True) -> list[OntologyClass]:
        return [hit.item for hit in (self._classes.whole if whole else self._classes.inside)(text)]

    def shown_by(self, texts: Sequence[str]) -> str | None:
        """The concept that most of the texts show by their format, pattern, keyword or known value."""
        probed = [text.replace("\n", " ") for text in texts[:: max(1, len(texts) // _PROBED)]]
        votes = Counter(found[0].meaning.iri for text in probed if (found := self.index.shown(text)))
        return next((key for key, count in votes.most_common(1) if 2 * count > len(probed)), None)

    def starter_like(self, key: str | None) -> str | None:
        """A starter concept itself; for one of the user's, that with the same format, if any."""
        if key is None or key in self.starter:
            return key
        formats = set(self.meanings[key].formats)
        return next((like for like, meaning in self.starter.items() if formats.intersection(meaning.formats)), None)

    def language_of(self, texts: Iterable[str]) -> str:
        """That of a page which declares none."""
        text = " ".join(texts)
        if 4 * len(_HAN.findall(text)) > sum(map(str.isalpha, text)):
            return "zh"
        votes = Counter(self._languages[word] for word in set(text.lower().split()) if word in self._languages)
        return next((tag for tag, count in votes.most_common(1) if count > 1), "en")

    def keywords(self, key: str, language: str) -> list[str]:
        return list(self._entries[key].get("keywords", {}).get(language, ()))


def in_language(names: Mapping[str, str], language: str) -> str:
    return names.get(language, names["en"])


def stock_of(ontology: Sequence[str]) -> Stock:
    stamps = [locate(source, "ontologies", OntologyError).stat() for source in ontology]
    return _stock(tuple(ontology), tuple((stamp.st_ino, stamp.st_size, stamp.st_mtime_ns) for stamp in stamps))


@lru_cache(maxsize=2)
def _stock(ontology: tuple[str, ...], stamps: object) -> Stock:
    """`stamps` only make a file that was saved again a new entry."""
    return Stock(read_ontology(ontology) if ontology else Vocabulary({}, {}))


def _meaning(key: str, entry: Mapping[str, Any]) -> Meaning:
    return Meaning(
        key,
        entry["name"]["en"],
        tuple(dict.fromkeys((*entry["name"].values(), *entry.get("terms", ())))),
        patterns=(entry["pattern"],) if "pattern" in entry else (),
        formats=(entry["format"],) if "format" in entry else (),
        keywords=tuple(dict.fromkeys(word for listed in entry.get("keywords", {}).values() for word in listed)),
        markers=tuple(entry.get("markers", ())),
    )
