import pytest

from controller.devices.faults import Fault
from controller.devices.ports import Button, Failed, Lamps, Read, Shaken
from controller.files.photos import Photos
from controller.floor.commands import Release
from controller.games.casino.commands import PlaceBet
from controller.games.game import Phase
from controller.refusal import Refused
from controller.runtime.buttons import SEEN_FOR_S
from controller.runtime.loop import Devices, Runtime
from controller.runtime.rolls import CAMERA_WAIT_S
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll


class Device:
    """Stands in for any port: says what the test tells it to, and notes what it is asked."""

    trouble, tampered = None, False

    def __init__(self):
        self.asked, self.says = [], []

    def __getattr__(self, name):
        return lambda *values: self.asked.append((name, *values))

    def poll(self):
        said, self.says = self.says, []
        return said


class Rig:
    def __init__(self, dealer):
        self.dealer = dealer
        self.boot()
        dealer.bet(1, 10)

    def boot(self):
        self.shaker, self.camera, self.panel = Device(), Device(), Device()
        devices = Devices(self.shaker, self.camera, self.panel)
        self.runtime = Runtime(self.dealer.table, devices, Photos(self.dealer.folder))

    def turn(self, after_s=0.0):
        self.dealer.clock.advance(after_s)
        self.runtime.turn()
        return self.dealer.state.throw

    def arm(self):
        self.dealer.does(ArmRoll())
        return self.turn().roll_id


@pytest.fixture
def rig(dealer):
    return Rig(dealer)


def test_a_reading_waits_for_the_shaker_and_keeps_its_photograph(rig, dealer):
    roll = rig.arm()
    rig.camera.says = [Read(roll, (5, 3), jpeg=b"dice")]
    assert rig.turn().rolling
    assert ("disarm",) not in rig.shaker.asked
    rig.shaker.says = [Shaken(roll)]
    throw = rig.turn()
    assert (throw.faces, Photos(dealer.folder).load(throw.photo)) == ((5, 3), b"dice")
    assert rig.shaker.asked == [("arm", roll), ("disarm",)]


def test_disagreement_stops_the_roll_and_shows_both(rig, dealer):
    roll = rig.arm()
    rig.camera.says, rig.shaker.says = [Read(roll, (5, 3))], [Read(roll, (3, 6))]
    throw = rig.turn()
    assert throw.fault is Fault.DISAGREEMENT
    assert [reading.faces for reading in throw.readings] == [(5, 3), (3, 6)]
    with pytest.raises(Refused, match="no reading"):
        dealer.does(ConfirmRoll())


def test_a_late_report_settles_nothing(rig, dealer):
    first = rig.arm()
    dealer.does(KeyRoll((2, 3)))
    rig.camera.says, rig.shaker.says = [Read(first, (6, 6))], [Shaken(first)]
    assert rig.turn() is None
    assert dealer.state.games.casino.round.rolls == ((2, 3),)


def test_a_camera_that_saw_no_throw_is_not_waited_for(rig):
    rig.shaker.says = [Shaken(rig.arm())]
    rig.turn()
    assert rig.turn(CAMERA_WAIT_S).fault is Fault.NO_THROW


def test_three_failures_in_a_row_call_the_supervisor(rig, dealer):
    for _ in range(3):
        assert dealer.state.floor.hold is None
        rig.shaker.says = [Failed(rig.arm(), Fault.NO_SHAKE)]
        rig.turn()
    with pytest.raises(Refused, match="3 rolls in a row"):
        dealer.does(ArmRoll())
    dealer.with_supervisor(Release())
    assert rig.arm()


def test_a_restart_asks_after_the_roll_and_never_shakes(rig, dealer):
    roll = rig.arm()
    dealer.restart()
    rig.boot()
    rig.shaker.says = [Shaken(roll)]
    assert rig.turn().fault is Fault.INTERRUPTED
    assert rig.shaker.asked == [("resume", roll), ("disarm",)]


def test_a_double_press_does_not_both_confirm_and_pay(rig, dealer):
    roll = rig.arm()
    rig.camera.says, rig.shaker.says = [Read(roll, (5, 3))], [Shaken(roll)]
    rig.turn()
    rig.turn()
    for after_s in SEEN_FOR_S, 0.1, 0.1:
        rig.panel.says = [Button.CONFIRM]
        rig.turn(after_s)
    assert dealer.state.phase is Phase.PAY
    assert rig.panel.asked[-1] == ("show", Lamps(no_more_bets=True))


def test_the_tamper_switch_holds_play(rig, dealer):
    rig.panel.tampered = True
    rig.turn()
    assert ("buzz",) in rig.panel.asked
    with pytest.raises(Refused, match="cabinet was opened"):
        dealer.does(ArmRoll())


def test_a_flapping_cable_is_one_fault_in_the_journal(rig, dealer):
    before = dealer.table.head.seq
    for flap in range(50):
        rig.shaker.trouble = Fault.SHAKER_UNPLUGGED if flap % 2 else None
        rig.turn(0.1)
    assert dealer.state.faults == (Fault.SHAKER_UNPLUGGED,)
    rig.shaker.trouble = None
    rig.turn(2)
    assert (dealer.state.faults, dealer.table.head.seq) == ((), before + 2)


@pytest.mark.parametrize("step_s", [-3600, 3600])
def test_a_clock_step_is_noted_and_play_goes_on(rig, dealer, step_s):
    dealer.clock.step_wall(step_s)
    rig.turn()
    assert dealer.state.faults == (Fault.CLOCK_STEPPED,)
    assert dealer.roll(4, 5) == {(1, "jump"): 600}


@pytest.mark.parametrize(
    ("rest_to_follow", "phases", "seats"),
    [(True, [Phase.BETTING, Phase.ROLLING], [1, 2]), (False, [Phase.ROLLING], [1])],
    ids=["changed on the screen", "a program gave every bet"],
)
def test_the_roll_button_repeats_the_rest_only_if_they_are_to_follow(
    rig, dealer, rest_to_follow, phases, seats
):
    dealer.bet(2, 10)
    dealer.round((1, 2), (1, 2))
    dealer.does(PlaceBet(1, 25_00, 25_00, rest_to_follow=rest_to_follow))
    for phase in phases:
        rig.turn()
        rig.panel.says = [Button.ROLL]
        rig.turn(SEEN_FOR_S)
        assert dealer.state.phase is phase
    assert [*dealer.state.games.casino.round.bets] == seats
