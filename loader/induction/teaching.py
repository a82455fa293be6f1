"""Learn the wrappers of one site and class, try them as a load would, and learn again from the examples that fail."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from loader.annotate.profile import Profile
from loader.induction.examples import Located, TaughtPage
from loader.induction.fields import Field
from loader.induction.finishing import wrapper_of
from loader.induction.learning import Draft, Learner
from loader.induction.sought import squeezed
from loader.induction.trials import Facts, Read, Verdict, confirmed, hints_of, records_of, verdict
from loader.wrapper import Cut, Wrapper

_AT_ONCE = 6  # examples that are learnt from at first; the others only test what comes of them
_MOST = 0.7
_ROUNDS = 4
_MOST_COMPARED = 60
_DEAR = 5.0
_LEAST_AGREEMENT = 0.95


@dataclass
class Learnt:
    wrapper: Wrapper
    verdicts: dict[Located, Verdict]
    records: dict[TaughtPage, list[Facts]]
    faults: set[str]  # the fields that its own checks doubt
    holds: bool  # on all the pages
    is_plain: bool = False  # it goes by the markup, and is cheap
    doubts: tuple[str, ...] = ()  # what one more example would settle

    @property
    def count(self) -> int:
        return sum(map(len, self.records.values()))

    def is_of_use(self, profile: Profile) -> bool:
        """Whether it gives most of some example, with the name."""
        named = {profile.naming} & {slot for example in self.verdicts for slot in example.values}
        return self.holds and any(
            2 * len(one.right) >= len(example.values) and named <= one.right | (named - example.values.keys())
            for example, one in self.verdicts.items()
        )

    @property
    def right(self) -> int:
        return sum(len(one.right) for one in self.verdicts.values())


class Teacher:
    def __init__(self, profile: Profile, read: Read) -> None:
        self._profile, self._read = profile, read
        self._untaught: dict[TaughtPage, list[Facts]] = {}

    def teach(self, examples: Sequence[Located]) -> list[Learnt]:
        """One wrapper, unless the examples stand in layouts that need one each."""
        together = self.learn(examples)
        if all(verdict(one, self._untaught[one.page], exactly=True).is_right for one in examples):
            return [together] if together and self._does_no_harm(together) else []
        if len(examples) == 1 or (together and together.right == _findable(examples)):
            return [together] if together else []
        pages = list(dict.fromkeys(example.page for example in examples))
        if len(pages) > 1 and together and together.right >= _MOST * _findable(examples):
            return [together]
        if len(pages) > 1:
            parts = [[example for example in examples if example.page is page] for page in pages]
        elif together and any(len(one.right) > 1 for one in together.verdicts.values()):
            parts = [
                [one for one in examples if (2 * len(together.verdicts[one].right) > len(one.values)) is is_read]
                for is_read in (True, False)
            ]
        else:
            parts = [list(examples[:1]), list(examples[1:])]
        apart = self._joined([one for part in parts if part and len(part) < len(examples) for one in self.teach(part)])
        # Examples of one page in layouts of their own each have their like. Else they are read by chance.
        apart = [one for one in apart if len(pages) > 1 or one.count > len(one.verdicts)]
        return [together] if together and together.right >= sum(one.right for one in apart) else apart

    def _does_no_harm(self, learnt: Learnt) -> bool:
        """Where the ordinary reading gives the examples, a wrapper that is not plain must give all that it does."""
        before = Counter(_values(self._untaught, learnt.records))
        after = Counter(_values(learnt.records, learnt.records))
        kept = (before & after).total() / before.total()
        if learnt.is_plain:
            return kept >= _MOST
        untaught = sum(len(self._untaught[page]) for page in learnt.records)
        return kept >= _LEAST_AGREEMENT and learnt.count * _LEAST_AGREEMENT <= untaught

    def _joined(self, apart: Sequence[Learnt]) -> list[Learnt]:
        """Each with an earlier one where one wrapper does as well for both."""
        joined: list[Learnt] = []
        for learnt in apart:
            for at, earlier in enumerate(joined if len(apart) > 2 else ()):
                both = self.learn([*earlier.verdicts, *learnt.verdicts])
                if both and both.right >= earlier.right + learnt.right:
                    joined[at] = both
                    break
            else:
                joined.append(learnt)
        return joined

    def learn(
        self, examples: Sequence[Located], earlier: Wrapper | None = None, cut: Cut | None = None
    ) -> Learnt | None:
        """An `earlier` wrapper gives hints. The `cut` is kept if it will do."""
        trusted = self._hint(examples, earlier)
        chosen, best = _spread(examples), None
        for _ in range(_ROUNDS):
            learner = Learner(chosen, self._profile, trusted)
            kept = learner.under(cut) if cut else None
            draft = kept if kept and (not kept.unexplained or cut == Cut()) else learner.learn()
            learnt = self._finished(draft, examples) if draft and draft.fields else None
            if learnt is None or (best and learnt.right <= best.right):
                break
            best = learnt
            failing = [one for one, found in learnt.verdicts.items() if not found.is_right and one not in chosen]
            if not failing:
                break
            chosen = [*chosen, failing[0]]
        return best

    def _hint(self, examples: Sequence[Located], earlier: Wrapper | None) -> set[str]:
        """Give the pages their hints. Returns the attributes whose hints the examples bear out."""
        hinted: dict[TaughtPage, list[Facts]] = {}
        for page in dict.fromkeys(example.page for example in examples):
            analysis = self._read(page, [])
            self._untaught[page] = records_of(analysis, self._profile)
            analysis = self._read(page, [earlier]) if earlier else analysis
            hinted[page], page.hints = records_of(analysis, self._profile), hints_of(analysis, page, self._profile)
        return confirmed(verdict(one, hinted[one.page], exactly=True) for one in examples)

    def _finished(self, draft: Draft, examples: Sequence[Located]) -> Learnt:
        learnt = self.tried(wrapper_of(draft, self._profile), examples)
        if any(field.otherwise for field in draft.fields):
            joined = replace(draft, fields=[field.otherwise or field for field in draft.fields])
            other = self.tried(wrapper_of(joined, self._profile), examples)
            if (other.right, _count(other)) > (learnt.right, _count(learnt)):
                learnt, draft = other, joined
        is_plain = not draft.unexplained and all(field.is_plain and field.cost < _DEAR for field in draft.fields)
        return replace(self._with_discovery(learnt, draft, examples), is_plain=is_plain, doubts=tuple(_doubts(draft)))

    def _with_discovery(self, alone: Learnt, draft: Draft, examples: Sequence[Located]) -> Learnt:
        """The ordinary reading goes on giving what the examples say nothing of, or what it gives as they do."""
        wrapper = alone.wrapper
        right = confirmed(verdict(one, self._untaught[one.page], exactly=True) for one in examples)
        taught = {slot.name for example in examples for slot in example.values}
        untaught = {slot.name for slot in self._profile.slots if slot.answers} - taught
        names = tuple(slot.name for slot in self._profile.slots if slot.name in right | untaught)
        # Where a text has no structure to go by, the ordinary reading knows better.
        shaky = {field.slot.name for field in draft.fields if field.slot.name in right and _is_shaky(field, draft)}
        fields = {name: ways for name, ways in wrapper.fields.items() if name not in shaky}
        if not any(way.is_own for ways in fields.values() for way in ways):
            fields = dict(wrapper.fields)
        checks = {key: tuple(one for one in getattr(wrapper, key) if one in fields) for key in ("needs", "expect")}
        least = max(0, wrapper.least - len(wrapper.fields) + len(fields))
        helped = self.tried(replace(wrapper, fields=fields, least=least, discover=names, **checks), examples)  # type: ignore[arg-type]
        is_needed = names or _count(helped) > _count(alone)
        return helped if is_needed and helped.right >= alone.right else alone

    def tried(self, wrapper: Wrapper, examples: Sequence[Located]) -> Learnt:
        pages = dict.fromkeys(example.page for example in examples)
        read = {page: self._read(page, [wrapper]) for page in pages}
        records = {page: records_of(analysis, self._profile) for page, analysis in read.items()}
        faults = {notice.attribute or "" for analysis in read.values() for notice in analysis.broken}
        holds = all(analysis.wrappers.held for analysis in read.values())
        return Learnt(wrapper, {one: verdict(one, records[one.page]) for one in examples}, records, faults, holds)


def _is_shaky(field: Field, draft: Draft) -> bool:
    """Whether it cuts a text by its signs, and often differs from the hints."""
    is_cut = any(
        way.selection.pattern or way.selection.before or way.selection.split or way.selection.line for way in field.ways
    )
    hinted = [
        (row, row.hint.values[field.slot.name]) for row in draft.rows if row.hint and field.slot.name in row.hint.values
    ]
    agreeing = sum(sought.is_span(field.select(row)) or not field.select(row).text for row, sought in hinted)
    return is_cut and agreeing < _LEAST_AGREEMENT * len(hinted)


def _doubts(draft: Draft) -> Iterator[str]:
    records = [row for row in draft.rows[:_MOST_COMPARED] if draft.judge.worth(row) > 0]
    for field in draft.fields:
        if texts := field.doubt(records):
            ours, theirs = (repr(text[:50]) for text in texts)
            yield (
                f"In one record {field.slot.name} is taken to be {ours}, but {theirs} would fit the examples too."
                " If that is meant, teach that record."
            )


def _values(records: Mapping[TaughtPage, list[Facts]], pages: Iterable[TaughtPage]) -> Iterator[object]:
    for page in pages:
        yield from (
            (page, slot, squeezed(str(fact.value)))
            for record in records[page]
            for slot in record
            for fact in record[slot]
        )


def _findable(examples: Sequence[Located]) -> int:
    return sum(bool(hits) for example in examples for hits in example.hits.values())


def _count(learnt: Learnt) -> int:
    return sum(len(facts) for records in learnt.records.values() for facts in records)


def _spread(examples: Sequence[Located]) -> list[Located]:
    """A few from the first to the last, and any that has an attribute which those lack."""
    if len(examples) <= _AT_ONCE:
        return list(examples)
    chosen = [examples[round(at * (len(examples) - 1) / (_AT_ONCE - 2))] for at in range(_AT_ONCE - 1)]
    for example in examples:
        if not example.values.keys() <= {slot for one in chosen for slot in one.values}:
            chosen.append(example)
    return list(dict.fromkeys(chosen))
