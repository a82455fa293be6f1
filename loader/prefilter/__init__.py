"""Ruling classes out before a table or a page is read. It only saves time: when in doubt, they pass."""
