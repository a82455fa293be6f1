"""A local web app over the public API: see how pages are read, correct that, and load. See docs/workbench.md."""
