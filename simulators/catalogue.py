"""The faults that can be struck by name, and clear refusals of those that cannot."""

import difflib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from controller.refusal import Refused

COCKED = "A die lands leaning on the wall."


@dataclass(frozen=True)
class Entry:
    name: str
    help: str
    device: str
    action: Callable[[], None]


class Catalogue:
    def __init__(self, needs: Callable[[], Mapping[str, str]] = dict) -> None:
        """`needs` names the equipment for faults that exist but may not be here."""
        self._entries: dict[str, Entry] = {}
        self._needs = needs

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def add(self, entry: Entry) -> None:
        self._entries[entry.name] = entry

    def add_device(
        self, device: str, faults: Mapping[str, str], strike: Callable[[str], None]
    ) -> None:
        for name, help in faults.items():
            self.add(Entry(name, help, device, partial(strike, name)))

    def find(self, name: str) -> Entry:
        if name in self._entries:
            return self._entries[name]
        needs = self._needs()
        if name in needs:
            raise Refused(f"The fault {name} needs {needs[name]}, which this set-up lacks.")
        close = difflib.get_close_matches(name[:40].lower(), [*self._entries, *needs], n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Try one of: {', '.join(self._entries)}."
        raise Refused(f"There is no fault called {name[:40]!r}. {hint}")
