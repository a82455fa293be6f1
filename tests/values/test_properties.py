from datetime import date, datetime

from babel.dates import format_date, format_time
from babel.numbers import format_currency, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from loader.values import (
    FORMATS,
    Kind,
    Parsed,
    Refused,
    Setting,
    ValueType,
    bare_label,
    column_reader,
    find_partial_dates,
    find_time_spans,
    fits,
    guess_kind,
    split_list,
    years_in,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
locales = st.sampled_from(
    [
        "en_US",
        "en_GB",
        "en_IN",
        "es_ES",
        "es_MX",
        "es_AR",
        "pt_BR",
        "pt_PT",
        "zh_CN",
        "zh_TW",
        "fr_FR",
        "fr_CA",
        "de_DE",
        "de_AT",
    ]
)
PIECES = [
    *"0123456789.,-/:()[]%$€' \n万亿千点年月日十三½²mkhe+",
    "000",
    "Mar",
    "kg",
    " in ",
    "million",
    "2027",
    "pm",
    "USD",
]
letters = st.characters(exclude_categories=["Cs"])  # the default, which Hypothesis would find by encoding them all
junk = st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(letters, max_size=20)


def read(kind, text, locale=None):
    return column_reader(ValueType(kind), [text], Setting(locale=locale))(" ".join(text.split()))


@seeded
@given(st.decimals(-(10**12), 10**12, places=3), locales)
def test_numbers_read_back(number, locale):
    text = format_decimal(number, locale=locale)
    assert read(Kind.DECIMAL, text, locale).value == number
    unaided = read(Kind.DECIMAL, text)
    assert unaided == Parsed(number) or unaided.code == "ambiguous number"


@seeded
@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from(["USD", "EUR", "GBP", "BRL", "CNY", "CHF"]),
    st.sampled_from(["standard", "accounting"]),
    locales,
)
def test_money_reads_back(number, currency, style, locale):
    text = format_currency(number, currency, locale=locale, format_type=style)
    assert read(Kind.DECIMAL, text, locale) == Parsed(number, currency)


@seeded
@given(
    st.lists(st.text("0123456789", min_size=1, max_size=4), min_size=1, max_size=3),
    st.sampled_from(".,' "),
    st.sampled_from(["{}", "-{}", "${}", "{} €", "{}%", "{} kg", "{} million", "#{}", "{} st"]),
    st.sampled_from([Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT]),
    st.none() | locales,
)
def test_a_footnote_changes_no_number(groups, mark, form, kind, locale):
    """The footnote also keeps a text off the quick paths, so this holds them to the full reading."""
    text = form.format(mark.join(groups))
    assert read(kind, text, locale)[0] == read(kind, text + "†", locale)[0]


@seeded
@given(
    st.sampled_from(["{0}/{1}/{2}", "{0:02}.{1}.{2}", "{0} {3} {2}", "{3}. {0}, {2}", "{2}-{1:02}-29 {0:02}:{1:02}"]),
    st.tuples(st.integers(0, 32), st.integers(0, 14), st.integers(2023, 2024), st.sampled_from(["Feb", "mar", "Mon"])),
    st.sampled_from([Kind.DATE, Kind.TIMESTAMP]),
    st.none() | locales,
)
def test_a_footnote_changes_no_date(form, parts, kind, locale):
    text = form.format(*parts)
    assert read(kind, text, locale) == read(kind, text + "†", locale)


@seeded
@given(st.dates(date(1950, 1, 1), date(2049, 12, 31)), st.sampled_from(["short", "medium", "long", "full"]), locales)
def test_dates_read_back(day, length, locale):
    assert read(Kind.DATE, format_date(day, length, locale=locale), locale) == Parsed(day)


@seeded
@given(st.times(), locales)
def test_times_read_back(moment, locale):
    text = format_time(datetime.combine(date(2027, 3, 5), moment), "short", locale=locale)
    assert read(Kind.TIME, text, locale) == Parsed(moment.replace(second=0, microsecond=0))


@seeded
@given(junk, junk, st.sampled_from([None, "EUR", "%", "min"]))
def test_no_text_raises(text, label, unit):
    for kind in Kind:
        found = column_reader(ValueType(kind), [text], Setting(language=label), labels=[label, label], unit=unit)(text)
        assert found is None or isinstance(found, Refused) or unit or label or fits(text, kind)
    for format in FORMATS.values():
        assert format.matches(text) in (True, False)
        assert all(0 <= start < end <= len(text) for start, end in format.find(text))
    spans = [*find_partial_dates(text), *(span[:2] for span in find_time_spans(text))]
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(1900 <= year < 2100 for year in years_in(text))
    assert guess_kind(text) in Kind
    assert all(split_list(text))
    assert bool(bare_label(label)) == bool(label.strip())
