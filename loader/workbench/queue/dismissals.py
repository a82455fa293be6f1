"""The items that the user does not want to see again. They are kept in a file of the project."""

import threading
import tomllib
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from loader.workbench.errors import Refusal

FILE = "dismissed.toml"
_HEADING = "# What was dismissed in the Review view of ontoload's workbench. Delete an entry to see its item again.\n"

_writing = threading.Lock()


class Dismissals:
    """Read when it is made. An item is known by its kind, what it is about, and the sites or pages where it is."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._places: dict[tuple[str, str], set[str]] = {}
        if not self._path.exists():
            return
        try:
            entries = tomllib.loads(self._path.read_text(encoding="utf-8-sig")).get("item", [])
        except ValueError as error:
            raise Refusal(f"it cannot be read ({error}); mend it, or delete it to see every item again", FILE) from None
        for entry in entries if isinstance(entries, list) else [entries]:
            self._mark(entry, True, FILE)

    def has(self, kind: str, about: str, where: Iterable[str]) -> bool:
        return not self._places.get((kind, _storable(about)), set()).isdisjoint(map(_storable, where))

    @classmethod
    def change(cls, folder: Path, items: Iterable[object], is_dismissed: bool) -> None:
        """Dismiss or restore, on top of what the file now holds."""
        with _writing:
            dismissals = cls(folder)
            for item in items:
                dismissals._mark(item, is_dismissed)
            dismissals._write()

    def _mark(self, item: object, is_dismissed: bool, file: str | None = None) -> None:
        match item:
            case {"kind": str(kind), "about": str(about), "where": list(where)}:
                known = self._places.get((kind, _storable(about)), set())
                named = {_storable(str(name)) for name in where}
                self._places[kind, _storable(about)] = known | named if is_dismissed else known - named
            case _:
                raise Refusal("each item needs a kind, what it is about, and a list of where it is", file)

    def _write(self) -> None:
        entries = [
            {"kind": kind, "about": about, "where": sorted(where)}
            for (kind, about), where in sorted(self._places.items())
            if where
        ]
        partial = self._path.with_name(f".{FILE}.partial")
        partial.write_text(_HEADING + tomli_w.dumps({"item": entries}), encoding="utf-8")
        partial.replace(self._path)


def _storable(text: str) -> str:
    """A file's name may have bytes that are no UTF-8."""
    return text.encode(errors="replace").decode()
