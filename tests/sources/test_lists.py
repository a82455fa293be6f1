import io
import sys
from pathlib import Path

import pytest

from loader.errors import UsageError
from loader.sources import Source, read_list

URL = "https://shop.test/a?x=1,2#top"


def test_a_plain_list(here):
    text = f'# source, daily\r\n\r\n {URL}  # the shop\r\nsub\\a #2.html\r\n"b, c.html"\r\n-\r\n'
    locations = [source.location for source in read_list(here("lists/l.txt", text))]
    assert locations == [URL, str(Path("lists/sub/a #2.html")), str(Path("lists/b, c.html")), "-"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'source,locale,priority,bank\na.html,es,2,"Nación, SA"\nb.html,,,\n',
        "sep=;\r\nSource;LOCALE;Priority;bank;\r\na.html;es;2,0;Nación, SA;\r\n;;;;\r\nb.html\r\n",
        "Our banks\t\t\n\nbank\tsource \tlocale\tpriority\nNación, SA\ta.html\tes\t2\n# off\n\tb.html\n",
        '```csv\nsource,locale,priority,bank\na.html,es,2,"Nación, SA"\nb.html\n```\n',
        'Source,,,\nExported,01/02/2026,,\n\nsource,locale,priority,bank\na.html,es,2,"Nación, SA"\nb.html',
        "Source;https://bank.test/all\nbank;source;locale;priority;# why\nNación, SA;a.html;es;2;\n;b.html;;;Source",
        'Banks of shop.test,,\n"source", "locale", priority, bank\n a.html , es, +2, "Nación, SA" \n\nb.html',
    ],
)
def test_csv_as_spreadsheets_save_it(here, text, encoding):
    assert read_list(here("L.CSV", text.encode(encoding))) == [
        Source("a.html", locale="es", priority=2, values={"bank": "Nación, SA"}),
        Source("b.html"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("source,priority\n\na.html,high\n", 3, "whole number"),
        ("source;priority\na.html;1.000\n", 2, "whole number"),
        ('source,bank\na.html,"two\nlines"\n,x\n', 4, "no source"),
        ("source,bank\na.html,x,y\n", 2, "column 3 has a value but no header"),
        ("title\nsource,Bank,bank\n", 2, "two columns"),
        ('source,bank\na.html,"open\nb.html,x\n', 2, "quotes"),
        ("url,locale\na.html,es\n", 1, "`source`"),
        ("a.html\tes\n", 1, "`source`"),
        ("# nothing\n", None, "names no source"),
        ("<!DOCTYPE html>\n<p>", None, "a page, not a list"),
        ("PK\x03\x04", None, "binary"),
    ],
)
def test_faults_name_the_line(here, text, line, message):
    with pytest.raises(UsageError, match=message) as caught:
        read_list(here("l.csv", text))
    assert (caught.value.file, caught.value.line) == ("l.csv", line)


def test_a_plain_list_under_the_title_source(here):
    assert read_list(here("l.txt", f"Source\n{URL}  # the shop\n")) == [Source(URL)]


def test_a_piped_list(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("é.html\r\n".encode("utf-16"))))
    assert read_list("-") == [Source("é.html")]
