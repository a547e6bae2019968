"""What a ruling on a board is said to cost, worded from the table's own preview."""

import msgspec

from controller.games.backgammon import commands as bg
from controller.games.backgammon.state import Cube
from controller.games.backgammon.terms import Options
from controller.games.chouette import commands as ch
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from tests.controller.chouette.night import Night
from tests.controller.chouette.test_cubes import LAST_CHECKER

ASK = """async (command) => {
  const { BOARD_GAMES } = await import("/static/games/backgammon/board-games.js");
  const { request } = await import("/static/lib/request.js");
  const state = await request("/api/v1/state");
  const { after, events } = await request("/floor/preview", { command });
  return BOARD_GAMES[state.game].costs(state[state.game], after, events);
}"""


def costs(screen, command):
    return screen.page.evaluate(ASK, msgspec.to_builtins(command))


def test_in_a_sitting(station, screen):
    def does(*commands):
        for command in commands:
            station.dealer.with_supervisor(command)

    does(SwitchGame("backgammon"), bg.OpenSitting(10_00, options=Options(settlements=True)))
    does(KeyRoll((3, 1)), bg.Play("24/20"), bg.Double(), bg.Beaver())
    assert costs(screen, bg.TakeBack("Dispute"))[1:] == [
        "White's beaver to 4 is withdrawn",
        "The cube goes from 2 with White to 1 in the centre",
    ]
    does(bg.Take(), KeyRoll((6, 5)))
    assert costs(screen, bg.TakeBack("Slip")) == [
        "3-1 is played again, and then the roll of 6-5 stands"
    ]
    assert costs(screen, bg.SetPosition("XGID=-b----E-C---eE---c-e----A-:2:1:1:00", "Dispute")) == [
        "White has 1 borne off",
        "The roll of 6-5 is discarded",
    ]
    does(bg.OfferSettlement(0, 75_00), bg.Accept(), bg.ConfirmPaid())
    assert costs(screen, bg.CorrectSettlement(1, 1, 7_50, "Keyed wrongly")) == [
        "White receives $67.50",
        "Black pays $67.50",
    ]


def test_in_a_chouette(station, screen):
    night = Night(station.dealer).open(moves=True)
    night.says(LAST_CHECKER, "double Ann Cy", "drop Cy", "roll 2 1", "move 1/off")
    assert costs(screen, bg.ThrowAgain("Cocked")) == [
        "The roll of 2-1 is struck out with all that followed, and is thrown again",
        "The result on show is withdrawn",
        "Bob, Di: in the game, with the cube at 1 in the centre",
    ]
    assert costs(screen, ch.SetCube("Cy", Cube(2, 1), "He took")) == ["Cy: −$40 for the game"]
    night.plays()
    assert costs(screen, ch.Leave("Cy")) == [
        "Cy pays Ann $10",
        "Then Ann is in the box, and Di is captain, then Bob",
    ]
    assert costs(screen, ch.VoidGame(1, "Dispute")) == [
        "The sheet changes: Ann −$50, Bob +$20, Cy +$10, Di +$20",
        "Then Ann is in the box, and Bob is captain, then Cy, Di",
    ]
