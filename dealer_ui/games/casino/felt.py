"""What the bet camera sees, as the screens show it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from controller.games.casino import watched
from controller.games.casino.felt import BetsPhoto, Mismatch, SeatSpots
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.state import Casino
from controller.money.currency import Currency
from dealer_ui.web.replies import photo_url


class SeatFelt(Struct):
    """A seat whose chips are not simply its bet. Any but a `keyed` one holds up the round.

    `spots` has null for each that is unsure.
    """

    kind: Literal["unsure", "unequal", "limit", "keyed"]
    trouble: str | None
    spots: dict[str, int | None]


class LateChips(Struct):
    """Live bets that changed, with the felt at No more bets and at the change."""

    spots: tuple[Mismatch, ...]
    before: BetsPhoto | None
    after: BetsPhoto | None


def seat_felts(casino: Casino, terms: CasinoTerms, money: Currency) -> dict[int, SeatFelt]:
    troubles, felt = watched.troubles(casino, terms, money), casino.felt or {}
    marked = {*troubles, *(each.seat for each in watched.overruled(casino))}
    return {seat: _seat(casino, seat, felt.get(seat, {}), troubles.get(seat)) for seat in marked}


def late_chips(casino: Casino) -> LateChips | None:
    if not casino.late_chips:
        return None
    return LateChips(casino.late_chips, linked(casino.bets_photo), linked(casino.late_photo))


def linked(photo: BetsPhoto | None) -> BetsPhoto | None:
    """With its URL in place of its name."""
    return photo and replace(photo, photo=photo_url(photo.photo))


def _seat(casino: Casino, seat: int, seen: SeatSpots, trouble: str | None) -> SeatFelt:
    spots = {wager: each if isinstance(each, int) else None for wager, each in seen.items()}
    view = SeatFelt("keyed", trouble, spots)
    if trouble and seat in casino.bets:
        view.kind = "limit"
    elif trouble:
        view.kind = "unsure" if None in spots.values() else "unequal"
    return view
