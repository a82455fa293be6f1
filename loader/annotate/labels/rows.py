"""Where the values start in a line that is a row of them, with nothing but markup or figures to part them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from loader.annotate.index import Index
from loader.annotate.labels.in_text import labels_in
from loader.page.icons import icon_of
from loader.page.span import TextSpan
from loader.page.tree import same
from loader.text import has_digit
from loader.values import FORMATS, is_partial_date

_JOINING = ".,:/-–"
_LONGEST_ROW = 200  # characters
_MODEL = re.compile(r"[A-Za-z]+ [A-Za-z]+ \w+").fullmatch  # "Play" "Station 5"
_BEFORE_FIGURE = re.compile(r"(?<=[^\W\d]) (?=\d)")


def sibling_starts(line: TextSpan, index: Index) -> list[int]:
    """Of elements side by side that each hold one text, where those would run together or are labelled."""
    runs = line.by_run()
    pairs = pairwise(run.element for run in runs)
    if line.style.heading or not all(same(one.parent, other.parent) and not same(one, other) for one, other in pairs):
        return []
    texts, starts = [run.text for run in runs], [run.start for run in runs[1:]]
    if len(runs) > 3 and not len(runs) % 2 and all(map(index.is_label, texts[::2])):
        return starts[1::2]  # a label, its value, and so on
    are_touching = all(before.end == run.start for before, run in pairwise(runs))
    if are_touching and (_are_whole_values(texts) or (index.dates and _make_a_date(texts))):
        return starts
    labelled = sum(bool(index.counted(text) or labels_in(text, index)) for text in texts)
    have_figures = all(has_digit(text) and not text.isdigit() for text in texts)
    are_numbered = all(" #" in text for text in texts)  # "Item #12" and "Model #A7"
    return starts if labelled == len(texts) or ((labelled > 1 or are_numbered) and have_figures) else []


def copy_starts(line: TextSpan, _: Index) -> list[int]:
    """Of a text that repeats the one before it, as the copy for another width of screen does."""
    pairs = pairwise(line.by_run())
    twins = ((before, run) for before, run in pairs if run.text == before.text and len(run.text) > 3)
    # With no class to hide one of them, both are shown: "Bora Bora".
    return [run.start for before, run in twins if run.path != before.path and "." in before.path + run.path]


def icon_starts(line: TextSpan, _: Index) -> list[int]:
    """Of texts that each have an icon of their own."""
    if len(line.text) > _LONGEST_ROW or line.style.heading:
        return []
    runs, icons = line.by_run(), set()
    for run in runs:
        icon = icon_of(run.runs[0], line.line.runs)
        if icon is None or icon.mem_id in icons:
            return []
        icons.add(icon.mem_id)
    return [run.start for run in runs[1:]]


def count_starts(line: TextSpan, index: Index) -> list[int]:
    """Of figures that each have their term or unit after them: "4 beds 2 baths 180 m²"."""
    if len(line.text) > _LONGEST_ROW or not line.text[:1].isdigit() or line.style.heading:
        return []
    starts = [space.end() for space in _BEFORE_FIGURE.finditer(line.text)]
    parts = [line.text[start:end].strip() for start, end in pairwise([0, *starts, len(line.text)])]
    is_a_row = len(parts) > 1 and index.counted(parts[0]) and index.counted(parts[1])
    return [line.start + start for start in starts] if is_a_row else []


def _are_whole_values(texts: Sequence[str]) -> bool:
    """As "2017", "5,240 hrs" and "185 hp" are, and no sign, unit, cents or piece of a word or of a number is."""
    is_one_name = len(texts) < 3 and (not any(map(has_digit, texts)) or _MODEL(" ".join(texts)))
    return not is_one_name and all(
        len(text) > 3 and not text[0].islower() and text[0] not in _JOINING and text[-1] not in _JOINING
        for text in texts
    )


def _make_a_date(texts: Sequence[str]) -> bool:
    """As the pieces of a calendar's leaf do, which are then joined with spaces."""
    text = " ".join(texts)
    is_written_so = FORMATS["Date"].matches("".join(texts))
    return (
        not is_written_so and any(map(str.isalpha, texts)) and (FORMATS["Date"].matches(text) or is_partial_date(text))
    )
