"""A bound on work, in proportion to the page.

References let a small page say a great deal: a thousand items that each point to the same thousand offers make a
million prices. Whatever may meet one part of the page many times pays for each visit here.
"""

_READINGS = 20  # of the whole page; real pages need about one
_FREE = 200_000
_STEP = 10  # what a visit costs, in characters


class Overspent(Exception):
    """The page's data is built to waste time."""


class Budget:
    def __init__(self, page_size: int) -> None:
        self._left = _FREE + _READINGS * page_size

    def spend(self, steps: int = 1, characters: int = 0) -> None:
        self._left -= steps * _STEP + characters
        if self._left < 0:
            raise Overspent
