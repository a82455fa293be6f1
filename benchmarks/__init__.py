"""The product beside its peers, as whole processes. See docs/performance.md."""
