"""Apply one wrapper to one page: cut records, select their values, sift out what is no record, and check the rest."""

from loader.annotate.profile import Profile
from loader.page.span import BLANK, Excerpt, Link, Span
from loader.wrapper import Wrapper
from loader.wrappers.applied import Applied, Selected
from loader.wrappers.checks import check
from loader.wrappers.cutting import cut_records
from loader.wrappers.selecting import Selector
from loader.wrappers.sifting import sift


def apply(wrapper: Wrapper, profile: Profile, selector: Selector) -> Applied:
    slots = {slot.name: slot for slot in profile.slots}
    applied = Applied(wrapper, profile, cut_records(wrapper.cut, selector.lookup))
    for name, selections in wrapper.fields.items():
        given = [False] * len(applied.records)
        for selection in selections:
            cells = [
                BLANK if is_given else selector.select(selection, record, slots[name].many)
                for record, is_given in zip(applied.records, given, strict=True)
            ]
            given = [is_given or bool(cell.text) for cell, is_given in zip(cells, given, strict=True)]
            applied.columns.append(Selected(slots[name], selection, _parted_alike(cells)))
    sift(applied, selector.lookup)
    check(applied, selector)
    return applied


def _parted_alike(cells: list[Span]) -> list[Span]:
    """Where a field selects an element for each member, a record's only one is not split either."""
    if not any(cell.members for cell in cells):
        return cells
    return [_as_member(cell) if cell.text and not cell.members else cell for cell in cells]


def _as_member(cell: Span) -> Span:
    return cell if isinstance(cell, Link) else Excerpt(cell.text, [cell], [cell.text.replace("\n", " ")])
