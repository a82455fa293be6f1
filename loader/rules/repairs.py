"""`teach --repair`: relearn the wrappers that no longer fit their sources, from what a database holds of those."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader.analysis import Analysis
from loader.annotate.profile import Profile
from loader.errors import OntoloadError, SourceError
from loader.induction.examples import Located, TaughtPage
from loader.induction.repairing import repaired
from loader.induction.trials import records_of
from loader.lessons.rulebook import profile_of
from loader.options import Html, Options
from loader.rules.corrections import Effect, Taught
from loader.rules.lessons import wrapper_lesson
from loader.rules.session import Session
from loader.rules.sites import Classroom, named
from loader.rules.wrapper_files import changes, examples_file, put_wrapper
from loader.wrapper import Wrapper

_MOST_PAGES = 4  # that one wrapper is relearnt from
_BY_HAND = "teach a record of the page as it is now, with --examples"

Records = Sequence[Mapping[str, Sequence[str]]]


class StoredPage(NamedTuple):
    """A source as it is now, with what its last good load left."""

    html: Html
    options: Options
    wrappers: Sequence[str]  # that read it then
    records: Callable[[str], Records]  # of a class


class Repairs:
    def __init__(self, session: Session, sound: Callable[[str], Iterable[StoredPage]]) -> None:
        """`sound` gives a few of the other pages that a wrapper reads."""
        self._session, self._sound = session, sound
        self._room = Classroom(session.model, session.rules())
        self._wrappers = {wrapper.name: wrapper for wrapper in session.rules().wrappers}
        self._problems: list[OntoloadError] = []

    def repair(self, stored: Iterable[StoredPage]) -> Taught:
        broken: dict[str, dict[TaughtPage, StoredPage]] = {}
        for one in stored:
            page = self._room.open(one.html, one.options)
            for name in (name for name in one.wrappers if name in self._wrappers):
                if len(broken.get(name, ())) < _MOST_PAGES and self._is_broken(self._wrappers[name], page, one):
                    broken.setdefault(name, {})[page] = one
        for name, pages in broken.items():
            self._repair(self._wrappers[name], pages)
        session = self._session
        is_learnt = any(lesson.kind == "wrapper" for lesson in session.lessons.values())
        effect: Effect = "changes" if is_learnt else "none" if broken else "known"
        idle = "No wrapper was repaired." if broken else "Nothing changed: no wrapper is broken on these sources."
        notes = session.notes if is_learnt else [*session.notes, idle]
        return Taught(list(session.lessons.values()), notes, effect, self._problems)

    def _profile(self, wrapper: Wrapper) -> Profile:
        profile = profile_of(wrapper.entity, wrapper.concept, self._room.index)
        assert profile is not None, "the session has only the model's own wrappers"
        return profile

    def _is_broken(self, wrapper: Wrapper, page: TaughtPage, stored: StoredPage) -> bool:
        """As a load would find: by the wrapper's own checks, or since a field that most records had is gone."""
        analysis = self._room.read(page, list(self._wrappers.values()))
        records = stored.records(wrapper.entity)
        usual = {name for name in wrapper.fields if 2 * sum(name in one for one in records) >= len(records) > 0}
        given = {
            name for one in analysis.extraction.wrappers.values() if one.entity == wrapper.entity for name in one.given
        }
        return bool(analysis.broken or usual - given)

    def _repair(self, broken: Wrapper, pages: Mapping[TaughtPage, StoredPage]) -> None:
        profile, first = self._profile(broken), next(iter(pages))
        slots = {slot.name: slot for slot in profile.slots if slot.name in broken.fields}
        examples = []
        for page, stored in pages.items():
            records = stored.records(broken.entity)
            page.examples = 1 if broken.is_single else max(2, len(records))
            for record in records:
                values = {
                    slots[name]: page.sought(texts, slots[name]) for name, texts in record.items() if name in slots
                }
                examples += [Located(page, values)] if values else []
        found = repaired(self._room.teacher(profile), broken, examples)
        if found is None:
            self._fall_short(f"wrapper {broken.name} cannot be relearnt", first)
            return
        for name in found.lost:
            self._fall_short(f"wrapper {broken.name} still lacks {name}", first)
        self._keep(broken, found.learnt.wrapper, first)
        for page, records_now in found.learnt.records.items():
            before = len(pages[page].records(broken.entity))
            self._session.notes.append(
                f"{page.name} now gives {len(records_now)} of {broken.entity}; {before} are stored."
            )

    def _fall_short(self, what: str, page: TaughtPage) -> None:
        message = f"{what}, since the page has too few of its stored values; {_BY_HAND}"
        self._problems.append(SourceError(message, page.name))

    def _keep(self, broken: Wrapper, wrapper: Wrapper, page: TaughtPage) -> None:
        session = self._session
        if not changes(broken, wrapper):
            if wrapper.template == broken.template:
                return
        elif still_read := self._still_read(broken, wrapper):
            wrapper = named(wrapper, page, self._wrappers)
            session.notes.append(f"Wrapper {broken.name} stays as well, since {still_read} has the old design.")
            taught_on = tuple(name for name in broken.taught_on if name not in wrapper.taught_on)
            put_wrapper(session.repository, replace(broken, taught_on=taught_on))
        self._wrappers[wrapper.name] = wrapper
        put_wrapper(session.repository, wrapper)
        session.repository.drop(examples_file(wrapper.name))
        session.learn(wrapper_lesson(wrapper))
        session.notes += changes(broken, wrapper)

    def _still_read(self, old: Wrapper, new: Wrapper) -> str | None:
        """A page that the old wrapper reads, and the new one reads otherwise. A site may change page by page."""
        profile = self._profile(old)
        for stored in self._sound(old.name):
            page = self._room.open(stored.html, stored.options)
            if not self._is_broken(old, page, stored):
                was, now = (self._room.read(page, [wrapper]) for wrapper in (old, new))
                if _values(was, profile) != _values(now, profile) or not now.wrappers.held or now.broken:
                    return page.name
        return None


def _values(analysis: Analysis, profile: Profile) -> list[object]:
    records = records_of(analysis, profile)
    return [{slot: [fact.value for fact in facts] for slot, facts in record.items()} for record in records]
