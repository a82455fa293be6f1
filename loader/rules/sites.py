"""The pages that wrappers are learnt from, site by site, and how they are read with a wrapper on trial."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from loader.analysis import Analysis, Prepared, decoded_text, open_page
from loader.annotate.profile import Profile
from loader.induction.examples import TaughtPage
from loader.induction.teaching import Teacher
from loader.lessons.borrowing import with_harmless_rules
from loader.model import Model
from loader.options import Html, Options
from loader.page.template import likeness, sketch_of
from loader.rules.folder import numbered, slug
from loader.taught import Rules
from loader.wrapper import Wrapper, page_name

_MAY_BE_ONE_SITE = 0.3  # such pages are tried together, and parted again if no one wrapper reads them


class Classroom:
    """Reads pages under one model, with all that it was taught but for its wrappers."""

    def __init__(self, model: Model, rules: Rules) -> None:
        self._prepared = Prepared("", model, replace(rules, wrappers=()))
        self.index = self._prepared.index
        self._given: dict[TaughtPage, tuple[Html, Options]] = {}
        self._untaught: dict[TaughtPage, Analysis] = {}

    def open(self, html: Html, options: Options) -> TaughtPage:
        page = TaughtPage(html.name, open_page(html, decoded_text(html, options), options), self.index)
        self._given[page] = html, options
        return page

    def read(self, page: TaughtPage, wrappers: Sequence[Wrapper]) -> Analysis:
        if not wrappers and page in self._untaught:
            return self._untaught[page]
        html, options = self._given[page]
        model, decoded = self._prepared.with_wrappers(wrappers), decoded_text(html, options)
        analysis = with_harmless_rules(partial(Analysis, html, decoded, model, options, None, True))
        if not wrappers:
            self._untaught[page] = analysis
        return analysis

    def teacher(self, profile: Profile) -> Teacher:
        return Teacher(profile, self.read)


def by_site(pages: Iterable[TaughtPage]) -> list[list[TaughtPage]]:
    """By their hosts, and those that name none by their templates."""
    hosted: dict[str, list[TaughtPage]] = {}
    siteless: list[list[TaughtPage]] = []
    for page in pages:
        if host := page.page.document.host:
            hosted.setdefault(host, []).append(page)
            continue
        scores = [likeness([sketch_of(one.features) for one in group], page.features) for group in siteless]
        if scores and max(scores) >= _MAY_BE_ONE_SITE:
            siteless[scores.index(max(scores))].append(page)
        else:
            siteless.append([page])
    return [*hosted.values(), *siteless]


def named(wrapper: Wrapper, page: TaughtPage, taken: Mapping[str, Wrapper]) -> Wrapper:
    """After its site, else its page, and its class."""
    place = wrapper.site or PurePosixPath(page_name(page.name)).stem
    stem = f"{slug(place, 'page')}-{slug(wrapper.entity, 'record')}"
    lowered = set(map(str.lower, taken))
    return replace(wrapper, name=next(name for name in numbered(stem) if name not in lowered))
