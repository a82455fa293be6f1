"""The record that a page is about, put together from its labelled text, its title and its structured data."""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from dataclasses import replace

from loader.match import weights
from loader.match.alignment import Part, parts_of
from loader.match.assignment import assign
from loader.match.choosing import Choice, ranked
from loader.match.columns import Survey
from loader.match.fit import Fit
from loader.match.fitting import fit
from loader.match.headings import named_by_markup, read_heading
from loader.match.index import Index
from loader.match.mentions import mentions
from loader.match.profile import Profile
from loader.match.signs import Evidence
from loader.match.slots import Slot
from loader.page.grid import Field, Fragment, Grid, Record, Title
from loader.page.page import Page
from loader.page.structured import Thing
from loader.text import key_form, words
from loader.words import FILLERS

LABEL = "page"

_LISTED = 3
_MOST_VALUES = 1000  # a page with more is not about one thing
_TYPED = Evidence("data", weights.CLASS_IN_TITLE, "its structured data names the class")


def page_record(
    page: Page, taken: Container[int], index: Index, profiles: Sequence[Profile], preset: Collection[Slot]
) -> Choice | None:
    own = _less_rival_counts(_less_other_items(parts_of(page.fragments(taken), index)), index)
    every = [_as_labelled_link(part, index) for part in own]
    parts = [part for part in every if _may_serve(part, index)]
    if len(parts) > _MOST_VALUES or not (parts or page.document.things):
        return None
    unknown = len({part.fragment.label for part in every} - {part.fragment.label for part in parts} - {None})
    unnamed = Survey(_grid([part.fragment for part in parts], None, (), ()), index)
    grids = ((profile, _record_of(page, parts, unnamed, profile)) for profile in profiles)
    fits = []
    for profile, (grid, typed) in ((profile, found) for profile, found in grids if found):
        fits.append(
            fit(
                Survey(replace(grid, unknown_labels=unknown), index), profile, preset, vouched=_TYPED if typed else None
            )
        )
    return ranked(fits[0].grid, fits) if fits else None


def position_of(one: Fit) -> int:
    """Where the record's values start in the page's flow."""
    cells = (
        one.grid.records[0].cells[column.place]
        for column, option in one.chosen
        if option.headed and not option.slot.naming
    )
    return min((cell.position for cell in cells if isinstance(cell, Fragment) and cell.position >= 0), default=-1)


def _less_other_items(parts: Sequence[Part]) -> list[Part]:
    """A value that recurs, marked up alike and each time just under a link, is that of the items linked to."""
    linked = {part.fragment.position for part in parts if part.fragment.linked and not part.fragment.label}
    listed = [
        part for part in parts if not linked.isdisjoint(range(part.fragment.position - 3, part.fragment.position))
    ]
    kinds = {
        id(part): (part.fragment.label or part.signs, part.fragment.path)
        for part in listed
        if part.fragment.label or part.sure
    }
    counts = Counter(kinds.values())
    return [part for part in parts if counts[kinds.get(id(part), ("", ""))] < _LISTED]


def _less_rival_counts(parts: Sequence[Part], index: Index) -> list[Part]:
    """A count such as "2 beds" is the page's own only where nothing else gives its term another value."""
    keys = [{hit.item for hit in index.exact(part.fragment.label)} if part.fragment.label else set() for part in parts]
    texts: dict[str, set[str]] = {}
    for part, own in zip(parts, keys, strict=True):
        for key in own:
            texts.setdefault(key, set()).add(part.fragment.text)
    return [
        part
        for part, own in zip(parts, keys, strict=True)
        if not (part.sure and part.signs is None) or all(len(texts[key]) == 1 for key in own)
    ]


def _as_labelled_link(part: Part, index: Index) -> Part:
    """The words of a link such as "Visit website" label its target."""
    fragment = part.fragment
    if fragment.linked and not fragment.label and len(fragment.text) < 30:
        keys = {hit.item for hit in index.contained(fragment.text)}
        if any("Url" in signs.formats and signs.meaning.iri in keys for signs in index.telling):
            return Part(fragment.part(fragment.text, fragment.text))
    return part


def _may_serve(part: Part, index: Index) -> bool:
    fragment = part.fragment
    if fragment.label:
        said = read_heading((fragment.label,), index).said
        # "Hotels" heads a list; it is not the label of a name.
        listing = any(hit.inflected and hit.item in index.class_keys for hit in index.exact(fragment.label))
        return (bool(said) and not listing) or (not said and part.sure and not _is_roleless(part))
    if part.signs and (part.sure or (part.whole and not fragment.linked and len(fragment.text) < 100)):
        return part.whole or not _is_roleless(part)
    return len(fragment.text) < 200 and any(named_by_markup(name, index) for name in fragment.names)


def _is_roleless(part: Part) -> bool:
    return bool(part.signs and part.signs.roleless)


