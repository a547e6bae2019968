"""Who plays: opening and closing, those who come and go, and the box's partner."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from controller.games.backgammon.terms import HouseRules, agree_terms
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.lineup import MAX_PLAYERS, MIN_PLAYERS, PARTNER_FROM_PLAYERS, SIDES
from controller.games.chouette.payments import fewest_payments
from controller.games.chouette.state import MAX_NAMES, Chouette, Customs
from controller.messages import MAX_NAME_CHARS, check_text, name_key
from controller.money.currency import Currency
from controller.refusal import Refused, suggest

MAX_SETTLINGS = 200


def open_chouette(
    command: c.Open, house: HouseRules, customs: Customs, money: Currency
) -> e.Opened:
    names, options = check_queue(command.names), command.options or house.options
    if options.match_length or not command.stake_cents:
        raise Refused("A chouette is played for a stake a point, and never as a match.")
    # The sheet sums to zero, so the house takes no commission.
    terms = agree_terms(
        command.stake_cents, options, replace(house, commission_basis_points=0), money
    )
    return e.Opened(names, terms, command.customs or customs, command.mode)


def check_queue(typed: Sequence[str]) -> tuple[str, ...]:
    """The names as the sheet will have them."""
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        players = f"{MIN_PLAYERS} to {MAX_PLAYERS} players"
        raise Refused(f"A chouette is for {players}, not {len(typed)}.")
    names: list[str] = []
    for name in typed:
        names.append(_new_name(name, names))
    return tuple(names)


def decide(chouette: Chouette, command: c.Seating) -> e.Event:
    check_between_games(chouette)
    match command:
        case c.Join(name):
            return _join(chouette, name)
        case c.Leave(name):
            return _leave(chouette, named(name, chouette.lineup.order))
        case c.ChoosePartner(name):
            return _choose_partner(chouette, name)
        case c.Close():
            return e.Closed(fewest_payments(chouette.balance_cents))


def check_between_games(chouette: Chouette) -> None:
    if chouette.cubes:
        verb = "Record" if chouette.is_decided else "Finish"
        raise Refused(f"That is done between games. {verb} game {chouette.game} first.")


def named(name: str, among: Sequence[str]) -> str:
    """The name as the sheet has it."""
    if found := _find(name, among):
        return found
    typed = " ".join(name.split())[:MAX_NAME_CHARS]
    raise Refused(f"Nobody called {typed!r} is playing. {suggest(typed.title(), among)}")


def side_named(name: str) -> int | None:
    return SIDES.index(side) if (side := _find(name, SIDES)) else None


def _find(name: str, among: Iterable[str]) -> str | None:
    return next((each for each in among if name_key(each) == name_key(name)), None)


def _new_name(typed: str, playing: Iterable[str]) -> str:
    name = check_text(" ".join(typed.split()), "a name", MAX_NAME_CHARS)
    if side_named(name) is not None:
        raise Refused(f"{name} means a side in a chouette. Give the player another name.")
    if same := _find(name, playing):
        raise Refused(f"Two players cannot both be called {same}. Tell them apart.")
    return name


def _join(chouette: Chouette, typed: str) -> e.Joined:
    name = _new_name(typed, chouette.lineup.order)
    if len(chouette.lineup.order) >= MAX_PLAYERS:
        raise Refused(f"A chouette is full at {MAX_PLAYERS} players.")
    returning = _find(name, chouette.names)
    crowded = not returning and len(chouette.names) >= MAX_NAMES
    if crowded or len(chouette.settlings) >= MAX_SETTLINGS:
        raise Refused("This score sheet is full. Close the chouette and open another.")
    return e.Joined(returning or name)


def _leave(chouette: Chouette, name: str) -> e.Left:
    if len(chouette.lineup.order) < MIN_PLAYERS:
        raise Refused("Only two are left. Close the chouette, which settles them both.")
    payments = fewest_payments(chouette.balance_cents, first=name)
    own = tuple(each for each in payments if name in (each.payer, each.payee))
    return e.Left(name, own, chouette.lineup.without(name))


def _choose_partner(chouette: Chouette, typed: str | None) -> e.PartnerChosen:
    lineup = chouette.lineup
    if not chouette.customs.partners:
        raise Refused("This chouette is played without partners.")
    if typed is None:
        if lineup.partner is None:
            raise Refused(f"{lineup.box} has no partner.")
        return e.PartnerChosen(None)
    if len(lineup.order) < PARTNER_FROM_PLAYERS:
        raise Refused(f"The box may take a partner when {PARTNER_FROM_PLAYERS} or more play.")
    name = named(typed, lineup.order)
    roles = {lineup.box: "the box", lineup.captain: "captain", lineup.partner: "already partner"}
    if name in roles:
        raise Refused(f"{name} is {roles[name]}. Choose a partner from the queue.")
    return e.PartnerChosen(name)
