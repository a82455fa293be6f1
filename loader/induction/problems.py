"""Say why an example is not read as it was given, with the nearest thing that its page has."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.induction.cuts import pivots
from loader.induction.examples import Located
from loader.induction.sought import Several, Sought
from loader.induction.trials import Verdict
from loader.induction.typed import Typed
from loader.page.fragments import Fragment
from loader.text import fold
from loader.wrappers.applied import reads
from loader.wrappers.selecting import LINKS

_NEARBY = 60  # nodes around a record's other values, among which the one that was meant is likeliest
_SHOWN = 100


def problems(example: Located, verdict: Verdict, profile: Profile) -> Iterator[str]:
    page = example.page
    absent = {}
    for slot in (slot for slot in example.values if slot not in verdict.right):
        sought = example.values[slot]
        members = sought.members if isinstance(sought, Several) else [sought]
        if lacking := next((member for member in members if not page.locator.traces(member)), None):
            absent[slot] = lacking
    for slot, sought in absent.items():
        near = _nearest(example, slot, sought)
        advice = f"the nearest text there is {near[:_SHOWN]!r}" if near else "the page has no text"
        yield f"{slot.name} {sought.written[:_SHOWN]!r} is not on {page.name}; {advice}"
    for slot, facts in ((slot, facts) for slot, facts in verdict.wrong.items() if slot not in absent):
        written, read = example.values[slot].written, ", ".join(str(fact.value) for fact in facts)
        yield f"{slot.name} {written[:_SHOWN]!r} is not in this record of {page.name}, which has {read[:_SHOWN]!r}"
    missing = [slot.name for slot in example.values if slot in verdict.missing and slot not in absent]
    if missing and not verdict.right and (lacking_names := profile.missing(example.values)):
        lacked = " and ".join(lacking_names)
        yield f"this example has no {lacked}, which {profile.entity.name} requires; add that, and teach it again"
    elif missing and (verdict.right or not absent):
        yield (
            f"{page.name} has its {', '.join(missing)}, but nothing was found that selects that for this record and its"
            " like; check that the values are of one record"
        )


def _nearest(example: Located, slot: Slot, sought: Sought) -> str:
    lookup, locator = example.page.lookup, example.page.locator
    texts = [(lookup.place(node), " ".join((node.text_content or "").split())) for node in locator.texts]
    holders = {node.parent.mem_id: node.parent for node in locator.texts if node.parent and (node.prev or node.next)}
    texts += [(lookup.place(one), Fragment(one).raw_text()) for one in holders.values() if len(one.text()) < 3 * _SHOWN]
    texts += [(lookup.place(node), text) for node, name, text in locator.attributes if name in (*LINKS, "datetime")]
    centre = next((hit.place for hit in pivots(example)), None)
    wanted = fold(sought.written)

    def nearness(pair: tuple[int, str]) -> float:
        place, text = pair
        closeness = 0.0 if centre is None else max(0.0, 1 - abs(place - centre) / _NEARBY)
        if isinstance(sought, Typed):  # a figure is nearly right by its place, sooner than by its spelling
            return 100 * reads(text, slot) + 100 * closeness**8 + fuzz.ratio(wanted, fold(text)) / 2
        inside = 0.8 * fuzz.partial_ratio(wanted, fold(text)) if len(text) > len(wanted) else 0.0
        return max(fuzz.ratio(wanted, fold(text)), inside) + 15 * closeness

    return max(texts, key=nearness, default=(0, ""))[1]
