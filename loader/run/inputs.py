"""The sources that a caller named, checked and expanded before anything runs."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from loader.errors import UsageError
from loader.model import Model
from loader.options import Html, Options
from loader.sources import Failure, Source, ambiguity, expand, failure
from loader.text import split_name, words
from loader.typecheck import expect

Input = str | os.PathLike[str] | Source | Html
Inputs = Input | Iterable[Input]
Planned = Source | Html | Failure


def plan(inputs: Inputs, options: Options, model: Model | None) -> Iterable[Planned]:
    """A list, with folders and globs expanded and every option checked. An iterator is taken as it comes."""
    if model is not None:
        expect_model(model)
    expect(Options, options=options)
    _check(options, model)
    if isinstance(inputs, Iterator):
        return (item for one in inputs for item in _expanded([one], options, model))
    if isinstance(inputs, str | bytes | os.PathLike | Source | Html):
        return _expanded([inputs], options, model)
    expect(Iterable, "a path, a URL, a Source, an Html or a list of them", sources=inputs)
    return _expanded(list(inputs), options, model)


def expect_model(model: Model) -> None:
    expect(Model, "what read_model() gives", model=model)


def check_hosts(given: Iterable[Input], options: Options) -> None:
    """Also for sources that will be read one at a time."""
    locations = (one.location if isinstance(one, Source) else one for one in given if isinstance(one, Source | str))
    if fault := ambiguity(options.fetch.headers, locations):
        raise UsageError(fault)


def _expanded(given: Sequence[Input], options: Options, model: Model | None) -> list[Planned]:
    named = [_less_remarks(_source(one), model) for one in given if not isinstance(one, Html)]
    check_hosts(named, options)
    for source in named:
        try:
            if (own := options.for_source(source)) is not options:
                _check(own, model)
        except UsageError as error:
            is_column = "no such attribute" in error.message
            hint = ' To leave a column of a list out, start its header with "#".' if is_column else ""
            raise UsageError(error.message + hint, failure(source, error.message).name) from None
    return [*expand(named), *(one for one in given if isinstance(one, Html))]


def _source(given: object) -> Source:
    if isinstance(given, Source):
        return given
    if isinstance(given, os.PathLike) or (isinstance(given, str) and not given.lstrip().startswith("<")):
        return Source(os.fspath(given))
    raise UsageError("a source is a path or a URL; pipe a page's own text to -, or in Python give Html(content)")


def _less_remarks(source: Source, model: Model | None) -> Source:
    """A list's column of remarks sets nothing, unless an attribute has its name."""
    if not source.values or model is None:
        return source
    from loader.words import NOTE_HEADERS

    members = {words(split_name(name)) for entity in model.entities.values() for name in entity.members}
    remarks = NOTE_HEADERS - members
    return replace(source, values={name: text for name, text in source.values.items() if words(name) not in remarks})


def _check(options: Options, model: Model | None) -> None:
    # Only where there is something to check, so that a run over unchanged sources imports no parser or matcher.
    if options.locale or options.encoding or options.values:
        from loader.reading import check_options

        check_options(options, model)
