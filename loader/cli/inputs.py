"""From the options of a command to the library's arguments."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from loader import FetchOptions, Follow, Html, Limits, Model, Options, Source, UsageError, read_list, read_model, tools
from loader.cli.console import say
from loader.sources import Document, Failure, Reader, archive_of, parse_headers


def require(given: Namespace, *names: str) -> None:
    if missing := [f"--{name}" for name in names if not getattr(given, name)]:
        raise UsageError(f"give {' and '.join(missing)}: a file, or the name of a bundled one such as hotels")


def check_model_name(given: Namespace) -> None:
    """For the commands that may never hand it to `read_model`."""
    if given.model and (given.ontology or given.schema):
        raise UsageError("--model names one of a repository's models; give it with no --ontology or --schema")


def model_of(given: Namespace) -> Model:
    model = read_model(given.ontology, given.schema, rules=given.rules, name=given.model)
    for warning in model.warnings:
        say(f"warning: {warning}")
    return model


def ontologies_of(given: Namespace) -> list[str]:
    """With the overlays that --rules has for them."""
    ontologies = list(given.ontology or ())
    overlays = tools.Repository(given.rules).overlays(ontologies) if given.rules and ontologies else ()
    return [*ontologies, *map(str, overlays)]


def sources_of(given: Namespace) -> list[Source]:
    sources = [*map(Source, given.sources), *(read_list(given.from_list) if given.from_list else ())]
    if not sources:
        raise UsageError("name a source: a file, a folder, a glob, a URL, - for standard input, or --from-list FILE")
    return sources


def pages_of(given: Namespace) -> list[Source | Html]:
    """For the commands that store nothing. They also take one member of an archive, by the name that output gives."""
    return [_member(one, given) or one for one in sources_of(given)]


def _member(source: Source, given: Namespace) -> Html | None:
    if source != Source(source.location) or not (archive := archive_of(source.location)):
        return None
    with Reader(options_of(given).fetch) as reader:
        for item in reader.read(Source(archive)):
            if isinstance(item, Failure) and item.shown in (archive, source.location):
                raise UsageError(item.message, item.shown)
            if isinstance(item, Document) and item.shown == source.location:
                return Html(item.content, source=item.shown, url=item.url, charset=item.charset)
    raise UsageError(f"the archive has no such page; `ontoload tables {archive}` names its pages", source.location)


def options_of(given: Namespace) -> Options:
    headers, host_headers = parse_headers(given.header or ())
    fetch = FetchOptions(
        timeout=given.timeout,
        retries=given.retries,
        delay=given.delay,
        max_bytes=int(min(1e9, max(0.0, given.max_size)) * 1_000_000),
        headers=headers,
        host_headers=host_headers,
        robots=not given.ignore_robots,
    )
    return Options(
        locale=given.locale,
        encoding=given.encoding,
        parser=given.parser,
        values=pairs(getattr(given, "set", None), "--set", "ATTRIBUTE=VALUE"),
        jobs=given.jobs,
        scheduler=getattr(given, "scheduler", None),
        page_timeout=getattr(given, "page_timeout", None),
        follow=Follow(depth=given.max_depth, pages=given.max_pages) if getattr(given, "follow", False) else None,
        limits=limits_of(given),
        fetch=fetch,
    )


def limits_of(given: Namespace) -> Limits:
    chosen: dict[str, Any] = {}
    for name, text in each_pair(getattr(given, "limit", None), "--limit", "NAME=N"):
        if name not in Limits.names():
            raise UsageError(f"there is no limit {name!r}; there are {', '.join(Limits.names())}")
        kind = type(getattr(Limits, name))
        try:
            chosen[name] = kind(text)
        except ValueError:
            raise UsageError(f"--limit {name} takes a {'whole ' * (kind is int)}number, not {text!r}") from None
    return Limits(**chosen)


def pairs(texts: Iterable[str] | None, option: str, form: str) -> dict[str, str]:
    return dict(each_pair(texts, option, form))


def each_pair(texts: Iterable[str] | None, option: str, form: str) -> Iterator[tuple[str, str]]:
    for text in texts or ():
        name, _, value = (part.strip() for part in spelt(text).partition("="))
        if not name or not value:
            raise UsageError(f"{option} takes {form}, not {text!r}")
        yield name, value


def spelt(argument: str) -> str:
    """In an ASCII locale, the other letters of an argument arrive as escaped bytes."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")
