"""Layouts, sites' locales and synonyms, and aliases, to and from the repository's TOML files."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import PurePosixPath
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from loader.errors import UsageError
from loader.rules.folder import RuleFolder
from loader.rules.wrapper_files import TYPE_NAMES, read_wrappers
from loader.taught import Alias, Layout, Rules, Synonym

SITES, KEYS, SYNONYMS = "sites.toml", "keys.toml", "synonyms.toml"

T = TypeVar("T")
_SPELT = {"entity": "class", "fields": "field", "records": "record"}  # as the files have them
_hints = cache(get_type_hints)


def layout_file(id: str) -> str:
    return f"layouts/{id}.toml"


def read_rules(repository: RuleFolder) -> Rules:
    layouts = tuple(_read_layout(repository, name) for name in repository.names(layout_file("*")))
    aliases = _entries(tuple[Alias, ...], repository, KEYS, "same")
    synonyms = _entries(tuple[Synonym, ...], repository, SYNONYMS, "synonym")
    sites = repository.toml(SITES)
    for host, locale in sites.items():
        _check_locale(typed(str, locale, repository, SITES, f"{host} (a host goes in quotes)"), repository, SITES)
    return Rules(layouts, aliases, sites, synonyms, read_wrappers(repository))


def put_layout(repository: RuleFolder, layout: Layout) -> None:
    data = {key: value for key, value in _plain(layout).items() if key != "id"}
    repository.put_toml(layout_file(layout.id), data, "A rule for the tables that look like this one.")


def put_sites(repository: RuleFolder, locales: Mapping[str, str]) -> None:
    repository.put_toml(SITES, dict(sorted(locales.items())), "How each site writes numbers and dates.")


def put_aliases(repository: RuleFolder, aliases: Iterable[Alias]) -> None:
    ordered = sorted(aliases, key=lambda one: (one.entity, one.key))
    repository.put_toml(KEYS, {"same": list(map(_plain, ordered))}, "Keys that are stored under another.")


def put_synonyms(repository: RuleFolder, synonyms: Iterable[Synonym]) -> None:
    ordered = sorted(synonyms, key=lambda one: (one.home.site, one.home.file, one.concept, one.text))
    repository.put_toml(SYNONYMS, {"synonym": list(map(_plain, ordered))}, "Synonyms that hold on one site or page.")


def typed(kind: type[T], data: object, repository: RuleFolder, name: str, place: str = "the file") -> T:
    """TOML data as a dataclass, a tuple or a plain value, with whatever is amiss named."""
    try:
        found: T = _typed(kind, data, place)
    except ValueError as error:
        raise repository.fault(name, str(error)) from None
    return found


def _entries(kind: type[T], repository: RuleFolder, name: str, key: str) -> T:
    """Of a file that is one array of tables."""
    data = repository.toml(name)
    entries = typed(kind, data.pop(key, []), repository, name, key)
    if data:
        raise repository.fault(name, f"there is no setting {next(iter(data))!r}; each entry starts with [[{key}]]")
    return entries


def _read_layout(repository: RuleFolder, name: str) -> Layout:
    layout = typed(Layout, repository.toml(name) | {"id": PurePosixPath(name).stem}, repository, name)
    if not layout.wrapper and not any(one.header or one.kind for one in layout.fields):
        raise repository.fault(name, "a rule needs a [[field]] with a header or a kind")
    if not all(any(record.has) for record in layout.records):
        raise repository.fault(name, "a [[record]] needs the texts that it `has`")
    if not all(0 <= record.copy <= record.copies for record in layout.records):
        raise repository.fault(name, "the `copy` of a [[record]] counts from 1 to its `copies`")
    if layout.locale:
        _check_locale(layout.locale, repository, name)
    return layout


def _check_locale(locale: str, repository: RuleFolder, name: str) -> None:
    from loader.values import check_locale

    try:
        check_locale(locale)
    except UsageError as error:
        raise repository.fault(name, error.message) from None


def _typed(kind: Any, data: Any, place: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _instance(kind, data, place)
    if origin is UnionType:
        return _typed(arguments[0], data, place)  # TOML has no null: such a value is left out
    if origin is tuple:
        if not isinstance(data, list):
            raise ValueError(f"{place} must be a list")
        return tuple(_typed(arguments[0], item, f"{place} {number}") for number, item in enumerate(data, 1))
    if origin is Literal:
        if data not in arguments:
            raise ValueError(f"{place} must be {' or '.join(map(repr, filter(None, arguments)))}")
    elif type(data) is not kind:
        raise ValueError(f"{place} must be {TYPE_NAMES[kind]}")
    return data


def _instance(kind: Any, data: Any, place: str) -> Any:
    if not isinstance(data, dict):
        raise ValueError(f"{place} must be a table")
    known = {_SPELT.get(field.name, field.name): field for field in fields(kind)}
    if unknown := [key for key in data if key not in known]:
        raise ValueError(
            f"{place} has {unknown[0]!r}, which is none of {', '.join(key for key in known if key != 'id')}"
        )
    if missing := [key for key, field in known.items() if field.default is MISSING and key not in data]:
        raise ValueError(f"{place} lacks {missing[0]!r}")
    within = "" if place == "the file" else f"{place}: "
    names = {known[key].name: key for key in data}
    return kind(**{name: _typed(_hints(kind)[name], data[key], within + key) for name, key in names.items()})


def _plain(item: Any) -> Any:
    """Defaults are left out."""
    if is_dataclass(item):
        values = ((field, getattr(item, field.name)) for field in fields(item))
        return {_SPELT.get(field.name, field.name): _plain(value) for field, value in values if value != field.default}
    return list(map(_plain, item)) if isinstance(item, tuple) else item
