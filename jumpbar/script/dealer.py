"""A script's dealer: taps what a person would, waits out faults, and throws again."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from controller.devices.faults import Fault
from controller.dice import Roll
from controller.floor.commands import Release
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.messages import Message
from controller.records.verify import verify
from controller.refusal import Refused
from controller.table.messages import StaffCommand, game_of
from controller.table.order import Order
from controller.table.rules import needs_supervisor
from controller.table.state import TableState
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from jumpbar.formats.lines import blaming
from jumpbar.formats.output import Output
from jumpbar.games.part import Part
from jumpbar.games.registry import PARTS
from jumpbar.script.lines import Faces, Photo, ScriptLine, Shared, Step, Strike
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from simulators.bench import Bench, Setup

if TYPE_CHECKING:
    from vision.reading import Frame

# In the script's own time, which does not wait.
PATIENCE_S = 120.0
FAULT_S = 3.0

# Throws beyond one for each fault struck, before the dealer gives up and keys the dice.
SPARE_THROWS = 3


def check_playable(lines: Sequence[ScriptLine], bench: Bench) -> None:
    """Refuse a fault or a photograph that this bench cannot give, before anything is dealt."""
    for where, step in lines:
        with blaming(where):
            if isinstance(step, Strike):
                bench.faults.find(step.fault)
            elif isinstance(step, Photo):
                if bench.camera is None:
                    raise Refused("A photo needs a camera: use --dice camera.")
                _picture(step.path)


def _picture(path: Path) -> "Frame":
    from hardware.camera.files import load_picture  # most scripts need not wait for OpenCV

    return load_picture(path)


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

    @property
    def _part(self) -> Part:
        return PARTS[self._state.game]

    def deal(self, lines: Sequence[ScriptLine]) -> None:
        self._take_over()
        for at, (where, line) in enumerate(lines):
            with blaming(where):
                step = line.under(self._state.game) if isinstance(line, Shared) else line
                if isinstance(step, Message):
                    remark = self._part.remark_on(step, self._state)
                    step = self._part.filled_in(step, self._state, self._commands(lines, at + 1))
                    if remark:
                        self._output.remark(f"{where}: {remark}")
                self._check_makes_sense(step)
                self.do(step)
        if not lines:
            self._output.remark("The script is empty.")
        elif unfinished := self._part.unfinished(self._state):
            self._output.remark(unfinished)

    def _commands(self, lines: Sequence[ScriptLine], start: int) -> Iterator[Message]:
        for at in range(start, len(lines)):
            step = lines[at].step
            reading = step.readings.get(self._state.game) if isinstance(step, Shared) else step
            if isinstance(reading, Message):
                yield reading

    def do(self, step: Step) -> None:
        felt = self._bench.felt
        match step:
            case Strike(fault):
                self._bench.strike(fault)
                self._struck += 1
            case Faces(deed) | (Message() as deed) if self._is_seen_on_the_board(deed):
                pass
            case Message() if felt and felt.act_out(step, self._simulated.table):
                self._key_what_the_camera_missed()
            case Faces(faces):
                self._key_what_the_camera_missed()
                choose = partial(self._bench.world.choose, faces)
                if self._bench.setup is Setup.MANUAL or not self._throw(choose, SPARE_THROWS):
                    self._tap(ArmRoll())
                    self._let_faults_strike()
                    self._tap(KeyRoll(faces))
            case Photo(path):
                self._key_what_the_camera_missed()
                if not self._throw(partial(self._bench.world.choose_photo, _picture(path)), 0):
                    self._output.remark(f"No roll: {path} was not read.")
            case Message():
                self._tap(step)
        self._pay()

    def _is_seen_on_the_board(self, deed: Roll | Message) -> bool:
        """Under a referee the players make each roll and play, and the camera should enter it."""
        if not (board := self._bench.board):
            return False
        board.set_out(self._state)
        self._wait_while(lambda: board.busy or self._devices_in_trouble())
        version, self._struck = self._state.version, 0
        if not board.act_out(deed, self._state):
            return False
        self._wait_while(lambda: board.busy)
        if self._state.version == version:
            self._output.remark("The camera was unsure, so the dealer entered it by touch.")
        return self._state.version != version

    def _key_what_the_camera_missed(self) -> None:
        if felt := self._bench.felt:
            self._wait_for_the_felt()
            for command in felt.to_key(self._state):
                self._output.remark("The bet camera did not give a bet, so the dealer keyed it.")
                self._tap(command)

    def _wait_for_the_felt(self) -> None:
        if felt := self._bench.felt:
            self._wait_while(lambda: felt.busy and self._state.playing.bank is not None)
            self._simulated.turn()

    def _check_makes_sense(self, step: Step) -> None:
        """The table would refuse these too, but in a dealer's words and not a script's."""
        playing = self._part.game
        if isinstance(step, Faces | Photo):
            self._part.check_may_roll(self._state)
        elif isinstance(step, Message) and (game := game_of(step, playing)) and game is not playing:
            raise Refused(f"The table is set for another game: write `game {game.name}` first.")

    def _take_over(self) -> None:
        """Check the journal, and finish whatever the last dealer was stopped in the middle of."""
        self._simulated.table.check_running()
        with JournalReader(self._simulated.table.folder) as journal:
            for _ in verify(journal):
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
            throw = self._state.throw  # None where Paid is what confirms a reading
            is_read = throw is None or throw.faces is not None
            if is_read and self._bench.world.cocked:
                self._output.remark("The camera missed a cocked die, and the dealer saw it.")
            elif is_read:
                if throw:
                    self._tap(ConfirmRoll())
                return True
            self._tap(NoRoll(throw.fault.value if throw and throw.fault else "Not confirmed"))
        return False

    def _let_faults_strike(self) -> None:
        """Keyed dice are not waited for, so the table is given a moment for each fault."""
        until_s, self._struck = self._simulated.clock.monotonic() + FAULT_S * self._struck, 0
        self._wait_while(lambda: self._simulated.clock.monotonic() < until_s)

    def _pay(self) -> None:
        self._wait_for_the_felt()
        while command := self._part.pay(self._state):
            self._tap(command)
            self._wait_for_the_felt()

    def _tap(self, command: StaffCommand) -> None:
        self._wait_while(self._is_stopped)
        if self._state.floor.hold is not None:
            self._simulated.table.submit(Order(Release(), SUPERVISOR))
        order = Order(
            command, DEALER, SUPERVISOR if needs_supervisor(self._state, command) else None
        )
        for event in self._simulated.table.submit(order).events:
            self._part.print_event(self._output, event, self._state)

    def _is_stopped(self) -> bool:
        return self._simulated.table.halt is not None or self._bench.panel.tampered

    def _devices_in_trouble(self) -> bool:
        devices = self._bench.shaker, self._bench.camera, self._bench.board_camera
        return any(device.trouble for device in devices if device)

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
