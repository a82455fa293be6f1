"""Put into words why a region fell short, and what is doubtful about one that was taken."""

import re
from collections.abc import Iterator, Sequence

from loader import weights
from loader.annotate.profile import Profile
from loader.annotate.recognizers import either
from loader.annotate.slots import Slot
from loader.annotate.titles import mentions, names_class
from loader.match.cell_features import Sample
from loader.match.columns import Column, Option
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.match.vetoes import HEADED_BY_VALUES
from loader.objects import Notice
from loader.page.outline import Title
from loader.values import Kind, unit_fits
from loader.words import PER

_PER = re.compile(rf"(?:/|\b(?:{'|'.join(sorted(PER))}) ) ?([^/()]+)\)?$", re.I)
_ADD_IT = "add it to the ontology, as a synonym or a concept of its own"
_MAKE_SURE = "a synonym would make it sure"
_SAY_WHICH = "add the one you mean as a synonym"


def shortfall(match: Match) -> str:
    name = match.profile.entity.name
    found = ", ".join(dict.fromkeys(option.slot.name for _, option in match.chosen))
    if match.missing:
        hints = "".join(f" {hint}" for missing in match.missing[:1] if (hint := _hint(match, missing)))
        return f"as {name} it gives {found}, but nothing gives the required {', '.join(match.missing)}.{hints}"
    if match.objection:
        return f"as {name}, {match.objection}."
    idle = [repr(column.field.label) for column in match.texts if not column.chosen and column.field.header][:5]
    hint = (
        f" If any of {', '.join(idle)} names an attribute, add it as a synonym."
        if idle and match.region.shape != "record"
        else ""
    )
    return (
        f"as {name} it gives only {found}, which is too little to go on ({match.support:.2f} of {match.needed}).{hint}"
    )


def near_miss(choice: Choice, label: str) -> Notice | None:
    """A class that one synonym would make fit, and better than the class that was taken, if any."""
    for match in choice.matches:
        if match.accepted or match.region.shape not in ("rows", "columns", "cross"):
            continue
        tied = match.objection is not None and "equally" in match.objection
        one_short = len(match.missing) == 1 and not match.objection and _hint(match, match.missing[0])
        crossed = not choice.winner and (match.objection or "").startswith(HEADED_BY_VALUES)
        would_win = match.support >= max(match.needed, choice.support if choice.winner else 0)
        if tied or crossed or (one_short and would_win):
            return Notice("near miss", shortfall(match), label)
    return None


def doubts(match: Match, label: str) -> Iterator[Notice]:
    withheld = dict.fromkeys(column.withheld for column in match.columns)
    for lost in (slot for slot in withheld if slot and slot not in match.given):
        names = " and ".join(_name(column) for column in match.columns if column.withheld is lost)
        message = f"nothing but a format shows {lost.name} in {names}, so it was left empty"
        yield Notice("two columns fit", message, label)
    for column, option in match.chosen:
        yield from _weak_headers(column, option, match, label)
        if column.field.role == "link" or column.stands_in:
            continue
        if match.region.is_single:
            yield from _rival_labels(column, option, match, label)
            continue
        yield from _rival_columns(column, option, match, label)
        if option.headed and (against := _contradiction(column, option.slot, match)):
            message = f"{_name(column)} is headed as {option.slot.name}, but {against}"
            yield Notice("header and cells disagree", message, label)


def _weak_headers(column: Column, option: Option, match: Match, label: str) -> Iterator[Notice]:
    slot, name, header, first = option.slot, _name(column), column.field.label, option.evidence[0]
    taken = f"was taken for {slot.name}"
    labelled = column.field.header and column.field.role in ("column", "part")
    if labelled and not option.headed and not slot.naming:
        yield Notice("taken by its cells", f"{name} is no term, but {taken}, since {first.reason}; {_ADD_IT}", label)
    if first.kind == "spelling":
        yield Notice("near spelling", f"{name} {taken}, since {first.reason}; {_MAKE_SURE}", label)
    if _is_guess(column, option):
        yield Notice("like a term", f"{name} {taken}, since {first.reason}; {_MAKE_SURE}", label)
    if option.headed and not match.survey.index.terms.whole(header) and _is_rate(header, slot, match.profile):
        yield Notice("by the unit", f"{name} {taken}, though it is by the unit; {_ADD_IT}", label)


def _rival_columns(column: Column, option: Option, match: Match, label: str) -> Iterator[Notice]:
    slot = option.slot
    rivals = [
        other
        for other in match.columns
        if not other.chosen and other.field.role not in ("link", "data") and _differs(other, column, slot)
        if any(one.slot is slot and one.score >= max(weights.STRONG, 0.7 * option.score) for one in other.options)
    ]
    if rivals and not (column.header.exact and not any(other.header.exact for other in rivals)):
        taken, others = f"{_name(column)} was taken for {slot.name}", " and ".join(map(_name, rivals))
        yield Notice("two columns fit", f"{taken}, which {others} would fit too; {_SAY_WHICH}", label)


