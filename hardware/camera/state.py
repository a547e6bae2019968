"""The camera driver's pure heart: the armed roll, the camera's health, and what to report."""

from dataclasses import dataclass

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Report
from hardware.backoff import Backoff

SILENCE_S = 3.0  # with no frame for this long, a camera has hung
OPENING_S = 10.0  # but one that is being opened may take longer
READING_S = 60.0  # and no frame is asked for while a busy machine reads the last one
REOPEN_S, LONGEST_REOPEN_S = 1.0, 15.0


@dataclass(eq=False)
class ArmedRoll:
    """Compared by identity, so that a late result can never answer a later arming."""

    roll_id: str
    armed_s: float
    if_unseen: Fault = Fault.NO_THROW
    answered: bool = False


class CameraState:
    def __init__(self, throw_timeout_s: float) -> None:
        self._throw_timeout_s = throw_timeout_s
        self._roll: ArmedRoll | None = None
        self._reports: list[Report] = []
        self._frame_due_s: float | None = None  # None while no camera is open
        self._reopening = Backoff(REOPEN_S, LONGEST_REOPEN_S)
        self._streaming = False
        self.trouble: Fault | None = None

    @property
    def waiting(self) -> ArmedRoll | None:
        """The roll that frames are to be watched for."""
        return self._roll if self._roll and not self._roll.answered else None

    def arm(self, roll_id: str, now_s: float) -> None:
        if self._roll and self._roll.roll_id == roll_id:
            return
        self.disarm()
        self._roll = ArmedRoll(roll_id, now_s)
        if self.trouble:
            self._fail(self.trouble)

    def disarm(self) -> None:
        self._roll, self._reports = None, []

    def answer(self, roll: ArmedRoll, report: Report) -> None:
        if roll is self.waiting:
            roll.answered = True
            self._reports.append(report)

    def take_reports(self) -> list[Report]:
        reports, self._reports = self._reports, []
        return reports

    def wants_opening(self, now_s: float) -> bool:
        return self._frame_due_s is None and self._reopening.is_due(now_s)

    def opening(self, now_s: float) -> None:
        self._frame_due_s = now_s + OPENING_S

    def frame_came(self, now_s: float) -> None:
        self._frame_due_s, self._streaming, self.trouble = now_s + READING_S, True, None
        self._reopening.worked()

    def frame_read(self, now_s: float) -> None:
        self._frame_due_s = now_s + SILENCE_S

    def lost(self, fault: Fault, now_s: float) -> None:
        """The throw may fall in the gap, so the armed roll fails even if the camera returns."""
        self._frame_due_s, self._streaming, self.trouble = None, False, fault
        self._reopening.failed(now_s)
        self._fail(fault)

    def has_hung(self, now_s: float) -> bool:
        return self._frame_due_s is not None and now_s > self._frame_due_s

    def expire_roll(self, now_s: float) -> None:
        if roll := self.waiting:
            if not self._streaming and now_s - roll.armed_s > SILENCE_S:
                self._fail(Fault.CAMERA_HUNG)
            elif now_s - roll.armed_s > self._throw_timeout_s:
                self._fail(roll.if_unseen)

    def _fail(self, fault: Fault) -> None:
        if roll := self.waiting:
            self.answer(roll, Failed(roll.roll_id, fault))
