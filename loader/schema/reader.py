"""Read an ODL file into a schema: inheritance, keys and inverses, each checked."""

import re
from dataclasses import replace
from pathlib import Path

from loader.bundled import locate
from loader.errors import SchemaError
from loader.ontology.graph import reach
from loader.schema import cache
from loader.schema.classes import Member, Schema, SchemaClass, fault, one_of
from loader.schema.renamings import read_renamings
from loader.schema.syntax import Class, Declaration, Name
from loader.schema.types import Types
from loader.textfile import read_text

# How Turtle, N-Triples, RDF/XML, OWL/XML and JSON-LD start.
_ONTOLOGY = re.compile(
    r"(?:\s|#.*)*+(?:@?(?:prefix|base)\b|<\w+:|<\?xml|<(?:!DOCTYPE\s+)?(?:rdf|Ontology)|[\[\s]*\{\s*\"@)", re.IGNORECASE
)


def read_schema(source: str | Path) -> Schema:
    """Read a schema from a path, or the name of a bundled one."""
    path = locate(source, "schemas", SchemaError)
    text = read_text(path, SchemaError)
    entry = cache.entry_for(str(path), text)
    if entry and (schema := cache.recall(entry)):
        return schema
    schema = parse_schema(text, str(path))
    if entry:
        cache.keep(entry, schema)
    return schema


def parse_schema(text: str, file: str) -> Schema:
    from loader.schema.declarations import read_declarations  # Lark is slow to import

    try:
        return replace(_Resolver(read_declarations(text), file).schema(), renamings=read_renamings(text))
    except RecursionError:
        raise SchemaError("the schema is nested too deeply to be read", file) from None
    except SchemaError as error:
        if _ONTOLOGY.match(text):
            raise SchemaError(
                "this is an ontology, not an ODL schema; --ontology and --schema look swapped", file
            ) from None
        raise SchemaError(error.message, file, error.line, error.column) from None


