"""The library advises a user of the command line. This says the same of the screen.

"say which with --locale" becomes "set the site's locale to say which". The first rows name a control that does the job,
and the last ones take whatever flag or command is left.
"""

import re
from functools import partial
from typing import Any

_GO_TO_PAGE = "the Page view"
_POINT = "point at a record in the Page view"

_WORDINGS = {
    # Patterns and the ontology's vocabulary.
    r"(\d% of cells) match .+?(?=; |$)": r"\1 have its pattern",
    r"the pattern .+? took too many seconds": "a pattern took too long",
    r"skos:altLabel": "synonym",
    r"an ol:(?=keyword|marker|pattern|unit|format)": "a ",
    r"\bol:(?=keyword|marker|pattern|unit|format)": "",
    r"as a term in the ontology": "as a synonym under Model",
    r"add (it|the new \w+) to the ontology, or `ontoload teach` it": f"say which column it is in {_GO_TO_PAGE}",
    # Corrections.
    r"say which with --locale": "set the site's locale to say which",
    r"pass --locale when loading": "set the site's locale",
    r"--locale (?=\0)": "",
    r"--locale": "the site's locale",
    r"add --class with one of": "choose one of",
    r"\. --class changes the class": "",
    r"(?<=\w), with --(?:field|examples)\b": "",
    r" with --examples": f" in {_GO_TO_PAGE}",
    r"give that as --table": "correct that one",
    r"add --restore": "restore it first",
    r"once --add-synonym names": "once a synonym names",
    r"; --everywhere restores it there too": "",
    r"`ontoload teach --repair`": "“Repair the wrapper” under Review",
    r"teach an example of this page": _POINT,
    r"`(?:ontoload )?teach --list` shows it, and --remove removes it": "it can be forgotten under Model, in Lessons",
    r"`(?:ontoload )?teach --list`": "Lessons, under Model,",
    r"`ontoload (?:explain|tables)`": _GO_TO_PAGE,
    # Loading.
    r"load once with --allow-withdrawal": "load it under Data and allow the withdrawal",
    r"Use --snapshot LABEL to keep both loads, or --allow-withdrawal": (
        "Name a snapshot to keep both loads, or allow the withdrawal"
    ),
    r"Use --allow-withdrawal": "Allow the withdrawal",
    r"--allow-withdrawal": "allowing the withdrawal",
    r"--snapshot": "snapshot",
    r"Run `ontoload migrate` with it": "Migrate it under Data",
    r" Add --allow-data-loss to go on\.": "",
    r"add --rename \S+?=\S+?(?=\.(?: |$))": "rename it under Model",
    r"had --set (\w+)": r"had a fixed value for \1",
    r"Give it with --set(?: \S+=VALUE)?": "Give it a fixed value when you start the workbench",
    r"--set\b": "a fixed value",
    r"`ontoload forget`(?= it\b)": "have the command line forget",
    # All others.
    r"(?:\banother )?(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?![\w-]|\.\w)": r"the start-up option “\1”",
    r"`ontoload (\w+)[^`]*`": r"the command “\1”",
}

_REWORDINGS = [(re.compile(pattern), words) for pattern, words in _WORDINGS.items()]


# What a page said, and what a user is to write in a file.
_QUOTED = re.compile(
    r"""(?<!\w)'(?:[^'\\]|\\.)*'(?!\w) | (?<!\w)"(?:[^"\\]|\\.)*"(?!\w) | “[^”]*”
    | (?<!\S)`(?!ontoload\s|teach\s)[^`]*` | \0""",
    re.VERBOSE,
)
_IRI = re.compile(r"<((?:https?|urn|file|tag):[^\s<>]*?([^\s<>#/:]+))>")
# The keys of an answer under which messages stand, and those whose own keys are names from the user's schema.
_MESSAGES = {"error", "failure", "reason", "message", "news", "notes", "problems", "doubts", "fix", "nearest"}
_BY_NAME = {"gives", "values", "before", "after", "attributes", "classes", "labels"}


def in_screen_words(text: str) -> str:
    """A message of the library with no flag, command, IRI or regular expression. What it quotes is left as it is."""
    quoted: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        quoted.append(found[0])
        return f"\0{len(quoted) - 1}\0"

    text = _with_local_names(_QUOTED.sub(set_aside, text))
    for pattern, words in _REWORDINGS:
        text = pattern.sub(partial(_reworded, words), text)
    return re.sub(r"\0(\d+)\0", lambda found: quoted[int(found[1])], text)


def worded(answer: Any, is_message: bool = False) -> Any:
    """An answer to the browser, with every message in the screen's words."""
    if isinstance(answer, dict):
        return {key: one if key in _BY_NAME else worded(one, key in _MESSAGES) for key, one in answer.items()}
    if isinstance(answer, list | tuple):
        return [worded(one, is_message) for one in answer]
    return in_screen_words(answer) if is_message and isinstance(answer, str) else answer


def _reworded(words: str, found: re.Match[str]) -> str:
    text = found.expand(words)
    starts_sentence = found.string.endswith(". ", 0, found.start())
    return text[:1].upper() + text[1:] if starts_sentence else text


def _with_local_names(text: str) -> str:
    """IRIs stay where nothing else tells two concepts apart."""
    names = dict(_IRI.findall(text))
    return _IRI.sub(r"\2", text) if len(set(names.values())) == len(names) else text
