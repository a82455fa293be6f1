import csv
import io
import json
from datetime import date, timedelta
from decimal import Decimal

import pytest

from loader.export import printable, write_rows


def show(format, columns, *rows):
    out = io.StringIO()
    write_rows(columns, iter(rows), format, out)
    return out.getvalue()


def test_a_table_is_aligned_by_what_the_terminal_shows():
    assert show("table", ["name", "n"], ("東京", Decimal("1.50")), ("e\u0301", None), ("a\nb", 12)).splitlines() == [
        "name     n",
        "----  ----",
        "東京  1.50",
        "e\u0301     NULL",
        "a\\nb    12",
    ]


def test_a_long_table_has_every_row_and_one_header():
    found = show("table", ["n"], *((number,) for number in range(25_000))).split()
    assert found == ["n", "----", *map(str, range(25_000))]


def test_json_takes_any_sql_value_and_repeated_names():
    row = (Decimal("0.10000000000000000001"), date(2020, 1, 2), b"\0\xff", {"k": [1, None]}, None, float("nan"), True)
    assert json.loads(show("json", ["a", "a", "a_2", "j", "n", "f", "b"], row, row), parse_float=Decimal) == 2 * [
        {"a": row[0], "a_3": "2020-01-02", "a_2": "\\x00ff", "j": row[3], "n": None, "f": "nan", "b": True}
    ]


def test_no_rows():
    assert [show(format, ["a"]) for format in ("table", "csv", "json")] == ["a\n-\n", "a\n", "[]\n"]


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((text, "'" + text) for text in ("=1+1", "+1", "-1+1", "@A1", "  =1", "\u200b\u3000＝1", "＠A1", "－A1")),
        *((value, str(value)) for value in (-1, -1e-30, Decimal("-1.50"), "-1.5", "a=b", timedelta(hours=1))),
        ("a;=1", "a;'=1"),
        ("\r=1", "\\r=1"),
        ([1, "x"], '[1, "x"]'),
        (None, ""),
    ],
)
def test_csv_holds_no_formula(value, cell):
    assert list(csv.reader(io.StringIO(show("csv", ["=a"], (value,))))) == [["'=a"], [cell]]


def test_printable_shows_what_a_terminal_would_obey():
    assert printable("\x1b[2Ja\r\n\x9b\u202e\udc80") == "\\x1b[2Ja\\r\\n\\x9b\\u202e\\udc80"
    assert printable("São\xa0Paulo 東京 👩\u200d🚀") == "São\xa0Paulo 東京 👩\u200d🚀"
