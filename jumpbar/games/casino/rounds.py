"""The finished rounds in a journal."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from controller.games.casino.game import CASINO
from controller.games.casino.recall import as_it_ended
from controller.games.casino.round import Round
from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.money.currency import Currency
from controller.records.history import recall
from controller.table import replay


class Dealt(NamedTuple):
    """`at` and `dealer` are those of "no more bets"."""

    round: Round
    at: datetime
    dealer: str
    money: Currency


def dealt_rounds(journal: JournalReader) -> Iterator[Dealt]:
    """Every round that is over, in order, with its corrections applied."""
    journal.check_chain()
    state, _ = replay.current(journal)
    for number in range(1, state.of(CASINO).next_number):
        if ended := as_it_ended(recall(journal, CASINO, number)):
            round_, began = ended
            yield Dealt(round_, local_time(began), began.actor, state.house.money)


def finished_rounds(journal: JournalReader) -> Iterator[Round]:
    return (each.round for each in dealt_rounds(journal))
