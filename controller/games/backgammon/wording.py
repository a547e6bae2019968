"""A result in the words that the dealer says: who pays whom, and why that much."""

from collections.abc import Sequence

from controller.games.backgammon.board import MULTIPLIER
from controller.games.backgammon.state import Cube, Result, Sitting
from controller.money.currency import Currency


def payment(names: Sequence[str], result: Result, money: Currency) -> str:
    winner, loser = names[result.winner], names[1 - result.winner]
    if result.debit_cents:
        return f"{loser} pays {winner} {money.write(result.debit_cents)}"
    return f"{winner} wins {_points(result)}" if result.points else "Nothing is paid"


def arithmetic(sitting: Sitting, result: Result, money: Currency) -> list[str]:
    """One line for the product, and one for each rule that changed it."""
    if result.ending == "settlement":
        lines = [f"Settled for {money.write(result.gross_cents)}"]
    elif result.ending == "time" and sitting.terms.options.match_length:
        lines = [f"{sitting.names[1 - result.winner]} ran out of time, which loses the match"]
    else:
        lines = _product(sitting, result, money)
    if result.debit_cents < result.gross_cents:
        lines.append(f"The loss limit is {money.write(result.debit_cents)}")
    if result.commission_cents:
        house, winner = money.write(result.commission_cents), money.write(result.credit_cents)
        lines.append(f"{house} commission to the tray, {winner} to the winner")
    return lines


def _product(sitting: Sitting, result: Result, money: Currency) -> list[str]:
    terms, times = sitting.terms, "\N{MULTIPLICATION SIGN}"
    factors = f"{result.cube} cube {times} {result.multiplier} {result.level}"
    if terms.options.match_length:
        lines = [f"{factors} = {_points(result)}"]
        if result.gross_cents:
            return [*lines, "That wins the match and its stake"]
        return lines
    stake, gross = money.write(terms.stake_cents), money.write(result.gross_cents)
    lines = [f"{stake} stake {times} {factors} = {gross}"]
    if result.multiplier < MULTIPLIER[result.level]:
        lines.append(f"Jacoby rule: nobody doubled, so a {result.level} counts 1")
    return lines


def differences(names: Sequence[str], owed_cents: tuple[int, int], money: Currency) -> list[str]:
    """What each must pay or receive after a correction. The tray's share is commission."""
    shares = [*zip(names, owed_cents, strict=True), ("The tray", -sum(owed_cents))]
    return [
        f"{who} {'receives' if cents > 0 else 'pays'} {money.write(abs(cents))}"
        for who, cents in shares
        if cents
    ]


def cube_text(names: Sequence[str], cube: Cube) -> str:
    owner = "in the centre" if cube.owner is None else f"with {names[cube.owner]}"
    return f"{cube.value} {owner}"


def clock_time(ms: int) -> str:
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes}:{seconds:02}"


def _points(result: Result) -> str:
    return f"{result.points} point{'s' * (result.points > 1)}"
