"""Records that repeat: cards, list items, runs of lines. Annotate first, and let the repetition show the records.

`pivots.py` finds the marks that recur in like places, `cuts.py` cuts a record around each, and `finder.py` lines their
fields up. Most cuts are wrong; the matcher and the selection decide.
"""
