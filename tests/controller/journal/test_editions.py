"""A rule that is mended gets a new edition, so that the play it once settled still stands."""

import hashlib
from itertools import product

import pytest
from msgspec.structs import replace

from controller.dice import FACES
from controller.games.backgammon import commands as bg
from controller.games.backgammon import recount as bg_recount
from controller.games.backgammon import stakes
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.state import Cube
from controller.games.backgammon.terms import HouseRules
from controller.games.casino.game import CASINO
from controller.games.casino.paytable import PayTable
from controller.games.casino.stakes import Odds
from controller.games.chouette import recount as ch_recount
from controller.games.chouette import scoring
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.lineup import Lineup
from controller.games.chouette.state import Customs
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from tests.cli import jumpbar, refusal
from tests.controller.chouette.night import SIX, Night
from tests.dealer import dealing

# When one of these fails, raise the game's `edition`, and add a line here. Change none.
SETTLED = {
    ("casino", 1): "20fcbcdc5c57",
    ("backgammon", 1): "9c286953970a",
    ("chouette", 1): "2be5932a730d",
}
ROLLS = [(low, high) for low, high in product(FACES, FACES) if low <= high]
COMMISSION = House(backgammon=HouseRules(commission_basis_points=250, commission_cap_cents=20_00))


def digest(results):
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def open_sitting(dealer):
    dealer.does(SwitchGame("backgammon"))
    dealer.does(bg.OpenSitting(35_00, mode="cube_and_result"))


def test_what_this_edition_of_casino_backgammon_settles(dealer):
    dealer.bet(1, 15, doubles=3)
    dealer.key(1, 2)
    began, settled = replace(dealer.state.of(CASINO).round, rolls=(), results=()), []
    for point, first, second in product(range(1, 6), ROLLS, ROLLS):
        round_ = replace(began, point=point, pay_table=CASINO.default_terms.pay_table(point))
        for third in [(1, 2), (1, 1), (6, 6)] if len({*first}) == len({*second}) == 1 else [(1, 2)]:
            dealt = round_.dealt((first, second, third))
            settled.append(sorted((it.wager, it.cents) for it in dealt.results))
    assert digest(settled) == SETTLED["casino", CASINO.edition]


def test_what_this_edition_of_backgammon_settles(tmp_path):
    with dealing(tmp_path, COMMISSION) as dealer:
        open_sitting(dealer)
        opened = dealer.state.of(BACKGAMMON).sitting
    settled = []
    for jacoby, limit, length in product([False, True], [None, 100_00], [0, 1, 5]):
        options = replace(
            opened.terms.options, jacoby=jacoby, loss_limit_cents=limit, match_length=length
        )
        sitting = replace(opened, terms=replace(opened.terms, options=options))
        for cube in Cube(1, None), Cube(2, None), Cube(2, 0), Cube(64, 1):
            results = [stakes.score_settlement(sitting.terms, 0, cube, 17_50)] + [
                stakes.score_game(sitting, 1, "declared", level, cube)
                for level in ("single", "gammon", "backgammon")
            ]
            settled += [(it.points, it.debit_cents, it.credit_cents) for it in results]
    assert digest(settled) == SETTLED["backgammon", BACKGAMMON.edition]


def test_what_this_edition_of_the_chouette_settles(dealer):
    """The amounts and the order that follow each way in which five cubes can end."""
    night, settled = Night(dealer).open(SIX, "jacoby partners"), []
    board, order = night.chouette.board, night.chouette.lineup.order
    endings = [
        stakes.score_game(board, winner, "declared", "gammon", cube)
        for winner, cube in [(0, Cube(1)), (1, Cube(1)), (0, Cube(2, 1)), (1, Cube(4, 0))]
    ]
    for partner, keeps in product([None, "Di"], [False, True]):
        chouette = replace(night.chouette, lineup=Lineup(order, partner))
        team = chouette.lineup.team
        for results in product(endings, repeat=len(team)):
            line = scoring.line_in_play(chouette, dict(zip(team, results, strict=True)))
            after = scoring.next_lineup(line, Customs(profit_keeps_box=keeps))
            settled.append((sorted(line.net_cents.items()), after.order, after.partner))
    assert digest(settled) == SETTLED["chouette", CHOUETTE.edition]


def play_casino(dealer):
    dealer.bet(1, 10)
    dealer.round((4, 5), (5, 6))


def mend_casino(monkeypatch):
    monkeypatch.setattr(PayTable, "odds", lambda *_: Odds(2))


def play_backgammon(dealer):
    open_sitting(dealer)
    for command in KeyRoll((3, 1)), bg.DeclareResult(0, "gammon"), bg.ConfirmPaid():
        dealer.does(command)


def mend_backgammon(monkeypatch):
    def as_single(sitting, winner, ending, _level, cube):
        return stakes.score_game(sitting, winner, ending, "single", cube)

    monkeypatch.setattr(bg_recount, "score_game", as_single)


def play_chouette(dealer):
    Night(dealer).open().plays("double Ann", "drop Di Cy Bob")


def mend_chouette(monkeypatch):
    def as_gammon(sitting, winner, ending, _level, cube):
        return stakes.score_game(sitting, winner, ending, "gammon", cube)

    monkeypatch.setattr(ch_recount, "score_game", as_gammon)


@pytest.mark.parametrize(
    ("game", "play", "mend"),
    [
        (CASINO, play_casino, mend_casino),
        (BACKGAMMON, play_backgammon, mend_backgammon),
        (CHOUETTE, play_chouette, mend_chouette),
    ],
)
def test_a_mended_rule_halts_nothing_once_its_edition_is_raised(
    dealer, monkeypatch, game, play, mend
):
    play(dealer)
    balances = dealer.state.balances
    mend(monkeypatch)
    assert "was not settled" in refusal("verify", "--data", dealer.folder)

    monkeypatch.setattr(game, "edition", game.edition + 1)
    dealer.restart()
    assert (dealer.table.halt, dealer.state.balances) == (None, balances)
    assert jumpbar("verify", "--data", dealer.folder).exit_code == 0


def test_play_under_the_new_edition_is_settled_again_by_it(dealer, monkeypatch):
    monkeypatch.setattr(CASINO, "edition", CASINO.edition + 1)
    dealer.restart()
    play_casino(dealer)
    mend_casino(monkeypatch)
    assert "was not settled" in refusal("verify", "--data", dealer.folder)
