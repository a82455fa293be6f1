"""CSS selectors that select a given element, each with its cost. Whether they select its like is for others to try."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.induction import costs
from loader.page.drawn_lines import LINE
from loader.page.markup import TEST_HOOKS, is_anchor, is_generated, is_state
from loader.page.style import HEADINGS
from loader.page.tree import inside, lineage, same
from loader.text import has_digit

_TELLING_TAGS = {
    *HEADINGS, "a", "time", "img", "address", "title", "caption", "article", "main", "dt", "dd", "th", "summary",
    "cite", "figcaption", "legend", "q", LINE,
}  # fmt: skip
_NAMING = ("itemprop", "property", "data-label", "data-th", "data-title", "data-field", "data-name", "name", "itemtype")
_KINDS = ("type", "rel", "role", "scope")
_ICONS, _ICON_NAMES = ("svg", "use", "i", "img", "span"), ("aria-label", "title", "alt", "href", "data-icon")
_MARKING = ("datetime", "rowspan", "colspan", "title", "itemscope", "bgcolor")
_STYLING = re.compile(
    r"^(?:[a-z]+:|-)?(?:[mp][trblxyse]?|[wh]|gap|space|text|bg|border|rounded|shadow|font|leading|tracking|flex|grid|col"
    r"|d|align|justify|items|float|pull|order|fw|fs|max|min|is|has|u|wp-block)-"
    r"|^(?:row|col|flex|grid|border|rounded|shadow|container|clearfix|left|right|center|bold|small|block|inline|hidden|relative|truncate|uppercase|inner)$"
)
_CHOSEN = re.compile("active|selected|current", re.I).search
_PLAIN_NAME = re.compile(r"-?[A-Za-z_][\w-]*").fullmatch
_MOST_SELECTORS = 24  # of each of those two kinds
_MOST_CLASSES = 5
_MOST_CONTEXTS = 4
_LONGEST_PATH = 5


class Css(NamedTuple):
    text: str
    cost: float
    counted: str = ""  # where it goes by position: a selector for the elements among which it counts


def steps(element: LexborNode) -> list[Css]:
    """Selectors of one step, the cheapest first."""
    return _steps(element.tag or "", tuple(_telling_attributes(element)))


def _telling_attributes(element: LexborNode) -> Iterator[tuple[str, str]]:
    is_icon = element.tag in _ICONS and not element.text().strip()
    for name, text in element.attributes.items():
        is_idle = (name in _ICON_NAMES and not is_icon) or (name == "id" and is_anchor(element, text or ""))
        if _PLAIN_NAME(name) and not is_idle:
            yield name, text or ""


@lru_cache(maxsize=1 << 12)
def _steps(name: str, attributes: tuple[tuple[str, str], ...]) -> list[Css]:
    tag = _escaped(name)
    found = [_by_tag(name), *_named(dict(attributes), tag)]
    if tag in ("b", "strong"):  # pages that are written by hand have both
        found.append(Css(":is(b, strong)", costs.PLAIN_TAG + 0.1))
    return sorted(found, key=lambda css: css.cost)


def _by_tag(name: str) -> Css:
    return Css(_escaped(name), costs.TELLING_TAG if name in _TELLING_TAGS else costs.PLAIN_TAG)


def _named(attributes: Mapping[str, str], tag: str) -> Iterator[Css]:
    by_class = sorted(_by_class(attributes.get("class", "").split()), key=lambda css: (css.cost, -len(css.text)))
    for css in by_class[:_MOST_CLASSES]:
        yield css
        yield Css(tag + css.text, css.cost + 0.1)
    if name := attributes.get("id"):
        yield from _by_id(name)
    for name, text in attributes.items():
        is_short = 0 < len(text) < 50 and not is_generated(text)
        if is_short and (name in _NAMING or name.startswith(TEST_HOOKS)):
            yield Css(f"{tag * (tag == 'meta')}[{name}={quoted(text)}]", costs.NAMED + bool(has_digit(text)))
        elif is_short and name in (*_KINDS, *_ICON_NAMES):
            yield Css(f"{tag}[{name}={quoted(text)}]", costs.HAS_ATTRIBUTE - 0.3)
        elif name in _MARKING or (name.startswith("data-") and not is_generated(name)):
            yield Css(f"{tag}[{name}]", costs.HAS_ATTRIBUTE + 0.4 * (name in _MARKING))


def _by_class(names: Sequence[str]) -> Iterator[Css]:
    for name in names:
        if _STYLING.search(name) or ":" in name:
            yield Css(f".{_escaped(name)}", costs.STYLING_CLASS)
        elif is_generated(name):
            yield Css(f".{_escaped(name)}", costs.GENERATED_CLASS)
            if stem := _stem(name):
                yield Css(f"[class*={quoted(stem)}]", costs.PART_OF_NAME)
        elif not is_state(name):
            yield Css(f".{_escaped(name)}", costs.CLASS)
        elif name[-1].isdigit():
            yield Css(f".{_escaped(name)}", costs.NUMBERED_CLASS)


def _stem(name: str) -> str:
    """What a generated name has before its made-up end: "Card_title__" of "Card_title__aB3dE"."""
    found = re.fullmatch(r"(.*[A-Za-z]{3}(?:_+|-+))(?:[A-Za-z\d]+|[\w-]{5})", name)
    return found[1] if found and not is_generated(found[1]) and not re.match("css|jsx|svelte", name) else ""


def _by_id(name: str) -> Iterator[Css]:
    if not has_digit(name) and not is_generated(name):
        yield Css(f"#{_escaped(name)}", costs.ID)
        return
    # Frameworks number an id for each record: "ctl00_Grid_lblTitle_14", "row-3596".
    parts = [part for part in re.split(r"[_$:-]", name) if len(part) > 3 and part.isalpha() and not is_generated(part)]
    if parts:
        yield Css(f"[id*={quoted(parts[-1])}]", costs.PART_OF_NAME)
    if ending := re.search(r"[_$][A-Za-z]{3,}\d\d?$", name):
        yield Css(f"[id$={quoted(ending[0])}]", costs.NUMBERED_CLASS)
    if opening := re.match(r"[A-Za-z]{3,}[_-]?(?=\d)", name):
        yield Css(f"[id^={quoted(opening[0])}]", costs.PART_OF_NAME + 0.3)


def chosen_steps(element: LexborNode) -> Iterator[Css]:
    """For the tab or the option that is open, which says what the records on show are of."""
    for node in islice(lineage(element), 2):
        tail = "" if same(node, element) else f" > {element.tag}"
        for name in filter(_CHOSEN, (node.attrs.get("class") or "").split()):
            yield Css(f".{_escaped(name)}{tail}", costs.CLASS)
        yield from (
            Css(f"{node.tag}[{name}]{tail}", costs.CLASS) for name in ("selected", "aria-current") if name in node.attrs
        )
        if node.attrs.get("aria-selected") == "true":
            yield Css(f'[aria-selected="true"]{tail}', costs.CLASS)


def link_steps(element: LexborNode, attribute: str) -> Iterator[Css]:
    """By what a link's target has: its ending, or a word of its path."""
    target, tag = element.attrs.get(attribute) or "", element.tag or ""
    if ending := re.search(r"\.[A-Za-z]{3,4}$", target):
        yield Css(f"{tag}[{attribute}$={quoted(ending[0])}]", costs.HAS_ATTRIBUTE)
    for word in re.findall(r"^(?:mailto|tel):|[A-Za-z]{4,}", re.sub(r"^\w+://[^/]*", "", target))[:8]:
        yield Css(f"{tag}[{attribute}*={quoted(word)}]", costs.STYLING_CLASS)


