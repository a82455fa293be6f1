"""Standard numbers that have check digits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from loader.values.cells import LATIN, same_length, tidy

_SEPARATORS = str.maketrans("", "", " .-/")


@dataclass(frozen=True)
class Identifier:
    """The expressions are for folded text."""

    names: str  # what may stand before it
    compact: str  # with no separators
    is_valid: Callable[[str], bool]
    printed: str = "(?!)"  # a layout that shows it whatever its check digits
    loose: str = "(?!)"  # a layout that shows it where they are right

    def matches(self, text: str) -> bool:
        number = self._number(text)
        return number is not None and (re.fullmatch(self.printed, number) is not None or self._passes(number))

    def find(self, text: str) -> list[tuple[int, int]]:
        if len(text) < 8:
            return []
        named = rf"\b(?:{self.names})\W{{0,3}}(?P<named>{self.loose}|{self.compact})"
        forms = rf"{named}|(?P<printed>{self.printed})|(?P<loose>{self.loose})"
        pattern = rf"(?<![\d{LATIN}])(?<!\d[-./])(?:{forms})(?![\d{LATIN}]|[-./]\d)"
        return [
            found.span(str(found.lastgroup))
            for found in re.finditer(pattern, same_length(text))
            if not found["loose"] or self._passes(found["loose"])
        ]

    def fails_check(self, text: str) -> bool:
        """Whether the text is or holds such a number with wrong check digits."""
        whole = self._number(text)
        numbers = [whole] if whole else [same_length(text[start:end]) for start, end in self.find(text)]
        return not all(map(self._passes, numbers))

    def _number(self, text: str) -> str | None:
        if not 8 <= len(text) <= 60:
            return None
        number = re.sub(rf"^(?:{self.names})\W{{0,3}}", "", same_length(tidy(text)))
        return number if re.fullmatch(self.compact, number.translate(_SEPARATORS), re.ASCII) else None

    def _passes(self, number: str) -> bool:
        return number.isascii() and self.is_valid(number.translate(_SEPARATORS).upper())


def _stdnum(module: str) -> Callable[[str], bool]:
    return lambda number: bool(import_module(f"stdnum.{module}").is_valid(number))


def _taxpayer(module: str) -> Callable[[str], bool]:
    """111.111.111-11 has sound check digits, but is what people type to get past a form."""
    is_valid = _stdnum(module)
    return lambda number: len(set(number)) > 1 and is_valid(number)


def _is_pis(number: str) -> bool:
    total = sum(int(digit) * weight for digit, weight in zip(number, (3, 2, 9, 8, 7, 6, 5, 4, 3, 2), strict=False))
    return total > 0 and -total % 11 % 10 == int(number[10])


def _is_iban(number: str) -> bool:
    return bool(import_module("stdnum.iban").is_valid(number, check_country=False))


IDENTIFIERS = {
    # Since 2026 a CNPJ may have letters before its check digits.
    "CNPJ": Identifier(
        "cnpj(?:/mf)?|cgc",
        r"(?=[a-z]{0,11}\d)[\da-z]{12}\d\d",
        _taxpayer("br.cnpj"),
        printed=r"[\da-z]{2}\.[\da-z]{3}\.[\da-z]{3}/[\da-z]{4}-\d\d|\d{8}/\d{4}-\d\d",
        loose=r"\d{14}",
    ),
    "CPF": Identifier("cpf", r"\d{11}", _taxpayer("br.cpf"), printed=r"\d{3}\.\d{3}\.\d{3}-\d\d", loose=r"\d{9}-\d\d"),
    "PIS": Identifier(
        "pis(?:/pasep)?|pasep|nit|nis", r"\d{11}", _is_pis, printed=r"\d{3}\.\d{5}\.\d\d-\d|\d{3}\.\d{4}\.\d{3}-\d"
    ),
    "ISBN": Identifier(
        r"isbn(?:[- ]?1[03](?=[: ]))?",
        r"97[89]\d{10}|\d{9}[\dx]",
        _stdnum("isbn"),
        printed=r"97[89]-(?=[\d-]{13}(?![\d-]))\d{1,5}-\d{1,7}-\d{1,6}-\d",
        loose=r"97[89](?:[- ]?\d){10}|(?=[\dx-]{13}(?![\d-]))\d{1,5}-\d{1,7}-\d{1,6}-[\dx]",
    ),
    "ISSN": Identifier("e?-?issn", r"\d{4}-?\d{3}[\dx]", _stdnum("issn")),
    "EAN": Identifier("ean(?:-?13)?|gtin|upc", r"\d{12,14}|\d{8}", _stdnum("ean"), loose=r"\d{13}"),
    "IBAN": Identifier(
        "iban",
        r"[a-z]{2}\d\d[\da-z]{11,30}",
        _is_iban,
        loose=r"[a-z]{2}\d\d(?:[\da-z]{11,30}|(?: [a-z]{4})?(?: (?=[a-z]{0,3}\d)[\da-z]{4}){2,7}(?: \d{1,3})?)",
    ),
}
