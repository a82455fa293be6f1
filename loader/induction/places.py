"""Ways from a record to the place of one of its values, each with its cost. None of them cleans what it selects."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.annotate.headers import named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.induction import costs
from loader.induction.cleanings import AS_IT_IS, Way
from loader.induction.examples import Row, extents_of
from loader.induction.locating import Hit
from loader.induction.selectors import Css, chosen_steps, link_steps, steps, within
from loader.induction.sought import Sought
from loader.page.fragments import Fragment, label_form, whole_label
from loader.page.json_parts import JsonPart
from loader.page.lookup import LONGEST_LABEL, row_cells
from loader.page.tables.table import TableCell
from loader.page.tree import inside, same
from loader.text import COLONS, WORD, has_digit, has_word, split_name
from loader.wrapper import Origin, Selection
from loader.wrappers.selecting import LINKS, caption_of

_MOST_OWN, _MOST_ABOVE, _MOST_ELSEWHERE = 8, 3, 5
_HIGHEST = 3  # elements around a value from whose text it may be cut
_FARTHEST_LABEL = 8  # texts before the value
_LONGEST_LABEL = 5  # words
_LONGEST_CAPTION = 120
_LABEL_TAGS = ("dt", "th", "label", "b", "strong", "h2", "h3", "h4", "h5", "h6", "legend")
_LABEL_KEYS = ("key", "code", "type", "label", "name", "id")
_SAFE_KEY = re.compile(r"[^/~=]+").fullmatch


class Places:
    """For one attribute of one example record."""

    def __init__(self, row: Row, slot: Slot, sought: Sought, profile: Profile) -> None:
        self._row, self._slot, self._sought, self._profile = row, slot, sought, profile
        self._lookup, self._locator = row.page.lookup, row.page.locator

    def ways(self, hits: Sequence[Hit], outside: bool) -> list[Way]:
        """The cheapest first: to the places in the record, or to those `outside` it."""
        own = self._own(hits)
        chosen = self._outside(hits, own) if outside else ((hit, "record") for hit in own)
        found = [way for hit, origin in chosen for way in self._to(hit, origin)]
        cheapest = {way.selection: way for way in sorted(found, key=lambda way: -way.cost)}
        return sorted(cheapest.values(), key=lambda way: way.cost)

    def _own(self, hits: Sequence[Hit]) -> list[Hit]:
        scope = self._row.scope
        if isinstance(scope, JsonPart):
            own = [hit for hit in hits if hit.part and f"{hit.part.pointer}/".startswith(f"{scope.pointer}/")]
            own = [hit for hit in own if same(hit.element, scope.element)]
        else:
            extents = extents_of(scope, self._lookup)
            own = [hit for hit in hits if any(hit.place in extent for extent in extents)]
        return sorted(own, key=self._remoteness)[:_MOST_OWN]

    def _outside(self, hits: Sequence[Hit], own: Sequence[Hit]) -> Iterator[tuple[Hit, Origin]]:
        scope, lookup = self._row.scope, self._lookup
        if scope is lookup.whole:
            return
        start = lookup.extent(scope).start if isinstance(scope, Fragment) else 0
        before = [hit for hit in reversed(hits) if hit.place < start and not hit.part]
        for hit in sorted(before[: 4 * _MOST_ABOVE], key=lambda hit: bool(hit.attribute))[:_MOST_ABOVE]:
            yield hit, "above"
        yield from ((hit, "column") for hit in before if self._is_over(hit))
        elsewhere = [hit for hit in hits if not any(hit is one for one in own)]
        yield from ((hit, "page") for hit in sorted(elsewhere, key=self._remoteness)[:_MOST_ELSEWHERE])

    def _is_over(self, hit: Hit) -> bool:
        scope, lookup = self._row.scope, self._lookup
        cell = lookup.cell_around(scope.element) if isinstance(scope, Fragment) and scope.element.tag != "tr" else None
        return cell is not None and lookup.cell_around(hit.element) in lookup.cells_over(cell)

    def _remoteness(self, hit: Hit) -> float:
        return self._hit_cost(hit) + (not hit.is_whole) + costs.ATTRIBUTE * bool(hit.attribute or hit.part)

    def _hit_cost(self, hit: Hit) -> float:
        if hit.part or hit.element.tag in ("meta", "link", "title"):
            return costs.HIDDEN * (not hit.part)
        is_single = self._row.scope is self._lookup.whole
        is_beside = is_single and self._locator.is_beside(hit.element)
        return costs.HIDDEN * self._locator.is_hidden(hit.element) + costs.BESIDE * is_beside

    def _to(self, hit: Hit, origin: Origin) -> Iterator[Way]:
        start = {"record": 0.0, "page": costs.ELSEWHERE}.get(origin, costs.ABOVE)
        base = Way(Selection(origin=origin), start + self._hit_cost(hit))
        if isinstance(self._row.scope, JsonPart) and origin == "record" and hit.part:
            yield from (base.then(way) for way in self._in_json(hit.part, self._row.scope.pointer))
            return
        scope = self._row.scope if origin == "record" and isinstance(self._row.scope, Fragment) else self._lookup.whole
        if hit.part:
            holders = [way.then(Way(Selection(attribute=hit.attribute), 0)) for way in self._by_css(hit.element, scope)]
            ways = [holder.then(path) for holder in holders[:4] for path in self._in_json(hit.part, "")]
            yield from (base.then(way._replace(cost=way.cost + costs.JSON - costs.PLAIN_TAG)) for way in ways)
        elif hit.attribute:
            is_plain = hit.attribute in (*LINKS, "datetime", "content")
            attribute = Way(Selection(attribute=hit.attribute), 0 if is_plain else costs.ATTRIBUTE)
            yield from (base.then(way).then(attribute) for way in self._to_element(hit.element, hit, scope, origin))
        else:
            yield from (base.then(way) for way in self._to_text(hit, scope, origin))

    def _to_text(self, hit: Hit, scope: Fragment, origin: Origin) -> Iterator[Way]:
        elements = list(islice(inside(scope.holder, hit.element), _HIGHEST))
        for height, element in enumerate(elements):
            holder = Fragment(element)
            ways = list(self._to_element(element, hit, scope, origin))
            narrowed = list(self._lessened(holder, hit))
            if origin == "above" and self._lookup.place(self._row.scope.element) in self._lookup.extent(holder):
                # A group's own element holds its heading, and all its records after that.
                narrowed.append(Way(Selection(line=1), costs.LINE))
            else:
                extra = 0.1 * height + self._surrounding(holder)
                yield from (way._replace(cost=way.cost + extra) for way in ways)
            yield from (way.then(less) for way in ways[:8] for less in narrowed)
        if origin in ("record", "page"):
            yield from self._by_label(hit, None, scope)
        if origin == "record" and scope is not self._lookup.whole:
            whole = AS_IT_IS._replace(cost=costs.WHOLE_RECORD + 0.2 * len(elements))
            yield whole._replace(cost=whole.cost + self._surrounding(scope))
            yield from (whole.then(less) for less in self._lessened(scope, hit))
            yield from self._by_column(hit, None, scope)

    def _surrounding(self, fragment: Fragment) -> float:
        """The more else a text has, the likelier it is to have a like value where this one is missing."""
        size = max(1, len(fragment.raw_text()) / (2 * len(self._sought.written) + 20))
        return costs.SURROUNDING * (math.log2(size) + math.log2(max(1, len(self._lookup.lines(fragment)))) / 2)

    def _to_element(self, element: LexborNode, hit: Hit, scope: Fragment, origin: Origin) -> Iterator[Way]:
        more = list(link_steps(element, hit.attribute)) if hit.attribute in LINKS else []
        more += chosen_steps(element) if origin != "record" else ()
        by_css = self._by_css(element, scope, more)
        if origin == "above":  # on another page, the nearest plain element may be any
            by_css = [way._replace(cost=way.cost + costs.ALTERNATIVE * _is_bare(way.selection.css)) for way in by_css]
        yield from by_css
        # The words of a whole record do not say what its attribute holds.
        is_records_own = same(element, scope.holder) and hit.attribute not in ("", *LINKS)
        captions = [] if is_records_own else list(self._by_caption(element, hit, origin))
        yield from (way.then(caption) for way in by_css[:6] if not way.counted for caption in captions)
        if self._lookup.place(element) not in self._lookup.extent(scope):  # it is in the record's row or column
            yield from self._by_column(hit, element, scope)
        elif origin in ("record", "page") and not same(element, scope.holder):
            ways = [*self._by_label(hit, element, scope), *self._by_column(hit, element, scope)]
            yield from ways
            yield from (way.then(caption) for way in ways[:4] for caption in captions if hit.attribute)

    def _by_css(self, element: LexborNode, scope: Fragment, more: Sequence[Css] = ()) -> list[Way]:
        if same(element, scope.holder) and not scope.run:
            return [AS_IT_IS._replace(cost=costs.CLASS)]
        found = within(element, scope.holder, more)
        ways = [Way(Selection(css=css.text), css.cost + self._term(css.text, True), css.counted) for css in found]
        if scope is self._lookup.whole:  # a place that is counted over a whole page moves with any banner
            ways = [way._replace(cost=way.cost + costs.ALTERNATIVE * _is_placed_anywhere(way)) for way in ways]
        if element.tag == "h1" and self._slot.naming:
            ways.append(Way(Selection(css="h1"), costs.LABEL))
        return sorted(ways, key=lambda way: way.cost)

    def _term(self, text: str, is_markup: bool = False) -> float:
        """What it is worth that a label, or the last name in a selector, is a term of the attribute."""
        if is_markup:
            names = re.findall(r'[.#"]([\w-]+)', text.rpartition(" ")[2])
            return min((self._term(split_name(name.replace("-", " "))) / 2 for name in names), default=0.0)
        return costs.TERM * is_term(text, self._slot, self._profile, self._row.page.index)

    def _by_caption(self, element: LexborNode, hit: Hit, origin: Origin) -> Iterator[Way]:
        """By words that the element has besides the value, as a link has "Agenda"."""
        caption = caption_of(Fragment(element))[:_LONGEST_CAPTION]
        values = self._row.example.values.values() if self._row.example else ()
        taken = [caption[start:end] for sought in values for start, end in sought.stretches(caption)]
        said = [word for word in WORD.findall(caption) if len(word) > 2 and not has_digit(word)]
        for word in [word for word in dict.fromkeys(said) if not any(word in text for text in taken)][:5]:
            yield Way(
                Selection(matching=f"(?i){word.lower()}"), costs.CAPTION + self._term(word) + 0.5 * (len(said) > 3)
            )
        if origin == "above" and not hit.attribute:
            yield Way(Selection(matching=r"\w"), costs.CAPTION)
            yield Way(Selection(matching=r"\d" if has_digit(caption) else r"^\D+$"), 2 * costs.CAPTION)
            if re.search(r"\d{4}", caption):
                yield Way(Selection(matching=r"\d{4}"), 2 * costs.CAPTION)

    def _lessened(self, fragment: Fragment, hit: Hit) -> Iterator[Way]:
        """Less the elements in it that have other words, such as a badge or a label."""
        children = [node for node in fragment.run or fragment.holder.iter() if node.is_element_node]
        others = [
            node for node in children if hit.place not in self._lookup.extent(Fragment(node)) and node.text().strip()
        ]
        if others and same(hit.element, fragment.holder):
            yield Way(Selection(less="*"), costs.LESS)
        if 0 < len(others) <= _HIGHEST:
            yield Way(Selection(less=", ".join(dict.fromkeys(steps(one)[0].text for one in others))), costs.LESS + 0.1)

    def _by_label(self, hit: Hit, element: LexborNode | None, scope: Fragment) -> Iterator[Way]:
        """With an `element`, that is selected inside of what the label introduces."""
        texts, lookup = self._locator.texts, self._lookup
        stop = bisect_left(texts, hit.place, key=lookup.place)
        cell = lookup.cell_around(hit.element)
        heads = [
            node
            for one in (lookup.cells_over(cell)[:1] if cell else ())
            if one.node
            for node in one.node.traverse(include_text=True)
        ]
        for text in (*reversed(texts[max(0, stop - _FARTHEST_LABEL) : stop]), *heads):
            said = " ".join((text.text_content or "").split())
            if lookup.place(text) not in lookup.extent(scope) or len(said) > LONGEST_LABEL or not has_word(said):
                continue
            top = whole_label(text, scope.holder)
            value = lookup.introduced_by(top)
            if value is None or hit.place not in lookup.extent(value) or self._is_a_value(said):
                continue
            tags = [node.tag for node in inside(top.parent, text.parent)]
            is_marked = said.endswith(COLONS) or any(tag in _LABEL_TAGS for tag in tags) or self._term(said) < 0
            is_marked = is_marked and "a" not in tags and len(said.split()) <= _LONGEST_LABEL
            cost = (costs.LABEL if is_marked else costs.DOUBTFUL_LABEL) + self._label_cost(said)
            cost += costs.DOUBTFUL_LABEL / 2 * (not is_marked and ("a" in tags or len(said.split()) > _LONGEST_LABEL))
            cost += self._surrounding(value) if element is None and not self._slot.many else 0.0
            yield from self._inside(Way(Selection(label=said.strip(" :：")), cost), element, value)

    def _is_a_value(self, text: str) -> bool:
        return any(sought.is_text(text) for sought in self._row.example.values.values()) if self._row.example else False

    def _label_cost(self, text: str) -> float:
        return self._term(text) + costs.CHANGING_LABEL * bool(re.search(r"\d{3}|\d\W\d", text))

    def _by_column(self, hit: Hit, element: LexborNode | None, scope: Fragment) -> Iterator[Way]:
        if scope is self._lookup.whole:
            return
        own, cell = self._lookup.cell_around(scope.element), self._lookup.cell_around(hit.element)
        if own and cell and scope.element.tag != "tr" and cell.node and cell is not own:
            header = " ".join(cell.owner.rows[cell.row or 0].cells[0].text.split())
            if header and same(self._lookup.beside(header, scope), cell.node):
                way = Way(Selection(row=header), costs.LABEL + self._label_cost(header))
                yield from self._inside(way, element, Fragment(cell.node))
        for header in dict.fromkeys(self._headers(hit, scope)):
            under = self._lookup.under(header, scope)
            if under is not None and hit.place in self._lookup.extent(Fragment(under)):
                cost = costs.LABEL if under.tag in ("td", "th") else costs.TELLING_TAG
                way = Way(Selection(column=header), cost + self._label_cost(header))
                yield from self._inside(way, element, Fragment(under))
                yield from (way.then(less) for less in self._lessened(Fragment(under), hit) if element is None)

    def _headers(self, hit: Hit, scope: Fragment) -> Iterator[str]:
        """The texts that may head the value's column."""
        cell = self._lookup.cell_around(hit.element)
        over = [one for one in self._lookup.cells_over(cell) if one.text] if cell else []
        marked = [one for one in over if one.header or one.owner.rows[one.row or 0].group == "thead"]
        top = [one for one in over[-2:] if one.bold or (not has_digit(one.text) and self._heads_figures(one))]
        texts = [one.text for one in marked or top if one.width < one.owner.width]
        yield from (" ".join(text.split()) for text in texts[:3] if len(text) <= LONGEST_LABEL)
        cells = row_cells(scope) if not over else []
        place = next((at for at, one in enumerate(cells) if hit.place in self._lookup.extent(Fragment(one))), None)
        if place is None:
            return
        for heads in _first_rows(scope):
            texts = [" ".join(one.text().split()) for one in heads]
            if len(heads) != len(cells) or has_digit("".join(texts)) or not label_form(texts[place]):
                continue
            row = heads[0].parent or heads[0]
            is_marked = row.attributes != (cells[0].parent or row).attributes
            is_menu = self._locator.is_beside(row) or all(one.css_first("a[href]") for one in heads)
            if is_marked and not is_menu:
                yield texts[place]

    def _heads_figures(self, cell: TableCell) -> bool:
        """Whether its row has words over a column of figures, and so is no record."""
        rows = cell.owner.rows
        own, below = rows[cell.row or 0], rows[-1]
        return any(
            has_digit(two) and one and not has_digit(one) for one, two in zip(own.texts, below.texts, strict=True)
        )

    def _inside(self, way: Way, element: LexborNode | None, value: Fragment) -> Iterator[Way]:
        if element is None:
            yield way
        elif self._lookup.place(element) in self._lookup.extent(value) and not same(element, value.holder):
            for css in within(element, value.holder)[:10]:
                yield way.then(Way(Selection(css=css.text), css.cost if css.counted else costs.CONTEXT * css.cost))

    def _in_json(self, part: JsonPart, start: str) -> Iterator[Way]:
        """By its very path, by any member of each list, and by the types of the members."""
        keys = part.pointer[len(start) :].split("/")[1:]
        exact = "".join(f"/{key}" for key in keys)
        numbered = sum(key.isdecimal() for key in keys)
        term = self._term(split_name(keys[-1])) / 2 if keys else 0.0
        yield Way(Selection(json=exact), costs.LABEL + costs.NTH * numbered + term)
        yield Way(Selection(json=re.sub(r"/\d+(?=/|$)", "/*", exact)), costs.LABEL + 0.4 * numbered + term)
        for root in self._lookup.json(part.element) if not start else ():
            path = _tested_path(root, keys)
            yield Way(Selection(json=path), costs.LABEL - 0.1 + 0.5 * path.count("*") + term)