def _record_of(page: Page, parts: Sequence[Part], unnamed: Survey, profile: Profile) -> tuple[Grid, bool] | None:
    """The page as one record of a class, and whether its structured data says that it is of that class."""
    index = unnamed.index
    chosen = [(parts[column.place], column.chosen) for column in assign(unnamed, profile) if column.chosen]
    if not chosen and not page.document.things:
        return None
    surest = [pair for pair in chosen if pair[1].headed and not _is_faint(pair[0], index)] or chosen
    best = max((option.score for _, option in surest), default=0.0)
    anchor = min((part.fragment.position for part, option in surest if option.score > 0.65 * best), default=0)
    # Among a page's many labels, "Name" is the record's only where it is exact and among the record's other values.
    named = (
        part.fragment for part, option in chosen if option.slot.naming and index.is_label(part.fragment.label or "")
    )
    section = _headings(page, anchor)
    near = (one for one in named if abs(one.position - anchor) < weights.NEAR)
    labelled = next((one for one in near if _headings(page, one.position) == section), None)
    titled = (
        next((one for one in page.names(anchor) if _may_name(one.text, profile, index)), None)
        if profile.naming
        else None
    )
    name = labelled or titled
    centres = [name.position if name and name.position >= 0 else anchor]
    labels = [part.fragment.position for part, option in chosen if option.headed and not _is_faint(part, index)]
    found = [
        part.fragment
        for part in parts
        if part.fragment is labelled or not (_is_naming(part.fragment, profile, index) or _is_in(part.fragment, name))
        if _is_close(part, centres, labels, index)
    ]
    thing = _own_thing(page.document.things, titled, profile, index)
    titles = [_without(title, name) for title in page.titles_at(anchor) if title.kind != "text"]
    grid = _grid(found, name, thing.fragments if thing else (), titles, labelled is None)
    return grid, thing is not None and _is_of(thing, profile, index)


def _headings(page: Page, position: int) -> list[str]:
    return [title.text for title in page.titles_at(position) if title.weight >= weights.HEADING]


def _is_in(fragment: Fragment, name: Fragment | None) -> bool:
    return name is not None and fragment.position == name.position and fragment.text in name.text


def _is_faint(part: Part, index: Index) -> bool:
    """A keyword, a loose pattern or a marker such as "by" is met all over any long page."""
    label = part.fragment.label
    if label:
        return not index.contained(label) and not part.sure and not _is_set_off(label, index)
    return not part.sure and not any(named_by_markup(name, index) for name in part.fragment.names)


def _is_set_off(marker: str, index: Index) -> bool:
    """Whether a label is a marker, and longer than a word that any sentence may have."""
    return bool(index.markers.whole(marker)) and not FILLERS.issuperset(words(marker))


def _is_close(part: Part, names: Sequence[int], labels: Sequence[int], index: Index) -> bool:
    """A value with no term for a label belongs to the record only near its name or its labelled values."""
    if (label := part.fragment.label) and (index.contained(label) or _is_set_off(label, index)):
        return True
    position = part.fragment.position
    if _is_faint(part, index):
        return any(-1 <= position - at <= weights.BESIDE for at in names) or any(
            abs(position - at) <= 2 for at in labels
        )
    centres = names if _is_roleless(part) else (*names, *labels)
    return any(-weights.BESIDE <= position - at <= weights.NEAR for at in centres)


def _is_naming(fragment: Fragment, profile: Profile, index: Index) -> bool:
    answers = profile.naming.answers if profile.naming else {}
    headings = [read_heading((text,), index) for text in ([fragment.label] if fragment.label else fragment.names)]
    keys = {said.key for heading in headings for said in heading.said}
    return bool(keys) and keys <= answers.keys()


def _may_name(text: str, profile: Profile, index: Index) -> bool:
    """A title over a list, a bare term, or one that only gives another attribute, is no record's name."""
    if index.is_label(text) or any(hit.item == profile.key and hit.inflected for hit in index.terms.inside(text)):
        return False
    said = (one for one in mentions(Title(text, "heading"), profile, index) if one.text)
    return not any(one.text == text or (text.endswith(one.text or "") and ":" in text) for one in said)


def _own_thing(things: Sequence[Thing], name: Fragment | None, profile: Profile, index: Index) -> Thing | None:
    """The item of the structured data that is the page's subject, and not its site or a related item."""
    named = [thing for thing in things if name and thing.name and _agree(thing.name, name.text)]
    typed = [thing for thing in things if _is_of(thing, profile, index)]
    both = [thing for thing in named if thing in typed]
    return max(both or (typed if len(typed) == 1 else named), key=lambda thing: len(thing.fragments), default=None)


def _agree(one: str, other: str) -> bool:
    short, long = sorted((key_form(one), key_form(other)), key=len)
    return short in long and 2 * len(short) >= len(long)


def _is_of(thing: Thing, profile: Profile, index: Index) -> bool:
    return any(hit.item == profile.key for name in thing.types for hit in index.contained(name))


def _without(title: Title, name: Fragment | None) -> Title:
    """A hotel called "Villa Rocha" is not in Rocha."""
    return title._replace(text=title.text.replace(name.text, " ")) if name and words(name.text) else title


def _grid(
    found: Sequence[Fragment],
    name: Fragment | None,
    data: Sequence[Fragment],
    titles: Sequence[Title],
    titled: bool = False,
) -> Grid:
    start = name.position if name else -1
    fields: list[Field] = []
    for fragment in found:
        # What comes before the name is mostly the site's, not the record's.
        distance = fragment.position - start if start >= 0 else 0
        remoteness = min(1.0, (distance if distance >= 0 else -5 * distance) / weights.FAR)
        fields.append(
            Field(
                len(fields), (fragment.label,) if fragment.label else (), "part", fragment.names, remoteness=remoteness
            )
        )
    for fragment in data:
        fields.append(Field(len(fields), (fragment.label or "",), "data"))
    cells = [*found, *data]
    if name and titled:
        fields.append(Field(len(fields), role="name"))
        cells.append(name)
    return Grid(LABEL, "record", fields, [Record(LABEL, None, cells)], lambda: titles)
