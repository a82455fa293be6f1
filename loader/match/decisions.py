"""What became of each part of a page."""

from dataclasses import dataclass, field

from loader.match.choosing import Choice
from loader.match.taught.rulebook import Ruled
from loader.page.tables.table import Table

UNREAD = "no class fits"  # the kind of a table that was ruled out at a glance
DISCARDED = "discarded by a rule"


@dataclass
class Decision:
    """What became of one table, or of records found outside tables."""

    label: str
    kind: str
    choices: list[Choice] = field(default_factory=list)
    passed_over: str | None = None  # a reason that is no matter of fit
    read_with: str | None = None  # the label of the cards or page record that its cells went to
    table: Table | None = None
    hint: str | None = None  # why it fell short, where no fit was worked out

    @property
    def won(self) -> list[Choice]:
        return [] if self.passed_over else [choice for choice in self.choices if choice.winner]


def is_discarded(*choices: Choice) -> bool:
    return any(isinstance(choice, Ruled) and choice.rule.action == "discard" for choice in choices)


def lines_covered(cards: Choice) -> set[int]:
    return {position for record in cards.grid.records for position in record.extent}
