"""Every error that the product raises on purpose."""


class OntoloadError(Exception):
    """A fault in what the user gave. The message says what is wrong and how to mend it."""

    def __init__(self, message: str, file: str | None = None, line: int | None = None, column: int | None = None):
        super().__init__(message, file, line, column)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class UsageError(OntoloadError):
    """An option or a setting is wrong."""


class OntologyError(OntoloadError):
    """An ontology cannot be read or used."""


class SchemaError(OntoloadError):
    """A schema cannot be read, or does not fit its ontology."""


class RuleError(OntoloadError):
    """A rule repository cannot be read or changed."""


class DatabaseError(OntoloadError):
    """The database cannot be reached, read or changed."""


class SourceError(OntoloadError):
    """One source cannot be read; the others still can."""
