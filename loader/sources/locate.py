"""Turn folders and globs into the files that they stand for, and give each source its name."""

import difflib
import fnmatch
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from loader.sources.filenames import EXTENSIONS, is_hidden, is_wanted, printable, saved_page
from loader.sources.items import STDIN, Failure, Source
from loader.sources.urls import exact_name, is_web, login_of, renamed, scheme, shown_url, url_name, without_secrets

_MAGIC = re.compile(r"[*?\[]")
_PIPED = re.compile(r"stdin:[0-9a-f]+(!.*)?")
_ARCHIVED_URL = re.compile(r"![a-z]+://.*")
_MEMBER = re.compile(r"(!(?=https?://|[^?&]*\.\w{3,5}(?:!|$)))")
_HOST = re.compile(
    r"\S+:\S+@|\W*https?\W+|www\.|(localhost|\d+(\.\d+){3})(:\d+)?(/|$)|[\w.-]+\.(com|org|net|gov|edu)(\.\w\w)?(/|$)"
)
_NO_SCHEME = "there is no such file or folder; a web address starts with https:// or http://"
_TWO_LOGINS = (
    "two URLs differ only in a user name or in what looks like a password, which a stored name leaves out;"
    " load each with a --snapshot of its own"
)


def expand(sources: Iterable[Source]) -> list[Source | Failure]:
    """One source for each file or URL, in the order given. A file's own settings outrank its folder's."""
    found: dict[str, Source | Failure] = {}
    own_settings: dict[str, Source] = {}
    logins: dict[str, list[str]] = {}
    for source in _told_apart(list(sources)):
        for item in _expand(source):
            name = item.name if isinstance(item, Failure) else identity(item)
            found.setdefault(name, item)
            if item is source and (settings := replace(source, location="")) != Source(""):
                if name not in own_settings:
                    own_settings[name], found[name] = settings, source
                elif own_settings[name] != settings:
                    found[name] = failure(source, "it is named twice with different settings; keep one")
            login = login_of(source.location) if is_web(source.location) else None
            if login and logins.setdefault(name, login) != login:
                found[name] = failure(source, _TWO_LOGINS)
    return list(found.values())


def _told_apart(sources: list[Source]) -> Iterator[Source]:
    """Where a run names URLs that differ only in a token, that token must pick their content."""
    urls = {source.location for source in sources if is_web(source.location)}
    namesakes = Counter(name for name, _ in {(url_name(url), exact_name(url)) for url in urls})
    for source in sources:
        if source.location in urls and namesakes[url_name(source.location)] > 1:
            yield replace(source, resolved=(source.location, exact_name(source.location)))
        else:
            yield source


def canonical_name(stored_name: str) -> str:
    """Today's name for one from a database of format 1, where each session id and token made another source.

    Several may give one name. They were one source under changing tokens, unless one run read them all: URLs that
    are named together and differ only in a token keep their digests.
    """
    if "://" in stored_name:
        return "".join(map(renamed, _MEMBER.split(stored_name)))
    cleaned = without_secrets(stored_name)  # of a mistyped URL, which was taken for a path
    return stored_name if cleaned == stored_name or os.path.lexists(stored_name) else cleaned


def identity(source: Source) -> str:
    """The name that a source is stored under. A stored name is its own identity, and the file need not exist.

    Members of an archive add "!member" to it, and standard input adds a digest of what was piped.
    """
    location = source.location
    if source.resolved and source.resolved[0] == location:
        return source.resolved[1]
    if location == STDIN:
        return "stdin"
    if _PIPED.fullmatch(location):
        return location
    if is_remote(location):
        return url_name(location)
    if "\0" in location:
        return location.replace("\0", "\\0")
    path = local_path(location)
    url = _ARCHIVED_URL.search(path)  # Resolving it as a path would fold its slashes.
    return printable(os.path.realpath(path[: url.start()]) + url[0] if url else os.path.realpath(path))


def shown(source: Source) -> str:
    """The name of a source in output."""
    if source.location == STDIN:
        return "stdin"
    return shown_url(source.location) if is_remote(source.location) else printable(source.location)


def failure(source: Source, message: str) -> Failure:
    location = source.location
    is_astray = not is_remote(location) and not os.path.lexists(local_path(location))
    if is_astray and (cleaned := without_secrets(location)) != location:  # a mistyped URL
        source = Source(cleaned)
    return Failure(identity(source), shown(source), message)


def local_path(location: str) -> str:
    """The path that a file: URL or a leading "~" stands for."""
    try:
        os.fsencode(location)
    except UnicodeEncodeError:  # A name from a list, in a locale that cannot spell it.
        location = os.fsdecode(location.encode(errors="surrogatepass"))
    if location[:6].lower() == "file:/":
        from urllib.request import url2pathname

        url = urlsplit(location.replace("[", "%5B").replace("]", "%5D"))
        return url2pathname(url.path if url.netloc in ("", "localhost") else f"//{url.netloc}{url.path}")
    if location.startswith("~") and not os.path.lexists(location):
        return os.path.expanduser(location)  # noqa: PTH111 - Path's own raises for an unknown user.
    return location


def archive_of(location: str) -> str | None:
    """The local archive, for a name such as `site.zip!a.html` that is no file's own."""
    if "!" not in location or os.path.lexists(local_path(location)):
        return None
    starts = (location[: mark.start()] for mark in re.finditer("!", location))
    return next((start for start in starts if os.path.isfile(local_path(start))), None)  # noqa: PTH113 - never raises


