"""Applies events to a chouette. They are facts, so nothing here judges them."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from controller.games.backgammon import events as backgammon
from controller.games.backgammon.evolve import advance
from controller.games.backgammon.state import Offer, Sitting
from controller.games.chouette import events as e
from controller.games.chouette.lineup import SIDES, Lineup
from controller.games.chouette.state import (
    MAX_TAKEN_BACK,
    Chouette,
    ChouetteLine,
    Cubes,
    Declared,
    Duel,
    Settling,
    Volley,
)
from controller.messages import Message


def replay(events: Iterable[Message], chouette: Chouette | None = None) -> Chouette | None:
    """Events that are not a chouette's are passed over."""
    for event in events:
        if isinstance(event, e.Event):
            chouette = evolve(chouette, event)
    return chouette


def evolve(chouette: Chouette | None, event: e.Event) -> Chouette:
    match event:
        case e.Opened(names, terms, customs, mode):
            sitting = Sitting(names=SIDES, terms=terms, mode=mode)
            return Chouette(board=sitting, customs=customs, lineup=Lineup(names), names=names)
        case e.Reopened(opened=opened, lineup=lineup, sheet=sheet, settlings=settlings):
            return replace(evolve(None, opened), lineup=lineup, sheet=sheet, settlings=settlings)
    if chouette is None:
        raise ValueError(f"{event} has no chouette to happen in")
    if (said := isinstance(event, e.OnCubes | e.ResultDeclared)) != chouette.may_undo:
        chouette = replace(chouette, may_undo=said)
    return _seating(chouette, event) or _sheet(chouette, event) or _playing(chouette, event)


def _seating(chouette: Chouette, event: e.Event) -> Chouette | None:
    lineup, settlings, played = chouette.lineup, chouette.settlings, len(chouette.sheet)
    match event:
        case e.Joined(name):
            names = tuple(dict.fromkeys((*chouette.names, name)))
            return replace(chouette, lineup=lineup.joined(name), names=names)
        case e.PartnerChosen(name):
            return replace(chouette, lineup=replace(lineup, partner=name))
        case e.OrderSet(lineup):
            return replace(chouette, lineup=lineup)
        case e.Left(name, payments, lineup):
            settlings = (*settlings, Settling(played, name, payments))
            return replace(chouette, lineup=lineup, settlings=settlings)
        case e.Closed(payments):
            settlings = (*settlings, Settling(played, None, payments))
            return replace(chouette, closed=True, settlings=settlings)
        case e.SettlingCancelled(number):
            cancelled = replace(settlings[number - 1], cancelled=True)
            settlings = (*settlings[: number - 1], cancelled, *settlings[number:])
            return replace(chouette, settlings=settlings)
    return None


def _sheet(chouette: Chouette, event: e.Event) -> Chouette | None:
    match event:
        case e.GameRecorded(line, lineup):
            return replace(_written(chouette, line), lineup=lineup)
        case e.GameVoided(line):
            return _written(chouette, line)
        case e.LineCorrected(now=now, lineup=lineup):
            sheet = tuple(now if line.game == now.game else line for line in chouette.sheet)
            return replace(chouette, sheet=sheet, lineup=lineup)
        case e.StakeCorrected(_, terms, cubes, earlier):
            board = replace(chouette.board, terms=terms)
            return replace(chouette, board=board, cubes=cubes, earlier=earlier)
    return None


def _written(chouette: Chouette, line: ChouetteLine) -> Chouette:
    return replace(_between_games(chouette), sheet=(*chouette.sheet, line))


def _between_games(chouette: Chouette) -> Chouette:
    sitting = Sitting(names=SIDES, terms=chouette.terms, mode=chouette.board.mode)
    return replace(chouette, board=sitting, cubes=None, earlier=())


def _playing(chouette: Chouette, event: e.Event) -> Chouette:
    cubes = chouette.cubes
    match event:
        case e.GameStarted(game, mode):
            sitting = replace(chouette.board, mode=mode)
            sitting = advance(sitting, backgammon.GameStarted(game, crawford=False))
            return replace(chouette, board=sitting, cubes=_centred(chouette), earlier=())
        case e.OnBoard(happened):
            return replace(chouette, board=advance(chouette.board, happened))
        case e.TakenBack():
            return _taken_back(chouette)
    if cubes is None:
        raise ValueError(f"{event} has no game to happen in")
    if isinstance(event, e.OnCubes):
        chouette = _doubler_on_roll(chouette, event.acts[0])
    earlier = (*chouette.earlier[1 - MAX_TAKEN_BACK :], cubes)
    return replace(chouette, cubes=_said(cubes, event), earlier=earlier)


def _centred(chouette: Chouette) -> Cubes:
    return Cubes(tuple(map(Duel, chouette.lineup.team)))


def _taken_back(chouette: Chouette) -> Chouette:
    """A game that began with the word now taken back has not begun."""
    cubes, game = chouette.earlier[-1], chouette.board.game
    if cubes == _centred(chouette) and game and game.turn is None and not game.tied:
        return _between_games(chouette)
    return replace(chouette, cubes=cubes, earlier=chouette.earlier[:-1])


def _doubler_on_roll(chouette: Chouette, act: e.Act) -> Chouette:
    """Without moves some rolls go unrecorded, and a double tells whose turn it is."""
    game = chouette.board.game
    if game is None or game.turn is None or not isinstance(act.event, backgammon.CubeOffered):
        return chouette
    sitting = replace(chouette.board, game=replace(game, turn=act.event.player))
    return replace(chouette, board=sitting)


def _said(cubes: Cubes, event: e.Event) -> Cubes:
    match event:
        case e.OnCubes(acts):
            return reduce(acted, acts, cubes)
        case e.ResultDeclared(winner, level):
            return replace(cubes, declared=Declared(winner, level))
        case e.CubeSet(member, cube):
            return replace(cubes.with_duel(Duel(member, cube)), volley=None)
        case e.ResultsRuled(results=results):
            ruled = (Duel(name, cubes.of(name).cube, result=it) for name, it in results.items())
            return replace(reduce(Cubes.with_duel, ruled, cubes), volley=None)
    raise ValueError(f"{event} does not fit the game")


def acted(cubes: Cubes, act: e.Act) -> Cubes:
    duel = cubes.of(act.member)
    match act.event:
        case backgammon.CubeOffered(player, kind, value):
            duel = replace(duel, offer=Offer(kind, player, value))
        case backgammon.CubeTaken(cube=cube):
            duel = replace(duel, cube=cube, offer=None)
        case backgammon.GameEnded(result=result):
            duel = replace(duel, offer=None, result=result)
    return replace(cubes.with_duel(duel), volley=_volley_after(cubes, act))


def _volley_after(cubes: Cubes, act: e.Act) -> Volley | None:
    volley = cubes.volley if cubes.offered else None
    match act.event:
        case backgammon.CubeOffered(player, "double", value):
            volley = volley or Volley(player, len(cubes.in_play))
            if not (volley.taken or volley.dropped):
                return replace(volley, offered={**volley.offered, act.member: value})
        case backgammon.CubeTaken() if volley and act.member in volley.unanswered:
            return replace(volley, taken=(*volley.taken, act.member))
        case backgammon.CubeDropped() if volley and act.member in volley.unanswered:
            return replace(volley, dropped=(*volley.dropped, act.member))
    return cubes.volley
