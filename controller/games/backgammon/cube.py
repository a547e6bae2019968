"""The doubling cube: doubles, beavers and raccoons, and the answers to them."""

from controller.games.backgammon import events as e
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Cube, Game, Offer, OfferKind, Sitting
from controller.games.backgammon.turns import live_game
from controller.refusal import Refused


def double(sitting: Sitting) -> list[e.Event]:
    game = live_game(sitting)
    if game.turn is None:
        raise Refused("Nobody may double before the opening play.")
    if game.crawford:
        raise Refused("Nobody may double in the Crawford game.")
    if game.dice or game.roll_called:
        raise Refused(f"{sitting.names[game.turn]} may double only before going for the dice.")
    if game.cube.owner == 1 - game.turn:
        raise Refused(f"The cube is {sitting.names[1 - game.turn]}'s.")
    return [_turn_cube(sitting, game.turn, "double", 2 * game.cube.value)]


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
        raise Refused(f"This sitting is played without {kind}s.")
    if offer.kind != answers:
        raise Refused(f"A {kind} answers a {answers}, not a {offer.kind}.")
    return [*take(sitting), _turn_cube(sitting, 1 - offer.player, kind, 2 * offer.value)]


def _turn_cube(sitting: Sitting, player: int, kind: OfferKind, value: int) -> e.CubeOffered:
    if value > (cap := sitting.terms.options.cube_cap):
        raise Refused(f"A {kind} to {value} would pass the cube cap of {cap}.")
    return e.CubeOffered(player, kind, value)


def _open_offer(sitting: Sitting) -> tuple[Game, Offer]:
    if sitting.game is None or sitting.game.offer is None:
        raise Refused("The cube has not been offered.")
    return sitting.game, sitting.game.offer
