"""The built-in formats, which `ol:format` names."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from loader.text import fold, has_digit
from loader.values import contacts, words
from loader.values.amounts import read_amount
from loader.values.cells import is_chinese
from loader.values.currencies import CODES, SIGNS
from loader.values.date_spans import find_dates, is_date
from loader.values.dates import read_moment
from loader.values.identifiers import IDENTIFIERS, Identifier
from loader.values.regexes import either, lazy
from loader.values.spans import Spans, finder
from loader.values.time_mentions import find_times, is_time


@dataclass(frozen=True)
class Format:
    strength: float  # from 0 to 1: how surely a match shows the concept
    matches: Callable[[str], bool]  # whether the whole text has the shape
    find: Callable[[str], Spans] = lambda text: []  # unmistakable instances inside longer text
    identifier: Identifier | None = None

    @property
    def has_check_digits(self) -> bool:
        return self.identifier is not None

    def fails_check(self, text: str) -> bool:
        return self.identifier is not None and self.identifier.fails_check(text)


_NAME_WORD = lazy(r"(?:[dl]['’]|(?:al|el)-|Mc)?[^\W_][\w'’.-]*")
_NAME_TEXT = lazy(r"[\w\s'’.,&:!()/·・-]+")
_CENTS = lazy(r"[.,]\d\d\)?$")
_CEP = r"\d\d\.?\d{3}-\d{3}"


def _is_proper_name(text: str) -> bool:
    if len(text) > 100 or not _NAME_TEXT.fullmatch(text):
        return False
    if is_chinese(text):
        return 2 <= len(text) <= 20 and not re.search(r"[,:!]", text) and _is_no_value(text)
    said = [word for word in _NAME_WORD.findall(text) if not word[0].isdecimal()]
    small = [word for word in said if not any(map(str.isupper, word[:4]))]
    if len(small) == len(said) or len(said) > 12 or said[-1] in small:
        return False
    return words.NAME_PARTICLES.issuperset(map(fold, small)) and _is_no_value(text)


def _is_no_value(text: str) -> bool:
    """Not "March 5, 2027" or "300元", whose letters might pass for a name's."""
    return not has_digit(text) or not (read_moment(text) or _is_money(text))


def _is_text(text: str) -> bool:
    """Some words in a row, as of a description."""
    if is_chinese(text):
        return sum(map(str.isalpha, text)) >= 6
    said = text.split(maxsplit=30)[:30]
    wordy = sum(word.strip(".,;:!?()\"'").isalpha() for word in said)
    return wordy >= 2 and wordy * 2 >= len(said)


def _is_money(text: str) -> bool:
    if text.isascii() and not has_digit(text):
        return False
    amount = read_amount(text)
    return bool(amount and (amount.currency or (not amount.suffix and _CENTS.search(text))))


def _is_percent(text: str) -> bool:
    amount = read_amount(text)
    return bool(amount and amount.suffix == "%")


def _money() -> str:
    signs = either({*SIGNS, *map(str.lower, CODES)} - {"rs", "rm", "rp", "kr", "fr.", "块", "圆"})
    number = r"\d{1,3}(?:[.,' ]\d{3}){1,6}(?:[.,]\d{1,4})?|\d{1,15}(?:[.,]\d{1,5})?"
    scale = rf"(?: ?{either(words.SCALES)}){{1,2}}|[kmb]"
    another = rf"(?= ?(?:{number}) ?{signs}(?! ?\d))"  # "71,91 € 79,90 €" is two amounts, each with its sign after it
    return rf"-?{signs} ?(?:{number})(?:{scale})?|-?(?:{number})(?:{scale})? ?(?:de )?{signs}(?:(?! ?\d)|{another})"


def _identifier(strength: float, name: str) -> Format:
    identifier = IDENTIFIERS[name]
    return Format(strength, identifier.matches, identifier.find, identifier)


FORMATS: Mapping[str, Format] = MappingProxyType(
    {
        "ProperName": Format(0.3, _is_proper_name),
        "Text": Format(0.15, _is_text),
        "Money": Format(0.7, _is_money, finder(_money, _is_money)),
        "Percent": Format(0.7, _is_percent, finder(lambda: r"[-+]?\d{1,9}(?:[.,]\d{1,9})? ?%", _is_percent)),
        "Date": Format(0.8, is_date, find_dates),
        "Time": Format(0.7, is_time, find_times),
        "Phone": Format(0.8, contacts.is_phone, contacts.find_phones),
        "Email": Format(1.0, contacts.is_email, contacts.find_emails),
        "Url": Format(0.95, contacts.is_url, contacts.find_urls),
        "CEP": Format(
            0.9,
            lambda text: re.fullmatch(rf"(?i:cep:? ?)?{_CEP}", text) is not None,
            finder(lambda: rf"{_CEP}|(?:(?<=cep )|(?<=cep: ))\d{{8}}", bool),
        ),
        "CNPJ": _identifier(1.0, "CNPJ"),
        "CPF": _identifier(0.95, "CPF"),
        "PIS": _identifier(0.9, "PIS"),
        "ISBN": _identifier(0.95, "ISBN"),
        "ISSN": _identifier(0.7, "ISSN"),
        "EAN": _identifier(0.8, "EAN"),
        "IBAN": _identifier(1.0, "IBAN"),
    }
)
