"""The shaker's logic. The Pico and the simulator each run it over a `Board` of their own."""

from hardware.firmware.lines import Splitter, is_roll_id, seal, unseal

VERSION = 1
BEAT_MS = 500
SHAKE_MS = 1000
STILL_MS = 400  # a running motor that moves nothing for this long has failed
SETTLE_MS = 1000
REMEMBERED_ROLLS = 32


class Board:
    """The shaker's wiring."""

    reads = False

    def send(self, line: bytes) -> None:
        raise NotImplementedError

    def run_motor(self, on: bool) -> None:
        raise NotImplementedError

    def lid_is_open(self) -> bool:
        raise NotImplementedError

    def vibrated(self) -> bool:
        """Whether the dome has moved since this was last asked."""
        raise NotImplementedError

    def read_faces(self) -> tuple[int, int] | None:
        """None for cocked dice. Only a board that `reads` is asked."""
        raise NotImplementedError


class Shake:
    """One run of the motor, and the wait for the dice after it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._age_ms = 0
        self._still_ms = 0
        self._moved = False
        board.vibrated()  # a knock before the roll proves nothing
        board.run_motor(True)

    def tick(self, elapsed_ms: int) -> tuple[str, str] | None:
        """The reply's verb and detail, once the shake is over."""
        was_running = self._age_ms < SHAKE_MS
        self._age_ms += elapsed_ms
        if self._board.lid_is_open():
            return "FAIL", "lid-open"
        if was_running and (failure := self._watch_motor(elapsed_ms)):
            return "FAIL", failure
        if self._age_ms < SHAKE_MS + SETTLE_MS:
            return None
        if not self._board.reads:
            return "DONE", ""
        faces = self._board.read_faces()
        return ("DONE", f"{faces[0]} {faces[1]}") if faces else ("FAIL", "cocked")

    def _watch_motor(self, elapsed_ms: int) -> str | None:
        if self._age_ms >= SHAKE_MS:
            self._board.run_motor(False)
        if self._board.vibrated():
            self._moved, self._still_ms = True, 0
            return None
        self._still_ms += elapsed_ms
        if self._still_ms < STILL_MS:
            return None
        return "jam" if self._moved else "no-shake"


class Firmware:
    """Answers the host, and shakes at most once for each roll id."""

    def __init__(self, board: Board, boot_id: str) -> None:
        self._board = board
        self._boot_id = boot_id
        self._splitter = Splitter()
        self._spent_ids: list[str] = []
        self._roll_id = ""
        self._answer = ""
        self._shake: Shake | None = None
        self._since_beat_ms = 0
        board.run_motor(False)
        self._greet()

    def receive(self, data: bytes) -> None:
        for line in self._splitter.feed(data):
            self._obey(unseal(line))

    def tick(self, elapsed_ms: int) -> None:
        self._since_beat_ms += elapsed_ms
        if self._since_beat_ms >= BEAT_MS:
            self._since_beat_ms = 0
            self._say(f"BEAT {self._boot_id}")
        if self._shake and (outcome := self._shake.tick(elapsed_ms)):
            self._stop()
            self._report(*outcome)

    def _obey(self, words: list[str]) -> None:
        if words == ["HELLO"]:
            self._greet()
        elif len(words) < 2 or not is_roll_id(words[1]):
            return
        elif words[0] == "ROLL" and len(words) == 3:
            self._roll(words[1], words[2])
        elif words[0] == "ASK":
            self._tell(words[1])
        elif words[0] == "ACK":
            self._forget(words[1])

    def _roll(self, roll_id: str, boot_id: str) -> None:
        # An order addressed to an earlier boot may have been carried out by that boot.
        if boot_id != self._boot_id or roll_id in self._spent_ids:
            self._tell(roll_id)
        elif self._shake:
            self._say(self._answer)
        else:
            self._spend(roll_id)
            self._roll_id = roll_id
            self._start()

    def _start(self) -> None:
        if self._board.lid_is_open():
            self._report("FAIL", "lid-open")
        else:
            self._shake = Shake(self._board)
            self._report("BUSY", "")

    def _stop(self) -> None:
        self._board.run_motor(False)
        self._shake = None

    def _forget(self, roll_id: str) -> None:
        self._spend(roll_id)  # so that an order delayed on the wire cannot shake after this
        if roll_id == self._roll_id:
            self._stop()
            self._roll_id = ""

    def _spend(self, roll_id: str) -> None:
        if roll_id not in self._spent_ids:
            self._spent_ids.append(roll_id)
            self._spent_ids = self._spent_ids[-REMEMBERED_ROLLS:]

    def _report(self, verb: str, detail: str) -> None:
        self._answer = f"{verb} {self._roll_id} {detail}".strip()
        self._say(self._answer)

    def _tell(self, roll_id: str) -> None:
        self._say(self._answer if roll_id == self._roll_id else f"UNKNOWN {roll_id}")

    def _greet(self) -> None:
        abilities = "shake,read" if self._board.reads else "shake"
        self._say(f"HELLO {VERSION} {abilities} {self._boot_id}")

    def _say(self, text: str) -> None:
        self._board.send(seal(text))
