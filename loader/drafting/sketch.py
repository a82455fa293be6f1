"""What one page gives to a draft."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sketch:
    source: str
