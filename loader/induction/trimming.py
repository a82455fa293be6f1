"""Take off what other records have beside a text and the examples happened to lack: a badge, a subtitle, a remark."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loader.induction.examples import Row
from loader.induction.fields import Field
from loader.induction.selectors import steps
from loader.page.markup import is_state
from loader.page.span import Span
from loader.page.tree import lineage
from loader.values import Kind
from loader.wrapper import Selection

_ASIDES = ("small", "sup", "div", "p", "ul")  # with no class, other elements only stress words of the text


def trimmed(field: Field, rows: Sequence[Row]) -> Field:
    way, *others = field.ways
    selection = way.selection
    is_whole_text = not (selection.attribute or selection.json or selection.join or selection.line or selection.after)
    if field.slot.kind is not Kind.STRING or field.slot.many or others or not is_whole_text:
        return field
    examples = [field.select(row) for row in rows if row.example]
    spans = [span for row in rows if (span := field.select(row)).text_lines]
    changes = [selection._replace(less=less) for less in _asides(spans, examples) if not selection.less]
    if _have_recurring_lines(spans, examples):
        changes.append((changes or [selection])[0]._replace(line=1))
    for change in changes:
        selection = change if _keeps_every_value(field, change, rows) else selection
    return replace(field, ways=[way._replace(selection=selection)])


def _asides(spans: Sequence[Span], examples: Sequence[Span]) -> Iterator[str]:
    """A selector for the elements that open or close some of the texts, and that no example has."""
    usual = {name for span in examples for _, names in _markup(span) for name in names}
    found: dict[str, None] = {}
    for span in spans:
        runs = _markup(span)
        for is_aside, names in (runs[0], runs[-1]) if len(runs) > 1 else ():
            unusual = [name for name in names if name not in usual]
            found |= dict.fromkeys(unusual[-1:] if is_aside else ())
    if found:
        yield ", ".join(found)


def _markup(span: Span) -> list[tuple[bool, list[str]]]:
    """For each run of a text, whether it is set apart, and the names of the elements around it, innermost first."""
    found = []
    for run in (run for line in span.text_lines for run in line.runs):
        classes = (run.element.attrs.get("class") or "").split()
        is_aside = run.element.tag in _ASIDES or any(not is_state(name) for name in classes)
        found.append((is_aside, [steps(node)[0].text for node in lineage(run.element)]))
    return found


def _have_recurring_lines(spans: Sequence[Span], examples: Sequence[Span]) -> bool:
    """A second line that several records share is no part of any one's value."""
    later = Counter(line.text for span in spans for line in span.text_lines[1:])
    firsts = {span.text_lines[0].text for span in spans if span.text_lines[1:]}
    return all(len(span.text_lines) == 1 for span in examples) and max(later.values(), default=0) > 1 < len(firsts)


def _keeps_every_value(field: Field, selection: Selection, rows: Sequence[Row]) -> bool:
    for row in rows:
        before, after = field.select(row).text, row.select(selection).text
        if (before and not after) or (row.example and before != after):
            return False
    return True