def placed_steps(element: LexborNode) -> list[Css]:
    """By where it stands among its siblings."""
    parent, tag = element.parent, _escaped(element.tag or "")
    siblings = [node for node in parent.iter() if node.is_element_node] if parent else []
    alike = [node for node in siblings if node.tag == element.tag]
    if parent is None or len(alike) < 2:
        return []
    place = next(at for at, node in enumerate(alike, 1) if same(node, element))
    counted = f"{_escaped(parent.tag or '')} > {tag}"
    kind = "child" if len(alike) == len(siblings) else "of-type"
    from_end = f"last-{kind}" if place == len(alike) else f"nth-last-{kind}({len(alike) - place + 1})"
    return [
        Css(f"{tag}:nth-{kind}({place})", costs.POSITION, counted),
        Css(f"{tag}:{from_end}", costs.POSITION + (0.1 if place == len(alike) else 0.6), counted),
    ]


def contexts(element: LexborNode, limit: LexborNode | None) -> Iterator[Css]:
    """What may stand before an element's own step, with its combinator. `limit` is not looked beyond."""
    named = 0
    path: list[str] = []
    for ancestor in takewhile(lambda node: node.tag != "html", lineage(element.parent)):
        is_limit = same(ancestor, limit)
        is_body, tag = ancestor.tag == "body", _by_tag(ancestor.tag or "")
        lasting = [css for css in steps(ancestor) if css.cost < costs.GENERATED_CLASS and css.text != ancestor.tag]
        own = [] if is_body else lasting[:3]
        if is_body or not path or tag.cost < costs.PLAIN_TAG:
            own.append(tag)
        farther = 0.1 * named
        for css in own:
            cost = costs.STEP + costs.CONTEXT * css.cost + farther
            if not (is_limit or is_body):
                yield Css(f"{css.text} ", cost)
            if len(path) < 3:
                yield Css(" > ".join([css.text, *reversed(path), ""]), cost + 0.1 + costs.STEP * len(path))
        named += bool(own)
        path.append(tag.text)
        if is_limit or named > _MOST_CONTEXTS:
            return


