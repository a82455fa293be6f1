"""Give the wrappers, examples and rules of a repository the names of a schema's latest rename."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from loader.model import Entity, Model
from loader.rules.examples import Example, as_lines, read_examples
from loader.rules.folder import RuleFolder
from loader.rules.rule_files import put_layout, read_rules
from loader.rules.wrapper_files import examples_file, put_wrapper
from loader.taught import Layout
from loader.text import words_of_name
from loader.wrapper import Wrapper


def follow_rename(repository: RuleFolder, model: Model) -> None:
    """`model` has the new names. What belongs to other models, or uses no old name, is not written."""
    names, rules = _Names(model), read_rules(repository)
    for layout in rules.layouts:
        if (entity := names.class_of(layout)) and (rule := _layout(layout, entity, names)) != layout:
            put_layout(repository, rule)
    for wrapper in rules.wrappers:
        if entity := names.class_of(wrapper):
            if (renamed := _wrapper(wrapper, entity, names)) != wrapper:
                put_wrapper(repository, renamed)
            _rename_examples(repository, examples_file(wrapper.name), entity, names)


class _Names:
    def __init__(self, model: Model) -> None:
        self._entities = model.entities
        self._new = dict(model.renamings[-1].names) if model.renamings else {}
        self._old_classes = {new: old for old, new in self._new.items() if "." not in old}

    def class_of(self, lesson: Layout | Wrapper) -> Entity | None:
        named = self._entities.get(self._new.get(lesson.entity, lesson.entity))
        alike = (one for one in (named, *self._entities.values()) if one and one.meaning.iri == lesson.concept)
        return next(alike, None) if lesson.concept else named

    def path(self, entity: Entity, path: str) -> str:
        """Such as `city.name`. An example may spell a name as SQL does."""
        prefix = f"{self._old_classes.get(entity.name, entity.name)}."
        own = {words_of_name(old.removeprefix(prefix)): new for old, new in self._new.items() if old.startswith(prefix)}
        head, _, rest = path.partition(".")
        head = own.get(words_of_name(head), head)
        if not rest:
            return head
        target = self.target(entity, head)
        return f"{head}.{self.path(target, rest) if target else rest}"

    def paths(self, entity: Entity, paths: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.path(entity, one) for one in paths)

    def target(self, entity: Entity, member: str) -> Entity | None:
        return next((self._entities[one.target] for one in entity.relationships if one.name == member), None)


def _layout(layout: Layout, entity: Entity, names: _Names) -> Layout:
    fields = (replace(one, attribute=one.attribute and names.path(entity, one.attribute)) for one in layout.fields)
    records = (replace(one, under=names.paths(entity, one.under)) for one in layout.records)
    return replace(layout, entity=entity.name, fields=tuple(fields), records=tuple(records))


def _wrapper(wrapper: Wrapper, entity: Entity, names: _Names) -> Wrapper:
    return replace(
        wrapper,
        entity=entity.name,
        fields={names.path(entity, name): ways for name, ways in wrapper.fields.items()},
        needs=names.paths(entity, wrapper.needs),
        expect=names.paths(entity, wrapper.expect),
        discover=wrapper.discover and names.paths(entity, wrapper.discover),
    )


def _rename_examples(repository: RuleFolder, file: str, entity: Entity, names: _Names) -> None:
    path = repository.folder / file
    old = list(read_examples(path)) if path.is_file() else []
    new: list[Example] = [replace(one, name=entity.name, values=_values(one.values, entity, names)) for one in old]
    if new != old:
        repository.put(file, as_lines(new, path.parent))


def _values(values: Mapping[str, object], entity: Entity, names: _Names) -> dict[str, object]:
    def related(value: object, target: Entity | None) -> object:
        if isinstance(value, list):
            return [related(one, target) for one in value]
        return _values(value, target, names) if target and isinstance(value, Mapping) else value

    renamed = {names.path(entity, name): value for name, value in values.items()}
    return {name: related(value, names.target(entity, name)) for name, value in renamed.items()}
