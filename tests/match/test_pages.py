"""Each case in tests/match/pages is a page and the records that a person reads from it, under both parsers.

`show` names the attributes to compare; a row of `rows` has their values joined by " | ", with "-" for none.
`rejects` lists the codes of the rejects, and `warnings` those of the warnings; both are none unless given.
"""

import tomllib
from decimal import Decimal
from functools import cached_property
from pathlib import Path

import pytest

from loader import Html, Options
from loader.analysis import analyse
from loader.build.builder import Builder
from loader.export import as_dict
from loader.page import page
from loader.page.reader import LineReader
from tests import pages


class Case(dict):
    @cached_property
    def extraction(self):
        """Its usual reading, with which several tests compare theirs."""
        return self.read()

    def read(self, html=None, **options):
        return pages.read(self["model"], html or self["html"], **self.get("options", {}), **options)

    def lines(self, extraction):
        return [as_dict("", found, pages.model(self["model"])) for found in extraction.objects]


CASES = [
    pytest.param(Case(case), id=f"{file.stem}/{name}")
    for file in sorted((Path(__file__).parent / "pages").glob("*.toml"))
    for name, case in tomllib.loads(file.read_text(encoding="utf-8")).items()
]


def shown(line, path):
    value = line if path in ("class", "table") else line["values"]
    for name in path.split("."):
        value = [one.get(name) for one in value] if isinstance(value, list) else (value or {}).get(name)
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, Decimal | float):
        return f"{Decimal(str(value)).normalize():f}"
    return "-" if value is None else str(value)


@pytest.mark.parametrize("parser", ["lexbor", "html5lib"])
@pytest.mark.parametrize("case", CASES)
def test_page(case, parser):
    extraction = case.extraction if parser == Options().parser else case.read(parser=parser)
    lines = case.lines(extraction)
    paths = case.get("show", "class").split()
    assert [" | ".join(shown(line, path) for path in paths) for line in lines] == case["rows"]
    assert [reject.code for reject in extraction.rejects] == case.get("rejects", [])
    assert [notice.code for notice in extraction.notices] == case.get("warnings", [])
    assert extraction.tally.rows_loaded == len(lines)


@pytest.mark.parametrize("case", CASES)
def test_short_cuts_change_no_object(case, monkeypatch):
    quick, options = case.extraction, Options(**case.get("options", {}))
    monkeypatch.setattr(page, "_MOST_WINDOWS", 0)
    monkeypatch.setattr(Builder, "_short_cut", lambda *_: None)
    monkeypatch.setattr(LineReader, "plain_text", lambda *_: "")
    slow = analyse(Html(case["html"], source="page.html"), pages.model(case["model"]), options, prefiltered=False)
    assert (slow.extraction.objects, slow.extraction.rejects) == (quick.objects, quick.rejects)


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["Pérez, Juan; Lind, Ada", "Chen, Bo"], [["Pérez, Juan", "Lind, Ada"], ["Chen, Bo"]]),
        (["Lind, A. B., Chen, B., & Dunn, C."], [["Lind, A. B.", "Chen, B.", "Dunn, C."]]),
        (["Smith, John", "García López, Ana"], [["Smith, John"], ["García López, Ana"]]),
        (["Ada Lind, Bo Chen", "Cy Dunn, Li Wei"], [["Ada Lind", "Bo Chen"], ["Cy Dunn", "Li Wei"]]),
        (["Lind, A., PhD, Bo Chen"], [["Lind, A., PhD", "Bo Chen"]]),
        (["Lind, A. and Chen, B."], [["Lind, A.", "Chen, B."]]),
        (["Ada Lind, Bo Chen; Cy Dunn"], [["Ada Lind", "Bo Chen", "Cy Dunn"]]),
    ],
)
def test_a_comma_inside_a_name_parts_nothing(cells, names):
    rows = "".join(f"<tr><td>Part {number}<td>{cell}" for number, cell in enumerate(cells))
    found = pages.values("talks", f"<table><tr><th>Talk<th>Speakers{rows}</table>")
    assert [[speaker["name"] for speaker in talk["speakers"]] for talk in found] == names
