"""The numbers that open a field's values only to count them, as in "1. Rope", "2. Chain" and "3. Buoy"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from loader.annotate.annotations import Annotation
from loader.page.span import TextSpan

_NUMBER = re.compile(r"(?:#([0-9]{1,4})[.:]?|([0-9]{1,4})[.)]) (?=\S)").match
_SEVERAL = 3


def without_numbering(values: Sequence[Annotation]) -> Sequence[Annotation]:
    """`values` are those of one field. Dates and other formats keep their figures: "1. Mai", "2. Mai"."""
    if len(values) < _SEVERAL or any(value.sure or value.label for value in values):
        return values
    openings = [opening for value in values if (opening := _NUMBER(value.span.text))]
    steps = {int(later[1] or later[2]) - int(one[1] or one[2]) for one, later in pairwise(openings)}
    rests = [opening.string[opening.end() :] for opening in openings]
    if len(openings) < len(values) or steps not in ({1}, {-1}):
        return values
    # "#8" may be a size, unless the count starts at 1 or the number has an element of its own.
    is_set_apart = all(isinstance(one.span, TextSpan) and len(one.span.runs) > 1 for one in values)
    if openings[0][1] and not is_set_apart and "1" not in (openings[0][1], openings[-1][1]):
        return values
    # In "1. Liga" and "2. Liga" the number is an ordinal of the word after it, unless that is as short as "The".
    leads = {rest.partition(" ")[0] for rest in rests}
    if len(set(rests)) < len(rests) or (len(leads) == 1 and len(min(leads)) > len("The")):
        return values
    return [value._replace(span=value.span.narrowed(rest)) for value, rest in zip(values, rests, strict=True)]
