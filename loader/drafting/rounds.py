"""Draft a model, try it on its pages, and draft it again more warily where it fell short."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loader.drafting.blueprint import Blueprint, Caution
from loader.drafting.classes import one_for_each_class, plan
from loader.drafting.draft import ONTOLOGY_FILE, SCHEMA_FILE, Draft
from loader.drafting.grouping import grouped
from loader.drafting.groups import Group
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
    stock = stock_of(ontology)

    heading = _heading(len(sketches), ontology, options)

    def tried(groups: Sequence[Group], caution: Caution, *, widely: bool) -> tuple[list[Blueprint], str, str, Trial]:
        blueprints = plan(groups, stock, caution)
        turtle = write_turtle(blueprints, stock, heading)
        odl, bound = assemble(blueprints, turtle, ontology)
        pages = pages_to_try(blueprints, sketches) + (pages_outside(blueprints, sketches) if widely else [])
        return blueprints, turtle, odl, try_out(blueprints, bound, pages)

    def try_alone(kinds: Sequence[Kind], caution: Caution) -> Trial:
        return tried([lined_up(kind, stock) for kind in kinds], caution, widely=True)[-1]

    selection = select(sketches, stock, try_alone)

    def attempt(listings: list[Listing], caution: Caution) -> _Attempt:
        comparer = Comparer(listings, stock)
        main = [lined_up(kind, stock) for kind in selection.kinds]
        groups = one_for_each_class([*main, *grouped(listings, comparer)], comparer, stock)
        if not groups:
            raise _nothing(sketches)
        largest = set(sorted(groups, key=lambda group: (not group.is_main, -group.size))[:_MOST_CLASSES])
        blueprints, turtle, odl, trial = tried([group for group in groups if group in largest], caution, widely=False)
        kept = {listing for group in largest for listing in group.listings}
        return _Attempt(
            [one for one in listings if one in kept],
            caution,
            blueprints,
            turtle,
            odl,
            trial,
            len(groups) - len(largest),
        )

    best = latest = attempt(selection.others, selection.caution)
    left_out = best.left_out
    for _ in range(_ROUNDS - 1):
        again = _more_warily(latest.listings, latest.blueprints, latest.caution, latest.trial)
        # With too many classes to try each, another round would cost as much again and mend few.
        if again == (latest.listings, latest.caution) or latest.trial.untried(latest.blueprints):
            break
        latest = attempt(*again)
        best = latest if latest.trial.score > best.trial.score else best
    # A class that loads nothing would only mislead.
    outcomes = best.trial.outcomes
    rows_read = [
        [outcomes[one].rows for one in blueprint.group.listings if one in outcomes] for blueprint in best.blueprints
    ]
    idle = [
        one
        for blueprint, rows in zip(best.blueprints, rows_read, strict=True)
        if rows and not any(rows) and not blueprint.group.is_main
        for one in blueprint.group.listings
    ]
    if idle:
        best = attempt([listing for listing in best.listings if listing not in idle], best.caution)
    unused = [sketch for sketch in sketches if sketch.source not in selection.served]
    notes = (*model_notes(best.blueprints, best.trial), *left_out_notes(idle, selection.passed_over, left_out, unused))
    return Draft(best.turtle, best.odl, tuple(blueprint.name for blueprint in best.blueprints), notes)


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
