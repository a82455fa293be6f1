"""Applying the rules that users have taught."""
