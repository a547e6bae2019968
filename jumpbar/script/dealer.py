"""A script's dealer: taps what a person would, waits out faults, and throws again."""

from collections.abc import Callable, Sequence
from functools import partial

from controller import backgammon
from controller.backgammon.commands import ConfirmPaid
from controller.backgammon.events import GamePaid
from controller.casino.commands import BettingCommand, Paid, PlaceBet
from controller.casino.events import RoundFinished
from controller.faults import Fault
from controller.floor.commands import Release
from controller.journal.reader import JournalReader
from controller.refusal import Refused
from controller.table.audit import audit
from controller.table.messages import StaffCommand
from controller.table.order import Order
from controller.table.state import Game, Phase, TableState
from controller.table.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from hardware.camera.files import load_picture
from jumpbar.script.backgammon import print_game
from jumpbar.script.lines import Faces, Line, Photo, Step, Strike, blaming
from jumpbar.script.output import Output
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from simulators.bench import Bench, Setup

# In the script's own time, which does not wait.
PATIENCE_S = 120.0
FAULT_S = 3.0

# Throws beyond one for each fault struck, before the dealer gives up and keys the dice.
SPARE_THROWS = 3


def check_playable(lines: Sequence[Line], bench: Bench) -> None:
    """Refuse a fault or a photograph that this bench cannot give, before anything is dealt."""
    for where, step in lines:
        with blaming(where):
            if isinstance(step, Strike):
                bench.faults.find(step.fault)
            elif isinstance(step, Photo):
                if bench.camera is None:
                    raise Refused("A photo needs a camera: use --dice camera.")
                load_picture(step.path)


class ScriptDealer:
    def __init__(self, simulated: SimulatedTable, output: Output) -> None:
        self._simulated = simulated
        self._bench = simulated.bench
        self._output = output
        self._struck = 0
        self._on_show: set[Fault] = set()

    @property
    def _state(self) -> TableState:
        return self._simulated.table.state

    def deal(self, lines: Sequence[Line]) -> None:
        self._take_over()
        for where, step in lines:
            if isinstance(step, PlaceBet) and step.seat in self._state.casino.bets:
                self._output.remark(f"{where}: this replaces seat {step.seat}'s bet.")
            with blaming(where):
                self._check_makes_sense(step)
                self.do(step)
        if not lines:
            self._output.remark("The script is empty.")
        elif round_ := self._state.casino.in_play:
            self._output.remark(
                f"Round {round_.number} is waiting for roll {len(round_.rolls) + 1}."
            )
        elif self._state.sitting and (game := self._state.sitting.game):
            self._output.remark(f"Game {game.number} is still in play.")

    def do(self, step: Step) -> None:
        match step:
            case Strike(fault):
                self._bench.strike(fault)
                self._struck += 1
            case Faces(faces):
                choose = partial(self._bench.world.choose, faces)
                if self._bench.setup is Setup.MANUAL or not self._throw(choose, SPARE_THROWS):
                    self._tap(ArmRoll())
                    self._let_faults_strike()
                    self._tap(KeyRoll(faces))
            case Photo(path):
                if not self._throw(partial(self._bench.world.choose_photo, load_picture(path)), 0):
                    self._output.remark(f"No roll: {path} was not read.")
            case _:
                self._tap(step)
        self._pay()

    def _check_makes_sense(self, step: Step) -> None:
        """The table would refuse these too, but in a dealer's words and not a script's."""
        state = self._state
        other = Game.BACKGAMMON if state.game is Game.CASINO else Game.CASINO
        if isinstance(step, backgammon.Command if other is Game.BACKGAMMON else BettingCommand):
            raise Refused(f"The table is set for the other game: write `game {other}` first.")
        between_rounds = state.phase is Phase.BETTING and not state.casino.bets
        if isinstance(step, Faces | Photo) and between_rounds and (last := state.casino.round):
            raise Refused(
                f"A round without bets is not rolled, and round {last.number} ended "
                f"after {len(last.rolls)} rolls."
            )

    def _take_over(self) -> None:
        """Check the journal, and finish whatever the last dealer was stopped in the middle of."""
        self._simulated.table.check_running()
        with JournalReader(self._simulated.table.folder) as journal:
            for _ in audit(journal):
                pass
        self._simulated.open_shift()
        if self._state.throw and self._state.throw.faces:
            self._tap(ConfirmRoll())
        elif self._state.throw:
            self._tap(NoRoll(Fault.INTERRUPTED.value))
        self._pay()

    def _throw(self, choose: Callable[[], None], spare_throws: int) -> bool:
        """Throw until the table has a reading and confirm it; False if it never does."""
        throws, self._struck = 1 + self._struck + spare_throws, 0
        for _ in range(throws):
            self._wait_while(self._devices_in_trouble)
            choose()
            self._tap(ArmRoll())
            self._wait_while(lambda: self._state.phase is Phase.ROLLING)
            throw = self._state.throw
            if throw and throw.faces and self._bench.world.cocked:
                self._output.remark("The camera missed a cocked die, and the dealer saw it.")
            elif throw and throw.faces:
                self._tap(ConfirmRoll())
                return True
            self._tap(NoRoll(throw.fault.value if throw and throw.fault else "Not confirmed"))
        return False

    def _let_faults_strike(self) -> None:
        """Keyed dice are not waited for, so the table is given a moment for each fault."""
        until_s, self._struck = self._simulated.clock.monotonic() + FAULT_S * self._struck, 0
        self._wait_while(lambda: self._simulated.clock.monotonic() < until_s)

    def _pay(self) -> None:
        if self._state.phase is Phase.PAY:
            self._tap(Paid(roll_next=False))
        elif self._state.sitting and self._state.sitting.payment_due:
            self._tap(ConfirmPaid())

    def _tap(self, command: StaffCommand) -> None:
        self._wait_while(self._is_stopped)
        if self._state.floor.hold is not None:
            self._simulated.table.submit(Order(Release(), SUPERVISOR))
        order = Order(command, DEALER, SUPERVISOR if command.supervised else None)
        for event in self._simulated.table.submit(order).events:
            if isinstance(event, RoundFinished):
                self._output.round(event.round)
            elif isinstance(event, GamePaid) and (sitting := self._state.sitting):
                print_game(self._output, self._state.sittings, sitting, event)

    def _is_stopped(self) -> bool:
        return self._simulated.table.halt is not None or self._bench.panel.tampered

    def _devices_in_trouble(self) -> bool:
        return any(device.trouble for device in (self._bench.shaker, self._bench.camera) if device)

    def _wait_while(self, waiting: Callable[[], bool]) -> None:
        give_up_s = self._simulated.clock.monotonic() + PATIENCE_S
        while waiting() and self._simulated.clock.monotonic() < give_up_s:
            self._simulated.turn()
            self._bench.step()
            self._call_out_faults()
            table = self._simulated.table
            if table.halt and table.halt.fault is Fault.JOURNAL_DAMAGED:
                table.check_running()

    def _call_out_faults(self) -> None:
        table = self._simulated.table
        showing = [*table.state.faults]
        if table.state.throw and table.state.throw.fault:
            showing.append(table.state.throw.fault)
        if table.halt:
            showing.append(table.halt.fault)
        for fault in dict.fromkeys(showing):
            if fault not in self._on_show:
                self._output.fault(fault)
        self._on_show = set(showing)
