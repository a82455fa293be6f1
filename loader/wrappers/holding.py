"""Which of a site's wrappers hold on one page, and which should have held but do not."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from loader.annotate.index import Index
from loader.lessons.rulebook import profile_of
from loader.objects import BROKEN_WRAPPER, REPAIR, Notice, Readings
from loader.page.drawn_lines import LINE, mark_drawn_lines
from loader.page.lookup import Lookup
from loader.page.page import Page
from loader.page.template import SAME_TEMPLATE, features_of, likeness
from loader.wrapper import Wrapper, inline, page_name
from loader.wrappers.applied import Applied
from loader.wrappers.applying import apply
from loader.wrappers.checks import NOTHING, SEVERAL
from loader.wrappers.pairing import Owners
from loader.wrappers.selecting import Selector
from loader.wrappers.sites import WrapperIndex

_SURE_FIELDS = 3  # of a single record that all read, whatever the page's template


class Holding:
    """The wrappers that bear on one page under one model."""

    def __init__(self, wrappers: WrapperIndex, page: Page, index: Index, source: str) -> None:
        self._wrappers, self._page, self._index, self._source = wrappers, page, index, source
        self.missed: list[Applied] = []  # those that were taught on this very page, and no longer hold

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self._page)

    @cached_property
    def held(self) -> list[Applied]:
        """No two of one class read the same records."""
        if not self._wrappers.names:
            return []
        wrappers = self._wrappers.for_page(self._page.document.host, lambda: self._features)
        if any(LINE in wrapper.cut.record for wrapper in wrappers):
            mark_drawn_lines(self._page.document.tree)
        selector, tried = Selector(self.lookup), []
        for wrapper in wrappers:
            if profile := profile_of(wrapper.entity, wrapper.concept, self._index):
                tried.append(apply(wrapper, profile, selector))
        held: list[Applied] = []
        for applied in sorted(tried, key=_rank):
            if not self._fits(applied):
                if self._is_taught_page(applied.wrapper):
                    self.missed.append(applied)
            elif not any(self._clash(applied, other) for other in held):
                held.append(applied)
        singles = {applied.profile for applied in held if applied.wrapper.is_single}
        # Beside a page's own record, a list of its class only points to others.
        held = [applied for applied in held if applied.wrapper.is_single or applied.profile not in singles]
        self.missed = [one for one in self.missed if not any(other.profile is one.profile for other in held)]
        return held

    @cached_property
    def _features(self) -> Collection[int]:
        return features_of(self._page.document.tree)

    def _fits(self, applied: Applied) -> bool:
        """A site has other pages too, on which a selector or two may happen to select something."""
        wrapper = applied.wrapper
        if not applied.records or applied.fit < 0.5:
            return False
        is_sure = applied.fit == 1 and len(wrapper.fields) >= _SURE_FIELDS
        if is_sure or (applied.fit > 0.5 and not wrapper.is_single) or self._is_taught_page(wrapper):
            return True
        if not wrapper.template or (wrapper.is_single and applied.fit == 0.5):  # any page has a headline
            return applied.fit > 0.5
        return likeness(wrapper.template, self._features) >= SAME_TEMPLATE

    def _clash(self, applied: Applied, other: Applied) -> bool:
        if applied.profile is not other.profile:
            return False
        if applied.wrapper.is_single and other.wrapper.is_single:
            return True
        inner, outer = (other, applied) if other.wrapper.is_single else (applied, other)
        owners = Owners(outer.records, self.lookup)
        cells = [cell for one in inner.columns if one.selection.is_own for cell in one.cells if cell.text]
        return 2 * sum(owners.of(cell) is not None for cell in cells) > len(cells)

    def _is_taught_page(self, wrapper: Wrapper) -> bool:
        names = map(page_name, (self._source, *self._page.document.own_addresses))
        return not set(wrapper.taught_on).isdisjoint(names)

    def notices(self, readings: Mapping[str, Readings]) -> Iterator[Notice]:
        """Of the wrappers that no longer fit. `readings` are what their records came to have."""
        for applied in (*self.held, *self.missed):
            wrapper = applied.wrapper
            if not applied.records and applied in self.missed:
                fields = ", ".join(wrapper.fields)
                what = f"record = {inline(wrapper.cut.record)} selects no record with {fields}"
                what = f"the page has none of {fields}" if wrapper.is_single else what
                yield Notice(BROKEN_WRAPPER, f"wrapper {wrapper.name}: {what}. {REPAIR}")
                continue
            faults = dict(applied.faults)
            if applied in self.missed:
                faults = {name: NOTHING for name in wrapper.fields if not applied.filled(name)} | faults
            elif wrapper.name in readings and not self._is_taught_page(wrapper):
                # Another page of the site may have a value elsewhere, and the ordinary reading has found it there.
                given = readings[wrapper.name].given
                mended = [name for name in faults if name in given and not applied.filled(name)]
                faults = {name: fault for name, fault in faults.items() if name not in mended}
            for name, fault in faults.items():
                message = f"wrapper {wrapper.name}: the field {name} {fault}. {REPAIR}"
                yield Notice(BROKEN_WRAPPER, message, attribute=name)
            # One that was written by hand has no `expect` to say which fields may be lacking.
            is_unchecked = not (wrapper.expect or wrapper.template or faults) and len(applied.records) >= SEVERAL
            for name in (name for name in wrapper.fields if is_unchecked and not applied.filled(name)):
                message = f"wrapper {wrapper.name}: the field {name} {NOTHING} in any record; check its selector"
                yield Notice("wrapper field empty", message, attribute=name)


def _rank(applied: Applied) -> tuple[bool, float, bool, int]:
    """The least is the best."""
    values = sum(map(applied.filled, applied.wrapper.fields))
    return bool(applied.faults), -applied.fit, applied.wrapper.is_single, -values
