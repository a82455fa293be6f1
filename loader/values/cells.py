"""What is done to a cell's text before it is read as anything."""

from functools import lru_cache

from loader.text import fold
from loader.values.regexes import either, lazy
from loader.values.words import BLANKS, BOUNDS, TYPED_BLANKS

# No number or date is longer, and the limit bounds the work of every expression that reads one.
LONGEST_VALUE = 120
# The letters of words that spaces set apart. A class of all such letters would take far longer to compile.
LATIN = "a-zA-ZÀ-ÖØ-öø-ɏ"
FALLING = "▼▽▾▿↓⇓⇩⬇↘⬊🔻🔽📉"
ARROWS = FALLING + "▲△▴▵↑⇑⇧⬆↗⬈🔺🔼📈►▶▸◄◀◂↔⇔↕▬●◆■"

_DASHES = "-‐‑‒–—―−－﹣─━ー_"
_FILLERS = _DASHES + " \n\t\xa0\u3000\u200b.…·/／"
_BLANK_INITIALS = {blank[0] for blank in BLANKS}
_STARTS_NO_BLANK = {one for one in map(chr, range(128)) if one.isalnum() and one.lower() not in _BLANK_INITIALS}
# Not NFKC, which would turn "1½" into "11⁄2" and "480³" into "4803".
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\xa0\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("‐‑‒–—−﹣", "-")
    | dict.fromkeys("’‘′´ʼ", "'")
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u061c", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")  # they only set a direction
    | {"٬": "'", "،": ",", "⹁": ",", "٪": "%", "؉": "‰", "〜": "~"}
    | {"￥": "¥", "￡": "£", "﹪": "%", "⁄": "/", "【": "[", "】": "]"}
)
_OTHER_DIGIT = lazy(r"[^\D0-9]")
_NOTE = lazy(r"(?:[*†‡§¶※]|\[[^\[\]]{1,20}\]|(?<=[\d)%])(?<!\b10)[⁰¹²³⁴-⁹]+)$")
# An accounting format keeps the sign of its currency beside the dash.
_NIL_AMOUNT = lazy(r"^(?:[A-Z]{0,2}[$€£¥₹₩₽]|[A-Z]{3} )\s*-{1,2}$|^-{1,2}\s*(?:[$€£¥₹₩₽%]| [A-Z]{3})$")
_REMARK = lazy(r"([^()]+?)\s?\(([^()]*)\)")
_LETTERS = lazy(f"[{LATIN}]+")
_CHINESE_BOUND = lazy(either(word for word in BOUNDS if not word.isascii()))


def is_placeholder(text: str) -> bool:
    """What a template has where a script is yet to put a value: `{{ name }}`, `${name}` or `<%= name %>`."""
    return text.startswith(("{{", "${", "<%")) and text.endswith(("}", "%>"))


def is_blank(text: str) -> bool:
    """Nothing, dashes, or n/a and its like."""
    if text[:1] in _STARTS_NO_BLANK:
        return False
    bare = text.strip(_FILLERS)
    if not bare or len(bare) >= 15:
        return not bare
    return (text.strip().lower() if text.isascii() else fold(text.strip())) in BLANKS


def is_missing(text: str) -> bool:
    """Blank where a number or a date is due, which takes in "NA", "$ -", a dash with a footnote and a lone arrow."""
    bare = _NIL_AMOUNT.sub("-", tidy(text).strip(ARROWS))
    return is_blank(bare) or fold(bare).strip("()<>") in TYPED_BLANKS


def plain(text: str) -> str:
    """With ordinary digits, spaces, dashes and quotes."""
    if text.isascii():
        return text.strip()
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text.translate(_PLAIN)).strip()


def same_length(text: str) -> str:
    """Plain and folded, letter for letter, so that a span in it is a span in the text."""
    return text.lower() if text.isascii() else "".join(map(_one_letter, text))


@lru_cache(maxsize=1 << 13)
def _one_letter(letter: str) -> str:
    folded = str(int(letter)) if letter.isdecimal() else fold(letter.translate(_PLAIN))
    return folded if len(folded) == 1 and folded.isdecimal() == letter.isdecimal() else letter


def tidy(text: str) -> str:
    """Plain, and less the footnote signs that follow it."""
    text = plain(text)
    while len(text) <= LONGEST_VALUE and (note := _NOTE.search(text)) and text[: note.start()].strip("* "):
        text = text[: note.start()].rstrip()
    return text


def split_remark(text: str) -> tuple[str, str] | None:
    """A text that ends in brackets, as what stands before them and what stands in them."""
    found = _REMARK.fullmatch(text) if text.endswith(")") else None
    return (tidy(found[1]), found[2].strip()) if found else None


def is_chinese(text: str) -> bool:
    return not text.isascii() and any("\u3400" <= letter <= "\u9fff" for letter in text)


def hedges(text: str) -> bool:
    """Whether a word or sign in the text makes a bound, a guess or a range of the value beside it."""
    text = fold(text)
    return (
        any(sign in text for sign in "<>≤≥≈~±?")
        or not BOUNDS.isdisjoint(_LETTERS.findall(text))
        or _CHINESE_BOUND.search(text) is not None
    )
