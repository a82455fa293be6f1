"""The times of a column that may be in either half of the day, since the column goes by the 12-hour clock.

In `1:15 pm, 7:20` the second may be 07:20 or 19:20. In `9:00, 11:30, 1:15` the last is hardly at night.
"""

from collections.abc import Sequence

from loader.values.cells import same_length
from loader.values.regexes import lazy
from loader.values.times import HALF

# In "9:00 am 15.3." the word is German.
_TIME = lazy(rf"(?<![\d:.+-])(\d\d?)(?:[:.]\d\d(?::\d\d)?(?![\d.]\d)|(?= ?{HALF}))(?: ?({HALF})(?![a-z]| \d\d?\.))?")
_NOON = 12
_LATE_MORNING = range(10, 13)
_EARLY_AFTERNOON = range(1, 5)


def may_state_halves(cells: Sequence[str]) -> bool:
    """A quick test, which a column of figures alone fails."""
    return any(map(str.isalpha, set("".join(cells)) - {"T", "Z"}))


def in_either_half(cells: Sequence[str]) -> set[str]:
    """Not those of twelve o'clock, which is noon. One time such as 19:30 shows that the others are as written."""
    times = [(cell, found) for cell in cells if (found := _TIME.search(same_length(cell)))]
    bare = [(cell, found[1]) for cell, found in times if not found[2]]
    if any(not 0 < int(hour) <= _NOON for _, hour in bare):
        return set()
    stated = [found[1] for _, found in times if found[2]]
    if stated:
        # A leading nought is the 24-hour clock's, unless the times that state their half have one too.
        is_padded = any(hour.startswith("0") for hour in stated)
        return {cell for cell, hour in bare if int(hour) != _NOON and (is_padded or not hour.startswith("0"))}
    hours = [int(hour) for _, hour in bare]
    turns = [at for at in range(1, len(hours)) if hours[at] < hours[at - 1]]
    if len(turns) != 1 or any(hour.startswith("0") for _, hour in bare):
        return set()
    passes_noon = hours[turns[0] - 1] in _LATE_MORNING and hours[turns[0]] in _EARLY_AFTERNOON
    return {cell for cell, _ in bare[turns[0] :]} if passes_noon else set()
