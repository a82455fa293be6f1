"""Cut a line that holds several values, at its markers, its separators and the formats found inside it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loader.lexicon import span
from loader.match import weights
from loader.match.index import Index
from loader.match.signs import Signs
from loader.text import WORD, has_digit, words
from loader.values import FORMATS, Kind, guess_kind
from loader.words import FILLERS

EDGES = " ,;|·•/-–—:：，；"
MAX_LINE = 400

_COLON = re.compile(r"(?<!\d)[:：](?!//)|(?<=\d)[:：](?![\d/])")
_SEPARATOR = re.compile(r" [-–—|·•/] |[|；;，]|, |(?<=[^\W\d]{3})\. ")
_NUMBER = re.compile(r"\d+(?:[,. ]\d{3})*")
MAX_LABEL_WORDS = 5
_PROSE_WORDS = 12


class Piece(NamedTuple):
    text: str
    start: int  # in the line, with its label
    end: int
    label: str | None = None
    signs: Signs | None = None  # the concept that the text shows by itself
    sure: bool = False  # by a format or a tight pattern, which are seldom met by chance

    @property
    def is_count(self) -> bool:
        """A figure with its term after it: "3 beds"."""
        return self.sure and self.signs is None


@lru_cache(maxsize=1 << 14)
def cut(line: str, index: Index) -> tuple[Piece, ...]:
    if len(line) > MAX_LINE:
        return (Piece(line, 0, len(line)),)
    labels = _labels(line, index)
    bounds = [start for start, _ in labels] + [len(line)]
    pieces = list(_unlabelled(line, 0, bounds[0], index))
    for (start, end), stop in zip(labels, bounds[1:], strict=True):
        label = line[start:end].strip(EDGES).removeprefix("(")
        parts = list(_unlabelled(line, end, stop, index))
        own = _own_parts(line, label, parts, index)
        if parts:
            stop = parts[own].start if own < len(parts) else stop
            text = _trimmed(line[end:stop].rstrip().removesuffix(")") if line[start] == "(" else line[end:stop])
            shown = parts[0][4:] if own == 1 and not parts[0].label else ()
            pieces += [Piece(text, start, stop, label, *shown), *parts[own:]]
    return tuple(pieces) or (Piece(line, 0, len(line)),)


def _own_parts(line: str, label: str, parts: Sequence[Piece], index: Index) -> int:
    """A label holds up to an unmistakable value of another kind, or up to the words that a list has after its own."""
    first = parts[0].signs if parts and parts[0].sure else None
    shown = (
        first is not None and not first.roleless and any(hit.item == first.meaning.iri for hit in index.exact(label))
    )
    for count, (before, part) in enumerate(pairwise(parts), 1):
        if part.sure and part.signs and part.signs is not parts[0].signs and not part.signs.roleless:
            return count
        if shown and not has_digit(part.text) and not part.sure and "," in line[before.end : part.start]:
            return count
    return len(parts)


def _trimmed(text: str) -> str:
    """Less the separators around it. A sign stays on its number."""
    text = text.rstrip(EDGES)
    bare = text.lstrip(EDGES)
    signed = bare[:1].isdigit() and text[: -len(bare)].endswith(("-", "–"))
    return text[-len(bare) - 1 :] if signed else bare


def _labels(line: str, index: Index) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for colon in _COLON.finditer(line):
        begin = found[-1][1] if found else 0
        if (start := _label_start(line[begin : colon.start()], bool(found), index)) is not None:
            found.append((begin + start, colon.end()))
    for hit in index.markers.inside(line) if index.markers else ():
        start, end = span(line, hit)
        end += line[end : end + 1] == "."
        bracketed = line[:start].endswith("(") and line.rstrip().endswith(")")
        if not any(start < stop and at < end for at, stop in found) and _marks(
            line[:start], line[end:], hit.item, index
        ):
            found.append((start - bracketed, end))
    return sorted(found or _term_before_value(line, index))


def _term_before_value(line: str, index: Index) -> list[tuple[int, int]]:
    """A term needs no colon before a figure, a date or its own format: "Posted on 3 March 2011"."""
    hits = index.contained(line) if _NUMBER.search(line) else ()
    if not hits or hits[0].start or any(hit.item in index.class_keys for hit in hits if not hit.start):
        return []
    end = span(line, hits[0])[1]
    filler = WORD.match(line, end + 1)
    for at in (filler.end(), end) if filler and filler[0].lower() in FILLERS else (end,):
        value = _trimmed(line[at:])
        shown = index.shown(value) if value else None
        if (
            value
            and line[at] == " "
            and (guess_kind(value) is not Kind.STRING or (shown and shown[0].meaning.iri == hits[0].item))
        ):
            return [(0, at)]
    return []


def _label_start(before: str, after_label: bool, index: Index) -> int | None:
    """Where in the text before a colon its label starts."""
    start = max((found.end() for found in _SEPARATOR.finditer(before)), default=0)
    opening = before.rfind("(")
    if opening > before.rfind(")") and index.is_label(before[opening:]):
        return opening
    tail = before[start:]
    starts = [found.start() for found in WORD.finditer(tail)]
    if not starts:
        return None
    if index.is_label(tail) and (start or not after_label):
        return start
    term = next((at for at in starts[-8:] if at and index.is_label(tail[at:])), None)
    if term is not None and ((after_label and not start) or _stands_apart(tail[:term], tail[term:], index)):
        return start + term
    last = starts[-1]
    if tail[last].isupper() and tail[:last].rstrip()[-1:].isdigit():
        return start + last  # "482-11-20 Fax:"
    short = len(starts) <= MAX_LABEL_WORDS + (0 if tail.isascii() else 3)
    return start if short and (bool(start) if after_label else not start or term is not None) else None


def _stands_apart(lead: str, term: str, index: Index) -> bool:
    """ "Base price:" is one label, but in "Las Dunas Tel:" a name comes first."""
    said = words(lead)
    if len(said) >= MAX_LABEL_WORDS or any(map(str.isdigit, said)):
        return True
    return len(said) > 1 and bool(index.markers.whole(term))


def _marks(before: str, after: str, key: str, index: Index) -> bool:
    """A marker with no colon opens a line or a part of it, or stands before a value that shows its concept."""
    value = _trimmed(after)
    if not value:
        return False
    signs = next((signs for signs in index.telling if signs.meaning.iri == key), None)
    if signs and (signs.strong_formats or signs.tight):
        return (
            any(start == 0 for start, _ in signs.find(value))
            or signs.shape_score(value) > 0
            or (not before and value[0] in "(+0123456789")
        )
    if not before.strip() or before.rstrip()[-1] in EDGES + "(":
        return not value[0].islower()
    if any(one.keywords.whole(before.split()[-1]) for one in index.telling if one.keywords):
        return False  # "Rua Gerente Silva" is a street
    return " " in value and FORMATS["ProperName"].matches(value) and after[:1] == " " and len(before) < 80


def _unlabelled(line: str, start: int, end: int, index: Index) -> Iterator[Piece]:
    text = _trimmed(line[start:end])
    if not any(map(str.isalnum, text)):
        if text:
            yield Piece(text, start, end)
        return
    whole = _piece(line, start, end, index)
    parts = [] if whole.sure and whole.signs and whole.signs.strong_formats else _parts(line, start, end, index)
    # A count among other words, as in "56 laps, 306 km", is part of a remark.
    if len(parts) > 1 and (any(part.signs for part in parts) or sum(bool(part.label) for part in parts) > 1):
        yield from _rejoined(line, parts, index)
    else:
        yield whole


def _piece(line: str, start: int, end: int, index: Index) -> Piece:
    text = _trimmed(line[start:end])
    shown = index.shown(text)
    counted = index.counted(text)
    if counted and not (shown and shown[0].shape_score(text) > weights.LOOSE_PATTERN):
        return Piece(counted[0], start, end, counted[1], None, True)
    if shown is None:
        return Piece(text, start, end)
    return Piece(text, start, end, None, shown[0], shown[0].shape_score(text) > weights.LOOSE_PATTERN)


def _parts(line: str, start: int, end: int, index: Index) -> list[Piece]:
    text = line[start:end]
    if counted := _counted(text, index):
        return [piece._replace(start=start + piece.start, end=start + piece.end) for piece in counted]
    prose = len(words(text)) > _PROSE_WORDS and len(_SEPARATOR.findall(text)) < 2
    found = [
        (at, to, signs) for signs in index.telling if not (prose and signs.roleless) for at, to in signs.find(text)
    ]
    parts: list[Piece] = []
    done = start
    for at, to, signs in sorted(found, key=lambda one: (one[0], -one[1])):
        if start + at >= done:
            parts += _between_separators(line, done, start + at, index)
            parts.append(Piece(text[at:to], start + at, start + to, None, signs, True))
            done = start + to
    return parts + _between_separators(line, done, end, index)


def _counted(text: str, index: Index) -> list[Piece]:
    """A number beside a known value is a value of its own, if a pattern takes it: "100 JPY", "Yen (per 100)"."""
    numbers = list(_NUMBER.finditer(text)) if index.values and len(text) <= 80 else []
    if len(numbers) != 1:
        return []
    number = numbers[0]
    start, end = number.span()
    opening, closing = text.rfind("(", 0, start), text.find(")", end)
    # In brackets it may have a word or two of its own.
    if (
        opening >= 0
        and closing >= 0
        and len(words(text[opening:closing])) <= 3
        and not index.values.inside(text[opening:closing])
    ):
        start, end = opening, closing + 1
    rest = _trimmed(f"{text[:start].strip()} {text[end:].strip()}")
    taker = next((signs for signs in index.telling if any(one.matches(number[0]) for one in signs.patterns)), None)
    known = next((signs for signs in index.telling if index.value_in(rest, signs)), None) if taker else None
    if known is None:
        return []
    return [Piece(rest, 0, len(text), None, known), Piece(number[0], start, end, None, taker, True)]


def _between_separators(line: str, start: int, end: int, index: Index) -> list[Piece]:
    cuts = [start, *(found.end() for found in _SEPARATOR.finditer(line, start, end)), end]
    spans = [(at, to) for at, to in pairwise(cuts) if any(map(str.isalnum, line[at:to]))]
    return [_piece(line, at, to, index) for at, to in spans]


def _rejoined(line: str, parts: list[Piece], index: Index) -> list[Piece]:
    """An address has commas of its own: what shows nothing goes back with the part that it continues."""
    labelled = [parts[0]]
    for part in parts[1:]:
        if part.sure and not part.label and not labelled[-1].sure and index.is_label(labelled[-1].text):
            labelled[-1] = part._replace(start=labelled[-1].start, label=labelled[-1].text)
        else:
            labelled.append(part)
    joined = labelled[:1]
    for part in labelled[1:]:
        last = joined[-1]
        open_ended = not last.sure and not (last.signs and last.signs.values)
        if open_ended and not part.sure and _continues(line, last, part):
            whole = _piece(line, last.start, part.end, index)
            joined[-1] = whole._replace(signs=last.signs or part.signs or whole.signs, sure=False)
        else:
            joined.append(part)
    return joined


def _continues(line: str, last: Piece, part: Piece) -> bool:
    if part.signs is None:
        return last.signs is not None or line[last.start : part.start].rstrip()[-1] in ",.，"
    return part.signs is last.signs or (last.text.isdigit() and not part.signs.values)
