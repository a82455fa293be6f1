"""Ways to cut a page into records, such that each example is one of them."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from loader.annotate.slots import Slot
from loader.induction import costs
from loader.induction.examples import Located, Row, TaughtPage, key_of
from loader.induction.locating import Hit
from loader.induction.selectors import Css, contexts, placed_steps, steps
from loader.page.fragments import Fragment
from loader.page.json_parts import JsonPart
from loader.page.style import HEADINGS
from loader.page.tree import lineage, same
from loader.wrapper import BLANK_LINE, Cut
from loader.wrappers.cutting import Scope, cut_records
from loader.wrappers.pairing import Owners

_MOST_PIVOTS = 5
_HIGHEST = 9  # elements over a value that may be its record
_FARTHEST = 6  # siblings that one record may run over
_GROUP_ROW = "tr:has(> th:only-child)"
_MOST_RECORDS = 20_000
_BARE = 1.5  # what it costs that a selector has nothing but tags, and so selects on any page


@dataclass
class Proposal:
    cut: Cut
    cost: float
    rows: list[Row]
    inside: int  # how many of the examples' values stand in their records

    @property
    def examples(self) -> list[Row]:
        return [row for row in self.rows if row.example]

    @cached_property
    def surplus(self) -> float:
        """How often the text of an example's record doubles, from a few times that of its values."""
        ratios = [
            len(row.scope.raw_text()) / (40 + 2 * sum(len(sought.written) for sought in row.example.values.values()))
            for row in self.rows
            if row.example and isinstance(row.scope, Fragment)
        ]
        return math.log2(max(1.0, min(ratios, default=1.0)))


@dataclass(eq=False)
class Family:
    """Proposals that cut the examples alike, and differ in which other records they take."""

    element: LexborNode  # that of one example
    proposals: list[Proposal] = field(default_factory=list)

    @cached_property
    def usual(self) -> Proposal:
        """The plain proposal that is nearest to taking just the elements that stand as the example's does."""
        wanted = [node.tag for node in lineage(self.element)]

        def agreement(proposal: Proposal) -> tuple[float, float]:
            pages = dict.fromkeys(row.page for row in proposal.examples)
            elements = [node for page in pages for node in page.lookup.everywhere(proposal.cut.record)]
            sample = elements[:: max(1, len(elements) // 100)]
            alike = sum([node.tag for node in lineage(element)] == wanted for element in sample) / len(sample)
            return round(len(elements) * (3 * alike - 2), 1), -proposal.cost

        cheap = min(proposal.cost for proposal in self.proposals) + costs.REFINEMENT
        return max((proposal for proposal in self.proposals if proposal.cost <= cheap), key=agreement)


def families(examples: Sequence[Located]) -> list[Family]:
    found: dict[object, Family] = {}
    seen: set[tuple[Cut, int]] = set()
    cutter = Cutter(examples)
    for example in examples[:2]:
        for pivot in pivots(example):
            for element, kind in _kinds(pivot, example):
                if (kind, element.mem_id) in seen:
                    continue
                seen.add((kind, element.mem_id))
                for proposal in cutter.proposals(element, kind, example):
                    key = kind.siblings, kind.parted_by, *(key_of(row.scope) for row in proposal.examples)
                    found.setdefault(key, Family(element)).proposals.append(proposal)
    # A run of siblings is of use only where it holds more than its first element does.
    alone = {
        family.element.mem_id: family.usual.inside
        for family in found.values()
        if family.usual.cut == Cut(family.usual.cut.record)
    }
    return [
        one
        for one in found.values()
        if not one.usual.cut.siblings or one.usual.inside > alone.get(one.element.mem_id, 0)
    ]


def pivots(example: Located) -> list[Hit]:
    """The hits that are likeliest to stand in its record: of a rare value, and with the other values near."""
    ranked: list[tuple[float, Hit]] = []
    for slot, hits in example.hits.items():
        best = sorted(hits, key=lambda hit: remoteness(hit, example))[:2]
        ranked += ((remoteness(hit, example) + math.log2(len(hits)) / 2 - slot.naming, hit) for hit in best)
    hits = [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])[:_MOST_PIVOTS]]
    rarest = min(filter(None, example.hits.values()), key=len, default=[])
    return [*hits, *[hit for hit in rarest if hit.part and not any(one.part for one in hits)][:1]]


def remoteness(hit: Hit, example: Located) -> float:
    """How far the example's other values are from it, and how little of a value it looks."""
    total = (
        1.0 * (not hit.is_whole)
        + 2.0 * hit.is_piece
        + 1.0 * bool(hit.attribute)
        + 4.0 * len(example.hits) * bool(hit.part)
    )
    for others in filter(None, example.hits.values()):
        at = bisect_left(others, hit.place, key=lambda other: other.place)
        total += math.log2(4 + min(abs(other.place - hit.place) for other in others[max(0, at - 1) : at + 1]))
    return total + 3.0 * (not hit.part and example.page.locator.is_hidden(hit.element))


