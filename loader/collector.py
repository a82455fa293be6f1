"""Pausing Python's search for reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A page or a batch makes millions of small objects. Searching them again and again takes a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process that is ours. Its old objects are the model and caches, and a search of them all finds little."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 50)
