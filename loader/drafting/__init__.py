"""Draft an ontology and a schema from pages: each page is sketched alone, then the sketches become one model.

`sketch.py` turns a page into listings, with the finders that a load uses. `main_classes.py` picks out the records that
several sites have in common (`offers.py`, `kinds.py`, `lining_up.py`). `rounds.py` groups the other listings by their
headers (`grouping.py`), makes a class of each group (`classes.py`), writes the two files (`turtle.py`, `odl.py`) and
tries them on the pages (`trial.py`).
"""

from collections.abc import Sequence

from loader.drafting.draft import Draft
from loader.drafting.listing import Sketch
from loader.options import Html, Options

__all__ = ["Draft", "Sketch", "draft_model", "sketch_page"]


def sketch_page(html: Html, options: Options, ontology: tuple[str, ...]) -> Sketch:
    """What a page holds that could become a class. Pure, so that it may run in a worker process."""
    from loader.drafting.sketch import sketch

    return sketch(html, options, ontology)


def draft_model(sketches: Sequence[Sketch], ontology: tuple[str, ...], options: Options) -> Draft:
    """Raises UsageError where the pages hold no records."""
    from loader.drafting.rounds import draft_in_rounds

    return draft_in_rounds(sketches, ontology, options)
