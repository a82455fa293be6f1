"""Reading a column at once gives what reading each of its cells does, or nothing."""

import pytest

from loader.values import Kind, Parsed, Setting, ValueType, column_reader

TYPES = [*map(ValueType, Kind), ValueType(Kind.INTEGER, 1, 999), ValueType(Kind.STRING, length=4)]
COLUMNS = [
    ["7", "012", "999"],
    ["0", "1000", "9" * 19],
    ["4.50", "-3", "0.0625"],
    ["1.250", "2.5"],
    ["12", ""],
    ["Rope", "n/a"],
    ["Rope", "Deck Rope"],
    ["2027-01-04", "2027-12-31"],
    ["2027-01-04", "2027-02-30"],
    ["04/01/2027", "31/12/2027"],
    ["09:30", "23:59:59"],
]


@pytest.mark.parametrize("label", ["", "Price (USD)", "Profit (thousands)"])
def test_a_whole_column_reads_as_its_cells_do(label):
    read_whole = 0
    for type, texts in ((type, texts) for type in TYPES for texts in COLUMNS):
        reader = column_reader(type, texts, Setting(locale="en"), labels=[label])
        if whole := reader.read_whole(texts):
            values, unit = whole
            assert [repr(Parsed(value, unit)) for value in values] == [repr(reader(text)) for text in texts]
            read_whole += 1
    assert read_whole > 10


def test_check_digits_are_still_checked():
    reader = column_reader(ValueType(Kind.STRING), [], Setting(), formats=["ISBN"])
    assert reader.read_whole(["978-0-306-40615-8"]) is None
