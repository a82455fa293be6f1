import pytest

from loader.values import (
    Kind,
    Parsed,
    Setting,
    ValueType,
    bare_label,
    column_reader,
    fits,
    guess_kind,
    is_honour,
    split_list,
    unit_fits,
)


def values(type, *cells):
    """Each cell's value, or the code of its refusal."""
    return [found and found[0] for found in map(column_reader(type, cells, Setting()), cells)]


def test_strings_keep_their_spelling():
    kept = ["00742", "1E5", "3.10", "NA", "None", "s/n", "Rope*", "１２"]
    assert values(ValueType(Kind.STRING), *kept, "Steel\nrope", "—", "N/A", "") == [*kept, "Steel rope", *[None] * 3]


def test_strings_are_not_cut():
    assert values(ValueType(Kind.STRING, length=4), "Maçã", "Limão") == ["Maçã", "too long"]


def test_choices():
    read = column_reader(ValueType(Kind.STRING, choices=("IN_STOCK", "Edicion", "A")), [], Setting())
    assert [read("In stock"), read("EDICIÓN*"), read("a"), read("-")] == [
        *map(Parsed, ("IN_STOCK", "Edicion", "A")),
        None,
    ]
    assert read("A-").reason == "not in the enum: its members are IN_STOCK, Edicion, A"


def test_booleans():
    yes = ["Yes", "sí", "SIM", "oui", "Ja", "是", "✓", "✔️", "1", "true", "Yes[1]", "✓ Yes", "Yes (since 2020)"]
    no = ["No", "não", "non", "nein", "否", "✗", "❌", "0", "FALSE", "X"]
    expected = [True] * len(yes) + [False] * len(no) + [None, None] + ["not a boolean"] * 3
    assert values(ValueType(Kind.BOOLEAN), *yes, *no, "–", "n/a", "maybe", "2", "yes no") == expected
    assert values(ValueType(Kind.BOOLEAN), "x", "", "X") == [True, None, True]


def test_an_x_is_a_no_beside_ticks():
    assert values(ValueType(Kind.BOOLEAN), "✔️", "X", "", "x*") == [True, False, None, False]
    ticked = Setting(table=lambda: ["Rope", "✓", "X"])
    read = [column_reader(ValueType(Kind.BOOLEAN), cells, ticked)("X").value for cells in (["X", "X"], ["X", ""])]
    assert read == [False, True]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("a, b; c\nd • e | f / g", list("abcdefg")),
        ("红、绿，蓝", ["红", "绿", "蓝"]),
        ("Ann (writer, director), Bo", ["Ann (writer, director)", "Bo"]),
        ("1,5 kg, 1,200,000, 3", ["1,5 kg", "1,200,000", "3"]),
        ("1,2,3", ["1", "2", "3"]),
        ("2019,2020", ["2019", "2020"]),
        ("March 5, 2027; April 6, 2027", ["March 5, 2027", "April 6, 2027"]),
        ("AC/DC, n/a, :( sad, b", ["AC/DC", ":( sad", "b"]),
        ("- a\n- b\n-3", ["a", "b", "-3"]),
        ("John Smith, PhD, MBA, Ann Lee, M.D.; Bo Chen", ["John Smith, PhD, MBA", "Ann Lee, M.D.", "Bo Chen"]),
        ("Al Ray, Jr., Esq., Ida van Dam, Ph.D. (chair)", ["Al Ray, Jr., Esq.", "Ida van Dam, Ph.D. (chair)"]),
        ("Ann Lee, MA Jones, Bo Chen, Ma", ["Ann Lee", "MA Jones", "Bo Chen", "Ma"]),
        ("Diploma, BSc, MSc, PhD", ["Diploma", "BSc", "MSc", "PhD"]),
        ("VA, MD, DC", ["VA", "MD", "DC"]),
        ("", []),
    ],
)
def test_lists(text, members):
    assert split_list(text) == members


@pytest.mark.parametrize(
    ("label", "bare"),
    [
        ("Weight (g)", "Weight"),
        ("Weight in kg*", "Weight"),
        ("Weight [kg]", "Weight"),
        ("Price, USD", "Price"),
        ("Preço R$", "Preço"),
        ("Cases as of 3/20/2020", "Cases"),
        ("Deaths (as of March 5, 2020)", "Deaths"),
        ("Population (2010)[2]", "Population"),
        ("Population 2010", "Population"),
        ("Revenue\n(in thousands)", "Revenue"),
        ("利润（万元）", "利润"),
        *(
            (same, same)
            for same in ["Name(s)", "Price (net)", "Opening hours", "Group B", "Built in", "2024", "%", "USD"]
        ),
        *(
            (same, same)
            for same in ["Home/Away", "Release year", "Cases per million", "W/L", "Month, Day", "Time (ET)"]
        ),
    ],
)
def test_bare_labels(label, bare):
    assert bare_label(label) == bare


def test_honours():
    assert [is_honour(text) for text in ("Ph.D.", "MD FACP", "Ma", "MA Jones")] == [True, True, False, False]


def test_unit_fits():
    texts = ["Weight (g)", "10 lb", "Length (m)", "$5", "Weight", "10", "3 boxes"]
    assert [unit_fits(text, "kg") for text in texts] == [True, True, False, False, None, None, None]
    assert [unit_fits(text, "USD") for text in ("$5", "Price (€)", "Sales (m)")] == [True, False, None]


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (Kind.INTEGER, ["12", "1,684", "$5", "3 kg", "1st"]),
        (Kind.DECIMAL, ["4.50", "12,5 %", "R$ 20.90", "3.00"]),
        (Kind.DATE, ["03/04/2027", "9 March 2015"]),
        (Kind.TIME, ["8:30", "8h30"]),
        (Kind.TIMESTAMP, ["2017-04-22 21:52:59"]),
        (Kind.BOOLEAN, ["Yes", "No", "✓"]),
        (Kind.STRING, ["Price", "No.", "Nº", "N", "+", "One", "一月", "2 Bedrooms", "70 to 79", "", "Q1", "3P%"]),
    ],
)
def test_guessed_kinds(kind, texts):
    assert {text: guess_kind(text) for text in texts} == dict.fromkeys(texts, kind)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("2.686", "string integer float decimal"),
        ("2.5", "string float decimal"),
        ("2.5 million", "string integer float decimal"),
        ("1", "string integer float decimal boolean"),
        ("03/04/2027", "string date"),
        ("2027-03-05 10:00", "string date time timestamp"),
        ("10–20", "string"),
        ("—", ""),
    ],
)
def test_fits(text, kinds):
    assert [kind for kind in Kind if fits(text, kind)] == kinds.split()
