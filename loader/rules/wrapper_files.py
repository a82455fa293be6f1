"""Wrappers, to and from `wrappers/NAME.toml`. People write these too, so each fault has its line and a way out."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from difflib import get_close_matches, ndiff
from pathlib import PurePosixPath
from typing import Any, get_args

from loader.annotate.slots import slot_names
from loader.errors import RuleError, UsageError
from loader.model import Entity, Model
from loader.page.fragments import is_selector
from loader.page.template import is_sketch
from loader.rules.folder import RuleFolder
from loader.rules.mending import mended_pattern, mended_selector
from loader.values import check_locale, compile_pattern
from loader.wrapper import BLANK_LINE, SPELT, Cut, Origin, Selection, Wrapper, inline, site_of, toml_key
from loader.wrappers.cleaning import FINDERS

_SELECTION_KEYS = {SPELT.get(name, name): name for name in Selection._fields}
_CUT_KEYS = {one.name: one for one in fields(Cut)}
_OWN_KEYS = {SPELT.get(one.name, one.name): one for one in fields(Wrapper) if one.name not in ("name", "cut")}
_LISTS = ("template", "needs", "expect", "discover", "taught_on")
_SELECTORS, _PATTERNS = ("css", "less", "within", "record", "until", "parted_by"), ("pattern", "matching", "skip")
TYPE_NAMES = {str: "a text in quotes", int: "a whole number", bool: "true or false"}
# What people who know other tools write.
_MEANT = {
    "selector": "css",
    "select": "css",
    "attr": "attribute",
    "regex": "pattern",
    "re": "pattern",
    "text": "matching",
}


def wrapper_file(name: str) -> str:
    return f"wrappers/{name}.toml"


def examples_file(name: str) -> str:
    """The examples that a wrapper was taught by, which it must still give once it is refined."""
    return f"wrappers/{name}.examples.jsonl"


def read_wrappers(repository: RuleFolder) -> tuple[Wrapper, ...]:
    return tuple(_Reader(repository, file).wrapper() for file in repository.names(wrapper_file("*")))


def put_wrapper(repository: RuleFolder, wrapper: Wrapper) -> None:
    file, text = wrapper_file(wrapper.name), as_toml(wrapper)
    repository.put(
        file, (_with_comments(text, repository.text(file)) if repository.has(file) else text).encode(errors="replace")
    )


def _with_comments(new: str, old: str) -> str:
    """The old file with only those entries changed that differ, so that what a person wrote around them stays."""
    import tomlkit

    kept: Any = tomlkit.parse(old)
    fresh: Any = tomlkit.parse(new)
    for ours, theirs in ((kept, fresh), (kept["fields"], fresh["fields"])):
        for key in [key for key in ours if key not in theirs]:
            del ours[key]
        for key in (key for key in theirs if ours is not kept or key != "fields"):
            if key not in ours or ours[key] != theirs[key]:
                ours[key] = theirs.item(key)
    return tomlkit.dumps(kept) if "#" in old and tomllib.loads(tomlkit.dumps(kept)) == tomllib.loads(new) else new


def drop_wrapper(repository: RuleFolder, name: str) -> None:
    repository.drop(wrapper_file(name))
    repository.drop(examples_file(name))


def as_toml(wrapper: Wrapper) -> str:
    """What a person reads comes first, and what only the loader does last."""

    def lines(pairs: Iterable[tuple[str, object]]) -> list[str]:
        return [
            f"{key} = {inline(value)}" for key, value in pairs if value or (key == "discover" and value is not None)
        ]

    head = [("class", wrapper.entity), ("site", wrapper.site), *vars(wrapper.cut).items(), ("locale", wrapper.locale)]
    checks = [
        ("needs", wrapper.needs),
        ("least", wrapper.least),
        ("expect", wrapper.expect),
        ("discover", wrapper.discover),
    ]
    known_by = [("concept", wrapper.concept), ("taught_on", wrapper.taught_on), ("template", wrapper.template)]
    selections = []
    for name, ways in wrapper.fields.items():
        listed = "[\n" + "".join(f"    {inline(way)},\n" for way in ways) + "]"
        selections.append(f"{toml_key(name)} = {listed if len(ways) > 1 else inline(ways[0])}")
    blocks = (lines([*head, *checks]), lines(known_by), ["[fields]", *selections])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def changes(before: Wrapper, after: Wrapper) -> list[str]:
    """The lines of its file that differ, less those that only the loader reads."""
    old, new = (as_toml(replace(one, template=(), taught_on=())).split("\n") for one in (before, after))
    lines = [line for line in ndiff(old, new) if line.startswith(("-", "+")) and line[1:].strip()]
    return [f"{wrapper_file(after.name)}:", *(f"  {line}" for line in lines)] if lines else []


def fitted(wrappers: Iterable[Wrapper], models: Sequence[Model], repository: RuleFolder) -> Iterator[Wrapper]:
    """Those of the models' classes, checked against them. A wrapper of another domain sleeps."""
    classes = [(entity, slot_names(entity, model)) for model in models for entity in model.entities.values()]
    for wrapper in wrappers:
        named = [pair for pair in classes if pair[0].name == wrapper.entity]
        able = [pair for pair in named if set(wrapper.fields) <= set(pair[1])]
        # A schema may rename a class, and an ontology may move to another namespace.
        same = [pair for pair in classes if pair[0].meaning.iri == wrapper.concept]
        found = [pair for pair in same if pair in named] or same or able or ([] if wrapper.concept else named)
        for entity, attributes in found[:1]:
            _check_attributes(wrapper, entity, attributes, repository)
            yield replace(wrapper, entity=entity.name, concept=entity.meaning.iri)
        if not found and not wrapper.concept:
            _check_class(wrapper, {entity.name: attributes for entity, attributes in classes}, repository)