def strangers(matches: Sequence[tuple[Match, str]]) -> Iterator[Notice]:
    """Beside a table headed "Hotels", one headed "Restaurants" may have the same columns and be something else."""
    headed = (
        [(match, label, title) for match, label in matches if (title := _sole_heading(match))] if matches[1:] else []
    )
    named = {
        (match.profile, title.weight): title
        for match, _, title in headed
        if any(hit.item == match.profile.key for hit in match.survey.index.terms.whole(title.text))
    }
    for match, label, title in headed:
        profile, index = match.profile, match.survey.index
        sibling = named.get((profile, title.weight))
        if sibling and not names_class(title, profile, index) and not mentions(title, profile, index):
            taken = f"it was taken for {profile.entity.name}, but is headed {title.text!r} beside {sibling.text!r}"
            yield Notice("other title", f"{taken}; add that as a synonym, or teach a rule that discards it", label)


def _sole_heading(match: Match) -> Title | None:
    """The nearest heading of a table whose own header does not name its class."""
    if match.region.shape != "rows" or any(option.key == match.profile.key for _, option in match.chosen):
        return None
    return next((title for title in match.region.titles() if title.kind in ("caption", "heading")), None)


def _rival_labels(column: Column, option: Option, match: Match, label: str) -> Iterator[Notice]:
    """A page repeats its labels, but "Registration fee" and "Tuition fee" are two things."""
    if not option.headed or column.header.exact or column.field.role != "part":
        return
    rivals = {
        other.field.label: None
        for other in match.columns
        if not other.chosen and other.field.role == "part" and other.field.label != column.field.label
        if _differs(other, column, option.slot)
        if any(one.slot is option.slot and one.headed and one.score >= 0.9 * option.score for one in other.options)
    }
    if rivals:
        taken = f"the label {column.field.label!r} was taken for {option.slot.name}"
        others = " and ".join(map(repr, rivals))
        yield Notice("two columns fit", f"{taken}, which {others} would fit too; {_SAY_WHICH}", label)


def _is_rate(label: str, slot: Slot, profile: Profile) -> bool:
    """Of a thing that has an area, "Price per m²" may not be the price."""
    found = _PER.search(label) if slot.numeric else None
    others = (one.recognizer.meaning.unit for one in profile.fillable if one.recognizer and one is not slot)
    return found is not None and any(unit and unit_fits(f"1 {found[1]}", unit) for unit in others)


def _is_guess(column: Column, option: Option) -> bool:
    """Under a broad ontology. The term's own words in another order or inflection are no guess."""
    first = option.evidence[0]
    if first.kind == "place":
        return column.sample.index.broad and bool(column.field.header)
    return first.kind == "likeness" and first.score <= weights.SUBCLASS_TERM


def _differs(other: Column, column: Column, slot: Slot) -> bool:
    """A flag beside a name, or a code beside it, is no other value."""
    cells, recognizer = other.sample.cells, slot.recognizer
    if not cells or cells[0].pictured or other.sample.texts == column.sample.texts:
        return False
    if recognizer is None or not recognizer.values:
        return True
    pairs = zip(other.sample.spread, column.sample.spread, strict=True)
    known = [[column.sample.index.value_in(cell.text, recognizer) for cell in pair] for pair in pairs]
    both = [pair for pair in known if all(pair)]
    return not both or any(one != another for one, another in both)


def _name(column: Column) -> str:
    header = column.field.label
    return f"column {header!r}" if header else f"the column that starts {''.join(column.sample.texts[:1])[:30]!r}"


def _contradiction(column: Column, slot: Slot, match: Match) -> str | None:
    sample = column.sample
    if sample.reads_as(slot.kind, slot.many) < weights.LEAST_SHARE:
        return f"most of its cells do not read as {slot.kind}"
    if slot.kind is not Kind.STRING or not slot.recognizer or not sample.texts:
        return None
    if either(evidence.score for evidence in sample.shows(slot.recognizer)) >= weights.STRONG:
        return None
    for other in match.profile.slots:
        shown = sample.shows(other.recognizer) if other.recognizer and other.recognizer is not slot.recognizer else ()
        if either(evidence.score for evidence in shown) >= weights.TIGHT_PATTERN and not (
            slot.naming and shown[0].kind == "values"
        ):
            return f"its cells look like {other.name}: {shown[0].reason}"
    recognizer = slot.recognizer
    if not (recognizer.strong_formats or recognizer.tight) or len(sample.texts) < 2 or not sample.worded:
        return None
    is_found = any(recognizer.find(cell.text) or cell.links for cell in sample.cells)
    return None if is_found or any(map(recognizer.shape_score, sample.texts)) else "none of its cells has that format"


def _hint(match: Match, name: str) -> str | None:
    """The synonym that would settle it."""
    for slot in match.profile.required[name][:1]:
        if slot.recognizer is None:
            return f"Give it with --set {slot.name}=VALUE."
        idle = (one for one in match.texts if not one.chosen and one.field.header and not one.header.known)
        able = list(dict.fromkeys(one.field.label for one in idle if _could_hold(one.sample, slot)))
        if able and match.region.shape != "record":
            labels = " or ".join(map(repr, able[:3]))
            return f"If column {labels} holds it, add that as a skos:altLabel of <{slot.recognizer.meaning.iri}>."
    return None


def _could_hold(sample: Sample, slot: Slot) -> bool:
    if slot.kind is Kind.STRING:
        return sample.worded
    patterned = not (slot.recognizer and slot.recognizer.tight) or bool(sample.shows(slot.recognizer))
    return bool(sample.texts) and patterned and sample.reads_as(slot.kind, slot.many) > 0.8
