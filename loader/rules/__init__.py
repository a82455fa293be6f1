"""Corrections into a repository of reusable rules. See docs/rules.md."""
