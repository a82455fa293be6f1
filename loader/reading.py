"""One page as a pure function: its bytes, a model and options in; objects and findings out. No I/O."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from loader.analysis import analyse, decoded_text, open_page, prepared
from loader.annotate.index import Index
from loader.build.gaps import find_gaps
from loader.build.preset import preset_facts
from loader.collector import collector_paused
from loader.errors import SourceError
from loader.lessons.rulebook import guide_of
from loader.match.explanation import explanation
from loader.model import Model
from loader.objects import Extraction, Look, Notice, Referrer
from loader.options import Html, Options
from loader.page.decoding import Decoded, check_encoding
from loader.page.front import Front
from loader.regions.listing import listing
from loader.regions.tables.finder import TableFinder
from loader.taught import Layout
from loader.values import check_locale


def extract_page(
    html: Html,
    model: Model,
    options: Options,
    *,
    referrer: Referrer | None = None,
    links: bool = False,
    fetched: bool = False,
) -> Extraction:
    """`referrer` is the record whose details this page holds. With `links`, those worth following are listed.

    A page that was `fetched` just now fails if it is an error or sign-in page. So does one that a crawler
    saved, if it would pass for a record.
    """
    with guarded():
        found = analyse(html, model, options, referrer)
        is_lone_capture = html.url and len(found.extraction.objects) == 1
        if fetched or is_lone_capture:
            _look_at(Front(found.page.document.tree), found.extraction, referrer)
        found.extraction.links = list(found.links()) if links else []
        found.extraction.gaps = find_gaps(
            found.extraction, found.decisions, found.model.index.model, found.labelled_values
        )
        return found.release()


def _look_at(front: Front, extraction: Extraction, referrer: Referrer | None) -> None:
    given = len(referrer.values) if referrer else 0
    records = [found for found in extraction.objects if len(found.values) + len(found.links) > given]
    sign = front.outage(gave_records=bool(records), subject=referrer.name if referrer else "")
    # An error page may pass for one small record, as "Error code: 1020" does for a product's code.
    gave_little = not records or referrer or (len(records) == 1 and front.is_short)
    if sign and gave_little and not extraction.is_taught:
        raise SourceError(f"the site sent another page in its place: {sign}")
    extraction.look = Look(front.title, front.heading, front.words, front.digest, front.says_no_results, sign)


def explain_page(html: Html, model: Model, options: Options) -> dict[str, Any]:
    with guarded():
        found = analyse(html, model, options, prefiltered=False)
        extraction = found.extraction
        return _about(html, found.decoded) | {
            "model": found.model.name or None,
            "tables": explanation(found.decisions),
            "objects": len(extraction.objects),
            "rejects": [reject._asdict() for reject in extraction.rejects],
            "warnings": [notice._asdict() for notice in extraction.notices],
        }


def list_tables(html: Html, options: Options, layouts: Sequence[Layout] = ()) -> dict[str, Any]:
    with guarded():
        decoded = decoded_text(html, options)
        page = open_page(html, decoded, options)
        guides = [guide for one in layouts if one.header == "taught" and (guide := guide_of(one))]
        tables = listing(TableFinder(page, Index(Model({}))), guides)
        hint = None if any(table["rows"] for table in tables) else page.document.why_empty()
        notices = (Notice(code, text) for code, text in (("encoding", decoded.doubt), ("nothing found", hint)) if text)
        return _about(html, decoded) | {
            "title": page.document.title,
            "language": page.language(),
            "tables": tables,
            "warnings": [notice._asdict() for notice in notices],
        }


def check_options(options: Options, model: Model | None) -> None:
    """Raises UsageError for an option that no page could be read with."""
    if options.locale:
        check_locale(options.locale)
    if options.encoding:
        check_encoding(options.encoding)
    if model and options.values:
        parts = prepared(model)
        preset_facts(tuple(options.values.items()), options.locale, Index(model) if parts[1:] else parts[0].index)


@contextmanager
def guarded() -> Iterator[None]:
    """Around all work on one page."""
    try:
        with collector_paused():
            yield
    except RecursionError:
        raise SourceError("its tables are nested too deeply to read") from None


def _about(html: Html, decoded: Decoded) -> dict[str, Any]:
    return {"source": html.name, "encoding": decoded.encoding, "encoding_basis": decoded.basis}
