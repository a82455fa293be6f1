"""Footnote marks and invisible characters, which are no part of what a text says."""

import re

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_NOTE = re.compile(r"\[[^\[\]]{1,30}\]|\(\w{1,3}\)|[*†‡§¶#,;\s]|(?<![\w.])(?:\d{1,3}|[a-zA-Z])\b\)?")
_LENGTH_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdm]?m|mi|ft|in|yd|s)$")
_POWER_OF_TEN = re.compile(r"[×x·*]\s?10$")
_ORDINAL = re.compile(r"(?:(?<!\d)\d{1,2}|\b[NnM])\.?$")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_TRAILING = re.compile(r"(?:\s?(?:\[(?:\d{1,3}|[a-z]|note \d+)\]|[†‡]))+$|(?:(?<=[^\W\d_]{3})|(?<=\)))\s?\*{1,2}$")
_TRAILING_RAISED = re.compile(r"(?<=[\w)])(?<![⁰¹²³⁴-⁹⁻])[⁰¹²³⁴-⁹]{1,2}$")
_LAST_CHARACTERS = frozenset("]†‡*⁰¹²³⁴⁵⁶⁷⁸⁹")


def tidy(text: str) -> str:
    """One line of text with its spaces collapsed, less invisible characters and a closing footnote mark."""
    line = " ".join(text.split())
    if not line.isprintable():
        line = " ".join(_INVISIBLE.sub("", line).split())
    if line and line[-1] in _LAST_CHARACTERS:
        head, tail = line[:-40], line[-40:]
        if (raised := _TRAILING_RAISED.search(tail)) and not _is_exponent(tail[: raised.start()], raised[0]):
            tail = tail[: raised.start()]
        return head + _TRAILING.sub("", tail) or line
    return line


def tidy_all(texts: list[str]) -> list[str]:
    """One look at them all shows that most need nothing."""
    whole = f" {' '.join(filter(None, texts))} "
    are_tidy = whole.isprintable() and "  " not in whole and not any(map(whole.__contains__, _LAST_CHARACTERS))
    return texts if are_tidy else list(map(tidy, texts))


def superscript(text: str, before: str) -> str:
    """What raised text adds to the text before it: nothing when it is a footnote mark."""
    text = text.strip()
    before = before[-30:].rstrip()
    if re.fullmatch(r"[-−]?\d{1,2}", text) and _is_exponent(before, text.translate(_RAISED)):
        return text.translate(_RAISED)
    if text in ("o", "a", "e") and _ORDINAL.search(before):
        return {"o": "º", "a": "ª"}.get(text, text)
    return text if _NOTE.sub("", text) else ""


def cents(text: str, before: str) -> str:
    """Cents that are set apart by their looks alone, with the decimal mark that the amount before them leaves free."""
    before = before.rstrip()
    if not (before[-1:].isdigit() and text.strip().isdigit()):
        return text
    return ("," if before[-4:-3] == "." else ".") + text.strip()


def _is_exponent(before: str, raised: str) -> bool:
    return bool(_POWER_OF_TEN.search(before) or (raised in ("²", "³") and _LENGTH_UNIT.search(before)))
