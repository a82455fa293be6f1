"""The part of CSS that changes what a page says: what is hidden, struck out, large or bold."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from loader.errors import SourceError
from loader.limits import Limits

Attributes = Mapping[str, str | None]
Declared = Mapping[str, str]

_PROPERTIES = {"display", "visibility", "font-size", "font-weight", "font-style", "text-decoration"}
_RELEVANT = re.compile(r"display|visibility|font|text-decoration", re.I)
_INTRICATE = re.compile(r"""["'\\{}\[!@]|/\*|\([^)]*(?:;|$)""").search
_SIZE_IN_FONT = re.compile(r"(?<![\w/])(?:[\d.]+(?:px|pt|r?em|%)|(?:x+-)?(?:small|large)|medium)")
_LAST_COMPOUND = re.compile(r"[^\s>+~]*$")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WIDTH = re.compile(r"(min|max)-width\s*:\s*([\d.]+)\s*(px|r?em)")
WINDOW_WIDTH = 1280
NOTHING: Declared = {}


class _Rule(NamedTuple):
    rank: tuple[bool, int, int, int]  # importance, then specificity
    order: int
    selector: str
    declared: Declared


class StyleSheet:
    """A page's `<style>` elements. A selector is run only once an element that it could match is met."""

    def __init__(self, tree: LexborHTMLParser, limits: Limits, styled: bool) -> None:
        self._tree, self._limits = tree, limits
        styles = tree.tags("style") if styled else []
        sheets = [node.text() for node in styles if _on_screen(node.attributes.get("media") or "")]
        self._rules = _index("\n".join(sheets)) if sheets else {}
        self.is_empty = not self._rules
        self._matched: dict[str, dict[int, list[_Rule]]] = {}  # by key, and then by element
        self._runs = 0

    def declared(self, node: LexborNode, tag: str, attributes: Attributes) -> Declared:
        style = attributes.get("style")
        if not style and self.is_empty:
            return NOTHING
        inline = _inline(style) if style else (NOTHING, NOTHING)
        rules = self._matching(node, tag, attributes) if self._rules else None
        if not rules:
            return {**inline[0], **inline[1]} if inline[1] else inline[0]
        declared: dict[str, str] = {}
        for important in (False, True):
            for rule in rules:
                if rule.rank[0] == important:
                    declared.update(rule.declared)
            declared.update(inline[important])
        return declared

    def resized(self) -> Iterator[LexborNode]:
        """The elements that a rule may give a size of type."""
        keys = {key for key, rules in self._rules.items() if any("font-size" in rule.declared for rule in rules)}
        root = self._tree.body if keys else None
        for node in root.traverse() if root else ():
            if node.is_element_node and not keys.isdisjoint(_keys(node.tag or "", node.attributes)):
                yield node

    def _matching(self, node: LexborNode, tag: str, attributes: Attributes) -> list[_Rule]:
        keys = _keys(tag, attributes)
        here = node.mem_id
        found = [rule for key in keys if key in self._rules for rule in self._matches(key).get(here, ())]
        return sorted(found, key=lambda rule: rule[:2])

    def _matches(self, key: str) -> dict[int, list[_Rule]]:
        if key not in self._matched:
            self._runs += len(self._rules[key])
            if self._runs > self._limits.styles:
                raise SourceError(self._limits.passed("styles", "too many of its style rules may bear on its text"))
            matched = self._matched[key] = {}
            for rule in self._rules[key]:
                for node in self._run(rule.selector):
                    matched.setdefault(node.mem_id, []).append(rule)
        return self._matched[key]

    def _run(self, selector: str) -> list[LexborNode]:
        try:
            return self._tree.css(selector)
        except SelectolaxError:
            return []


def _keys(tag: str, attributes: Attributes) -> list[str]:
    """Those under which a rule that matches an element may be indexed."""
    keys = [tag, "*", *("." + name for name in (attributes.get("class") or "").lower().split())]
    return [*keys, "#" + identifier.lower()] if (identifier := attributes.get("id")) else keys


@lru_cache(maxsize=8)
def _index(sheet: str) -> dict[str, list[_Rule]]:
    """Rules by the id, class or tag that their selector ends in. Pages of one site share the result."""
    import tinycss2

    index: dict[str, list[_Rule]] = {}
    for order, rule in enumerate(_style_rules(tinycss2.parse_stylesheet(sheet, True, True))):
        groups = _declarations(rule.content)
        for selector in _selectors(rule.prelude) if any(groups) else ():
            plain = _BRACKETED.sub("", selector)
            last = _LAST_COMPOUND.findall(plain)[0].lower()
            key = re.search(r"[#.][\w-]+", last) or re.match(r"[\w-]+", last)
            classes = plain.count(".") + plain.count(":") + selector.count("[")
            tags = len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", plain))
            for important, declared in enumerate(groups):
                if declared:
                    entry = _Rule((bool(important), plain.count("#"), classes, tags), order, selector, declared)
                    index.setdefault(key[0] if key else "*", []).append(entry)
    return index


def _style_rules(rules: list[Any]) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            condition = tinycss2.serialize(rule.prelude)
            if rule.lower_at_keyword == "layer" or (rule.lower_at_keyword == "media" and _on_screen(condition)):
                yield from _style_rules(tinycss2.parse_rule_list(rule.content, True, True))


def _selectors(prelude: list[Any]) -> list[str]:
    import tinycss2

    groups: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            groups.append([])
        elif token.type != "error":
            groups[-1].append(token)
    selectors = (tinycss2.serialize(group).strip() for group in groups)
    return [one for one in selectors if one and not re.search(r"::|:(?:before|after|first-l)", one)]


def _on_screen(media: str) -> bool:
    """Whether a media query holds in a desktop window."""

    def holds(query: str) -> bool:
        for bound, amount, unit in _WIDTH.findall(query):
            width = _number(amount) * (1 if unit == "px" else 16)
            if width > WINDOW_WIDTH if bound == "min" else width < WINDOW_WIDTH:
                return False
        return not re.sub(r"\b(?:only|all|screen|and)\b|[\s()]", "", _WIDTH.sub("", query))

    return any(map(holds, media.lower().split(",")))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return 0.0


@lru_cache(maxsize=4096)
def _inline(style: str) -> tuple[Declared, Declared]:
    return _declarations(style) if _RELEVANT.search(style) else (NOTHING, NOTHING)


def _listed(content: Any) -> Iterator[tuple[str, str, bool]]:
    """Each declaration's name, value and importance. Most `style` attributes are too plain to need the parser."""
    if isinstance(content, str) and not _INTRICATE(content):
        pairs = (item.lower().partition(":") for item in content.split(";"))
        yield from ((name.strip(), value.strip(), False) for name, _, value in pairs)
        return
    import tinycss2

    for item in tinycss2.parse_blocks_contents(content, True, True):
        if item.type == "declaration" and _RELEVANT.match(item.lower_name):
            value = tinycss2.serialize([token for token in item.value if token.type != "error"])
            yield item.lower_name, value.strip().lower(), item.important


def _declarations(content: Any) -> tuple[Declared, Declared]:
    """The ordinary declarations, and the important ones."""
    groups: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for full_name, value, important in _listed(content):
        name, group = full_name.removesuffix("-line"), groups[important]
        if name in _PROPERTIES:
            group[name] = value
        elif name == "font" and (size := _SIZE_IN_FONT.search(value)):
            group["font-size"] = size[0]
            group["font-weight"] = "bold" if re.search(r"bold|[6-9]00", value[: size.start()]) else "normal"
            group["font-style"] = "italic" if "italic" in value else "normal"
    return groups
