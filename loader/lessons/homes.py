"""Whether a page is where a lesson was taught: on its site or, where it names none, on its own page.

A page with no site is known again by its file's name, so tomorrow's `prices.html` may have all new rows. Under another
name it must show that it is a copy: by its bytes, by the frame around its records, or by still having their cells.
"""

import re
import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from urllib.parse import urlsplit

from loader.options import Html
from loader.page.document import Document
from loader.taught import Home
from loader.text import has_digit, words

_SAMPLED = 24
_LONGEST_TEXT = 80  # longer ones are prose or scripts, which change
_LEAST_FRAME = 3  # texts; any two pages may share a heading or two
_SAME_FRAME = 7 / 8
_SAME_MARKUP = 0.5
_DATE = re.compile(r"(?<!\d)20\d\d([-_.]?)(?:0\d|1[0-2])\1[0-3]\d(?!\d)")  # in the name of a day's copy
_PATH_SIGNS = re.compile(r"[/\\!]")


class Here:
    """The page that is being read. All is worked out when first asked for, since most pages have no lesson."""

    def __init__(self, html: Html, document: Document) -> None:
        self._html, self._document = html, document

    @property
    def site(self) -> str:
        return self._document.host

    @cached_property
    def place(self) -> Home:
        """What tells it from the other pages of its site."""
        is_file = "://" not in self._html.name and self._html.name != "stdin"
        name = self._html.name if is_file else ""
        *folders, file = _PATH_SIGNS.split(_DATE.sub("DATE", name))
        folder = folders[-1] if folders and folders[-1] not in ("", ".", "..") else ""
        return Home(self.site, file, token(folder), token(self._address()))

    @cached_property
    def title(self) -> str:
        return token(undated(self._document.title))

    @cached_property
    def content(self) -> str:
        return self._html.digest[:16]

    @cached_property
    def text(self) -> str:
        """All of it, with a line for each run of text."""
        root = self._document.tree.root
        return root.text(separator="\n") if root else ""

    def is_home(self, home: Home) -> bool:
        if home.site or self.site:
            return home.site == self.site
        if home.content == self.content:
            return True
        same_title, same_markup = home.title == self.title, _share(home.markup, self._markup) >= _SAME_MARKUP
        if self.is_page(home):
            # Pages of any site may be saved as `index.html`.
            return same_markup or (same_title and bool(home.title))
        if not (same_title and same_markup):
            return False
        has_frame = len(home.frame.split()) >= _LEAST_FRAME and _share(home.frame, self._texts) >= _SAME_FRAME
        return has_frame or (bool(home.cells) and _share(home.cells, self._texts) == 1)

    def is_page(self, home: Home) -> bool:
        """Whether it has the address or the name of that very page, so that a value that differs has changed."""
        place = self.place
        if home.address and place.address:
            return home.address == place.address
        same_folder = home.folder == place.folder or not (home.folder and place.folder)
        return bool(home.file) and (home.site, home.file) == (place.site, place.file) and same_folder

    def as_home(self, cells: Collection[str], headers: Collection[str]) -> Home:
        """For a lesson that is taught here. The `cells` and `headers` are those of the page's records."""
        if self.site:
            return self.place
        in_records = "\n".join({*cells, *headers})
        frame: list[str] = []
        for mark, text in sorted(self._texts.items()):
            if len(frame) < _SAMPLED and words(text) and not has_digit(text) and text not in in_records:
                frame.append(mark)
        return replace(
            self.place,
            content=self.content,
            title=self.title,
            markup=_sample(self._markup),
            frame=_sample(frame),
            cells=_sample(self._texts.keys() & set(map(token, cells))),
        )

    def _address(self) -> str:
        """Many sites give their front page as the address of every page, so that one counts only if it was fetched."""
        for address in self._document.own_addresses if self.site else ():
            try:
                parts = urlsplit(address.strip())
            except ValueError:
                continue
            if address == self._html.url or parts.path.strip("/") or parts.query:
                return f"{self.site}{parts.path}?{parts.query}"
        return ""

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {" ".join(line.split()) for line in self.text.split("\n")}
        return {token(text): text for text in texts if 0 < len(text) <= _LONGEST_TEXT}

    @cached_property
    def _markup(self) -> set[str]:
        return {token(name) for name in self._document.source.names if not has_digit(name)}


def token(text: str) -> str:
    """Stands for a text in a rule's file, which then gives away no address or folder."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}" if text else ""


def undated(title: str) -> str:
    """Its words less its figures, which are mostly a date or a count."""
    return " ".join(word for word in words(title) if not word.isdigit())


def home_name(home: Home) -> tuple[str, ...]:
    """What keeps the ids of like lessons apart."""
    return (home.site,) if home.site else (home.file, home.folder, home.title, home.markup)


def _sample(marks: Iterable[str]) -> str:
    return " ".join(sorted(marks)[:_SAMPLED])


def _share(sample: str, found: Collection[str]) -> float:
    marks = sample.split()
    return sum(mark in found for mark in marks) / len(marks) if marks else 1.0
