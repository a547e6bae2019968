"""The table's state as every screen sees it; never the tray's balance, as counts are blind."""

import hashlib
import threading
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, defstruct, json

from controller.floor.state import Alarm
from controller.games.following import RefereeView
from controller.games.game import Phase
from controller.runtime.loop import Devices
from controller.table.state import GameName, TableState
from controller.table.table import Halt, Table
from dealer_ui.floor.view import FloorView, floor_view
from dealer_ui.games.registry import SCREENS
from dealer_ui.table.dice import OUTAGES, DiceView, dice_view
from dealer_ui.web.replies import Money

_BACK = "The {} is back, but it missed this roll: key the dice or roll again."


class Notice(Struct):
    """A fault or a warning, with one sentence on what to do."""

    code: str
    advice: str
    halts: bool = False


class Link(Struct):
    label: str
    href: str


class _Shared(Struct):
    """`version` goes back with each command. `revision` orders the states within one `run`.

    `screens` changes when an upgrade changes the pages, so that open ones know to reload.
    """

    run: str
    screens: str
    revision: int
    version: int
    table: str
    house_name: str
    logo: str
    money: Money
    simulated: bool
    shift_open: bool
    dealer: str | None
    held: str | None
    game: GameName
    phase: Phase
    faults: list[Notice]
    links: Sequence[Link]
    floor: FloorView
    dice: DiceView
    referee: RefereeView | None
    bet_camera: bool


if TYPE_CHECKING:
    State = _Shared
else:
    # One more field for each game, under its name.
    _VIEWS = [(screens.game.name, screens.view_type) for screens in SCREENS]
    State = defstruct("State", _VIEWS, bases=(_Shared,), namespace={"__doc__": _Shared.__doc__})


class Viewer:
    """Encodes each change once, however many screens are watching."""

    def __init__(self, table: Table, devices: Devices, links: Sequence[Link]) -> None:
        self._table = table
        self._devices = devices
        self._links = links
        self._run = uuid.uuid4().hex
        self._screens = _edition_of_screens()
        self._lock = threading.Lock()
        self._latest = (-1, b"")

    def latest(self) -> tuple[int, bytes]:
        """The revision, and the state as JSON."""
        with self._lock:
            # The count is read first, so the state may be newer than its revision but never older.
            revision = self._table.changes
            if revision != self._latest[0]:
                self._latest = revision, json.encode(self._view(revision, self._table.state))
            return self._latest

    def _view(self, revision: int, state: TableState) -> State:
        return State(
            run=self._run,
            screens=self._screens,
            revision=revision,
            version=state.version,
            table=state.house.table_name,
            house_name=state.house.house_name,
            logo=state.house.logo,
            money=Money.of(state.house),
            simulated=state.simulated,
            shift_open=state.floor.shift_open,
            dealer=state.floor.dealer,
            held=state.floor.hold,
            game=state.game,
            phase=state.phase,
            faults=_notices(state, self._table.halt),
            links=self._links,
            floor=floor_view(state),
            dice=dice_view(state, self._devices),
            bet_camera=self._devices.bets is not None,
            referee=self._devices.referee.view if self._devices.referee else None,
            **{screens.game.name: screens.view(state) for screens in SCREENS},
        )


def _edition_of_screens() -> str:
    files = sorted(Path(__file__).parent.with_name("static").rglob("*.*"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]


def _notices(state: TableState, halt: Halt | None) -> list[Notice]:
    """The most pressing first."""
    notices = [Notice(halt.fault, halt.fault.advice, halts=True)] if halt else []
    spoilt = state.throw.fault if state.throw else None
    # While a device is out, its advice holds over the throw's, which may be to roll again.
    out = [fault for fault in state.faults if fault in OUTAGES] if spoilt else []
    notices += [Notice(fault, fault.advice) for fault in out]
    if spoilt and spoilt not in OUTAGES:
        notices.append(Notice(spoilt, spoilt.advice))
    elif spoilt and not out:
        notices.append(Notice(spoilt, _BACK.format(OUTAGES[spoilt])))
    notices += [Notice(it, it.advice) for it in state.faults if it not in (spoilt, *out)]
    if state.tray_is_low:
        notices.append(Notice("tray-low", f"{_shortfall(state)}: call for a fill."))
    if state.floor.dice and state.floor.dice.alarm is Alarm.RAISED:
        notices.append(Notice("dice-suspect", "These dice may not be fair: call the supervisor."))
    return notices


def _shortfall(state: TableState) -> str:
    if not state.exposure_cents:
        return "The tray has paid out more than it held"
    most = state.house.money.write(state.exposure_cents)
    return f"These bets could win {most}, which the tray may not cover"