def _check_class(wrapper: Wrapper, classes: Mapping[str, list[str]], repository: RuleFolder) -> None:
    """A slip in the name of a class must not pass for another domain's class."""
    has_its_attributes = any(set(wrapper.fields) <= set(attributes) for attributes in classes.values())
    if has_its_attributes or get_close_matches(wrapper.entity.title(), classes, 1, 0.75):
        message = f"the schema has no class {wrapper.entity!r}; {nearest(wrapper.entity, classes)}"
        raise _Reader(repository, wrapper_file(wrapper.name)).fault(message, "class")


def _check_attributes(wrapper: Wrapper, entity: Entity, known: list[str], repository: RuleFolder) -> None:
    named = [*((name, name) for name in wrapper.fields), *(("discover", name) for name in wrapper.discover or ())]
    for key, name in (pair for pair in named if pair[1] not in known):
        message = f"{entity.name} has no attribute {name!r}; {nearest(name, known)}"
        raise _Reader(repository, wrapper_file(wrapper.name)).fault(message, key, in_fields=key == name)


def nearest(name: str, known: Iterable[str]) -> str:
    """The advice for a name that is not among those known."""
    by_case = {one.lower(): one for one in known}
    close = get_close_matches(name.lower(), by_case, 1, 0.5)
    listed = ", ".join(list(by_case.values())[:30])
    return f"did you mean {by_case[close[0]]}? There are {listed}" if close else f"there are {listed}"


