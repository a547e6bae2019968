"""What the next roll needs, as a player would say it."""

from controller.dice import FACES, Roll, is_double
from controller.games.casino.layout import OUT, name_of, pips_left, pips_to_jump
from controller.games.casino.state import Casino

_HIGHEST = FACES[-1]


def hope(casino: Casino) -> str | None:
    """Between rounds, it is for the first roll of the next."""
    round_ = casino.in_play
    if round_ is None or not round_.rolls:
        pips = pips_to_jump(casino.turn.point)
        return f"{_winning_rolls(pips, pips)} wins Jump"
    if round_.outcome.over:
        return None
    hoped = None if OUT in round_.outcome.won else _for_out(round_.point, round_.rolls)
    sides = {wager for bet in round_.bets.values() for wager in bet.side_cents}
    if hoped or not sides:
        return hoped or "Out cannot win now"
    return f"One more roll, for {'the side bets' if len(sides) > 1 else name_of(*sides)}"


def _for_out(point: int, rolls: tuple[Roll, ...]) -> str | None:
    least, most = sorted(pips_left(point, rolls))
    if len(rolls) == 1 and is_double(rolls[0]) and most >= _HIGHEST:
        return f"Two rolls to move each piece {most}, for Out"
    if most <= _HIGHEST:
        return f"{_winning_rolls(least, most)} wins Out"
    if len(rolls) > 1:
        return None
    double = most - _HIGHEST
    return f"Only a double{f' {double} or better' if double > 1 else ''} keeps Out alive"


def _winning_rolls(low: int, high: int) -> str:
    """Those whose smaller die is at least `low`, and whose larger is at least `high`."""
    if high <= 1:
        return "Any roll"
    if low <= 1:
        return f"Any {high}" if high == _HIGHEST else f"Any die of {high} or more"
    if low == _HIGHEST:
        return f"Only double {low}"
    if low < high:
        return f"{high}–{low} or better"
    return "Any roll without a 1" if low == 2 else f"{low} or more on both dice"
