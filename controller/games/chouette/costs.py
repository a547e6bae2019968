"""What a command would pay or discard, in sentences for the person who is asked to agree to it."""

from collections.abc import Iterator, Sequence

from controller.games.backgammon.costs import costs as costs_on_board
from controller.games.backgammon.wording import cube_text
from controller.games.chouette import events as e
from controller.games.chouette import wording
from controller.games.chouette.evolve import replay
from controller.games.chouette.scoring import results_so_far
from controller.games.chouette.state import Chouette, Duel
from controller.messages import Message
from controller.money.amounts import signed_money
from controller.throw import NoRollCalled


def costs(chouette: Chouette | None, events: Sequence[Message]) -> list[str]:
    """`events` are what the command would cause."""
    after = replay(events, chouette)
    said = [words for event in events for words in _of_event(event)]
    on_board: list[str] = []
    if chouette and after and not chouette.closed:
        happened = (
            each.event if isinstance(each, e.OnBoard) else each
            for each in events
            if isinstance(each, e.OnBoard | NoRollCalled)
        )
        started = replay((it for it in events if isinstance(it, e.GameStarted)), chouette)
        on_board = costs_on_board((started or chouette).unscored, [*happened])
        if len(after.sheet) == len(chouette.sheet):
            said += _on_cubes(chouette, after)
        if after.lineup != chouette.lineup:
            said.append(f"Then {wording.order(after.lineup)}")
    return [*on_board, *(f"{words}." for words in said)]


def _of_event(event: Message) -> Iterator[str]:
    match event:
        case e.Left(payments=payments) | e.Closed(payments):
            yield from wording.payments(payments) or ["Nothing is owed"]
        case e.GameVoided():
            yield "The game is struck out with every cube in it, even those that were dropped"
        case e.LineCorrected(was, now):
            yield f"The sheet changes: {wording.differences(was, now)}"
        case e.SettlingCancelled(payments=payments):
            yield f"Owed again: {', '.join(wording.payments(payments))}"


def _on_cubes(before: Chouette, after: Chouette) -> Iterator[str]:
    if before.is_decided and not after.is_decided:
        yield "The result on show is withdrawn"
    changed: dict[str, list[str]] = {}
    for member in before.lineup.team if before.cubes or after.cubes else ():
        if (now := _standing(after, member)) != _standing(before, member):
            changed.setdefault(now, []).append(member)
    for now, members in changed.items():
        yield f"{', '.join(members)}: {now}"


def _standing(chouette: Chouette, member: str) -> str:
    duel = chouette.cubes.of(member) if chouette.cubes else Duel(member)
    if result := results_so_far(chouette).get(member):
        return f"{signed_money(result.net_cents(1))} for the game"
    cube = cube_text((chouette.lineup.box, "the member"), chouette.cube_of(duel))
    offer = f", and the {duel.offer.kind} to {duel.offer.value} to answer" if duel.offer else ""
    return f"in the game, with the cube at {cube}{offer}"
