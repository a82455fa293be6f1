"""The types of the public API's arguments. A wrong one would fail far from the call, or be stored as it is."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from loader.errors import UsageError

_WORDS: dict[type, str] = {
    str: "a string",
    bytes: "bytes",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    NoneType: "None",
    os.PathLike: "a path",
    Mapping: "a dict",
    Sequence: "a list",
}


def expect(kind: type | UnionType, wanted: str | None = None, /, **arguments: object) -> None:
    """`wanted` describes the kind, where its name would not help."""
    for name, given in arguments.items():
        if not isinstance(given, kind):
            raise _wrong(name, wanted or _described(_classes(kind)), given)


def expect_function(**arguments: object) -> None:
    for name, given in arguments.items():
        if given is not None and not callable(given):
            raise _wrong(name, "a function or None", given)


def path_text(name: str, given: Any) -> str:
    text = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(text, str):
        raise _wrong(name, "a string or a path", given)
    return text


def check_fields(frozen: Any) -> None:
    """Hold a dataclass to its annotations. A number of another type is converted, if that loses nothing."""
    for name, classes in _fields(frozen.__class__):
        given = getattr(frozen, name)
        if type(given) in classes:
            continue
        if isinstance(given, Real) and not isinstance(given, bool):
            if int in classes and (isinstance(given, Integral) or float(given).is_integer()):
                object.__setattr__(frozen, name, int(given))  # type: ignore[call-overload]
                continue
            if float in classes:
                object.__setattr__(frozen, name, float(given))
                continue
        if isinstance(given, bool) or not isinstance(given, classes):
            raise _wrong(name, _described(classes), given)


def check_texts(name: str, given: Mapping[str, str]) -> None:
    """Of a dict whose keys and values are all strings."""
    for key, value in given.items():
        if not isinstance(key, str):
            raise _wrong(name, "strings as keys", key)
        if not isinstance(value, str):
            raise UsageError(f"in {name}, give the value of {key} as a string, not {_kind_of(value)}")


@cache
def _fields(owner: type) -> list[tuple[str, tuple[type, ...]]]:
    return [(field.name, _classes(field.type)) for field in fields(owner)]


def _classes(annotation: Any) -> tuple[type, ...]:
    origin = get_origin(annotation)
    if origin is UnionType:
        return tuple(one for part in get_args(annotation) for one in _classes(part))
    return (str,) if origin is Literal else (origin or annotation,)


def _described(classes: Sequence[type]) -> str:
    return " or ".join(_WORDS.get(one) or _with_article(one.__name__) for one in classes)


def _kind_of(given: object) -> str:
    return "None" if given is None else _with_article(type(given).__name__)


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeio' else 'a'} {noun}"


def _wrong(name: str, wanted: str, given: object) -> UsageError:
    # The value is not quoted, since it may be a credential or a whole page.
    return UsageError(f"{name} takes {wanted}, not {_kind_of(given)}")
