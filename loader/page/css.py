"""The cascade: which declarations of a page's style sheets and `style` attributes hold for an element."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from loader.errors import SourceError
from loader.limits import Limits
from loader.page.declarations import MAY_SET, NOTHING, Declared, Sieve, block, inline, of_text
from loader.page.media import on_screen
from loader.page.pruning import BRACKETED, names_in, pruned
from loader.page.shadows import HOST, SCOPE

Attributes = Mapping[str, str | None]

_LAST_COMPOUND = re.compile(r"[^\s>+~]*$")
_HOST = re.compile(r":host(?![\w-])(?:\((.*?)\)(?=\s|$))?")
_SLOTTED = re.compile(r".*::slotted\((.*)\)")
_PSEUDO_ELEMENT = re.compile(r"::(?!slotted)|:(?:before|after|first-l)")


class _Rule(NamedTuple):
    rank: tuple[bool, int, int, int]  # importance, then specificity
    order: int
    selector: str
    declared: Declared


class StyleSheet:
    """A page's `<style>` elements. A selector is run only once an element that it could match is met."""

    def __init__(self, tree: LexborHTMLParser, limits: Limits, styled: bool, sieve: Sieve = of_text) -> None:
        """`sieve` picks the properties. Rules that have none of them are never run."""
        self._tree, self._limits, self._sieve = tree, limits, sieve
        self._rules = _index(sheets, sieve) if styled and (sheets := _sheets(tree, sieve)) else {}
        self.is_empty = not self._rules
        self._matched: dict[str, dict[int, list[_Rule]]] = {}  # by key, and then by element
        self._by_kind: dict[tuple[str, str | None], list[dict[int, list[_Rule]]]] = {}  # the same, by tag and classes
        self._selected: dict[str, list[int]] = {}  # a sheet has many rules with one selector
        self._runs = 0

    def declared(self, node: LexborNode, tag: str, attributes: Attributes) -> Declared:
        style = attributes.get("style")
        if not style and self.is_empty:
            return NOTHING
        own = inline(style, self._sieve) if style else (NOTHING, NOTHING)
        rules = self._matching(node, tag, attributes) if self._rules else None
        if not rules:
            return {**own[0], **own[1]} if own[1] else own[0]
        if len(rules) == 1 and not style:
            return rules[0].declared
        declared: dict[str, str] = {}
        for important in (False, True):
            for rule in rules:
                if rule.rank[0] == important:
                    declared.update(rule.declared)
            declared.update(own[important])
        return declared

    def resized(self) -> Iterator[LexborNode]:
        """The elements that a rule may give a size of type."""
        keys = {key for key, rules in self._rules.items() if any("font-size" in rule.declared for rule in rules)}
        root = self._tree.body if keys else None
        for node in root.traverse() if root else ():
            if node.is_element_node and not keys.isdisjoint(_keys(node.tag or "", node.attributes)):
                yield node

    def _matching(self, node: LexborNode, tag: str, attributes: Attributes) -> list[_Rule]:
        kind, here = (tag, attributes.get("class")), node.mem_id
        if kind not in self._by_kind:
            self._by_kind[kind] = self._matches_under(_keys(tag, {"class": kind[1]}))
        matches = self._by_kind[kind]
        if identifier := attributes.get("id"):
            matches = matches + self._matches_under(["#" + identifier.lower()])
        found: list[_Rule] = []
        for matched in matches:
            found += matched.get(here, ())
        if SCOPE in attributes:  # the page's own rules do not reach into a shadow tree
            found = [rule for rule in found if SCOPE in rule.selector or HOST in rule.selector]
        return sorted(found, key=lambda rule: rule[:2]) if len(found) > 1 else found

    def _matches_under(self, keys: list[str]) -> list[dict[int, list[_Rule]]]:
        return [matched for key in keys if key in self._rules and (matched := self._matches(key))]

    def _matches(self, key: str) -> dict[int, list[_Rule]]:
        if key not in self._matched:
            self._runs += len(self._rules[key])
            if self._runs > self._limits.styles:
                raise SourceError(self._limits.passed("styles", "too many of its style rules may bear on its text"))
            matched = self._matched[key] = {}
            for rule in self._rules[key]:
                for element in self._run(rule.selector):
                    matched.setdefault(element, []).append(rule)
        return self._matched[key]

    def _run(self, selector: str) -> list[int]:
        if selector not in self._selected:
            self._selected[selector] = []
            with suppress(SelectolaxError):
                self._selected[selector] = [node.mem_id for node in self._tree.css(selector)]
        return self._selected[selector]


