"""Defaults for the options, from `ontoload.toml` in the working folder."""

import argparse
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from loader.cli.arguments import COMMANDS, LESSONS, command_parser
from loader.errors import UsageError

FILE = "ontoload.toml"
ADDED_UP = ("set", "header", "limit")  # to those of the command line


def read_defaults(command: str) -> dict[str, Any]:
    """Top-level keys serve every command that has the option; a table named for a command serves that one."""
    if not Path(FILE).is_file():
        return {}
    import tomllib

    from loader.textfile import read_text, toml_fault

    text = read_text(Path(FILE), UsageError)
    try:
        settings = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(toml_fault(text, error), FILE) from None
    options = {name: _options_of(name) for name in COMMANDS}
    sections = {name: settings.pop(name) for name in COMMANDS if isinstance(settings.get(name), dict)}
    _check_names(settings, {option for known in options.values() for option in known})
    for name, section in sections.items():
        _check_names(section, set(options[name]))
    ours = options[command]
    chosen = {_name(key): value for key, value in (*settings.items(), *sections.get(command, {}).items())}
    # `extract` and `query` have formats of their own, so a shared one serves whichever has it.
    if (
        "format" in ours
        and "format" not in sections.get(command, {})
        and _is_others_format(chosen.get("format"), command, options)
    ):
        del chosen["format"]
    return {ours[key].dest: _typed(key, value, ours[key]) for key, value in chosen.items() if key in ours}


def _options_of(command: str) -> dict[str, argparse.Action]:
    """Less the corrections of `teach`, which are no defaults: each run would teach them again."""
    parser = command_parser(command)
    lessons = {action for group in parser._action_groups if group.title in LESSONS for action in group._group_actions}
    actions = (one for one in parser._actions if one.option_strings and one.dest != "help" and one not in lessons)
    return {_name(action.dest): action for action in actions}


def _name(key: str) -> str:
    return key.lower().replace("_", "-")


def _check_names(settings: dict[str, Any], known: set[str]) -> None:
    for key in settings:
        if _name(key) in ("source", "sources"):
            raise UsageError("it takes no sources; put them in a file, one a line, and name that as from-list", FILE)
        if _name(key) not in known:
            near = get_close_matches(_name(key), known, 1)
            raise UsageError(f"there is no option {key!r}" + (f"; did you mean {near[0]!r}?" if near else ""), FILE)


def _is_others_format(value: object, command: str, options: dict[str, dict[str, argparse.Action]]) -> bool:
    takers = [name for name, known in options.items() if "format" in known and value in (known["format"].choices or ())]
    return bool(takers) and command not in takers


def _entries(table: dict[str, Any]) -> Iterator[tuple[list[str], Any]]:
    """Each value with the keys that lead to it. TOML takes a host's or a struct's dots for tables."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from (([name, *path], one) for path, one in _entries(value))
        else:
            yield [name], value


def _pair(key: str, path: list[str], value: Any) -> str:
    """An entry of a table, as the command line would give it."""
    name = ".".join(path)
    texts = [_text(f"{key}.{name}", one) for one in (value if isinstance(value, list) else [value])]
    if key == "header":
        return f"{'.'.join(path[:-1])} {path[-1]}: {('; ' if path[-1].lower() == 'cookie' else ', ').join(texts)}"
    if value == "":
        raise UsageError(f"{key}.{name} is empty; give it a value, or remove it", FILE)
    return f"{name}={json.dumps(texts, ensure_ascii=False) if isinstance(value, list) else texts[0]}"


def _text(key: str, value: Any) -> str:
    if isinstance(value, list | dict):
        raise UsageError(f"the members of {key} must be texts or numbers", FILE)
    # A value is read as a page's are, where 1.250 may be over a thousand.
    if isinstance(value, Decimal) and key.startswith("set.") and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", str(value)):
        raise UsageError(
            f"{key} = {value} reads two ways; write {value}0, or put it in quotes to follow --locale", FILE
        )
    return str(value).lower() if isinstance(value, bool) else str(value)


def _typed(key: str, value: Any, action: argparse.Action) -> Any:
    if value == "":
        raise UsageError(f"{key} is empty; give it a value, or remove it", FILE)
    if isinstance(action, argparse._AppendAction):
        if isinstance(value, dict) and key in ADDED_UP:
            return [_pair(key, path, one) for path, one in _entries(value)]
        return [_text(key, one) for one in (value if isinstance(value, list) else [value])]
    if isinstance(value, Decimal) and action.type is not None:
        value = float(value)
    if action.nargs == 0:
        expected, fits = "true or false", isinstance(value, bool)
    elif action.choices:
        expected, fits = " or ".join(action.choices), value in action.choices
    elif action.type is not None:
        whole = action.type is int
        expected, fits = "a whole number" if whole else "a number", type(value) in ((int,) if whole else (int, float))
    else:
        expected, fits, value = "a string", not isinstance(value, list | dict | bool), str(value)
    if not fits:
        is_quoted = isinstance(value, str) and not action.choices and expected != "a string"
        raise UsageError(f"{key} must be {expected}{', with no quotes' * is_quoted}", FILE)
    return value
