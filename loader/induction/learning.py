"""Choose how records are cut, and a selection for each of their fields."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.induction import costs
from loader.induction.cuts import Cutter, Family, Proposal, families
from loader.induction.examples import Located, Row
from loader.induction.fields import SAMPLE, Field, FieldLearner
from loader.induction.selectors import steps
from loader.induction.worth import HARMLESS, Judge
from loader.page.fragments import Fragment
from loader.page.tree import lineage
from loader.text import has_digit
from loader.wrapper import Cut

_MOST_FAMILIES = 6  # by each of two measures
_PER_COST = 0.05  # of a record, for each unit that its selector costs
_RECORD_TAGS = ("tr", "li", "article")


@dataclass
class Draft:
    """A cut with its fields."""

    proposal: Proposal
    fields: list[Field]
    judge: Judge

    @property
    def rows(self) -> list[Row]:
        return self.proposal.rows

    @cached_property
    def unexplained(self) -> int:
        """How many values of the examples it does not give, of those that their pages have."""
        fields = {field.slot: field for field in self.fields}
        count = 0
        for row, example in ((row, row.example) for row in self.rows if row.example):
            wanted = ((slot, sought) for slot, sought in example.values.items() if example.hits[slot])
            count += sum(slot not in fields or not fields[slot].gives(row, sought) for slot, sought in wanted)
        return count

    @cached_property
    def others(self) -> int:
        """How many records it finds besides the examples, that have most of their values."""
        own = sum(field.is_own for field in self.fields)
        rows = (row for row in self.rows if not row.example)
        return sum(self.judge.worth(row) > 0.5 and 3 * self.judge.count(row) >= 2 * own for row in rows)

    @cached_property
    def merit(self) -> float:
        """More records make up for a dearer wrapper only slowly, since junk is plentiful."""
        sample = self.rows[:: max(1, len(self.rows) // SAMPLE)]
        bad = sum(fmean(min(0.0, field.rate(row)) for row in sample) for field in self.fields)
        cost = sum(field.cost for field in self.fields) + costs.UNEXPLAINED * self.unexplained - costs.COVERAGE * bad
        return _promise(self.proposal, self.judge.distinct(self.rows), self.judge.hinted_share(self.rows)) - cost


def _promise(proposal: Proposal, records: float, hinted_share: float) -> float:
    """The merit of a cut, before what its fields cost."""
    found = costs.DOUBLING * math.log2(max(0.5, records)) + costs.HINTS * hinted_share
    return found - costs.CUT * proposal.cost - costs.SURPLUS * proposal.surplus


def _may_repeat(proposal: Proposal) -> bool:
    """Whether a lone record is marked up as one of many is: as an item, a row of data, or a small box with a name."""
    row, cut = proposal.examples[0], proposal.cut
    element = row.scope.element
    if cut.siblings or cut.parted_by or proposal.surplus > 1:
        return False
    if cell := row.page.lookup.cell_around(element) if element.tag == "tr" else None:
        return any(one.header for one in cell.owner.rows[0].cells) and len(cell.owner.rows[cell.row or 0].filled) > 1
    is_named = steps(element)[0].cost < costs.PLAIN_TAG and element.tag in ("div", "section", "a")
    return is_named or element.tag in ("li", "article") or bool(cut.json)


def _fullness(family: Family) -> tuple[int, bool, float]:
    return family.usual.inside, family.element.tag in _RECORD_TAGS, -family.usual.cost


class Learner:
    """For the examples of one class on the pages of one site."""

    def __init__(self, examples: Sequence[Located], profile: Profile, hinted: Collection[str]) -> None:
        """`hinted` are the attributes whose hints may be trusted."""
        self._examples, self._profile, self._hinted = examples, profile, hinted
        self._may_be_single = all(example.page.examples == 1 for example in examples)
        slots = dict.fromkeys(slot for example in examples for slot, hits in example.hits.items() if hits)
        # A rare value is placed first, so that a 0 or a 1 does not take its text.
        self._slots = sorted(slots, key=lambda slot: max(len(one.hits.get(slot, ())) for one in examples))

    def learn(self) -> Draft | None:
        single = self.under(Cut()) if self._may_be_single else None
        if single and self._is_subject():
            return single
        listed: Draft | None = None
        for family in self._promising(families(self._examples)):
            draft = self._best_of(family, listed)
            if draft and self._is_list(draft) and (listed is None or draft.merit > listed.merit):
                listed = draft
        listed = listed and self._untangled(listed)
        if listed and listed.unexplained:
            listed = self._less_junk(self._draft(listed.proposal, self._fields(listed.proposal, thorough=True)))
        if single and (listed is None or (single.unexplained < listed.unexplained and not listed.others)):
            return single
        return listed

    def _untangled(self, draft: Draft) -> Draft:
        """Learn again each field that runs into another in some record, now that all the others are known."""
        fields, examples = list(draft.fields), draft.proposal.examples
        for at, field in enumerate(draft.fields):
            others = [one for one in fields if one is not field]
            apart = [one for one in others if not any(field.overlaps(one, row) for row in examples)]
            if any(field.overlaps(other, row) for other in apart for row in draft.rows[: 4 * SAMPLE]):
                fields[at] = self._field(field.slot, draft.proposal, others, thorough=True) or field
        return draft if fields == draft.fields else self._less_junk(self._draft(draft.proposal, fields))

    def under(self, cut: Cut) -> Draft | None:
        proposal = Cutter(self._examples).proposal(cut, 0.0)
        return self._draft(proposal, self._fields(proposal, thorough=True)) if proposal else None

    def _is_subject(self) -> bool:
        """Whether each page's headline, or its title, has the example's name. A schedule's may name all its records."""

        def is_headlined(example: Located) -> bool:
            named = [slot for slot in example.hits if slot.naming or slot.name in self._profile.entity.key]
            hits = [hit for slot in named for hit in example.hits[slot] if not hit.attribute]
            return any(node.tag in ("h1", "title") for hit in hits for node in lineage(hit.element))

        return not self._profile.is_nameless and all(map(is_headlined, self._examples))

    def _is_list(self, draft: Draft) -> bool:
        """With one example a page, a row of its facts or a crumb of its path could pass for its record."""
        own = [field for field in draft.fields if field.is_own]
        if not self._may_be_single:
            return bool(own)
        is_named_inside = any(field.slot.naming or field.slot.name in self._profile.required for field in own)
        others = draft.others
        if not others:  # the list may be longer tomorrow
            is_named_outside = any(field.slot.naming and not field.is_own for field in draft.fields)
            is_element = _may_repeat(draft.proposal)
            return is_element and 2 * len(own) > len(draft.fields) and not is_named_outside
        return 2 * len(own) >= len(draft.fields) and (is_named_inside or others > 1)

    def _promising(self, found: Sequence[Family]) -> list[Family]:
        """Those that hold most of the examples' values, and those that would find most records for little."""
        by_size: dict[int, list[Family]] = {}
        for family in sorted(found, key=_fullness, reverse=True):
            by_size.setdefault(len(family.usual.rows), []).append(family)
        kept = []
        for size, (first, *others) in by_size.items():
            kept += [first, *(one for one in others[:1] if one.usual.inside == first.usual.inside)]
            if size <= len(self._examples):  # where a page has one record, all the elements around it are as many
                fair = [one for one in others if 2 * one.usual.inside > first.usual.inside and one not in kept]
                kept += sorted(fair, key=lambda one: one.usual.surplus)[:2]
        plain = [one for one in kept if one.usual.cost < 2 * costs.POSITION] or kept
        fullest = sorted(plain, key=_fullness, reverse=True)[:_MOST_FAMILIES]
        richest = sorted(kept, key=lambda one: self._most_merit(one.usual, 0.0), reverse=True)[:_MOST_FAMILIES]
        chosen = [one for one in kept if one in fullest or one in richest]
        # The likeliest first, so that the others can be given up sooner.
        return sorted(chosen, key=lambda one: (one.element.tag in _RECORD_TAGS, one.usual.inside), reverse=True)

    def _most_merit(self, proposal: Proposal, hinted_share: float) -> float:
        """With the cheapest fields that it could have."""
        outside = sum(bool(hits) for one in self._examples for hits in one.hits.values()) - proposal.inside
        least = costs.LABEL * len(self._slots) + costs.ABOVE * outside / len(self._examples)
        return _promise(proposal, len(proposal.rows), hinted_share) - least

    def _best_of(self, family: Family, rival: Draft | None) -> Draft | None:
        """Fields are learnt on the usual records, the records are chosen by those fields, and the fields by them.

        That is slow, so it is given up as soon as the fields cost too much for the `rival` to be outdone.
        """
        usual, fields = family.usual, []
        hinted = rival.judge.hinted_share(usual.rows) if rival else 0.0
        if rival and self._most_merit(usual, hinted) < rival.merit:
            return None
        lead = _promise(usual, len(usual.rows), hinted) - rival.merit if rival else math.inf
        for field in self._fields(usual):
            fields.append(field)
            lead -= field.cost if field else costs.UNEXPLAINED
            if lead < costs.LABEL * (len(self._slots) - len(fields)):
                return None
        draft = self._draft(usual, fields)
        best = max(family.proposals, key=lambda one: draft.judge.total(one.rows) - _PER_COST * one.cost)
        return self._less_junk(draft if best is usual else self._draft(best, self._fields(best)))

    def _draft(self, proposal: Proposal, found: Iterable[Field | None]) -> Draft:
        fields = list(filter(None, found))
        trusts_records = bool(self._hinted) and all(row.hint for row in proposal.examples)
        return Draft(proposal, fields, Judge(fields, proposal.rows, self._profile, trusts_records))

    def _fields(self, proposal: Proposal, thorough: bool = False) -> Iterator[Field | None]:
        """For each attribute in turn."""
        others: list[Field] = []
        for slot in self._slots:
            field = self._field(slot, proposal, others, thorough)
            if field:
                others = [*others, field]
            yield field

    def _field(self, slot: Slot, proposal: Proposal, others: Sequence[Field], thorough: bool = False) -> Field | None:
        examples = ((row, row.example) for row in proposal.examples if row.example)
        wanted = {row: example.values[slot] for row, example in examples if example.hits.get(slot)}
        learner = FieldLearner(slot, self._profile, proposal.rows, slot.name in self._hinted, others, thorough)
        return learner.learn(wanted)

    def _less_junk(self, draft: Draft) -> Draft:
        """What no selector leaves out may lack a value that all the records have, or be a header with fixed words."""
        judge = draft.judge
        junk = [row for row in draft.rows if judge.worth(row) < HARMLESS]
        records = [row for row in draft.rows if judge.worth(row) > 0]
        for field in (field for field in draft.fields if field.is_own and field not in judge.needed):
            if len(junk) > 1 and all(map(field.reads, records)) and not any(map(field.reads, junk)):
                return Draft(draft.proposal, draft.fields, judge.needing(field))
        texts = {row.scope.raw_text() for row in junk if isinstance(row.scope, Fragment)}
        if len(texts) == 1 and draft.rows[0] in junk and not has_digit(text := texts.pop()):
            cut = replace(draft.proposal.cut, skip="^" + re.sub(r"[^\w\s]", ".", " ".join(text.split()[:4])))
            if proposal := Cutter(self._examples).proposal(cut, draft.proposal.cost):
                return Draft(proposal, draft.fields, judge)
        return draft
