"""Turn a parse tree into declarations, each with the `// concept:` comment of its line."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from lark import Token, Tree

from loader.schema.classes import NO_CONCEPT, Place, fault
from loader.schema.parser import parse
from loader.schema.syntax import Class, Constant, Declaration, Enum, Field, Name, Scope, Struct, Typedef, TypeUse

Node = Any  # a Lark tree, whose children are as the grammar has them

# Strings and block comments are matched only so that a `//` inside one is passed over.
_COMMENTS = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*[\s\S]*?\*/|(//.*)')
_CONCEPT = re.compile(r"//+\s*concept\s*:\s*(.*)", re.IGNORECASE)
_TARGET = re.compile(r"<\s*([^<>\s]+)\s*>|(none)\b|(\w+://\S+|urn:\S+)", re.IGNORECASE)


def read_declarations(text: str) -> list[Declaration]:
    """Every class, interface, struct, enum, typedef and constant, in the order of the text."""
    text = unicodedata.normalize("NFC", text)
    builder = _Builder()
    builder.definitions(parse(text), ())
    for place, concept, alone in _concept_comments(text):
        if owners := builder.owners.get(place.line):
            for owner in max(owners, key=lambda entry: entry[0])[1]:
                owner.concept = concept
        elif alone:
            raise fault("this `// concept:` belongs at the end of the line that declares a class or a member", place)
    return builder.found


def _concept_comments(text: str) -> Iterator[tuple[Place, str, bool]]:
    """Each one's place and concept, and whether it is the whole comment, rather than part of a line put aside."""
    for comment in _COMMENTS.finditer(text):
        if found := _CONCEPT.search(comment[1] or ""):
            start = comment.start() + found.start()
            place = Place(text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
            target = _TARGET.match(found[1])
            if not target:
                raise fault("write `// concept: <IRI>`, with the whole IRI in brackets, or `// concept: none`", place)
            yield place, NO_CONCEPT if target[2] else target[1] or target[3], found.start() == 0


class _Builder:
    def __init__(self) -> None:
        self.found: list[Declaration] = []
        # For each line, what a comment at its end may belong to, by column: the last one has it.
        self.owners: dict[int, list[tuple[int, list[Class] | list[Field]]]] = {}

    def definitions(self, parent: Node, scope: Scope) -> None:
        trees: list[Node] = [child for child in parent.children if isinstance(child, Tree)]
        for node in trees:
            if node.data == "module":
                self.definitions(node, (*scope, str(node.children[0])))
            elif node.data == "class":
                self._class(node, scope)
            elif node.data in ("struct", "enum"):
                self._type(node, scope)
            elif node.data == "typedef":
                aliases = self._fields(node.children[0], scope)
                self.found += [Typedef(alias.name, alias.type, scope=scope) for alias in aliases]
            elif node.data == "constant":
                _, name, value = node.children
                self.found.append(Constant(_name(name), value.strip(), scope=scope))

    def _class(self, node: Node, scope: Scope) -> None:
        keyword, name, *parts, close = node.children
        declared = Class(_name(name), is_interface=keyword.type == "INTERFACE", scope=scope)
        self.found.append(declared)
        self.definitions(node, declared.path)
        for part in parts:
            if isinstance(part, Token):  # the opening brace
                for line in range(keyword.line, _name(part).place.line + 1):
                    self._own(Place(line, 0), [declared])
            else:
                self._class_part(declared, part)
        if close.line == keyword.line:
            self._own(_name(close).place, [declared])

    def _class_part(self, declared: Class, part: Node) -> None:
        if part.data == "bases":
            declared.bases += [_joined(base, "::") for base in part.children]
        elif part.data == "extent":
            if declared.extent:
                raise fault(f"{declared.name.text} has two extents; keep one", _name(part.children[0]).place)
            declared.extent = _name(part.children[0])
        elif part.data == "keys":
            declared.keys += [[_joined(path, ".") for path in key.children] for key in part.children]
        elif part.data == "attribute":
            declared.fields += self._commentable(self._fields(part.children[0], declared.path))
        elif part.data == "relationship":
            kind, name, inverse = part.children
            link = Field(_name(name), self._type(kind, declared.path), True, inverse and _joined(inverse, "::"))
            declared.fields += self._commentable([link])
            if link.inverse:
                self._own(link.inverse.place, [link])

    def _fields(self, node: Node, scope: Scope) -> list[Field]:
        base = self._type(node.children[0], scope)
        fields = []
        for declarator in node.children[1:]:
            name, kind = _name(declarator.children[0]), base
            for _ in declarator.children[1:]:
                kind = TypeUse(Name("array", name.place), [kind])
            fields.append(Field(name, kind))
        return fields

    def _type(self, node: Node, scope: Scope) -> TypeUse | Declaration:
        first, *rest = node.children
        if node.data == "bound":
            return TypeUse(_name(first))
        if node.data == "type":
            return TypeUse(_joined(first, "::"), [self._type(argument, scope) for argument in rest])
        declared: Declaration
        if node.data == "enum":
            declared = Enum(_name(first), [_name(choice) for choice in rest], scope=scope)
        else:
            fields = [field for group in rest for field in self._commentable(self._fields(group, (*scope, str(first))))]
            declared = Struct(_name(first), fields, scope=scope)
        self.found.append(declared)
        return declared

    def _commentable(self, fields: list[Field]) -> list[Field]:
        for field in fields:
            self._own(field.name.place, [other for other in fields if other.name.place.line == field.name.place.line])
        return fields

    def _own(self, place: Place, owners: list[Class] | list[Field]) -> None:
        self.owners.setdefault(place.line, []).append((place.column, owners))


def _name(token: Token) -> Name:
    return Name(" ".join(token.split()), Place(token.line or 1, token.column or 1))


def _joined(node: Node, separator: str) -> Name:
    parts = [_name(token) for token in node.children]
    return Name(separator.join(part.text for part in parts), parts[0].place)
