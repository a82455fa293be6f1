"""One page as a pure function: its bytes, a model and options in; objects and findings out. No I/O."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from loader.collector import collector_paused
from loader.errors import SourceError
from loader.match.building import Surroundings
from loader.match.deciding import Decision, decide
from loader.match.explaining import explanation
from loader.match.harvest import Harvest
from loader.match.index import Index, index_of
from loader.match.preset import preset_facts
from loader.model import Model
from loader.objects import Extraction, Fact, Notice, Referrer
from loader.options import Html, Options
from loader.page.decoding import Decoded, check_encoding, decode
from loader.page.grid import Lexis, NoLexis
from loader.page.listing import listing
from loader.page.page import Page
from loader.values import check_locale


def extract_page(
    html: Html, model: Model, options: Options, *, referrer: Referrer | None = None, links: bool = False
) -> Extraction:
    """`referrer` is the record whose details this page holds. With `links`, those worth following are listed."""
    with _guarded():
        return _match(html, index_of(model), options, referrer, links)[0]


def explain_page(html: Html, model: Model, options: Options) -> dict[str, Any]:
    with _guarded():
        extraction, decisions, decoded = _match(html, index_of(model), options, None, False, screened=False)
        return _about(html, decoded) | {
            "tables": explanation(decisions),
            "objects": len(extraction.objects),
            "rejects": [reject._asdict() for reject in extraction.rejects],
            "warnings": [notice._asdict() for notice in extraction.notices],
        }


def list_tables(html: Html, options: Options) -> dict[str, Any]:
    with _guarded():
        page, decoded = _open(html, NoLexis(), options)
        tables = listing(page)
        hint = None if any(table["rows"] for table in tables) else page.document.why_empty()
        warnings = [
            Notice(code, text)._asdict()
            for code, text in (("encoding", decoded.doubt), ("nothing found", hint))
            if text
        ]
        return _about(html, decoded) | {
            "title": page.document.title,
            "language": page.language(),
            "tables": tables,
            "warnings": warnings,
        }


def _open(html: Html, lexis: Lexis, options: Options) -> tuple[Page, Decoded]:
    if isinstance(html.content, str):
        decoded = Decoded(html.content.removeprefix("\ufeff"), "utf-8", "being given as text")
    else:
        decoded = decode(html.content, forced=options.encoding, http=html.charset)
    if not decoded.text.strip():
        raise SourceError("it is empty; save or fetch the page again")
    return Page(decoded.text, lexis, parser=options.parser, url=html.url), decoded


def _about(html: Html, decoded: Decoded) -> dict[str, Any]:
    return {"source": html.name, "encoding": decoded.encoding, "encoding_basis": decoded.basis}


def _match(
    html: Html, index: Index, options: Options, referrer: Referrer | None, links: bool, screened: bool = True
) -> tuple[Extraction, list[Decision], Decoded]:
    page, decoded = _open(html, index, options)
    preset = preset_facts(tuple(options.values.items()), options.locale, index)
    expected = next(
        (profile for profile in index.profiles if referrer and profile.entity.name == referrer.entity), None
    )
    told = dict(referrer.values) if referrer else {}
    slots = expected.slots if expected else ()
    inherited = {slot: [Fact(told[slot.name], str(told[slot.name]), "link")] for slot in slots if slot.name in told}
    decisions = decide(page, index, preset, expected=expected, known=inherited, screened=screened)
    extraction = Extraction(html.name, decoded.encoding)
    harvest = Harvest(
        extraction, Surroundings(options.locale, page.language, page.document.absolute, preset), inherited
    )
    harvest.gather(decisions)
    if decoded.doubt:
        extraction.notices.insert(0, Notice("encoding", decoded.doubt))
    if not extraction.objects and (hint := page.document.why_empty()):
        extraction.notices.append(Notice("nothing found", hint))
    if links and extraction.objects and not referrer:
        extraction.links = [*((url, None) for url in page.document.next_pages()), *harvest.detail_links()]
    return extraction, decisions, decoded


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        with collector_paused():
            yield
    except RecursionError:
        raise SourceError("its tables are nested too deeply to read") from None


def check_options(options: Options, model: Model | None) -> None:
    """Raises UsageError for an option that no page could be read with."""
    if options.locale:
        check_locale(options.locale)
    if options.encoding:
        check_encoding(options.encoding)
    if model and options.values:
        preset_facts(tuple(options.values.items()), options.locale, index_of(model))
