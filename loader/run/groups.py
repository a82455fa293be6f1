"""Which pages are judged together."""

import os
from typing import Literal, NamedTuple

from loader.run.memory import is_named_by_content
from loader.run.visits import Route


class Group(NamedTuple):
    kind: Literal["list", "details", "archive", "host", "folder"]
    name: str  # for the first three, the origin


def group_of(route: Route, name: str, origin: str | None, *, following: bool) -> Group | None:
    if route.source is None or is_named_by_content(name):
        return None
    if origin and not route.depth:
        return Group("archive", origin)
    if "://" not in name:
        return Group("folder", name.rpartition(os.sep)[0])
    if following:
        return Group("details" if route.referrer else "list", origin or name)
    return Group("host", name.split("/")[2])
