"""Whatever is tapped, in whatever order, a chouette can be shown, recalled and exported."""

import random
from contextlib import suppress

from controller.games.backgammon import commands as backgammon
from controller.games.backgammon.board import facing
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import Cube
from controller.games.chouette import commands as c
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.transcript import export_mat
from controller.journal.reader import JournalReader
from controller.money.currency import Currency
from controller.records.history import recall
from controller.records.verify import verify
from controller.refusal import Refused
from controller.throw import KeyRoll
from dealer_ui.games.board.archive import Archive
from dealer_ui.games.chouette.past import PastChouette
from dealer_ui.games.chouette.view import chouette_view
from tests.cli import jumpbar
from tests.controller.chouette.night import Night
from tests.controller.chouette.test_cubes import LAST_CHECKER
from tests.dealer import dealing

OPTIONS = "raccoons settlements automatic-doubles 1 half-the-cubes no-lone-taker"
POSITIONS = LAST_CHECKER.split()[1], "4HPwATDgc/ABMA"


def any_command(luck, chouette):
    name, side = luck.choice(chouette.lineup.team), luck.randint(0, 1)
    faces, game = (luck.randint(1, 6), luck.randint(1, 6)), chouette.board.game
    plays = legal_plays(facing(game.board, game.turn), game.dice) if game and game.dice else {}
    usual = [
        KeyRoll(faces),
        backgammon.Play(write_steps(luck.choice([*plays.values()] or [()]))),
        c.Double(luck.choice([name, "box", "team"])),
        luck.choice([c.Take, c.Take, c.Drop, c.Beaver, c.Raccoon])((name,)),
        c.Record(),
    ]
    rare = [
        c.TakeBack("Slip"),
        c.DeclareResult(side, "single"),
        c.Settle(name, 5_00),
        c.SetCube(name, Cube(2, side), "Slip"),
        c.CorrectResult(luck.randint(1, chouette.game), (c.MemberResult(name, side),), "Slip"),
        c.VoidGame(luck.randint(1, 4 * chouette.game), "Slip"),
        backgammon.TakeBack("Slip", luck.choice([None, faces])),
        backgammon.CorrectRoll(faces),
        backgammon.ThrowAgain("Slip"),
        backgammon.SetPosition(luck.choice(POSITIONS), "Slip", side),
        backgammon.ChooseMode("moves" if luck.random() < 0.8 else "cube_and_result"),
    ]
    return luck.choice(usual if luck.random() < 0.8 else rare)


def test_any_order_of_taps(tmp_path):
    luck = random.Random(1)
    with dealing(tmp_path) as dealer:
        night = Night(dealer).open(options=OPTIONS, moves=True)
        while len(night.chouette.sheet) < 8:
            with suppress(Refused):
                night.rules(any_command(luck, night.chouette))
                assert sum(chouette_view(dealer.state).table.balance_cents.values()) == 0
    with JournalReader(tmp_path) as journal:
        assert list(verify(journal))
        rows = recall(journal, CHOUETTE, 1)
    past = Archive(tmp_path, PastChouette(), checked=True).sitting(1)
    assert past.score_sheet(Currency()).totals == night.chouette.won_cents
    assert all(past.frames(line.game, Currency()) for line in night.chouette.sheet)
    assert [job for game in past.games_with_plays() for job in past.jobs(game)]
    for game in (line.game for line in night.chouette.sheet if line.results):
        assert past.mat(Currency(), game) == export_mat(rows, Currency(), game)
    (path := tmp_path / "chouette.mat").write_text(past.mat(Currency()))
    checked = jumpbar("match", "check", path)
    assert checked.exit_code == 0, checked.output
