"""A chouette's script words, and the lines that it prints. Dice and checkers are backgammon's."""

import difflib
import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile

import msgspec

from controller.games.backgammon.board import MULTIPLIER
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette import wording
from controller.games.chouette.payments import Payment
from controller.games.chouette.seating import check_queue, side_named
from controller.games.chouette.state import MAX_NAMES, Club, Customs
from controller.messages import MAX_NAME_CHARS, Message, check_text
from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.refusal import Refused
from jumpbar.formats.output import Output
from jumpbar.games.backgammon.script import OPTION_WORDS, read_options

_CUSTOMS = {name.replace("_", "-"): name for name in Customs.__struct_fields__}
_OPTIONS = [*OPTION_WORDS, *_CUSTOMS]
_QUOTES = '"“”'
_WORD = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|(?:[^\s,]|(?<=[0-9]),(?=[0-9]))+")
_JOINING = ("and", "&")
_NAMES_FIRST = "Names come before the options, in double quotes if they look like one."


def _chouette(rest: str, money: Currency) -> c.Open:
    """Without an option of either kind, the house's apply; with any, only those that are named."""
    stake, *words = _words(rest) or [""]
    stake_cents = parse_money(stake, money)
    names = list(takewhile(lambda word: not _is_option(word), words))
    chosen = [word.lower() for word in words[len(names) :]]
    customs = {_CUSTOMS[word]: True for word in chosen if word in _CUSTOMS}
    try:
        options, mode = read_options(
            [word for word in chosen if word not in _CUSTOMS], _OPTIONS, money
        )
    except Refused as refusal:
        raise Refused(f"{refusal} {_NAMES_FIRST}") from None
    queue = check_queue(_names(names))
    return c.Open(stake_cents, queue, options, Customs(**customs) if customs else None, mode)


def _is_option(word: str) -> bool:
    """A misspelt option must not be seated as a player. A name in quotes is always a name."""
    if word[0] in _QUOTES:
        return False
    close = difflib.get_close_matches(word[:40].lower(), _OPTIONS, n=1, cutoff=0.8)
    signs = word.islower(), "-" in word, bool(close)  # Jacob and Mary-Jane each show only one
    return word.lower() in _OPTIONS or sum(signs) > 1


def _words(rest: str) -> list[str]:
    """Commas and "and" only part the names."""
    if sum(map(rest.count, _QUOTES)) % 2:
        raise Refused("A name's quotes are not closed.")
    if len(words := _WORD.findall(rest)) > MAX_NAMES:
        raise Refused("That line has too many words for a chouette.")
    return [word for word in words if word not in _JOINING]


def _names(words: list[str]) -> tuple[str, ...]:
    return tuple(_name(word) for word in words)


def _name(word: str) -> str:
    return check_text(word.strip(f"{_QUOTES},"), "a name", MAX_NAME_CHARS)


def _double(rest: str, _: Currency) -> c.Double:
    if not (names := _names(_words(rest))):
        raise Refused("Say who doubles, as in `double Cy`.")
    return c.Double(names[0], names[1:])


def _answer(kind: type[c.Answer], rest: str, _: Currency) -> c.Answer:
    if not (names := _names(_words(rest))):
        raise Refused(f"Name the member whose cube it is, as in `{kind.__name__.lower()} Cy`.")
    return kind(names)


def _settle(rest: str, money: Currency) -> c.Settle:
    match _words(rest):
        case [payer, amount]:
            return c.Settle(_name(payer), parse_money(amount, money))
        case [payer, amount, payee]:
            return c.Settle(_name(payer), parse_money(amount, money), _name(payee))
    raise Refused("Write `settle Cy 15` if Cy pays the box, or `settle box 15 Cy`.")


def _wins(rest: str, _money: Currency) -> c.DeclareResult:
    side, _, word = " ".join(rest.lower().split()).partition(" ")
    for level in MULTIPLIER:
        if level == word and (winner := side_named(side)) is not None:
            return c.DeclareResult(winner, level)
    raise Refused("Write `wins box` or `wins team`, then `single`, `gammon` or `backgammon`.")


def _resign(rest: str, _: Currency) -> Message:
    raise Refused("In a chouette, write who wins, as in `wins box gammon`.")


BARE_WORDS: dict[str, Message] = {"close": c.Close()}

VERBS: dict[str, Callable[[str, Currency], Message]] = {
    "chouette": _chouette,
    "double": _double,
    "take": partial(_answer, c.Take),
    "drop": partial(_answer, c.Drop),
    "beaver": partial(_answer, c.Beaver),
    "raccoon": partial(_answer, c.Raccoon),
    "settle": _settle,
    "wins": _wins,
    "resign": _resign,
    "join": lambda rest, _: c.Join(_name(rest)),
    "leave": lambda rest, _: c.Leave(_name(rest)),
    "partner": lambda rest, _: c.ChoosePartner(_name(rest) if rest else None),
}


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
