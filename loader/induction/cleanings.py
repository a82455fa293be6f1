"""Ways to cut an example's value out of a longer text, each with its cost. Each is a `Selection` that only cleans."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from loader.induction import costs
from loader.induction.sought import Several, Sought, squeezed
from loader.induction.typed import DatePart
from loader.text import has_digit, has_word
from loader.wrapper import Selection
from loader.wrappers.cleaning import find

_NUMBER = r"-?\d+(?:[.,]\d+)*"
_CODE = r"(?:\w[\w/.-]*)?\d(?:[\w/.-]*\w)?"  # the first word with a figure in it
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")
_QUOTES = '"“”„«»'
LONGEST_SEARCHED = 600
_MOST_STRETCHES = 3
_LONGEST_MARKER = 30


class Way(NamedTuple):
    selection: Selection
    cost: float
    counted: str = ""  # see `Css`

    def then(self, other: "Way") -> "Way":
        """With the steps of another added."""
        steps = list(self.selection)
        for place, step in _steps(other.selection):
            steps[place] = step
        return Way(Selection._make(steps), self.cost + other.cost, self.counted or other.counted)


_PLAIN = Selection()
AS_IT_IS = Way(_PLAIN, 0.0)


@lru_cache(maxsize=1 << 12)
def _steps(selection: Selection) -> list[tuple[int, Any]]:
    return [(place, step) for place, step in enumerate(selection) if step != _PLAIN[place]]


def cleanings(text: str, sought: Sought) -> list[Way]:
    """The cheapest first."""
    found = [AS_IT_IS, *_by_format(text, sought)]
    for start, end in sought.stretches(text)[:_MOST_STRETCHES]:
        ways = list(_around(text, start, end, sought))
        if isinstance(sought, Several):
            splits = [Way(Selection(split=sign), costs.SPLIT) for sign in _separators(text[start:end], sought)]
            ways += [way.then(split) for way in ways if not way.selection.split for split in splits]
            if bullet := re.search(r"(?:^|\n)([^\w\s]+) ?$", text[:start]):
                ways.append(Way(Selection(strip=bullet[1]), costs.STRIP))
        elif not sought.formats and not has_digit(sought.written) and "\n" in text:
            # Where a line is missing, the next takes its place.
            wordy = Way(Selection(pattern=r"^\D+$"), costs.FORMAT)
            ways += [way.then(wordy) for way in ways if way.selection.line and not way.selection.pattern]
        elif changes := _replacements(text[start:end], sought):
            ways += [way.then(Way(Selection(replace=changes), costs.REPLACE)) for way in ways]
        found += ways
    cheapest = {way.selection: way for way in sorted(found, key=lambda way: -way.cost)}
    return sorted(cheapest.values(), key=lambda way: way.cost)


def _by_format(text: str, sought: Sought) -> Iterator[Way]:
    """A date is as good among other words as alone. A number is not: "up to 5" is not 5, unless that was shown."""
    for rank, format in enumerate(sought.formats):
        found = find(format, text)
        if sought.is_text(text) and format in ("Number", "Money", "Percent"):
            continue
        for at in (at for at, part in enumerate(found) if sought.is_text(part)):
            cost = (
                costs.FORMAT
                + 0.1 * rank
                + costs.BY_WORD * (format == "Number")
                + costs.NTH * max(0, min(at, len(found) - at) - 1)
            )
            yield Way(Selection(format=format, part=at + 1 if at else 0), cost + costs.NTH * (len(found) > 1))
            if len(found) > 1:
                yield Way(Selection(format=format, part=at - len(found)), cost + costs.NTH + 0.1)
    if isinstance(sought, DatePart):
        yield Way(Selection(pattern=sought.pattern), costs.FORMAT + 0.2)


def _around(text: str, start: int, end: int, sought: Sought) -> Iterator[Way]:
    lines = text.split("\n")
    number = text.count("\n", 0, start)
    yield from _in_line(text[:start], text[start:end], text[end:], sought)
    if len(lines) > 1 and "\n" not in text[start:end]:
        left, right = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        from_start = Way(Selection(line=number + 1), costs.LINE + 0.4 * min(number, 2))
        from_end = Way(Selection(line=number - len(lines)), costs.LINE + 0.9)
        for line in (from_start, from_end):
            yield from (line.then(way) for way in _in_line(left, text[start:end], right, sought))


def _in_line(left: str, value: str, right: str, sought: Sought) -> Iterator[Way]:
    ends_line = not has_word(right.partition("\n")[0])
    for opening, left_over in _openings(left):
        rest = right.partition("\n")[0] if opening.selection.after and ends_line else right
        for closing, right_over in _closings(rest.replace("\n", " ")):
            way = opening.then(closing)
            yield way
            if signs := "".join(dict.fromkeys((left_over + right_over).replace(" ", "").replace("\n", ""))):
                signs = "".join(dict.fromkeys(signs + _QUOTES)) if set(signs) & set(_QUOTES) else signs
                yield way.then(Way(Selection(strip=signs), costs.STRIP))
        if opening.selection.after and has_word(rest):
            yield from (opening.then(Way(Selection(format=format), costs.FORMAT)) for format in sought.formats)
    left, right = left.replace("\n", " "), right.replace("\n", " ")
    if has_word(left) or has_word(right):
        yield from _splits(left, right)
        yield from _patterns(left, value, right, sought) if len(left + right) < LONGEST_SEARCHED else ()


def _openings(left: str) -> Iterator[tuple[Way, str]]:
    """What the value may come after, each with the signs that would still stand before it."""
    if not has_word(left):
        yield AS_IT_IS, left
        return
    signs = _last_signs(left)
    words = left[: len(left) - len(signs)]
    label = re.split(r"[\n\d|·•;,()\[\]]|\s[-–—/]\s", words)[-1].lstrip(" .:")
    first_sign = signs[: len(signs) - len(signs.lstrip()) + 1]
    cost = costs.AFTER_LABEL if first_sign.strip() in (":", "：") else costs.BY_WORD
    for rank, marker in enumerate(dict.fromkeys([label, label.rpartition(" ")[2]])):
        if has_word(marker) and len(marker) <= _LONGEST_MARKER:
            for ending in dict.fromkeys([first_sign, signs]):
                is_only_spaces = not ending.strip() and "\n" not in ending
                after = (marker + ending).replace("\n", " ").rstrip() + (" " if is_only_spaces else "")
                yield Way(Selection(after=after), cost + 0.1 * rank), signs[len(ending) :]
    for marker in _markers(signs):
        yield Way(Selection(after=marker), costs.BY_SIGN), signs.partition(marker)[2]


def _closings(right: str) -> Iterator[tuple[Way, str]]:
    if not has_word(right):
        yield AS_IT_IS, right
        return
    signs = _first_signs(right)
    if word := re.match(r"[^\W\d]+", right[len(signs) :]):
        # A sign alone also ends the value where other words follow it.
        yield Way(Selection(before=signs + word[0]), costs.BY_SIGN + 0.1), ""
    for marker in _markers(signs):
        yield Way(Selection(before=marker), costs.BY_SIGN), signs.partition(marker)[0]


def _markers(signs: str) -> list[str]:
    """Each sign between two texts with its spaces, as " - " or " (". With them, it is seldom inside a value."""
    signs = signs.replace("\n", " ")
    singles = [signs[max(0, one.start() - 1) : one.end() + 1] for one in re.finditer(r"\S", signs)]
    spaced = [re.sub(r"^\S(?=\S)", "", single) if len(single.strip()) > 1 else single for single in singles]
    return [marker for marker in dict.fromkeys([signs, *spaced]) if marker.strip()]


def _splits(left: str, right: str) -> Iterator[Way]:
    edges = _last_signs(left), _first_signs(right)
    for sign in dict.fromkeys(marker for edge in edges for marker in _markers(edge)):
        before, after = left.count(sign), right.count(sign)
        yield Way(Selection(split=sign, part=before + 1), costs.SPLIT)
        yield Way(Selection(split=sign, part=-after - 1), costs.SPLIT + 0.2)


def _patterns(left: str, value: str, right: str, sought: Sought) -> Iterator[Way]:
    if "Number" in sought.formats or re.fullmatch(_NUMBER, value):
        # "2 renewals" and "1 renewal" have the start of their word in common.
        for following in re.findall(r"^\s*[^\w\s]?\s*[^\W\d]{1,5}|^\s*[^\w\s]", right):
            yield Way(Selection(pattern=rf"({_NUMBER})\s*{_literal(following.strip())}"), costs.BY_WORD + 0.1)
    is_code = "Number" not in sought.formats and has_digit(value)
    if is_code and " " not in value:
        yield Way(Selection(pattern=_CODE), costs.PATTERN - 0.3)
    if is_code and len(value) < _LONGEST_MARKER:
        yield Way(Selection(pattern=shape_of(value)), costs.PATTERN)
    openings, closings = _opening_patterns(left), _closing_patterns(right)
    for (opening, opening_cost), (closing, closing_cost) in product(openings.items(), closings.items()):
        matches_any_text = opening.endswith(")?") and closing.endswith("|$)")
        if not matches_any_text:
            yield Way(Selection(pattern=f"{opening}(.+?){closing}"), costs.PATTERN + opening_cost + closing_cost)
    last_sign = _first_signs(right)
    if last_sign.strip() and not has_word(left):
        yield Way(Selection(pattern=f"^(.+){_literal(last_sign)}"), costs.PATTERN)


def _opening_patterns(left: str) -> dict[str, float]:
    """For the like of what stands before a value, each with its cost."""
    if not has_word(left):
        return {"^": 0.0}
    tokens = _TOKEN.findall(left)
    found = {_general(tokens[-size:]): 0.1 * size for size in (2, 3, 4, 6)}
    if len(tokens) <= 8:
        found |= {"^" + _general(tokens): 0.5, "^.*" + _general(tokens[-2:]): 0.6}
    if sign := _last_signs(left).strip():  # other records may start with the value
        found[f"^(?:.*?{_literal(sign)} ?)?"] = costs.BY_SIGN
    return found


def _closing_patterns(right: str) -> dict[str, float]:
    if not has_word(right):
        return {"$": 0.0}
    tokens = _TOKEN.findall(right)
    found = {_general(tokens[:size]): 0.1 * size for size in (2, 3, 4)}
    if len(tokens) <= 6:
        found[_general(tokens) + "$"] = 0.1
    return found | {f"(?:{closing}|$)": cost - 0.05 for closing, cost in found.items()}


def _first_signs(text: str) -> str:
    """All that stands before its first word."""
    return re.split(r"\w", text, maxsplit=1)[0]


def _last_signs(text: str) -> str:
    return _first_signs(text[::-1])[::-1]


def shape_of(code: str) -> str:
    """A pattern for the like of "R-120"."""
    return r"\b" * code[0].isalnum() + _general(_TOKEN.findall(code), capitals=True)


def _general(tokens: list[str], capitals: bool = False) -> str:
    """Any figures for figures, and any word for a word."""
    parts = []
    for token in tokens:
        if token.isdigit():
            parts.append(r"\d+")
        elif token.isalpha():
            parts.append("[A-Z]+" if capitals and token.isupper() and token.isascii() else r"[^\W\d]+")
        else:
            parts.append(" " if token.isspace() else _literal(token))
    return "".join(parts)


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _separators(text: str, sought: Several) -> list[str]:
    found = sorted(stretch for member in sought.members for stretch in member.stretches(text)[:1])
    gaps = (text[one[1] : other[0]] for one, other in pairwise(found))
    return [gap.strip() if not has_word(gap) and gap.strip() else gap for gap in gaps if gap and "\n" not in gap][:1]


def _replacements(text: str, sought: Sought) -> tuple[tuple[str, str], ...]:
    """The signs that the example has in place of the page's, as a space for "_"."""
    if sought.formats or squeezed(text) != squeezed(sought.written):
        return ()
    ours, theirs = (re.split(r"[^\W_]", one.replace("\n", " "))[1:-1] for one in (text, sought.written))
    changes = {old: new for old, new in zip(ours, theirs, strict=False) if old != new and old}
    return tuple(changes.items()) if len(ours) == len(theirs) else ()
