"""Every fault: its code, and one sentence that tells the dealer what to do."""

from enum import StrEnum


class Fault(StrEnum):
    SHAKER_UNPLUGGED = "shaker-unplugged"
    SHAKER_SILENT = "shaker-silent"
    SHAKER_RESTARTED = "shaker-restarted"
    SHAKER_UNSUPPORTED = "shaker-unsupported"
    NO_SHAKE = "no-shake"
    JAM = "jam"
    LID_OPEN = "lid-open"
    COCKED = "cocked"
    HAND = "hand"
    DICE_COUNT = "dice-count"
    FOREIGN_OBJECT = "foreign-object"
    UNREADABLE = "unreadable"
    NO_THROW = "no-throw"
    DISAGREEMENT = "disagreement"
    CAMERA_HUNG = "camera-hung"
    CAMERA_UNPLUGGED = "camera-unplugged"
    BOARD_CAMERA_LOST = "board-camera-lost"
    BET_CAMERA_LOST = "bet-camera-lost"
    BET_CAMERA_UNSET = "bet-camera-unset"
    INTERRUPTED = "interrupted"
    PANEL_FAILED = "panel-failed"
    TAMPER = "tamper"
    CLOCK_STEPPED = "clock-stepped"
    DISK_LOW = "disk-low"
    PHOTO_NOT_SAVED = "photo-not-saved"
    JOURNAL_UNWRITABLE = "journal-unwritable"
    JOURNAL_DAMAGED = "journal-damaged"
    PIT_UNREACHABLE = "pit-unreachable"
    PIT_DIVERGED = "pit-diverged"

    @property
    def advice(self) -> str:
        return _ADVICE[self]


_ADVICE = {
    Fault.SHAKER_UNPLUGGED: "The shaker is unplugged: check its cable, or key the dice.",
    Fault.SHAKER_SILENT: "The shaker is not answering: wait a moment, or key the dice.",
    Fault.SHAKER_RESTARTED: "The shaker restarted and lost this roll: key the dice or roll again.",
    Fault.SHAKER_UNSUPPORTED: "The shaker does not match its settings: call the technician.",
    Fault.NO_SHAKE: "The dice did not shake: roll again.",
    Fault.JAM: "The shaker is jammed: free it, then roll again.",
    Fault.LID_OPEN: "The shaker's lid is open: close it, then roll again.",
    Fault.COCKED: "A die is not lying flat: roll again.",
    Fault.HAND: "A hand is over the dice: clear the tray, then key the dice or roll again.",
    Fault.DICE_COUNT: "The camera does not see two dice: key the dice or roll again.",
    Fault.FOREIGN_OBJECT: "Something else is in the tray: remove it, then key or roll again.",
    Fault.UNREADABLE: "The dice could not be read: key them or roll again.",
    Fault.NO_THROW: "No throw was seen: key the dice or roll again.",
    Fault.DISAGREEMENT: "The shaker and the camera disagree: look at the dice and key them.",
    Fault.CAMERA_HUNG: "The camera has stopped and is being restarted: wait, or key the dice.",
    Fault.CAMERA_UNPLUGGED: "The camera is unplugged: check its cable, or key the dice.",
    Fault.BOARD_CAMERA_LOST: "The board's camera is out: check its cable, and play on by touch.",
    Fault.BET_CAMERA_LOST: "The bet camera is out: check its cable, and key the bets.",
    Fault.BET_CAMERA_UNSET: "The bet camera needs setting up: key the bets, and call a supervisor.",
    Fault.INTERRUPTED: "The table restarted during this roll: key the dice or roll again.",
    Fault.PANEL_FAILED: "The buttons and lamps are out: use the screen, and tell the technician.",
    Fault.TAMPER: "The cabinet was opened: call the supervisor.",
    Fault.CLOCK_STEPPED: "The clock jumped: play on, and tell the technician.",
    Fault.DISK_LOW: "The disk is nearly full: play on, and call the technician now.",
    Fault.PHOTO_NOT_SAVED: "Photographs are not being saved: tell the technician.",
    Fault.JOURNAL_UNWRITABLE: "The table cannot save: take no bets, and call the supervisor.",
    Fault.JOURNAL_DAMAGED: "The journal is damaged: stop play and call the supervisor.",
    Fault.PIT_UNREACHABLE: "The pit cannot be reached: play on, it will catch up.",
    Fault.PIT_DIVERGED: "The pit's copy differs from this journal: call the supervisor.",
}
