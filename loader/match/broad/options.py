"""What a field could be under a broad ontology, which has a term in most headers and few synonyms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loader import weights
from loader.annotate.likeness import header_phrase, like_slot
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence, either
from loader.match.broad.subject import Naming, called_so, heads_names
from loader.match.columns import Column, Option, Survey
from loader.match.field_features import by_header, is_action, may_hold
from loader.text import words, words_of_name


def by_likeness(column: Column, profile: Profile, survey: Survey, titled: bool) -> Iterator[Option]:
    """A header with other concepts' terms is weighed word by word."""
    header, sample, single = column.header, column.sample, survey.region.shape == "record"
    ours = {said.place for said in header.said if said.key in profile.answering or said.key == profile.key}
    plain = ours.issuperset(said.place for said in header.said) or (header.listed and not single)
    options = [
        _as_spelt(option, column)
        for option in by_header(column, profile, survey)
        if header.exact or plain or len(option.evidence) > 1
        if (header.exact and not single) or sample.suits(option.slot)
    ]
    yield from (option for option in options if single or not option.slot.naming)
    if not single and (option := _as_subject(column, options, profile, survey, titled)):
        yield option
    if header.derived or (options and header.exact) or not sample.texts:
        return
    like = like_slot(column.field.label, profile)
    if like and not any(option.slot is like[0] and option.evidence[0].kind == "header" for option in options):
        slot, evidence = like
        readable = sample.reads_as(slot.kind, slot.many) >= weights.LEAST_SHARE
        if readable and sample.suits(slot) and may_hold(slot, column) and not (single and is_action(sample, slot)):
            yield Option(slot, evidence.score, (evidence, *(sample.shows(slot.recognizer) if slot.recognizer else ())))


def _as_spelt(option: Option, column: Column) -> Option:
    """Of two properties with one label, the one that the schema names so comes first."""
    same = words_of_name(option.slot.name) == words(column.field.label)
    return replace(option, score=option.score + weights.TIE / 4) if same else option


def _as_subject(
    column: Column, headed: Sequence[Option], profile: Profile, survey: Survey, titled: bool
) -> Option | None:
    """`headed` is what its header's terms make of the column."""
    sample, label, exact = column.sample, column.field.label, column.header.exact
    if profile.naming is None or not sample.texts:
        return None
    term = next((option for option in headed if option.slot.naming), None)
    said = None if term and exact else heads_names(label, profile, survey.index)
    if term and not said and (exact or header_phrase(label).forms <= {"name"}):
        said = Naming(term.evidence[0], term.key == profile.key and exact)
    sure = said is not None and said.evidence.score >= weights.NAME_WORD
    if not (sample.could_name or (sure and sample.worded and not sample.constant)):
        return None
    found = [said.evidence] if said else []
    if sample.could_name and (term or not (headed and exact)):
        found += filter(None, [called_so(sample, profile)])
        free = bool(label) and titled and not column.header.said
        if column.place == survey.subject and survey.region.shape != "cards" and (found or free):
            found.append(Evidence("place", weights.SUBJECT, "it is the first column of distinct words"))
    found += sample.shows(profile.naming.recognizer) if found and profile.naming.recognizer else ()
    key = profile.key if said and said.of_the_class else None
    return Option(profile.naming, either(one.score for one in found), tuple(found), key) if found else None
