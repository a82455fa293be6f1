"""Work for worker processes that goes wrong on demand."""

import os
import re
import time
from pathlib import Path


def obey(order):
    """`order` is what to do, and a file that counts the tries. "once" goes well at the second."""
    what, counter = order
    with Path(counter).open("a") as tries:
        tries.write("x")
    if not (what.endswith("once") and Path(counter).read_text() == "xx"):
        if what.startswith("crash"):
            os._exit(1)
        if what.startswith("hang"):
            re.match("(a*)*b", "a" * 100)
        if what == "print":
            print("noise", flush=True)
    return what


def wait_for_file(order):
    """Makes one file, or waits until it is there."""
    what, path = order
    if what == "make":
        Path(path).touch()
    while what == "wait" and not Path(path).exists():
        time.sleep(0.01)
    return what


def process_id(_):
    return os.getpid()


class Unloadable:
    def __reduce__(self):
        return int, ("no number",)
