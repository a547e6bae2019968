import pytest

from controller.games.backgammon import commands as bg
from controller.games.backgammon.terms import Options
from controller.refusal import Refused
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll

START = bg.SetPosition("4HPwATDgc/ABMA", reason="Knocked board")


def sit_down(dealer, **options):
    dealer.does(SwitchGame("backgammon"))
    dealer.does(bg.OpenSitting(1000, options=Options(**options)))
    dealer.does(KeyRoll((3, 1)))
    dealer.does(bg.Play("8/5 6/5"))


def test_no_ruling_guesses_whether_an_unconfirmed_payment_was_made(dealer):
    sit_down(dealer)
    dealer.does(bg.Double())
    dealer.does(bg.Drop())
    dealer.restart()
    with pytest.raises(Refused, match="may have been made"):
        dealer.with_supervisor(bg.CorrectResult(1, 0, "single", 2, "Misheard"))


def test_setting_the_position_does_not_withdraw_a_double(dealer):
    sit_down(dealer)
    dealer.does(bg.Double())
    with pytest.raises(Refused, match="on offer"):
        dealer.with_supervisor(START)


def test_setting_the_position_does_not_let_a_player_double_on_dice_he_has_seen(dealer):
    sit_down(dealer)
    dealer.does(ArmRoll())
    dealer.with_supervisor(START)
    with pytest.raises(Refused):
        dealer.does(bg.Double())


def test_the_crawford_game_cannot_be_ruled_doubled(dealer):
    sit_down(dealer, match_length=2)
    for _ in range(2):
        dealer.does(bg.Resign(1, "single"))
        dealer.does(bg.Accept())
        dealer.does(bg.ConfirmPaid())
        if not dealer.state.games.backgammon.sitting.match_won:
            dealer.does(KeyRoll((3, 1)))
    with pytest.raises(Refused, match="Crawford"):
        dealer.with_supervisor(bg.CorrectResult(2, 1, "single", 2, "Misheard"))
