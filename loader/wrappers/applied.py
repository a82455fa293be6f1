"""What one wrapper has found on one page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.annotate.profile import Profile
from loader.annotate.readable import is_readable
from loader.annotate.slots import Slot
from loader.page.span import Span
from loader.text import has_digit
from loader.values import Kind
from loader.wrapper import Selection, Wrapper
from loader.wrappers.cutting import Scope


class Selected(NamedTuple):
    """What one of a field's selections gives."""

    slot: Slot
    selection: Selection
    cells: list[Span]  # one for each record; blank where an earlier selection has given the value

    def reads(self, at: int) -> bool:
        return bool(self.cells[at].text) and reads(self.cells[at].text, self.slot)


@dataclass(eq=False)
class Applied:
    wrapper: Wrapper
    profile: Profile
    records: list[Scope]
    columns: list[Selected] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # by field, what is amiss
    skipped: list[str] = field(default_factory=list)  # a reason for each thing that was cut out, but is no record
    shifted: set[str] = field(default_factory=set)  # the fields that are there, but among other parts than before
    sparse: list[str] = field(default_factory=list)  # a text of each that was skipped for having too few values

    def keep(self, places: Sequence[int], otherwise: str) -> None:
        self.skipped += [otherwise] * (len(self.records) - len(places))
        self.records = [self.records[at] for at in places]
        for one in self.columns:
            one.cells[:] = [one.cells[at] for at in places]

    def filled(self, name: str) -> int:
        """How many records have a text for a field."""
        return len([cell for one in self.columns if one.slot.name == name for cell in one.cells if cell.text])

    @property
    def fit(self) -> float:
        """The share of its own fields that still read, of those that pages usually have."""
        wrapper = self.wrapper
        own = own_fields(wrapper.fields) or [*wrapper.fields]
        reading = [name for name in own if (self.filled(name) and name not in self.faults) or name in self.shifted]
        usual = [name for name in own if name in (*reading, *self.faults, *wrapper.expect) or wrapper.is_single]
        return len(reading) / len(usual) if usual else 0.0


def own_fields(fields: Mapping[str, Sequence[Selection]]) -> list[str]:
    """Those whose values each record holds itself."""
    return [name for name, ways in fields.items() if all(way.is_own for way in ways)]


def reads(text: str, slot: Slot) -> bool:
    """Whether it could be a value of the attribute's type. A bare day may be completed by its month."""
    if slot.kind is Kind.STRING or slot.many or (slot.recognizer and slot.recognizer.values):
        return True
    return is_readable(text, slot.kind) or (slot.kind is Kind.DATE and len(text) < 16 and bool(has_digit(text)))
