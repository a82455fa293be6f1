"""Put the records of wrappers first, and keep of the ordinary reading what does not repeat or contradict them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from loader.match.columns import Option
from loader.match.decisions import DISCARDED, Decision
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.page.span import BLANK, Span
from loader.regions.detail.finder import LABEL
from loader.regions.region import Field
from loader.steps.task import Task
from loader.text import key_form
from loader.wrappers.applied import Applied
from loader.wrappers.pairing import Owners, pairs_by_name
from loader.wrappers.wrapped import Addition, wrapped


def leaves_more(task: Task) -> bool:
    """Whether the page has to be read in the ordinary way too."""
    alone = {applied.profile for applied in task.wrappers.held if applied.wrapper.discover is None}
    return task.rules.discards or not (task.prefiltered and alone.issuperset(task.index.profiles))


def with_wrappers(
    task: Task, own: Sequence[Decision], tables: Sequence[Decision], lists: Sequence[Choice]
) -> tuple[list[Decision], list[Choice]]:
    """The page's own record and its lists. The tables lose the records that a wrapper reads."""
    choices = [*(choice for decision in (*own, *tables) for choice in decision.won), *lists]
    found = [choice for choice in choices if choice.winner]
    read = []
    every = [*(choice for decision in (*own, *tables) for choice in decision.choices), *lists]
    for applied in task.wrappers.held:
        _leave_discarded(applied, every, task)
        merger = _Merger(applied, task)
        for choice in found:
            merger.take(choice.matches[0])
        read.append(wrapped(applied, task.wrappers.lookup, task.index, merger.addition))

    def is_left(choice: Choice) -> bool:
        return not choice.winner or bool(choice.winner.region.records)

    for decision in (*own, *tables):
        decision.choices = list(filter(is_left, decision.choices))
    singles = [
        Decision(LABEL, "record", [choice]) for choice in read if choice.wrapper.is_single and choice.region.records
    ]
    own = [decision for decision in own if decision.won or decision.passed_over]
    listed = [choice for choice in read if not choice.wrapper.is_single]
    return [*singles, *own], [*listed, *(one for one in lists if is_left(one) and (one.winner or one.rule))]


def _leave_discarded(applied: Applied, choices: Sequence[Choice], task: Task) -> None:
    """A table that a rule discards gives nothing through a wrapper either."""
    regions = [choice.region for choice in choices if choice.discards]
    if not regions:
        return
    owners = Owners(applied.records, task.wrappers.lookup)
    alike = (region for region in regions if region.is_single == applied.wrapper.is_single)
    gone = {owners.of(cell) for region in alike for record in region.records for cell in record.cells if cell.text}
    applied.keep([at for at in range(len(applied.records)) if at not in gone], DISCARDED)


class _Merger:
    """Takes from the ordinary reading's matches the records that one wrapper reads too."""

    def __init__(self, applied: Applied, task: Task) -> None:
        self._applied, self._wrapper = applied, applied.wrapper
        self._lookup = task.wrappers.lookup
        self._trusted = {slot for slot in applied.profile.slots if slot.name in (applied.wrapper.discover or ())}
        self._columns: dict[object, list[Span]] = {}
        self._paired: set[int] = set()
        self.addition = Addition()

    @cached_property
    def _owners(self) -> Owners:
        return Owners(self._applied.records, self._lookup)

    def take(self, match: Match) -> None:
        records = match.region.records
        if not records:
            return
        if not match.profile.is_kin(self._applied.profile):
            records[:] = [] if self._reads_same_cells(match) else records
            return
        pairs = self._pairs(match)
        is_own_class = match.profile is self._applied.profile
        repeated = self._add(match, pairs) if is_own_class else set(pairs)
        if pairs:
            keeps_rest = is_own_class and not self._wrapper.is_single and self._leaves_a_record(match)
        else:
            is_other_list = not (self._wrapper.is_single or match.region.is_single)
            is_as_full = 2 * sum(slot.name in self._wrapper.fields for slot in match.given) > len(self._wrapper.fields)
            keeps_rest = not is_own_class or (is_other_list and is_as_full and self._wrapper.discover is not None)
        records[:] = [record for at, record in enumerate(records) if keeps_rest and at not in repeated]

    def _leaves_a_record(self, match: Match) -> bool:
        """Take from a match the attributes that it gets wrong on this site. Returns whether enough is left."""
        wrong = match.given - self._trusted
        for column in (column for column, option in match.chosen if option.slot in wrong):
            column.chosen = None
        match.titled = self._trusted
        is_named = not any(slot.naming and match.profile.needs_name for slot in wrong)
        return is_named and len(wrong) < len(match.given) and not match.profile.missing(match.given | match.told)

    def _pairs(self, match: Match) -> dict[int, int]:
        if self._wrapper.is_single or match.region.is_single:
            return {0: 0} if self._wrapper.is_single and match.region.is_single else {}
        return self._owners.pairs(match) or pairs_by_name(match, self._by_name)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        """The place of the wrapper's first record of each name, in the form of a key."""
        named = [one.cells for one in self._applied.columns if one.slot.naming]
        names = ["".join(cell.text for cell in cells) for cells in zip(*named, strict=True)]
        return {key_form(name): at for at, name in reversed(list(enumerate(names))) if name}

    @cached_property
    def _places(self) -> set[tuple[int, str]]:
        return {_place(cell) for one in self._applied.columns for cell in one.cells if cell.text}

    def _reads_same_cells(self, match: Match) -> bool:
        """Whether it takes the wrapper's values for those of another class."""
        cells = [record.cells[column.place] for record in match.region.records for column, _ in match.chosen]
        filled = [cell for cell in cells if cell.text]
        return 2 * sum(_place(cell) in self._places for cell in filled) > len(filled)

    def _add(self, match: Match, pairs: Mapping[int, int]) -> set[int]:
        """Note what its records add. Returns the places of those that are the wrapper's own."""
        region = match.region
        chosen = [(column, option) for column, option in match.chosen if option.slot in self._trusted]
        self.addition.titled |= self._trusted if pairs else set()
        for theirs, ours in pairs.items():
            if ours in self._paired:
                continue
            self._paired.add(ours)
            record = region.records[theirs]
            taken = {(one.cells[ours].text, one.slot) for one in self._applied.columns}
            for column, option in chosen:
                cell = record.cells[column.place]
                if not any(text == cell.text and slot is not option.slot for text, slot in taken):
                    self._column(column.field, option, column.stands_in)[ours] = cell
            if self._trusted:
                self.addition.titles[ours] = (*region.titles_of(record), *region.titles())
        return set(pairs)

    def _column(self, field: Field, option: Option, stands_in: bool) -> list[Span]:
        """Like columns of several regions make one."""
        key = option.slot, field.header, field.role, option.evidence[0].kind, stands_in and field.number
        if key not in self._columns:
            self._columns[key] = [BLANK] * len(self._applied.records)
            self.addition.columns.append((field, option, self._columns[key]))
        return self._columns[key]


def _place(span: Span) -> tuple[int, str]:
    lines = span.text_lines
    element = lines[0].element if lines else span.element
    return element.mem_id if element else 0, span.text
