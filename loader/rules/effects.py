"""What came of corrections on the page that they were taught on, so that one that did nothing is not called learnt."""

from collections.abc import Collection, Sequence

from loader.analysis import Analysis
from loader.lessons.comparing import flat_values, keeps_all
from loader.match.decisions import DISCARDED
from loader.rules import lookup
from loader.rules.corrections import ClassIs, Correction, Discard, Effect, FieldIs, HeaderIs, LocaleIs, Restore
from loader.taught import Layout

KNOWN = "Nothing changed: the repository had that already."
_CONFIRMED = "No value of this page changed. The lesson only pins how it is read already."


def effect_on_page(
    corrections: Sequence[Correction], before: Analysis, after: Analysis, rule_ids: Collection[str], is_new: bool
) -> tuple[Effect, list[str]]:
    """With what to tell the user. `rule_ids` are the rules written, and `is_new` says that the repository changed."""
    had, has = before.extraction, after.extraction
    if not (keeps_all(had.objects, has.objects) and keeps_all(has.objects, had.objects)):
        return "changes", []
    if has.objects and len(had.rejects) != len(has.rejects):
        return "changes", []
    used = {rule.id for rule in (*_rules_in_use(after), *(one for one in after.model.rules.layouts if one.wrapper))}
    reasons = [f"rule {one} does not apply to it" for one in rule_ids if one not in used]
    reasons += filter(None, (_why_idle(one, before, after, is_new) for one in corrections))
    if reasons:
        kept = " What was taught is kept, so that you can add to it." if is_new else ""
        return "none", [f"Nothing changed on this page: {'; '.join(dict.fromkeys(reasons))}.{kept}"]
    return ("confirms", [_CONFIRMED]) if is_new else ("known", [KNOWN])


def page_notes(page: Analysis) -> list[str]:
    """What the page now gives."""
    extraction = page.extraction
    notes = [f"table {one.table}: {one.message}" for one in extraction.notices if one.code.startswith("rule")]
    gone = extraction.tally.rows_skipped[DISCARDED]
    dropped = f" Rules discard {gone} of its records." if gone else ""
    return [
        *notes,
        f"The page now gives {counted(len(extraction.objects), 'object')}"
        f" and {counted(len(extraction.rejects), 'reject')}.{dropped}",
    ]


def _why_idle(said: Correction, before: Analysis, after: Analysis, is_new: bool) -> str | None:
    """Of a correction that changed no value. None where it confirms what the page gave, or was taught before."""
    objects, rules = after.extraction.objects, _rules_in_use(after)
    if isinstance(said, Discard | LocaleIs):
        return None
    if isinstance(said, Restore):
        was_restored = any(one.restored or any(record.action == "keep" for record in one.records) for one in rules)
        if after.discarded < before.discarded or (was_restored and objects and (said.everywhere or not is_new)):
            return None
        return "what was named is neither discarded nor passed over" if objects else _why_empty(after)
    if not isinstance(said, FieldIs | ClassIs | HeaderIs):
        has_new_evidence = before.extraction.objects != objects
        return None if has_new_evidence or not is_new else "no record of it is read otherwise for that term or key"
    if not objects:
        return _why_empty(after)
    if isinstance(said, FieldIs) and said.attribute:
        slots = lookup.slots_named(said.attribute, after.model.index.profiles).values()
        paths = {slot.path for slot in slots}
        if all(paths.isdisjoint(flat_values(one)) for one in objects):
            return f"{said.field!r} gives no {said.attribute} in any record"
    elif isinstance(said, FieldIs) and not rules:
        return f"{said.field!r} is no field, so it gives nothing anyway"
    elif isinstance(said, ClassIs):
        name = lookup.class_named(said.name, after.model.index).entity.name
        if all(one.entity != name for one in objects):
            return f"it gives no {name}"
    return None


def _why_empty(page: Analysis) -> str:
    nearest = page.extraction.nearest
    return "it still gives no object" + (f" ({nearest[1].rstrip('.')})" if nearest else "")


def _rules_in_use(page: Analysis) -> list[Layout]:
    return [choice.rule for decision in page.decisions for choice in decision.choices if choice.rule]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