class _Resolver:
    def __init__(self, declarations: list[Declaration], file: str) -> None:
        self._file = file
        self._warnings: list[str] = []
        self._types = Types(declarations)
        classes = [declared for declared in declarations if isinstance(declared, Class)]
        _check_unique([declared.name for declared in classes], "a class or interface called")
        self._classes = {declared.name.text: declared for declared in classes}
        self._bases = {name: self._direct_bases(declared) for name, declared in self._classes.items()}
        self._members: dict[str, dict[str, Member]] = {}

    def schema(self) -> Schema:
        for name, declared in self._classes.items():
            self._check_heading(name, declared)
        for name in self._classes:
            self._members_of(name)
        concrete = [declared for declared in self._classes.values() if not declared.is_interface]
        if not concrete:
            raise SchemaError("the schema has no class; declare one, as in: class Product { attribute string name; };")
        _check_unique([declared.extent or declared.name for declared in concrete], "a table called")
        inverses = self._inverses()
        classes = tuple(self._class(declared, inverses) for declared in concrete)
        return Schema(self._file, classes, tuple(dict.fromkeys(self._warnings)))

    def _direct_bases(self, declared: Class) -> list[str]:
        for base in declared.bases:
            if not isinstance(self._types.find(base, declared.scope), Class):
                raise self._types.unknown(base, "class or interface")
        return [base.text.rpartition("::")[2] for base in declared.bases]

    def _check_heading(self, name: str, declared: Class) -> None:
        for base in self._bases[name]:
            if name in (base, *reach(base, self._bases.__getitem__)):
                raise fault(f"{name} inherits from itself, through {base}; remove one link", declared.name.place)
        if declared.is_interface and declared.extent:
            raise fault(f"an interface has no table; make {name} a class, or remove its extent", declared.extent.place)

    def _members_of(self, name: str) -> dict[str, Member]:
        if name in self._members:
            return self._members[name]
        declared = self._classes[name]
        _check_unique([field.name for field in declared.fields], f"a member of {name} called")
        own = [member for field in declared.fields for member in self._types.members(field, declared.path)]
        _check_unique([Name(member.name, member.place) for member in own], f"a member of {name} called")
        members: dict[str, Member] = {}
        for member in (*(member for base in self._bases[name] for member in self._members_of(base).values()), *own):
            # ODMG has a class repeat the attributes of its interfaces.
            first = members.setdefault(member.name, member)
            if (first.type, first.target, first.collection) != (member.type, member.target, member.collection):
                message = f"{name} inherits {member.name} from line {first.place.line} with another type; rename one"
                raise fault(message, member.place)
            if member.concept:
                members[member.name] = member
        self._members[name] = members
        return members

    def _inverses(self) -> dict[tuple[str, str], str]:
        """For a class and a relationship, the target's relationship that leads back. One side may declare it."""
        found: dict[tuple[str, str], str] = {}
        for name, declared in self._classes.items():
            for field in declared.fields:
                if field.inverse:
                    forth = self._members[name][field.name.text]
                    target, back = str(forth.target), self._inverse(name, forth, field.inverse)
                    for side, other in (((name, forth.name), back.name), ((target, back.name), forth.name)):
                        if found.setdefault(side, other) != other:
                            message = f"{'::'.join(side)} is the inverse of both {found[side]} and {other}; keep one"
                            raise fault(message, field.inverse.place)
        return found

    def _inverse(self, owner: str, forth: Member, inverse: Name) -> Member:
        target = str(forth.target)
        *scope, name = inverse.text.split("::")
        back = self._members[target].get(name)
        on_target = not scope or scope[-1] in (target, *self._ancestors(target))
        if back and on_target and back.target in (owner, *self._ancestors(owner)):
            return back
        choices = [f"{target}::{member.name}" for member in self._members[target].values() if member.target == owner]
        advice = f"write {one_of(choices)}" if choices else f"declare one in {target}, or remove the inverse"
        raise fault(f"{inverse.text} is no relationship from {target} back to {owner}; {advice}", inverse.place)

    def _ancestors(self, name: str) -> tuple[str, ...]:
        found = list(self._bases[name])
        for base in found:  # the list grows
            found += [above for above in self._bases[base] if above not in found]
        return tuple(dict.fromkeys(found))

    def _class(self, declared: Class, inverses: dict[tuple[str, str], str]) -> SchemaClass:
        name = declared.name.text
        members = []
        for member in self._members[name].values():
            # A subclass has a table of its own, to which the other side of an inherited relationship does not lead.
            back = self._members[member.target].get(inverses.get((name, member.name), "")) if member.target else None
            members.append(replace(member, inverse=back.name) if back and back.target == name else member)
        if not members:
            raise fault(
                f"{name} has nothing to store; give it an attribute, or make it an interface", declared.name.place
            )
        bases = self._ancestors(name)
        keyed = next((self._classes[owner] for owner in (name, *bases) if self._classes[owner].keys), None)
        extent = declared.extent.text if declared.extent else None
        key = self._key(keyed) if keyed else ()
        return SchemaClass(name, declared.name.place, tuple(members), extent, key, bases, declared.concept)

    def _key(self, declared: Class) -> tuple[str, ...]:
        keys = [[name for part in key for name in self._key_part(declared, part)] for key in declared.keys]
        if len(keys) > 1:
            together = ", ".join(part.text for key in declared.keys for part in key)
            self._warnings.append(
                f"{self._file}:{declared.keys[1][0].place.line}: {declared.name.text} has {len(keys)} separate keys, "
                f"and objects merge on the first alone; for one key of several parts write: key ({together})"
            )
        return tuple(dict.fromkeys(keys[0]))

    def _key_part(self, declared: Class, part: Name) -> list[str]:
        members = self._members[declared.name.text]
        found = [member for name, member in members.items() if f"{name}.".startswith(f"{part.text}.")]
        if not found:
            message = f"the key {part.text} is no member of {declared.name.text}, which has: {', '.join(members)}"
            raise fault(message, part.place)
        if any(member.collection for member in found):
            raise fault(f"the key {part.text} is a collection; a key is made of single values", part.place)
        return [member.name for member in found]


def _check_unique(names: list[Name], what: str) -> None:
    """SQL does not tell names apart by their case."""
    seen: dict[str, Name] = {}
    for name in names:
        first = seen.setdefault(name.text.casefold(), name)
        if first is not name:
            raise fault(f"there is already {what} {first.text}, on line {first.place.line}; rename one", name.place)
