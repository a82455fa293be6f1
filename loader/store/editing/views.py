"""Keeping the `<table>_all` views right while their tables change, with all that a user has built on them."""

from collections.abc import Iterable

from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step
from loader.store.layout import read_layout
from loader.store.lineage import read_lineage
from loader.store.names import moves
from loader.store.views import View, is_ours, views_of


class ViewKeeper:
    """Make one before the tables change, and call `refit` afterwards.

    Meanwhile a view may be a placeholder, which has its columns and reads no table. So it is in the way of no change,
    and a user's views over it stay.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._old = {number: view for number, view in self._views().items() if is_ours(editor.db, view)}
        self._aside: set[int] = set()
        editor.clear_the_way = lambda: self._set_aside(self._old)

    def _set_aside(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number not in self._aside:
                self._editor.set_view_aside(self._old[number].name)
                self._aside.add(number)

    def refit(self) -> None:
        editor, wanted = self._editor, self._views()
        editor.clear_the_way = None
        self._set_aside([number for number, old in self._old.items() if old != wanted.get(number)])
        kept = self._drop_unwanted(wanted)
        names = {self._old[number].name: wanted[number].name for number in kept}
        for before, after in moves(names):
            editor.rename_view(before, after)
        for number in kept:
            self._replace(self._old[number], wanted[number])
        for number, view in wanted.items():
            if number not in self._old and view.name not in editor.db.tables():
                editor.steps.append(Step(f"Create the view {view.name}."))
                editor.create_view(view.name, view.select)

    def _views(self) -> dict[int, View]:
        """By their classes' ids, which outlast a rename."""
        db = self._editor.db
        layout = read_layout(db)
        return {layout[table].id: view for table, view in views_of(layout, read_lineage(db), db.dialect).items()}

    def _drop_unwanted(self, wanted: dict[int, View]) -> list[int]:
        """Those of a class that has no subclass left, or whose new name is taken. Returns the others that are aside."""
        editor, kept = self._editor, []
        taken = editor.db.tables() - {self._old[number].name for number in self._aside}
        for number in sorted(self._aside):
            name = self._old[number].name
            if number in wanted and wanted[number].name not in taken:
                kept.append(number)
            else:
                editor.protect("drop", name)
                editor.steps.append(Step(f"Drop the view {name}."))
                editor.drop_view(name)
        return kept

    def _replace(self, old: View, new: View) -> None:
        editor = self._editor
        # A column that was dropped and added again is the same column to those who read the view.
        names = {name: new.columns.get(number, name) for number, name in old.columns.items()}
        staying = {new.columns[number] for number in old.columns if number in new.columns}
        for number, name in old.columns.items():
            if number not in new.columns and (name in staying or name not in new.columns.values()):
                editor.protect("drop", new.name, name)
                names[name] = f"ontoload_dropped_{number}"
        for before, after in moves(names):
            editor.rename_view_column(new.name, before, after)
        if old != new:
            editor.steps.append(Step(f"Fit the view {new.name} to its tables."))
        editor.replace_view(new.name, new.select, is_shown=old != new)
