"""A source on its way in: its claims, what they replace, and whether they may."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.errors import SourceError
from loader.store import checks
from loader.store.binding import Bindings
from loader.store.claims import Claim, make_claims
from loader.store.loads import Outcome, SourceLoad
from loader.store.merge import Rank
from loader.store.sources import Earlier, SourceKey, source_key


class OldClaim(NamedTuple):
    class_id: int
    row_id: int
    is_record: bool
    cells: str  # packed


@dataclass
class Draft:
    load: SourceLoad
    key: SourceKey
    outcome: Outcome = field(default_factory=Outcome)
    claims: list[Claim] = field(default_factory=list)
    contradictions: int = 0
    earlier: list[Earlier] = field(default_factory=list)
    old_claims: list[OldClaim] = field(default_factory=list)

    def rank(self, run: int) -> Rank:
        """Content that has not changed keeps its standing, whatever else has."""
        same = [load.changed_run for load in self.earlier if load.content_hash == self.load.content_hash]
        return Rank(self.load.priority, max(same, default=self.load.resumed_run or run), *self.key)

    def keeps_rank(self, run: int) -> bool:
        rank = self.rank(run)
        return all((load.priority, load.changed_run) <= rank[:2] for load in self.earlier)

    def losses(self, bindings: Bindings, row_ids: Mapping[bytes, int]) -> tuple[int, int]:
        """How many objects its records gave at the last load, and how many of those it no longer gives."""
        had = {(claim.class_id, claim.row_id) for claim in self.old_claims if claim.is_record}
        if not had:
            return 0, 0
        # With no key an edited record is a new one, so only a fall in their number is a loss.
        keyless = {binding.table.id for binding in bindings.values() if not binding.table.key}
        fall = Counter(class_id for class_id, _ in had if class_id in keyless)
        fall -= Counter(claim.binding.table.id for claim in self.claims if claim.is_record)
        kept = {(claim.binding.table.id, row_ids.get(claim.key_hash)) for claim in self.claims}
        gone = sum(class_id not in keyless for class_id, _ in had - kept)
        return len(had), fall.total() + max(0, gone - self.load.extraction.rekeyed)


def make_draft(load: SourceLoad, bindings: Bindings, *, strict: bool, rounds_decimals: bool) -> Draft:
    """All that needs no database."""
    draft = Draft(load, source_key(load.name, load.snapshot))
    try:
        draft.claims = make_claims(bindings, draft.key, load.extraction.objects)
    except SourceError as error:
        draft.outcome.failure = error.message
        return draft
    draft.contradictions, contradicted = checks.contradictions(draft.claims, load.extraction.columns)
    if strict:
        draft.outcome.failure = checks.strictness(load.extraction, contradicted)
    if not draft.outcome.failure:
        draft.outcome.notices = contradicted + (checks.rounding(draft.claims, bindings) if rounds_decimals else [])
    return draft
