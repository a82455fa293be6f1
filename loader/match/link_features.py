"""What shows that a field of links holds an attribute's addresses. Each feature is listed in `_FEATURES`."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from loader import weights
from loader.annotate.headers import named_slots
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence, Recognizer, either
from loader.annotate.slots import Slot
from loader.match.columns import Column, Option
from loader.page.span import Link
from loader.text import fold, words
from loader.words import PICTURES, WEBSITES, opens_with_action

_SHORTEST_IN_TARGET = 5  # letters: a shorter term counts only as a word of its own there


class _Offer(NamedTuple):
    """A field of links, offered to one attribute."""

    column: Column
    links: Sequence[Link]
    hosts: Sequence[Slot]  # what the texts that the links are on were taken for
    slot: Slot
    recognizer: Recognizer
    profile: Profile
    is_alone: bool  # the records have no other links

    def share(self, test: Callable[[Link], object]) -> float:
        return sum(bool(test(link)) for link in self.links) / len(self.links)


def by_link(column: Column, columns: Sequence[Column], profile: Profile) -> Iterator[Option]:
    links = [cell for cell in column.sample.cells if isinstance(cell, Link)]
    hosts = [option.slot for place in column.field.hosts if (option := columns[place].chosen)]
    is_alone = sum(other.field.role == "link" for other in columns) == 1
    for slot in profile.slots if links else ():
        if slot.recognizer and slot.recognizer.is_link and (links[0].address == "src") == slot.is_termed(PICTURES):
            offer = _Offer(column, links, hosts, slot, slot.recognizer, profile, is_alone)
            found = sorted(filter(None, (feature(offer) for feature in _FEATURES)), key=lambda one: -one.score)
            if found:
                yield Option(slot, either(evidence.score for evidence in found), tuple(found))


def _caption(offer: _Offer) -> Evidence | None:
    index = offer.column.sample.index
    share = offer.share(lambda link: index.link_concept(link.caption) is offer.recognizer)
    if share < weights.LEAST_SHARE:
        return None
    is_exact = offer.recognizer.keywords or offer.share(lambda link: index.is_label(link.caption)) > weights.LEAST_SHARE
    score = share * (weights.LINK_CAPTION if is_exact else weights.LINK_CAPTION_IN_PART)
    return Evidence("link", score, f"{share:.0%} of its links are worded with a term or a keyword")


def _header(offer: _Offer) -> Evidence | None:
    if offer.slot in named_slots(offer.column.header._replace(listed=True), offer.profile):
        return Evidence("link", weights.LINK_HEADER, f"its links stand under {offer.column.field.label!r}")
    return None


def _target(offer: _Offer) -> Evidence | None:
    meaning = offer.recognizer.meaning
    terms = [fold(term) for term in (*meaning.terms, *meaning.keywords)]

    def has_term(link: Link) -> bool:
        path = fold(unquote(link.text)).partition("//")[2].partition("/")[2] or fold(unquote(link.text))
        return any(term in words(path)[-1:] or (len(term) >= _SHORTEST_IN_TARGET and term in path) for term in terms)

    share = offer.share(has_term)
    # A folder of agendas holds their minutes too, and a caption says which is which.
    is_worded_otherwise = bool(offer.recognizer.keywords) and not offer.hosts and _is_constant(offer.links)
    if share < weights.LEAST_SHARE or is_worded_otherwise:
        return None
    return Evidence("link", weights.LINK_TARGET * share, f"{share:.0%} of its targets have a term")


def _on_the_record(offer: _Offer) -> Evidence | None:
    """The link on a record's name leads to the record's own page or file. One to a website must leave the site."""
    slot, profile = offer.slot, offer.profile
    rivals = [
        one for one in profile.fillable if one.recognizer and one.recognizer.is_link and not one.is_termed(PICTURES)
    ]
    is_plain_address = not offer.recognizer.keywords and not slot.via
    if slot.is_termed(WEBSITES):
        hosts = {link.text.partition("//")[2].partition("/")[0] for link in offer.links}
        is_plain_address = "" not in hosts and 2 * len(hosts) > len(offer.links) > 1
    elif sum(not one.is_termed(WEBSITES) for one in rivals) > 1:
        is_plain_address = is_plain_address and slot.is_termed(frozenset({"url", "link", "page"}))
    if not is_plain_address or len({link.text for link in offer.links}) < weights.DISTINCT * len(offer.links):
        return None
    if any(host.naming for host in offer.hosts):
        return Evidence("link", weights.LINK_ON_NAME, "its links are on the records' names")
    if any(host.name in profile.required for host in offer.hosts):
        return Evidence("link", weights.LINK_ON_KEY, "its links are on a value that each record must have")
    is_unworded = offer.share(lambda link: not link.caption or opens_with_action(link.caption)) == 1
    if offer.is_alone and is_unworded and offer.column.sample.filled > weights.DISTINCT:
        return Evidence("link", weights.LINK_ON_KEY, "it is each record's only link")
    return None


def _picture(offer: _Offer) -> Evidence | None:
    is_own = offer.links[0].address == "src" and 2 * len({link.text for link in offer.links}) > len(offer.links)
    return Evidence("link", weights.LINK_ON_NAME, "each record has a picture of its own") if is_own else None


def _is_constant(links: Sequence[Link]) -> bool:
    return len({link.caption for link in links}) * 2 <= len(links) or len(links) == 1


_FEATURES = (_caption, _header, _target, _on_the_record, _picture)
