import pytest

from controller.floor import commands as floor
from controller.floor.commands import BuyIn, CancelBuyIn, Hold
from controller.games.backgammon import commands as bg
from controller.games.casino.commands import CorrectRound, VoidRound
from controller.games.chouette import commands as chouette
from controller.table.messages import SwitchGame
from tests.cli import json_lines, refusal
from tests.controller.casino.test_any_rulings import deal_and_rule_at_random
from tests.dealer import FLOAT
from tests.pit.play import own_totals

FIGURES = ("rounds", "house_win", "commission", "drop", "win")


def figures(pit, dealer, *options):
    pit.sync(dealer)
    line = pit.line(dealer, *options)
    return tuple(line[key] for key in FIGURES)


def checked(pit, dealer):
    found = figures(pit, dealer)
    assert found == tuple(own_totals(dealer).values())
    return found


def test_corrections_voids_and_write_offs_are_reflected(pit):
    dealer = pit.table()
    dealer.does(BuyIn(100_00))
    dealer.bet(1, 10)
    dealer.round((1, 2), (1, 2))
    assert checked(pit, dealer) == (1, 20_00, 0, 100_00, 20_00)
    assert pit.line(dealer)["hold_percent"] == 20

    dealer.with_supervisor(CorrectRound(1, ((5, 6), (5, 6)), "Misread"))
    assert checked(pit, dealer) == (1, -16_00, 0, 100_00, -16_00)
    dealer.does(dealer.resolving(1, 1, "paid"))

    dealer.with_supervisor(VoidRound(1, 'He said {"type":"round_finished"} and \\u0000'))
    assert checked(pit, dealer) == (0, 0, 0, 100_00, 0)
    dealer.with_supervisor(dealer.resolving(1, 1, "written_off"))
    assert checked(pit, dealer) == (0, 0, 0, 100_00, -16_00)

    dealer.play.new_shift(short_dollars=5)
    assert checked(pit, dealer) == (0, 0, 0, 100_00, -21_00)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_rulings_the_pit_has_the_rounds_as_they_stand(pit, seed):
    dealer = pit.table()
    deal_and_rule_at_random(dealer, seed)
    stood = [it for it in json_lines("rounds", "--data", dealer.folder) if not it.get("void")]
    won = sum(sum(results.values()) for it in stood for results in it["seats"].values())
    assert checked(pit, dealer)[:2] == (len(stood), -won)


def test_hold_is_rounded_as_the_table_rounds_it(pit):
    dealer = pit.table()
    dealer.does(BuyIn(320_00))
    dealer.bet(1, 10)
    dealer.round((1, 2), (1, 2))
    pit.sync(dealer)
    [own] = json_lines("report", "--data", dealer.folder)
    assert pit.line(dealer)["hold_percent"] == own["figures"]["hold_percent"] == 6.2


def test_a_round_counts_only_while_it_is_over(pit):
    dealer = pit.table()
    dealer.bet(1, 10, doubles=5)
    dealer.round((1, 2), (1, 2))
    assert checked(pit, dealer)[0] == 1
    dealer.with_supervisor(CorrectRound(1, ((1, 1), (1, 1)), "Misread"))
    assert dealer.state.games.casino.in_play, "a third roll is owed"
    assert checked(pit, dealer)[0] == 0
    dealer.roll(1, 2)
    assert checked(pit, dealer)[0] == 1

    dealer.bet(2, 10)
    dealer.key(5, 6)
    dealer.with_supervisor(VoidRound(2, "Wrong dice"))
    assert checked(pit, dealer)[0] == 1


def test_a_cancelled_buy_in_is_no_drop_and_no_drop_has_no_hold(pit):
    dealer = pit.table()
    dealer.does(BuyIn(500_00))
    dealer.with_supervisor(CancelBuyIn())
    assert checked(pit, dealer) == (0, 0, 0, 0, 0)
    assert pit.line(dealer)["hold_percent"] is None


