"""What a visitor sees of a page at first sight, which tells it from an error or sign-in page sent in its place."""

import hashlib
import re
from collections.abc import Collection

from selectolax.lexbor import LexborHTMLParser

from loader.page.tidying import tidy
from loader.text import WORD, fold, words
from loader.words import NO_RESULTS, OUTAGE, OUTAGE_ALONE, OUTAGE_FILLERS

_FRAME = "nav, footer, aside, body > header, style, noscript, script:not([type*=json])"
_ADDRESS = re.compile(r"(?<![\w/])(?:https?:|\\)?/[^\s\"']+")  # an error page may quote the one that was asked for
_PARTS_OF_A_TITLE = re.compile(r"\s[-–—·»/]\s|[|｜]|::")
_VOCABULARY = OUTAGE_FILLERS | {word for phrase in OUTAGE | OUTAGE_ALONE for word in phrase}
_SHORT = 150  # words


class Front:
    def __init__(self, tree: LexborHTMLParser) -> None:
        own = tree.clone()
        self.headings = [tidy(node.text()) for name in ("title", "h1, h2") if (node := own.css_first(name))]
        for node in reversed(own.css(_FRAME)):
            node.decompose()
        self._has_password = own.css_first("input[type=password i]") is not None
        text = " ".join((*self.headings, own.root.text(separator=" ") if own.root else ""))
        said = WORD.findall(fold(_ADDRESS.sub(" ", text)))
        self.title = frozenset(word for word in words("".join(self.headings[:1])) if word.isalpha())
        self.heading = frozenset(words(" ".join(self.headings)))
        self.words = frozenset(said)
        self.digest = hashlib.sha256(" ".join(said).encode()).digest()
        self.is_short = len(said) < _SHORT
        self.says_no_results = _has_phrase(said, NO_RESULTS)

    def outage(self, *, gave_records: bool, subject: str = "") -> str | None:
        """What shows that it stands in for the page. Words of its `subject` show nothing: a film may be "Error"."""
        excused = set(words(subject))
        for heading in self.headings:
            for part in _PARTS_OF_A_TITLE.split(heading):
                said = [word for word in words(part) if word not in excused]
                says_only_that = _has_phrase(said, OUTAGE | OUTAGE_ALONE) and all(map(_is_of_an_outage, said))
                if says_only_that if gave_records else says_only_that or _has_phrase(said, OUTAGE):
                    return f"it is headed {part.strip()[:80]!r}"
        if self._has_password and self.is_short and not gave_records:
            return "it asks for a password; send a login with --header"
        return None


def _is_of_an_outage(word: str) -> bool:
    return word in _VOCABULARY or word.isdecimal()


def _has_phrase(said: list[str], phrases: Collection[tuple[str, ...]]) -> bool:
    text = f" {' '.join(said)} "
    return any(f" {' '.join(phrase)} " in text for phrase in phrases)
