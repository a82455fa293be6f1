"""What a set of pages has that the model lacks: unmatched columns and labels, guesses and near misses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from loader import weights
from loader.analysis import Analysis, analyse
from loader.annotate.recognizers import either
from loader.annotate.slots import Slot
from loader.annotate.titles import mentions
from loader.lessons.rulebook import Ruled
from loader.lessons.signatures import shortened
from loader.match.cell_features import Sample
from loader.match.columns import Survey
from loader.match.decisions import Decision
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.match.reasons import near_miss, shortfall
from loader.model import Model
from loader.options import Html, Options
from loader.page.span import Link
from loader.reading import guarded
from loader.regions.region import Field, Record, Region
from loader.rules.corrections import ClassIs, FieldIs, Suggestion
from loader.taught import NOTHING
from loader.text import words
from loader.values import Kind, bare_label
from loader.words import PICTURES

_LIKELY = 3
_NEAR = 0.5  # the share of the support needed from which a table that fell short is worth a look
_BY_TYPE = 0.1  # the score of an attribute that the cells could be, and no more
_REQUIRED = 0.3  # and of one that the class lacks
_FOR_A_LABEL = 0.3  # a page has many labels of other things, and most could be the one attribute that is left


def page_suggestions(html: Html, model: Model, options: Options) -> list[Suggestion]:
    with guarded():
        return suggestions_of(analyse(html, model, options, prefiltered=False))


def suggestions_of(page: Analysis) -> list[Suggestion]:
    gives = any(decision.won for decision in page.decisions)
    return [
        replace(one, source=page.html.name, table=decision.label)
        for decision in page.decisions
        if not (decision.passed_over or decision.read_with)
        for choice in decision.choices
        for one in _of_choice(choice, decision, page, gives)
    ]


def ranked(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that are alike as one, most frequent first."""
    merged: dict[object, Suggestion] = {}
    for one in suggestions:
        key = (
            one.kind,
            one.entity,
            one.kind != "label" and ".link" in (one.field or ""),
            words(bare_label(one.text)) or one.text or (one.field, one.likely[:1] and one.likely[0][0]),
        )
        merged[key] = replace(merged[key], count=merged[key].count + 1) if key in merged else one
    return sorted(merged.values(), key=lambda one: (-one.count, -max((score for _, score in one.likely), default=0)))


def _of_choice(choice: Choice, decision: Decision, page: Analysis, gives: bool) -> Iterator[Suggestion]:
    match, label = choice.matches[0] if choice.matches else None, decision.label
    headers = " | ".join(field.label for field in choice.region.fields if field.header and field.role != "link")
    near = match is not None and (near_miss(choice, label) or (not gives and match.support >= _NEAR * match.needed))
    if match is None or not (choice.winner or near or choice.rule):
        if not gives and decision.kind == "data" and headers and len(choice.region.records) > 1:
            yield Suggestion("table", headers, "it fits no class, and nothing else on its page does")
        return
    name = match.profile.entity.name
    if not choice.winner:
        likely = tuple((one.profile.entity.name, round(one.support, 2)) for one in choice.matches[:_LIKELY])
        correction = None if match.missing else ClassIs(label, name)
        yield Suggestion("near miss", headers, shortfall(match), name, likely=likely, correction=correction)
    yield from _of_columns(match, choice, label)
    if match.region.shape == "record":
        yield from _of_labels(match, page)


