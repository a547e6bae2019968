"""The floor's part of the state that every screen gets. It never tells what the tray holds."""

from zlib import crc32

from msgspec import Struct, json

from controller.floor.state import Alarm
from controller.games.registry import GAMES
from controller.table.state import TableState


class FloorView(Struct):
    """`shift` and `round` are the numbers of the latest, or 0 before the first.

    `roster` changes when the staff do, and is 0 while there are none.
    """

    shift: int
    round: int
    in_play: bool
    bets_down: bool
    chips_cents: list[int]
    last_buy_in_cents: int
    last_cash_out_cents: int
    may_cancel_buy_in: bool
    may_cancel_cash_out: bool
    large_cents: int
    solo: bool
    counted: bool
    roster: int
    dice_set: str | None
    dice_suspect: bool


def floor_view(state: TableState) -> FloorView:
    floor = state.floor
    latest = {game.unit: game.records.latest(state.of(game)) for game in GAMES.values()}
    return FloorView(
        shift=floor.shifts,
        round=latest["round"],
        in_play=state.in_play,
        bets_down=state.status.bets_down,
        chips_cents=sorted(state.house.chips_cents, reverse=True),
        last_buy_in_cents=sum(floor.buy_ins_cents[-1:]),
        last_cash_out_cents=sum(floor.cash_outs_cents[-1:]),
        may_cancel_buy_in=any(floor.buy_ins_cents),
        may_cancel_cash_out=any(floor.cash_outs_cents),
        large_cents=state.large_cents,
        solo=floor.solo,
        counted=floor.counted,
        roster=crc32(json.encode(floor.staff)) if floor.staff else 0,
        dice_set=floor.dice.name if floor.dice else None,
        dice_suspect=floor.dice is not None and floor.dice.alarm is Alarm.RAISED,
    )