def _kinds(pivot: Hit, example: Located) -> Iterator[tuple[LexborNode, Cut]]:
    """Each element that may start or hold the pivot's record, with how it would."""
    if pivot.part and not pivot.attribute:
        keys = pivot.part.pointer.split("/")
        for depth in (depth for depth, key in enumerate(keys) if key.isdecimal()):
            yield pivot.element, Cut(json=re.sub(r"/\d+(?=/|$)", "/*", "/".join(keys[: depth + 1])))
    lookup = example.page.lookup
    for element in islice(takewhile(lambda node: node.tag != "html", lineage(pivot.element)), _HIGHEST):
        children = [node.tag for node in element.iter()]
        marks = ["br", BLANK_LINE] * ("br" in children) + ["hr"] * ("hr" in children)
        yield from ((element, Cut(parted_by=mark)) for mark in marks)
        if element.tag == "body":
            return
        yield element, Cut()
        if element.tag in ("td", "th"):
            # Cells side by side are a row. But a cell may head a record that is a column.
            cell = lookup.cell_around(element)
            yield from ((one.node, Cut()) for one in (lookup.cells_over(cell)[-1:] if cell else ()) if one.node)
            continue
        yield from ((start, Cut(siblings=True)) for start in _run_starts(element, example))
    # The value is a bare text, and its record starts with an element before it.
    earlier = [node for node in pivot.element.iter() if node.is_element_node and lookup.place(node) < pivot.place]
    yield from ((start, Cut(siblings=True)) for start in [one for one in earlier if one.tag != "br"][-2:])


def _run_starts(element: LexborNode, example: Located) -> Iterator[LexborNode]:
    """It and the siblings before it, where a run from there would take in values that it lacks."""
    lookup = example.page.lookup
    extent = lookup.extent(Fragment(element))
    lacked = [hits for hits in example.hits.values() if not any(hit.place in extent for hit in hits)]
    places = [hit.place for hits in lacked for hit in hits]
    after = _neighbours(element, "next")
    last = after[-1] if after else element
    stop = lookup.extent(Fragment(last.parent if len(after) < _FARTHEST and last.parent else last)).stop
    if any(extent.stop <= place < stop for place in places):
        yield element
    for start in _neighbours(element, "prev"):
        own = lookup.extent(Fragment(start))
        if any(place in own for place in places):
            yield start


def _neighbours(element: LexborNode, direction: str) -> list[LexborNode]:
    found: list[LexborNode] = []
    node = getattr(element, direction)
    while node is not None and len(found) < _FARTHEST:
        found += [node] if node.is_element_node and node.tag != "br" else []
        node = getattr(node, direction)
    return found


class Cutter:
    def __init__(self, examples: Sequence[Located]) -> None:
        self._examples = examples
        self._pages = list(dict.fromkeys(example.page for example in examples))
        self._made: dict[object, float] = {}

    def proposals(self, element: LexborNode, kind: Cut, example: Located) -> Iterator[Proposal]:
        """One for each set of elements that some selector gives."""
        for css in _record_selectors(element, kind, example):
            selected = tuple(tuple(node.mem_id for node in page.lookup.everywhere(css.text)) for page in self._pages)
            is_new = self._made.get((kind, selected), math.inf) > css.cost
            if is_new and all(selected) and sum(map(len, selected)) <= _MOST_RECORDS:
                self._made[kind, selected] = css.cost
                cut, cost = replace(kind, record=css.text), css.cost + costs.RUN * (kind != Cut())
                proposal = self.proposal(cut, cost)
                if proposal and kind.siblings and (until := _headings_beside(element)):
                    shorter = self.proposal(replace(cut, until=until), cost)
                    proposal = shorter if shorter and shorter.inside == proposal.inside else proposal
                if proposal:
                    yield proposal

    def proposal(self, cut: Cut, cost: float) -> Proposal | None:
        """None unless each example is in a record of its own."""
        rows: list[Row] = []
        inside = 0
        for page in self._pages:
            own = [Row(page, scope) for scope in cut_records(cut, page.lookup)]
            owners = Owners([row.scope for row in own], page.lookup)
            if owners.are_nested:
                return None
            for example in (one for one in self._examples if one.page is page):
                place, count = _record_of(example, own, owners)
                if place is None:
                    return None
                own[place].example, inside = example, inside + count
            _attach_hints(page, own, owners)
            rows += own
        return Proposal(cut, cost, rows, inside)


def _headings_beside(element: LexborNode) -> str:
    """A selector for the siblings that may head the next group of records, and so end the last of this one."""
    siblings = element.parent.iter() if element.parent else iter(())
    tags = sorted({node.tag or "" for node in siblings if node.tag in HEADINGS} - {element.tag})
    higher = [tag for tag in tags if element.tag not in HEADINGS or tag < (element.tag or "")]
    has_group_rows = element.tag == "tr" and element.parent is not None and element.parent.css_first(_GROUP_ROW)
    return ", ".join([*higher, *[_GROUP_ROW] * bool(has_group_rows)])


