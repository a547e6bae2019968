"""What the dealer says aloud in Casino Backgammon."""

from controller.dice import FACES, is_double
from controller.games.casino.layout import OUT, name_of, pips_left, pips_to_jump
from controller.games.casino.round import Round
from controller.games.casino.stakes import Odds, Wager
from controller.games.casino.state import Casino

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
_ROLLS = ("First", "Second", "Third")


def call(casino: Casino, *, no_roll: bool) -> list[str]:
    """A sentence for each wager that the last roll settled, or else one for what comes next."""
    round_ = casino.in_play
    if round_ is None:
        return ["Place your bets"]
    if casino.payout:
        settled = {result.wager for result in casino.payout}
        return [_settling(round_, wager) for wager in round_.outcome.won if wager in settled]
    if no_roll:
        return ["No roll, bets stand"]
    if not round_.rolls:
        return ["No more bets"]
    return [f"{_ROLLS[len(round_.rolls)]} roll"]


def need(casino: Casino) -> str | None:
    """What the dice must do for the bet that they can still win."""
    round_ = casino.in_play
    if round_ is None or round_.outcome.over:
        return None
    if not round_.rolls:
        return f"Jump needs {pips_to_jump(round_.point)} and {pips_to_jump(round_.point)}"
    if OUT in round_.outcome.won:
        side_bets = {wager for bet in round_.bets.values() for wager in bet.side_cents}
        return f"One more roll, for {'side bets' if len(side_bets) > 1 else name_of(*side_bets)}"
    pips = sorted(filter(None, pips_left(round_.point, round_.rolls)), reverse=True)
    needs, beyond_a_die = f"Out needs {' and '.join(map(str, pips))}", pips[0] - FACES[-1]
    if len(round_.rolls) == 1 and is_double(round_.rolls[0]):
        return f"{needs} in two rolls"
    if beyond_a_die <= 0:
        return needs
    if len(round_.rolls) == 2:
        return "Out cannot win"
    return "Out needs a double" + (f", {beyond_a_die}s or better" if beyond_a_die > 1 else "")


def _settling(round_: Round, wager: Wager) -> str:
    if not round_.outcome.won[wager]:
        return f"{name_of(wager)} loses"
    odds = round_.pay_table.odds(wager, round_.outcome)
    return f"{name_of(wager)} wins, pay {_spoken_odds(odds)}"


def _spoken_odds(odds: Odds) -> str:
    return "even money" if odds.ratio == 1 else f"{_spoken(odds.win)} to {_spoken(odds.per)}"


def _spoken(number: int) -> str:
    """Round numbers in words; the rest are quicker to read as figures."""
    if number < 20:
        return _UNITS.split()[number]
    if number < 100 and number % 10 == 0:
        return _TENS.split()[number // 10]
    if number < 1000 and number % 100 == 0:
        return f"{_spoken(number // 100)} hundred"
    return f"{number:,}"
