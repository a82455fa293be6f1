"""Learn a wrapper again after a redesign, with the values that were stored before it as its examples.

Some of those have changed since, or left the page. So the examples are the records whose values still stand close
together, and a new field counts only if it gives most of the other stored values too.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from loader.induction.cuts import pivots, remoteness
from loader.induction.examples import Located
from loader.induction.finishing import names_of, sketches
from loader.induction.teaching import Learnt, Teacher
from loader.wrapper import Wrapper

_EXAMPLES = 3
_ATTEMPTS = 3
_MOST_STORED = 60


class Repaired(NamedTuple):
    learnt: Learnt
    lost: list[str]  # the fields that are still broken


def repaired(teacher: Teacher, broken: Wrapper, stored: Sequence[Located]) -> Repaired | None:
    step = max(1, len(stored) // _MOST_STORED)
    present = [one for one in stored[::step] if _is_still_there(one)]
    ranked = sorted(present, key=lambda one: (-_found(one), round(remoteness(pivots(one)[0], one))))
    best: Repaired | None = None
    for attempt in range(_ATTEMPTS):
        chosen = _spread(ranked[: max(_EXAMPLES, len(ranked) // 2) * (attempt + 1)], attempt, present)
        examples = [_less_absent(one) for one in chosen]
        learnt = teacher.learn(examples, cut=broken.cut if broken.is_single else None) if examples else None
        found = _checked(teacher, broken, learnt.wrapper, present) if learnt else None
        if found and (best is None or _rank(found) > _rank(best)):
            best = found
        if (best and not best.lost) or len(present) <= _EXAMPLES:
            break
    return best


def _rank(one: Repaired) -> tuple[int, int]:
    return -len(one.lost), one.learnt.right


def _found(stored: Located) -> int:
    return sum(map(bool, stored.hits.values()))


def _is_still_there(stored: Located) -> bool:
    named = [slot for slot in stored.values if slot.naming]
    return all(stored.hits[slot] for slot in named) if named else 2 * _found(stored) >= len(stored.values)


def _spread(ranked: Sequence[Located], attempt: int, in_order: Sequence[Located]) -> list[Located]:
    """Neighbours have too much in common: the same heading, the same day."""
    good = [one for one in in_order if one in ranked]
    step = max(1, (len(good) - attempt) // _EXAMPLES)
    chosen = good[attempt::step][: _EXAMPLES - 1] + good[-1:]
    for one in ranked:
        if any(hits and not any(other.hits.get(slot) for other in chosen) for slot, hits in one.hits.items()):
            chosen.append(one)
    return list(dict.fromkeys(chosen))


def _less_absent(stored: Located) -> Located:
    return Located(stored.page, {slot: sought for slot, sought in stored.values.items() if stored.hits[slot]})


def _checked(teacher: Teacher, broken: Wrapper, new: Wrapper, stored: Sequence[Located]) -> Repaired | None:
    """A field that the stored values do not bear out stays as it was. If it is broken, it goes on saying so."""
    verdicts = [one for one in teacher.tried(new, stored).verdicts.values() if one.right]
    if 2 * len(verdicts) < len(stored):
        return None
    fields = dict(broken.fields)
    borne_out = set()
    for name in broken.fields:
        right = sum(any(slot.name == name for slot in one.right) for one in verdicts)
        other = sum(any(slot.name == name for slot in (*one.wrong, *one.missing)) for one in verdicts)
        is_constant = any(way.value for way in broken.fields[name])
        if right and right >= other and not is_constant:
            borne_out.add(name)
            if name in new.fields:
                fields[name] = new.fields[name]
            else:
                del fields[name]
    kept = [name for name in fields if name not in borne_out]
    had = {slot.name for one in stored for slot in one.values}
    pages = list(dict.fromkeys(one.page for one in stored))
    wrapper = replace(
        new,
        name=broken.name,
        site=broken.site or (new.site if not broken.template else ""),
        fields=fields,
        locale=new.locale or broken.locale,
        needs=tuple(name for name in new.needs if name in borne_out),
        expect=tuple(name for name in fields if name in (new.expect if name in borne_out else (*broken.expect, *had))),
        discover=new.discover if broken.discover is not None or borne_out - new.fields.keys() else None,
        template=sketches(pages),
        taught_on=names_of(pages),
    )
    learnt = teacher.tried(wrapper, stored)
    return Repaired(learnt, [name for name in kept if name in learnt.faults]) if learnt.holds else None
