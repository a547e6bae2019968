"""The rules of a table with a bet camera: it proposes the bets, and the dealer confirms them."""

from msgspec.structs import replace

from controller.games.casino import commands, events
from controller.games.casino.betting import check_bet
from controller.games.casino.felt import Mismatch, SeatSpots, bets_on, mismatches
from controller.games.casino.layout import JUMP, OUT, name_of
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.round import Round
from controller.games.casino.state import Casino
from controller.money.currency import Currency
from controller.refusal import Refused, Stale


def decide(casino: Casino, command: commands.CameraCommand) -> events.CameraEvent:
    match command:
        case commands.SeeBets(felt) if felt is None or not casino.in_play:
            return events.BetsSeen(felt)
        case commands.KeepBetsPhoto(number, photo) if _is_in_play(casino, number):
            return events.BetsPhotographed(photo)
        case commands.ReportLateChips(number, spots, photo) if _is_in_play(casino, number):
            return events.LateChipsSeen(spots, photo)
        case commands.LetBetsStand():
            if not casino.late_chips:
                raise Refused("No bet has been seen to change.")
            return events.BetsStood()
    raise Stale("The round has moved on since the camera saw that.")


def troubles(casino: Casino, terms: CasinoTerms, money: Currency) -> dict[int, str]:
    """Why each seat, as the camera sees it, cannot play. A keyed seat has none."""
    found = {}
    for seat, spots in sorted((casino.felt or {}).items()):
        if seat in casino.keyed:
            continue
        if seat not in casino.bets:
            found[seat] = f"Seat {seat}: {_why_no_bet(spots, money)}"
            continue
        try:
            check_bet(seat, casino.bets[seat], casino.turn.point, terms, money)
        except Refused as refusal:
            found[seat] = str(refusal)
    return found


def check_ready(casino: Casino, terms: CasinoTerms, money: Currency) -> None:
    for trouble in troubles(casino, terms, money).values():
        raise Refused(f"{trouble} Have the chips put right, or key that seat.")


def overruled(casino: Casino) -> tuple[Mismatch, ...]:
    felt = casino.felt or {}
    keyed = (mismatches(seat, casino.bets.get(seat), felt.get(seat, {})) for seat in casino.keyed)
    return tuple(each for seat in keyed for each in seat)


def evolve(casino: Casino, event: events.CameraEvent) -> Casino:
    match event:
        case events.BetsSeen(None):
            return unwatched(casino)
        case events.BetsSeen(felt):
            if casino.felt is None:  # bets that are down were keyed, and Undo would not know it
                casino = replace(casino, keyed=tuple(sorted(casino.bets)), undo=())
            return with_seen_bets(replace(casino, felt=felt))
        case events.BetsPhotographed(photo):
            return replace(casino, bets_photo=photo)
        case events.LateChipsSeen(spots, photo):
            latest = {(each.seat, each.wager): each for each in (*casino.late_chips, *spots)}
            return replace(casino, late_chips=tuple(latest.values()), late_photo=photo)
        case events.BetsStood():
            return replace(casino, late_chips=())
    return casino


def with_seen_bets(casino: Casino) -> Casino:
    """The keyed seats keep their bets, and the rest have what the camera sees."""
    if casino.felt is None:
        return casino
    seen = {seat: bet for seat, bet in bets_on(casino.felt).items() if seat not in casino.keyed}
    keyed = {seat: bet for seat, bet in casino.bets.items() if seat in casino.keyed}
    return replace(casino, bets=seen | keyed)


def unwatched(casino: Casino) -> Casino:
    """What a lost camera last saw may be there no longer, so its bets come down."""
    if casino.felt is None:
        return casino
    keyed = with_seen_bets(replace(casino, felt={})).bets
    return replace(casino, felt=None, bets=keyed, keyed=(), undo=())


def betting_closed(casino: Casino, round_: Round) -> Casino:
    felt = casino.felt
    return replace(
        casino,
        felt=None if felt is None else {},
        felt_at_close=felt,
        read_seats=() if felt is None else tuple(sorted(round_.bets.keys() - casino.keyed)),
        keyed=(),
        bets_photo=None,
        late_chips=(),
        late_photo=None,
    )


def after_ruling(casino: Casino, event: events.RoundAmended) -> Casino:
    """A corrected stake answers for that seat's late chips, and the round's end for all."""
    now, was = event.round.bets, event.was.bets
    same = (each for each in casino.late_chips if now.get(each.seat) == was.get(each.seat))
    return replace(casino, late_chips=tuple(same) if casino.in_play else ())


def _is_in_play(casino: Casino, number: int) -> bool:
    return casino.in_play is not None and casino.in_play.number == number


def _why_no_bet(spots: SeatSpots, money: Currency) -> str:
    cents = {}
    for wager, seen in spots.items():
        if isinstance(seen, str):
            return f"{name_of(wager)} is unsure. {seen}"
        cents[wager] = seen
    jump, out = cents.get(JUMP, 0), cents.get(OUT, 0)
    if jump != out:
        return f"Jump has {money.write(jump)} and Out {money.write(out)}, and they must be equal."
    return "a side bet needs a bet on Jump and Out."
