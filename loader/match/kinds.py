"""Tell records of another kind from the class's own. Restaurants have the names, addresses and phones of hotels."""

from collections.abc import Sequence

from loader.annotate.background import another_kind, is_news
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.match.match import Match
from loader.page.outline import Title
from loader.page.span import Span

ANOTHER_KIND = "under a title of another kind"
OF_ANOTHER_KIND = "says that it is of another kind"


def title_of_another_kind(titles: Sequence[Title], profile: Profile, index: Index) -> Title | None:
    """The nearest title that says what kind of thing stands under it decides."""
    for title in titles:
        if any(hit.item == profile.key for hit in index.terms.inside(title.text)):
            return None
        if title.kind != "note" and another_kind(title.text, profile):
            return title
    return None


def headed_as_another_kind(match: Match, chains: Sequence[Sequence[Title]]) -> str | None:
    """`chains` has the titles over each of some records. Where only some are of another kind, those are skipped."""
    profile, index = match.profile, match.survey.index
    nearest = [next((title for title in chain if title.kind != "note"), None) for chain in chains]
    if profile.is_dated and all(title and is_news(title.text, profile) for title in nearest):
        return "it stands under a heading of news"
    if match.region.is_single:
        # Its own sections may be about anything, so only the page's title counts.
        parts = [part for title in chains[0] if title.kind == "page" for part in title.text.split(" | ")]
        is_named = any(profile.terms.inside(text) for text in (*parts, *(cell.text for cell in _names(match))))
        chains = [[] if is_named else [Title(part, "page") for part in parts]]
    found = [title_of_another_kind(chain, profile, index) for chain in chains]
    return f"the title {found[0].text!r} {OF_ANOTHER_KIND}" if found[0] and all(found) else None


def _names(match: Match) -> list[Span]:
    return [cell for column, option in match.chosen if option.slot.naming for cell in column.sample.cells]
