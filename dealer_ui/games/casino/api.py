"""The API's finished rounds, a page at a time."""

from typing import Annotated

import msgspec
from flask import request
from msgspec import Meta, Struct, field

from controller.dice import Roll
from controller.games.casino.game import CASINO
from controller.games.casino.recall import as_it_ended
from controller.games.casino.round import Round, Status
from controller.games.casino.stakes import Wager
from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.journal.row import Row
from controller.records.history import recall
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import SIGN_IN, Described, Routes

ROUNDS_A_PAGE = 200


class RoundsWanted(Struct, forbid_unknown_fields=True):
    first: Annotated[int, Meta(ge=1)] = field(default=1, name="from")


class FinishedRound(Struct):
    """`seats` has what each wager netted the player. `at` and `dealer` are at "no more bets"."""

    round: int
    point: int
    rolls: tuple[Roll, ...]
    seats: dict[int, dict[Wager, int]]
    at: str
    dealer: str
    shooter: int
    stakes: dict[int, dict[Wager, int]]
    players: dict[int, str]
    void: bool


class FinishedRounds(Struct):
    """`next` is the `from` of the next page, or null on the last."""

    rounds: list[FinishedRound]
    next: int | None


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("api", __name__)

    @Described(
        "Finished rounds of Casino Backgammon",
        f"Up to {ROUNDS_A_PAGE}, with their corrections applied.",
        SIGN_IN | {422: "`from` is not a round's number."},
        query=RoundsWanted,
    )
    @routes.get("/api/v1/rounds")
    def rounds() -> FinishedRounds:
        auth.actor()
        try:
            first = msgspec.convert(request.args.to_dict(), RoundsWanted, strict=False).first
        except msgspec.ValidationError as error:
            raise Refused(f"Ask for ?from=1, or a later round: {error}.") from error
        after, end = first + ROUNDS_A_PAGE, table.state.of(CASINO).next_number
        with JournalReader(table.folder) as journal:
            rows = (recall(journal, CASINO, number) for number in range(first, min(after, end)))
            page = [_finished(*ended) for ended in map(as_it_ended, rows) if ended]
        return FinishedRounds(page, after if after < end else None)

    return routes


def _finished(round_: Round, began: Row) -> FinishedRound:
    return FinishedRound(
        round=round_.number,
        point=round_.point,
        rolls=round_.rolls,
        seats=round_.results_by_seat,
        at=local_time(began).isoformat(),
        dealer=began.actor,
        shooter=round_.shooter,
        stakes={seat: bet.stakes for seat, bet in round_.bets.items()},
        players=round_.players,
        void=round_.status is Status.VOID,
    )