@lru_cache(maxsize=1 << 12)
def is_term(text: str, slot: Slot, profile: Profile, index: Index) -> bool:
    return slot in named_slots(read_header((text,), index), profile)


def _is_placed_anywhere(way: Way) -> bool:
    return bool(way.counted) and " " not in way.selection.css


def _is_bare(css: str) -> bool:
    return re.fullmatch(r"(?:span|div|p|li|td|font|a|b|strong)(?::[\w()-]+)?", css) is not None


def _tested_path(root: JsonPart, keys: Sequence[str]) -> str:
    """With a test in place of each number, or else a `*`: "/offers/0/price" gives "/offers/@type=Offer/price"."""

    def test_at(depth: int, is_listed: bool) -> str:
        holder = next(iter(root.at("".join(f"/{key}" for key in keys[:depth]))), None)
        return _test(holder.value, keys[depth : depth + 1], is_listed) if holder else ""

    path = test_at(0, is_listed=False)
    for depth, key in enumerate(keys, 1):
        path += (test_at(depth, is_listed=True) or "/*") if key.isdecimal() else f"/{key}"
    return path


def _test(member: object, taken: Sequence[str], is_listed: bool) -> str:
    """A step that tells an object by its type, or one of a list of labels and values by its label."""
    for key in (*(_LABEL_KEYS if is_listed and list(taken) in (["value"], ["values"], ["text"]) else ()), "@type"):
        said = member.get(key) if isinstance(member, dict) and key not in taken else None
        if isinstance(said, str) and _SAFE_KEY(said) and not has_digit(said) and len(said) <= LONGEST_LABEL:
            return f"/{key}={said}"
    return ""


def _first_rows(scope: Fragment) -> Iterator[list[LexborNode]]:
    """The cells of what may head a list of elements: its first, and what stands before it."""
    parent = scope.first.parent
    before = parent.prev if parent else None
    while before is not None and not before.is_element_node:
        before = before.prev
    for row in (next(parent.iter(), None) if parent else None, before):
        if row is not None and row.is_element_node:
            yield row_cells(Fragment(row))
