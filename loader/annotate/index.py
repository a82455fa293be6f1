"""A model made ready for look-ups. It is built once for each model."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from loader import weights
from loader.annotate.background import translations_of
from loader.annotate.ends import with_wholes
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Recognizer, either, find_codes
from loader.annotate.slots import Slot, own_terms, range_terms, slots_of
from loader.lexicon import Hit, Lexicon, span
from loader.model import Meaning, Model, Value
from loader.text import has_digit, words
from loader.values import Kind, bare_label
from loader.words import CONTAINERS, FILLERS, FORMS, PICTURES

OTHER = ""  # the key of terms whose concept is not in the schema

_MAX_HEADER_WORDS = 12
_MAX_VALUE_TEXT = 160
_CACHED = 1 << 14
_NUMBER_AT_AN_END = re.compile(r"^\d+(?= )|(?<=[ (])\d+(?=\)?$)")
_OR_PLURAL = re.compile(r"(?<=[^\W\d]{3})(?<![Tt]ime)\((?:e?s|e?n)\)")  # "Author(s)"
_COUNTED = re.compile(r"(\d{1,3}(?:[.,]\d+)*) ?([^\W\d]\D{1,30})")
_NUMBERED = re.compile(r"(.*\w) ?(?:[#№]|\b(?:id|nos?|nr|num|nbr|n[º°])\.?)[ :]*", re.I).fullmatch
_MAY_BE_NUMBERED = re.compile(r"[#№]|\b[iI][dD]|\b[nN][oOrRuUbBº°]").search
_CODE = re.compile(r"[A-Z]{3}")


class Index:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.broad = any(entity.neighbourhood for entity in model.entities.values())
        # From 0 with one class to 1 with many: how likely it is that some class fits a table by chance.
        self.chance = min(1.0, math.log(max(1, len(model.entities)), weights.MANY_CLASSES))
        self._recognizers: dict[tuple[str, str], Recognizer] = {}
        entities = model.entities.values()
        names = (entity.members[entity.naming].meaning for entity in entities if entity.naming)
        self._names = {meaning.iri for meaning in names if meaning}
        targets = {one.target for entity in entities for one in entity.relationships if one.target != entity.name}
        self.profiles = [
            Profile(
                one, with_wholes(slots_of(one, model, self._recognizer_of), self._recognizer_of), one.name in targets
            )
            for one in entities
        ]
        meanings = {meaning.iri: meaning for meaning in self._meanings()}
        entries = [(term, own_terms(meaning)) for meaning in meanings.values() for term in meaning.terms]
        entries += [(term, range_terms(meaning)) for meaning in meanings.values() for term in meaning.range_terms]
        entries += [(term, OTHER) for term in model.other_terms]
        self.terms = Lexicon(entries)
        self._translations = Lexicon(() if self.broad else self._translated())
        self.markers = Lexicon((marker, own_terms(one)) for one in meanings.values() for marker in one.markers)
        self.class_keys = {own_terms(one) for one in (*(entity.meaning for entity in entities), *model.families)}
        self.known = {value.iri: value for meaning in meanings.values() for value in meaning.values}
        self.values = Lexicon(((term, value) for value in self.known.values() for term in value.terms), codes=True)
        self.telling = [recognizer for recognizer in self._recognizers.values() if recognizer.telling]
        slots = [slot for profile in self.profiles for slot in profile.slots]
        self.ranged_kinds = {slot.kind for profile in self.profiles for slot in profile.high_slots}
        self._numeric = {key for slot in slots if slot.numeric for key in slot.answers}
        self._textual = {key for slot in slots if slot.kind is Kind.STRING for key in slot.answers}
        self._listed = {key for slot in slots if slot.many for key in slot.answers}
        self._worded = {key for slot in slots if _holds_words(slot) for key in slot.answers}
        iconic = _iconic_keys(self.profiles)
        self.iconic_figures = iconic & self._numeric
        self.iconic_texts = (iconic & self._textual) - self._worded - self.class_keys
        self.dates = [one for one in self.telling if "Date" in one.formats]
        has_timestamps = any(one.kind is Kind.TIMESTAMP for one in self.dates)
        self.times = [one for one in self.telling if "Time" in one.formats and not has_timestamps]
        self.links = [one for one in self.telling if one.is_link]
        required = [slot for profile in self.profiles for found in profile.required.values() for slot in found]
        self.required = list(dict.fromkeys(slot.recognizer for slot in required if slot.recognizer))
        for profile in self.profiles:
            if profile.naming and profile.naming.recognizer and not profile.needs_name:
                profile.naming.recognizer.unnamed_class = profile.terms
        self.has_schedules = any(one.is_dated and not one.needs_name for one in self.profiles)  # records that are days
        self.coded = [recognizer for recognizer in self.required if recognizer.is_code]
        self.wants_pictures = any(slot.recognizer in self.links and slot.is_termed(PICTURES) for slot in slots)
        self.roles = {  # each relationship's key, with those of what its object holds
            (own_terms(role), own_terms(meaning))
            for slot in slots
            for role in ([slot.via[-1].meaning] if slot.via else ())
            if role and (meaning := slot.attribute.meaning)
        }
        # Headers, labels and values recur from page to page.
        self.exact = lru_cache(_CACHED)(self._exact)
        self.contained = lru_cache(_CACHED)(self._contained)
        self.value_in = lru_cache(_CACHED)(self._value_in)
        self.shown = lru_cache(_CACHED)(self._shown)

    def is_label(self, text: str) -> bool:
        return len(text) <= 80 and bool(self.exact(text))

    def is_term(self, text: str) -> bool:
        return self.is_label(text) or (len(text) <= 120 and bool(self.contained(text)))

    def is_property(self, text: str) -> bool:
        hits = self.contained(text) if len(text) <= 120 else ()
        return self.is_label(text) or any(hit.item not in self.class_keys for hit in hits)

    def may_be_label(self, text: str) -> bool:
        """Words before a colon are a label, unless they are themselves a value: "SC20411:", "5 May 2027:"."""
        if not has_digit(text) or self.terms.whole(text):
            return True
        is_code = bool(self.coded) and find_codes(text) != []
        return not is_code and not any(recognizer.find(text) for recognizer in self.dates + self.times)

    def is_telling_label(self, label: str) -> bool:
        """Whether a label shows a concept."""
        return self.is_term(label)

    def link_concept(self, caption: str) -> Recognizer | None:
        """The kind of address that a link's words name: "Download", "Open Meeting Agenda"."""
        keys = {hit.item for hit in self.contained(caption)}
        for recognizer in self.links if len(words(caption)) <= _MAX_HEADER_WORDS else ():
            if recognizer.meaning.iri in keys or recognizer.keywords.inside(caption):
                return recognizer
        return None

    def names_class(self, types: Iterable[str], profile: Profile) -> bool:
        """Whether embedded data's types are the class's: "Product Group" is, and "Product Review" is not."""
        for name in types:
            for hit in self.contained(name):
                rest = words(name)[hit.end :]
                if hit.item == profile.key and rest in ((), ("group",), ("model",), ("posting",), ("listing",)):
                    return True
        return False

    def heads_list(self, text: str) -> bool:
        """Whether a short text opens with the term of a collection, as "Ingredients for 4" does."""
        hits = self.exact(text) or [hit for hit in self.contained(text) if not hit.start and len(words(text)) <= 6]
        return any(hit.item in self._listed for hit in hits)

    @property
    def has_collections(self) -> bool:
        return bool(self._listed)

    def collection_in(self, name: str) -> str | None:
        """The term of a collection that a name in the markup ends in, but for a word such as "list"."""
        for hit in self.contained(name):
            if hit.item in self._listed and CONTAINERS.issuperset(words(name)[hit.end :]):
                return hit.phrase
        return None

    def term_ending_in(self, label: str) -> str | None:
        """The term of the one concept that has a word of form, such as "date", as its last."""
        said = words(label)
        if self.broad or len(said) != 1 or said[0] not in FORMS["date"] | FORMS["year"] | FORMS["type"]:
            return None
        terms = {key: term for term, key in self.terms.phrases() if words(term)[-1:] == said}
        return next(iter(terms.values())) if len(terms) == 1 else None

    def is_of_words(self, key: str) -> bool:
        """Whether a term is that of a name or a link, which no date or price could be."""
        return key in self._worded

    def is_role(self, text: str) -> bool:
        """Whether a word is the term of a text that a record has beside its name, such as its author."""
        keys = [hit.item for hit in self.terms.whole(text) if hit.item != OTHER]
        return bool(keys) and not any(key in self.class_keys or key in self._worded for key in keys)

    def is_of_plain_text(self, label: str) -> bool:
        """Whether a label is the term of a text that is no name and no link."""
        return self.is_role(label) and all(hit.item in self._textual for hit in self.terms.whole(label))

    def is_of_collection(self, key: str) -> bool:
        return key in self._listed

    def is_of_figures(self, key: str) -> bool:
        return key in self._numeric

    def counted(self, text: str) -> tuple[str, str] | None:
        """The figure and the term of a text such as "3 beds", where the term is of a number."""
        found = _COUNTED.fullmatch(text)
        counts = found and any(hit.item in self._numeric for hit in self.terms.whole(found[2]))
        return (found[1], found[2]) if found and counts else None

    def is_value(self, text: str) -> bool:
        return len(text) <= 60 and any(
            self.value_in(text, recognizer) or recognizer.shape_score(text) >= weights.LOOSE_PATTERN + 0.1
            for recognizer in self.telling
            if "Money" not in recognizer.formats
        )

    def value_and_term(self, text: str) -> tuple[str, str] | None:
        if len(text) > 60 or self.terms.whole(text) or not self.contained(text):
            return None
        spans = [span(text, hit) for hit in self.values.inside(text)] if self.values else []
        spans += [found.span() for found in _NUMBER_AT_AN_END.finditer(text) if self.is_value(found[0])]
        for start, end in spans:
            rest = " ".join(f"{text[:start]} {text[end:]}".replace("( )", "").split()).strip(" ,-/")
            if self.is_term(rest):
                return text[start:end], rest
        return None

    def is_telling(self, text: str) -> bool:
        if len(text) > 300:
            return False
        if self.counted(text) or any(
            self.is_label(part) or self.is_term(part[-30:]) for part in re.split("[:：]", text)[:-1]
        ):
            return True
        if (self.markers and self.markers.inside(text)) or self.shown(text):
            return True
        return any(recognizer.find(text) for recognizer in self.telling)

    def _exact(self, text: str) -> list[Hit[str]]:
        """The terms or markers that a label is, with or without its unit or date."""
        text = _OR_PLURAL.sub("", text) if "(" in text else text
        if _MAY_BE_NUMBERED(text[-8:]) and (numbered := _NUMBERED(text)):
            # "Case #" is a case number, and only failing that a case.
            spellings = (self.terms.whole(f"{numbered[1]} {word}") for word in ("number", "no", "nr", "id"))
            if hits := next(filter(None, spellings), []):
                return hits
        if self.terms.rules_out(text) and self.markers.rules_out(text) and self._translations.rules_out(text):
            return []
        hits = self.terms.whole(text) or self.markers.whole(text)
        inside = () if hits or (text.isascii() and text.isalpha()) else self.contained(text)
        if inside and (not inside[0].start or not text.lstrip()[:1].isalpha()):
            hits = [hit._replace(inflected=True) for hit in self.terms.whole(bare_label(text))]
        hits = hits or [hit._replace(inflected=True) for hit in self._translations.whole(text)]
        return [hit for hit in hits if hit.item != OTHER] or hits

    def _contained(self, text: str) -> list[Hit[str]]:
        return [] if len(words(text)) > _MAX_HEADER_WORDS or self.terms.rules_out(text) else self.terms.inside(text)

    def _value_in(self, text: str, recognizer: Recognizer) -> Value | None:
        """The known value that a cell is: alone, or with its code, its concept's term or what includes it."""
        if not recognizer.values or len(text) > _MAX_VALUE_TEXT:
            return None
        hits = self.values.inside(text)
        ours = [hit for hit in hits if hit.item.iri in recognizer.values]
        found = list({hit.item.iri: hit.item for hit in ours}.values())
        if len(found) > 1:
            # Namesakes are told apart by what includes them, and are one value here if they have one label.
            named = {hit.item.iri for hit in hits}
            found = [value for value in found if not named.isdisjoint(value.within)] or found
            if len({value.label for value in found}) > 1:
                return None
            if len(found) > 1:
                return Value("", found[0].label, ())
        if not found:
            return None
        value = found[0]
        if any(_is_coded(text, hit) for hit in ours):
            return value
        related = [hit for hit in hits if hit.item is value or hit.item.iri in value.within]
        keys = (own_terms(recognizer.meaning), range_terms(recognizer.meaning))
        spoken: list[Hit[Value] | Hit[str]] = [*related, *(hit for hit in self.contained(text) if hit.item in keys)]
        explained = {index for hit in spoken for index in range(hit.start, hit.end)}
        rest = [word for index, word in enumerate(words(text)) if index not in explained and (index or word != "1")]
        return value if not rest or (len(spoken) > len(related) and FILLERS.issuperset(rest)) else None

    def _shown(self, text: str) -> tuple[Recognizer, float] | None:
        """The concept that a text with no label shows best, and how surely."""
        best: tuple[Recognizer, float] | None = None
        for recognizer in self.telling:
            if recognizer.fits_length(text):
                known = weights.KNOWN_VALUES if self.value_in(text, recognizer) else 0.0
                score = either((known, recognizer.shape_score(text), weights.KEYWORD * recognizer.has_keyword(text)))
                # "Meeting Agenda" is the link to one, though it has a keyword of names too.
                if score and (best is None or (score, recognizer.is_link) > (best[1], best[0].is_link)):
                    best = recognizer, score
        return best

    def _recognizer_of(self, meaning: Meaning, named_class: Meaning | None, kind: Kind) -> Recognizer:
        """`named_class` is the class whose name the attribute holds: its individuals are then known values."""
        values = meaning.values or (named_class.values if named_class else ())
        key = (meaning.iri, named_class.iri if named_class and values and not meaning.values else "")
        if key not in self._recognizers:
            self._recognizers[key] = Recognizer(
                meaning, (value.iri for value in values), kind, meaning.iri in self._names
            )
        return self._recognizers[key]

    def _translated(self) -> Iterator[tuple[str, str]]:
        """The prefilter knows a required attribute only by its own terms, so that gets none."""
        slots = [(slot, slot.name in profile.required) for profile in self.profiles for slot in profile.fillable]
        required = {slot.attribute.meaning for slot, is_required in slots if is_required}
        for meaning in dict.fromkeys(slot.attribute.meaning for slot, _ in slots):
            if meaning and meaning not in required:
                yield from ((term, own_terms(meaning)) for term in translations_of(meaning.terms))

    def _meanings(self) -> Iterator[Meaning]:
        for entity in self.model.entities.values():
            yield from (member.meaning for member in entity.members.values() if member.meaning)
        yield from (entity.meaning for entity in self.model.entities.values())
        yield from self.model.families
        yield from (slot.whole for profile in self.profiles for slot in profile.slots if slot.whole)


def _iconic_keys(profiles: Iterable[Profile]) -> set[str]:
    """Those that an icon may stand for. A format shows itself, and the prefilter seeks what is required in words."""
    keys, required = set[str](), set[str]()
    for profile in profiles:
        keys.update(
            key for slot in profile.slots if slot.recognizer and not slot.recognizer.formats for key in slot.answers
        )
        required.update(key for slots in profile.required.values() for slot in slots for key in slot.answers)
    return keys - required


def _holds_words(slot: Slot) -> bool:
    recognizer = slot.recognizer
    return recognizer is not None and slot.kind is Kind.STRING and (slot.naming or recognizer.is_link)


def _is_coded(text: str, hit: Hit[Value]) -> bool:
    """A three-letter code that is set apart says which value is meant, whatever the words beside it."""
    if not _CODE.fullmatch(hit.phrase):
        return False
    start, end = span(text, hit)
    before, after = text[:start].rstrip(" "), text[end:].lstrip(" ")
    if _CODE.fullmatch((before + after).strip("/- ")):
        return False  # "USD/EUR" is a pair
    return (not before or not before[-1].isalnum()) and (not after or not after[0].isalnum() or not after.isupper())
