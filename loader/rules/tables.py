"""Apply the corrections of a page's tables, one step at a time, each to the page as it then reads."""

from collections.abc import Callable, Sequence
from functools import partial

from loader.analysis import Analysis
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import UsageError
from loader.match.decisions import Decision
from loader.rules import lookup
from loader.rules.corrections import (
    ClassIs,
    Discard,
    FieldIs,
    HeaderIs,
    Restore,
    TableCorrection,
)
from loader.rules.discards import Found, restore_everywhere, undiscarded
from loader.rules.layouts import RuleBuilder, for_every_site, regions_of
from loader.rules.session import Session
from loader.rules.terms import add_synonym, learn_local_synonym, learn_term, withdraw_synonym
from loader.rules.wrapped_records import correct_wrapped
from loader.text import words
from loader.values import bare_label
from loader.wrapper import Wrapper


def correct_tables(session: Session, by_table: dict[str, list[TableCorrection]]) -> None:
    """Tables are named as they were before any of these corrections, which may number lists anew."""
    if not by_table:
        return
    first = session.page()
    synonyms: list[tuple[str, Slot, Profile]] = []
    for label, corrections in by_table.items():
        named = lookup.table_named(label, first.decisions)
        if named and (wrapper := _wrapper_of(named, first)) and not (named.table and _only_discard(corrections)):
            correct_wrapped(session, named.read_with or label, wrapper, corrections)
            continue
        if named and wrapper:
            with session.without_wrappers():
                correct_tables(session, {label: corrections})
            continue
        if named and named.read_with and not _speak_of_columns(corrections, first, named):
            raise UsageError(f"table {label} is read as a part of {named.read_with}; give that as --table")
        find = partial(_found_again, session, label, named)
        corrections = _labels_as_terms(session, find, undiscarded(session, find, corrections))
        for step in _steps(corrections):
            builder = _teach_step(session, find(), step)
            synonyms += ((header, slot, builder.profile) for header, slot in builder.headers)
    for header, slot, profile in synonyms:
        add_synonym(session, header, slot, profile, first.here)


def _teach_step(session: Session, found: Found, step: Sequence[TableCorrection]) -> RuleBuilder:
    page, decision = found
    if decision is None:
        raise UsageError("the page has no record of its own yet; first say what its labels are, with --field")
    builder = RuleBuilder(page, decision, step, session.home())
    rule = builder.rule()
    session.put_rule(rule)
    if any(isinstance(one, Restore) and one.everywhere for one in step):
        if builder.line:
            restore_everywhere(session, builder.line)
        else:
            session.put_rule(for_every_site(rule))
    for header, slot in builder.withdrawn:
        withdraw_synonym(session, header, slot, builder.profile)
    return builder


def _wrapper_of(decision: Decision, page: Analysis) -> Wrapper | None:
    reader = next(one for one in page.decisions if one.label == (decision.read_with or decision.label))
    return next((choice.wrapper for choice in reader.choices if choice.wrapper), None)


def _only_discard(corrections: Sequence[TableCorrection]) -> bool:
    """A whole table is known by its look, whatever reads it."""
    return all(isinstance(one, Discard) and one.record is None for one in corrections)


def _found_again(session: Session, label: str, named: Decision | None) -> Found:
    """As the page now reads. A list is known by its lines, since its number may have changed."""
    page = session.page()
    if named and named.kind == "cards":
        lists = (one for one in page.decisions if one.kind == "cards")
        parts = _parts(named)
        label = next((one.label for one in lists if parts & _parts(one)), f"{label} any more")
    return page, lookup.table_named(label, page.decisions)


def _parts(listed: Decision) -> set[object]:
    """Its lines; or, where it is in embedded data and has none, its first record's texts."""
    region = listed.choices[0].region
    return {*region.covered()} or {tuple(cell.text for cell in region.records[0].cells)}


def _labels_as_terms(
    session: Session, find: Callable[[], Found], corrections: list[TableCorrection]
) -> list[TableCorrection]:
    """A label that is no term may have no field, as on a single-record page. Only a synonym can give it one."""
    page, decision = find()
    has_fields = decision and (decision.kind == "cards" or (decision.table and decision.won))
    if has_fields or any(isinstance(one, HeaderIs) for one in corrections):
        return corrections
    table, index = decision.table if decision else None, page.model.index
    regions = [region for _, region in regions_of(page, decision)] if decision else []
    if table:
        texts = [text for row in table.shown for text in row.texts if any(map(str.isalpha, text))]
    else:
        texts, regions = list(page.labelled_values()), regions[:1]
    labels = {words(text): bare_label(text) for text in texts}
    said = [lookup.class_named(one.name, index) for one in corrections if isinstance(one, ClassIs)]
    named = {
        one: label for one in corrections if isinstance(one, FieldIs) and (label := labels.get(words(str(one.field))))
    }
    learnt = [one for one in named if all(lookup.field_named(one.field, region) is None for region in regions)]
    if table and learnt:  # the first label down its side may pass for a header
        learnt += (one for one, label in named.items() if one not in learnt and not index.is_label(label))
    for one in (one for one in learnt if one.attribute):
        name = f"{said[-1].entity.name}.{one.attribute}" if said else one.attribute or ""
        concept = lookup.concept_named(name, index, "synonym")
        if one.here_only:
            learn_local_synonym(session, concept, named[one], session.home())
        else:
            learn_term(session, "synonym", concept, named[one])
    # Where the table is still read as one, it must now have those fields: the text may have been a value.
    if table and learnt and not any(one.label == table.label and one.read_with for one in session.page().decisions):
        return corrections
    return [one for one in corrections if one not in learnt]


def _speak_of_columns(corrections: Sequence[TableCorrection], page: Analysis, decision: Decision) -> bool:
    """Whether they say that a table has a header and records of its own, though its cells went to another record."""
    fields = [one.field for one in corrections if isinstance(one, FieldIs)]
    headed = (region for _, region in regions_of(page, decision) if fields and any(one.header for one in region.fields))
    has_them = (all(lookup.field_named(name, region) is not None for name in fields) for region in headed)
    return any(isinstance(one, HeaderIs) for one in corrections) or any(has_them)


def _steps(corrections: Sequence[TableCorrection]) -> list[list[TableCorrection]]:
    """First what says how the table is read, then each record, which may be of any block, and last its discard."""
    of_records = [one for one in corrections if getattr(one, "record", None) is not None]
    discards: list[TableCorrection] = [one for one in corrections if isinstance(one, Discard) and one.record is None]
    reading = [one for one in corrections if one not in (*of_records, *discards)]
    return list(filter(None, (reading, *([one] for one in of_records), discards[:1])))
