"""The one record that a page is about: its subject (`subject.py`), and the values that are its own (`finder.py`)."""
