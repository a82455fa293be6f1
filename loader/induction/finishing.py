"""Make a wrapper of a draft: add the checks that will notice a redesign, and a locale where the examples show one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from loader.annotate.profile import Profile
from loader.induction.cleanings import Way
from loader.induction.examples import Row, TaughtPage
from loader.induction.fields import Field
from loader.induction.learning import Draft
from loader.induction.selectors import steps
from loader.induction.trimming import trimmed
from loader.induction.typed import Typed, readings
from loader.induction.worth import HARMLESS
from loader.page.fragments import Fragment
from loader.page.span import AttributeSpan
from loader.page.template import SAME_TEMPLATE, likeness, sketch_of
from loader.page.tree import lineage, same
from loader.values import Kind
from loader.wrapper import Selection, Wrapper, page_name
from loader.wrappers.checks import form_of, less_places, of_its_form

_USUAL = 0.9  # the share of records that have a field, from which a page with none is suspect
_SURELY_ALIKE = (1 + SAME_TEMPLATE) / 2
_MOST_SKETCHES = 4
_LONGEST_SAMPLE = 60
_MOST_COUNTED = 30
_LOCALES = ("en_US", "en_GB", "de_DE")


def wrapper_of(draft: Draft, profile: Profile) -> Wrapper:
    """With no name yet."""
    cut, pages = draft.proposal.cut, list(dict.fromkeys(row.page for row in draft.rows))
    records = [row for row in draft.rows if draft.judge.worth(row) > HARMLESS]
    fields = sorted(
        (trimmed(field, records) for field in draft.fields), key=lambda field: profile.slots.index(field.slot)
    )
    return Wrapper(
        "",
        profile.entity.name,
        cut,
        {field.slot.name: tuple(_checked(way, field, records) for way in field.ways) for field in fields},
        concept=profile.entity.meaning.iri,
        site=pages[0].page.document.host,
        template=sketches(pages),
        locale=_locale(draft),
        needs=tuple(one.slot.name for one in draft.judge.needed if not all(map(one.reads, draft.rows))),
        least=_least(draft),
        expect=tuple(field.slot.name for field in fields if _is_expected(field, records, not cut.record)),
        taught_on=names_of(pages),
    )


def sketches(pages: Sequence[TaughtPage], known: Sequence[str] = ()) -> tuple[str, ...]:
    found = list(known)
    for page in pages:
        if page.features and likeness(found, page.features) < _SURELY_ALIKE:
            found.append(sketch_of(page.features))
    return tuple(found[-_MOST_SKETCHES:])


def names_of(pages: Sequence[TaughtPage]) -> tuple[str, ...]:
    """Many sites give their front page as the address of every page, so that is not a page's name."""
    names = []
    for page in pages:
        addresses = [page_name(address) for address in page.page.document.own_addresses if "://" in address]
        names += [page_name(page.name), *[address for address in addresses if address.partition("/")[2]][:1]]
    return tuple(dict.fromkeys(names))


def _least(draft: Draft) -> int:
    """As little as leaves out what is no record, and never so much as to leave out a record."""
    judge = draft.judge
    sparse = [judge.count(row) for row in draft.rows if not row.example and judge.is_sparse(row)]
    fewest = min(judge.count(row) for row in draft.rows if judge.worth(row) > 0)
    least = min(max(sparse, default=0) + 1, fewest)
    return least if least > 1 else 0


def _is_expected(field: Field, records: Sequence[Row], is_single: bool) -> bool:
    if is_single:
        return field.slot.naming
    return sum(bool(field.select(row).text) for row in records) >= _USUAL * len(records)


def _checked(way: Way, field: Field, records: Sequence[Row]) -> Selection:
    """A value that goes by its place may turn out to be its neighbour's."""
    selection = way.selection
    is_numbered = selection.line not in (0, 1) or selection.part not in (0, 1)
    if selection.origin == "above":
        return selection._replace(within=_group(selection, records))
    if not (way.counted or is_numbered) or selection.origin != "record" or field.slot.many:
        return selection
    selection = selection._replace(like=_sample(selection, records))
    if is_numbered:
        counts = {row.page.selector.count(selection, row.scope) for row in records}
        selection = selection._replace(of=max(counts)) if len(counts) == 1 else selection
    else:
        selection = selection._replace(among=_among(way, records))
    found = (of_its_form(selection, row.scope, row.page.selector) for row in records)
    is_counted = bool(selection.among or selection.of)
    return selection._replace(by_form=is_counted and bool(selection.like) and all(len(spans) == 1 for spans in found))


def _sample(selection: Selection, records: Sequence[Row]) -> str:
    """A value of the form that nearly all have; an example's if it will do."""
    texts = [text for row in sorted(records, key=lambda row: not row.example) if (text := row.select(selection).text)]
    forms = Counter(map(form_of, texts))
    usual = (text for text in texts if len(text) <= _LONGEST_SAMPLE and forms[form_of(text)] >= _USUAL * len(texts))
    return "" if selection.attribute else next(usual, "")


def _among(way: Way, records: Sequence[Row]) -> tuple[tuple[str, int], ...]:
    """The elements among which a place is counted, if every record has as many. A whole page has many of any kind."""
    is_single = records[0].scope is records[0].page.lookup.whole
    css = less_places(way.selection.css) if is_single else way.counted
    counts = {len(row.scope.select(css)) for row in records if isinstance(row.scope, Fragment)} if css else set()
    return ((css, max(counts)),) if len(counts) == 1 and 1 < max(counts) <= _MOST_COUNTED else ()


def _group(selection: Selection, records: Sequence[Row]) -> str:
    """A selector for the elements that each hold one heading with its records, where the page has such."""
    row = next(row for row in records if row.example)
    lookup = row.page.lookup
    heading = row.page.selector.element_over(selection, row.scope) if isinstance(row.scope, Fragment) else None
    around = {node.mem_id for node in lineage(row.scope.element)}
    group = next((node for node in lineage(heading) if node.mem_id in around), None)
    if group is None or same(group, heading):
        return ""
    css = steps(group)[0].text
    siblings = [one for one in lookup.everywhere(css) if same(one.parent, group.parent)]
    has_one_heading = len(Fragment(group).select(selection.css)) == 1
    is_kept = all(one.select(selection._replace(within=css)).text for one in records if one.example)
    return css if len(siblings) > 1 and has_one_heading and is_kept else ""


def _locale(draft: Draft) -> str:
    """One under which the examples' texts give their values, if the page's own language leaves that in doubt."""
    shown = list(_typed_texts(draft))

    def gives(locale: str | None) -> bool:
        return all(readings(text, one.slot, one.kind, locale) in one.values for text, one in shown)

    language = draft.rows[0].page.page.language()
    if gives(language):
        return ""
    own = [f"{language[:2].lower()}_{region}" for region in ("GB", "US")] if language and language[:2] == "en" else []
    return next((locale for locale in (*own, *_LOCALES) if gives(locale)), "")


def _typed_texts(draft: Draft) -> Iterator[tuple[str, Typed]]:
    for row in draft.proposal.examples:
        for field in draft.fields:
            sought, span = row.example.values.get(field.slot) if row.example else None, field.select(row)
            is_stated = isinstance(sought, Typed) and sought.stated is not None and sought.kind is not Kind.BOOLEAN
            is_for_programs = isinstance(span, AttributeSpan) and span.machine
            if isinstance(sought, Typed) and is_stated and not is_for_programs and sought.is_text(span.text):
                yield span.text, sought
