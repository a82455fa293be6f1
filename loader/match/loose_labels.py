"""Vetoes for a match that hinges on a guess: a label that is only like a term gives a text that the class requires.

A number or a date has to read as one, which bears its label out. Any words pass for a text.
"""

from collections.abc import Iterator

from loader import weights
from loader.match.columns import Column, Option
from loader.match.match import Match
from loader.values import Kind

_LEAST_REPEATS = 2
_REPEATED_SHARE = 0.1  # of the records


def repeats_another_attribute(match: Match) -> str | None:
    """Beside "Winning driver", a column "Pole position" has drivers too, and no positions."""
    for column, option in _guessed(match):
        ends_in_term = all(said.place > 0 for said in column.header.said)  # "Writer name" is surely the writer
        for other, theirs in match.chosen if ends_in_term else ():
            pairs = list(zip(column.sample.all_texts, other.sample.all_texts, strict=True))
            repeats = sum(ours == text and any(map(str.isalpha, ours)) for ours, text in pairs)
            if theirs.slot is not option.slot and repeats >= max(_LEAST_REPEATS, _REPEATED_SHARE * len(pairs)):
                return f"{_only_gives(column, option)}, and it has the values of {theirs.slot.name}"
    return None


def abbreviates_over_blanks(match: Match) -> str | None:
    """ "OT" could be short for "opponent", if most games had one there."""
    for column, option in _guessed(match):
        if option.is_by("spelling") and column.sample.filled < weights.LEAST_SHARE:
            return f"{_only_gives(column, option)}, and most records have nothing there"
    return None


def gives_a_nameless_record(match: Match) -> str | None:
    """A long page has most terms somewhere, among other words. With no name, nothing else shows that it is a record."""
    guessed = _guessed(match) if match.region.is_single and match.profile.naming is None else ()
    return next((f"{_only_gives(*pair)}, and no title names the class" for pair in guessed), None)


def _guessed(match: Match) -> Iterator[tuple[Column, Option]]:
    for column, option in match.chosen if not match.profile.broad else ():
        slot = option.slot
        is_guess = [one.kind for one in option.evidence] in (["header"], ["spelling"]) and not column.header.exact
        if is_guess and slot.kind is Kind.STRING and slot.name in match.profile.required and not slot.naming:
            yield column, option


def _only_gives(column: Column, option: Option) -> str:
    return f"only {column.field.label!r}, which is no term, gives the required {option.slot.name}"
