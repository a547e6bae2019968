"""The script words of backgammon for money, and the line that each finished game prints."""

import re
from collections.abc import Callable, Collection, Iterable

import msgspec

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import MULTIPLIER, Level
from controller.games.backgammon.events import GamePaid
from controller.games.backgammon.notation import parse_moves
from controller.games.backgammon.state import Mode, Sitting
from controller.games.backgammon.terms import MAX_MATCH_LENGTH, Options
from controller.games.backgammon.wording import arithmetic, payment
from controller.messages import Message
from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.refusal import Refused, suggest
from controller.settings import DeclaredSetting, SettingKind, declared
from controller.table.messages import StaffCommand
from jumpbar.formats.lines import blaming
from jumpbar.formats.output import Output
from jumpbar.formats.values import read_value


def _word(key: str, option: DeclaredSetting) -> str:
    """A switch's word turns it from its default: `jacoby`, but `no-beavers`."""
    return "no-" * (option.default is True) + key.replace("_", "-")


_OPTIONS = {_word(key, it): it for key, it in declared(Options).items()}
OPTION_WORDS = [*_OPTIONS, "match", "cube-and-result"]


def _sitting(rest: str, money: Currency) -> c.OpenSitting:
    """Without an option, the house's defaults apply; with any, only those that are named."""
    stake, *words = rest.lower().split() or [""]
    stake_cents = parse_money(stake, money)
    options, mode = read_options(words, OPTION_WORDS, money)
    return c.OpenSitting(stake_cents, options=options, mode=mode)


def read_options(
    written: Iterable[str], known: Collection[str], money: Currency
) -> tuple[Options | None, Mode]:
    """`known` is what a misspelt word is compared with."""
    words = iter(written)
    chosen: dict[str, object] = {}
    mode: Mode = "moves"
    for word in words:
        if it := _OPTIONS.get(word):
            is_switch = it.kind is SettingKind.SWITCH
            chosen[it.path[-1]] = (
                not it.default if is_switch else _value(word, it, next(words, ""), money)
            )
        elif word == "match":
            chosen["match_length"] = _match_length(next(words, ""))
        elif word == "cube-and-result":
            mode = "cube_and_result"
        else:
            raise Refused(f"{word[:40]!r} is not an option. {suggest(word[:40], known)}")
    return msgspec.convert(chosen, Options) if chosen else None, mode


def _value(word: str, option: DeclaredSetting, written: str, money: Currency) -> object:
    is_number = option.kind is SettingKind.NUMBER and re.fullmatch(r"[0-9]{1,9}", written)
    with blaming(f"After `{word}`"):
        return read_value(option, int(written) if is_number else written, money)


def _match_length(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", word) or int(word) > MAX_MATCH_LENGTH:
        raise Refused(f"A whole number must follow `match`, up to {MAX_MATCH_LENGTH}.")
    return int(word)


def _move(rest: str, _: Currency) -> c.Play:
    parse_moves(rest)
    return c.Play(_short(rest))


def _position(rest: str, _: Currency) -> c.SetPosition:
    match rest.split():
        case [position]:
            return c.SetPosition(_short(position), "Scripted")
        case [position, player]:
            return c.SetPosition(_short(position), "Scripted", _player(player))
    raise Refused("Write `position ID`, then `white` or `black` to say who is on roll.")


def _short(text: str) -> str:
    if len(text) > c.MAX_TEXT:
        raise Refused(f"That is longer than {c.MAX_TEXT} characters.")
    return text


def _settle(rest: str, money: Currency) -> c.OfferSettlement:
    player, _, amount = " ".join(rest.split()).partition(" ")
    return c.OfferSettlement(_player(player), parse_money(amount, money))


def _player_and_level(rest: str) -> tuple[int, Level]:
    player, _, word = " ".join(rest.lower().split()).partition(" ")
    for level in MULTIPLIER:
        if level == word:
            return _player(player), level
    raise Refused("Name the player, then `single`, `gammon` or `backgammon`.")


def _any_player(rest: str) -> int | None:
    return _player(rest) if rest else None


def _player(word: str) -> int:
    if word.title() not in c.COLOURS:
        raise Refused(f"The players are `white` and `black`, not {word[:40]!r}.")
    return c.COLOURS.index(word.title())


BARE_WORDS: dict[str, StaffCommand] = {
    "accept": c.Accept(),
    "decline": c.Decline(),
    "close": c.CloseSitting(),
}

VERBS: dict[str, Callable[[str, Currency], StaffCommand]] = {
    "sitting": _sitting,
    "double": lambda rest, _: c.Double(_any_player(rest)),
    "take": lambda rest, _: c.Take(_any_player(rest)),
    "drop": lambda rest, _: c.Drop(_any_player(rest)),
    "beaver": lambda rest, _: c.Beaver(_any_player(rest)),
    "raccoon": lambda rest, _: c.Raccoon(_any_player(rest)),
    "move": _move,
    "resign": lambda rest, _: c.Resign(*_player_and_level(rest)),
    "settle": _settle,
    "wins": lambda rest, _: c.DeclareResult(*_player_and_level(rest)),
    "position": _position,
}


def is_nobodys_double(command: Message, sitting: Sitting | None) -> bool:
    """No name, no dice and no owner of the cube tell who makes it."""
    if command != c.Double() or sitting is None or sitting.mode == "moves":
        return False
    game = sitting.game
    return game is None or (game.turn, game.cube.owner, game.offer) == (None, None, None)


def doubler(later: Iterable[Message]) -> int:
    """Whom the answer leaves; or White, where the game pays the same whoever it was."""
    for at, command in enumerate(later):
        if isinstance(command, c.DeclareResult | c.Accept):
            return 0
        named = command.player if isinstance(command, c.CubeAction) else None
        if at == 0 and named is not None:
            return 1 - named
        if named is not None or isinstance(command, c.Drop):
            break
    raise Refused("Who doubles may decide this game: write `double white` or `double black`.")


def print_game(
    output: Output, number: int, sitting: Sitting, paid: GamePaid, money: Currency
) -> None:
    """`number` is the sitting's, and `sitting` is as it stands after the payment."""
    result = paid.result
    record: dict[str, object] = {
        "type": "game",
        "sitting": number,
        "game": paid.game,
        "winner": result.winner,
        "ending": result.ending,
        "level": result.level,
        "cube": result.cube,
        "points": result.points,
        "score": sitting.score,
        "net": [result.net_cents(0), result.net_cents(1)],
        "commission": result.commission_cents,
    }
    sums = "; ".join(arithmetic(sitting, result, money))
    output.line(
        record,
        f"Sitting {number}, game {paid.game}: {payment(sitting.names, result, money)} ({sums})",
    )
