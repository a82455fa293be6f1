"""What the user should know of a draft before loading with it."""

from collections.abc import Iterator, Sequence

from loader.drafting.blueprint import Blueprint
from loader.drafting.listing import Listing, Sketch
from loader.drafting.quoting import listed, some
from loader.drafting.trial import Trial


def model_notes(blueprints: Sequence[Blueprint], trial: Trial) -> Iterator[str]:
    tables = {(one.source, one.label): other for other in blueprints for one in other.group.listings if one.label}
    for blueprint in blueprints:
        for member in blueprint.members:
            name, form = f"{blueprint.name}.{member.name}", member.form
            if form.ambiguous:
                yield f"{name} has values that read two ways ({some(form.ambiguous)}); pass --locale when loading"
            if form.unread:
                yield f"{name} is a {form.type}, so {some(form.unread)} will be rejected; make it a string to keep all"
        around = (tables.get((one.source, one.label.rpartition(".")[0])) for one in blueprint.group.listings)
        outer = next((one for one in around if one and one is not blueprint), None)
        if outer and not any(member.target or member.cluster.titled for member in blueprint.members):
            yield f"{blueprint.name} is nested in the rows of {outer.name}, but no title or column links the two"
    if untried := [one.name for one in trial.untried(blueprints)]:
        yield f"too many classes to try each on its pages; {listed(untried)} may load only in part"
    if short := [listing for listing, outcome in trial.outcomes.items() if outcome.falls_short(listing)]:
        yield f"the draft loads only part of {listed(one.place for one in short)}; `ontoload explain` says why"


def left_out_notes(
    idle: Sequence[Listing], beside: Sequence[Listing], smallest: int, unused: Sequence[Sketch]
) -> Iterator[str]:
    """`idle` listings loaded nothing in the trial; `smallest` counts the kinds that there was no room for.

    `unused` are the pages that gave nothing to a main class.
    """
    alone = {sketch.source for sketch in unused if sum(not listing.loose for listing in sketch.listings) == 1}
    # Stray labels beside a page's tables are no loss.
    if lost := [one for one in idle if one.shape != "record" or one.source in alone]:
        yield f"left out {listed(one.place for one in lost)}: no header or format shows a class surely enough to load"
    if beside:
        places = listed(listing.place for listing in beside)
        yield f"left out {places}: not the records that the sites have in common; draft a page alone to get all it has"
    if smallest:
        yield f"left out the {smallest} smallest kinds of table, as there are too many; draft from fewer pages"
    if empty := [sketch.source for sketch in unused if all(listing.loose for listing in sketch.listings)]:
        yield f"found no records in {listed(empty)}"
