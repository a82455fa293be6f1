"""Apply an edit to a schema file's content, and make sure that it changed nothing else of the model."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from loader.errors import SchemaError, UsageError
from loader.model import Entity, Model
from loader.schema import rewriting
from loader.schema.concepts import Concepts
from loader.schema.edits import CardinalityIs, KeyIs, Rename, SchemaEdit
from loader.schema.reader import parse_schema, read_schema
from loader.schema.renamings import with_renaming
from loader.textfile import read_text

_NAME = re.compile(r"[^\W\d]\w*").fullmatch
_BY_EDITOR = "change it in a text editor"


def edited(file: Path, concepts: Concepts, edit: SchemaEdit) -> bytes:
    """In the file's own encoding and line ends."""
    text, model = read_text(file, SchemaError), concepts.model(read_schema(file))
    if edit.name not in model.entities:
        raise UsageError(f"the schema has no class {edit.name!r}; it has {', '.join(model.entities)}")
    fault, untaught = "", _untaught(file, concepts)
    for candidate in _candidates(unicodedata.normalize("NFC", text), model, edit):
        try:
            schema = parse_schema(candidate, str(file))
            fault = _difference(model, concepts.model(schema), edit)
            if untaught and not fault:
                fault = _difference(untaught, Concepts(concepts.ontology).model(schema), edit)
        except SchemaError as error:
            fault = error.message
        if not fault:
            return _encoded(candidate, text, file.read_bytes())
    raise UsageError(f"that cannot be done: {fault}")


def with_former_names(file: Path, concepts: Concepts, before: Model) -> bytes:
    """With a last line that notes the names which have changed since `before`."""
    text = read_text(file, SchemaError)
    return _encoded(with_renaming(text, before, concepts.model(read_schema(file))), text, file.read_bytes())


def _untaught(file: Path, concepts: Concepts) -> Model | None:
    """A schema that can be read without the taught terms must stay so."""
    with suppress(SchemaError):
        return Concepts(concepts.ontology).model(read_schema(file)) if concepts.overlays else None
    return None


def _candidates(text: str, model: Model, edit: SchemaEdit) -> Iterator[str]:
    """The plainest first: a new name needs no `// concept:` where the ontology has it as a synonym."""
    entity = model.entities[edit.name]
    if isinstance(edit, KeyIs):
        yield rewriting.set_key(text, entity.name, [_known(entity, name) for name in edit.members])
    elif isinstance(edit, CardinalityIs):
        if edit.collection not in (None, "set", "list", "bag"):
            raise UsageError(f"{edit.collection!r} is no collection; choose set, list or bag")
        if edit.collection and edit.member in entity.key:
            raise UsageError(f"{edit.member} is in the key of {entity.name}, which is made of single values")
        yield rewriting.set_collection(text, _owners(model, entity, edit.member), edit.member, edit.collection)
    elif not _NAME(edit.to):
        raise UsageError(f"{edit.to!r} is no name; use letters, figures and _, and start with a letter")
    elif edit.member is None:
        yield (text := rewriting.rename_class(text, entity.name, edit.to))
        yield rewriting.pin_concept(text, [edit.to], None, entity.meaning.iri)
    else:
        owners = _owners(model, entity, edit.member)
        for one in entity.attributes:
            if one.unit_of and one.name == edit.member:
                raise UsageError(f"{one.name} takes its name from {one.unit_of}; rename that")
            if one.unit_of == edit.member:
                text = rewriting.rename_member(text, owners, one.name, f"{edit.to}_unit")
        yield (text := rewriting.rename_member(text, owners, edit.member, edit.to))
        if meaning := entity.members[edit.member].meaning:
            yield rewriting.pin_concept(text, owners, edit.to, meaning.iri)


def _known(entity: Entity, member: str) -> str:
    if member not in entity.members:
        raise UsageError(f"{entity.name} has no member {member!r}; it has {', '.join(entity.members)}")
    return member


def _owners(model: Model, entity: Entity, member: str) -> set[str]:
    """The class, the bases that may declare its member, and all that inherit it from them."""
    if "." in _known(entity, member):
        raise UsageError(f"{member} is a field of a struct, which other classes may share; {_BY_EDITOR}")
    lineage = (entity.name, *entity.bases)
    sharing = {name for name in lineage if name not in model.entities or member in model.entities[name].members}
    heirs = (one for one in model.entities.values() if member in one.members and not sharing.isdisjoint(one.bases))
    return sharing | {one.name for one in heirs}


def _difference(before: Model, after: Model, edit: SchemaEdit) -> str:
    """What the edit did that it should not, or failed to do."""
    for old, new in zip(before.entities.values(), after.entities.values(), strict=True):
        if _concepts(old) != _concepts(new):
            return f"{old.name} would no longer have the same concepts; {_BY_EDITOR}"
        if isinstance(edit, Rename) and old.naming and not new.naming:
            return f"only its name shows that {old.naming} names a {old.name}; first mark it `ol:naming true`"
        for was, now in zip(old.members.values(), new.members.values(), strict=True):
            if was.collection != now.collection and not (isinstance(edit, CardinalityIs) and was.name == edit.member):
                return f"{was.name} is declared with it and would change too; {_BY_EDITOR}"
    if isinstance(edit, KeyIs) and set(key := after.entities[edit.name].key) != set(edit.members):
        return f"with no key of its own, {edit.name} takes ({', '.join(key)}) from the ontology or from its base"
    if isinstance(edit, CardinalityIs) and after.entities[edit.name].members[edit.member].collection != edit.collection:
        return f"the type of {edit.member} is declared elsewhere; {_BY_EDITOR}"
    return ""


def _concepts(entity: Entity) -> list[str | None]:
    return [entity.meaning.iri, *(one.meaning.iri if one.meaning else None for one in entity.members.values())]


def _encoded(text: str, old_text: str, old: bytes) -> bytes:
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        with suppress(UnicodeError):
            decoded = old.decode(encoding)
            if decoded.removeprefix("\ufeff").replace("\r\n", "\n") == old_text:
                mark, ending = "\ufeff" * decoded.startswith("\ufeff"), "\r\n" if "\r\n" in decoded else "\n"
                return (mark + text.replace("\n", ending)).encode(encoding)
    return text.encode()