class _Reader:
    def __init__(self, repository: RuleFolder, file: str) -> None:
        self._repository, self._file = repository, file
        self._field = ""  # that is being read

    def fault(self, message: str, key: str = "", in_fields: bool = False) -> RuleError:
        field = key if in_fields else self._field
        line = _line_of(self._repository.text(self._file), field, "" if in_fields else key)
        place = f"the field {self._field}: " if self._field else ""
        return RuleError(place + message, str(self._repository.folder / self._file), line)

    def wrapper(self) -> Wrapper:
        data = self._repository.toml(self._file)
        self._check_keys(data, {**_OWN_KEYS, **_CUT_KEYS})
        given = data.pop("fields", None)
        if not isinstance(given, dict) or not given or not data.get("class"):
            raise self.fault('a wrapper needs `class = "…"`, and under [fields] a line such as `name = { css = "h3" }`')
        cut = Cut(**{key: self._value(key, data.pop(key), _CUT_KEYS[key].default) for key in _CUT_KEYS if key in data})
        if not cut.record and cut != Cut():
            raise self.fault("add `record`, the selector of the elements that are cut into records", "class")
        own = {_OWN_KEYS[key].name: self._value(key, value, 0 if key == "least" else "") for key, value in data.items()}
        ways = {name: self._selections(name, value) for name, value in _flattened(given)}
        self._field = ""
        for key in ("needs", "expect"):
            for name in (name for name in own.get(key, ()) if name not in ways):
                raise self.fault(f"`{key}` has {name!r}, which is no field; {nearest(name, ways)}", key)
        return Wrapper(PurePosixPath(self._file).stem, cut=cut, fields=ways, **own)

    def _selections(self, name: str, value: Any) -> tuple[Selection, ...]:
        self._field = name
        listed = value if isinstance(value, list) and value else [value]
        return tuple(map(self._selection, listed))

    def _selection(self, data: Any) -> Selection:
        """A bare text is a selector."""
        data = {"css": data} if isinstance(data, str) else data
        if not isinstance(data, dict):
            raise self.fault('give a table such as { css = "h3" }, or { value = "…" } for what every record has')
        self._check_keys(data, _SELECTION_KEYS)
        names, defaults = _SELECTION_KEYS, Selection._field_defaults
        selection = Selection(**{names[key]: self._value(key, one, defaults[names[key]]) for key, one in data.items()})
        if selection.origin == "above" and not selection.css:
            raise self.fault('from = "above" needs `css`, the selector of the headings', "from")
        if selection.part and not (selection.split or selection.format):
            raise self.fault(
                "`part` goes with `split` or `format`; for one of several elements use :nth-of-type()", "part"
            )
        return selection

    def _check_keys(self, data: Mapping[str, Any], known: Mapping[str, object]) -> None:
        for key in (key for key in data if key not in known):
            advice = f"did you mean {_MEANT[key]}?" if _MEANT.get(key) in known else nearest(key, known)
            raise self.fault(f"there is no key {key!r}; {advice}", key)

    def _value(self, key: str, value: Any, default: Any) -> Any:
        if key == "join":
            return tuple(map(self._selection, value if isinstance(value, list) else [value]))
        if key in ("replace", "among"):
            return self._pairs(key, value)
        if key in _LISTS:
            listed = [value] if isinstance(value, str) else value
            if not isinstance(listed, list) or not all(isinstance(one, str) for one in listed):
                raise self.fault(f'`{key}` must be a list of texts, such as ["name"]', key)
            if key == "template" and not all(map(is_sketch, listed)):
                raise self.fault("`template` is not as `teach` wrote it; delete the line, and teach an example", key)
            return tuple(listed)
        if key == "value" and not isinstance(value, str | list | dict):
            value = str(value).lower() if isinstance(value, bool) else str(value)
        if type(value) is not type(default):
            raise self.fault(f"`{key}` must be {TYPE_NAMES[type(default)]}", key)
        return self._text(key, value) if isinstance(value, str) and value else value

    def _pairs(self, key: str, value: Any) -> tuple[tuple[str, Any], ...]:
        kind, example = (str, '{ "_" = " " }') if key == "replace" else (int, "{ td = 4 }")
        if not isinstance(value, dict) or not all(name and type(one) is kind for name, one in value.items()):
            raise self.fault(f"`{key}` must be a table such as {example}", key)
        return tuple((self._text("css", name) if key == "among" else name, one) for name, one in value.items())

    def _text(self, key: str, text: str) -> str:
        if key in _SELECTORS and text != BLANK_LINE and not is_selector(text):
            raise self.fault(f"{text!r} is no CSS selector; {mended_selector(text)}", key)
        if key in _PATTERNS:
            try:
                compile_pattern(text)
            except ValueError as error:
                raise self.fault(
                    f"the pattern {inline(text)} does not parse: {error}; {mended_pattern(text)}", key
                ) from None
        choices = {"from": get_args(Origin), "format": FINDERS}.get(key)
        if choices and text not in choices:
            raise self.fault(f"`{key}` cannot be {text!r}; {nearest(text, choices)}", key)
        if key == "json" and not text.startswith("/"):
            raise self.fault(f"`json` is a path with slashes; did you mean {'/' + text.replace('.', '/')!r}?", key)
        if key == "locale":
            try:
                return check_locale(text)
            except UsageError as error:
                raise self.fault(error.message.removeprefix("--"), key) from None
        return site_of(text) if key == "site" else text.lower() if key == "attribute" else text


def _flattened(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `address.street = { … }` as a table in a table."""
    for name, value in table.items():
        is_struct = isinstance(value, dict) and value and all(isinstance(one, dict | list) for one in value.values())
        if is_struct and value.keys().isdisjoint(("join", "replace", "among")):
            yield from _flattened(value, f"{path}{name}.")
        else:
            yield path + name, value


def _line_of(text: str, field: str, key: str) -> int:
    """Of a key of the wrapper, or of a field and then of its key. tomllib keeps no places."""
    lines, start = text.split("\n"), 0
    if field:
        name = rf"""["']?{re.escape(field)}["']?"""
        start = next((at for at, line in enumerate(lines) if re.match(r"\s*\[+\s*fields", line)), 0)
        opening = re.compile(rf"\s*(?:\[+\s*)?(?:fields\.)?{name}\s*[=\].]")
        start = next((at for at in range(start, len(lines)) if opening.match(lines[at])), start)
    keyed = re.compile(rf"""(?:^|[\s{{,.])["']?{re.escape(key)}["']?\s*=""")
    found = (at for at in range(start, len(lines)) if key and keyed.search(lines[at].partition(" #")[0]))
    return next(found, start) + 1
