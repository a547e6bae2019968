"""What the dealer says aloud in Casino Backgammon."""

from controller.casino.layout import Wager
from controller.casino.paytable import Odds
from controller.casino.round import Round
from controller.casino.state import Casino

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
_ROLLS = ("First", "Second", "Third")


def call(casino: Casino) -> list[str]:
    """One sentence; or two, when a roll settles both Out and Doubles."""
    round_ = casino.in_play
    if round_ is None:
        return ["Place your bets"]
    if casino.payout:
        settled = {result.wager for result in casino.payout}
        return [_settling(round_, wager) for wager in Wager if wager in settled]
    if not round_.rolls:
        return ["No more bets"]
    return [f"{_ROLLS[len(round_.rolls)]} roll"]


def _settling(round_: Round, wager: Wager) -> str:
    name = wager.capitalize()
    if not round_.outcome.won[wager]:
        return f"{name} loses"
    return f"{name} wins, pay {_spoken_odds(_odds(round_, wager))}"


def _odds(round_: Round, wager: Wager) -> Odds:
    line = round_.outcome.doubles_line
    if wager is Wager.DOUBLES and line:
        return round_.pay_table.doubles[line]
    return round_.pay_table.jump if wager is Wager.JUMP else round_.pay_table.out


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
