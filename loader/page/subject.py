"""What a single-record page is about: the titles that could be its record's name, likeliest first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from loader.page.flow import Flow
from loader.page.grid import BLANK, Fragment
from loader.page.lines import Line
from loader.page.pairs import Entry
from loader.page.tidying import tidy
from loader.page.titles import MAX_TITLE, Outline
from loader.text import words
from loader.words import PARTS

_SECTIONS = 3
_NEAREST = 1.5  # for the last good candidate before the record's values
_SEPARATOR = re.compile(r"\s[-–—|·•»«>/]+\s|\s?::\s?|:\s|[|｜_]")


def names(flow: Flow, anchor: int, page_title: str, shared_title: str) -> list[Fragment]:
    """`anchor` is where the record's values start; `shared_title` is the one that the page gives for links to it."""
    parts = [part.strip() for part in _SEPARATOR.split(page_title) if words(part)]
    agreed = [found for position in range(len(flow.entries)) if (found := _agreed(flow, position, parts, shared_title))]
    good = max((score for score, _, _ in agreed), default=0) - _NEAREST
    nearest = max((position for score, position, _ in agreed if position <= anchor and score > good), default=None)
    ranked = sorted(agreed, key=lambda found: -found[0] - _NEAREST * (found[1] == nearest))
    titles = [title for _, _, title in ranked]
    if shared_title and parts and parts[0].startswith(shared_title) and not (titles and shared_title in titles[0].text):
        titles.insert(0, Fragment(shared_title, BLANK))
    titles += _over(flow, anchor)
    titles += [Fragment(text.strip(), BLANK) for text in (*_SEPARATOR.split(shared_title)[:1], *parts[:1]) if text]
    return [title for title in titles if words(title.text) not in PARTS]


def _agreed(flow: Flow, position: int, parts: Sequence[str], shared_title: str) -> tuple[float, int, Fragment] | None:
    """A line that the page's own title repeats, with a score. Its style sheet may be absent, so it may look plain."""
    line = flow.entries[position].line
    if not line.text or len(line.text) > 2 * MAX_TITLE or line.look.zone == "margin":
        return None
    plain = not flow.reader.stands_out(line)
    if plain and (line.linked or not parts or words(line.text)[:1] != words(parts[0])[:1]):
        return None
    core = _core(line)
    # The page's title may leave out a badge at the heading's end.
    shorter = tidy("".join(run.text for run in line.runs[: line.runs.index(line.worded[-1])]))
    core = shorter if shorter in parts and core not in parts else core
    said = words(core)
    scores = []
    for index, part in enumerate(parts):
        # A name may itself hold a separator, so it is compared with the rest of the title.
        common = _common(said, words(" ".join(parts[index:])))
        if 2 * common >= len(said) and common > (len(said) > 1):
            last = 0 < index == len(parts) - 1
            scores.append(min(1, common / len(words(part))) + common / len(said) + (index == 0) - 0.5 * last)
    shared = words(shared_title)
    if shared and said and _common(said, shared) == min(len(said), len(shared)) and 2 * len(said) >= len(shared):
        scores = [max(scores, default=1) + 2]
    if not scores:
        return None
    look = line.look
    score = max(scores) + (look.heading == 1) - (not look.heading) - 0.5 * plain - (look.zone == "banner") - line.linked
    return score, position, Fragment(core, flow.entries[position].cell or BLANK, position=position)


def _over(flow: Flow, anchor: int) -> Iterator[Fragment]:
    """The heaviest title first, unless it is the site's; then the caption of the table that holds the values."""
    over = [flow.entries[position] for position, _ in Outline(flow, "aside").over(anchor)]
    over = [entry for entry in over if flow.reader.stands_out(entry.line)]
    # One of several like headings is that of a section.
    headings = Counter(flow.entries[position].line.look.heading for position in flow.candidates["aside"])
    over = [entry for entry in over if entry.line.look.heading < 2 or headings[entry.line.look.heading] < _SECTIONS]
    over.sort(
        key=lambda entry: (entry.line.look.zone == "banner" or entry.line.linked, -flow.reader.weight(entry.line))
    )
    if flow.kind_at(anchor) == "data":
        table = flow.table_at(anchor)
        banners = takewhile(lambda row: len(row.filled) == 1, table.shown)
        lines = [*table.caption, *(line for row in banners for line in row.filled[0].lines)]
        over += [Entry(line, None, anchor) for line in lines[:1]]
    return map(_name, over)


def _name(entry: Entry) -> Fragment:
    return Fragment(_core(entry.line), entry.cell or BLANK, position=entry.position)


def _core(line: Line) -> str:
    """A heading less a tail that is set apart: smaller, bracketed in an element of its own, or run on with no space."""
    line = line.less_badges()
    first = line.worded[0]
    for index in range(line.runs.index(first) + 1, len(line.runs)):
        before, run = line.runs[index - 1], line.runs[index]
        run_on = before.text[-1:].isalnum() and run.text[:1].isupper() and len(before.text) > 3
        if run.text.strip() and (run.look.size < first.look.size or run.text.lstrip().startswith("(") or run_on):
            return tidy("".join(run.text for run in line.runs[:index]))
    return line.text


def _common(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
