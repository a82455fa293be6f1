"""What a single-record page is about: the titles that could be its record's name, likeliest first."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from loader.page.flow import Flow
from loader.page.lines import Line
from loader.page.outline import MAX_TITLE, Outline
from loader.page.page import Page
from loader.page.span import AttributeSpan, Span, TextSpan, position_of
from loader.page.tidying import tidy
from loader.text import words
from loader.words import PARTS

_SECTIONS = 3
_NEAREST = 1.5  # for the last good candidate before the record's values
_DECLARED = 2.0  # for one that embedded data or the page's title for links repeats
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+/?|/)(?:index\.\w+)?").fullmatch
_SEPARATOR = re.compile(r"\s[-–—|·•»«>/]+\s|\s?::\s?|:\s|[|｜_]")


class _Candidate(NamedTuple):
    score: float
    position: int
    name: Span


def subject_names(page: Page, anchor: int, declared: Sequence[str] = ()) -> list[Span]:
    """`anchor` is where the record's values start; `declared` are the names that embedded data gives it."""
    flow, document = page.flow, page.document
    parts = [part.strip() for part in _SEPARATOR.split(document.title) if words(part)]
    shared_title = document.shared_title
    titles = [*declared, shared_title]
    openings = {words(title)[:1] for title in (*parts[:1], *titles) if title}
    able = (span for span in flow.lines if _may_repeat(span.line, openings))
    candidates = [found for span in able if (found := _repeated(span, parts, titles))]
    candidates = _less_site_name(candidates, parts)
    good = max((candidate.score for candidate in candidates), default=0) - _NEAREST
    nearest = max((one.position for one in candidates if one.position <= anchor and one.score > good), default=None)
    candidates.sort(key=lambda one: -one.score - _NEAREST * (one.position == nearest))

    names = [one.name for one in candidates if not _is_masthead(one.name, page, anchor)]
    is_shared_title_better = not (names and shared_title in names[0].text) and not declared
    if shared_title and parts and parts[0].startswith(shared_title) and is_shared_title_better:
        names.insert(0, _from_head(shared_title, page))
    names += (name for name in _over(flow, anchor) if not _is_masthead(name, page, anchor))
    names += [_from_head(text.strip(), page) for text in (*_SEPARATOR.split(shared_title)[:1], *parts[:1]) if text]
    return [name for name in names if words(name.text) not in PARTS]


def _less_site_name(candidates: list[_Candidate], parts: Sequence[str]) -> list[_Candidate]:
    """The last part of a title is the site's name where a later heading has the words of the first."""
    subjects = [
        one.position for one in candidates if parts[1:] and _shares_words(words(one.name.text), words(parts[0]))
    ]
    return [one for one in candidates if not (subjects and one.name.text == parts[-1] and one.position < subjects[-1])]


def _is_masthead(name: Span, page: Page, anchor: int) -> bool:
    """A heading that is all of the page's title, with the link home after it, and another heading over the values."""
    position, lines = position_of(name), page.flow.lines
    if name.text != page.document.title or not 0 <= position < anchor - 2 or not lines[anchor - 1].text:
        return False
    leads_home = any(_HOME(link.text) for link in lines[position + 1].links)
    return leads_home and lines[anchor - 1].style.heading > 0 and words(lines[anchor - 1].text) not in PARTS


def _from_head(text: str, page: Page) -> Span:
    node = page.document.tree.css_first('meta[property="og:title"], title')
    return Span(text) if node is None else AttributeSpan(text, node, "content" * (node.tag == "meta"), machine=False)


def _may_repeat(line: Line, openings: Container[tuple[str, ...]]) -> bool:
    """Its style sheet may be absent, so it may look plain. It must then open as a title does."""
    if not line.text or len(line.text) > 2 * MAX_TITLE or line.style.zone == "margin":
        return False
    return line.stands_out or (not line.linked and words(line.text)[:1] in openings)


