"""What a region's columns say for a class of a broad ontology, in which most words are the term of something."""

from collections.abc import Iterator, Sequence

from loader import weights
from loader.annotate.likeness import header_phrase, is_aspect
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence, either
from loader.match.broad.subject import is_called
from loader.match.columns import Column, Option, Survey

_BY_HEADER = ("header", "likeness", "spelling", "title", "place", "markup")


def name_worth(column: Column, option: Option, profile: Profile) -> float:
    """Any table has a first column, and many a "Name"."""

    def worth(evidence: Evidence) -> float:
        if evidence.kind in ("place", "emphasis"):
            return evidence.score * (1 - column.sample.index.chance) * (not column.field.header)
        generic = evidence.kind in ("header", "likeness", "spelling") and option.key != profile.key
        return evidence.score * (weights.GENERIC if generic else 1.0)

    called = sum(evidence.score for evidence in option.evidence if evidence.kind == "keyword")
    return called + either(worth(evidence) for evidence in option.evidence if evidence.kind != "keyword")


def rarity(column: Column, option: Option, profile: Profile) -> float:
    """The factor for a header that nothing in the cells bears out."""
    if option.evidence[0].kind == "rule" or len(option.evidence) > 1:
        return 1.0
    common = 1 - _rarity_of(option, profile)
    factor = 1 - weights.ANY_CLASS * column.sample.index.chance * common
    return factor if column.sample.suits(option.slot) else factor * weights.OUT_OF_RANGE


def for_the_class(columns: Sequence[Column], survey: Survey, profile: Profile) -> Iterator[Evidence]:
    """Among many classes a column is worth less, so one that fits nothing costs less too."""
    each = weights.UNEXPLAINED * (2 - 1.5 * survey.index.chance)
    most = weights.MOST_UNEXPLAINED * (1 - survey.index.chance / 2)
    subject = columns[survey.subject] if survey.subject is not None else None
    option = subject.chosen if subject else None
    headed = option and option.slot.naming and option.key == profile.key and option.evidence[0].kind == "header"
    # Rows that start with a date are events, which only mention a city or a film.
    if subject and headed and "date" not in header_phrase(columns[0].field.label).forms:
        most = weights.CLASS_IN_HEADER / 3
        yield Evidence("header", weights.CLASS_IN_HEADER, f"the header {subject.field.label!r} names the class")
    idle = (column for column in columns if not column.options and column.field.role == "column")
    count = sum(bool(column.sample.texts) and not is_aspect(column.field.label, profile) for column in idle)
    if count:
        yield Evidence("columns", -min(most, each * count), f"{count} of its columns fit nothing")


def for_being_common(columns: Sequence[Column], support: float, profile: Profile, chance: float) -> Iterator[Evidence]:
    """However many headers such as "Name", "Type" and "Description" it has, it takes a title to choose a class."""
    chosen = [column.chosen for column in columns if column.chosen]
    shown = any(one.kind not in _BY_HEADER for option in chosen for one in option.evidence)
    rare = any(option.key == profile.key or _rarity_of(option, profile) for option in chosen)
    # Two properties that lead to other things, as a developer and a publisher do, are seldom together by chance.
    related = sum(bool(option.slot.recognizer and option.slot.recognizer.meaning.ranges) for option in chosen) > 1
    if not (shown or rare or related) and (cost := (support - weights.ALL_COMMON) * chance) > 0:
        yield Evidence("columns", -cost, "a table of any class might have its headers")


def objection(columns: Sequence[Column], survey: Survey, profile: Profile) -> str | None:
    """With no key to demand it, a name is demanded all the same."""
    names = next((column for column in columns if column.chosen and column.chosen.slot.naming), None)
    if names is None:
        return "nothing names its records" if profile.naming and not profile.entity.key else None
    label = names.field.label
    # "Country: Peru" is said of a town, a film or a firm.
    if (
        survey.region.shape == "record"
        and names.chosen
        and names.chosen.key == profile.key
        and survey.index.chance > 0.5
    ):
        return f"its label {label!r} says what it is related to, not what it is"
    called = names.chosen and any(evidence.kind == "keyword" for evidence in names.chosen.evidence)
    if survey.region.doubtful and called and is_called(label, profile) and not header_phrase(label).forms:
        return "its first row is a record, not a header"
    return None


def _rarity_of(option: Option, profile: Profile) -> float:
    return 0.0 if option.slot.naming else profile.rarity.get(option.slot.name.partition(".")[0], 0.0)
