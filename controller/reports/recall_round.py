"""One round of Casino Backgammon, step by step, from the rows that are filed under it."""

from msgspec.structs import replace

from controller.casino import events
from controller.casino.dealing import before_last_roll
from controller.casino.round import Round, Status
from controller.journal.reader import Reader
from controller.money import signed_dollars
from controller.refusal import Refused
from controller.reports import words
from controller.reports.recall import Step, Throws
from controller.table.history import events_of
from controller.table.messages import Event
from controller.table.throw import NoRollCalled


def recall_round(journal: Reader, number: int) -> list[tuple[Step, Round]]:
    """Each step, with the round as that step left it."""
    steps: list[tuple[Step, Round]] = []
    throws, round_ = Throws(), None
    rows = journal.about(f"round:{number}")
    for row in rows:
        for event in events_of(row):
            throws.see(event)
            round_ = _after(round_, event)
            if round_ and (told := _tell(event, round_, throws.account)):
                steps.append((throws.step(row, *told), round_))
    if round_ is None:
        raise Refused(f"There is no round {number}.")
    if throws.waiting:
        steps.append((throws.step(rows[-1], "Not yet confirmed", throws.account), round_))
    return steps


def _after(round_: Round | None, event: Event) -> Round | None:
    match event:
        case events.RoundBegan(now) | events.RoundFinished(now) | events.RoundAmended(now):
            return now
        case events.Rolled(faces, results) if round_:
            return replace(round_, rolls=(*round_.rolls, faces), results=round_.results + results)
        case events.RollWithdrawn() if round_:
            return before_last_roll(round_, event)
    return round_


def _tell(event: Event, round_: Round, account: str) -> tuple[str, str] | None:
    match event:
        case events.RoundBegan():
            return "No more bets", f"Seat {round_.shooter} shoots from point {round_.point}."
        case NoRollCalled():
            return "No roll", account
        case events.Rolled(faces, results):
            won = {result.wager: result.cents > 0 for result in results}
            calls = [f"{it.capitalize()} {'wins' if won[it] else 'loses'}" for it in won]
            title = f"Roll {len(round_.rolls)}: {words.roll_text(faces)}"
            return title, words.sentences(*calls, account)
        case events.PayoutMade() if not round_.outcome.over:
            return f"Roll {len(round_.rolls)} paid and taken", ""
        case events.RoundFinished():
            return f"Roll {len(round_.rolls)} paid and taken", "The round is over."
        case events.RoundAmended(differences=differences):
            owed = ", ".join(f"{it.seat}: {signed_dollars(it.cents)}" for it in differences)
            title = "Voided" if round_.status is Status.VOID else "Corrected"
            return title, words.sentences(words.amendment_text(event), owed and f"By seat, {owed}")
        case events.DifferenceResolved():
            return "Difference settled", words.resolution_text(event)
    return None