def _of_columns(match: Match, choice: Choice, label: str) -> Iterator[Suggestion]:
    names, entity = match.region.field_names(), match.profile.entity.name
    left_out = _left_out(choice)
    headers_left_out = {field.label for field in left_out if field.header and field.role != "link"}
    for column in match.columns:
        header, samples, is_link = column.field.label, _samples(column.sample), column.field.role == "link"
        if not samples or column.field in left_out or (header in headers_left_out and not is_link):
            continue
        chosen = column.chosen
        # A header names its column's texts, so to take their links is to go against nothing.
        if chosen and header and not is_link and chosen.evidence[0].kind not in ("header", "title", "rule"):
            likely: Sequence[tuple[str, float]] = [(chosen.slot.name, round(chosen.score, 2))]
            found = Suggestion(
                "guess", header, f"it was taken for {chosen.slot.name}, since {chosen.evidence[0].reason}"
            )
        elif not chosen and match.region.shape != "record" and column.sample.filled >= weights.LEAST_FILLED:
            scores = {option.slot: option.score for option in reversed(column.options)}
            likely = _likely(header, column.sample, match, scores)
            found = Suggestion("column", header, "it fills nothing")
        else:
            continue
        name = names[column.place]
        correction = FieldIs(label, name, likely[0][0]) if likely else None
        yield replace(found, entity=entity, field=name, samples=samples, likely=tuple(likely), correction=correction)


def _left_out(choice: Choice) -> list[Field]:
    """The fields that a rule says are nothing."""
    if not isinstance(choice, Ruled):
        return []
    places = choice.likeness.places.items()
    return [choice.seen.region.fields[at] for mine, at in places if choice.rule.fields[mine].attribute == NOTHING]


def _of_labels(match: Match, page: Analysis) -> Iterator[Suggestion]:
    index = match.survey.index
    used = {column.field.label for column in match.columns}
    for label, value in page.labelled_values().items():
        if label not in used and not index.is_term(label):
            sample = Survey(Region("", "record", [Field(0)], [Record("", None, [value])]), index).samples[0]
            likely = tuple(pair for pair in _likely(label, sample, match, {}) if pair[1] >= _FOR_A_LABEL)
            correction = FieldIs("page", label, likely[0][0]) if likely else None
            found = Suggestion("label", label, "it is no term", match.profile.entity.name, field=label)
            yield replace(found, samples=_samples(sample), likely=likely, correction=correction)


def _likely(header: str, sample: Sample, match: Match, scores: dict[Slot, float]) -> list[tuple[str, float]]:
    """The attributes that are still free and that the cells could be."""
    given = {option.slot for _, option in match.chosen if not option.slot.many}
    titles = (*match.region.titles_of(match.region.records[0]), *match.region.titles())
    given |= {one.slot for title in titles for one in mentions(title, match.profile, match.survey.index) if one.text}
    link = next((cell for cell in sample.cells if isinstance(cell, Link)), None)
    found = []
    for slot in match.profile.slots:
        recognizer, readable = slot.recognizer, sample.reads_as(slot.kind, slot.many)
        if recognizer is None or slot in given or readable < weights.LEAST_SHARE or (slot.via and not slot.names):
            continue
        shown = either(evidence.score for evidence in sample.shows(recognizer))
        if link:
            if not recognizer.is_link or (link.address == "src") != slot.is_termed(PICTURES):
                continue
            shown = _BY_TYPE  # any link is an address, though only some have that format
        must_show = slot.kind is Kind.STRING and (recognizer.strong_formats or recognizer.tight)
        if must_show and not shown and slot not in scores:
            continue
        typed = slot.kind is not Kind.STRING or sample.worded
        spelt = _resemblance(header, (*recognizer.meaning.terms, *recognizer.meaning.range_terms))
        lacking = any(slot in match.profile.required[name] for name in match.missing)
        score = either((scores.get(slot, 0.0), shown, spelt, _BY_TYPE * typed, _REQUIRED * (lacking and typed)))
        if score:
            found.append((slot.name, round(score * readable, 2)))
    return sorted(found, key=lambda pair: -pair[1])[:_LIKELY]


def _resemblance(header: str, terms: Sequence[str]) -> float:
    from rapidfuzz import fuzz

    said = " ".join(words(bare_label(header)))
    best = max((fuzz.WRatio(said, " ".join(words(term))) for term in terms if len(term) > 3 < len(said)), default=0)
    return max(0.0, (best - 60) / 50)


def _samples(sample: Sample) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(shortened, sample.texts)))[:3]
