"""The simulated players at a real table: they act out a script's lines, or play by themselves."""

from collections.abc import Callable, Iterator

from controller.dice import Roll, is_double
from controller.games.backgammon.board import facing
from controller.games.backgammon.camera.entry import CameraEntry, Showing
from controller.games.backgammon.camera.search import Standing
from controller.games.backgammon.commands import Play
from controller.games.backgammon.notation import read_play
from controller.messages import Message
from controller.table.state import TableState
from simulators.board import games
from simulators.board.players import USUAL_RATES, Players
from simulators.board.tableau import Tableau

# Illegal plays come often enough for a visitor to see one.
DEMO_RATES = USUAL_RATES | {"illegal-play": 0.07, "quick-throw": 0.0, "tumble": 1.0}


def showing(state: TableState) -> Showing | None:
    """What the game on the table shows a camera, if one can follow it."""
    entry = state.playing.follower and state.playing.follower()
    return entry.look_at(state.of(state.playing)) if isinstance(entry, CameraEntry) else None


def set_out(players: Players, state: TableState) -> Iterator[Tableau]:
    """Put the checkers and the cube where the table has them."""
    seen = showing(state)
    if seen and seen.standing:
        game = seen.with_cube and seen.with_cube.game
        held = game.cube if game else None
        cube = players.cube_of(held.owner, held.value) if held else players.cube_of(None, 1)
        if (players.now.board, players.now.cube) != (
            seen.standing.board,
            cube,
        ) or not players.seated:
            yield from players.lay_out(seen.standing.board, cube)


def act_out(players: Players, step: Roll | Message, state: TableState) -> Iterator[Tableau] | None:
    """A roll or a play, as the players would make it. None if it is not for them to make."""
    seen = showing(state)
    if not (seen and seen.standing) or seen.paused:
        return None
    board, player, dice = seen.standing
    if isinstance(step, tuple):
        return None if dice else players.throw(player, step)
    if not (isinstance(step, Play) and dice and player is not None):
        return None
    return games.play(players, player, dice, read_play(facing(board, player), dice, step.moves))


def play_on(players: Players, table: Callable[[], TableState]) -> Iterator[Tableau]:
    """Game after game. They wait for the table, and go along with whatever is tapped there."""

    def standing() -> Standing | None:
        state = table()
        seen = showing(state)
        return seen.standing if seen and not seen.paused and state.floor.hold is None else None

    players.rates = DEMO_RATES
    while True:
        yield from set_out(players, table())
        if (before := standing()) is None or before.board != players.now.board:
            yield from players.wait()
            continue
        yield from _double_untapped(players, table())
        for tableau in _turn(players, before):
            yield tableau
            if (now := standing()) is None or now.board != before.board:
                break
        if players.now.dice:
            yield from players.lift()
        while (now := standing()) and now.board == before.board != players.now.board:
            yield from players.wait()


def _double_untapped(players: Players, state: TableState) -> Iterator[Tableau]:
    seen = showing(state)
    game = seen and seen.with_cube and seen.with_cube.game
    if not game or game.turn is None or game.dice or game.cube.owner == 1 - game.turn:
        return
    if players.has_habit("untapped-double"):
        yield from players.offer_cube(game.turn, 2 * game.cube.value)
        yield from players.take_cube(1 - game.turn, 2 * game.cube.value)


def _turn(players: Players, standing: Standing) -> Iterator[Tableau]:
    player, roll = standing.turn, standing.dice or games.fair_roll(players.rng)
    yield from players.throw(player, roll)
    if player is None and is_double(roll):
        return
    player = int(roll[1] > roll[0]) if player is None else player
    steps = games.choose_play(facing(standing.board, player), roll, players.rng)
    yield from games.play(players, player, roll, steps)
