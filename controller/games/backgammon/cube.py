"""The doubling cube: doubles, beavers and raccoons, and the answers to them."""

from controller.games.backgammon import events as e
from controller.games.backgammon.board import facing
from controller.games.backgammon.evolve import advance_all
from controller.games.backgammon.plays import is_closed_out
from controller.games.backgammon.stakes import is_dead, score_game
from controller.games.backgammon.state import OFFERS, Cube, Offer, OfferKind, Sitting, SittingGame
from controller.games.backgammon.turns import live_game
from controller.refusal import Refused

CLOSED_OUT = "Closed out, and did not throw"


def double(sitting: Sitting, player: int | None = None) -> list[e.Event]:
    game = live_game(sitting)
    if game.turn is None and game.board:
        raise Refused("Nobody may double before the opening play.")
    if game.crawford:
        raise Refused("Nobody may double in the Crawford game.")
    player = _doubler(sitting, game, player)
    if player == game.turn and (game.dice or game.roll_called):
        raise Refused(f"{sitting.names[player]} may double only before going for the dice.")
    if game.roll_called:
        raise Refused(f"{sitting.names[1 - player]} has still to roll.")
    if game.cube.owner == 1 - player:
        raise Refused(f"The cube is {sitting.names[1 - player]}'s.")
    if is_dead(game.cube, sitting.score[player], sitting.terms.options.match_length):
        name, value = sitting.names[player], game.cube.value
        raise Refused(f"The cube is dead for {name}: a win at {value} already takes the match.")
    return [_turn_cube(sitting, player, "double", 2 * game.cube.value)]


def double_in_turn(sitting: Sitting, player: int | None) -> list[e.Event]:
    """A player who is closed out need not throw, so his opponent may double at once."""
    game = live_game(sitting)
    board, turn = game.board, game.turn
    if board is None or turn is None or player != 1 - turn or game.dice or game.roll_called:
        return double(sitting, player)
    if not is_closed_out(facing(board, turn)):
        return double(sitting, player)
    passed = e.PositionSet(board, 1 - turn, game.cube, None, CLOSED_OUT)
    return [passed, *double(advance_all(sitting, [passed]), player)]


def _doubler(sitting: Sitting, game: SittingGame, named: int | None) -> int:
    """Without moves the table cannot be sure of the turn, so it takes the dealer's word."""
    if game.board and game.turn is not None and named not in (None, game.turn):
        raise Refused(f"It is {sitting.names[game.turn]}'s turn.")
    for player in (named, game.turn, game.cube.owner):
        if player is not None:
            return player
    raise Refused("Say who doubles: the cube is in the centre, and no dice show whose turn it is.")


def offer_up_to(sitting: Sitting, last: OfferKind) -> list[e.Event]:
    """A double by the player on roll, and the redoubles that lead to this offer."""
    events: list[e.Event] = []
    for offer in (double, beaver, raccoon)[: OFFERS.index(last) + 1]:
        events += offer(advance_all(sitting, events))
    return events


def turn_to(sitting: Sitting, cube: Cube) -> list[e.Event]:
    """The offers and the take that bring the cube there in one turn."""
    doublings = (cube.value // live_game(sitting).cube.value).bit_length() - 1
    if doublings < 1:
        return []
    offers = offer_up_to(sitting, OFFERS[doublings - 1])
    return [*offers, *take(advance_all(sitting, offers))]


def check_answerer(sitting: Sitting, player: int | None) -> None:
    _, offer = _open_offer(sitting)
    if player == offer.player:
        raise Refused(f"It is for {sitting.names[1 - player]} to answer the {offer.kind}.")


def roll_armed(sitting: Sitting | None) -> list[e.Event]:
    """Going for the dice gives up the double, lest it be made on sight of a spoilt throw."""
    if sitting is None or sitting.game is None or sitting.game.turn is None:
        return []
    try:
        double(sitting)
    except Refused:
        return []
    return [e.RollCalled(sitting.game.turn)]


def take(sitting: Sitting) -> list[e.Event]:
    game, offer = _open_offer(sitting)
    taker = 1 - offer.player
    owner = taker if offer.kind == "double" else game.cube.owner
    return [e.CubeTaken(taker, Cube(offer.value, owner))]


def drop(sitting: Sitting) -> list[e.Event]:
    game, offer = _open_offer(sitting)
    result = score_game(sitting, offer.player, "drop", "single", game.cube)
    return [e.CubeDropped(1 - offer.player), e.GameEnded(game.number, result)]


def beaver(sitting: Sitting) -> list[e.Event]:
    return _redouble(sitting, "beaver", "double", sitting.terms.options.beavers)


def raccoon(sitting: Sitting) -> list[e.Event]:
    return _redouble(sitting, "raccoon", "beaver", sitting.terms.options.raccoons)


def _redouble(sitting: Sitting, kind: OfferKind, answers: OfferKind, agreed: bool) -> list[e.Event]:
    _, offer = _open_offer(sitting)
    if not agreed:
        raise Refused(f"These games are played without {kind}s.")
    if offer.kind != answers:
        raise Refused(f"A {kind} answers a {answers}, not a {offer.kind}.")
    return [*take(sitting), _turn_cube(sitting, 1 - offer.player, kind, 2 * offer.value)]


def _turn_cube(sitting: Sitting, player: int, kind: OfferKind, value: int) -> e.CubeOffered:
    if value > (cap := sitting.terms.options.cube_cap):
        raise Refused(f"A {kind} to {value} would pass the cube cap of {cap}.")
    return e.CubeOffered(player, kind, value)


def _open_offer(sitting: Sitting) -> tuple[SittingGame, Offer]:
    if sitting.game is None or sitting.game.offer is None:
        raise Refused("The cube has not been offered.")
    return sitting.game, sitting.game.offer
