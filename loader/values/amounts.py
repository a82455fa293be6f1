"""A cell's text as a number and what is written around it: sign, currency, scale, unit or noun."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from loader.text import fold
from loader.values import numerals, words
from loader.values.cells import ARROWS, LATIN, LONGEST_VALUE, hedges, is_chinese, split_remark, tidy
from loader.values.currencies import CODES, SIGNS, currency_of, is_rupee, shares_sign
from loader.values.numerals import DIGITS, VULGAR, Numeral, certain
from loader.values.regexes import either, lazy
from loader.values.units import common_unit, convert

_END = f"(?![{LATIN}])"
_SPACED_SCALES = either(word for word in words.SCALES if word.isascii())
_CHINESE_SCALES = either(filter(is_chinese, words.SCALES))
# Many Korean words start as a scale does, so another scale, a counter or nothing must follow.
_KOREAN_SCALES = either(word for word in words.SCALES if not (word.isascii() or is_chinese(word)))
_KOREAN_END = rf"(?:(?![가-힣])|(?=원|{_KOREAN_SCALES}|{either(words.COUNTERS)}))"
# "TEUR", "T€", "MSEK", "tkr"
PREFIXED_CURRENCY = lazy(rf"[kKMT](?=€|{either(CODES)}\b)|(?i:{either(words.CURRENCY_PREFIXES)}(?=kr\b))")
SCALE = lazy(rf"({_SPACED_SCALES}{_END}|{_CHINESE_SCALES}|{_KOREAN_SCALES}{_KOREAN_END})\.? ?(?:(?:de|of|des) |d')?")

_NUMBER = lazy(
    rf"(?P<fraction>(?:\d+[ -])?\d\d?/\d\d?(?![\d/])|\d* ?[{VULGAR}])"
    rf"|(?P<mixed>\d+[万萬亿億千]\d[\d.万萬亿億千百]*)"
    rf"|(?P<digits>{DIGITS})(?:[eE](?P<e>[-+]?\d{{1,3}})(?!\d)"
    rf"| ?[x×] ?10\^?(?P<power>(?<=\^)-?\d\d?|⁻?[⁰¹²³⁴-⁹]{{1,2}}))?"
)
_SPELT = lazy(rf"(第|负|百分之|人民币)?([{numerals.CHINESE}][{numerals.CHINESE}点]*)(.*)")
_WHOLE_MONEY = lazy(r"[.,]-{1,2}| ?/[-=]|:-")  # "7,-", "Rs. 500/-", "99:-"
_KOREAN_PARTS = lazy(r"(?<=\d)([천만억]) ?(?=\d)")  # 1억 2000만
_KOREAN_POWERS = str.maketrans("백천만억", "百千万億")
_LEADING_PERCENT = lazy(r"([-+]?)% ?([-+]?)(\d[\d.,' ]*)")
_SIGN_AS_MARK = lazy(r"^(\d+) ?€ ?(\d\d)$")
# Flat 12b and the 2010s. The letters left out are common units, scales and ordinal endings.
_CODE = lazy(r"\d+(?![eghklmostxJKLMW])[A-Za-z]|\d{3}0'?s")
_SIGNED = lazy(r"([-+负]?) ?([^-+]*?) ?([-+]?) ?")
_PART = lazy(r"(\d+(?:[.,]\d+)?) ?([^\d\s,]*),? ?")
_NOUN = lazy(r"[^\W\d_]+(?:[ ./'·-]{1,2}[^\W\d_]+){0,3}[23]?\.?")
_LETTER = lazy(r"[A-Za-z]\.?")
_QUALIFIED = lazy(r"(%|\S+(?= )) ?(.+?)\.?")
_STARS = lazy(r"([★⭐✭✮✯]{1,10}|\*{1,7})(½?)[☆✩]{0,9}")
_SHARE_OR_YEAR = lazy(r"[-+]?[\d.,]+ ?%|(?:1[89]|20)\d\d")
_CHANGE = lazy(rf"(?:[{ARROWS}] ?[-+]?|[-+Δ]) ?[$€£¥]?\d[\d.,]* ?[%$€£¥]? ?[{ARROWS}]?")
# Only after a decimal or group mark: "1935-" is an open range.
_TRAILING_MINUS = lazy(r"([^-+\d]*\d[\d ']*[.,][\d.,]*\d)-( [^-\d]+)?")
_ARROW_AFTER_SIGN = lazy("^([$€£¥₩]) ?([▲△])")
_ROUNDING = Decimal("0.05")  # how far apart two statements of one measure may be
_NO_NOUNS = words.PARTS.union(words.MONTHS, words.MORNING, words.AFTERNOON, words.DATE_COUNTERS)


class Amount(NamedTuple):
    numeral: Numeral
    negative: bool = False
    currency: str = ""  # as written
    scale: tuple[str, ...] = ()  # folded words
    suffix: str = ""  # a unit, a noun, or a letter that may be a scale, as written
    glued: bool = False  # the suffix touches the digits, so that it is a unit or the text is a code
    ordinal: bool = False
    spelt: bool = False  # in words or stars, not in digits
    arrow: str = ""  # one that leads, and may be its sign
    equivalent: "Amount | None" = None  # the same in another unit: "280 lb (127 kg)"


@lru_cache(maxsize=1 << 14)
def read_amount(text: str) -> Amount | None:
    """None where the text is not one exact number."""
    if len(text) > LONGEST_VALUE:
        return None
    text = tidy(text)
    text = text if text.isascii() else _ARROW_AFTER_SIGN.sub(r"\2\1", text)
    bare = text.strip(ARROWS + " \n")
    if bare == text:
        return _read_bracketed(text)
    amount = _read_bracketed(tidy(bare))
    if amount and text[0] in ARROWS and not (amount.negative or bare.startswith("+")):
        return amount._replace(arrow=text[0])
    return amount


def _read_bracketed(text: str) -> Amount | None:
    if "\n" in text:
        if sum(any(map(str.isdecimal, line)) for line in text.split("\n") if not line.startswith("(")) > 1:
            return None
        text = text.replace("\n", " ")
    if "(" not in text:
        return None if _CODE.fullmatch(text) else _read_bare(text) or _read_twice(text)
    before, _, rest = text.partition("(")
    inside, closed, after = rest.partition(")")
    if closed and (not before or currency_of(before.strip())) and not any(map(str.isdecimal, after)):
        owed = _read_bare(f"{before}{inside.strip()}{after}")
        if owed is None or (owed.suffix and not common_unit(owed.suffix)):
            return None if after else owed  # "(12 reviews)"
        # Brackets only set off a rank, or a number that has its own sign.
        return owed if owed.ordinal or "+" in inside else owed._replace(negative=True)
    return _read_with_remark(text)


def _read_with_remark(text: str) -> Amount | None:
    main, remark = split_remark(text) or ("", "")
    amount = _read_bare(main.rstrip(ARROWS + " "))
    if amount is None or hedges(remark):
        return None
    if _CHANGE.fullmatch(remark):
        return amount
    if not any(map(str.isdecimal, remark)):
        # "12 (kg)" and "5 (million)" go on with the number.
        goes_on = currency_of(remark) or common_unit(remark) or SCALE.match(fold(remark))
        whole = (goes_on and not amount.suffix and _read_bare(f"{main} {remark}")) or amount
        # In "$45 (M)" the letter is as likely a size as a scale.
        return None if is_letter(remark) and whole.scale != amount.scale else whole
    if _SHARE_OR_YEAR.fullmatch(remark):
        return None if _SHARE_OR_YEAR.fullmatch(main) and ("%" in main) == ("%" in remark) else amount
    return _with_equivalent(amount, _read_bare(remark.partition(";")[0]))


def _read_twice(text: str) -> Amount | None:
    """One measure in two units: "1,480 ft / 451 m". A slash may also part two values, so these must agree."""
    first, slash, second = text.partition("/")
    if not slash or not (one := _read_bare(first.strip())) or not (other := _read_bare(second.strip())):
        return None
    ours, theirs = common_unit(one.suffix), common_unit(other.suffix)
    if not ours or not theirs or ours.dimension != theirs.dimension or one[1:4] != other[1:4]:
        return None
    sign = -1 if one.negative else 1
    pairs = ((sign * one.numeral.under(mark), sign * other.numeral.under(mark)) for mark in ".,")
    agree = any(abs(convert(value, ours, theirs) - stated) <= _ROUNDING * abs(stated) for value, stated in pairs)
    return _with_equivalent(one, other) if agree else None


def _with_equivalent(amount: Amount, other: Amount | None) -> Amount | None:
    if other and ((amount.currency and other.currency) or (common_unit(amount.suffix) and common_unit(other.suffix))):
        return None if _measure(amount) == _measure(other) else amount._replace(equivalent=other)
    return None


def _measure(amount: Amount) -> object:
    return currency_of(amount.currency) or common_unit(amount.suffix)


def _read_bare(text: str) -> Amount | None:
    text = _SIGN_AS_MARK.sub(r"\1,\2 €", text) if "€" in text else text
    if not text.isascii() and _KOREAN_PARTS.search(text):
        text = _KOREAN_PARTS.sub(r"\1", text).translate(_KOREAN_POWERS)
    if "%" in text[:2] and (share := _LEADING_PERCENT.fullmatch(text)):
        text = f"{''.join(share.groups())}%"
    if "-" in text and (owed := _TRAILING_MINUS.fullmatch(text)) and (not owed[2] or currency_of(owed[2].strip())):
        text = f"-{owed[1]}{owed[2] or ''}"
    found = _NUMBER.search(text)
    if found is None or text.startswith(("★", "⭐")):
        return _read_spelt(text)
    before, after = text[: found.start()], text[found.end() :]
    digits = found["digits"]
    if digits and digits[0] in ".," and before[-1:].isalpha() | before.endswith("/"):
        before, digits = before + digits[0], digits[1:]  # "Rs.500", "No.2"
    if found["fraction"]:
        numeral = numerals.read_fraction(found["fraction"].strip())
    elif found["mixed"]:
        value = numerals.read_chinese(found["mixed"])
        numeral = None if value is None else certain(value)
    else:
        numeral = numerals.read_digits(digits)
    if numeral is None:
        return _read_compound(text)
    if exponent := found["e"] or found["power"]:
        numeral = numeral.shifted(numerals.read_exponent(exponent))
    # "ALL-5" is a code, and "CHF-5.00" a debt.
    if before[-1:] in ("-", "+") and before[-2:-1].isalpha() and found[0].isdecimal():
        return None
    amount = _read_before(Amount(numeral), before)
    return amount and (_read_after(amount, after) or (None if before else _read_compound(text)))


def _read_before(amount: Amount, text: str) -> Amount | None:
    if not text:
        return amount
    if fold(text).strip() in words.NUMBER_SIGNS:
        return amount._replace(ordinal=True)
    found = _SIGNED.fullmatch(text)
    if not found or (found[1] and found[3]):
        return None
    currency = found[2] and _one_currency(found[2])
    if currency is None:
        return None
    return amount._replace(negative=(found[1] or found[3]) in ("-", "负"), currency=currency)


def _one_currency(text: str) -> str | None:
    """A currency, perhaps written twice over, as in "USD $"."""
    if currency_of(text):
        return text
    return _agreed(text[:3], text[3:].strip()) or _agreed(text[-3:], text[:-3].strip())


def _agreed(first: str, second: str) -> str | None:
    """Of two ways to write one currency, the more exact."""
    one, other = currency_of(first), currency_of(second)
    if one and other and (one == other or shares_sign(one, other)):
        return first
    return second if one and other and shares_sign(other, one) else None


def _read_after(amount: Amount, text: str) -> Amount | None:
    if not text:
        return amount
    if amount.ordinal:
        return amount if is_chinese(text) and text in words.COUNTERS else None
    stones = text == "st" and not str(amount.numeral.point).endswith("1")
    if not (amount.currency or stones) and (text in (".", "=") or {text, fold(text)} & words.ORDINAL_ENDINGS):
        return amount._replace(ordinal=True)
    if dashes := _WHOLE_MONEY.match(text):
        if text[0] in ".,":  # it is the decimal mark, so the dot of "1.234,-" is none
            whole = amount.numeral.under(text[0])
            amount = amount._replace(numeral=amount.numeral._replace(point=whole, comma=whole))
        text = text[dashes.end() :]
    ending, _, noun = text.partition(" ")
    if noun and fold(ending) in words.ORDINAL_ENDINGS and not common_unit(text):
        return amount._replace(ordinal=True, suffix=noun) if _is_noun(noun) and " " not in noun else None
    glued = not text.startswith((" ", "-"))
    text = text.strip()
    counts = fold(text.removeprefix("-")) in words.COUNTERS and not (amount.currency and is_letter(text))
    if counts or text in ("★", "⭐", "☆"):
        return amount._replace(suffix=text.removeprefix("-"))
    scale, text = take_scale(text)
    if amount.currency and is_minor(scale):
        return None  # "$0.99 cents" seldom means what it says
    amount, text = _take_currency(amount._replace(scale=scale, currency=amount.currency or sign_of(scale)), text)
    return _read_suffix(amount, text, glued) if text else amount


def _read_suffix(amount: Amount, text: str, glued: bool) -> Amount | None:
    """What is left after the scale and the currency: a unit or a noun."""
    if amount.currency:
        # "$4 each", "€5/kg", "$10 incl. tax": what follows money must only not hedge it. A lone letter may be a scale.
        if is_letter(text):
            return amount if text == "p" and amount.currency == "£" else None  # "£4.50p"
        text = text.lstrip("/ ")
        return amount if _NOUN.fullmatch(text) and not hedges(text) and not _has_scale(text) else None
    if common_unit(text) or fold(text) in words.SHORT_SCALES:
        return amount._replace(suffix=text)
    qualified = _QUALIFIED.fullmatch(text)
    if qualified and fold(qualified[2]) in words.UNIT_QUALIFIERS and common_unit(qualified[1]):
        return amount._replace(suffix=qualified[1])
    return amount._replace(suffix=text, glued=glued and not is_chinese(text)) if _is_noun(text) else None


def take_scale(text: str) -> tuple[tuple[str, ...], str]:
    """The scale words that the text starts with, and the rest."""
    scale: list[str] = []
    # 千克 is a kilogram, not a thousand of something.
    while not common_unit(text) and (found := SCALE.match(folded := fold(text))) and len(folded) == len(text):
        scale.append(found[1])
        text = text[found.end() :]
    return tuple(scale), text


def is_letter(text: str) -> bool:
    return _LETTER.fullmatch(text) is not None


def short_scale(letters: str, currency: str) -> str:
    """The scale that a few letters stand for beside a currency, as a word of the tables. Empty where it is none."""
    letters = letters.lower()
    if letters in words.RUPEE_SCALES and is_rupee(currency):
        return words.RUPEE_SCALES[letters]
    return letters if letters in words.SHORT_SCALES else ""


def is_minor(scale: tuple[str, ...]) -> bool:
    return not words.MINOR_UNITS.keys().isdisjoint(scale)


def sign_of(scale: tuple[str, ...]) -> str:
    """The sign of the currency that a minor unit is a part of, where it tells."""
    return next(filter(None, map(words.MINOR_UNITS.get, scale)), "")


def _take_currency(amount: Amount, text: str) -> tuple[Amount, str]:
    """Takes a currency off the start of what follows the number, and a short scale that money makes plain."""
    if prefixed := PREFIXED_CURRENCY.match(text):
        amount = amount._replace(scale=(*amount.scale, words.CURRENCY_PREFIXES[prefixed[0].lower()]))
        text = text[prefixed.end() :]
    short = re.match(r"([A-Za-z]{1,3})(?![^\W\d])\.? ?", text)
    beyond = text[short.end() :] if short else ""
    letters = short_scale(short[1], amount.currency or beyond) if short else ""
    rest = beyond if letters else text
    currency = leading_currency(rest)
    if currency and amount.currency:
        currency, rest = _agreed(amount.currency, currency) or "", rest[len(currency) :]
        if not currency:
            return amount, "?"
    elif currency:
        rest = rest[len(currency) :]
    elif not amount.currency:
        return amount, text
    scale = (*amount.scale, letters) if letters else amount.scale
    return amount._replace(currency=currency or amount.currency, scale=scale), rest.strip()


@lru_cache(maxsize=1 << 12)
def leading_currency(text: str) -> str:
    """The longest currency that the text starts with, as written."""
    for end in range(min(len(text), 15), 0, -1):
        start = text[:end]
        inside_word = start[-1].isalpha() and text[end : end + 1].isalpha() and not is_chinese(start)
        if not inside_word and (start in CODES or fold(start) in SIGNS):
            return start
    return ""


def _has_scale(text: str) -> bool:
    return any(word in words.SCALES for word in fold(text).split())


def _is_noun(text: str) -> bool:
    """Such as "stars" or "km/l"; not a month, an hour of the day, or the rest of an address."""
    if not _NOUN.fullmatch(text) or hedges(text) or _has_scale(text):
        return False
    folded = fold(text)
    said = folded.replace(".", " ").split()
    if not _NO_NOUNS.isdisjoint((folded, *said)):
        return False
    return len(said) == 1 or not any(word.istitle() for word in text.split())


def _read_compound(text: str) -> Amount | None:
    """Falling units of one dimension, summed in the last: "6 ft 2 in", "1h30", "1 m 80"."""
    parts = list(_PART.finditer(text))
    if not 2 <= len(parts) <= 4 or "".join(part[0] for part in parts) != text:
        return None
    names = [part[2] for part in parts]
    first = common_unit(names[0])
    if first and first.dimension == "time1":
        names = [{"m": "min", "分": "min"}.get(name, name) for name in names]
    if first and not names[-1] and len(parts) == 2 and _is_bare_part(parts[-1][1], first.symbol):
        names[-1] = {"ft": "in", "h": "min", "m": "cm"}.get(first.symbol, "")
    units = [unit for name in names if (unit := common_unit(name))]
    last = numerals.read_digits(parts[-1][1])
    if last is None or len(units) < len(parts):
        return None
    for part, unit, smaller in zip(parts, units, units[1:], strict=False):
        if unit.dimension != smaller.dimension or unit.size <= smaller.size or not part[1].isdecimal():
            return None
        last = last.plus(convert(Decimal(part[1]), unit, units[-1]))
    return Amount(last, suffix=units[-1].symbol)


def _is_bare_part(digits: str, larger: str) -> bool:
    """Whether digits with no unit can be the inches, minutes or centimetres after a larger unit."""
    return digits.isdecimal() and (int(digits) < 12 if larger == "ft" else len(digits) == 2)


def _read_spelt(text: str) -> Amount | None:
    if stars := _STARS.fullmatch(text.replace(" ", "")):
        return Amount(certain(len(stars[1]) + Decimal("0.5" if stars[2] else 0)), ordinal=True, spelt=True)
    if chinese := _SPELT.fullmatch(text):
        before, digits, rest = chinese.groups()
        if digits.endswith("千") and common_unit("千" + rest):
            digits, rest = digits[:-1], "千" + rest
        value = numerals.read_chinese(digits)
        if value is None or (rest and not (rest in words.COUNTERS or common_unit(rest) or currency_of(rest))):
            return None
        amount = Amount(certain(value), negative=before == "负", ordinal=before == "第", spelt=True)
        return _read_after(amount, "%" if before == "百分之" else rest)
    word, _, noun = fold(text).replace("-", " ").partition(" ")
    if word in words.SMALL_NUMBERS and (not noun or noun in words.COUNTERS):
        return Amount(certain(words.SMALL_NUMBERS[word]), suffix=noun, spelt=True)
    return None