def _record_of(example: Located, rows: Sequence[Row], owners: Owners) -> tuple[int | None, int]:
    """The place of the record that has most of its values, and how many it has."""
    found: dict[int, dict[Slot, Hit]] = {}
    for slot, hits in example.hits.items():
        for hit in sorted(hits, key=_weight):
            if (place := _owner(hit, rows, owners)) is not None:
                found.setdefault(place, {})[slot] = hit
    weights = {place: round(sum(map(_weight, own.values())), 2) for place, own in found.items()}
    most = max(weights.values(), default=0.0)
    best = [place for place, weight in weights.items() if weight == most and not rows[place].example]
    place = min(best, key=lambda at: (min(_distance_up(hit, example) for hit in found[at].values()), at), default=None)
    return place, 0 if place is None else len(found[place])


def _weight(hit: Hit) -> float:
    return 0.4 if hit.is_piece else 1.0 if hit.is_whole else 0.9


def _distance_up(hit: Hit, example: Located) -> float:
    """As `remoteness`, but a heading's value stands before its records, never after them."""
    behind = sum(not any(other.place <= hit.place + 60 for other in hits) for hits in example.hits.values())
    return remoteness(hit, example) + 5.0 * behind


def _owner(hit: Hit, rows: Sequence[Row], owners: Owners) -> int | None:
    if not rows or not isinstance(rows[0].scope, JsonPart):
        return owners.at(hit.place)
    return next((at for at, row in enumerate(rows) if _holds(row.scope, hit)), None)


def _holds(record: Scope, hit: Hit) -> bool:
    if not isinstance(record, JsonPart) or hit.part is None:
        return False
    return hit.part.pointer.startswith(f"{record.pointer}/") and same(hit.element, record.element)


def _attach_hints(page: TaughtPage, rows: Sequence[Row], owners: Owners) -> None:
    for hint in page.hints:
        place = 0 if rows[0].scope is page.lookup.whole else owners.of_most(hint.places)
        if place is not None and rows[place].hint is None:
            rows[place].hint = hint


def _record_selectors(element: LexborNode, kind: Cut, example: Located) -> list[Css]:
    """The cheapest first."""
    # An id is one element's. That may hold many records, but it is not one of many.
    own = [css for css in steps(element) if kind.parted_by or kind.json or not css.text.startswith("#")][:8]
    tag = next(css for css in steps(element) if css.text == element.tag or css.text.startswith(f"{element.tag}\\"))
    own = list(dict.fromkeys([*own, tag]))
    around = sorted(contexts(element, None), key=lambda css: css.cost)[:24]
    # What says nothing of itself is the safer for a named element around it.
    found = [css._replace(cost=css.cost + _BARE * (css.cost >= costs.PLAIN_TAG or css == tag)) for css in own]
    for context in around:
        is_bare = not re.search(r"[.#\[]", context.text)
        found += (
            Css(context.text + css.text, context.cost + css.cost + _BARE * (is_bare and css == tag)) for css in own
        )
    cheapest = sorted(found, key=lambda css: css.cost)
    bases = list(dict.fromkeys([*cheapest[:4], *[css for css in cheapest if css.text.endswith(f"> {tag.text}")][:3]]))
    for refinement in _refinements(element, kind, example):
        found += (Css(css.text + refinement.text, css.cost + refinement.cost) for css in bases)
    for ancestor in islice(lineage(element.parent), 4):
        for step in placed_steps(ancestor)[:1] if ancestor.tag != "body" else ():
            found.append(Css(f"{step.text} {own[0].text}", 2 * step.cost + own[0].cost))
    return sorted(found, key=lambda css: css.cost)


def _refinements(element: LexborNode, kind: Cut, example: Located) -> Iterator[Css]:
    """What may tell records from the other elements of their kind: what they hold, lack, or their place."""
    lookup = example.page.lookup
    children = [node for node in element.iter() if node.is_element_node]
    extent = lookup.extent(Fragment(element))
    holders = [hit.element for hits in example.hits.values() for hit in hits if hit.place in extent]
    for inner in [*children[:2], *(one for one in holders[:6] if not same(one, element))]:
        is_child = same(inner.parent, element)
        for css in steps(inner)[:2]:
            yield Css(f":has({'> ' * is_child}{css.text})", costs.REFINEMENT + costs.CONTEXT * css.cost)
    if len(children) > 1:
        yield Css(f":has(> {children[1].tag}:nth-child(2))", costs.REFINEMENT)
        yield Css(f":has(> :nth-child({len(children)}))", costs.REFINEMENT + 0.5)
    yield Css(f":not(:has({element.tag}))", costs.REFINEMENT - 0.5)
    own = set((element.attrs.get("class") or "").split())
    siblings = [node for node in element.parent.iter() if node.tag == element.tag] if element.parent else []
    for other in [*siblings[:4], *siblings[-2:]]:
        for css in (css for css in steps(other) if css.text.startswith(".") and css.text[1:] not in own):
            yield Css(f":not({css.text})", costs.REFINEMENT - 1.5 + css.cost)
    for step in placed_steps(element)[:1]:
        yield Css(step.text[step.text.index(":nth") :], costs.POSITION + 1)
    place = next((at for at, node in enumerate(siblings, 1) if same(node, element)), 0)
    for period in (2, 3, 4) if kind.siblings else ():
        yield Css(f":nth-of-type({period}n+{place % period})", 2 * costs.POSITION)
