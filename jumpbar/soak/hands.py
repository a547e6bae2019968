"""A dealer's taps and throws at a simulated table, with mishaps at any moment."""

import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.devices.ports import Clock
from controller.dice import Roll, ascending
from controller.floor.commands import Release
from controller.games.game import Phase
from controller.refusal import Refused, Stale
from controller.table.house import House
from controller.table.messages import StaffCommand
from controller.table.order import Order, Receipt
from controller.table.rules import needs_supervisor
from controller.table.state import TableState
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from jumpbar.soak.books import Books, Discrepancy, agree
from jumpbar.soak.screens import HttpScreens, Screen
from simulators.bench import STEP_S, Setup

TAP_PREFIX = "tap-"
PATIENCE_S = 300.0
# With no camera to be given every frame, time can pass in longer steps.
LONG_STEP_S = 0.25
# A restore verifies the whole journal, so they come ever more rarely.
RESTORED_AT_TAPS = frozenset(150 * 3**power for power in range(20))

# Backs up a stopped table's folder, empties it and restores it. Gives the rules that it would run.
OntoNewCard = Callable[[Path, Clock], House]


class Hands:
    """The dealer's. Every choice is drawn from `luck`, so that a seed always deals the same way."""

    def __init__(
        self,
        simulated: SimulatedTable,
        screens: HttpScreens,
        luck: random.Random,
        onto_new_card: OntoNewCard,
    ) -> None:
        self._onto_new_card = onto_new_card
        self.luck = luck
        self.books = Books()
        self.solo = simulated.table.state.floor.solo
        self.dealer = SUPERVISOR if self.solo else DEALER
        self.tally: Counter[str] = Counter()
        self._simulated, self._screens = simulated, screens
        self._table, self._bench = simulated.table, simulated.bench
        self.felt = self._bench.felt
        self._faults = [fault.name for fault in self._bench.faults if fault.name != "corrupt"]
        self._last_throw, self._last_shaken = 0, ""

    @property
    def state(self) -> TableState:
        return self._table.state

    @property
    def chip_cents(self) -> int:
        """The smallest chip. Every amount that is staked is a multiple of it."""
        return min(self.state.house.chips_cents)

    def check_displays(self) -> None:
        for display in self._screens.displays:
            display.check_reaches(self._table.changes)

    def happens(self, what: str, chance: float) -> bool:
        """Leave something to chance, and count it when it comes up."""
        comes_up = self.luck.random() < chance
        self.tally[what] += comes_up
        return comes_up

    def any_dice(self) -> Roll:
        return self.luck.randint(1, 6), self.luck.randint(1, 6)

    def tap(self, command: StaffCommand) -> Receipt:
        self.release()
        return self._submit(command)

    def release(self) -> None:
        """Wait out any halt, and end any hold."""
        self._wait_while(self._is_stopped)
        if self.state.floor.hold is not None:
            self._submit(Release())

    def wait_for_felt(self) -> None:
        """Under a bet camera: until the chips are still, and the table has heard of them."""
        if felt := self.felt:
            self._wait_while(lambda: felt.busy or self._is_stopped())
            self._simulated.turn()

    def throw(self, called: Roll | None = None) -> Roll:
        """Roll until a throw stands, and give what the dice really show. `called` misreads it."""
        world = self._bench.world
        if self.happens("device and table faults", 0.1):
            self._bench.strike(self.luck.choice(self._faults))
        while not self._land():
            pass
        if called or self.state.phase is not Phase.CONFIRM:
            self.tap(KeyRoll(called or world.faces))
        else:
            self._check_reading()
            self.tap(ConfirmRoll())
        self._last_throw = world.latest.number
        return world.faces

    def _land(self) -> bool:
        """One throw. False if it has to be thrown again."""
        world = self._bench.world
        if self.state.phase in (Phase.BETTING, Phase.TO_ROLL, Phase.SPOILT):
            self.tap(ArmRoll())
        if self._bench.setup is Setup.MANUAL:
            world.throw()
        else:
            self._wait_while(lambda: self.state.phase is Phase.ROLLING)
        if self.happens("no-rolls", 0.01):
            self.tap(NoRoll("Off the table"))
            return False
        if self.state.phase is not Phase.SPOILT:
            return True
        readable = world.latest.number > self._last_throw and not world.cocked
        return readable and self.happens("spoilt throws keyed", 0.3)

    def _check_reading(self) -> None:
        world, throw = self._bench.world, self.state.throw
        if world.latest.number == self._last_throw or world.cocked:
            raise Discrepancy("The table read dice that were cocked, or had not been thrown.")
        read = throw and throw.faces and ascending(throw.faces)
        agree("The dice", table=read, truth=ascending(world.faces))

    def _submit(self, command: StaffCommand) -> Receipt:
        witness = SUPERVISOR if needs_supervisor(self.state, command) and not self.solo else None
        tap_id = f"{TAP_PREFIX}{self.books.taps}"
        order = Order(command, self.dealer, witness, tap_id, self.state.version)
        if self.happens("races between screens", 0.02):
            order, row = self._race(order)
        else:
            row = self._any_screen().send(order)
        self.books.taps += 1
        if self.happens("restarts", 0.002):
            self._simulated.restart()
            self._tap_again(order, row)  # as if the answer had been lost
        if self.books.taps in RESTORED_AT_TAPS:
            self.check_displays()
            self._simulated.restart(self._restore_onto_a_new_card)
            self._tap_again(order, row)
        if self.happens("double taps", 0.02):
            self._tap_again(order, row)
        if self.happens("stale screens", 0.02):
            self._tap_from_stale_screen(order)
        if self.happens("clock steps", 0.003):
            self._simulated.clock.step_wall(self.luck.uniform(-86_400, 86_400))
        # The API gives no events, but the table repeats its answer to an id that it has taken.
        receipt = self._table.submit(order)
        agree("The row of a tap", table=receipt.seq, truth=row)
        return receipt

    def _restore_onto_a_new_card(self) -> None:
        restored = self._onto_new_card(self._table.folder, self._table.clock)
        agree("The restored rules", table=restored, truth=self.state.house)
        self.tally["restores onto a new card"] += 1

    def _is_stopped(self) -> bool:
        return self._table.halt is not None or self._bench.panel.tampered

    def _any_screen(self) -> Screen:
        return self.luck.choice(self._screens.of[self.dealer])

    def _race(self, order: Order) -> tuple[Order, int]:
        """The same tap on two screens at one moment: only one may count."""
        rivals = [order, replace(order, id=f"{order.id}-rival")]
        rows = self._screens.race(rivals)
        taken = [(each, row) for each, row in zip(rivals, rows, strict=True) if row]
        if len(taken) != 1:
            raise Discrepancy(f"{order.command} was taken from a stale screen, or from neither.")
        return taken[0]

    def _tap_again(self, order: Order, row: int) -> None:
        head = self._table.head
        agree("The answer to a second tap", table=self._any_screen().send(order), truth=row)
        agree("The last row after a second tap", table=self._table.head, truth=head)

    def _tap_from_stale_screen(self, order: Order) -> None:
        try:
            self._any_screen().send(replace(order, id=f"stale-{order.id}"))
        except Stale:
            return
        except Refused:
            pass  # refused, but only by luck
        raise Discrepancy(f"A stale screen's {order.command} was not seen to be stale.")

    def _wait_while(self, waiting: Callable[[], bool]) -> None:
        clock = self._simulated.clock
        give_up_s = clock.monotonic() + PATIENCE_S
        while waiting():
            if self._table.halt and self._table.halt.fault is Fault.JOURNAL_DAMAGED:
                self._table.check_running()
            if clock.monotonic() > give_up_s:
                raise Discrepancy(f"The table is stuck at {self.state.phase}.")
            self._simulated.turn()
            self._step()

    def _step(self) -> None:
        dome, throw = self._bench.dome, self.state.throw
        runs = dome.motor_runs if dome else 0
        self._bench.step(STEP_S if self._bench.camera else LONG_STEP_S)
        if dome and dome.motor_runs > runs:
            self._shaken(throw.roll_id if throw else None, dome.motor_runs - runs)

    def _shaken(self, roll_id: str | None, times: int) -> None:
        if roll_id is None or times > 1 or roll_id == self._last_shaken:
            raise Discrepancy("The dice were shaken twice for one roll, or with none armed.")
        self._last_shaken = roll_id
