"""A drafted model, and its two files."""

from dataclasses import dataclass
from pathlib import Path

from loader.errors import UsageError

ONTOLOGY_FILE, SCHEMA_FILE = "ontology.ttl", "schema.odl"


@dataclass(frozen=True)
class Draft:
    ontology: str  # Turtle
    schema: str  # ODL
    classes: tuple[str, ...]
    notes: tuple[str, ...] = ()  # what the user should know before loading

    def write(self, folder: str | Path, *, overwrite: bool = False) -> tuple[Path, Path]:
        """Returns the ontology's path and the schema's. Neither file is touched until both are written in full."""
        paths = Path(folder, ONTOLOGY_FILE), Path(folder, SCHEMA_FILE)
        for path in paths:
            if path.is_dir():
                raise UsageError("this is a folder, where the draft needs a file; choose another --out", str(path))
            if path.exists() and not overwrite:
                raise UsageError("this file exists; choose another --out, or pass --overwrite to replace it", str(path))
        partial = [path.with_name(f".{path.name}.partial") for path in paths]
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
            try:
                for path, text in zip(partial, (self.ontology, self.schema), strict=True):
                    path.write_text(text, encoding="utf-8", newline="\n")
                for path, final in zip(partial, paths, strict=True):
                    path.replace(final)
            finally:
                for path in partial:
                    path.unlink(missing_ok=True)
        except OSError as fault:
            message = f"the draft cannot be written here: {fault.strerror}; choose another --out"
            raise UsageError(message, str(folder)) from None
        return paths
