"""What is timed on: a day's journal, a sitting, a chouette and the rest, at any multiple of usual.

Each is made once, and kept in `build/`. Delete that when the journal's format changes.
"""

import random
import shutil
from functools import wraps

import cv2

from controller.games.backgammon import commands as bg
from controller.games.backgammon.board import facing
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.casino.commands import PlaceBet
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import Players
from simulators.render.chips.felt import ChipStack, FeltStage
from tests.cli import jumpbar
from tests.controller.chouette.night import SIX, Night
from tests.dealer import dealing
from tests.jumpbar import flat_board
from tests.needs import ROOT
from tests.pit.play import Play, QuickJournal
from tests.vision.scenes import rest

KEPT = ROOT / "build" / "everything"
SHIFTS_A_DAY, ROUNDS_A_SHIFT = 3, 320
GAMES_A_NIGHT, TURNS_A_GAME = 20, 40


def kept(suffix=""):
    """Turns `make(path, times)` into `path_of(times)`."""

    def keeping(make):
        @wraps(make)
        def path_of(times):
            path = KEPT / f"{make.__name__}-{times}{suffix}"
            if not path.exists():
                unfinished = KEPT / "unfinished" / path.name
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.parent.mkdir(parents=True, exist_ok=True)
                make(unfinished, times)
                unfinished.rename(path)
            return path

        return path_of

    return keeping


def next_tap(state, luck):
    """A command that the table will take: a bet, or the next roll or play on a board."""
    if state.game == "casino":
        cents = luck.choice([5_00, 10_00, 25_00])
        return PlaceBet(1, cents, cents)
    games = state.games
    board = (
        games.backgammon.sitting if state.game == "backgammon" else games.chouette.chouette.board
    )
    if not (board and board.game and board.game.dice):
        return KeyRoll(tuple(luck.sample(range(1, 7), 2)))
    plays = legal_plays(facing(board.game.board, board.game.turn), board.game.dice)
    return bg.Play(write_steps(luck.choice([*plays.values()] or [()])))


@kept()
def casino(folder, times):
    """Seven seats, with buy-ins and rulings. The last shift is still open."""
    with dealing(folder, journal=QuickJournal) as dealer:
        play = Play(dealer, seed=1)
        for shift in range(SHIFTS_A_DAY):
            if shift:
                play.new_shift()
            for number in range(1, ROUNDS_A_SHIFT * times + 1):
                play.round(seats=7)
                if number % 80 == 0:
                    play.ruling()


def _play_a_night(dealer, times, end_game):
    luck = random.Random(1)
    for _ in range(GAMES_A_NIGHT * times):
        for _ in range(2 * TURNS_A_GAME):
            dealer.does(next_tap(dealer.state, luck))
            dealer.clock.advance(5)
        end_game(luck.randrange(2))


@kept()
def backgammon(folder, times):
    def resign(player):
        for command in bg.Resign(player, "single"), bg.Accept(), bg.ConfirmPaid():
            dealer.does(command)

    with dealing(folder, journal=QuickJournal) as dealer:
        dealer.does(SwitchGame("backgammon"))
        dealer.does(bg.OpenSitting(10_00))
        _play_a_night(dealer, times, resign)


@kept()
def chouette(folder, times):
    with dealing(folder, journal=QuickJournal) as dealer:
        night = Night(dealer).open(SIX, moves=True)
        _play_a_night(dealer, times, lambda won: night.plays(f"wins {('box', 'team')[won]} single"))


@kept(".mat")
def mat(path, times):
    jumpbar("match", "export", "--data", backgammon(times), "--output", path)


@kept(".mat")
def short_mat(path, times):
    """A game or ten, since gnubg takes seconds over each."""
    games = mat(1).read_text().split(" Game ")
    path.write_text(" Game ".join(games[: times + 1]))


@kept(".db")
def backup(path, times):
    jumpbar("backup", "--data", casino(times), path)


@kept(".txt")
def script(path, times):
    """Thirty rounds, a sitting and a chouette."""
    names = ["first-rounds"] * 10 + ["backgammon"]
    examples = [(ROOT / "examples" / f"{name}.txt").read_text() for name in names]
    chouette = (ROOT / "examples" / "chouette.txt").read_text()
    path.write_text("".join([*examples, "game chouette\n", chouette, "game casino\n"]) * times)


@kept(".png")
def dice_picture(path, number):
    cv2.imwrite(str(path), rest((number % 6 + 1, 3), number % 3 + 1).frame)


@kept(".jpg")
def chips_picture(path, _):
    stage = FeltStage(1)
    spot = next(iter(stage.places))
    frame = stage.frame({spot: ChipStack((5_00,) * 5, 1, 0.005)})
    x, y = (
        round(it * side) for it, side in zip(stage.touches()[spot], frame.shape[1::-1], strict=True)
    )
    cv2.imwrite(str(path), frame[max(0, y - 200) : y + 200, max(0, x - 200) : x + 200])


@kept(".mp4")
def board_video(path, times):
    """Two turns."""
    players, tableaux, turns = Players(1, {}, cut=True), [], 0
    for item in game(players):
        if not isinstance(item, SimulatedPlay):
            tableaux.append(item)
        elif (turns := turns + 1) == 2 * times:
            break
    flat_board.film([*tableaux, *players.lift()], path, fps=5)


@kept(".png")
def board_picture(path, _):
    cv2.imwrite(str(path), cv2.VideoCapture(str(board_video(1))).read()[1])
