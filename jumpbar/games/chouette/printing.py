"""The lines that a scripted chouette prints: each game, and each settling."""

import msgspec

from controller.games.chouette import events as e
from controller.games.chouette import wording
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import Club
from controller.messages import Message
from controller.money.currency import Currency
from jumpbar.formats.output import Output


def print_event(output: Output, event: Message, club: Club, money: Currency) -> None:
    match event:
        case e.GameRecorded(line, lineup):
            played = line.lineup
            record: dict[str, object] = {
                "type": "chouette_game",
                "box": played.box,
                "captain": played.captain,
                "net": line.net_cents,
                "chouette": club.number,
                "game": line.game,
                "partner": played.partner,
            }
            won = wording.amounts(line.net_cents, money)
            scored = f"Chouette {club.number}, game {line.game}: {won}"
            output.line(record, f"{scored}. {wording.order(lineup)}.")
        case e.Left(name, payments):
            _print_settling(output, club, name, payments, money)
        case e.Closed(payments):
            _print_settling(output, club, None, payments, money)


def _print_settling(
    output: Output, club: Club, leaver: str | None, payments: tuple[Payment, ...], money: Currency
) -> None:
    record: dict[str, object] = {
        "type": "chouette_payments",
        "chouette": club.number,
        "leaver": leaver,
        "payments": msgspec.to_builtins(payments),
    }
    output.line(record, f"{wording.settled(leaver, payments, money)}.")
