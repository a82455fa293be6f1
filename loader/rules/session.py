"""One call of `teach`: the repository, the model and the page as they now stand, and what has come of it so far."""

from loader.analysis import Analysis, Prepared, analyse, prepared
from loader.errors import UsageError
from loader.options import Html, Options
from loader.rules.corrections import Files, Lesson
from loader.rules.folder import RuleFolder
from loader.rules.models import overlaid, with_rules
from loader.rules.rule_files import read_rules
from loader.taught import Rules


class Session:
    def __init__(self, repository: RuleFolder, files: Files, html: Html | None, options: Options) -> None:
        self.repository, self._files, self._html, self._options = repository, files, html, options
        self.lessons: dict[str, Lesson] = {}
        self.notes: list[str] = []
        self.read_model()

    def read_model(self) -> None:
        """Again after each change to the overlay."""
        self.model = overlaid(self.repository, self._files)
        self._read: tuple[Rules, Analysis] | None = None

    def learn(self, lesson: Lesson | None) -> None:
        self.lessons |= {lesson.id: lesson} if lesson else {}

    def rules(self) -> Rules:
        return read_rules(self.repository)

    def prepared(self) -> Prepared:
        return prepared(with_rules({"": self.model}, self.rules()))[0]

    def page(self) -> Analysis:
        """Read again only after a change, since a long table takes a while."""
        if self._html is None:
            raise UsageError("name the page that the correction is about")
        rules = self.rules()
        if self._read is None or self._read[0] != rules:
            model = with_rules({"": self.model}, rules)
            self._read = rules, analyse(self._html, model, self._options, prefiltered=False)
        return self._read[1]
