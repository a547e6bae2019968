"""A shaker that runs the real firmware, with a simulated dome and cable that can go wrong."""

from math import inf

from controller.devices.ports import Clock
from controller.dice import Roll
from hardware.firmware.lines import seal
from hardware.firmware.shaker import Board, Firmware
from simulators.cable import Cable
from simulators.world import DiceWorld

UNPLUGGED_S = 3.0
SILENT_S = 5.0
BOOT_S = 2.0
JAM_AFTER_S = 0.2

FAULTS = {
    "unplug": "The cable drops in mid line, and returns 3 s later under another name.",
    "garble": "Noise changes a character of the result.",
    "duplicate": "The result is sent twice.",
    "late-result": "The result of some other roll arrives first.",
    "silent": "Motor noise stops the line for 5 s, with the port still open.",
    "reboot": "The shaker restarts as it shakes, and loses the roll.",
    "reset-on-open": "The port drops now; opening it again restarts the shaker, as on an Arduino.",
    "no-shake": "The motor moves nothing.",
    "jam": "The dome starts to move, then sticks.",
    "lid-open": "The lid is open when the roll is ordered.",
    "disagree": "The shaker reports faces that the camera does not see.",
}

_BOOT_JUNK = b"\x00\xfe\xffboot: rst cause 2\r\n\xf8\x80\n"


class SimulatedShaker(Board):
    def __init__(self, world: DiceWorld, clock: Clock, cable: Cable, *, reads: bool) -> None:
        self.reads = reads
        self.motor_runs = 0
        self._world = world
        self._clock = clock
        self.cable = cable
        self._due: set[str] = set()
        self._boots = 0
        self._ticked_ms = self._now_ms()
        self._moving_until_s = self._silent_until_s = -inf
        self._boots_at_s = -inf
        self._firmware: Firmware | None = None

    def strike(self, name: str) -> None:
        self._due.add(name)
        if name == "reset-on-open":
            self.cable.unplug(for_s=0)

    def tick(self) -> None:
        now_s, now_ms = self._clock.monotonic(), self._now_ms()
        elapsed_ms, self._ticked_ms = now_ms - self._ticked_ms, now_ms
        data = self.cable.receive()
        if self.cable.host_is_listening and self._take("reset-on-open"):
            self._restart()
        if now_s < self._boots_at_s:
            return
        firmware = self._firmware or self._boot()
        firmware.tick(elapsed_ms)
        if now_s >= self._silent_until_s:
            firmware.receive(data)

    def send(self, line: bytes) -> None:
        now_s = self._clock.monotonic()
        if now_s < max(self._silent_until_s, self._boots_at_s):
            return
        if line.startswith(b"BUSY") and self._take("unplug"):
            self.cable.send(line[: len(line) // 2])
            self.cable.unplug(UNPLUGGED_S)
        elif line.startswith((b"DONE", b"FAIL")):
            self._send_result(line)
        else:
            self.cable.send(line)

    def run_motor(self, on: bool) -> None:
        now_s = self._clock.monotonic()
        self._moving_until_s = -inf
        if not on:
            return
        self.motor_runs += 1
        if self._take("jam"):
            self._moving_until_s = now_s + JAM_AFTER_S
        elif not self._take("no-shake"):
            self._moving_until_s = inf
            self._world.throw()
        if self._take("silent"):
            self._silent_until_s = now_s + SILENT_S
        if self._take("reboot"):
            self._restart()

    def lid_is_open(self) -> bool:
        return self._take("lid-open")

    def vibrated(self) -> bool:
        return self._clock.monotonic() < self._moving_until_s

    def read_faces(self) -> Roll | None:
        if self._world.cocked:
            return None
        first, second = self._world.faces
        return (first % 6 + 1 if self._take("disagree") else first), second

    def _send_result(self, line: bytes) -> None:
        if self._take("late-result"):
            self.cable.send(seal("DONE 000000000000 6 6"))
        if self._take("duplicate"):
            self.cable.send(line)
        if self._take("garble"):
            # One bit of the last character before the checksum, which may turn a 4 into a 5.
            at = line.index(b" *") - 1
            line = line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :]
        self.cable.send(line)

    def _restart(self) -> None:
        self.cable.send(_BOOT_JUNK)
        self._firmware = None
        self._boots_at_s = self._clock.monotonic() + BOOT_S

    def _boot(self) -> Firmware:
        self._boots += 1
        # The time is there so that two runs of the simulator never share a boot id.
        boot_id = (self._now_ms() + self._boots) % 2**32
        self._firmware = Firmware(self, f"{boot_id:08x}")
        return self._firmware

    def _take(self, name: str) -> bool:
        """Whether this fault is due, which it then no longer is."""
        due = name in self._due
        self._due.discard(name)
        return due

    def _now_ms(self) -> int:
        return round(self._clock.monotonic() * 1000)
