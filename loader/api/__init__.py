"""The functions that `loader` exports. See docs/api.md."""