def missing(path: str) -> str:
    """Say that a file is not there, and what may have been meant."""
    if Path(path).is_symlink():
        return "this is a link to a file that is not there"
    if archive := archive_of(path):
        return f"a member is not read alone here; name its archive, {printable(archive)}"
    if near := _near(Path(path)):
        return f"there is no such file or folder; did you mean {printable(str(near))}?"
    if _HOST.match(path):
        return _NO_SCHEME
    return "there is no such file or folder; check the path"


def is_remote(location: str) -> bool:
    return scheme(location) not in (None, "file")


def is_magic(text: str) -> bool:
    """Whether it has any of a glob's characters."""
    return bool(_MAGIC.search(text))


def fits(name: str, part: str) -> bool:
    """Whether one part of a glob matches a file's or a folder's name."""
    return fnmatch.fnmatchcase(name.lower(), part.lower()) and (part.startswith(".") or not is_hidden(name))


def _expand(source: Source) -> Iterator[Source | Failure]:
    location = source.location
    if location == STDIN or is_web(location):
        yield source
    elif is_remote(location):
        yield failure(source, f"{scheme(location)}: URLs are not read; give a path, or an http or https URL")
    elif not location or "\0" in location:
        yield Failure(location, repr(location), "this is no file's name; give a path or a URL")
    else:
        try:
            yield from _expand_path(source, local_path(location))
        except OSError as fault:
            yield failure(source, f"it cannot be read: {fault.strerror}")


def _expand_path(source: Source, path: str) -> Iterator[Source | Failure]:
    if Path(path).is_dir():
        found = list(_walk(Path(path), set()))
        lack = f"this folder holds no {EXTENSIONS} file; name other files by a glob"
    elif Path(path).exists():
        yield source
        return
    elif is_magic(path) and not archive_of(path):
        unmatched = "no page matches this pattern; check the folder and the extension"
        found, lack = list(_matches(Path(path))), _NO_SCHEME if _HOST.match(path) else unmatched
    else:
        found, lack = [], missing(path)
    if not found:
        yield failure(source, lack)
    for item in sorted(found, key=lambda item: item.parts if isinstance(item, Path) else ()):
        yield _found(source, item) if isinstance(item, Path) else item


def _found(source: Source, path: Path) -> Source:
    location = f".{os.sep}{STDIN}" if str(path) == STDIN else str(path)
    return replace(source, location=location, resolved=(location, identity(Source(location))))


def _walk(folder: Path, seen: set[Path], every_file: bool = False) -> Iterator[Path | Failure]:
    """The pages and archives under a folder. `seen` ends loops of links."""
    if (real := folder.resolve()) in seen:
        return
    seen.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = sorted((entry for entry in listing if not is_hidden(entry.name)), key=lambda entry: entry.name)
    except OSError as fault:
        yield failure(Source(str(folder)), f"the folder cannot be read: {fault.strerror}")
        return
    stems = {entry.name.rpartition(".")[0] for entry in entries if is_wanted(entry.name)}
    for entry in entries:
        path = folder / entry.name
        if entry.is_dir(follow_symlinks=False) or (entry.is_symlink() and path.is_dir()):
            if saved_page(entry.name) not in stems:
                yield from _walk(path, seen, every_file)
        elif (every_file or is_wanted(entry.name)) and (entry.is_symlink() or entry.is_file()):
            yield path


def _matches(pattern: Path) -> Iterator[Path | Failure]:
    """What a glob matches. Python's own globs either loop on links or take `[2024]` in a folder's name for a set."""
    if pattern.name == "**":
        pattern = pattern.parent
    paths = [Path(pattern.anchor)]
    for part in pattern.parts[bool(pattern.anchor) :]:
        paths = [path for folder in paths if folder.is_dir() for path in _step(folder, part)]
    for path in paths:
        if path.is_dir():
            yield from _walk(path, set())
        elif pattern.name not in ("*", "*.*") or is_wanted(path.name):  # `*` alone means pages.
            yield path


def _step(folder: Path, part: str) -> list[Path]:
    if part == "**":
        holders = {item.parent for item in _walk(folder, set(), every_file=True) if isinstance(item, Path)}
        return list({folder, *holders, *(up for path in holders for up in path.parents if up.is_relative_to(folder))})
    if os.path.lexists(folder / part):
        return [folder / part]
    if not is_magic(part):
        return []
    return [path for path in folder.iterdir() if fits(path.name, part) and not _is_assets(path)]


def _is_assets(folder: Path) -> bool:
    page = saved_page(folder.name)
    return page is not None and any(path.stem == page and is_wanted(path.name) for path in folder.parent.iterdir())


def _near(path: Path) -> Path | None:
    """The path with each missing part replaced by the most alike name beside it."""
    if path.exists():
        return path
    folder = _near(path.parent) if path.parent != path else None
    if folder is None or not folder.is_dir():
        return None
    names = {child.name.lower(): child for child in sorted(folder.iterdir())}
    wanted = path.name.lower()
    close = difflib.get_close_matches(wanted, names, n=1, cutoff=0.8)
    return names[close[0]] if close else names.get(f"{wanted}.html")
