"""Games that end by word of mouth, and the payment that closes every game."""

from controller.games.backgammon import events as e
from controller.games.backgammon.board import MULTIPLIER, Level
from controller.games.backgammon.stakes import level_at_risk, limited, score_game, score_settlement
from controller.games.backgammon.state import Resignation, Settlement, Sitting, SittingGame
from controller.games.backgammon.terms import Terms, check_payable
from controller.games.backgammon.turns import live_game
from controller.money.currency import Currency
from controller.refusal import Refused


def resign(sitting: Sitting, player: int, level: Level) -> list[e.Event]:
    game = _opened_game(sitting)
    if MULTIPLIER[level] > MULTIPLIER[level_at_risk(game, player)]:
        raise Refused(f"{sitting.names[player]} can no longer lose a {level}.")
    return [e.ResignationOffered(player, level)]


def offer_settlement(sitting: Sitting, player: int, amount_cents: int) -> list[e.Event]:
    _opened_game(sitting)
    return [e.SettlementOffered(player, amount_cents)]


def check_settlement(terms: Terms, amount_cents: int, money: Currency) -> None:
    if not terms.options.settlements:
        raise Refused("These games are played without settlements.")
    check_payable("A settlement", amount_cents, terms.smallest_chip_cents, money)
    most = limited(terms, terms.stake_cents * terms.options.cube_cap * MULTIPLIER["backgammon"])
    if amount_cents > most:
        raise Refused(f"On these terms no game can pay more than {money.write(most)}.")


def accept(sitting: Sitting) -> list[e.Event]:
    game, proposal = _open_proposal(sitting)
    winner = 1 - proposal.player
    if isinstance(proposal, Resignation):
        result = score_game(sitting, winner, "resignation", proposal.level, game.cube)
    else:
        result = score_settlement(sitting.terms, winner, game.cube, proposal.amount_cents)
    return [e.GameEnded(game.number, result)]


def decline(sitting: Sitting) -> list[e.Event]:
    _, proposal = _open_proposal(sitting)
    return [e.Declined(1 - proposal.player)]


def declare_result(sitting: Sitting, winner: int, level: Level) -> list[e.Event]:
    game = _opened_game(sitting)
    if game.board is not None:
        raise Refused("Moves are entered in this game, so it ends by play or by resignation.")
    return [e.GameEnded(game.number, score_game(sitting, winner, "declared", level, game.cube))]


def confirm_paid(sitting: Sitting) -> list[e.Event]:
    if sitting.difference_cents is not None:
        return [e.DifferencePaid(sitting.difference_cents)]
    if sitting.game is None or sitting.game.result is None:
        raise Refused("There is nothing to pay.")
    return [e.GamePaid(sitting.game.number, sitting.game.result)]


def _opened_game(sitting: Sitting) -> SittingGame:
    game = live_game(sitting)
    if game.turn is None and game.board:
        raise Refused("Nobody has won the opening roll. Throw it again first.")
    return game


def _open_proposal(sitting: Sitting) -> tuple[SittingGame, Resignation | Settlement]:
    if sitting.game is None or sitting.game.proposal is None:
        raise Refused("No resignation or settlement has been offered.")
    return sitting.game, sitting.game.proposal
