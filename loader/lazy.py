"""Public names that are imported at first use, so that `ontoload --help` and worker processes start quickly."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module

from loader.collector import collector_paused


def lazy_names(package: str, homes: Mapping[str, str]) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. `homes` has, for each module of `loader`, the names to take from it."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}

    def find(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        with collector_paused():
            found = getattr(import_module(f"loader.{home_of[name]}"), name)
        setattr(sys.modules[package], name, found)
        return found

    return find, lambda: list(sys.modules[package].__all__)
