"""The table under a bet camera, which is told here what it sees."""

import pytest

from controller.devices.bet_camera import FeltPicture, FeltScene
from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.games.casino.commands import (
    CorrectStake,
    LetBetsStand,
    Paid,
    RepeatBets,
    SitOut,
    UndoBet,
)
from controller.games.casino.felt import Mismatch
from controller.games.casino.layout import SEATS
from controller.games.casino.round import Bet
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Refused
from controller.runtime.bets import DECIDED_S, UNCHECKED_S, BetWatcher
from controller.throw import ArmRoll, NoRoll
from tests.cli import json_lines
from tests.dealer import dealing

UNSURE = "The chips cannot be counted for sure."
WAGERS = "jump", "out", "doubles"


class ToldCamera:
    watching, trouble, scene, set_up = False, None, None, True

    def __init__(self, dealer):
        self.dealer, self.confirmed = dealer, None
        self.spots = {(seat, wager): 0 for seat in SEATS for wager in WAGERS}
        self.watcher = BetWatcher(dealer.table, self, Photos(dealer.folder))

    def sees(self, seat=1, *dollars, after_s=1, moved=False):
        """Jump, Out and Doubles, or as many of them as are given."""
        self.watcher.turn()
        for wager, each in zip(WAGERS, dollars, strict=False):
            self.spots[seat, wager] = each if each == UNSURE else each * 100
        self.dealer.clock.advance(after_s)
        now_s = self.dealer.clock.monotonic()
        moves = {(seat, "jump"): now_s} if moved else {}
        self.scene = FeltScene(now_s, dict(self.spots), frozenset(), moves)
        self.watcher.turn()
        return self.dealer.state.games.casino

    def knows(self, spots, chips_cents):
        return self.set_up

    def photograph(self):
        return FeltPicture(repr(self.spots).encode(), {1: (0, 0, 1, 1)})

    def confirm(self, stakes):
        self.confirmed = stakes

    def look_afresh(self):
        pass


@pytest.fixture
def dealer(tmp_path):
    with dealing(tmp_path) as dealer:
        yield dealer
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))[-1][1] == dealer.state


@pytest.fixture
def camera(dealer):
    return ToldCamera(dealer)


@pytest.fixture
def closed(dealer, camera):
    """Seat 1 has $10 each way, and the camera has seen it since No more bets."""
    camera.sees(1, 10, 10)
    dealer.does(ArmRoll())
    camera.sees()


def logged(dealer):
    [report] = json_lines("report", "--data", dealer.folder)
    return [it["detail"] for it in report["entries"] if it["kind"] == "alert"]


def test_chips_are_bets_that_cost_the_dealer_no_tap(dealer, camera):
    version = dealer.state.version
    camera.sees(1, 10, 10, 5)
    camera.sees(2, 25, 25)
    assert camera.sees(1, 15, 15).bets == {1: Bet(15_00, {"doubles": 5_00}), 2: Bet(25_00)}
    assert dealer.state.version == version
    dealer.does(ArmRoll())
    assert camera.sees().bets_photo
    assert camera.confirmed[2, "out"] == 25_00
    dealer.round((1, 2), (1, 2))
    camera.sees(1, 0, 0, 0)
    casino = camera.sees(2, 25, 25)
    assert (casino.bets, casino.to_repeat) == ({2: Bet(25_00)}, {})


@pytest.mark.parametrize(
    ("dollars", "cause"),
    [
        ((10, UNSURE), "Out is unsure"),
        ((10, 10, UNSURE), "Doubles is unsure"),
        ((10, 15), "must be equal"),
        ((0, 0, 5), "side bet needs a bet"),
        ((105, 105), r"\$105 is over the maximum"),
        ((12, 12), r"\$12 is not in steps"),
    ],
)
def test_a_reading_is_never_bent_and_holds_up_the_round(dealer, camera, dollars, cause):
    camera.sees(1, 5, 5)
    camera.sees(2, *dollars)
    with pytest.raises(Refused, match=f"Seat 2: .*{cause}"):
        dealer.does(ArmRoll())
    dealer.does(SitOut((2,)))
    dealer.does(ArmRoll())
    assert camera.sees().round.bets == {1: Bet(5_00)}


def test_a_keyed_stake_wins_and_is_logged_only_against_a_sure_reading(dealer, camera):
    camera.sees(1, 10, 10)
    camera.sees(2, UNSURE, 20)
    dealer.bet(1, 15)
    dealer.bet(2, 20)
    assert camera.sees(1, 25, 15).bets == {1: Bet(15_00), 2: Bet(20_00)}
    dealer.does(ArmRoll())
    assert camera.sees(after_s=UNCHECKED_S + 1).late_chips == ()
    assert logged(dealer) == ["Seat 1's Jump was keyed as $15, and the camera read $25."]


def test_undo_gives_a_seat_back_to_the_camera(dealer, camera):
    camera.sees(1, 10, 10)
    dealer.bet(1, 15)
    camera.sees(1, 20, 20)
    dealer.does(UndoBet())
    assert camera.sees().bets == {1: Bet(20_00)}


