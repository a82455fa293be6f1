"""A term that opens a field in every record is its label, though no colon or markup says so: "Tutor Ned Hale"."""

from collections.abc import Sequence

from loader.annotate.annotations import Annotation
from loader.annotate.index import Index
from loader.lexicon import span


def with_shared_label(values: Sequence[Annotation], index: Index) -> Sequence[Annotation]:
    """`values` are those of one field."""
    if len(values) < 2 or any(value.label or value.sure or not value.whole for value in values):
        return values
    first = values[0].span.text
    hits = [hit for hit in index.contained(first) if not hit.start and not hit.inflected]
    if not hits or any(hit.item in index.class_keys or index.is_of_words(hit.item) for hit in hits):
        return values
    label = first[: span(first, hits[0])[1]]
    rests = [value.span.text.removeprefix(f"{label} ") for value in values]
    opens_all = all(rest != value.span.text for rest, value in zip(rests, values, strict=True))
    # In "Hall A" and "Hall B" the term is a part of each value.
    if not opens_all or len(set(rests)) < 2 or any(len(rest) < 4 or rest[0].islower() for rest in rests):
        return values
    if any(recognizer.keywords.whole(label) for recognizer in index.telling):
        return values
    pairs = zip(values, rests, strict=True)
    return [value._replace(span=value.span.narrowed(rest, len(label)), label=label) for value, rest in pairs]
