"""The faults that can be struck by name, and clear refusals of those that cannot."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from controller.refusal import Refused, suggest

COCKED = "A die lands leaning on the wall."


@dataclass(frozen=True)
class Mishap:
    name: str
    help: str
    device: str
    action: Callable[[], None]


class Catalogue:
    def __init__(self, needs: Callable[[], Mapping[str, str]] = dict) -> None:
        """`needs` names the equipment for faults that exist but may not be here."""
        self._mishaps: dict[str, Mishap] = {}
        self._needs = needs

    def __iter__(self) -> Iterator[Mishap]:
        return iter(self._mishaps.values())

    def add(self, mishap: Mishap) -> None:
        self._mishaps[mishap.name] = mishap

    def add_device(
        self, device: str, faults: Mapping[str, str], strike: Callable[[str], None]
    ) -> None:
        for name, help in faults.items():
            self.add(Mishap(name, help, device, partial(strike, name)))

    def find(self, name: str) -> Mishap:
        if name in self._mishaps:
            return self._mishaps[name]
        needs = self._needs()
        if name in needs:
            raise Refused(f"The fault {name} needs {needs[name]}, which this set-up lacks.")
        hint = suggest(name[:40].lower(), [*self._mishaps, *needs])
        raise Refused(f"There is no fault called {name[:40]!r}. {hint}")
