"""A migration's plan: its steps, their losses and its SQL."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    action: str  # a sentence
    loss: str | None = None  # what it loses, with counts: "12 values"
    hint: str | None = None  # a sentence on what the user may have meant

    def __str__(self) -> str:
        return " ".join(filter(None, (self.action, self.loss and f"This loses {self.loss}.", self.hint)))


@dataclass(frozen=True)
class Migration:
    steps: list[Step]  # none if the database fits the schema already
    sql: list[str]  # the statements that change the tables' shape; the rows are then derived from the claims
    applied: bool

    @property
    def loses_data(self) -> bool:
        return any(step.loss for step in self.steps)


def counted(number: int, noun: str) -> str | None:
    """As in "2 rows", or None for none."""
    return f"{number:,} {noun}{'s' * (number != 1)}" if number else None


def joined(*losses: str | None) -> str | None:
    return " and ".join(filter(None, losses)) or None
