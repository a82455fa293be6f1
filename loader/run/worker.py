"""A worker process's own side. It is sent its work, then chunks of tasks, and answers each task as it ends."""

import gc
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from loader.collector import collect_seldom
from loader.errors import OntoloadError, SourceError

Task = TypeVar("Task")
Result = TypeVar("Result")

GREETING = b"ontoload worker\n"
_NUMBER = 8  # bytes
_parent: list[IO[bytes]] = []  # in a worker, the pipe that it answers on


def send(pipe: IO[bytes], *frames: bytes) -> None:
    """One message. With no frame, it says only that all is well."""
    pipe.write(b"".join(size.to_bytes(_NUMBER) for size in (len(frames), *map(len, frames))))
    pipe.writelines(frames)
    pipe.flush()


def receive(pipe: IO[bytes]) -> list[bytes]:
    def read(size: int) -> bytes:
        if len(data := pipe.read(size)) < size:
            raise EOFError
        return data

    sizes = [int.from_bytes(read(_NUMBER)) for _ in range(int.from_bytes(read(_NUMBER)))]
    return list(map(read, sizes))


def guarded(work: Callable[[Task], Result], task: Task) -> Result | SourceError:
    """No page may cost the run its other pages."""
    try:
        return work(task)
    except OntoloadError as error:
        return SourceError(error.message)
    except MemoryError:
        return SourceError("there is not enough memory to read it")
    except Exception as error:
        return SourceError(f"a fault in ontoload stopped it being read; please report it ({error!r})")


def heartbeat() -> None:
    """Start the time limit anew, as after each page of an archive."""
    for pipe in _parent:
        send(pipe)


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    _parent.append(answers)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a stray print must not pass for an answer
    messages: SimpleQueue[list[bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(messages,), daemon=True).start()
    try:
        gc.disable()
        with suppress(Exception):  # the work imports it too, and its fault is reported
            import_module("loader.reading")  # while the parent may still be opening the database
        answers.write(GREETING)
        answers.flush()
        work = _adopt(messages, answers)
        while work:
            for task in messages.get():
                answer = guarded(partial(_answer, work), task)
                send(answers, answer if isinstance(answer, bytes) else pickle.dumps(answer))
    finally:
        os._exit(1)


def _listen(messages: "SimpleQueue[list[bytes]]") -> None:
    """The pipe closes when the parent ends, however it ends."""
    try:
        while True:
            messages.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _adopt(messages: "SimpleQueue[list[bytes]]", answers: IO[bytes]) -> Callable[[Any], Any] | None:
    """Answers with what went wrong, if anything."""
    try:
        work: Callable[[Any], Any] = pickle.loads(messages.get()[0])
    except Exception as error:
        send(answers, ascii(error).encode())
        return None
    gc.freeze()  # the model lasts as long as the process, and need not be searched for cycles
    collect_seldom()
    gc.enable()
    send(answers)
    return work


def _answer(work: Callable[[Any], Any], task: bytes) -> bytes:
    return pickle.dumps(work(pickle.loads(task)), pickle.HIGHEST_PROTOCOL)
