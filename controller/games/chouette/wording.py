"""A chouette in the words that the dealer says, for scripts, recall, reports and rulings."""

from collections.abc import Iterable, Mapping, Sequence

from controller.games.backgammon import events as backgammon
from controller.games.backgammon.state import Result
from controller.games.chouette import events as e
from controller.games.chouette.lineup import BOX, TEAM, Lineup
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import ChouetteLine
from controller.money.currency import Currency


def amounts(cents: Mapping[str, int], money: Currency) -> str:
    return ", ".join(f"{name} {money.signed(each)}" for name, each in cents.items())


def _differences(was: ChouetteLine, now: ChouetteLine, money: Currency) -> str:
    changes = {name: cents - was.net_cents[name] for name, cents in now.net_cents.items()}
    return amounts({name: cents for name, cents in changes.items() if cents}, money) or "no change"


def corrected(was: ChouetteLine, now: ChouetteLine, money: Currency) -> str:
    result = f"now: {amounts(now.net_cents, money)}" if now.results else "void"
    return f"Game {now.game} is {result}. The difference: {_differences(was, now, money)}"


def member_amounts(results: Mapping[str, Result], money: Currency) -> str:
    return amounts({member: result.net_cents(TEAM) for member, result in results.items()}, money)


def payments(made: Iterable[Payment], money: Currency) -> list[str]:
    return [f"{each.payer} pays {each.payee} {money.write(each.cents)}" for each in made]


def settled(leaver: str | None, made: Iterable[Payment], money: Currency) -> str:
    why = f"{leaver} leaves" if leaver else "The chouette closes"
    return f"{why}: {', '.join(payments(made, money)) or 'nothing is owed'}"


def order(lineup: Lineup) -> str:
    box = f"{lineup.box} is in the box" + (f" with {lineup.partner}" if lineup.partner else "")
    waiting = f", then {', '.join(lineup.team[1:])}" if lineup.team[1:] else ""
    return f"{box}, and {lineup.captain} is captain{waiting}"


def acts(box: str, done: Sequence[e.Act], money: Currency) -> list[str]:
    """A beaver takes and turns the cube in one breath, so its take is not said."""
    turned = {act.member for act in done if isinstance(act.event, backgammon.CubeOffered)}
    if len(done) > 1 and (offers := _doubles_at_once(box, done)):
        return [offers]
    said = (
        _act(box, act, money)
        for act in done
        if not (isinstance(act.event, backgammon.CubeTaken) and act.member in turned)
    )
    return [words for words in said if words]


def _doubles_at_once(box: str, done: Sequence[e.Act]) -> str | None:
    offers = [act.event for act in done if isinstance(act.event, backgammon.CubeOffered)]
    if len(offers) < len(done):
        return None
    members = ", ".join(act.member for act in done)
    return f"{box} doubles {members}" if offers[0].player == BOX else f"{members} double"


def _act(box: str, act: e.Act, money: Currency) -> str | None:
    member, names = act.member, (box, act.member)
    match act.event:
        case backgammon.CubeOffered(player, kind, value):
            return f"{names[player]} {kind}s {f'{member} ' * (player == BOX)}to {value}"
        case backgammon.CubeTaken(player) | backgammon.CubeDropped(player):
            verb = "takes" if isinstance(act.event, backgammon.CubeTaken) else "drops"
            return f"{box} {verb} {member}'s cube" if player == BOX else f"{member} {verb}"
        case backgammon.GameEnded(reason=e.LONE_TAKER):
            return f"{member} is the lone taker, and must drop too"
        case backgammon.GameEnded(result=result) if result.ending == "settlement":
            loser, winner = names[1 - result.winner], names[result.winner]
            return f"{loser} settles with {winner} for {money.write(result.debit_cents)}"
    return None
