"""Enters at the table what the camera over the board sees, and holds its question for a tap."""

import logging
import threading
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.devices.scenes import BoardCamera
from controller.files.photos import Photos
from controller.floor.state import TABLE
from controller.games.following import CameraOrders, GameFollower, RefereeView
from controller.messages import Message
from controller.records.scene_log import SceneLog
from controller.refusal import Halted, Refused, Stale
from controller.runtime.health import keep_photograph
from controller.table.order import Order
from controller.table.state import TableState
from controller.table.table import Table
from controller.throw import SeenOnBoard

MAX_ENTRIES_A_TURN = 8  # so that catching up never holds the writer loop for long
CALM_S = 4.0  # with no change on the board for this long, the players can be asked something

log = logging.getLogger(__name__)


class Referee:
    """The writer loop calls `turn`. Any thread may read `view`, and `answer`."""

    def __init__(
        self, table: Table, camera: BoardCamera, photos: Photos, calm_s: float = CALM_S
    ) -> None:
        self.view = RefereeView()
        self._table, self._camera, self._photos = table, camera, photos
        self._calm_s, self._changed_s = calm_s, table.clock.monotonic()
        self._lock = threading.Lock()
        self.forget()

    @property
    def trouble(self) -> Fault | None:
        return self._camera.trouble

    def forget(self) -> None:
        """Start from the table as it stands, as after a restart."""
        self._game = ""
        self._follower: GameFollower | None = None
        self._weighed: int | None = None  # the last version with nothing to enter
        self._refusal = ""
        self._looked = 0
        self._log: SceneLog | None = None

    def turn(self) -> None:
        with self._lock:
            try:
                self._follow()
            except Exception:  # our own bug must not stop a table that can be dealt by touch
                log.exception("The referee failed, and starts afresh.")
                self.forget()
            self._show()
            self._keep_clock()

    def answer(self, number: int, choice: int, actor: str) -> None:
        """Take one of the choices of the question that has this number. Raises Refused."""
        with self._lock:
            state, follower, question = self._table.state, self._follower, self.view.question
            current = (number, self._weighed) == (self.view.number, state.version)
            if not (follower and question and current):
                raise Stale("The board has changed since that was asked: look, and tap again.")
            if not 0 <= choice < len(question.choices):
                raise Refused(f"That question has no choice {choice}.")
            self._weighed = None
            self._enter(follower.answer(choice, _play(state)), state, actor)
            self._follow()
            self._show()

    def seen_with(self, command: Message) -> SeenOnBoard | None:
        """A play that is entered by touch keeps its photograph too. Raises Refused."""
        with self._lock:
            self._check(command)
            in_view = self._camera.watching and self._camera.sees_board and not self.trouble
            jpeg = self._follower.photograph_for(command) if self._follower and in_view else None
            return SeenOnBoard(self._keep(jpeg), dice_read=False) if jpeg else None

    def check_command(self, command: Message) -> None:
        """Refuses a payment while the cube is in question."""
        with self._lock:
            self._check(command)

    def result_photograph(self) -> bytes | None:
        with self._lock:
            return self._follower.result_photograph if self._follower else None

    def _check(self, command: Message) -> None:
        if self._follower:
            self._follower.check_command(command, _play(self._table.state))

    def _follow(self) -> None:
        state, camera = self._table.state, self._camera
        if state.game != self._game:
            self._game, make = state.game, state.playing.follower
            self._follower, camera.watching = make and make(), False
        follower, scenes = self._follower, camera.poll()
        if follower is None:
            return
        follower.silent = camera.silent
        wanted = follower.wants_scenes(_play(state))
        for scene in scenes:
            changed = follower.see(scene, _play(state))
            self._changed_s = self._table.clock.monotonic() if changed else self._changed_s
            if camera.silent:
                self._log_for(state).add(scene if changed else replace(scene, jpeg=None))
        if camera.silent and (scenes or state.version != self._weighed):
            self._log_for(state).add_books(follower.books(_play(state)))
        fresh, woken = follower.fresh_look_wanted(_play(state)), wanted and not camera.watching
        camera.watching = wanted
        if woken or fresh not in (0, self._looked):
            camera.look_again()
            self._changed_s = self._table.clock.monotonic()
        self._looked = fresh
        if scenes or state.version != self._weighed:
            self._weighed, self._refusal = None, ""
            self._catch_up(follower)

    def _log_for(self, state: TableState) -> SceneLog:
        name = f"{state.game}-{state.playing.records.latest(_play(state))}"
        if self._log is None or self._log.name != name:
            self._log = SceneLog(self._table.folder, name)
        return self._log

    def _catch_up(self, follower: GameFollower) -> None:
        for _ in range(MAX_ENTRIES_A_TURN):
            state = self._table.state
            if self._is_stopped(state):
                return
            try:
                if (orders := follower.next_orders(_play(state))) is None:
                    self._weighed = state.version
                    return
                self._enter(orders, state, TABLE)
            except (Stale, Halted):
                return  # a tap came first, or the disk failed; the next turn looks again
            except Refused as refusal:
                self._weighed = self._table.state.version
                self._refusal = f"Enter it by touch. {refusal}"
                return

    def _keep_clock(self) -> None:
        state, asking = self._table.state, self.view.question is not None
        if self._follower and (
            command := self._follower.clock_command(_play(state), asking=asking)
        ):
            with suppress(
                Refused
            ):  # a tap came first, or the disk failed; the next turn tries again
                self._table.submit(Order(command, version=state.version))

    def _enter(self, orders: CameraOrders, state: TableState, actor: str) -> None:
        for version, (command, jpeg) in enumerate(orders.commands, start=state.version):
            seen = SeenOnBoard(self._keep(jpeg), dice_read=actor == TABLE)
            self._table.submit(Order(command, actor, version=version, seen=seen))
        orders.then(_play(self._table.state))

    def _keep(self, jpeg: bytes | None) -> str | None:
        if jpeg is None:
            return None
        return keep_photograph(self._table, self._photos, jpeg, "the board")

    def _is_stopped(self, state: TableState) -> bool:
        """Throws wait in the follower meanwhile. A reading from the tray is for the dealer."""
        floor, read_elsewhere = state.floor, state.throw and not state.throw.rolling
        return bool(
            self._table.halt or floor.hold is not None or not floor.shift_open or read_elsewhere
        )

    def _show(self) -> None:
        view = self._view()
        number = self.view.number + (view.question != self.view.question)
        if (view := replace(view, number=number)) != self.view:
            self.view = view
            self._table.announce()

    def _view(self) -> RefereeView:
        if not (self._follower and self._camera.watching) or self._is_stopped(self._table.state):
            return RefereeView()
        if self._refusal:
            return RefereeView(advice=self._refusal, silent=self._camera.silent)
        calm = self._table.clock.monotonic() - self._changed_s >= self._calm_s
        view = self._follower.view(calm=calm, in_view=self._camera.sees_board and not self.trouble)
        if self.trouble or self._camera.sees_board:  # a fault has its own advice
            return view
        return replace(view, advice="The board is not in view")


def _play(state: TableState) -> Any:
    return state.of(state.playing)
