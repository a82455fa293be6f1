"""`teach --examples`: find each example on its page, and keep the wrappers that come of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import OntoloadError, SourceError, UsageError
from loader.export import plain
from loader.induction.examples import Located, TaughtPage
from loader.induction.problems import problems
from loader.induction.refining import refined
from loader.induction.teaching import Learnt
from loader.induction.trials import Verdict, records_of, verdict
from loader.options import Html, Options
from loader.rules import lookup
from loader.rules.corrections import Effect, Taught
from loader.rules.effects import KNOWN, counted
from loader.rules.examples import Example, as_lines, read_examples
from loader.rules.lessons import wrapper_lesson
from loader.rules.session import Session
from loader.rules.sites import Classroom, by_site, named
from loader.rules.wrapper_files import changes, examples_file, nearest, put_wrapper
from loader.text import words
from loader.words import NOTE_HEADERS
from loader.wrapper import Wrapper
from loader.wrappers.applied import Applied

Open = Callable[[object], tuple[Html, Options]]  # the one page of an example's source; raises SourceError


class ByExample:
    """One call of `teach --examples`, under one model."""

    def __init__(self, session: Session, open_source: Open) -> None:
        self._session, self._open = session, open_source
        self._room = Classroom(session.model, session.rules())
        self._wrappers = {wrapper.name: wrapper for wrapper in session.rules().wrappers}
        self._pages: dict[object, TaughtPage] = {}
        self._written: dict[Located, Example] = {}
        self._problems: list[OntoloadError] = []
        self._needless = False  # some examples made no wrapper

    def teach(self, examples: Sequence[Example]) -> Taught:
        checked = [(example, *self._slots(example)) for example in examples]
        by_class: dict[Profile, list[Located]] = {}
        for example, profile, values in checked:
            try:
                by_class.setdefault(profile, []).append(self._locate(example, values))
            except SourceError as error:
                self._problems.append(example.fault(f"its source cannot be read: {error}"))
        related = {slot.via[-1].target for located in self._written for slot in located.values if slot.via}
        for profile, located in by_class.items():
            # `extract` prints the objects that records refer to as well. They have no records of their own.
            if profile.entity.name not in related or not all(map(self._is_referred_to, located)):
                for pages in by_site(dict.fromkeys(one.page for one in located)):
                    self._teach_site(profile, [one for one in located if one.page in pages])
        return self._outcome()

    def _slots(self, example: Example) -> tuple[Profile, dict[Slot, list[str]]]:
        index = self._room.index
        try:
            profile = lookup.class_named(example.name, index)
        except UsageError:
            advice = nearest(example.name, index.model.entities)
            raise example.fault(f"the schema has no class {example.name!r}; {advice}") from None
        values: dict[Slot, list[str]] = {}
        try:
            given = list(_flattened(example.values))
        except ValueError as error:
            raise example.fault(str(error)) from None
        for name, texts in given:
            slot = _slot_named(name, profile)
            if slot is None and (words(name) in NOTE_HEADERS or name.startswith("#")):
                continue
            if slot is None:
                advice = nearest(name, [slot.name for slot in profile.slots])
                raise example.fault(f"{profile.entity.name} has no attribute {name!r}; {advice}")
            if len(texts) > 1 and not slot.many:
                raise example.fault(f"{slot.name} holds one value, and this example gives {len(texts)}")
            if texts and not slot.attribute.unit_of:  # a unit is read with its number
                values.setdefault(slot, []).extend(texts)
        if not values:
            raise example.fault("this example has no value; give at least its name, or what its class requires")
        return profile, values

    def _locate(self, example: Example, values: Mapping[Slot, list[str]]) -> Located:
        page = self._page(example.source)
        sought = {slot: page.sought(texts if texts[1:] else texts[0], slot) for slot, texts in values.items()}
        said = {slot: one.written for slot, one in sought.items()}
        for twin in (one for one in self._written if one.page is page):
            if said == {slot: one.written for slot, one in twin.values.items()}:
                return twin
        located = Located(page, sought)
        page.examples += 1
        self._written[located] = example
        return located

    def _page(self, source: object) -> TaughtPage:
        key = Path(source).resolve() if isinstance(source, str) and "://" not in source else source
        if key not in self._pages:
            self._pages[key] = self._room.open(*self._open(source))
        return self._pages[key]

    def _is_referred_to(self, located: Located) -> bool:
        names = {
            one.written
            for other in self._written
            if other.page is located.page
            for slot, one in other.values.items()
            if slot.via
        }
        return any(any(one.written in name for name in names) for one in located.values.values())

    def _teach_site(self, profile: Profile, examples: Sequence[Located]) -> None:
        examples = list(dict.fromkeys(examples))
        pages = list(dict.fromkeys(one.page for one in examples))
        teacher = self._room.teacher(profile)
        held = {one.wrapper.name: one.wrapper for page in pages for one in self._held(page, profile)}
        rest = examples
        for earlier in held.values():
            learnt, rest = refined(teacher, earlier, rest, self._earlier_examples(earlier, rest))
            if learnt:
                self._keep(learnt, earlier)
        new = teacher.teach(rest) if rest else []
        self._needless = self._needless or (bool(rest) and not new)
        for learnt in new:
            if learnt.is_of_use(profile):
                self._keep(replace(learnt, wrapper=named(learnt.wrapper, next(iter(learnt.records)), self._wrappers)))
        self._check(profile, examples, pages)

    def _held(self, page: TaughtPage, profile: Profile) -> list[Applied]:
        """Those of the class that read the page, or should have."""
        holding = self._room.read(page, list(self._wrappers.values())).wrappers if self._wrappers else None
        found = [*holding.held, *holding.missed] if holding else []
        return [applied for applied in found if applied.profile.entity.name == profile.entity.name]

    def _earlier_examples(self, wrapper: Wrapper, new: Sequence[Located]) -> list[Located]:
        """Those whose pages are at hand, and still have them. A new example of a record replaces the old."""
        repository, file = self._session.repository, examples_file(wrapper.name)
        found = []
        for example in read_examples(repository.folder / file) if (repository.folder / file).is_file() else ():
            source = str(example.source)
            if Path(source.partition("!")[0]).is_file():
                try:
                    found.append(self._locate(example, self._slots(example)[1]))
                except (SourceError, UsageError):
                    continue  # its page or its attribute has gone
        return [one for one in found if one not in new and all(one.hits.values())]

    def _keep(self, learnt: Learnt, earlier: Wrapper | None = None) -> None:
        wrapper, repository = learnt.wrapper, self._session.repository
        self._wrappers[wrapper.name] = wrapper
        if wrapper != earlier:
            put_wrapper(repository, wrapper)
            self._session.learn(wrapper_lesson(wrapper))
            self._session.notes += (*(changes(earlier, wrapper) if earlier else ()), *learnt.doubts)
        right = [self._written[one] for one, found in learnt.verdicts.items() if found.is_right]
        if lines := as_lines(right, repository.folder / "wrappers"):
            repository.put(examples_file(wrapper.name), lines)

    def _check(self, profile: Profile, examples: Sequence[Located], pages: Sequence[TaughtPage]) -> None:
        """With all the wrappers, as a load would read the pages."""
        for page in pages:
            analysis = self._room.read(page, list(self._wrappers.values()))
            records = records_of(analysis, profile)
            for example in (one for one in examples if one.page is page):
                found: Verdict = verdict(example, records)
                self._problems += (self._written[example].fault(text) for text in problems(example, found, profile))
            count, rejects = len(records), len(analysis.extraction.rejects)
            self._session.notes.append(
                f"{page.name} now gives {count} of {profile.entity.name}, and {counted(rejects, 'reject')}."
            )

    def _outcome(self) -> Taught:
        session = self._session
        is_learnt = any(lesson.kind == "wrapper" for lesson in session.lessons.values())
        effect: Effect = "changes" if is_learnt else "none" if self._problems else "known"
        notes = [*session.notes, *([] if is_learnt else [self._why_idle()])]
        return Taught(list(session.lessons.values()), notes, effect, self._problems)

    def _why_idle(self) -> str:
        if self._problems:
            return "No wrapper was learnt."
        if self._needless:
            return (
                "Nothing changed: the pages give these examples already,"
                " and no selectors read their other records as well."
            )
        return KNOWN


def _slot_named(name: str, profile: Profile) -> Slot | None:
    """`extract` prints a related object with its values, so "city.name" is the slot "city"."""
    paths = {slot.path: slot for slot in profile.slots}
    return paths.get(name) or lookup.slots_named(name, [profile]).get(profile)


def _flattened(values: Mapping[str, object], path: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in values.items():
        members = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
        is_mixed = len({isinstance(member, Mapping) for member in members}) > 1
        if is_mixed or any(isinstance(member, list) for member in members):
            raise ValueError(f"{path}{name} must be a value, an object, or an array of one of these kinds")
        for nested in (member for member in members if isinstance(member, Mapping)):
            yield from _flattened(nested, f"{path}{name}.")
        texts = [plain(member).strip() for member in members if member is not None and not isinstance(member, Mapping)]
        if texts or not any(isinstance(member, Mapping) for member in members):
            yield f"{path}{name}", list(filter(None, texts))
