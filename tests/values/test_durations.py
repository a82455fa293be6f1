from decimal import Decimal

import pytest

from loader.values import Kind, Parsed, Refused, fits, guess_kind, unit_fits
from tests.values.test_numbers import pairs, read


@pytest.mark.parametrize(
    ("text", "minutes"),
    pairs("""
    PT1H10M = 70 | P0DT0H45M = 45 | PT90S = 1.5 | P1D = 1440 | PT0.5H = 30 | PT0,5H = 30 | P1W = 10080 | PT1.500H = 90
    PT0S = 0 | P0D = 0 | P0Y0M0DT0H0M0S = 0 | P0Y0M0DT0H35M0.000S = 35
    1 hr 10 mins = 70 | 1 hour and 30 minutes = 90 | 1 Std. 20 Min. = 80 | 1h30 = 90 | 1 h 30 min = 90 | 45 mn = 45
    1 uur 15 min = 75 | 1½ hours = 90 | 1 1/2 hours = 90 | 1 hora y 30 minutos = 90 | 1 heure et 5 mn = 65
    1 day, 2 hours and 3 minutes = 1563 | 1 hr & 10m = 70 | 1 Std. und 20 Min. = 80 | 2小时30分 = 150
    """),
)
def test_durations(text, minutes):
    assert read(text, unit="min") == Parsed(Decimal(minutes), "min")
    assert (fits(text, Kind.DECIMAL), fits(text, Kind.INTEGER), unit_fits(text, "min")) == (True, True, True)
    assert not unit_fits(text, "kg")


@pytest.mark.parametrize(
    "text",
    [
        *("P1M", "P1Y", "P1Y2M3D", "P", "PT", "P1DT", "PT1M1H", "-PT5M", "PT10M-PT15M", "10-15 mins", "1 to 2 hours"),
        *("1 hour to 90 minutes", "1 hour or 50 minutes", "1 hour and 2 hours", "1 hour and", "about 1 hr 10 mins"),
    ],
)
def test_what_is_not_one_length_of_time(text):
    assert isinstance(read(text, unit="min"), Refused)
    assert not fits(text, Kind.DECIMAL)


@pytest.mark.parametrize(
    ("text", "language"),
    [("1 ora e 15 minuti", "it"), ("1 godz. 15 min", "pl"), ("1 час 15 минут", "ru"), ("1 uur en 15 minuten", "nl")],
)
def test_the_words_of_the_page_s_language(text, language):
    assert read(text, unit="min", language=language).value == 75
    assert isinstance(read(text, unit="min"), Refused)


def test_a_duration_needs_a_unit_of_time():
    assert "ol:unit" in read("PT1H10M").reason
    assert "no fixed length" in read("P1M", unit="day").reason
    assert read("PT90S", kind=Kind.INTEGER, unit="min").code == "not a whole number"
    assert (guess_kind("P1D"), guess_kind("1½ hours")) == (Kind.STRING, Kind.DECIMAL)


def test_a_count_may_name_what_it_counts():
    counts = ("4 servings", "6 people", "4 Portionen", "12 cookies", "24 mini muffins")
    assert [read(text, kind=Kind.INTEGER).value for text in counts] == [4, 6, 4, 12, 24]
    for text in ("4 to 6 servings", "4-6", "2 dozen cookies"):
        assert isinstance(read(text, kind=Kind.INTEGER), Refused)