def within(element: LexborNode, limit: LexborNode | None, own: Sequence[Css] = ()) -> list[Css]:
    """Selectors for an element inside `limit`, the cheapest first. `own` are more steps for the element itself."""
    named = [*steps(element), *own]
    if "class" not in element.attrs:  # as a badge of the same tag has
        named.append(Css(f"{_escaped(element.tag or '')}:not([class])", costs.STYLING_CLASS))
    placed = placed_steps(element)
    found = [*named, *placed]
    marked = list(_by_neighbour(element, named[0]))
    found += marked
    for context in contexts(element, limit):
        tails = (*named[:4], *placed, *marked[:3])
        found += (Css(context.text + css.text, context.cost + css.cost, css.counted) for css in tails)
    found += _by_path(element, limit, named)
    cheapest = {css.text: css for css in sorted(found, key=lambda css: -css.cost)}
    ranked = sorted(cheapest.values(), key=lambda css: css.cost)
    # Where no name tells the element from others, only one that goes by position will do.
    by_position = [css for css in ranked if css.counted][:_MOST_SELECTORS]
    return sorted(
        [*[css for css in ranked if not css.counted][:_MOST_SELECTORS], *by_position], key=lambda css: css.cost
    )


def _by_neighbour(element: LexborNode, own: Css) -> Iterator[Css]:
    """An icon or a named element before a value, or inside it, may say what it is."""
    before = element.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    for css in steps(before)[:6] if before is not None else ():
        if css.cost < costs.PLAIN_TAG:
            yield Css(f"{css.text} + {own.text}", css.cost + costs.CONTEXT * own.cost + 2 * costs.STEP)
    for child in islice((node for node in element.iter() if node.is_element_node), 2):
        for inner in (child, *(child.css("use") if child.tag == "svg" else ())):
            for css in (css for css in steps(inner)[:6] if css.cost < costs.PLAIN_TAG):
                yield Css(f"{own.text}:has({css.text})", css.cost + costs.CONTEXT * own.cost + 2 * costs.STEP)


def _by_path(element: LexborNode, limit: LexborNode | None, named: Sequence[Css]) -> Iterator[Css]:
    """Through the places of the elements around it."""
    ancestors = inside(limit, element.parent)
    tails = [*named[:2], *placed_steps(element)[:1]]
    path = (placed_steps(element) or [Css(_escaped(element.tag or ""), 0.0)])[0]
    for ancestor in islice(ancestors, _LONGEST_PATH):
        placed = placed_steps(ancestor)
        for step in placed:
            for tail in tails:
                cost = step.cost + costs.STEP + tail.cost * (1 if tail.counted else costs.CONTEXT)
                yield Css(f"{step.text} {tail.text}", cost, step.counted)
                for context in islice(contexts(ancestor, limit), 4):
                    yield Css(f"{context.text}{step.text} {tail.text}", cost + context.cost, step.counted)
        for step in steps(ancestor)[:2]:
            yield Css(f"{step.text} > {path.text}", step.cost + path.cost + costs.STEP, path.counted)
        step = placed[0] if placed else Css(_escaped(ancestor.tag or ""), 0.0)
        path = Css(f"{step.text} > {path.text}", step.cost + path.cost + costs.STEP, step.counted or path.counted)
        yield path._replace(cost=path.cost + costs.PLAIN_TAG)


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split())) + '"'


def _escaped(name: str) -> str:
    escaped = re.sub(r"[^\w-]", r"\\\g<0>", name)
    return re.sub(r"^(-?)(\d)", r"\1\\3\2 ", escaped)
