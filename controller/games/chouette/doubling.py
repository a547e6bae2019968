"""The cubes. Backgammon's rules judge each one; here is what holds between them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce

from controller.games.backgammon import cube
from controller.games.backgammon import events as backgammon
from controller.games.backgammon.endings import offer_settlement
from controller.games.backgammon.stakes import score_game, score_settlement
from controller.games.backgammon.state import Cube, OfferKind, Sitting
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.checkers import check_answered, live_cubes
from controller.games.chouette.evolve import acted
from controller.games.chouette.lineup import BOX, TEAM
from controller.games.chouette.seating import named, side_named
from controller.games.chouette.state import Chouette, Cubes, Duel, Volley
from controller.refusal import Refused

_ANSWERS: dict[type[c.Answer], Callable[[Sitting], list[backgammon.Event]]] = {
    c.Take: cube.take,
    c.Drop: cube.drop,
    c.Beaver: cube.beaver,
    c.Raccoon: cube.raccoon,
}


def double(chouette: Chouette, command: c.Double) -> e.OnCubes:
    cubes, side = live_cubes(chouette), _side_of(chouette, command.player)
    members = command.members
    if side == TEAM and side_named(command.player) is None:
        if members:
            raise Refused("A member turns only his own cube.")
        members = (command.player,)
    if _must_wait(cubes, side):
        check_answered(chouette, cubes)
    # Where no cube is free, the first one's refusal says why.
    duels = _duels(chouette, cubes, members) or free_cubes(chouette, side) or cubes.in_play[:1]
    return e.OnCubes(tuple(act for duel in duels for act in _double(chouette, duel, side)))


def _double(chouette: Chouette, duel: Duel, side: int) -> list[e.Act]:
    return _acts(duel, cube.double(chouette.against(duel), side))


def _must_wait(cubes: Cubes, side: int) -> bool:
    """A side may add to its own doubles, but not cut across the other's."""
    return bool(cubes.offered) and (cubes.volley is None or cubes.volley.side != side)


def free_cubes(chouette: Chouette, side: int) -> list[Duel]:
    """Those that this side may turn now."""
    cubes, free = chouette.cubes, []
    if cubes is None or chouette.is_decided or _must_wait(cubes, side):
        return []
    for duel in cubes.in_play:
        with suppress(Refused):
            _double(chouette, duel, side)
            free.append(duel)
    return free


def redouble(chouette: Chouette, duel: Duel) -> OfferKind | None:
    """The beaver or raccoon that may answer the offer on this cube."""
    if duel.offer is None:
        return None
    is_double = duel.offer.kind == "double"
    try:
        (cube.beaver if is_double else cube.raccoon)(chouette.against(duel))
    except Refused:
        return None
    return "beaver" if is_double else "raccoon"


def answer(chouette: Chouette, command: c.AnyAnswer) -> e.OnCubes:
    cubes = live_cubes(chouette)
    if not command.members:
        raise Refused("Name the member whose cube is answered.")
    acts: list[e.Act] = []
    for duel in _duels(chouette, cubes, command.members):
        if duel.offer is None:
            raise Refused(f"No double is waiting on {duel.member}'s cube.")
        sitting = chouette.against(duel)
        cube.check_answerer(sitting, command.side)
        acts += _acts(duel, _ANSWERS[type(command)](sitting))
    after = reduce(acted, acts, cubes)
    volley = after.volley
    if volley and volley.is_on_all and volley != cubes.volley:
        if volley.side == TEAM and chouette.customs.half_the_cubes:
            _check_half(chouette, volley)
        if volley.side == BOX and chouette.customs.no_lone_taker:
            acts += _lone_taker(chouette, after, volley, {act.member for act in acts})
    return e.OnCubes(tuple(acts))


def _check_half(chouette: Chouette, volley: Volley) -> None:
    half = -(-volley.in_play // 2)
    if volley.taken and volley.in_play - len(volley.dropped) < half:
        raise Refused(
            f"Doubled by all, {chouette.lineup.box} takes at least {half} of the "
            f"{volley.in_play} cubes, or drops them all."
        )


def _lone_taker(chouette: Chouette, cubes: Cubes, volley: Volley, now: set[str]) -> list[e.Act]:
    """One who took before the others dropped is put out; one who would take after is refused."""
    if volley.unanswered or len(volley.taken) != 1:
        return []
    duel = cubes.of(volley.taken[0])
    if duel.member in now:
        raise Refused(f"All the others have dropped, so {duel.member} must drop too.")
    if duel.result:
        return []  # he beavered, and the box has dropped
    before = Cube(volley.offered[duel.member] // 2)
    result = score_game(chouette.board, BOX, "drop", "single", before)
    return [e.Act(duel.member, backgammon.GameEnded(chouette.game, result, e.LONE_TAKER))]


def settle(chouette: Chouette, command: c.Settle) -> e.OnCubes:
    cubes, loser = live_cubes(chouette), _side_of(chouette, command.payer)
    if loser == _side_of(chouette, command.payee):
        raise Refused("A settlement is between the box and one member. Name them both.")
    check_answered(chouette, cubes)
    [duel] = _duels(chouette, cubes, [command.payer if loser == TEAM else command.payee])
    offer_settlement(chouette.against(duel), loser, command.amount_cents)  # for its refusals
    held = chouette.cube_of(duel)
    result = score_settlement(chouette.terms, 1 - loser, held, command.amount_cents)
    return e.OnCubes((e.Act(duel.member, backgammon.GameEnded(chouette.game, result)),))


def member_named(chouette: Chouette, typed: str) -> str:
    lineup = chouette.lineup
    if side_named(typed) is not None or (name := named(typed, lineup.order)) not in lineup.team:
        raise Refused("A cube goes by the member whom the box plays for it. Name that member.")
    return name


def _side_of(chouette: Chouette, typed: str) -> int:
    if (side := side_named(typed)) is not None:
        return side
    return TEAM if named(typed, chouette.lineup.order) in chouette.lineup.team else BOX


def _duels(chouette: Chouette, cubes: Cubes, members: Sequence[str]) -> list[Duel]:
    names = dict.fromkeys(member_named(chouette, typed) for typed in members)
    duels = [cubes.of(name) for name in names]
    for duel in duels:
        if duel.result:
            raise Refused(f"{duel.member} is out of this game.")
    return duels


def _acts(duel: Duel, events: Iterable[backgammon.Event]) -> list[e.Act]:
    return [e.Act(duel.member, event) for event in events if isinstance(event, e.CubeEvent)]
