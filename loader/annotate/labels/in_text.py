"""The labels inside a line of text: words before a colon, a marker such as "Tel.", or a term before a figure."""

import re
from itertools import pairwise

from loader.annotate.index import Index
from loader.lexicon import span
from loader.text import WORD, has_colon, has_digit, words
from loader.values import FORMATS, Kind, guess_kind
from loader.words import FILLERS

EDGES = " ,;|·•/-–—:：，；"
SEPARATOR = re.compile(r" [-–—|·•/@] |[|；;，•·—]|, |(?<=[^\W\d]{3})\. ")
BAR = re.compile(r" [|·•] ")  # what it parts is as good as on separate lines
MAX_LABEL_WORDS = 5
_BRACKETED = re.compile(r"(?<=\S )\(([^()]{6,40})\)$")  # "Grit supply (closes 4 May)"
_DASHED = re.compile(r"([^\W\d][^-–—|]{1,30}) [-–—=](?= [^-–—|]+$)").match
_ONE_CODE = re.compile(r"(?=\D*\d)[A-Z\d][A-Z\d./_-]{3,}").fullmatch
_COLON = re.compile(r"(?<!\d)[:：](?!//)|(?<=\d)[:：](?![\d/])")


def labels_in(line: str, index: Index) -> list[tuple[int, int]]:
    """Where each label starts and ends, in order."""
    if not has_colon(line) and (dashed := _term_before_dash(line, index)):
        return dashed
    if not (has_colon(line) or has_digit(line) or index.markers):
        return []
    if not (has_colon(line) or index.markers or "(" in line or BAR.search(line)):
        return _term_before_value(line, index)
    found = _before_colons(line, index)
    if index.markers:
        found += _markers(line, found, index)
    for start, end in pairwise([0, *(bar.end() for bar in BAR.finditer(line)), len(line)]):
        if not any(start <= at < end for at, _ in found):
            found += ((start + at, start + to) for at, to in _term_before_value(line[start:end], index))
    for bracket in _BRACKETED.finditer(line) if "(" in line else ():
        if not any(bracket.start() <= at < bracket.end() for at, _ in found):
            found += ((bracket.start(), bracket.start(1) + to) for _, to in _term_before_value(bracket[1], index))
    return sorted(found)


def _before_colons(line: str, index: Index) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for colon in _COLON.finditer(line):
        begin = found[-1][1] if found else 0
        start = _label_start(line[begin : colon.start()], bool(found), index)
        if start is not None and index.may_be_label(line[begin + start : colon.start()]):
            found.append((begin + start, colon.end()))
    return found


def _markers(line: str, labels: list[tuple[int, int]], index: Index) -> list[tuple[int, int]]:
    """Those that are in none of the labels."""
    found: list[tuple[int, int]] = []
    for hit in index.markers.inside(line):
        start, end = span(line, hit)
        end += line[end : end + 1] == "."
        bracketed = line[:start].endswith("(") and line.rstrip().endswith(")")
        is_free = not any(start < stop and at < end for at, stop in (*labels, *found))
        if is_free and _marks(line[:start], line[end:], hit.item, index):
            found.append((start - bracketed, end))
    return found


def trimmed(text: str) -> str:
    """Less the separators around it. A sign stays on its number."""
    text = text.rstrip(EDGES)
    bare = text.lstrip(EDGES)
    signed = bare[:1].isdigit() and text[: -len(bare)].endswith(("-", "–"))
    return text[-len(bare) - 1 :] if signed else bare


def _term_before_dash(line: str, index: Index) -> list[tuple[int, int]]:
    """A dash does for a colon after the term of a plain text: "Brand - Marlow"."""
    found = _DASHED(line)
    return (
        [(0, found.end())]
        if found and index.is_of_plain_text(found[1]) and not index.is_term(line[found.end() :])
        else []
    )


