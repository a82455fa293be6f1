"""The label that a value has only as an icon, a tooltip or a text for screen readers."""

from loader.annotate.index import Index
from loader.page.icons import icon_of, names_of_icon
from loader.page.span import TextSpan, remembered
from loader.text import has_colon, has_digit
from loader.values import Kind, guess_kind

_LONGEST_VALUE = 60


@remembered
def unwritten_label(value: TextSpan, index: Index) -> str | None:
    """Sites choose their icons loosely, so it must be a term of what the value looks like: a figure, or plain words."""
    text, is_figure = value.text, value.text[:1].isdigit()
    keys = index.iconic_figures if is_figure else index.iconic_texts
    if not keys or len(text) > _LONGEST_VALUE or len(value.runs) > 1 or value.style.heading or has_colon(text):
        return None
    if not is_figure and (value.linked or value.line.stands_out):
        return None  # the icon only adorns a name, or the entry of a menu
    if is_figure and guess_kind(text) is Kind.STRING:
        return None  # "2 pools" says itself what it counts
    run = value.runs[0]
    icon = icon_of(run, value.line.runs)
    names = list(names_of_icon(icon)) if icon else []
    if is_figure:
        tips = filter(None, map(run.element.attributes.get, ("aria-label", "title")))
        names += (tip.removeprefix(text).strip() for tip in tips)  # "3 beds" on "3"
    for name in names:
        is_term = (
            not has_digit(name) and len(name) <= _LONGEST_VALUE and any(hit.item in keys for hit in index.exact(name))
        )
        if is_term and not index.is_term(text):
            return name
    return None
