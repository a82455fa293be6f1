"""What Babel writes in each of CLDR's locales is read back rightly or refused, and never read wrongly.

`pytest -s` prints the share that is right.
"""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from random import Random
from zoneinfo import ZoneInfo

import pytest
from babel import Locale, dates, localedata, numbers, units

from loader.values import Kind, Parsed, Setting, ValueType, column_reader
from tests.values import world

WIDTHS = ("short", "medium", "long", "full")
ZONES = ("UTC", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney")
ZEROS = {"arab": "٠", "arabext": "۰", "beng": "০", "deva": "०", "mymr": "၀", "tibt": "༠", "olck": "᱐", "nkoo": "߀"}
LEAST_SHARES = {
    "date": 0.995,
    "time": 0.995,
    "timestamp": 0.99,
    "number": 0.995,
    "percentage": 0.995,
    "amount": 0.995,
    "compact number": 0.94,
    "duration": 0.995,
}


def written(locale, random):
    """Each as its kind of writing, the attribute's kind and unit, the text, and the value."""
    for width in WIDTHS:
        day = date(1950, 1, 1) + timedelta(random.randrange(36_524))
        yield "date", Kind.DATE, None, dates.format_date(day, width, locale), Parsed(day)
    for width in WIDTHS[:2]:
        clock = time(random.randrange(24), random.randrange(60), random.randrange(60) if width == "medium" else 0)
        yield "time", Kind.TIME, None, dates.format_time(clock, width, locale=locale), Parsed(clock)
    for width in WIDTHS:
        moment = datetime(2020, 1, 1) + timedelta(minutes=random.randrange(5_000_000))
        if width in WIDTHS[:2]:
            yield "timestamp", Kind.TIMESTAMP, None, dates.format_datetime(moment, width, locale=locale), Parsed(moment)
        else:
            text = dates.format_datetime(moment.replace(tzinfo=UTC), width, ZoneInfo(random.choice(ZONES)), locale)
            yield "timestamp", Kind.TIMESTAMP, None, text, Parsed(moment, "UTC")
    yield from figures(locale, random)


def figures(locale, random):
    def draw(places):
        limit = 10 ** random.randrange(3, 11)
        return Decimal(random.randrange(-limit, limit)).scaleb(-places)

    for system in ("latn", "default"):
        number = draw(random.randrange(4))
        text = numbers.format_decimal(number, locale=locale, numbering_system=system)
        if system == "default" and (zero := ZEROS.get(locale.default_numbering_system)):
            text = text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})
        yield "number", Kind.DECIMAL, None, text, Parsed(number)
    share = draw(0) % 2000
    yield "percentage", Kind.DECIMAL, None, numbers.format_percent(share / 100, locale=locale), Parsed(share, "%")
    own = numbers.get_territory_currencies(locale.territory, date(2025, 1, 1)) if locale.territory else []
    for style, currency in (("standard", (own or ["USD"])[0]), ("accounting", random.choice(["EUR", "GBP", "CHF"]))):
        amount = draw(numbers.get_currency_precision(currency))
        text = numbers.format_currency(amount, currency, locale=locale, format_type=style)
        is_unseen = numbers.get_currency_symbol(currency, locale) == "\u200b"  # Cape Verde's
        yield "amount", Kind.DECIMAL, None, text, Parsed(amount, None if is_unseen else currency)
    large = Decimal(random.randrange(11, 100) * 10 ** random.randrange(3, 10))
    text = numbers.format_compact_decimal(large, format_type="long", locale=locale, fraction_digits=2)
    if not text.endswith(("K", "M", "G")):  # the locale has words of its own
        yield "compact number", Kind.DECIMAL, None, text, Parsed(large)
    hours, minutes = random.randrange(3, 12), random.randrange(3, 60)
    parts = (units.format_unit(count, unit, locale=locale) for count, unit in ((hours, "hour"), (minutes, "minute")))
    yield "duration", Kind.DECIMAL, "min", " ".join(parts), Parsed(60 * hours + minutes, "min")


@pytest.fixture(scope="module")
def outcomes():
    """By kind of writing, each text that is right, refused or wrong."""
    found = defaultdict(lambda: defaultdict(list))
    for name in sorted(localedata.locale_identifiers()):
        locale = Locale.parse(name)
        if locale.variant:
            continue  # a tag's variant is not heeded
        setting = Setting(language=name)
        for writing, kind, unit, text, value in written(locale, Random(name)):
            read = column_reader(ValueType(kind), [text], setting, unit=unit)(text)
            outcome = (
                "refused" if read and not isinstance(read, Parsed) else "right" if is_right(read, value) else "wrong"
            )
            found[writing][outcome].append((name, text, value, read))
    return found


def is_right(read, value):
    """A sign that several currencies share may be kept as it is."""
    keeps_sign = read and read.unit and value.unit and not (len(read.unit) == 3 and read.unit.isupper())
    return read == value or bool(keeps_sign and read.value == value.value)


@pytest.mark.parametrize("writing", LEAST_SHARES)
def test_each_is_right_or_refused(outcomes, writing):
    counts = Counter({outcome: len(found) for outcome, found in outcomes[writing].items()})
    share = counts["right"] / counts.total()
    print(f"\n{writing}: {share:.2%} of {counts.total()} right")
    assert outcomes[writing]["wrong"] == []
    assert share >= LEAST_SHARES[writing], outcomes[writing]["refused"][:10]


def test_the_words_of_the_world_are_those_of_cldr():
    assert world.PATH.read_text("utf-8") == world.table(), "run python -m tests.values.world"
