"""The command that does what Load does."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench

_USUAL = loader.Options()
_SETTINGS = "ontoload.toml"

Flag = tuple[str, object]  # its name and its value: True for a switch, None if it is left out


def command(bench: Bench, force: bool = False, priority: int = 0, snapshot: str = "") -> dict[str, Any]:
    """`caveats` say what the command cannot carry. It never shows a secret."""
    project = bench.project
    named, listed, caveats = _sources(bench)
    flags: list[Flag] = [
        ("from-list", listed),
        *_model_flags(bench),
        ("db", project.shown(project.database().name)),
        ("db-schema", project.db_schema),
        *_reading_flags(project.options),
        ("snapshot", snapshot or None),
        ("priority", priority or None),
        ("force", force or None),
    ]
    words = ["ontoload", "load", *named, *(word for flag in flags for word in _words(*flag))]
    return {"command": shlex.join(words), "caveats": [*caveats, *_caveats(bench)]}


def _sources(bench: Bench) -> tuple[list[str], str | None, list[str]]:
    """The open pages: by the list and the folders that they were given as, while those still stand for them."""
    project, caveats = bench.project, []
    left = {one.origin.name: one.origin for one in bench.pages.entries()}
    listed = None

    def take(sources: Iterable[loader.Source]) -> bool:
        found = tools.Resource.find(list(sources), failed=lambda _: None)  # the command will report a missing one
        is_whole = bool(found) and all(one.name in left and left[one.name].source == one.source for one in found)
        for one in found if is_whole else ():
            left.pop(one.name, None)
        return is_whole

    if project.from_list not in (None, "-"):
        with suppress(loader.OntoloadError):
            listed = project.from_list if take(loader.read_list(project.from_list)) else None
    given = [one for one in project.sources if _is_plain(one) and "://" not in one.location]
    named = [one.location for one in given if take([one])]
    named += [one.shown for one in left.values()]
    if unsaid := [project.shown(one.shown) for one in left.values() if not _is_plain(one.source)]:
        caveats.append(
            f"The list no longer matches the open pages, so the command lacks what it set for {unsaid[0]}"
            f"{f' and {len(unsaid) - 1} more' if unsaid[1:] else ''}. Mend the list, and start the workbench again."
        )
    if any("://" in one.shown and one.shown != one.source.location for one in left.values()):
        caveats.append("Passwords and tokens are left out of its addresses.")
    paths = map(project.shown, named)
    return [f"./{path}" if path.startswith("-") else path for path in paths], listed, caveats


def _is_plain(source: loader.Source) -> bool:
    return source == loader.Source(source.location)


def _model_flags(bench: Bench) -> Iterator[Flag]:
    project = bench.project
    yield from (("ontology", project.shown(one)) for one in project.ontology)
    yield "schema", project.shown(project.schema) if project.schema else None
    yield "rules", project.shown(project.rules) if project.rules.is_dir() else None
    yield "model", project.model_name


def _reading_flags(options: loader.Options) -> Iterator[Flag]:
    yield from (("set", f"{name}={value}") for name, value in options.values.items())
    yield from _unusual(options, _USUAL, ("locale", "encoding", "parser"))
    yield from _unusual(options.fetch, _USUAL.fetch, ("timeout", "retries", "delay"))
    yield from (("max-size", f"{size / 1e6:.15g}") for _, size in _unusual(options.fetch, _USUAL.fetch, ["max_bytes"]))
    yield "ignore-robots", None if options.fetch.robots else True
    limits = _unusual(options.limits, _USUAL.limits, loader.Limits.names())
    yield from (("limit", f"{name}={value}") for name, value in limits)


def _unusual(given: object, usual: object, names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, getattr(given, name)) for name in names if getattr(given, name) != getattr(usual, name)]


def _words(name: str, value: object) -> list[str]:
    if value is None or value is True:
        return [f"--{name}"] if value else []
    return [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]


def _caveats(bench: Bench) -> Iterator[str]:
    project = bench.project
    if bench.changes.steps:
        yield "Save first, and then copy it: it knows nothing of unsaved changes."
    if project.options.fetch.headers or project.options.fetch.host_headers:
        yield "Give it the same headers as the workbench. They may be secret, so they are not shown."
    if "***" in project.database().name:
        yield "Put the database's password in place of ***."
    if (project.folder / _SETTINGS).is_file():
        yield f"It also takes the settings that {_SETTINGS} has for loads."