def test_commission_is_win_but_no_bet_and_goes_with_a_void_game(pit):
    dealer = pit.table()
    dealer.play.backgammon()
    assert checked(pit, dealer) == (0, 0, 10_00, 0, 10_00)
    dealer.play.backgammon(leave=False)
    dealer.with_supervisor(bg.VoidGame(1, "Wrong board"))
    assert checked(pit, dealer) == (0, 0, 10_00, 0, 10_00)


def test_simulated_tables_are_marked_and_totalled_apart(pit):
    live = [pit.table(f"Table {number}", rounds=4, simulated=False) for number in (10, 9)]
    trial = pit.table("Trial", rounds=3)
    for dealer in (*live, trial):
        pit.sync(dealer)
    report = pit.report()
    marks = [(line["name"], line["simulated"]) for line in report["tables"]]
    assert marks == [("Table 9", False), ("Table 10", False), ("Trial", True)]
    for key in FIGURES:
        assert report["totals"][0][key] == sum(own_totals(dealer)[key] for dealer in live)
        assert report["totals"][1][key] == own_totals(trial)[key]
    printed = pit.run("report")
    assert printed.index("Table 10") < printed.index("SIMULATED") < printed.index("Trial")


def test_two_currencies_are_never_added_together(pit):
    for name, currency in ("Table 1", "USD"), ("Table 2", "EUR"), ("Table 3", "EUR"):
        dealer = pit.table(name, currency=currency, simulated=False)
        dealer.does(BuyIn(100_00))
        pit.sync(dealer)
    report = pit.report()
    assert [(it["currency"], it["drop"]) for it in report["totals"]] == [
        ("EUR", 200_00),
        ("USD", 100_00),
    ]
    assert "€200" in pit.run("report")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--day", "Friday"], "--day is YYYY-MM-DD"),
        (["--to", "today"], "--to needs --day"),
        (["--day", "today", "--to", "2020-01-01"], "before it begins"),
        (["--day", "9999-12-31"], "in the years"),
    ],
)
def test_a_bad_period_is_named(server, options, cause):
    assert cause in refusal("pit", "report", "--db", server.url(), *options)


def test_the_report_says_how_each_table_stands(pit):
    dealer = pit.table("[bold]Corner")
    dealer.play.load_the_dice()
    dealer.does(SwitchGame("backgammon"))
    dealer.does(Hold("Disputed cube"))
    pit.sync(dealer)
    stands = {"game": "backgammon", "dealer": "Dealer 1", "dice_alarm": True, "silent": False}
    assert stands.items() <= pit.line(dealer).items()
    printed = pit.run("report")
    for words in ("[bold]Corner", "Backgammon", "Dealer 1", "Dice alarm", "Held. Disputed cube"):
        assert words in printed


def test_a_solo_tables_cash_outs_are_no_win(pit):
    dealer = pit.table()
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.SetSolo())
    dealer.with_supervisor(floor.OpenShift())
    dealer.does(BuyIn(500_00))
    dealer.bet(1, 10)
    won = sum(it.cents for it in dealer.round((4, 5), (5, 6)).results)
    dealer.does(floor.CashOut(500_00 + won))
    dealer.with_supervisor(floor.CloseShift())
    pit.sync(dealer)
    line = pit.line(dealer)
    assert (line["solo"], line["cash_out"], line["win"]) == (True, 500_00 + won, -won)
    assert "Closed (solo)" in pit.run("report")


def test_a_chouette_counts_its_games_and_wins_the_house_nothing(pit):
    dealer = pit.table()
    opening = chouette.Open(10_00, ("Ann", "Bob", "Cy"), mode="cube_and_result")
    for command in SwitchGame("chouette"), opening, chouette.DeclareResult(0, "gammon"):
        dealer.does(command)
    dealer.does(chouette.Record())
    assert (checked(pit, dealer), pit.line(dealer)["games"]) == ((0, 0, 0, 0, 0), 1)
    dealer.with_supervisor(chouette.VoidGame(1, "Wrong order"))
    assert checked(pit, dealer) == (0, 0, 0, 0, 0)
    [own] = json_lines("report", "--data", dealer.folder)
    assert (own["figures"]["games"], own["dealers"][0]["voids"]) == (0, 1)
    assert "$40" in own["entries"][-1]["detail"]