def _term_before_value(line: str, index: Index) -> list[tuple[int, int]]:
    """A term needs no colon before a figure, a date or its own format: "Posted on 3 March 2011"."""
    label, sign, code = line.partition("#")
    if sign and _ONE_CODE(trimmed(code)) and index.exact(label + sign) != index.exact(label):
        return [(0, len(label) + 1)]  # "Item #" is an item's number
    hits = index.contained(line) if has_digit(line) else ()
    if not hits or hits[0].start or any(hit.item in index.class_keys for hit in hits if not hit.start):
        return []
    end = span(line, hits[0])[1]
    end += line[end : end + 2] in (". ", " #") and 1 + (line[end] == " ")
    filler = WORD.match(line, end + 1)
    for at in (filler.end(), end) if filler and filler[0].lower() in FILLERS else (end,):
        value = trimmed(line[at:])
        if not value or not (line[at] == " " or line[at - 1] == "#"):
            continue
        shown = index.shown(value)
        if shown and shown[0].roleless and index.is_of_words(hits[0].item):
            continue  # in "Agenda 22 January 2019" the date is not the agenda
        is_its_code = _ONE_CODE(value) and index.is_of_plain_text(line[:end])  # "Item no. AB-1000"
        if is_its_code or guess_kind(value) is not Kind.STRING or (shown and shown[0].meaning.iri == hits[0].item):
            return [(0, at)]
    return []


def _label_start(before: str, after_label: bool, index: Index) -> int | None:
    """Where in the text before a colon its label starts."""
    start = max((found.end() for found in SEPARATOR.finditer(before)), default=0)
    opening = before.rfind("(")
    if opening > before.rfind(")") and index.is_label(before[opening:]):
        return opening
    tail = before[start:]
    starts = [found.start() for found in WORD.finditer(tail)]
    if not starts:
        return None
    if index.is_label(tail) and (start or not after_label):
        is_of_two_parts = before[:start].endswith((" - ", " – ")) and not after_label  # "Borrowed - Due:"
        return 0 if is_of_two_parts and index.is_role(before[: start - 3]) else start
    term = next((at for at in starts[-8:] if at and index.is_label(tail[at:])), None)
    if term is not None and ((after_label and not start) or _stands_apart(tail[:term], tail[term:], index)):
        return start + term
    last = starts[-1]
    if tail[last].isupper() and tail[:last].rstrip()[-1:].isdigit():
        return start + last  # "482-11-20 Fax:"
    is_short = len(starts) <= MAX_LABEL_WORDS + (0 if tail.isascii() else 3)
    opens_clause = bool(start) if after_label else not start or term is not None
    return start if is_short and opens_clause else None


def _stands_apart(lead: str, term: str, index: Index) -> bool:
    """ "Base price:" is one label, but in "Las Dunas Tel:" a name comes first."""
    said = words(lead)
    if len(said) >= MAX_LABEL_WORDS or any(map(str.isdigit, said)):
        return True
    return len(said) > 1 and bool(index.markers.whole(term))


def _marks(before: str, after: str, key: str, index: Index) -> bool:
    """A marker with no colon opens a line or a part of it, or stands before a value that shows its concept."""
    value = trimmed(after)
    if not value:
        return False
    recognizer = next((one for one in index.telling if one.meaning.iri == key), None)
    if recognizer and (recognizer.strong_formats or recognizer.tight):
        opens_with_instance = any(start == 0 for start, _ in recognizer.find(value))
        return opens_with_instance or recognizer.shape_score(value) > 0 or (not before and value[0] in "(+0123456789")
    if not before.strip() or before.rstrip()[-1] in EDGES + "(":
        return not value[0].islower()
    if any(one.keywords.whole(before.split()[-1]) for one in index.telling if one.keywords):
        return False  # "Rua Gerente Silva" is a street
    return " " in value and FORMATS["ProperName"].matches(value) and after[:1] == " " and len(before) < 80
