"""Leave out what a wrapper's `record` selects but is no record: headers, totals, the rows of other tables, banners."""

from collections.abc import Collection, Sequence

from loader.page.fragments import Fragment
from loader.page.lookup import Lookup
from loader.page.tree import lineage
from loader.text import has_word, words
from loader.words import TOTALS
from loader.wrapper import Selection
from loader.wrappers.applied import Applied, Selected, own_fields
from loader.wrappers.checks import SEVERAL
from loader.wrappers.cutting import Scope


def sift(applied: Applied, lookup: Lookup) -> None:
    wrapper = applied.wrapper
    own = own_fields(wrapper.fields) or [*wrapper.fields]
    selections = [ways[0] for ways in wrapper.fields.values() if ways[0].column or ways[0].row]
    own_cells = [one.cells for one in applied.columns if one.slot.name in own]
    applied.keep(
        [
            at
            for at, record in enumerate(applied.records)
            if any(has_word(cells[at].text) for cells in own_cells)
            and _has_what_it_needs(applied, at)
            and not is_off_its_headers(record, selections, lookup)
        ],
        "no record",
    )
    own_columns = [one for one in applied.columns if one.selection.is_own]
    applied.keep([at for at in range(len(applied.records)) if not _is_total(own_columns, at)], "total")

    strays = _strays(applied, own) if len(own) >= SEVERAL else set()
    sparse = {at for at in range(len(applied.records)) if wrapper.least and _count(applied, own, at) < wrapper.least}
    odd = sparse | strays
    if 2 * len(odd) <= len(applied.records):  # else it is the site that has changed, which the checks will say
        applied.sparse = [_first_text(applied, at) for at in sorted(odd)]
        applied.keep([at for at in range(len(applied.records)) if at not in odd], "irregular")


def is_off_its_headers(record: Scope, selections: Collection[Selection], lookup: Lookup) -> bool:
    """Whether it lacks too many of a wrapper's headers for one of them just to have been renamed.

    So does a row of another table, and the column of row headers where records are columns.
    """
    if not selections or not isinstance(record, Fragment):
        return False
    columns, rows = {one.column for one in selections} - {""}, {one.row for one in selections} - {""}
    lacking = sum(lookup.lacks_header(header, record) for header in columns)
    lacking += sum(lookup.beside(header, record) is None for header in rows)
    named = len(columns) + len(rows)
    return 2 * lacking > named or (2 * lacking == named and lacking > 1)


def _count(applied: Applied, fields: Collection[str], at: int) -> int:
    return sum(one.slot.name in fields and bool(has_word(one.cells[at].text)) for one in applied.columns)


def _has_what_it_needs(applied: Applied, at: int) -> bool:
    """A required value that cannot be read is no reason to skip its record, which is then rejected with the cause."""
    for name in applied.wrapper.needs:
        columns = [one for one in applied.columns if one.slot.name == name]
        is_required = name in applied.profile.required
        if not any(has_word(one.cells[at].text) if is_required else one.reads(at) for one in columns):
            return False
    return True


def _is_total(columns: Sequence[Selected], at: int) -> bool:
    """Whether it is named as one, and has only figures besides."""
    filled = [one for one in columns if one.cells[at].text]
    texts = [one.cells[at].text for one in filled if not one.slot.numeric]
    return at > 1 and len(texts) == 1 < len(filled) and words(texts[0]) in TOTALS


def _strays(applied: Applied, own: Sequence[str]) -> set[int]:
    """Those that have a single value and stand apart from all the fuller ones, as a banner in the same markup does."""
    columns = [one for one in applied.columns if one.slot.name in own]

    def count(at: int) -> int:
        return sum(one.reads(at) for one in columns)

    paths: dict[int, tuple[str | None, ...]] = {}  # by the parent, which most records share
    places: dict[object, list[int]] = {}
    for at, record in enumerate(applied.records):
        parent = record.element.parent
        around = parent.mem_id if parent else 0
        if around not in paths:
            paths[around] = tuple(node.tag for node in lineage(parent))
        places.setdefault((record.element.tag, paths[around]), []).append(at)
    # Reading is costly, and the first record at each path usually settles it.
    apart = {at for alike in places.values() if not any(count(at) > 1 for at in alike) for at in alike}
    return apart if apart and any(count(at) == 1 for at in range(len(applied.records))) else set()


def _first_text(applied: Applied, at: int) -> str:
    return next((one.cells[at].text for one in applied.columns if one.selection.is_own and one.cells[at].text), "")
