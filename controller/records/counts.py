"""How many rounds and games one journal row adds, whichever game it is from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from controller.games.game import AnyGame
from controller.games.records import Tally
from controller.games.registry import GAMES
from controller.journal.row import Row
from controller.records.history import tag_of
from controller.table.messages import Event
from controller.table.replay import events_of

_COUNTED_BY = {
    kind: game for game in GAMES.values() for kind in game.records.counted or game.events
}
_MAY_COUNT = re.compile(f'"type":"(?:{"|".join(map(tag_of, _COUNTED_BY))})"')


class Counts(NamedTuple):
    """Negative for a ruling that voids one."""

    rounds: int = 0
    games: int = 0


_NONE = Counts()


def counts_of(row: Row) -> Counts:
    """Most rows need no decoding."""
    return counts_in(events_of(row)) if _MAY_COUNT.search(row.events) else _NONE


def counts_in(events: Sequence[Event]) -> Counts:
    tallies: dict[AnyGame, Tally] = {}
    for event in events:
        if game := _COUNTED_BY.get(type(event)):
            if game not in tallies:
                tallies[game] = game.records.tally()
            tallies[game].enter(event)
    if not tallies:
        return _NONE
    totals = [tally.totals() for tally in tallies.values()]
    return Counts(sum(it.rounds for it in totals), sum(it.games for it in totals))
