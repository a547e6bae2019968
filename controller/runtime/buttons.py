"""What the panel's buttons, lamps and tamper switch mean at the table."""

from collections.abc import Callable
from contextlib import suppress

from controller.devices.faults import Fault
from controller.devices.ports import Button, Lamps, Panel
from controller.floor.commands import Hold
from controller.games.game import Phase
from controller.messages import Message
from controller.refusal import Halted, Refused
from controller.table.order import Order
from controller.table.rules import large_payment
from controller.table.state import TableState
from controller.table.table import Table
from controller.throw import ArmRoll, ConfirmRoll

# A button has no screen to be stale, so a press counts only on a state that has been on show this
# long. Otherwise one double press would confirm a roll and mark it paid.
SEEN_FOR_S = 0.5

_CLOCK_BUTTONS = (Button.CLOCK_1, Button.CLOCK_2)


class Buttons:
    def __init__(
        self, table: Table, panel: Panel, check: Callable[[Message], None] = lambda _: None
    ) -> None:
        """`check` may refuse a command, as a referee does a payment."""
        self._table = table
        self._panel, self._check = panel, check
        self._version = table.state.version
        self._shown_since_s = table.clock.monotonic()
        self._lamps = Lamps()

    def turn(self) -> None:
        state, now_s = self._table.state, self._table.clock.monotonic()
        if state.version != self._version:
            self._version, self._shown_since_s = state.version, now_s
        for button in self._panel.poll():
            if button in _CLOCK_BUTTONS:
                self._press_clock(_CLOCK_BUTTONS.index(button))
            elif now_s - self._shown_since_s >= SEEN_FOR_S:
                self._press(button, state)
        self._table.note(Fault.TAMPER, present=self._panel.tampered)
        if self._panel.tampered and state.floor.hold is None:
            with suppress(Halted):
                self._table.submit(Order(Hold(Fault.TAMPER.advice)))
        self._light(self._table.state)

    def _press(self, button: Button, state: TableState) -> None:
        confirm = (None if state.throw else state.status.confirm) or ConfirmRoll()
        roll = state.status.roll or ArmRoll()
        self._give(roll if button is Button.ROLL else confirm, state.version)

    def _press_clock(self, side: int) -> None:
        """It counts at once and on any state, since a player's time is running."""
        if keys := self._table.state.status.clock_keys:
            self._give(keys[side], None)

    def _give(self, command: Message, version: int | None) -> None:
        dealer = self._table.state.floor.dealer
        if dealer is None or large_payment(self._table.state, command):
            self._panel.buzz()
            return
        try:
            self._check(command)
            self._table.submit(Order(command, dealer, version=version))
        except Refused:
            self._panel.buzz()

    def _light(self, state: TableState) -> None:
        stopped = self._table.halt is not None or state.floor.hold is not None
        lamps = Lamps(
            bets_open=state.phase is Phase.BETTING and not stopped,
            no_more_bets=state.status.bets_closed,
            fault=stopped or state.phase is Phase.SPOILT or bool(state.faults),
        )
        if lamps.fault and not self._lamps.fault:
            self._panel.buzz()
        self._lamps = lamps
        self._panel.show(lamps)
