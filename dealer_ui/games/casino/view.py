"""Casino Backgammon as the screens show it. All the arithmetic is here, none in the browser."""

from collections import Counter

from msgspec import Struct

from controller.dice import Roll
from controller.games.casino import layout
from controller.games.casino.dealing import large_win
from controller.games.casino.differences import Difference
from controller.games.casino.felt import sure_part
from controller.games.casino.game import CASINO
from controller.games.casino.layout import JUMP, OUT
from controller.games.casino.owed import Owed, owed_by_person
from controller.games.casino.paytable import CasinoTerms, PayTable
from controller.games.casino.round import Bet, Round, Status, WagerResult
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.games.casino.state import Casino
from controller.money.amounts import Chips, in_chips
from controller.table.state import TableState
from dealer_ui.games.casino.calls import call, need
from dealer_ui.games.casino.felt import LateChips, SeatFelt, late_chips, seat_felts
from dealer_ui.games.casino.hopes import hope

LEADERS_SHOWN = 5


class Piece(Struct):
    """`needs` is the pips to the bar that is being played for: Jump, and after one roll Out."""

    to_out: int
    needs: int


class Due(Struct):
    """What to pay and to take at a seat now. The stake of a winning bet is in neither."""

    results: dict[Wager, int]
    pay_cents: int
    pay_chips: Chips
    take_cents: int


class Seat(Struct):
    """`results` are those of the round in play; between rounds, those of the last one.

    `last_bet` is what Repeat would put down, and `owed_cents` what its present player is owed.
    If the seat has `changed_hands`, the results are those of a player who has gone. Where `felt`
    holds up the round, `last_bet` is the part that the camera is sure of, for keys to start from.
    """

    seat: int
    bet: Bet | None
    last_bet: Bet | None
    results: dict[Wager, int]
    due: Due | None
    player: str | None
    changed_hands: bool
    owed_cents: int
    felt: SeatFelt | None = None


class Leader(Struct):
    player: str
    net_cents: int


class PastRound(Struct):
    round: int
    point: int
    rolls: tuple[Roll, ...]
    won: dict[Wager, bool]
    void: bool
    net_cents: dict[int, int]


class WagerLine(Struct):
    line: str
    words: str
    odds: Odds


class SideBetView(Struct):
    """One that is not `offered` is still named, for the rounds that had it."""

    wager: Wager
    name: str
    short_name: str
    offered: bool
    limits: Limits
    lines: list[WagerLine]


class CasinoView(Struct):
    """The round in play, or while `betting` the coming one.

    `owed` gathers the open `differences` by person. `large` describes a payout on show that takes
    a supervisor on a staffed table. While `watched`, a camera is reading the bets.
    """

    round: int
    point: int
    shooter: int | None
    betting: bool
    call: list[str]
    pieces: list[Piece]
    rolls: tuple[Roll, ...]
    won: dict[Wager, bool]
    last_roll: bool
    seats: list[Seat]
    payout_unconfirmed: bool
    odds: dict[Wager, Odds]
    point_odds: list[dict[Wager, Odds]]
    limits: Limits
    side_bets: list[SideBetView]
    may_repeat: bool
    may_undo: bool
    differences: tuple[Difference, ...]
    owed: list[Owed]
    large: str | None
    watched: bool
    late_chips: LateChips | None
    recent: list[PastRound]
    need: str | None
    hope: str | None
    round_down_to_cents: int
    paid_confirms: bool
    leaders: list[Leader]


