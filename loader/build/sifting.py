"""A region's records, less those that only the ontology or a rule shows to be something else, in runs to build."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from operator import itemgetter

from loader.annotate.titles import is_suggested
from loader.lessons.rulebook import Ruled
from loader.match.decisions import DISCARDED
from loader.match.kinds import ANOTHER_KIND, title_of_another_kind
from loader.match.match import Match
from loader.match.ranking import Choice, class_of
from loader.objects import Notice
from loader.page.outline import Title
from loader.regions.region import Record
from loader.taught import RecordRule
from loader.words import is_prompt
from loader.wrappers.wrapped import Wrapped

Context = tuple[Match | None, tuple[Title, ...]]  # a record's class, if its keywords tell one, and its titles


class Sifter:
    def __init__(self, choice: Choice, label: str, skipped: Counter[str]) -> None:
        """`skipped` counts the records that are left out, by reason."""
        self._choice, self._label, self._skipped = choice, label, skipped
        self._match = match = choice.matches[0]
        self._region, self._places = match.region, [column.place for column, _ in match.chosen]
        self._is_taught = bool(choice.rule or choice.wrapper)
        names_class = any(option.key == match.profile.key for _, option in match.chosen)
        self._may_be_mixed = not (self._is_taught or match.profile.broad or names_class)
        self._is_other_kind = cache(partial(title_of_another_kind, profile=match.profile, index=match.survey.index))
        self._has_gaps = not choice.wrapper and not all(all(column.sample.all_texts) for column, _ in match.chosen)
        self._section: tuple[Title, ...] = ()
        self._irregular = list(choice.applied.sparse) if isinstance(choice, Wrapped) else []

    def runs(self) -> Iterator[tuple[Context, list[Record]]]:
        for context, run in groupby(self._kept(), itemgetter(0)):
            yield context, [record for _, alike in run for record in alike]

    def notices(self) -> Iterator[Notice]:
        """Once the runs have been read."""
        if irregular := self._irregular:
            examples = ", ".join(repr(text[:40]) for text in irregular[:3])
            message = f"skipped {len(irregular)} that lack most of the fields that the other records have: {examples}"
            yield Notice("irregular records", message, self._label)

    def _kept(self) -> Iterator[tuple[Context, list[Record]]]:
        for alike, rules in self._alike():
            if reason := self._why_skipped(alike[0], rules):
                self._skipped[reason] += len(alike)
            else:
                titles = self._section + self._region.titles_of(alike[0])
                yield (self._class_of(alike[0], titles, rules), titles), alike

    def _alike(self) -> Iterator[tuple[list[Record], Sequence[RecordRule]]]:
        """Records of which the first speaks for all, with their rules. Mostly only titles set them apart."""
        choice, region = self._choice, self._region
        records = region.records if region.is_tabular else map(self._placed, region.records)
        if not (choice.said or choice.kin or self._has_gaps):
            return ((list(alike), ()) for _, alike in groupby(records, region.titles_of))
        return (([record], choice.said.get(number, ())) for number, record in enumerate(records))

    def _placed(self, record: Record) -> Record:
        """A card or a page's own record is in the table that has most of its values, or else under the label."""
        if self._choice.wrapper and not self._region.is_single:  # its values may come from other tables
            return record if record.table else Record(self._label, *record[1:])
        tables = Counter(record.cells[place].table for place in self._places if record.cells[place].table)
        return record._replace(table=tables.most_common(1)[0][0] if tables else self._label)

    def _why_skipped(self, record: Record, rules: Sequence[RecordRule]) -> str | None:
        region = self._region
        if any(rule.action == "discard" for rule in rules):
            return DISCARDED
        if self._may_be_mixed and self._is_other_kind(region.titles_of(record)):
            return ANOTHER_KIND
        if region.shape == "cards" and not self._is_taught and is_suggested(region.titles_of(record)):
            return "related"
        if rules or not self._has_gaps:
            return None
        texts = [record.cells[place].text for place in self._places]
        if all(texts):
            return None
        if region.shape == "rows" and (title := _as_section(record, self._match)):
            self._section = (title,)
            return "section"
        if not any(texts) and not self._match.profile.required:
            return "blank"
        if region.shape == "cards" and _is_irregular(record, self._match):
            self._irregular.append(next((cell.text for cell in record.cells if cell.text), ""))
            return "irregular"
        return None

    def _class_of(self, record: Record, titles: Sequence[Title], rules: Sequence[RecordRule]) -> Match | None:
        choice = self._choice
        for rule in rules:
            if isinstance(choice, Ruled) and rule in choice.by_record:
                return choice.by_record[rule]
        return class_of(record, [*titles, *self._region.titles()], choice.kin) if choice.kin else self._match


def _is_irregular(record: Record, match: Match) -> bool:
    """A card with none of the values that the others have and other text instead, or with few of them and no name."""
    filled = [column for column in match.texts if record.cells[column.place].text]
    slots = [column.chosen.slot for column in filled if column.chosen]
    if not match.profile.needs_name:
        return all(slot.naming for slot in slots)
    if match.profile.naming not in slots:
        return 2 * len(slots) < len(match.chosen)
    cells = [record.cells[column.place] for column in filled]
    only_prompts = all(cell.linked and is_prompt(cell.text) for cell in cells)
    return all(slot.naming for slot in slots) and (only_prompts or any(column.sample.filled < 0.5 for column in filled))


def _as_section(record: Record, match: Match) -> Title | None:
    """A row with nothing but a known value, of an attribute that has no column, heads the rows below it."""
    filled = [cell for cell in record.cells if cell.text]
    if len(filled) != 1 or len(record.cells) < 2:
        return None
    in_columns = {option.slot for _, option in match.chosen}
    others = (slot.recognizer for slot in match.profile.slots if slot.recognizer and slot not in in_columns)
    if any(match.survey.index.value_in(filled[0].text, recognizer) for recognizer in others):
        return Title(filled[0].text, "section", row=record.row)
    return None
