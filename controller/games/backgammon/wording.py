"""A result in the words that the dealer says: who pays whom, and why that much."""

from controller.games.backgammon.board import MULTIPLIER
from controller.games.backgammon.state import Result, Sitting
from controller.money import dollars


def payment(sitting: Sitting, result: Result) -> str:
    winner, loser = sitting.names[result.winner], sitting.names[1 - result.winner]
    if result.debit_cents:
        return f"{loser} pays {winner} {dollars(result.debit_cents)}"
    return f"{winner} wins {_points(result)}" if result.points else "Nothing is paid"


def arithmetic(sitting: Sitting, result: Result) -> list[str]:
    """One line for the product, and one for each rule that changed it."""
    if result.ending == "settlement":
        lines = [f"Settled for {dollars(result.gross_cents)}"]
    else:
        lines = _product(sitting, result)
    if result.debit_cents < result.gross_cents:
        lines.append(f"The loss limit is {dollars(result.debit_cents)}")
    if result.commission_cents:
        house, winner = dollars(result.commission_cents), dollars(result.credit_cents)
        lines.append(f"{house} commission to the tray, {winner} to the winner")
    return lines


def _product(sitting: Sitting, result: Result) -> list[str]:
    terms, times = sitting.terms, "\N{MULTIPLICATION SIGN}"
    factors = f"{result.cube} cube {times} {result.multiplier} {result.level}"
    if terms.options.match_length:
        lines = [f"{factors} = {_points(result)}"]
        return lines + ["That wins the match and its stake"] * bool(result.gross_cents)
    lines = [
        f"{dollars(terms.stake_cents)} stake {times} {factors} = {dollars(result.gross_cents)}"
    ]
    if result.multiplier < MULTIPLIER[result.level]:
        lines.append(f"Jacoby rule: nobody doubled, so a {result.level} counts 1")
    return lines


def _points(result: Result) -> str:
    return f"{result.points} point{'s' * (result.points > 1)}"
