"""What to draft more warily, after a trial in which some listings fell short."""

from collections.abc import Iterator, Sequence

from loader.drafting.plan import Blueprint, Caution
from loader.drafting.sketch import Listing
from loader.drafting.trial import Trial


def mended(
    listings: Sequence[Listing], blueprints: Sequence[Blueprint], caution: Caution, trial: Trial
) -> tuple[list[Listing], Caution]:
    """One step more for each: its plainer reading if it has one, else whatever its fault calls for."""
    short = {listing: one for listing, one in trial.outcomes.items() if one.falls_short(listing)}
    plain, untitled, lax, strict, shaped, spelt = map(set, caution)
    for blueprint in blueprints:
        own = [listing for listing in blueprint.group.listings if listing in short and not listing.fallback]
        tried = sum(listing in trial.outcomes for listing in blueprint.group.listings)
        if 2 * sum(short[listing].untitled for listing in own) >= tried:
            untitled.update(own)
        for listing in own:
            outcome = short[listing]
            if outcome.rejected:
                lax.add(listing)
                continue
            if any(not column.label and column.role == "column" for column in listing.columns):
                (spelt if listing in caution.shaped else shaped).add(listing)
            if outcome.misread or (listing.label and listing.headed and not outcome.untitled):
                plain.add(listing)
            for rival in _rivals(listing, blueprint, blueprints) if not outcome.rows else ():
                linked = any(trait.target is blueprint for trait in rival.traits)
                (plain if linked else strict).add(rival.group.listings[0])
    chosen = [one.fallback if one.fallback and one in short else one for one in listings]
    return chosen, Caution(*map(frozenset, (plain, untitled, lax, strict, shaped, spelt)))


def _rivals(listing: Listing, own: Blueprint, blueprints: Sequence[Blueprint]) -> Iterator[Blueprint]:
    """The classes that could take a listing from its own, or tie with it."""
    terms = {column.term for column in listing.columns if column.label}
    for other in (one for one in blueprints if one is not own and one.group.listings):
        theirs = {column.term for trait in other.traits for column in trait.strand.columns.values()}
        alike = 2 * len(terms & theirs) > len(terms) if terms else not other.group.listings[0].headed
        if alike or any(trait.target is own for trait in other.traits):
            yield other
