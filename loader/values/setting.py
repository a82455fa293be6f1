"""What settles a number or a date that reads two ways, beyond its own column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from loader.errors import UsageError
from loader.values.regexes import lazy
from loader.values.words import ENGLISH, LANGUAGES, NOT_ENGLISH

if TYPE_CHECKING:
    from babel import Locale

T = TypeVar("T")

_TAG = lazy(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_.@][\w.@-]*)?", re.I | re.A)


class Convention(NamedTuple):
    """How a locale writes, by CLDR."""

    locale: str  # its name in Babel
    is_given: bool  # by the user, and not by the page
    language: str
    region: str | None  # only where the tag names one
    decimal_mark: str
    date_order: str  # "DMY", "MDY" or "YMD"


class Witness:
    """Texts that are asked only in doubt, and once for each question."""

    def __init__(self, texts: Callable[[], Iterable[str]]) -> None:
        self._source = texts
        self._answers: dict[object, Any] = {}

    def shows(self, question: Callable[[Iterable[str]], T]) -> T:
        if question not in self._answers:
            self._answers[question] = question(self._texts)
        return cast(T, self._answers[question])

    @cached_property
    def _texts(self) -> frozenset[str]:
        return frozenset(self._source())


class Setting:
    """One table's surroundings. `table` gives the texts of its data cells, and `page` has all that its page shows."""

    def __init__(
        self,
        *,
        locale: str | None = None,
        language: str | None = None,
        table: Callable[[], Iterable[str]] = tuple,
        page: Witness | None = None,
    ) -> None:
        self._tags = [(tag, is_given) for tag, is_given in ((locale, True), (language, False)) if tag]
        self.table_shows = Witness(table).shows
        self.page_shows = (page or Witness(tuple)).shows
        parts = [split for tag, _ in self._tags if (split := _split(tag.partition(",")[0]))]
        # These two are known without CLDR, which is slow to load.
        self.subtags = [part for language, _, region in parts for part in (language, region) if part]
        self.is_foreign = any(language not in LANGUAGES for language, _, _ in parts)

    @cached_property
    def conventions(self) -> tuple[Convention, ...]:
        """That of --locale, then that of the page's language."""
        return tuple(filter(None, starmap(_convention, self._tags)))

    @property
    def language(self) -> str | None:
        return self.conventions[0].language if self.conventions else None

    @property
    def is_english(self) -> bool:
        """By its language, or where it has none, by its words."""
        return self.language == "en" if self.language else self.page_shows(_reads_as_english)

    @property
    def region(self) -> str | None:
        return self.conventions[0].region if self.conventions else None


def _reads_as_english(texts: Iterable[str]) -> bool:
    said = Counter(word for text in texts for word in text.lower().split())
    english, other = (sum(said[word] for word in telling) for telling in (ENGLISH, NOT_ENGLISH))
    return english > 1 + 2 * other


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
def _convention(tag: str, is_given: bool) -> Convention | None:
    parts = _split(tag.partition(",")[0])
    locale = _find_locale(*parts) if parts else None
    if parts is None or locale is None:
        return None
    pattern = locale.date_formats["short"].pattern.upper()
    order = "".join(sorted("DMY", key=pattern.find))
    mark = "," if locale.number_symbols["latn"]["decimal"] == "," else "."
    return Convention(str(locale), is_given, locale.language, parts[2], mark, order)
