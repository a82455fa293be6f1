"""Telephone numbers, e-mail addresses and web addresses, by their shape."""

import re

from loader.values.cells import LATIN, same_length, tidy
from loader.values.dates import read_moment
from loader.values.regexes import lazy

_LETTER = rf"[\d{LATIN}]"
_LABEL = rf"{_LETTER}(?:{_LETTER}|-){{0,62}}"
_EMAIL = lazy(
    rf"(?<!{_LETTER})(?:{_LETTER}|_)(?:{_LETTER}|[_.%+'-]){{0,63}}@(?:{_LABEL}\.){{1,6}}[a-z]{{2,24}}(?!{_LETTER})",
    re.I,
)
_PATH = r"(?::\d{1,5})?(?:[/?#][^\s<>\"，。；、）]*)?"
_URL = lazy(rf"(?<!{_LETTER})(?<![@.])(?:(?:https?|ftp)://|www\d?\.){_LABEL}(?:\.{_LABEL}){{0,8}}{_PATH}", re.I)
# With no scheme or www, only the ending tells a host from a file name or an abbreviation.
_ENDINGS = (
    "com|org|net|edu|gov|mil|int|info|biz|io|app|dev|travel|example|(?:com?|org|net|edu|ac|gov|gob|gub)\\.[a-z]{2}"
)
_COUNTRIES = "ar|at|au|be|br|ca|ch|cl|cn|co|de|es|eu|fr|hk|ie|it|jp|mx|nl|nz|pe|pt|ru|se|tv|tw|uk|us|uy"
_HOST = lazy(rf"(?:{_LABEL}\.){{1,6}}(?:(?i:{_ENDINGS})|(?<=[a-z\d]{{2}}\.)(?:{_COUNTRIES})){_PATH}")

_EXTENSION = r",? ?\(?(?:ext|extn|x|ramal|r|int|interno|anexo|poste|app|转|分机)[.:]? ?\d{1,6}\)?"
_PHONE = (
    r"(?P<number>(?:\(?\+ ?\d{1,3}\)?[ .-]?|\d{1,4}[ -]?(?=\())?(?:\((?:0 ?xx ?)?\d{1,5}\) ?[.-]? ?|0xx\d\d[ -]?)?"
    r"\d{1,13}+(?:(?:[ ./-]|(?<!-\d{4})(?<!-\d{3}) [-/] (?!\d{5}-\d{3}\b))\d{1,9}+){0,5}?)"
)
_WHOLE_PHONE = lazy(rf"{_PHONE}(?:/\d{{1,4}})??(?:{_EXTENSION})?")
_PHONE_INSIDE = lazy(
    rf"(?<!{_LETTER})(?<![$€£¥+])(?<![$€£¥] )(?<!\d[-./,])"
    + _PHONE.replace("{0,5}?", "{0,5}")
    + rf"(?:{_EXTENSION})?(?!{_LETTER}|[-./,:]\d)"
)
_PHONE_MARK = lazy(r"(?:tel|phone|fone|fax|cel|mobile|movil|whatsapp|电话|手机|传真)[a-z]{0,5}\W{0,3}$")
_LOOK_ALIKES = lazy(
    r"(?:1\d|20)\d\d(?: ?[-/ ] ?(?:1\d|20)\d\d)+|(?:(?:19|20)\d\d[-/]\d\d ?)+|.*/\d\d?[-/ ].*/.*|.*/\d\d?/.*"  # dates
    r"|\d\d\.?\d{3}-\d{3}|\d{5}-\d{4}(?<!9\d{4}-\d{4})"  # postal codes; Brazilian mobiles start with 9
    r"|[1-9]\d?(?:[. ]\d{3})+|\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}"  # amounts and IP addresses
    r"|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d\.\d{3}\.\d{3}/.*|\d{3}-\d\d-\d{4}|97[89]-.{13}|\d{1,3}(?: \d{3})+\.\d\d"  # numbers
    r"|\d+ [-/] \d{1,4}|\d+\.\d+ .*|\d{2,4}0-\d{1,4}00"  # ranges
)
# Bare digits are an amount, unless they start as no amount does or are a Chinese mobile's.
_BARE_PHONE = lazy(r"0\d{8,12}|1[3-9]\d{9}")
_SURE_PHONE = lazy(
    r"[(+]|0\d*[-./ ]|\d{3}[-./ ]\d{3}[-.]\d{4}$|1[-. ]|\d+[ -]?\(|\d{4,5}-\d{4}$|\d{3}-\d{4}(?:-\d{4})?$|1[3-9]\d{9}$"
)


def is_email(text: str) -> bool:
    return "@" in text and _EMAIL.fullmatch(text.removeprefix("mailto:")) is not None


def find_emails(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _EMAIL.finditer(text)] if "@" in text else []


def is_url(text: str) -> bool:
    return ("." in text or "://" in text) and bool(_URL.fullmatch(text) or _HOST.fullmatch(text))


def find_urls(text: str) -> list[tuple[int, int]]:
    spans = []
    for found in _URL.finditer(text):
        address = found[0].rstrip(".,;:!?'" if "(" in found[0] else ".,;:!?')]")
        spans.append((found.start(), found.start() + len(address)))
    return spans


def is_phone(text: str) -> bool:
    found = _WHOLE_PHONE.fullmatch(same_length(tidy(text))) if 7 <= len(text) <= 50 else None
    return bool(found and _could_be_dialled(found["number"]))


def find_phones(text: str) -> list[tuple[int, int]]:
    """Numbers whose layout, or the word before them, leaves no doubt."""
    text = same_length(text)
    spans = []
    at = 0
    while found := _PHONE_INSIDE.search(text, at):
        number, (start, at) = found["number"], found.span()
        # What follows a whole number after a space is something else: "555-0100 24 hours".
        if whole := re.match(r".*?\d{3}-\d{4}(?= )", number):
            number, at = whole[0], start + whole.end()
        marked = _PHONE_MARK.search(text[max(start - 20, 0) : start])
        if (marked and 7 <= _count_digits(number) <= 15) or (_SURE_PHONE.match(number) and _could_be_dialled(number)):
            spans.append((start, at))
        elif " " in number:
            at = start + number.index(" ")
    return spans


def _count_digits(text: str) -> int:
    return sum(map(str.isdecimal, text))


def _could_be_dialled(number: str) -> bool:
    if number.isdecimal():
        return _BARE_PHONE.fullmatch(number) is not None
    if number.startswith("+"):
        return 9 <= _count_digits(number) <= 15 and not re.fullmatch(r"\+\d{1,3}(?:\.\d{3})+|\+\d+\.\d{1,4}", number)
    return 7 <= _count_digits(number) <= 15 and not _LOOK_ALIKES.fullmatch(number) and not read_moment(number)
