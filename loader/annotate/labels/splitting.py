"""Make each label start a line of its own, whole: part the lines that hold several things, and join a wrapped label."""

import re
from collections.abc import Sequence
from itertools import pairwise

from loader.annotate.calendars import with_whole_dates
from loader.annotate.index import Index
from loader.annotate.labels.in_text import labels_in
from loader.annotate.labels.rows import copy_starts, count_starts, icon_starts, sibling_starts
from loader.page.lines import Line
from loader.page.markup import classes
from loader.page.span import TextSpan, remembered
from loader.page.tree import block_of, common_ancestor, same
from loader.text import COLONS, has_colon, has_digit, has_word, words_of_name
from loader.values import FORMATS, find_time_spans
from loader.values.durations import is_duration
from loader.words import TITLING, opens_with_action

_INLINE_FIELDS = ("span", "a", "b", "strong", "time", "em", "label", "i", "small")
_DOTS = r"(?: ?(?<!\.)(?<!\. )(?:\. ?){4,}+| ?(?<!…)…{2,}+ ?)"  # each run of them is tried once
_LEADER = re.compile(_DOTS)
_JOINT = re.compile(rf"(?: [-–—|·•(\[]|[,;]|{_DOTS})$")
_HIGHLIGHT = re.compile(r"\b(?:hl|hit|highlight(?:ed)?|match)(?![\w-])").search
_LEADING_SIGN = re.compile(r"[^\d\s] ([$€£¥]) ?$")
_COMMA = re.compile(r", (?=\w)")
_DEPTH = 3  # of rows within rows
_LONGEST_PLAIN = 400
_LONGEST_JOINT = 6
_LONGEST_SIGN = 4  # characters before a figure, as in "EUR 5"
_LONGEST_WRAPPED = 25  # characters in the first half of a label


def split_lines(lines: Sequence[TextSpan], index: Index) -> list[TextSpan]:
    parts = []
    for line in unwrapped([line for line in lines if line.text], index):
        parts += _parts(line, index) or [line]
    return with_whole_dates(parts) if index.dates and len(parts) > 1 else parts


def is_parted(line: TextSpan, index: Index) -> bool:
    return bool(_parts(line, index))


@remembered
def _parts(line: TextSpan, index: Index) -> list[TextSpan]:
    """None where it stays whole."""
    if len(line.text) > _LONGEST_PLAIN and not has_colon(line.text):
        return []
    if leaders := _leader_starts(line):
        parts = _cut(line, leaders)
    elif len(line.line.runs) < 2:
        parts = _cut(line, _closing_label(line, index) or count_starts(line, index))
    elif line.line.is_one_run:  # the other runs are only the spaces between its tags
        parts = _cut(line, count_starts(line, index))
    else:
        parts = [part for labelled in _cut(line, _label_starts(line, index)) for part in _by_markup(labelled, index)]
    return [] if parts == [line] else parts


def _by_markup(line: TextSpan, index: Index, depth: int = _DEPTH) -> list[TextSpan]:
    """The first way that finds a start decides. A part may be a row of values in its turn."""
    if not depth or len(line.by_run()) < 2:
        return [line]
    for way in _WAYS:
        if starts := _between_values(line, _less_inside_words(line, way(line, index))):
            return [inner for part in _cut(line, starts) for inner in _by_markup(part, index, depth - 1)]
    return [line]


def _less_inside_words(line: TextSpan, starts: Sequence[int]) -> Sequence[int]:
    inside = {run.start for before, run in pairwise(line.by_run()) if _are_one_word(before, run)} if starts else ()
    return [start for start in starts if start not in inside]


def _are_one_word(before: TextSpan, run: TextSpan) -> bool:
    """As "Power" and "Shot" are, where a search has marked one, or a name is set in pieces that have no class."""
    if before.end != run.start or not before.text[-1].isalpha() or run.text.endswith(COLONS):
        return False
    if any(one.element.tag == "mark" or _HIGHLIGHT(one.element.attrs.get("class") or "") for one in (before, run)):
        return run.text[0].isalnum()
    holder = common_ancestor(before.element, run.element)
    if holder is None or " " in before.text or not run.text[0].isalpha():
        return False
    are_bare = not any(classes(one.element) for one in (before, run) if not same(one.element, holder))
    is_a_name = before.style.heading or not TITLING.isdisjoint(words_of_name(" ".join(classes(holder))))
    return are_bare and bool(is_a_name)


def _between_values(line: TextSpan, starts: Sequence[int]) -> list[int]:
    """Less those inside a price or a length of time, as in "24" "€50" and "1 hr" "15 mins"."""
    bounds, kept = [line.start, *starts, line.end], []
    for before, start, end in zip(bounds, starts, bounds[2:], strict=False):
        text = line.line.text[before:end].strip()
        may_go_on = text[:1].isdigit() or line.line.text[start] in ".,"
        if not (may_go_on and (FORMATS["Money"].matches(text) or is_duration(text))):
            kept.append(start)
    return kept


