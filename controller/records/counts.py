"""How many rounds and games one journal row adds, whichever game it is from."""

from collections.abc import Sequence
from typing import NamedTuple

from controller.games.game import AnyGame, Tally
from controller.table.messages import Event, game_of


class Counts(NamedTuple):
    """Negative for a ruling that voids one."""

    rounds: int = 0
    games: int = 0


def counts_in(events: Sequence[Event]) -> Counts:
    tallies: dict[AnyGame, Tally] = {}
    for event in events:
        if game := game_of(event):
            if game not in tallies:
                tallies[game] = game.tally()
            tallies[game].enter(event)
    totals = [tally.totals() for tally in tallies.values()]
    return Counts(sum(it.rounds for it in totals), sum(it.games for it in totals))
