"""What became of each part of a page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from loader.match.ranking import Choice
from loader.page.tables.table import Table

UNREAD = "no class fits"  # the kind of a table that the prefilter ruled out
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
    hint: str | None = None  # why it fell short, where no match was worked out

    def __post_init__(self) -> None:
        if any(choice.discards for choice in self.choices):
            self.passed_over = DISCARDED

    @property
    def won(self) -> list[Choice]:
        return [] if self.passed_over else [choice for choice in self.choices if choice.winner]


def pass_over_hidden(decisions: Sequence[Decision]) -> None:
    """A hidden table is a template or a copy for small screens, unless it is the only one: then a script shows it."""
    visible = [choice for one in decisions if not (one.table and one.table.hidden) for choice in one.choices]
    shown = {choice.winner.profile.entity.name for choice in visible if choice.winner}
    shown |= {choice.rule.entity for choice in visible if choice.rule and choice.discards}
    for decision in decisions:
        is_wanted = any(choice.rule and choice.rule.action == "class" for choice in decision.choices)
        is_copy = any(choice.matches[0].profile.entity.name in shown for choice in decision.won)
        if decision.table and is_copy and decision.table.hidden and not is_wanted:
            decision.passed_over = "hidden"


def credit_tables(decisions: Sequence[Decision]) -> None:
    """Note which tables gave their cells to cards or to the page's record."""
    by_label = {decision.label: decision for decision in decisions}
    for decision in decisions:
        for choice in decision.won if decision.kind in ("cards", "record") else ():
            match = choice.matches[0]
            places = [column.place for column, _ in match.chosen]
            used = Counter(record.cells[place].table for record in match.region.records for place in places)
            for label in used.keys() & by_label.keys():
                if not by_label[label].won:
                    by_label[label].read_with = decision.label
