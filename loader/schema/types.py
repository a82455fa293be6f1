"""Resolve the names of types, and flatten a declared field into the members that it gives."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loader.model import Collection
from loader.ontology.names import nearest
from loader.schema.classes import NO_CONCEPT, Enclosure, Member, fault, one_of
from loader.schema.syntax import Class, Constant, Declaration, Enum, Field, Name, Scope, Struct, Typedef, TypeUse
from loader.values.types import Kind, ValueType


def _integer(bits: int, *, signed: bool = True) -> ValueType:
    if signed:
        return ValueType(Kind.INTEGER, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    return ValueType(Kind.INTEGER, 0, 2**bits - 1)


BUILT_IN = {
    "short": _integer(16),
    "long": _integer(32),
    "long long": _integer(64),
    "integer": _integer(64),
    "int": _integer(64),
    "octet": _integer(8, signed=False),
    "unsigned short": _integer(16, signed=False),
    "unsigned long": _integer(32, signed=False),
    "unsigned long long": _integer(63, signed=False),  # SQL's largest integer is signed
    **dict.fromkeys(("float", "double", "long double"), ValueType(Kind.FLOAT)),
    **dict.fromkeys(("char", "wchar"), ValueType(Kind.STRING, length=1)),
    **dict.fromkeys(("string", "wstring"), ValueType(Kind.STRING)),
    **{kind.value: ValueType(kind) for kind in (Kind.DECIMAL, Kind.BOOLEAN, Kind.DATE, Kind.TIME, Kind.TIMESTAMP)},
}
_COLLECTIONS: dict[str, Collection] = {"set": "set", "bag": "bag", "list": "list", "sequence": "list", "array": "list"}
_INSTEAD = {
    "any": "string",
    "dictionary": "a class with a key, and a relationship to it",
    "fixed": "decimal",
    "interval": "a number with an ol:unit",
    "datetime": "timestamp",
    "text": "string",
    "varchar": "string",
}
_MOST_FIELDS = 2000  # more than any table can have as columns


class Types:
    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self._declared: dict[Scope, Declaration] = {}
        for declared in declarations:
            first = self._declared.setdefault(declared.path, declared)
            if first is not declared:
                message = f"{declared.name.text} is already declared on line {first.name.place.line}; rename one"
                raise fault(message, declared.name.place)

    def find(self, name: Name, scope: Scope) -> Declaration | None:
        """The declaration in the nearest enclosing scope, else the only one anywhere by that name."""
        path = tuple(name.text.split("::"))
        for depth in range(len(scope), -1, -1):
            if found := self._declared.get(scope[:depth] + path):
                return found
        elsewhere = [declared for known, declared in self._declared.items() if known[-len(path) :] == path]
        if len(elsewhere) > 1:
            choices = one_of("::".join(declared.path) for declared in elsewhere)
            raise fault(f"{name.text} is declared more than once; write {choices}", name.place)
        return elsewhere[0] if elsewhere else None

    def unknown(self, name: Name, what: str, others: Iterable[str] = ()) -> Exception:
        guess = nearest(name.text, [*(path[-1] for path in self._declared), *others])
        advice = f"did you mean {guess}?" if guess else "declare it, or check its spelling"
        return fault(f"{name.text} is not a known {what}; {advice}", name.place)

    def members(self, field: Field, scope: Scope) -> list[Member]:
        """One member, or one for each field of a struct."""
        found = []
        for member in self._expand(Member(field.name.text, field.name.place, concept=field.concept), field.type, scope):
            found.append(member)
            if len(found) > _MOST_FIELDS:
                raise fault(f"{field.name.text} has more fields than a table can hold", field.name.place)
        if field.is_relationship and (found[0].target is None or found[0].enclosure):
            raise fault(f"a relationship leads to a class; make {field.name.text} an attribute", field.name.place)
        return found

    def _expand(
        self, member: Member, kind: TypeUse | Declaration, scope: Scope, trail: tuple[Declaration, ...] = ()
    ) -> Iterator[Member]:
        if isinstance(kind, TypeUse):
            declared = None if kind.arguments or kind.name.text in BUILT_IN else self.find(kind.name, scope)
            if declared:
                yield from self._expand(member, declared, scope, trail)
            elif collection := _COLLECTIONS.get(kind.name.text.lower()):
                yield from self._expand(_collected(member, collection, kind), kind.arguments[0], scope, trail)
            else:
                yield replace(member, type=self._built_in(kind, scope))
        elif kind in trail:
            raise fault(f"{kind.name.text} is defined in terms of itself; use a class instead", kind.name.place)
        elif isinstance(kind, Typedef):
            yield from self._expand(member, kind.type, kind.scope, (*trail, kind))
        elif isinstance(kind, Struct):
            for field in kind.fields:
                yield from self._expand(_field_of(member, kind, field), field.type, kind.path, (*trail, kind))
        elif isinstance(kind, Enum):
            choices = tuple(dict.fromkeys(choice.text for choice in kind.choices))
            yield replace(member, type=ValueType(Kind.STRING, choices=choices, declared=kind.name.text))
        elif isinstance(kind, Class) and not kind.is_interface:
            yield replace(member, target=kind.name.text)
        else:
            why = "an interface, which has no table to refer to" if isinstance(kind, Class) else "a constant"
            raise fault(f"{member.name} cannot be of {kind.name.text}, {why}; name a class or a type", member.place)

    def _built_in(self, use: TypeUse, scope: Scope) -> ValueType:
        name = use.name.text.lower()
        if name in _INSTEAD:
            raise fault(f"the type {use.name.text} is not supported; use {_INSTEAD[name]}", use.name.place)
        if name not in BUILT_IN:
            raise self.unknown(use.name, "type", (*BUILT_IN, *_COLLECTIONS))
        if not use.arguments:
            return replace(BUILT_IN[name], declared=name)
        if name not in ("string", "wstring"):
            raise fault(f"{use.name.text} takes nothing in <>; remove it", use.name.place)
        bound = use.arguments[0].name
        constant = self.find(bound, scope)
        length = constant.value if isinstance(constant, Constant) else bound.text
        if len(use.arguments) > 1 or not length.isdecimal() or not 0 < float(length) < 2**31:
            raise fault("a string's bound is a whole number above 0, or a const that is one: string<40>", bound.place)
        return ValueType(Kind.STRING, length=int(length), declared=f"{name}<{int(length)}>")


def _collected(member: Member, collection: Collection, use: TypeUse) -> Member:
    if not use.arguments:
        raise fault(f"say what the {use.name.text} holds, as in {use.name.text}<string>", use.name.place)
    if member.collection:
        raise fault(f"{member.name} is a collection of collections; make the inner one a class", member.place)
    return replace(member, collection=collection)


def _field_of(member: Member, struct: Struct, field: Field) -> Member:
    if member.collection:
        raise fault(
            f"{member.name} is a collection of structs, which no table can hold; "
            f"make {struct.name.text} a class and {member.name} a relationship to it",
            member.place,
        )
    return Member(
        f"{member.name}.{field.name.text}",
        field.name.place,
        concept=NO_CONCEPT if member.concept == NO_CONCEPT else field.concept,
        enclosure=Enclosure(member.name, struct.name.text, member.concept),
    )
