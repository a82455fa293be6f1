import pickle
from contextvars import copy_context

import pytest

from loader.limits import Limits
from loader.values import FORMATS, Kind, PatternTimeout, Setting, ValueType, column_reader, compile_pattern, patterns

# For each format, what has its shape and what has not.
SHAPES = {
    "ProperName": (
        "El Faro | CRICIÚMA | Vozes do Rio | Hotel 4 Estaciones | "
        "Jeanne d'Arc | O'Neil & Sons, Inc. | 北京饭店 | iPhone 15",
        "Novo CD da banda, com doze faixas | rope | 1234 | R$ 20.90 | March 5, 2027 | a@example.com | 300元 | Casa de",
    ),
    "Text": ("Novo CD da banda, com doze faixas | 一部关于河流的小说", "Rope | R$ 20.90 | (48) 3461-0100"),
    "Money": (
        "R$ 20.90 | 15,00 | $5 | 300元 | 4,975 USD | (1,200.50) | £3m",
        "15 | 2027 | 1.5 | 4.50 kg | 12.50% | 3.4.27",
    ),
    "Percent": ("12% | -0,5 %", "12 | 100% cotton"),
    "Date": ("9 March 2015 | 03/04/2027 | 2027年3月5日", "March 2027 | 20270305 | 8:30 | 88815-200"),
    "Time": ("8h30 | 15:00:00 | 2:30pm", "4.50 | 8 | 28:16 | 2027-03-05"),
    "Phone": (
        "907/279-7311 | (0xx92) 555-0100 | +598 4248 1120 | 010-12345678 | (818) 844-8882 ext. 12 | 1-800-555-0100 | "
        "555.123.4567 | 01 42 68 53 00 | +49 (0)30 123456-78 | 13812345678 | "
        "(11) 98765-4321 | 98765-4321 | 248-11-20 | "
        "+14155550100 | 3461-0100 | (48) 3461-0100/0101 | 030 / 123456 | 612 345 678 | 4248 1120 | 01.42.68.53.00",
        "2027-03-05 | 05.03.2027 | 2015 | 2009-2010 | 2009–2010 | "
        "2014 2015 | 88815-200 | 1234567 | 1.234.567 | 1 000 000 | "
        "12345.678 | 78.111.98.115 | 390.533.447-05 | 11.222.333/0001-81 | "
        "978-0-306-40615-7 | +1.234.567 | 1000-2000 | "
        "02134-1234 | 1999/2000 | 1990–91 1991–92 | 11/13/15 - 11/13/15 | 1.490 - 1.492",
    ),
    "Email": ("a.b+c@example.com.br | JOÃO@EXAMPLE.COM", "a@b | @example.com | write to a@example.com"),
    "Url": (
        "https://example.com/a?b=1 | www.example.com.uy | example.org/a | WWW.EXAMPLE.COM | example.de",
        "a@example.com | photo.jpg | 4.50 | S.A. | see www.example.com",
    ),
    "CEP": ("88815-200 | 88.815-200 | CEP 88815-200", "88815200 | 3461-0100"),
    "CNPJ": ("11.222.333/0001-81 | 11222333000181 | 11.222.333/0001-82 | 12.ABC.345/01DE-35", "11222333000182 | 123"),
    "CPF": ("390.533.447-05 | 39053344705", "39053344706 | 88815-200"),
    "PIS": ("120.56412.54-5 | 12056412545", "12056412546"),
    "ISBN": ("978-0-306-40615-7 | 9780306406157 | 080442957X | ISBN-10: 0-306-40615-2", "9780306406158 | 818-844-8882"),
    "ISSN": ("0378-5955", "2009-2010"),
    "EAN": ("4006381333931", "4006381333932"),
    "IBAN": ("GB82 WEST 1234 5698 7654 32 | DE89370400440532013000", "DE89370400440532013001"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_shapes(name):
    good, bad = (texts.split(" | ") for texts in SHAPES[name])
    assert [text for text in good + bad if FORMATS[name].matches(text)] == good


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "CEP 88815-200, norte@example.com, (48) 3461-0100",
            {"CEP": ["88815-200"], "Email": ["norte@example.com"], "Phone": ["(48) 3461-0100"]},
        ),
        (
            "(19) 3281-0101 - 13110-210 - sul@example.com",
            {"CEP": ["13110-210"], "Email": ["sul@example.com"], "Phone": ["(19) 3281-0101"]},
        ),
        ("13110-210 (19) 3281-0101 / 3281-0102", {"CEP": ["13110-210"], "Phone": ["(19) 3281-0101", "3281-0102"]}),
        ("Rua das Flores, 1555 - 3461-0100", {"Phone": ["3461-0100"]}),
        ("Springfield, IL 62701 217-555-0100 24 hours a day", {"Phone": ["217-555-0100"]}),
        ("Tel. 4248 1120 or +598 4248 1121.", {"Phone": ["4248 1120", "+598 4248 1121"]}),
        ("电话：010-12345678，邮箱a@example.com。", {"Phone": ["010-12345678"], "Email": ["a@example.com"]}),
        ("Updated 9 March 2015.", {"Date": ["9 March 2015"]}),
        ("Größe geändert am 5. März 2027 um 8:30 Uhr", {"Date": ["5. März 2027"], "Time": ["8:30 Uhr"]}),
        ("当前日期：2017年04月23日", {"Date": ["2017年04月23日"]}),
        ("Deaths as of 5/28/2020", {"Date": ["5/28/2020"]}),
        ("Held 7–11 October 2008, seasons 2009-2010, version 1.2.10, for all 5 of the top 10", {}),
        ("De R$ 1.234,50 por 999,00 € (20% off)", {"Money": ["R$ 1.234,50", "999,00 €"], "Percent": ["20%"]}),
        ("See (www.example.com/a), or https://example.org.", {"Url": ["www.example.com/a", "https://example.org"]}),
        ("CNPJ 11.222.333/0001-81, CPF: 39053344705", {"CNPJ": ["11.222.333/0001-81"], "CPF": ["39053344705"]}),
        ("Paperback, ISBN 0306406152, 320 pages", {"ISBN": ["0306406152"]}),
    ],
)
def test_instances_inside_text(text, expected):
    found = {name: [text[start:end] for start, end in format.find(text)] for name, format in FORMATS.items()}
    assert {name: texts for name, texts in found.items() if texts} == expected


