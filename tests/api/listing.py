"""Writes public.txt, the listing of the public API: `python -m tests.api.listing`. Its lines may only grow."""

import inspect
import re
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args

import loader
from loader import tools

FILE = Path(__file__).with_name("public.txt")
MANUAL = Path(__file__).parents[2] / "docs" / "api.md"
# Callers are given these and never make them.
_RETURNED = {
    "Change", "Difference", "Extraction", "Meaning", "Model", "Origin", "Page", "PageReview", "Preview", "Report",
    "SemanticObject", "Suggestion", "Summary", "Taught",
}  # fmt: skip
_PRIVATE = {"Source.resolved"}


def promised_attributes():
    """By kind, from the last table of the manual."""
    rows = re.findall(r"\| `(\w+)` \| (.*)", MANUAL.read_text(encoding="utf-8").partition("## What objects have")[2])
    return {kind: re.findall(r"`([\w.]+)[^`]*`", said) for kind, said in rows}


def listing():
    lines = [line for module in (loader, tools) for name in module.__all__ for line in _described(module, name)]
    lines += (f"{kind}: {', '.join(sorted(names))}" for kind, names in promised_attributes().items())
    return "\n".join(lines) + "\n"


def _described(module, name):
    found, path = getattr(module, name), f"{module.__name__}.{name}"
    if get_args(found):
        yield f"{path} = {' | '.join(one.__name__ for one in get_args(found))}"
    elif name in _RETURNED or not callable(found):
        yield path
    elif isinstance(found, type) and issubclass(found, Exception):
        yield f"{path} < {found.__base__.__name__}"
    else:
        yield path + _signature(name, found)
        for method, function in inspect.getmembers(found, inspect.isroutine) if not is_dataclass(found) else ():
            if not method.startswith("_"):
                yield f"{path}.{method}{_signature(method, function)}"


def _signature(name, function):
    """Without annotations, which name private modules."""
    parameters = [
        one.replace(annotation=one.empty, default=... if is_dataclass(one.default) else one.default)
        for one in inspect.signature(function).parameters.values()
        if one.name != "self" and f"{name}.{one.name}" not in _PRIVATE
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...").replace("<factory>", "...")


if __name__ == "__main__":
    FILE.write_text(listing(), encoding="utf-8")
