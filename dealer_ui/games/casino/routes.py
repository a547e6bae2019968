"""Past rounds, read straight from the journal, so that recall outlasts any fault."""

from msgspec import Struct
from msgspec.structs import replace

from controller.dice import Roll
from controller.games.casino.events import BetsPhotographed, DifferenceResolved
from controller.games.casino.felt import BetsPhoto
from controller.games.casino.game import CASINO, SEVERAL_ROUNDS
from controller.games.casino.recall import Dice, RecallStep, recall_round
from controller.games.casino.round import Bet, Status
from controller.games.casino.stakes import Limits, Wager
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.records.history import for_recall, recall
from controller.table.replay import events_of
from controller.table.subjects import subject_of
from controller.table.table import Table
from dealer_ui.games.casino import api
from dealer_ui.games.casino.felt import linked
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes, photo_url


class RecalledSeat(Struct):
    """`bet` is null in the step of a ruling that took it off."""

    seat: int
    player: str | None
    bet: Bet | None
    results: dict[Wager, int]
    net_cents: int


class RoundStep(Struct):
    """The round as this step left it. `differences` are a ruling's, by seat."""

    at: str
    signed_by: tuple[str, ...]
    title: str
    detail: str
    status: Status
    point: int
    rolls: tuple[Roll, ...]
    seats: list[RecalledSeat]
    dice: Dice
    differences: dict[int, int]
    late_photo: BetsPhoto | None


class RecalledRound(Struct):
    """`limits` are today's for its point, which a corrected stake must keep to."""

    round: int
    on_felt: bool
    limits: Limits
    steps: list[RoundStep]
    bets_photo: BetsPhoto | None


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("casino", __name__)
    routes.register_blueprint(api.blueprint(table, auth))
    routes.before_request(auth.check_may_recall)

    @routes.get("/floor/rounds/<int:number>")
    def round_(number: int) -> RecalledRound:
        state = table.state
        with for_recall(table.folder) as journal:
            rows = _rows(journal, number)
        steps = recall_round(rows, number, state.house.money)
        photos = (it.photo for row in rows for it in row.events if isinstance(it, BetsPhotographed))
        on_felt = state.of(CASINO).on_felt
        return RecalledRound(
            round=number,
            on_felt=on_felt is not None and on_felt.number == number,
            limits=CASINO.terms(state.house).limits(steps[0].round.point),
            steps=[_step(step) for step in steps],
            bets_photo=linked(next(photos, None)),
        )

    return routes


def _rows(journal: JournalReader, number: int) -> list[Recorded]:
    """The round's own rows, and those that settled its differences along with another's."""
    rows = recall(journal, CASINO, number)
    for row in journal.each_about(subject_of(CASINO, SEVERAL_ROUNDS), after=rows[0].row.seq):
        settled = [it for it in events_of(row) if isinstance(it, DifferenceResolved)]
        if own := tuple(it for it in settled if it.difference.round == number):
            rows.append(Recorded(row, own))
    return sorted(rows, key=lambda each: each.row.seq)


def _step(step: RecallStep) -> RoundStep:
    round_, ruling = step.round, step.ruling
    players = ruling.players if ruling else round_.players
    seats = [
        RecalledSeat(
            seat=seat,
            player=players.get(seat),
            bet=round_.bets.get(seat),
            results={it.wager: it.cents for it in round_.results if it.seat == seat},
            net_cents=round_.net_cents.get(seat, 0),
        )
        for seat in sorted(round_.bets | (ruling.was.bets if ruling else {}))
    ]
    return RoundStep(
        at=f"{step.at:%Y-%m-%d %H:%M:%S}",
        signed_by=step.signed_by,
        title=step.title,
        detail=step.detail,
        status=round_.status,
        point=round_.point,
        rolls=round_.rolls,
        seats=seats,
        dice=replace(step.dice, photo=photo_url(step.dice.photo)),
        differences={each.seat: each.cents for each in ruling.differences} if ruling else {},
        late_photo=linked(step.late_photo),
    )
