"""A board, its two players and the camera's view of them, moving with a clock."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from controller.devices.ports import Clock
from controller.dice import Roll
from controller.messages import Message
from controller.table.state import TableState
from simulators.board import following
from simulators.board.lens import BoardLens
from simulators.board.players import HABITS, SLIPS, Players
from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook
from simulators.ticking import TickingCamera

UNPLUGGED_S = 3.0
LOOK_SEED = 2_000_001

FAULTS = {
    # These players wait for the table, so they never throw early.
    **{
        name: help
        for name, help in (SLIPS | HABITS).items()
        if name not in ("quick-throw", "tumble")
    },
    "board-unplug": "The cable of the camera over the board is out for three seconds.",
}


class SimulatedBoard:
    """Give `open` to the real driver. Unless `players.rates` is set, only struck slips happen."""

    def __init__(self, clock: Clock, seed: int | None = None) -> None:
        self.players = Players(seed, {})
        self.lens = BoardLens(BoardLook.random(LOOK_SEED))
        self.shown = self.players.now
        self._clock = clock
        self._deeds: deque[Iterator[Tableau]] = deque()
        self._held_until_s = -math.inf
        self._camera = TickingCamera(clock, lambda: self.lens.draw(self.shown))
        self.open = self._camera.open

    @property
    def busy(self) -> bool:
        return bool(self._deeds) or self._clock.monotonic() < self._held_until_s

    def do(self, deed: Iterator[Tableau]) -> None:
        """After what they are already doing."""
        self._deeds.append(deed)

    def set_out(self, state: TableState) -> None:
        self.do(following.set_out(self.players, state))

    def act_out(self, step: Roll | Message, state: TableState) -> bool:
        """False if this is not a roll or a play for the players to make."""
        if deed := following.act_out(self.players, step, state):
            self.do(deed)
        return deed is not None

    def play_on(self, table: Callable[[], TableState]) -> None:
        self.do(following.play_on(self.players, table))

    def tick(self) -> None:
        while self._deeds and (now_s := self._clock.monotonic()) >= self._held_until_s:
            if tableau := next(self._deeds[0], None):
                self.shown, self._held_until_s = tableau, now_s + tableau.held_s
            else:
                self._deeds.popleft()

    def strike(self, name: str) -> None:
        if name in SLIPS | HABITS:
            self.players.strike(name)
        else:
            self._camera.unplug(UNPLUGGED_S)
