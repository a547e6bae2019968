"""A home-built reader that prints two digits whenever a throw comes to rest."""

from simulators.cable import Cable
from simulators.shaker import FAULTS as SHAKER_FAULTS
from simulators.shaker import UNPLUGGED_S
from simulators.world import DiceWorld

FAULTS = {name: SHAKER_FAULTS[name] for name in ("unplug", "garble", "duplicate")}


class SimulatedDigits:
    def __init__(self, world: DiceWorld, cable: Cable) -> None:
        self._world = world
        self._cable = cable
        self._due: set[str] = set()
        self._printed = world.latest

    def strike(self, name: str) -> None:
        self._due.add(name)

    def tick(self) -> None:
        self._cable.receive()
        throw = self._world.latest
        if throw is self._printed or not self._world.resting:
            return
        due, self._due, self._printed = self._due, set(), throw
        first, second = throw.faces
        line = f"{'?' if throw.cocked else first} {second}\r\n".encode()
        if "garble" in due:
            line = b"\xf8" + line[1:]
        if "unplug" in due:
            self._cable.send(line[:1])
            self._cable.unplug(UNPLUGGED_S)
        self._cable.send(line * 2 if "duplicate" in due else line)