def _repeated(span: TextSpan, parts: Sequence[str], declared: Sequence[str]) -> _Candidate | None:
    """A line that the page's own title repeats."""
    line, plain = span.line, not span.line.stands_out
    core = line.text if line.text in parts else _core(line)
    if core not in parts:
        # The page's title may leave out a badge at the heading's end, or a few words before the name.
        ends = line.runs[: line.runs.index(line.worded[-1])], line.runs[line.runs.index(line.worded[0]) + 1 :]
        head, tail = (tidy("".join(run.text for run in runs)) for runs in ends)
        is_introduced = tail in parts[:1] and line.worded[0].text.split()[-1].islower()  # a brand would be part of it
        core = head if head in parts else tail if is_introduced else core
    said = words(core)
    scores = list(_title_scores(said, parts))
    if said and any(_opens_alike(said, words(name)) for name in declared):
        scores = [max(scores, default=1) + _DECLARED]
    style = line.style
    if (
        not scores
        and style.heading in (1, 2)
        and any(_shares_words(said, words(title)) for title in (*parts[:1], *declared))
    ):
        scores = [1.0]
    if not scores:
        return None
    looks_like_a_name = (
        (style.heading == 1) - (not style.heading) - plain / 2 - (style.zone == "banner") / 2 - line.linked
    )
    looks_like_a_name -= _DECLARED * any(_HOME(link.text) for link in span.links)  # the site's own name
    return _Candidate(max(scores) + looks_like_a_name, span.position, span.narrowed(core))


def _title_scores(said: Sequence[str], parts: Sequence[str]) -> Iterator[float]:
    """The first part of a title is more often the subject, and the last the site."""
    for number, part in enumerate(parts):
        # A name may itself hold a separator, so it is compared with the rest of the title.
        common = _common(said, words(" ".join(parts[number:])))
        if 2 * common >= len(said) and common > (len(said) > 1):
            is_last = 0 < number == len(parts) - 1
            yield min(1, common / len(words(part))) + common / len(said) + (number == 0) - is_last / 2


def _shares_words(said: Sequence[str], title: Sequence[str]) -> bool:
    """A headline and the page's title may put the same name among different words."""
    shared = len(set(said) & set(title))
    return shared > 1 and 2 * shared >= min(len(said), len(title))


def _opens_alike(said: Sequence[str], name: Sequence[str]) -> bool:
    return bool(name) and _common(said, name) == min(len(said), len(name)) and 2 * len(said) >= len(name)


def _over(flow: Flow, anchor: int) -> Iterator[Span]:
    """The heaviest title first, unless it is the site's; then the caption of the table that holds the values."""
    over = [flow.lines[position] for position, _ in Outline(flow, "aside").over(anchor)]
    over = [span for span in over if span.line.stands_out]
    # One of several like headings is that of a section.
    levels = Counter(flow.lines[position].style.heading for position in flow.candidates["aside"])
    over = [span for span in over if span.style.heading < 2 or levels[span.style.heading] < _SECTIONS]
    over.sort(key=lambda span: (span.style.zone == "banner" or span.linked, -span.weight))
    if flow.kind_at(anchor) in ("layout", "data"):
        over = _with_own_title(over, flow, anchor)
    return (span.narrowed(_core(span.line)) for span in over)


def _with_own_title(over: list[TextSpan], flow: Flow, anchor: int) -> list[TextSpan]:
    """A table's own title comes before its bold cells, which are sections, labels or the captions of pictures."""
    table = flow.table_at(anchor)
    rows = table.shown if flow.kind(table) == "data" else ()  # a layout's first row may be the site's
    banners = takewhile(lambda row: len(row.filled) == 1, rows)
    lines = [*table.caption, *(line for row in banners for line in row.filled[0].lines)]
    if not lines:
        return over
    own, extent = TextSpan(lines[0], None, anchor), flow.extent(table)
    if words(own.text)[-1:] in PARTS:  # "Trade information"
        return [*over, own]
    inner = [span for span in over if span.position in extent and not span.style.heading]
    return [*(span for span in over if span not in inner), own, *inner]


def _core(line: Line) -> str:
    """A heading less a tail that is set apart: smaller, bracketed in an element of its own, or run on with no space."""
    line = line.less_badges()
    first = line.worded[0]
    for number in range(line.runs.index(first) + 1, len(line.runs)):
        before, run = line.runs[number - 1], line.runs[number]
        runs_on = before.text[-1:].isalnum() and run.text[:1].isupper() and len(before.text) > 3
        if run.text.strip() and (run.style.size < first.style.size or run.text.lstrip().startswith("(") or runs_on):
            return tidy("".join(run.text for run in line.runs[:number]))
    return line.text


def _common(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
