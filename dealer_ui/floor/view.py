"""The floor's part of the state that every screen gets. It never tells what the tray holds."""

from typing import Any

from controller.floor.state import Alarm
from controller.money import in_chips
from controller.table.state import TableState


def floor_view(state: TableState) -> dict[str, Any]:
    floor, chips_cents = state.floor, state.house.chips_cents
    return {
        "shift": floor.shifts,
        "shift_open": floor.shift_open,
        "chips_cents": sorted(chips_cents),
        "tray_is_low": state.tray_is_low,
        "dice_set": floor.dice.name if floor.dice else None,
        "dice_suspect": floor.dice is not None and floor.dice.alarm is Alarm.RAISED,
        "last_buy_in_cents": floor.last_buy_in_cents,
        "in_play": state.in_play,
        "rounds": state.casino.next_number - 1,
        "sittings": state.sittings,
        "differences": [
            {
                "round": each.round,
                "seat": each.seat,
                "cents": each.cents,
                "chips": in_chips(abs(each.cents), chips_cents),
            }
            for each in state.casino.differences
        ],
    }
