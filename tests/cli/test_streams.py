"""The command as a process, with its streams on pipes, a terminal and a full device."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.commands import ENVIRONMENT, MODEL, finish, ontoload, save, start, table


@pytest.fixture
def nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def test_pipes_are_utf_8_whatever_the_locale():
    ascii_only = ENVIRONMENT | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    process = start("extract", "-", *MODEL, stdin=subprocess.PIPE, env=ascii_only)
    assert [line["values"]["name"] for line in finish(process, table("Café|1", "绳子|2")).lines] == ["Café", "绳子"]


def test_names_with_accents_are_found_whatever_the_locale_and_their_spelling():
    save("año.html", table("Rope|1", "Hook|2"))
    save("list.txt", "an\N{COMBINING TILDE}o.html")
    ascii_only = ENVIRONMENT | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = finish(start("extract", "--from-list", "list.txt", "--set", "shop=Peña", *MODEL, env=ascii_only))
    assert [line["values"]["shop"] for line in ran.lines] == ["Peña"] * 2


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_output_quietly(nobody_reads):
    save("a.html", table(*(f"Item {number}|1" for number in range(500))))
    assert finish(start("extract", "a.html", *MODEL, stdout=nobody_reads)) == (0, None, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_load_that_nobody_listens_to_goes_on_and_keeps_its_exit_code(nobody_reads):
    save("b.html", table("Rope|1", "Hook|2"))
    assert finish(start("load", "a.html", "b.html", *MODEL, stdout=nobody_reads, stderr=nobody_reads)).code == 1
    assert len(ontoload("query", "select * from products", "--format", "json").json) == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_output_to_a_full_disk_is_an_error():
    with Path("/dev/full").open("w") as full:
        ran = finish(start("tables", save("a.html", table("Rope|1", "Hook|2")), stdout=full))
    assert (ran.code, ran.err) == (1, "error: the output cannot be written: No space left on device\n")


def test_a_terminal_gets_a_bar_and_the_results_stay_clean():
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    sources = save("a.html", table("Rope|1", "Hook|2")), "[red]missing.html"
    process = start("load", *sources, *MODEL, "--json", stderr=terminal, env=ENVIRONMENT | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as output:  # Linux ends a terminal with an error
        while more := output.read(4096):
            shown += more
    assert finish(process).json["sources"]["seen"] == 2
    assert b"2/2" in shown
    assert b"error: [red]missing.html: " in shown
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")  # the cursor is back