def _sheets(tree: LexborHTMLParser, sieve: Sieve) -> tuple[tuple[str, str], ...]:
    """Each with the name of the shadow tree that it is in, if any."""
    by_scope: dict[str, dict[str, None]] = defaultdict(dict)
    for node in tree.tags("style"):
        attributes = node.attributes
        if on_screen(attributes.get("media") or ""):
            texts, text = by_scope[attributes.get(SCOPE) or ""], node.text()
            texts[text] = texts.pop(text, None)  # of a sheet that is repeated, the last counts
    names = cache(partial(names_in, tree))
    return tuple((scope, pruned("\n".join(texts), names, MAY_SET[sieve])) for scope, texts in by_scope.items())


def _keys(tag: str, attributes: Attributes) -> list[str]:
    """Those under which a rule that matches an element may be indexed."""
    keys = [tag, "*", *("." + name for name in (attributes.get("class") or "").lower().split())]
    return [*keys, "#" + identifier.lower()] if (identifier := attributes.get("id")) else keys


@lru_cache(maxsize=8)
def _index(sheets: tuple[tuple[str, str], ...], sieve: Sieve) -> dict[str, list[_Rule]]:
    """Rules by the id, class or tag that their selector ends in. Pages of one site share the result."""
    import tinycss2

    index: dict[str, list[_Rule]] = {}
    for scope, sheet in sheets:
        for order, rule in enumerate(_style_rules(tinycss2.parse_stylesheet(sheet, True, True))):
            groups = block(rule.content, sieve)
            for selector in _selectors(rule.prelude) if any(groups) else ():
                key, specificity = _key_and_specificity(selector)
                run = _scoped(selector, scope) if scope else selector
                for important, declared in enumerate(groups):
                    if declared:
                        index.setdefault(key, []).append(_Rule((bool(important), *specificity), order, run, declared))
    return index


def _key_and_specificity(selector: str) -> tuple[str, tuple[int, int, int]]:
    plain = BRACKETED.sub("", selector)
    last = _LAST_COMPOUND.findall(plain)[0].lower()
    key = re.search(r"[#.][\w-]+", last) or re.match(r"[\w-]+", last)
    classes = plain.count(".") + plain.count(":") + selector.count("[")
    tags = len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", plain))
    return key[0] if key and "::slotted" not in last else "*", (plain.count("#"), classes, tags)


def _scoped(selector: str, scope: str) -> str:
    """A selector of a shadow tree, as one that matches the same elements in the whole page."""
    host, inner = f'[{HOST}="{scope}"]', f'[{SCOPE}="{scope}"]'
    if slotted := _SLOTTED.fullmatch(selector):
        return f"{host} {slotted[1]}:not({inner})"
    is_of_host = _HOST.fullmatch(selector) is not None
    return _HOST.sub(lambda found: (found[1] or "") + host, selector) + ("" if is_of_host else inner)


def _style_rules(rules: list[Any]) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            condition = tinycss2.serialize(rule.prelude)
            if rule.lower_at_keyword == "layer" or (rule.lower_at_keyword == "media" and on_screen(condition)):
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
    return [selector for selector in selectors if selector and not _PSEUDO_ELEMENT.search(selector)]