def _cut(line: TextSpan, starts: Sequence[int]) -> list[TextSpan]:
    if not starts:
        return [line]
    parts = (line.stretch(start, end) for start, end in pairwise([line.start, *starts, line.end]))
    return [_less_joint(part) for part in parts if part.text]


def _less_joint(part: TextSpan) -> TextSpan:
    """The dash or comma that joined it to the next part."""
    joint = _JOINT.search(part.text)
    return part.stretch(part.start, part.start + joint.start()) if joint and joint.start() else part


def _link_starts(line: TextSpan, index: Index) -> list[int]:
    """Where a link starts that is a value of its own: "Board (<a>agenda</a>)", or one that mails or dials."""
    starts = []
    for before, run in pairwise(line.by_run()):
        if not run.linked:
            continue
        is_set_off = not before.linked and before.text.endswith(("(", "[", "-", "–", "|"))
        is_contact = line.linked and any(link.text.startswith(("mailto:", "tel:")) for link in run.links)
        if is_contact or (is_set_off and index.link_concept(run.text)):
            starts.append(run.start)
    return starts


def _after_bold(line: TextSpan, index: Index) -> list[int]:
    """Where the plain words start that follow a bold name: "<b>Ada Lind</b>, Clerk" or "<b>Otters</b> Points: 9"."""
    first, *rest = line.by_run()
    is_bold_alone = bool(rest) and first.style.bold and not rest[0].style.bold
    if is_bold_alone and not has_colon(first.text) and not index.is_term(first.text):
        label, colon, _ = line.text[len(first.text) :].partition(":")
        if colon and index.is_label(label.strip()):
            return [first.end]
    comma = _COMMA.match(line.text, len(first.text)) if first.style.bold and " " in first.text else None
    is_plain = not any(run.style.bold for run in rest if has_word(run.text))
    return [line.start + comma.end()] if comma and is_plain and not has_digit(first.text) else []


def _closing_label(line: TextSpan, index: Index) -> list[int]:
    """Where a term starts that ends the line with its colon, and so labels the next."""
    labels = labels_in(line.text, index) if line.text.endswith(COLONS) else []
    is_term = len(labels) > 1 and labels[-1][1] == len(line.text) and index.is_label(line.text[labels[-1][0] :])
    return [line.start + labels[-1][0]] if is_term else []


def _label_starts(line: TextSpan, index: Index) -> list[int]:
    """Where an element of its own has a label and its colon, after the start of the line."""
    starts = []
    for before, run in pairwise(line.by_run()):
        if run.text.endswith(COLONS) and has_word(run.text):
            follows_a_label = line.line.text[line.start : run.start].rstrip().endswith(COLONS)
            turns_bold = run.style.bold and (follows_a_label or not before.style.bold)
            is_term_apart = len(before.text) > _LONGEST_WRAPPED or run.end == line.end
            follows_a_value = (
                has_colon(line.line.text[line.start : before.start + 1]) and len(run.text) <= _LONGEST_WRAPPED
            )
            is_set_apart = turns_bold or (follows_a_value and run.path != before.path)
            if is_set_apart or (is_term_apart and index.is_label(run.text) and not index.is_label(line.text)):
                starts.append(run.start)
    return starts


def _element_starts(line: TextSpan, index: Index) -> list[int]:
    """Where the elements start, in a line that is only a row of differently classed ones: a style sheet parts them."""
    firsts: list[TextSpan] = []
    for run in line.by_run():
        if not has_word(run.text):
            if not firsts:
                return []
        elif not firsts or run.path != firsts[-1].path:
            firsts.append(run)
    paths = [run.path for run in firsts]
    all_differ = len(set(paths)) == len(paths) > 1
    tags = [path.partition(".")[0] for path in paths]
    all_inline = all(tag in _INLINE_FIELDS or "-" in tag for tag in tags)
    named = sum("." in path or "-" in path for path in paths)  # a custom element's tag is as good as a class
    is_classed = all_differ and all_inline and named >= len(paths) - 1
    if not is_classed and not _is_a_row_of_tags(firsts):
        return []
    spans = [range(line.start + at + 1, line.start + to) for at, to, *_ends in find_time_spans(line.text)]
    starts = [_with_sign(line, run.start) for run in firsts[1:] if not any(run.start in span for span in spans)]
    # "$" and "4.50", or "12" and "kg", are one value however they are marked up.
    texts = [part.text for part in _cut(line, starts)]
    return [] if any(_is_a_sign(text) and not index.is_label(text) for text in texts) else starts


def _with_sign(line: TextSpan, start: int) -> int:
    """Where the sign of a currency stands that leads a figure, and follows none."""
    sign = _LEADING_SIGN.search(line.line.text, max(line.start, start - _LONGEST_SIGN), start)
    return sign.start(1) if sign and line.line.text[start].isdigit() else start


def _is_a_sign(text: str) -> bool:
    return len(text) < 4 and not has_digit(text) and not text.endswith(COLONS)


