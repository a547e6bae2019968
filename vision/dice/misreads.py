"""Notices dice that fool the reader, such as clear ones whose far pips outshine their own."""

from collections import Counter
from collections.abc import Hashable, Sequence

# A dealer's slips fall anywhere, so they seldom turn the same face into the same other one.
SAME_MISREADS, SHARE_OF_THE_FACE = 3, 0.2

Faces = Sequence[int]


class Misreads:
    """The latest throws, each as it was read and as the dealer gave it."""

    def __init__(self, most_throws: int) -> None:
        self._most_throws = most_throws
        self._throws: dict[Hashable, tuple[Counter[int], Counter[int]]] = {}

    def add(self, name: Hashable, read: Faces, given: Faces) -> None:
        self._throws[name] = Counter(read), Counter(given)
        if len(self._throws) > self._most_throws:
            del self._throws[next(iter(self._throws))]

    def forget(self, name: Hashable) -> None:
        self._throws.pop(name, None)

    @property
    def faces(self) -> tuple[int, ...]:
        """Those that are read, time and again, where one other face is up."""
        throws = self._throws.values()
        times = sum((read for read, _ in throws), Counter[int]())
        swaps = Counter(
            (*(read - given), *(given - read))
            for read, given in throws
            if (read - given).total() == 1
        )
        often = (
            face
            for (face, _), count in swaps.items()
            if count >= max(SAME_MISREADS, SHARE_OF_THE_FACE * times[face])
        )
        return tuple(sorted({*often}))
