"""What the dealer says aloud in Casino Backgammon."""

from controller.games.casino.layout import name_of
from controller.games.casino.round import Round
from controller.games.casino.stakes import Odds, Wager
from controller.games.casino.state import Casino

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
_ROLLS = ("First", "Second", "Third")


def call(casino: Casino) -> list[str]:
    """A sentence for each wager that the last roll settled, or else one for what comes next."""
    round_ = casino.in_play
    if round_ is None:
        return ["Place your bets"]
    if casino.payout:
        settled = {result.wager for result in casino.payout}
        return [_settling(round_, wager) for wager in round_.outcome.won if wager in settled]
    if not round_.rolls:
        return ["No more bets"]
    return [f"{_ROLLS[len(round_.rolls)]} roll"]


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
