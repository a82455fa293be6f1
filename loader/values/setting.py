"""What settles a number or a date that reads two ways, beyond its own column."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from loader.errors import UsageError
from loader.values.regexes import lazy

if TYPE_CHECKING:
    from babel import Locale

_TAG = lazy(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_.@][\w.@-]*)?", re.I | re.A)


class Convention(NamedTuple):
    """How a locale writes, by CLDR."""

    language: str
    region: str | None  # only where the tag names one
    decimal_mark: str
    date_order: str  # "DMY", "MDY" or "YMD"


class Setting:
    """One table's surroundings. `table` gives the texts of its data cells, and is called only in doubt, and once."""

    def __init__(
        self, *, locale: str | None = None, language: str | None = None, table: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self._tags = [tag for tag in (locale, language) if tag]
        self._table = table
        self._evidence: dict[object, frozenset[str]] = {}

    @cached_property
    def conventions(self) -> tuple[Convention, ...]:
        """That of --locale, then that of the page's language."""
        return tuple(filter(None, map(_convention, self._tags)))

    @property
    def language(self) -> str | None:
        return self.conventions[0].language if self.conventions else None

    @property
    def region(self) -> str | None:
        return self.conventions[0].region if self.conventions else None

    def table_shows(self, evidence: Callable[[Iterable[str]], frozenset[str]]) -> frozenset[str]:
        """What a function finds in the table's cells, worked out once for all the columns."""
        if evidence not in self._evidence:
            self._evidence[evidence] = evidence(self._cells)
        return self._evidence[evidence]

    @cached_property
    def _cells(self) -> frozenset[str]:
        return frozenset(self._table())


def check_locale(text: str) -> str:
    """A locale's name in its usual form: "pt-br" gives "pt_BR"."""
    parts = _split(text)
    if parts is None or _find_locale(*parts, exact=True) is None:
        raise UsageError(
            f"--locale {text!r} is not a known locale: give a language and a country, as in pt_BR or en_GB"
        )
    return "_".join(filter(None, parts))


def _split(tag: str) -> tuple[str, str | None, str | None] | None:
    found = _TAG.fullmatch(tag.strip())
    if not found or found[1].lower() in ("und", "mul", "zxx"):
        return None
    region = found[3] and found[3].upper()
    return found[1].lower(), found[2] and found[2].title(), "GB" if region == "UK" else region


def _find_locale(language: str, script: str | None, region: str | None, *, exact: bool = False) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    for parts in ((language, script, region), (language,)):
        try:
            locale = Locale.parse("_".join(filter(None, parts)))
        except (UnknownLocaleError, ValueError):
            continue
        # CLDR has no en_BR, yet both halves are real; en_XY is a slip.
        return None if exact and region and region not in Locale("en").territories else locale
    return None


@lru_cache(maxsize=256)
def _convention(tag: str) -> Convention | None:
    parts = _split(tag.partition(",")[0])
    locale = _find_locale(*parts) if parts else None
    if parts is None or locale is None:
        return None
    pattern = locale.date_formats["short"].pattern.upper()
    order = "".join(sorted("DMY", key=pattern.find))
    return Convention(locale.language, parts[2], "," if locale.number_symbols["latn"]["decimal"] == "," else ".", order)
