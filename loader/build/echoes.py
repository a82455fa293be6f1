"""A page lists a day again for each of its papers. With no key, each bare mention would be a row of its own."""

from collections.abc import Hashable, Sequence

from loader.match.match import Match
from loader.objects import Fact, SemanticObject

ECHO = "repeats a fuller record"
_MOST_A_DAY = 50


def may_echo(match: Match) -> bool:
    is_guessed = match.region.shape == "cards" and not any(one.kind == "wrapper" for one in match.evidence)
    return is_guessed and match.profile.is_dated and not match.profile.entity.key


def echoes(built: Sequence[tuple[SemanticObject, Match]]) -> set[int]:
    """The places of the listed objects that say nothing which another does not say too, with more."""
    by_day: dict[Hashable, dict[int, set[tuple[str, str]]]] = {}
    for place, (found, match) in enumerate(built):
        profile = match.profile
        if may_echo(match) and not found.links:
            said = {name: _text(fact) for name, fact in found.values.items()}
            day = (profile, *(said.get(name) for name in profile.required))
            by_day.setdefault(day, {})[place] = set(said.items())
    groups = (alike for alike in by_day.values() if len(alike) <= _MOST_A_DAY)
    return {place for alike in groups for place, own in alike.items() if any(own < other for other in alike.values())}


def _text(fact: Fact | list[Fact]) -> str:
    return str(fact.value if isinstance(fact, Fact) else [one.value for one in fact])
