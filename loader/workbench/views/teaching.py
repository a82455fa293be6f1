"""Point and teach, and what unsaved lessons do to the other pages."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal
from loader.workbench.shown import page_as_shown
from loader.workbench.steps import Step
from loader.workbench.views.texts import text_of

_CODE = re.compile(r"(?=.*\d)[\w.-]{4,20}").fullmatch
_MOST_HIDDEN = 40
_MOST_COMPARED = 50  # pages
_MOST_SHOWN = 200  # records that differ


def pointing(bench: Bench, page: str) -> dict[str, Any]:
    """What can be said of a value, and the examples that the last step taught of this page."""
    fetched, view = bench.view(page)
    step = _own_step(bench, fetched)
    return {
        "classes": {name: [one._asdict() for one in view.pointable(name)] for name in bench.changes.model().entities},
        "examples": [{"class": one.name, "values": one.values} for one in step.examples] if step else [],
        "outcome": outcome(bench, bench.changes.now.taught) if step else None,
    }


def example(bench: Bench, page: str, table: str, record: int) -> dict[str, Any]:
    return {"values": bench.view(page)[1].example(table, record)}


def hidden(bench: Bench, page: str, name: str, search: str = "") -> dict[str, Any]:
    """Those that are named like an attribute of the class come first, and then codes and figures."""
    view = bench.view(page)[1]
    attributes = {one.name.casefold() for one in view.pointable(name)}
    found = [one for one in view.hidden_values() if search.casefold() in f"{one.name} {one.text}".casefold()]
    found.sort(key=lambda one: (attributes.isdisjoint(re.split(r"[\W_]", one.name.casefold())), not _CODE(one.text)))
    return {"values": [one._asdict() for one in found[:_MOST_HIDDEN]], "more": max(0, len(found) - _MOST_HIDDEN)}


def teach(bench: Bench, revision: int, page: str, digest: str, examples: list[Any]) -> dict[str, Any]:
    """All of a page's examples are one step, which each further click replaces."""
    fetched = page_as_shown(bench, page, digest)
    try:
        taught = tuple(tools.Example(one["class"], fetched.html, one["values"]) for one in examples)
    except (KeyError, TypeError):
        raise Refusal("an example has a class and values") from None
    if not taught:
        raise Refusal("point at a value first")
    classes = " and ".join(dict.fromkeys(one.name for one in taught))
    count = "1 example" if len(taught) == 1 else f"{len(taught)} examples"
    step = Step(f"Teach {classes} by {count} on {_short_name(bench, fetched)}", page=fetched, examples=taught)
    return outcome(bench, bench.changes.apply(step, revision, in_place_of_last=bool(_own_step(bench, fetched))))


def wrapper(bench: Bench, name: str) -> dict[str, Any]:
    return {"text": tools.Repository(bench.changes.now.rules).wrapper_text(name)}


def edit_wrapper(bench: Bench, revision: int, name: str, text: str) -> dict[str, Any]:
    if text == wrapper(bench, name)["text"]:
        return {"effect": "known", "notes": ["Nothing changed: the wrapper reads so already."]}
    try:
        bench.changes.apply(Step(f"Edit the wrapper {name}", wrapper=(name, text)), revision)
    except loader.RuleError as error:  # its file is only a scratch copy
        line = f"line {error.line}: " if error.line else ""
        raise Refusal(line + error.message.partition("; mend the file")[0]) from None
    return {}


def effects(bench: Bench) -> dict[str, Any]:
    """On the open pages that no unsaved lesson was taught on."""
    stages = bench.changes.lessons()
    before, after = (stage.model for stage in stages) if stages else (None, None)
    taught_on = {step.page.name for step in bench.changes.steps[-1:] if step.page}
    others = [one.name for one in bench.pages.entries() if one.name not in taught_on] if before and after else []
    found: list[tuple[tools.Page, tools.Difference]] = []
    compared, revision = 0, bench.changes.revision
    for name in others[:_MOST_COMPARED]:
        if not (before and after) or bench.changes.revision != revision:
            break
        with suppress(loader.OntoloadError):  # one that cannot be read counts as not compared
            page = bench.pages.read(name)
            found += [(page, one) for one in tools.compare(page.html, before, after, options=page.options)]
            compared += 1
    return {
        "compared": compared,
        "left_out": len(others) - compared,
        "pages": len({page.name for page, _ in found}),
        "counts": Counter(one.change for _, one in found),
        # What is lost matters most.
        "rows": [
            _row(bench, *pair) for pair in sorted(found, key=lambda pair: pair[1].change, reverse=True)[:_MOST_SHOWN]
        ],
    }


def outcome(bench: Bench, taught: tools.Taught | None) -> dict[str, Any]:
    """What the library said of a lesson."""
    if taught is None:
        return {}
    shown = bench.project.shown
    return {
        "effect": taught.effect,
        "notes": [shown(note) for note in taught.notes if not note.startswith(("+", "-", " ", "wrappers/"))],
        "problems": [shown(problem.message) for problem in taught.problems],
    }


def _own_step(bench: Bench, page: tools.Page) -> Step | None:
    last = bench.changes.steps[-1:]
    return next((step for step in last if step.examples and step.page and step.page.html == page.html), None)


def _short_name(bench: Bench, page: tools.Page) -> str:
    return bench.project.shown(page.html.name)


def _row(bench: Bench, page: tools.Page, difference: tools.Difference) -> dict[str, Any]:
    before, after = difference.before, difference.after
    names = list(dict.fromkeys([*before, *after]))
    values = [
        {"name": name, "before": _text(before.get(name)), "after": _text(after.get(name))}
        for place, name in enumerate(names)
        if place == 0 or before.get(name) != after.get(name)
    ]
    place = {"page": page.name, "shown": _short_name(bench, page), "table": difference.table}
    return {"change": difference.change, "class": difference.entity, "values": values, **place}


def _text(value: object) -> str | None:
    if isinstance(value, tuple | list | frozenset):
        return ", ".join(map(text_of, value))
    return None if value is None else text_of(value)
