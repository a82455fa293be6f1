"""The open pages, and which files may be read at all."""

import os
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import loader
from loader import tools
from loader.workbench.errors import Outside, Refusal
from loader.workbench.memory import Memory
from loader.workbench.project import Project

_WEB = re.compile(r"https?://", re.I).match
_PAGE_FILE = re.compile(r"\.([sxm]?html?|xht|mht|warc|zip|wacz|tar|tgz|gz|bz2|xz)$", re.I).search
_UNSAFE = re.compile(r"[^\w .()+-]")
_UPLOADS = "uploads"


@dataclass
class Entry:
    name: str  # what it is stored under
    shown: str
    origin: tools.Resource  # the file or URL; for a member, its archive
    kept: tools.Page | None = None  # what is slow to read again: a page from the web or from an archive

    @property
    def is_web(self) -> bool:
        return bool(_WEB(self.origin.name))


class Pages:
    def __init__(self, project: Project, memory: Memory) -> None:
        self._project, self._memory, self._lock = project, memory, threading.RLock()
        self._open: dict[str, Entry] = {}
        self._visited: dict[str, Entry] = {}  # known from the database only, so not part of a load
        self._given = {Path(one.location).expanduser().resolve() for one in project.sources if not _WEB(one.location)}
        self.missing: list[loader.SourceError] = []  # of the sources that it was started with
        listed = tools.Resource.find(project.sources, failed=self.missing.append)
        if self.missing and not listed:
            raise self.missing[0]
        self._given.update(Path(one.name) for one in listed if not _WEB(one.name))
        self._add(listed)
        self._add(self._earlier_uploads())

    def entries(self) -> list[Entry]:
        return list(self._open.values())

    def is_open(self, name: str) -> bool:
        return name in self._open

    def open(self, location: str) -> str:
        """Returns the name of its first page that can be read. A URL is fetched now, so that a bad one is not kept."""
        location = location.strip()
        if not location or "\0" in location or location == "-" or location.lower().startswith("file:"):
            raise Refusal("give a path in the project's folder, or an http or https URL")
        self._check(location)
        listed = tools.Resource.find([loader.Source(location)])
        for one in listed:
            self._check(one.name)
        first, found = self._first_readable(listed)
        self._memory.keep_closed(self._uploads_among(listed), closed=False)
        with self._lock:
            self._add(listed)
            self._settle(first, found)
        return found[0].name

    def upload(self, name: str, content: bytes) -> str:
        """It gets a lasting home in the project, since provenance will name it. Nothing there is replaced."""
        if not content.strip():
            raise Refusal("the file is empty", name)
        safe = _UNSAFE.sub("_", name.replace("\\", "/").rpartition("/")[2]).strip(". ")[-100:] or "page"
        stem, dot, ending = (safe if _PAGE_FILE(safe) else f"{safe}.html").partition(".")
        folder = self._project.folder / _UPLOADS
        self._check(str(folder))
        is_first = not folder.exists()
        folder.mkdir(exist_ok=True)
        paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{dot}{ending}" for number in count(1))
        path = next(one for one in paths if not os.path.lexists(one) or _has(one, content))
        if path.exists():
            return self.open(str(path))
        with path.open("xb") as file:
            file.write(content)
        try:
            return self._open_upload(path)
        except loader.OntoloadError as error:
            path.unlink()
            if is_first:
                with suppress(OSError):  # another has come meanwhile
                    folder.rmdir()
            raise Refusal(error.message, name) from None

    def close(self, name: str) -> None:
        """An archive is loaded whole, so its pages close together."""
        with self._lock:
            origin = self._open[name].origin if name in self._open else None
            self._open = {key: one for key, one in self._open.items() if one.origin is not origin}
            self._memory.keep_closed(self._uploads_among([origin] if origin else []), closed=True)

    def read(self, name: str, *, again: bool = False) -> tools.Page:
        """A file as it is now; any other page as it was first read, unless `again`."""
        entry = self._open.get(name) or self._visited.get(name) or self._stored(name)
        if entry.kept and not again:
            return entry.kept
        options = self._project.options
        if entry.is_web and _host(name) not in {_host(one.name) for one in self.entries() if one.is_web}:
            options = _without_headers(options)
        found = self._read(entry, options)
        page = next((one for one in found if name in (one.name, entry.origin.name)), None)
        if page is None:
            raise loader.SourceError("its archive no longer holds it", entry.shown)
        with self._lock:
            if self._open.get(entry.name) is entry:
                self._settle(entry, found)
            else:
                self._visited = {name: replace(entry, kept=page if entry.is_web or found[1:] else None)}
        return page

    def stamp(self, name: str) -> str:
        """It changes when an open file does."""
        with suppress(KeyError, OSError):
            status = Path(self._open[name].name).stat()
            return f"{status.st_mtime_ns} {status.st_size}"
        return ""

    def sources(self) -> list[loader.Source]:
        """For a load, which then stores what the command line would."""
        origins = {one.origin.name: one.origin.source for one in self.entries()}
        for source in origins.values():
            self._check(source.location)
        return list(origins.values())

    def readable(self, stored: Iterable[str] = ()) -> dict[str, loader.Source | loader.Html]:
        """By name: the open pages, less a second fetch, and those of the stored ones that are permitted files."""
        found: dict[str, loader.Source | loader.Html] = {}
        for one in self.entries():
            self._check(one.origin.source.location)
            if one.is_web and one.kept and one.kept.options == self._project.options:
                found[one.name] = replace(one.kept.html, source=one.name)
            else:
                found[one.origin.name] = one.origin.source
        files = (name for name in stored if not _WEB(name) and self._permits(name) and Path(name).is_file())
        return {name: loader.Source(name) for name in files} | found

    def folder(self, path: str) -> dict[str, list[str]]:
        """The folders and pages in a folder of the project."""
        folder = self._project.folder / path
        self._check(str(folder))
        shown = sorted(one for one in folder.iterdir() if one.name[0] not in "._" and self._permits(str(one)))
        return {
            "folders": [one.name for one in shown if one.is_dir()],
            "files": [one.name for one in shown if _PAGE_FILE(one.name) and one.is_file()],
        }

    def _open_upload(self, path: Path) -> str:
        """Only once a page of it has been parsed, since a picture or a PDF reads as bytes like any other file."""
        listed = tools.Resource(loader.Source(str(path)))
        pages = self._read(self._entry(listed), self._project.options)
        if pages[0].name == listed.name:
            tools.PageView(pages[0].html, None, options=pages[0].options)
        return self.open(str(path))

    def _earlier_uploads(self) -> list[tools.Resource]:
        folder = self._project.folder / _UPLOADS
        if not (folder.is_dir() and self._permits(str(folder))):
            return []
        names = (name for name in self.folder(_UPLOADS)["files"] if name not in self._memory.closed)
        return [tools.Resource(loader.Source(str(folder / name))) for name in names]

    def _uploads_among(self, listed: Iterable[tools.Resource]) -> list[str]:
        paths = (Path(one.name) for one in listed)
        return [path.name for path in paths if path.parent == self._project.folder / _UPLOADS]

    def _first_readable(self, listed: list[tools.Resource]) -> tuple[Entry, list[tools.Page]]:
        failures = []
        for one in listed:
            entry = self._open.get(one.name) or self._entry(one)
            try:
                return entry, self._read(entry, self._project.options)
            except loader.SourceError as error:
                failures.append(error)
        raise failures[0]

    def _permits(self, location: str) -> bool:
        if _WEB(location):
            return True
        path = Path(os.path.realpath(os.path.expanduser(location)))  # noqa: PTH111 - Path's raises for an unknown user
        return path.is_relative_to(self._project.folder) or not self._given.isdisjoint((path, *path.parents))

    def _check(self, location: str) -> None:
        if not self._permits(location):
            raise Outside(location)

    def _entry(self, listed: tools.Resource) -> Entry:
        return Entry(listed.name, self._project.shown(listed.shown), listed)

    def _add(self, listed: Iterable[tools.Resource]) -> None:
        known = {one.origin.name for one in self.entries()}
        self._open = self._open | {one.name: self._entry(one) for one in listed if one.name not in known}

    def _read(self, entry: Entry, options: loader.Options) -> list[tools.Page]:
        self._check(entry.origin.source.location)
        first = next((one for one in self.entries() if one.is_web), entry)
        if entry.is_web and _host(entry.origin.name) != _host(first.origin.name):
            options = _without_headers(options)
        try:
            return entry.origin.pages(options=options)
        except loader.SourceError as error:
            raise loader.SourceError(error.message, entry.shown) from None

    def _settle(self, entry: Entry, found: list[tools.Page]) -> None:
        """An archive gives way to its members, once it has been read."""
        origin = entry.origin
        is_archive = found[0].name != origin.name
        if entry.is_web or is_archive:
            fresh = {one.name: Entry(one.name, self._project.shown(one.html.name), origin, one) for one in found}
            groups = (fresh if one.origin.name == origin.name else {one.name: one} for one in self.entries())
            self._open = {name: one for group in groups for name, one in group.items()}

    def _stored(self, name: str) -> Entry:
        """A page that is not open is read only if a load has read it."""
        if name not in self._project.database().sources():
            raise Refusal("this page is not open", self._project.shown(name))
        if not (_WEB(name) or Path(name).is_absolute()):
            raise loader.SourceError("it was piped in or handed over in memory, so there is no page to show", name)
        self._check(name)
        archives = (name[: mark.start()] for mark in re.finditer("!", name))
        location = name if _WEB(name) else next((one for one in archives if Path(one).is_file()), name)
        return Entry(name, self._project.shown(name), tools.Resource(loader.Source(location)))


def _has(path: Path, content: bytes) -> bool:
    return path.is_file() and not path.is_symlink() and path.read_bytes() == content


def _without_headers(options: loader.Options) -> loader.Options:
    """Less those that name no host, which may be another site's secrets."""
    return replace(options, fetch=replace(options.fetch, headers={}))


def _host(url: str) -> str:
    return urlsplit(url).netloc
