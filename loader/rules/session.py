"""One call of `teach`: the repository, the model and the page as they now stand, and what has come of it so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from loader.analysis import Analysis, Prepared, analyse, prepared
from loader.errors import UsageError
from loader.options import Files, Html, Options
from loader.rules.corrections import Lesson
from loader.rules.folder import RuleFolder
from loader.rules.lessons import layout_lesson
from loader.rules.models import overlaid, rules_for, with_rules
from loader.rules.rule_files import layout_file, put_layout
from loader.taught import Home, Layout, Rules


class Session:
    def __init__(self, repository: RuleFolder, files: Files, html: Html | None, options: Options) -> None:
        self.repository, self._files, self._html, self._options = repository, files, html, options
        self.lessons: dict[str, Lesson] = {}
        self.redundant: set[str] = set()  # the ids of terms that the model had without them
        self.notes: list[str] = []
        self._rules: tuple[int, Rules] | None = None
        self._with_wrappers = True
        self.read_model()

    def read_model(self) -> None:
        """Again after each change to the overlay."""
        self.model = overlaid(self.repository, self._files)
        self._read: tuple[Rules, Analysis] | None = None

    def learn(self, lesson: Lesson | None) -> None:
        if lesson:
            self.lessons[lesson.id] = lesson

    def rules(self) -> Rules:
        if self._rules is None or self._rules[0] != self.repository.revision:
            self._rules = self.repository.revision, rules_for(self.repository, [self.model])
        return self._rules[1]

    def put_rule(self, rule: Layout) -> None:
        """A rule that has nothing left to say is dropped."""
        pinned = any(one.attribute is not None for one in rule.fields)
        is_empty = rule.action == "read" and not (pinned or rule.records or rule.locale or rule.header != "found")
        if is_empty and self.repository.has(layout_file(rule.id)):
            self.drop_rule(rule)
        else:
            put_layout(self.repository, rule)
            self.learn(layout_lesson(rule))

    def drop_rule(self, rule: Layout) -> None:
        self.repository.drop(layout_file(rule.id))
        self.lessons.pop(rule.id, None)
        self.notes.append(f"Rule {rule.id} was removed: {layout_lesson(rule).text}")

    def prepared(self) -> Prepared:
        return prepared(with_rules({"": self.model}, self.rules()))[0]

    def page(self) -> Analysis:
        """Read again only after a change, since a long table takes a while."""
        if self._html is None:
            raise UsageError("name the page that the correction is about")
        rules = self.rules() if self._with_wrappers else replace(self.rules(), wrappers=())
        if self._read is None or self._read[0] != rules:
            model = with_rules({"": self.model}, rules)
            self._read = rules, analyse(self._html, model, self._options, prefiltered=False)
        return self._read[1]

    @contextmanager
    def without_wrappers(self) -> Iterator[None]:
        """For a rule on a table as the ordinary reading sees it."""
        self._with_wrappers = False
        try:
            yield
        finally:
            self._with_wrappers = True

    def home(self) -> Home:
        """Where what is taught now holds."""
        page = self.page()
        regions = [choice.region for decision in page.decisions for choice in decision.choices]
        cells = {cell.text for region in regions for record in region.records for cell in record.cells}
        headers = {level for region in regions for one in region.fields for level in one.header}
        return page.here.as_home(cells, headers)
