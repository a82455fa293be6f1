"""Part a line that is a row of cards, which only a style sheet that was not saved would set apart.

`<a class="card"><b>Rope</b><i>$24</i></a><a class="card"><b>Chain</b><i>$31</i></a>` gives a line for each `<a>`.
"""

from collections import Counter
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from loader.page.lines import Line, Run
from loader.page.markup import classes
from loader.page.tidying import tidy
from loader.page.tree import common_ancestor, lineage, same
from loader.text import has_word

_PARTS = 2  # elements with words in a card, at the least
_CARDS = 2


def as_cards(line: Line) -> list[Line]:
    """The line itself, unless it is all like elements that each have several parts."""
    if len(line.worded) < _PARTS * _CARDS or line.style.heading:
        return [line]
    holder = common_ancestor(line.worded[0].element, line.worded[-1].element)
    children = _by_child(line.runs, holder) if holder else []
    kinds = Counter(_kind(child, runs) for child, runs in children if _has_parts(runs))
    alike = max(kinds.values(), default=0)
    if alike < _CARDS or 2 * alike <= len(children):
        return [line]
    return [Line(tidy("".join(run.text for run in runs)), runs, line.body_size) for _, runs in children]


def _by_child(runs: Sequence[Run], holder: LexborNode) -> list[tuple[LexborNode, list[Run]]]:
    """Each child that has text, with its runs. None where a word or a comma outside them makes one text of all."""
    children: list[tuple[LexborNode, list[Run]]] = []
    for run in runs:
        is_own = same(run.element, holder)
        child = None if is_own else next((node for node in lineage(run.element) if same(node.parent, holder)), None)
        if child is None:
            if run.text.strip():
                return []
        elif children and same(children[-1][0], child):
            children[-1][1].append(run)
        else:
            children.append((child, [run]))
    return [(child, own) for child, own in children if any(tidy(run.text) for run in own)]


def _kind(child: LexborNode, runs: Sequence[Run]) -> tuple[str | None, ...]:
    """An editor wraps any stretch of text in a bare `<span>`, so such a one is known by its parts."""
    names = classes(child)[:1]
    if names or child.tag not in ("span", "font"):
        return child.tag, *names
    return child.tag, *(run.element.tag for run in runs if has_word(run.text))


def _has_parts(runs: Sequence[Run]) -> bool:
    return len({run.element.mem_id for run in runs if has_word(run.text)}) >= _PARTS
