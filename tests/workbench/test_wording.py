"""The library's messages, in the screen's words."""

import ast
import re
from pathlib import Path

import pytest

import loader
from loader.workbench.views.wording import in_screen_words, worded
from tests.commands import save, table

FLAG = re.compile(r"(?<![^\s(])--[a-z]|`ontoload ")


def messages():
    """Each text outside the command line's own package that names a flag or a command. X stands for its parts."""
    root = Path(loader.__file__).parent
    for path in (one for one in root.rglob("*.py") if one.parent.name != "cli" and one.name != "wording.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
        for node in (one for one in nodes if one not in docstrings and one not in parts):
            if isinstance(node, ast.JoinedStr | ast.Constant):
                text = "".join(
                    str(getattr(one, "value", "")) if isinstance(one, ast.Constant) else "X"
                    for one in getattr(node, "values", [node])
                )
                if FLAG.search(text) and " " in text:
                    yield text


def test_no_message_of_the_library_keeps_a_flag_or_a_command():
    said = [in_screen_words(text) for text in messages()]
    assert len(said) > 100
    assert [text for text in said if FLAG.search(re.sub(r"`//[^`]*`", "", text))] == []
    assert [in_screen_words(text) for text in said] == said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("it may be 1.2 or 1200; say which with --locale", "it may be 1.2 or 1200; set the site's locale to say which"),
        ("add that as a skos:altLabel of <https://example.org/courts#docket>.", "add that as a synonym of docket."),
        (
            r"since 80% of cells match [A-Z]{2}'\d+'; a synonym helps",
            "since 80% of cells have its pattern; a synonym helps",
        ),
        ("It is lost. `ontoload explain` shows how it reads now.", "It is lost. The Page view shows how it reads now."),
        ("it is too large; raise it with --max-size", "it is too large; raise it with the start-up option “max-size”"),
    ],
)
def test_advice_names_the_screen(text, words):
    assert in_screen_words(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "the site's column '--locale <urn:a#b>' and “--set” fill nothing \0 1\0",
        "a--b.html and --old.html: it is empty",
        "it may be <urn:a#name> or <urn:b#name>; end the line with `// concept: <urn:a#name>`",
    ],
)
def test_what_a_page_said_or_a_file_needs_is_left_alone(text):
    assert in_screen_words(text) == text


def test_a_value_is_no_message_whatever_its_attribute_is_called():
    answer = {"rows": [["--set"]], "gives": {"reason": "--set"}}
    assert worded(answer | {"notes": ["--set"]}) == answer | {"notes": ["a fixed value"]}


def test_errors_and_reasons_of_every_view_pass_through(start):
    bench = start(
        save(
            "a.html",
            table("4|3", "5|1", header="Price|Stock")
            .replace("<th>P", "<th>Art.<th>P")
            .replace("<tr><td>", "<tr><td>Lamp<td>"),
        )
    )
    (page,) = bench.pages
    assert bench.ask("page", page=page)["tables"][0]["reason"].endswith("add that as a synonym of name.")
    digest = bench.ask("page", page=page)["digest"]
    said = {"revision": bench.ask("state")["revision"], "page": page, "digest": digest}
    refused = bench.post("change", changes=[{"type": "LocaleIs", "locale": "nowhere"}], **said)
    assert refused.json()["error"].startswith("'nowhere' is not a known locale")
