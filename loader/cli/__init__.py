"""The `ontoload` command."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from loader.cli.arguments import command_parser, main_parser
from loader.cli.settings import ADDED_UP, read_defaults
from loader.cli.streams import discard, prepare
from loader.collector import collect_seldom, collector_paused
from loader.errors import OntoloadError

FAILED_SOURCES, NOTHING_RAN, INTERRUPTED = 1, 2, 130
_OWN_MODULE = ("teach", "workbench")


def main(arguments: Sequence[str] | None = None) -> int:
    prepare()
    if arguments is None:  # the process is ours, and a last search for cycles would only delay its end
        atexit.register(gc.freeze)
        collect_seldom()
    code = 0
    try:
        code = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except OntoloadError as error:
        return _fail(str(error), NOTHING_RAN)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        discard(sys.stdout)
    except OSError as error:
        if error.filename:
            return _fail(f"{error.filename}: {error.strerror}", NOTHING_RAN)
        discard(sys.stdout)
        return _fail(f"the output cannot be written: {error.strerror or error}", FAILED_SOURCES)
    except UnicodeEncodeError as error:
        return _fail(f"this locale cannot spell {error.object[:200]!r}; set PYTHONUTF8=1", NOTHING_RAN)
    except Exception as error:
        return _fail(f"a fault in ontoload; please report it ({error!r})", NOTHING_RAN)
    return code


def _run(arguments: list[str]) -> int:
    if not arguments:
        main_parser().print_help(sys.stderr)
        return NOTHING_RAN
    command = main_parser().parse_args(arguments[:1]).command
    parser = command_parser(command)
    defaults = {} if {"-h", "--help"} & set(arguments) else read_defaults(command)
    lists = {name: defaults.pop(name) for name, value in list(defaults.items()) if isinstance(value, list)}
    usual_list = defaults.pop("from_list", None)
    parser.set_defaults(**defaults)
    given = parser.parse_intermixed_args(arguments[1:])
    if usual_list and not (given.sources or given.from_list):
        given.from_list = usual_list
    for name, default in lists.items():
        # Values and headers add up, the command line's last; any other list replaces the file's.
        typed = getattr(given, name) or []
        setattr(given, name, default + typed if name in ADDED_UP else typed or default)
    with collector_paused():
        module = import_module(f"loader.cli.{command if command in _OWN_MODULE else 'commands'}")
    from loader.cli.inputs import limits_of
    from loader.limits import reading_ontologies_under

    with reading_ontologies_under(limits_of(given)):
        code: int = getattr(module, command)(given)
    return code


def _fail(message: str, code: int) -> int:
    from loader.cli.console import say

    say(f"error: {message}")
    return code
