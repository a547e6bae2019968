"""A station whose referee is given scenes straight from a board, with no pictures drawn."""

from contextlib import contextmanager
from dataclasses import replace

from msgspec.structs import replace as changed

from controller.files.photos import Photos
from controller.games.backgammon.board import facing
from controller.games.backgammon.commands import OpenSitting, SetPosition
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import as_written, parse_moves
from controller.runtime.loop import Devices, Runtime
from controller.runtime.referee import Referee
from controller.table.messages import SwitchGame
from dealer_ui import refereeing
from dealer_ui.table.app import create_app
from simulators.bench import Bench, Setup
from simulators.board.tableau import Tableau
from simulators.render.board import Die
from tests.controller.backgammon.camera.scenes import scene_of
from tests.dealer import dealing
from tests.dealer_ui.station import Station

WHITE, BLACK = 0, 1


class Eye:
    """A board camera that sees without fail. Its photographs are just distinct bytes."""

    watching, trouble, sees_board, silent = False, None, True, False

    def __init__(self):
        self.now, self.scenes, self.flaws, self.taken = Tableau(), [], {}, 0

    def poll(self):
        scenes, self.scenes = self.scenes, []
        return scenes

    def look_again(self):
        self.taken += 1
        scene = scene_of(self.now, self.taken, **self.flaws)
        self.scenes.append(changed(scene, jpeg=self.photograph()))

    def photograph(self):
        return f"photograph {self.taken}".encode()


class Refereed(Station):
    """White sits at the bottom, so he throws into the right half of the picture."""

    def __init__(self, dealer, bench):
        self.eye = bench.board_camera or Eye()
        self._throws = 0
        super().__init__(dealer, bench)

    def _wire(self):
        super()._wire()
        table = self.dealer.table
        photos = Photos(table.folder)
        self.referee = Referee(table, self.eye, photos, calm_s=0)
        devices = Devices(referee=self.referee)
        self.runtime = Runtime(table, devices, photos)
        self.app = create_app(table, devices, self.auth)
        self.app.register_blueprint(refereeing.blueprint(table, self.auth, self.referee, self.eye))

    def sit(self, **terms):
        self.dealer.does(SwitchGame("backgammon"))
        self.dealer.does(OpenSitting(10_00, ("Ann", "Bob"), **terms))
        self.turn()

    def turn(self):
        for _ in range(2):  # the first may only ask for a scene
            self.runtime.turn()

    def shows(self, flaws=None, **changes):
        self.eye.now, self.eye.flaws = replace(self.eye.now, **changes), flaws or {}
        self.eye.look_again()
        self.turn()

    def opens(self, white, black):
        self.shows(dice=(Die(black, 0.2, 0.5), Die(white, 0.8, 0.5)))

    def throws(self, player, first, second, **flaws):
        self._throws += 1
        x, y = (0.7 if player == WHITE else 0.2), 0.3 + 0.05 * (self._throws % 8)
        self.shows(flaws, dice=(Die(first, x, y), Die(second, x + 0.1, y)))

    def moves(self, player, moves, **flaws):
        after = as_written(facing(self.eye.now.board, player), parse_moves(moves))
        self.shows(flaws, board=facing(after, player))

    def plays(self, player, moves, **flaws):
        self.moves(player, moves, **flaws)
        self.shows(flaws, dice=())

    def turns(self, player, *turns):
        """Each is a roll and its play, such as `65 24/13`; the players take them in turn."""
        for at, turn in enumerate(turns, start=player):
            self.throws(at % 2, int(turn[0]), int(turn[1]))
            self.plays(at % 2, turn[3:])

    def sets_up(self, board, player):
        position = position_id(facing(board, player))
        self.dealer.with_supervisor(SetPosition(position, "To try it", player))
        self.shows(board=board, dice=())

    @property
    def game(self):
        return self.dealer.state.games.backgammon.sitting.game

    @property
    def question(self):
        return self.referee.view.question


@contextmanager
def refereed(folder, *, rendered=False):
    with dealing(folder) as dealer, Bench(Setup.MANUAL, dealer.clock, seed=1) as bench:
        if rendered:
            bench.fit_board(folder / "board.json")
        station = Refereed(dealer, bench)
        try:
            yield station
        finally:
            station.stop()
