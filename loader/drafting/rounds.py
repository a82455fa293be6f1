"""Draft a model, try it on its pages, and draft it again more warily where it fell short."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loader.drafting.blueprint import Blueprint, Caution
from loader.drafting.classes import one_for_each_class, plan
from loader.drafting.draft import ONTOLOGY_FILE, SCHEMA_FILE, Draft
from loader.drafting.grouping import grouped
from loader.drafting.kinds import Kind
from loader.drafting.lining_up import lined_up
from loader.drafting.listing import Listing, Sketch
from loader.drafting.main_classes import select
from loader.drafting.notes import left_out_notes, model_notes
from loader.drafting.quoting import GUESSES, listed
from loader.drafting.stock import stock_of
from loader.drafting.synonyms import Comparer
from loader.drafting.trial import Trial, assemble, pages_outside, pages_to_try, try_out
from loader.drafting.turtle import write_turtle
from loader.errors import UsageError
from loader.options import Options

_ROUNDS = 4
_MOST_CLASSES = 60


@dataclass
class _Attempt:
    listings: list[Listing]
    caution: Caution
    blueprints: list[Blueprint]
    turtle: str
    odl: str
    trial: Trial
    left_out: int  # kinds of listing beyond the most that a draft takes


def draft_in_rounds(sketches: Sequence[Sketch], ontology: tuple[str, ...], options: Options) -> Draft:
    sketches = list({sketch.source: sketch for sketch in sketches}.values())
    drafter = _Drafter(sketches, ontology, options)
    selection = select(sketches, drafter.stock, drafter.try_alone)
    best = latest = drafter.attempt(selection.kinds, selection.others, selection.caution)
    left_out = best.left_out
    for _ in range(_ROUNDS - 1):
        again = _more_warily(latest.listings, latest.blueprints, latest.caution, latest.trial)
        # With too many classes to try each, another round would cost as much again and mend few.
        if again == (latest.listings, latest.caution) or latest.trial.untried(latest.blueprints):
            break
        latest = drafter.attempt(selection.kinds, *again)
        best = latest if latest.trial.score > best.trial.score else best
    # A class that loads nothing would only mislead.
    if idle := _idle(best):
        best = drafter.attempt(selection.kinds, [one for one in best.listings if one not in idle], best.caution)
    unused = [sketch for sketch in sketches if sketch.source not in selection.served]
    notes = (*model_notes(best.blueprints, best.trial), *left_out_notes(idle, selection.passed_over, left_out, unused))
    return Draft(best.turtle, best.odl, tuple(blueprint.name for blueprint in best.blueprints), notes)


class _Drafter:
    """Drafts and tries models of one set of pages."""

    def __init__(self, sketches: Sequence[Sketch], ontology: tuple[str, ...], options: Options) -> None:
        self._sketches, self._ontology, self.stock = sketches, ontology, stock_of(ontology)
        self._heading = _heading(len(sketches), ontology, options)

    def try_alone(self, kinds: Sequence[Kind], caution: Caution) -> Trial:
        """The main classes, on the other pages too."""
        blueprints = plan([lined_up(kind, self.stock) for kind in kinds], self.stock, caution)
        _, model = assemble(blueprints, write_turtle(blueprints, self.stock, self._heading), self._ontology)
        pages = pages_to_try(blueprints, self._sketches) + pages_outside(blueprints, self._sketches)
        return try_out(blueprints, model, pages)

    def attempt(self, kinds: Sequence[Kind], listings: list[Listing], caution: Caution) -> _Attempt:
        """The main classes, and classes of the other listings."""
        stock, comparer = self.stock, Comparer(listings, self.stock)
        main = [lined_up(kind, stock) for kind in kinds]
        groups = one_for_each_class([*main, *grouped(listings, comparer)], comparer, stock)
        if not groups:
            raise _nothing(self._sketches)
        largest = set(sorted(groups, key=lambda group: (not group.is_main, -group.size))[:_MOST_CLASSES])
        blueprints = plan([group for group in groups if group in largest], stock, caution)
        turtle = write_turtle(blueprints, stock, self._heading)
        odl, model = assemble(blueprints, turtle, self._ontology)
        trial = try_out(blueprints, model, pages_to_try(blueprints, self._sketches))
        drafted = {listing for group in largest for listing in group.listings}
        kept = [listing for listing in listings if listing in drafted]
        return _Attempt(kept, caution, blueprints, turtle, odl, trial, len(groups) - len(largest))


def _idle(attempt: _Attempt) -> list[Listing]:
    """Those of the classes that were tried and gave no record, but for the main ones."""
    idle, outcomes = [], attempt.trial.outcomes
    for group in (blueprint.group for blueprint in attempt.blueprints):
        rows = [outcomes[listing].rows for listing in group.listings if listing in outcomes]
        if rows and not any(rows) and not group.is_main:
            idle += group.listings
    return idle


def _more_warily(
    listings: Sequence[Listing], blueprints: Sequence[Blueprint], caution: Caution, trial: Trial
) -> tuple[list[Listing], Caution]:
    """One step more for each: its plainer reading if it has one, else whatever its fault calls for."""
    short = {listing: one for listing, one in trial.outcomes.items() if one.falls_short(listing)}
    plain, untitled, lax, strict, shaped, spelt = map(set, caution)
    for blueprint in (blueprint for blueprint in blueprints if not blueprint.group.is_main):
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
                linked = any(member.target is blueprint for member in rival.members)
                (plain if linked else strict).add(rival.group.listings[0])
    chosen = [one.fallback if one.fallback and one in short else one for one in listings]
    return chosen, Caution(*map(frozenset, (plain, untitled, lax, strict, shaped, spelt)))


def _rivals(listing: Listing, own: Blueprint, blueprints: Sequence[Blueprint]) -> Iterator[Blueprint]:
    """The classes that could take a listing from its own, or tie with it."""
    terms = {column.term for column in listing.columns if column.label}
    for other in (one for one in blueprints if one is not own and one.group.listings and not one.group.is_main):
        theirs = {column.term for member in other.members for column in member.cluster.columns.values()}
        alike = 2 * len(terms & theirs) > len(terms) if terms else not other.group.listings[0].headed
        if alike or any(member.target is own for member in other.members):
            yield other


def _heading(pages: int, ontology: Sequence[str], options: Options) -> list[str]:
    given = [part for source in ontology for part in ("--ontology", source)]
    reading = [
        part for name in ("locale", "encoding") if (value := getattr(options, name)) for part in (f"--{name}", value)
    ]
    command = shlex.join([*given, "--ontology", ONTOLOGY_FILE, "--schema", SCHEMA_FILE, *reading])
    return [
        f"Drafted by ontoload from {pages} page{'s' * (pages > 1)}. {GUESSES}",
        *(["It holds only what your ontology lacks, so give the two together:"] if ontology else []),
        "",
        "   ontoload load PAGES " + " ".join(command.split()),
    ]


def _nothing(sketches: Sequence[Sketch]) -> UsageError:
    if not sketches:
        return UsageError("no page could be read, so there is nothing to draft from")
    hint = next((sketch.hint for sketch in sketches if sketch.hint), "`ontoload tables` shows what a page holds")
    return UsageError(
        f"found nothing to draft a class from in {listed(sketch.source for sketch in sketches)}: no table of records, "
        f"no like cards and no labelled values that a model could load; {hint}"
    )