def _is_a_row_of_tags(firsts: Sequence[TextSpan]) -> bool:
    """With no classes: a name, then other kinds of element of which one has a figure or a colon, and no loose text."""
    tags = [run.element.tag for run in firsts]
    if len(tags) < 2 or len(set(tags)) < len(tags) or not set(tags) <= set(_INLINE_FIELDS) or " " not in firsts[0].text:
        return False
    return not has_digit(firsts[0].text) and any(has_digit(run.text) or has_colon(run.text) for run in firsts[1:])


def _run_on_starts(line: TextSpan, _: Index) -> list[int]:
    """Where the words of two elements touch, as in "4:30 pmBoard", and where a closing link such as "View" starts."""
    runs = line.by_run()
    starts = []
    for before, run in pairwise(runs):
        is_figure_with_unit = len(runs) == 2 and min(len(before.text), len(run.text)) < 4
        is_prompt = run is runs[-1] and run.linked and not before.linked and opens_with_action(run.text)
        if is_prompt or (before.end == run.start and not is_figure_with_unit and _run_on(before, run)):
            starts.append(run.start)
    return starts


def _run_on(before: TextSpan, run: TextSpan) -> bool:
    """Whether two touching texts are two values that a style sheet sets apart, and not one that tags split."""
    classed = ("." in before.path) + ("." in run.path)
    last, first = before.text[-1:], run.text[:1]
    if last.isalpha():
        ends_a_word = last.islower() or (bool(has_digit(before.text)) and run.text[1:2].islower())  # "6:00 PM"
        return classed > 0 and len(before.text) > 1 and (first.isdigit() or (ends_a_word and first.isupper()))
    if last in "~+!" and first.isdigit():
        return classed == 2 and len(before.text) > 1
    if not has_digit(before.text) or last in ".,:-/":
        return False
    if (classed or len(before.text) > 3) and first.isupper() and len(run.text) > 3 and run.text[1].islower():
        return True
    if not last.isdigit():
        return classed > 0 and first.isdigit()  # "71,91 €" and "79,90 €"
    if first.isdigit():
        return classed > 0 and not before.text.isdigit() and not (run.text.isdigit() and len(run.text) in (2, 3))
    return classed == 2 and first.isalpha() and (len(run.text) > 2 or first.isupper())


def _leader_starts(line: TextSpan) -> list[int]:
    """After the dots that lead the eye from a name or a label to its value."""
    text = line.text
    leaders = _LEADER.finditer(text) if ".." in text or ". ." in text or "……" in text else ()
    inner = (dots for dots in leaders if dots.start() and dots.end() < len(text))
    return [line.start + dots.end() for dots in inner if not _is_an_ellipsis(dots)]


def _is_an_ellipsis(dots: re.Match[str]) -> bool:
    """So few, close to a word and with no figure after them, are part of a name: "Wait.... What"."""
    return dots[0].rstrip() in ("....", "……") and not has_digit(
        dots.string[dots.end() : dots.end() + _LONGEST_SIGN + 1]
    )


_WAYS = (
    _element_starts,
    sibling_starts,
    icon_starts,
    _run_on_starts,
    _after_bold,
    _link_starts,
    count_starts,
    copy_starts,
)


def unwrapped(lines: Sequence[TextSpan], index: Index) -> list[TextSpan]:
    """Join "Due" and "date: 2027-02-01", where a break parts the words of one term."""
    found: list[TextSpan] = []
    for line in lines:
        if found and _is_wrapped(found[-1], line, index):
            line = _joined(found.pop(), line)
        elif len(found) > 1 and _is_a_lone_keyword(found[-1], index) and _is_one_block(found[-2], line):
            line = _joined(_joined(found.pop(-2), found.pop()), line)
        found.append(line)
    return found


def _joined(first: TextSpan, second: TextSpan) -> TextSpan:
    """It takes the later place, so that a label's value still follows it directly."""
    runs = [*first.line.runs, first.line.runs[-1]._replace(text=" "), *second.line.runs]
    return TextSpan(Line(f"{first.text} {second.text}", runs, second.line.body_size), second.cell, second.position)


def _is_a_lone_keyword(line: TextSpan, index: Index) -> bool:
    """As the "v." is between the two sides of a name."""
    is_short = len(line.text) <= _LONGEST_JOINT
    return is_short and bool(index.coded) and any(one.naming and one.keywords.whole(line.text) for one in index.telling)


def _is_one_block(first: TextSpan, second: TextSpan) -> bool:
    return same(block_of(first.element), block_of(second.element))


def _is_wrapped(first: TextSpan, second: TextSpan, index: Index) -> bool:
    if len(first.text) > _LONGEST_WRAPPED or has_colon(first.text) or first.style[:7] != second.style[:7]:
        return False
    rest = second.text.replace("：", ":").partition(":")[0]
    if len(rest) > _LONGEST_WRAPPED or not (rest[:1].isalpha() and first.text[:1].isalpha()):
        return False
    return bool(index.terms.whole(f"{first.text} {rest}")) and _is_one_block(first, second)