@pytest.mark.parametrize(
    ("formats", "text", "refused"),
    [
        (["CNPJ"], "11.222.333/0001-81", False),
        (["CNPJ"], "11.222.333/0001-82", True),
        (["CNPJ"], "11222333000182", True),
        (["CNPJ"], "Matriz 11.222.333/0001-82", True),
        (["CNPJ"], "isento", False),
        (["CPF"], "390.533.447-06", True),
        (["CPF"], "111.111.111-11", True),
        (["CNPJ"], "00.000.000/0000-00", True),
        (["CPF", "CNPJ"], "390.533.447-05", False),
        (["CPF", "PIS"], "12056412545", False),
        (["PIS"], "120.56412.54-6", True),
        (["ISBN"], "0-306-40615-3", True),
        (["ISBN"], "9780306406158", True),
        (["ISBN"], "ISBN 9780306406157", False),
        (["Phone", "Email"], "ask at the desk", False),
    ],
)
def test_only_failed_check_digits_refuse(formats, text, refused):
    found = column_reader(ValueType(Kind.STRING), [text], Setting(), formats=formats)(text)
    assert found[0] == ("wrong check digits" if refused else text)


def test_patterns():
    pattern = pickle.loads(pickle.dumps(compile_pattern(r"(?i)^[GK]\d{1,4}$")))
    assert pattern.matches("k101")
    assert not pattern.matches("K101 ")
    assert pattern.find("K101, OK12, G12345, 车次G7次") == [(0, 4), (22, 24)]
    assert compile_pattern(r"\d|\d\d").find("12") == [(0, 2)]
    assert compile_pattern(r"(?x) \d+  # digits").find("a 12") == [(2, 4)]


def test_a_broken_pattern_says_where():
    with pytest.raises(ValueError, match="at position 2"):
        compile_pattern("ab(c")


@pytest.mark.parametrize("method", ["matches", "find"])
def test_a_runaway_pattern_is_stopped(method):
    context = copy_context()
    context.run(patterns.renew_allowance, Limits(pattern=0.01))
    with pytest.raises(PatternTimeout, match=r"\(a\|aa\)\+"):
        context.run(getattr(compile_pattern("(a|aa)+"), method), "a" * 80 + "b")