@pytest.mark.parametrize(("seat", "was", "dollars"), [(1, 10_00, 35), (1, 10_00, 0), (4, 0, 25)])
def test_a_late_change_is_not_paid_until_it_has_been_seen(
    dealer, camera, closed, seat, was, dollars
):
    casino = camera.sees(seat, dollars)
    assert casino.late_chips == (Mismatch(seat, "jump", was, dollars * 100),)
    assert casino.late_photo.photo != casino.bets_photo.photo
    assert dealer.key(4, 5) == {(1, "jump"): 6_00}
    with pytest.raises(Refused, match="changed after No more bets"):
        dealer.does(Paid())
    dealer.does(LetBetsStand())
    assert camera.sees().late_chips == ()
    dealer.does(Paid())
    assert len(logged(dealer)) == 1


def test_a_chip_that_was_in_time_is_put_right_as_a_stake(dealer, camera, closed):
    camera.sees(1, 15, 15)
    dealer.does(CorrectStake(1, 1, 15_00, 15_00))
    assert camera.sees().late_chips == ()


def test_a_chip_slipped_on_as_the_dice_land_is_seen_under_the_payout(dealer, camera, closed):
    dealer.key(4, 5)
    assert camera.sees(1, 35, after_s=0.3).late_chips == (Mismatch(1, "jump", 10_00, 35_00),)


@pytest.mark.parametrize(("faces", "then"), [((4, 5), [16, 0, 50]), ((1, 2), [0, 50])])
def test_paying_and_taking_raise_nothing_but_out_is_still_live(dealer, camera, closed, faces, then):
    dealer.key(*faces)
    for dollars in UNSURE, *then:
        assert camera.sees(1, dollars, after_s=DECIDED_S / 3, moved=True).late_chips == ()
    dealer.does(Paid())
    assert camera.sees(1, UNSURE, 5).late_chips == (Mismatch(1, "out", 10_00, 5_00),)


def test_a_stack_that_cannot_be_counted_is_shown_only_if_it_has_moved(dealer, camera, closed):
    assert camera.sees(1, UNSURE, after_s=UNCHECKED_S).late_chips == ()
    assert camera.sees(moved=True).late_chips == (Mismatch(1, "jump", 10_00, None),)


def test_a_change_beside_a_hand_waits_but_never_past_its_payout(dealer, camera, closed):
    assert camera.sees(1, 35, UNSURE).late_chips == ()
    dealer.key(4, 5)
    assert camera.sees(after_s=0).late_chips == (Mismatch(1, "jump", 10_00, 35_00),)


def test_a_roll_that_is_called_off_makes_its_bets_live_again(dealer, camera, closed):
    dealer.key(4, 5)
    camera.sees()
    dealer.does(NoRoll("Cocked die", last=True))
    assert camera.sees(1, 35).late_chips


def test_a_stake_that_is_never_seen_again_after_the_close_is_shown(dealer, camera):
    camera.sees(1, 10, 10)
    camera.scene = camera.scene._replace(changing=frozenset({(1, "jump")}))
    dealer.does(ArmRoll())
    assert camera.sees(1, UNSURE).late_chips == ()
    assert camera.sees(after_s=UNCHECKED_S).late_chips == (Mismatch(1, "jump", 10_00, None),)


@pytest.mark.parametrize("how", ["unplugged", "knocked", "taken away", "restarted"])
def test_without_the_camera_its_bets_come_down_and_play_goes_on(dealer, camera, closed, how):
    dealer.round((1, 2), (1, 2))
    camera.sees(2, 20, UNSURE)
    dealer.bet(3, 5)
    if how == "restarted":
        dealer.restart()
    elif how == "taken away":
        camera.watcher.close()
    else:
        camera.scene, camera.set_up = None, how == "unplugged"
        camera.watcher.turn()
        assert camera.watcher.trouble == (Fault.BET_CAMERA_UNSET if how == "knocked" else None)
    assert dealer.state.games.casino.bets == {3: Bet(5_00)}
    dealer.does(RepeatBets())
    assert dealer.roll(4, 5) == {(1, "jump"): 6_00, (3, "jump"): 3_00}


@pytest.mark.parametrize("after_s", [0.2, 1])
@pytest.mark.parametrize(("faces", "dollars"), [((4, 5), 16), ((1, 2), 0)])
def test_a_change_beside_an_unsure_seat_does_not_pass_for_the_dealers_own(
    dealer, camera, faces, dollars, after_s
):
    camera.sees(1, 10, 10)
    camera.sees(2, UNSURE, 10)
    dealer.bet(2, 10)
    dealer.does(ArmRoll())
    camera.sees(1, dollars)
    dealer.key(*faces)
    assert camera.sees(after_s=after_s).late_chips == (Mismatch(1, "jump", 10_00, dollars * 100),)


def test_a_losing_bet_that_is_pulled_as_the_dice_land_is_shown(dealer, camera):
    camera.sees(1, 10, 10)
    dealer.does(ArmRoll())
    camera.sees()
    dealer.key(1, 2)
    assert camera.sees(1, 0, after_s=0.1).late_chips == (Mismatch(1, "jump", 10_00, 0),)