def casino_view(state: TableState) -> CasinoView:
    casino, terms = state.of(CASINO), CASINO.terms(state.house)
    round_ = casino.in_play
    shooter, point = casino.turn
    pay_table = round_.pay_table if round_ else terms.pay_table(point)
    rolls = round_.rolls if round_ else ()
    owed, chips = owed_by_person(casino), state.house.chips_cents
    seats = [_seat(casino, seat, owed, chips) for seat in _seats(casino, terms)]
    for seat, felt in seat_felts(casino, terms, state.house.money).items():
        seats[seat - 1].felt = felt
        if felt.trouble and casino.felt:
            seats[seat - 1].last_bet = sure_part(casino.felt[seat])
    return CasinoView(
        round=round_.number if round_ else casino.next_number,
        point=point,
        shooter=shooter,
        betting=round_ is None,
        call=call(casino, no_roll=state.no_roll),
        pieces=_pieces(point, rolls),
        rolls=rolls,
        won=round_.outcome.won if round_ else {},
        last_roll=round_ is not None and round_.outcome.over,
        seats=seats,
        payout_unconfirmed=casino.payout_unconfirmed,
        odds={JUMP: pay_table.jump, OUT: pay_table.out},
        point_odds=[{JUMP: each.jump, OUT: each.out} for each in terms.points],
        limits=terms.limits(point),
        side_bets=[_side_bet(wager, pay_table, terms) for wager in pay_table.side_bets],
        may_repeat=round_ is None and bool(casino.to_repeat),
        may_undo=round_ is None and bool(casino.undo),
        differences=casino.differences,
        owed=owed,
        watched=casino.felt is not None,
        late_chips=late_chips(casino),
        large=large_win(casino, state.large_cents, state.house.money),
        recent=[_past(each) for each in casino.recent],
        need=need(casino),
        hope=hope(casino),
        round_down_to_cents=pay_table.round_down_to_cents,
        paid_confirms=terms.paid_confirms,
        leaders=_leaders(casino) if terms.leaderboard else [],
    )


def _seats(casino: Casino, terms: CasinoTerms) -> range:
    """A seat that the settings have taken away stays until its chips and its player have gone."""
    in_use = [*casino.bets, *casino.last_bets, *casino.players, *(casino.felt or ())]
    in_use += [each.seat for each in casino.differences]
    in_use += casino.in_play.bets if casino.in_play else []
    return range(1, max([terms.seats, *in_use]) + 1)


def _leaders(casino: Casino) -> list[Leader]:
    return [Leader(*each) for each in Counter(casino.standings).most_common(LEADERS_SHOWN)]


def _side_bet(wager: Wager, pay_table: PayTable, terms: CasinoTerms) -> SideBetView:
    bet, side = SIDE_BETS[wager], terms.side_bets[wager]
    lines = [
        WagerLine(it, bet.lines[it].words, odds) for it, odds in pay_table.side_bets[wager].items()
    ]
    return SideBetView(wager, bet.name, bet.short_name, side.offered, side.limits, lines)


def _pieces(point: int, rolls: tuple[Roll, ...]) -> list[Piece]:
    left = layout.pips_left(point, rolls)
    return [Piece(pips, pips if rolls else layout.pips_to_jump(point)) for pips in left]


def _seat(casino: Casino, seat: int, owed: list[Owed], chips_cents: tuple[int, ...]) -> Seat:
    bets = casino.in_play.bets if casino.in_play else casino.bets
    players = casino.in_play.players if casino.in_play and seat in bets else casino.players
    return Seat(
        seat=seat,
        bet=bets.get(seat),
        last_bet=casino.expected.get(seat),
        results=_at_seat(seat, casino.round.results if casino.round else ()),
        due=_due(_at_seat(seat, casino.payout), chips_cents),
        player=players.get(seat),
        changed_hands=_changed_hands(casino, seat),
        owed_cents=sum(each.cents for each in owed if each.seat == seat),
    )


def _changed_hands(casino: Casino, seat: int) -> bool:
    if casino.round is None:
        return False
    renamed = casino.round.players.get(seat) not in (None, casino.players.get(seat))
    return renamed or seat in casino.vacated or casino.on_felt is None


def _at_seat(seat: int, results: tuple[WagerResult, ...]) -> dict[Wager, int]:
    return {result.wager: result.cents for result in results if result.seat == seat}


def _due(results: dict[Wager, int], chips_cents: tuple[int, ...]) -> Due | None:
    if not results:
        return None
    pay_cents = sum(cents for cents in results.values() if cents > 0)
    take_cents = sum(-cents for cents in results.values() if cents < 0)
    return Due(results, pay_cents, in_chips(pay_cents, chips_cents) or (), take_cents)


def _past(round_: Round) -> PastRound:
    void = round_.status is Status.VOID
    won = {} if void else round_.outcome.won
    return PastRound(round_.number, round_.point, round_.rolls, won, void, round_.net_cents)
