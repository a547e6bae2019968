"""The chouette as the screens show it. Wherever a side is a number, the box is 0 and the team 1."""

from contextlib import suppress

from msgspec import Struct

from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.state import Cube, Offer, OfferKind, Result
from controller.games.backgammon.terms import HouseRules
from controller.games.chouette import doubling, scoring
from controller.games.chouette.checkers import begun
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.lineup import BOX, TEAM, Lineup
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import Chouette, ChouetteLine, Customs, Duel
from controller.money.currency import Currency
from controller.refusal import Refused
from controller.table.state import TableState
from dealer_ui.games.backgammon.view import OptionView, SittingView, option_views, sitting_view


class CubeView(Struct):
    """`doublers` are the sides that may turn it now. `redouble` may answer its offer."""

    member: str
    cube: Cube
    offer: Offer | None
    result: Result | None
    doublers: list[int]
    redouble: OfferKind | None


class GameToRecord(Struct):
    """A game that is over: what Record would write, and the order that would follow."""

    line: ChouetteLine
    lineup: Lineup


class ChouetteTable(Struct, kw_only=True):
    """`cubes` has the captain's first. `balance_cents` is what each has won and not been paid."""

    board: SittingView
    customs: Customs
    lineup: Lineup
    game: int
    in_play: bool
    cubes: list[CubeView]
    outcome: GameToRecord | None
    may_undo: bool
    may_take_back: bool
    won_cents: dict[str, int]
    balance_cents: dict[str, int]
    closed: bool
    closing_payments: tuple[Payment, ...]


class ChouetteView(Struct):
    """`table` is chouette `number`, even once closed; it is null while another game is played."""

    house: HouseRules
    customs: Customs
    options: tuple[OptionView, ...]
    chouettes: int
    number: int
    table: ChouetteTable | None


def chouette_view(state: TableState) -> ChouetteView:
    club = state.of(CHOUETTE)
    chouette = club.chouette if state.playing is CHOUETTE else None
    table = (
        table_view(chouette, state.house.money, with_keys=state.throw is None) if chouette else None
    )
    terms = BACKGAMMON.terms(state.house), CHOUETTE.terms(state.house)
    return ChouetteView(*terms, option_views(Customs), club.chouettes, club.number, table)


def table_view(chouette: Chouette, money: Currency, *, with_keys: bool = False) -> ChouetteTable:
    duels = chouette.cubes.duels if chouette.cubes else map(Duel, chouette.lineup.team)
    results = scoring.results_so_far(chouette)
    doublers = _doublers(chouette) if with_keys and not chouette.closed else {}
    cubes = [
        CubeView(
            member=duel.member,
            cube=chouette.cube_of(duel),
            offer=duel.offer,
            result=results.get(duel.member),
            doublers=doublers.get(duel.member, []),
            redouble=doubling.redouble(chouette, duel),
        )
        for duel in duels
    ]
    recorded = scoring.record(chouette) if chouette.is_decided else None
    return ChouetteTable(
        board=sitting_view(chouette.unscored, 0, money),
        customs=chouette.customs,
        lineup=chouette.lineup,
        game=chouette.game,
        in_play=chouette.cubes is not None,
        cubes=cubes,
        outcome=GameToRecord(recorded.line, recorded.lineup) if recorded else None,
        may_undo=chouette.may_undo,
        may_take_back=bool(chouette.earlier),
        won_cents=chouette.won_cents,
        balance_cents=chouette.balance_cents,
        closed=chouette.closed,
        closing_payments=chouette.settlings[-1].payments if chouette.closed else (),
    )


def _doublers(chouette: Chouette) -> dict[str, list[int]]:
    """By member. Between games it looks ahead, since a double may begin the next."""
    doublers: dict[str, list[int]] = {}
    with suppress(Refused):
        _, chouette = begun(chouette)
        for side in BOX, TEAM:
            for duel in doubling.free_cubes(chouette, side):
                doublers.setdefault(duel.member, []).append(side)
    return doublers
