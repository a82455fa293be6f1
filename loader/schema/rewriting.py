"""Change ODL text in place, so that its comments and layout stay as they are."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from loader.errors import UsageError
from loader.schema.parser import parse

Node = Any  # a Lark tree or token

_COLLECTION = re.compile(r"(?:set|list|bag|array|sequence)\s*<\s*(.*?)\s*(?:,\s*\w+\s*)?>", re.I | re.S)
_REST_OF_LINE = re.compile(r"[ \t]*(?://.*)?$", re.M)
_KEY_WORD = re.compile(r"\bkeys?\s*\(?\s*$")


class _Change(NamedTuple):
    start: int
    stop: int
    text: str


class _Member(NamedTuple):
    name: Node
    kind: Node
    declarators: list[Node]  # all those of its statement


def rename_class(text: str, old: str, new: str) -> str:
    tree = parse(text)
    tokens = [node.children[1] for node in tree.iter_subtrees() if node.data in ("class", "forward")]
    inverses = {id(node.children[2]) for node in tree.find_data("relationship")}
    for node in tree.find_data("scoped"):
        tokens += node.children[:-1] if id(node) in inverses else node.children
    return _applied(text, [_replacing(token, new) for token in tokens if token == old])


def rename_member(text: str, owners: Collection[str], old: str, new: str) -> str:
    """`owners` are the classes and interfaces that have the member."""
    tokens = []
    for declared in _classes(text):
        if declared.children[1] in owners:
            tokens += [member.name for member in _members(declared)]
            tokens += [path.children[0] for path in declared.find_data("path")]
        for kind, _, inverse in (node.children for node in declared.find_data("relationship")):
            if inverse and _tokens(kind)[-1] in owners:
                tokens.append(inverse.children[-1])
    return _applied(text, [_replacing(token, new) for token in tokens if token == old])


def pin_concept(text: str, owners: Collection[str], member: str | None, iri: str) -> str:
    """End the line of each owner, or of its member, with the concept. A line that has other names is broken."""
    changes: list[_Change] = []
    for declared in (one for one in _classes(text) if one.children[1] in owners):
        if member is None:
            changes.append(_comment(text, _brace(declared).end_pos, iri))
        for one in (one for one in _members(declared) if one.name == member):
            if any(other.line == one.name.line and other.start_pos < one.name.start_pos for other in one.declarators):
                changes.append(
                    _Change(one.name.start_pos, one.name.start_pos, f"\n{_indent(text, one.name.start_pos)}")
                )
            end = re.compile("[;,]").search(text, one.name.end_pos)
            changes += [_comment(text, end.end(), iri)] if end else []
    return _applied(text, changes)


def set_collection(text: str, owners: Collection[str], member: str, collection: str | None) -> str:
    changes = []
    for declared in (one for one in _classes(text) if one.children[1] in owners):
        for one in (one for one in _members(declared) if one.name == member):
            if one.kind.data != "type":
                raise UsageError(f"{member} declares its type in place; change it in a text editor")
            start, first, last = _tokens(one.kind)[0].start_pos, one.declarators[0], one.declarators[-1]
            written = text[start : first.start_pos].rstrip()
            item = found[1] if (found := _COLLECTION.fullmatch(written)) else written
            wanted = f"{collection}<{item}>" if collection else item
            if first is last:
                changes.append(_Change(start, start + len(written), wanted))
            else:
                each = (f"{wanted if name is one.name else written} {name}" for name in one.declarators)
                changes.append(_Change(start, last.end_pos, f";\n{_indent(text, start)}attribute ".join(each)))
    return _applied(text, changes)


def set_key(text: str, name: str, members: Sequence[str]) -> str:
    declared = next(one for one in _classes(text) if one.children[1] == name)
    key = "" if not members else f"key {members[0]}" if len(members) == 1 else f"key ({', '.join(members)})"
    changes = []
    for keys in declared.find_data("keys"):
        tokens = _tokens(keys)
        word = _KEY_WORD.search(text, declared.children[1].end_pos, tokens[0].start_pos)
        if word is None:
            raise UsageError(f"a comment stands within the key of {name}; change it in a text editor")
        start, stop = word.start(), tokens[-1].end_pos
        if text.count("(", start, stop) > text.count(")", start, stop):
            stop = text.index(")", stop) + 1
        if not key:
            start = len(text[:start].rstrip(" "))
            if text[start - 1] == "(" and text[stop] == ")":
                start, stop = len(text[: start - 1].rstrip(" ")), stop + 1
        changes.append(_Change(start, stop, key))
        key = ""
    if key:
        extent = next(declared.find_data("extent"), None)
        bases = [token for node in declared.find_data("bases") for token in _tokens(node)]
        at = (extent.children[0] if extent else bases[-1] if bases else declared.children[1]).end_pos
        changes.append(_Change(at, at, f" {key}" if extent else f" ({key})"))
    return _applied(text, changes)


def _classes(text: str) -> list[Node]:
    return list(parse(text).find_data("class"))


def _members(declared: Node) -> Iterator[_Member]:
    for part in declared.children:
        if getattr(part, "data", None) == "attribute":
            kind, *declarators = part.children[0].children
            names = [declarator.children[0] for declarator in declarators]
            yield from (_Member(name, kind, names) for name in names)
        elif getattr(part, "data", None) == "relationship":
            yield _Member(part.children[1], part.children[0], [part.children[1]])


def _tokens(node: Node) -> list[Node]:
    return list(node.scan_values(lambda value: value is not None))


def _brace(declared: Node) -> Node:
    return next(child for child in declared.children if getattr(child, "type", None) == "OPEN")


def _indent(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())] or "    "


def _comment(text: str, position: int, iri: str) -> _Change:
    comment = f"  // concept: <{iri}>"
    if rest := _REST_OF_LINE.match(text, position):
        return _Change(rest.end(), rest.end(), "" if f"<{iri}>" in rest[0] else comment)
    following = len(text) - len(text[position:].lstrip(" \t"))
    return _Change(position, following, f"{comment}\n{_indent(text, position)}")


def _replacing(token: Node, new: str) -> _Change:
    return _Change(token.start_pos, token.end_pos, new)


def _applied(text: str, changes: list[_Change]) -> str:
    for start, stop, new in sorted(changes, reverse=True):
        text = text[:start] + new + text[stop:]
    return text
