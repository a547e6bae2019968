"""What a person can do at a row of the sheet, and the corrections that follow from it."""

from collections.abc import Iterator
from itertools import chain, pairwise, product
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from controller.games.backgammon.board import BAR, CHECKERS, Player, all_off, check_position
from controller.games.backgammon.camera.recording import SAME_TIME_S
from controller.games.backgammon.camera.said import (
    Said,
    SaidCube,
    SaidNoThrow,
    SaidPosition,
    SaidResult,
    SaidScore,
    SaidTurn,
)
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.review.guesses import GuessedTurn, guess
from controller.games.backgammon.review.sheet import (
    Corrections,
    MatchDetails,
    ReviewRow,
    ReviewSheet,
)
from controller.messages import MAX_NAME_CHARS, check_text, name_key
from controller.refusal import Refused

MAX_TAG_CHARS = 80

Index = Annotated[int, Meta(ge=0)]


class ChooseAnswer(Struct, tag="answer"):
    row: Index
    choice: Index


class TypeTurn(Struct, tag="turn"):
    """In place of a turn, or as the next of those that are missing, or else inserted before."""

    row: Index
    player: Player
    typed: str
    choice: Index = 0  # among its guesses
    insert: bool = False


class StrikeTurn(Struct, tag="strike"):
    row: Index


class LeaveDoubt(Struct, tag="leave"):
    row: Index


class SayFact(Struct, tag="say"):
    said: SaidCube | SaidResult | SaidScore | SaidPosition


class SetDetails(Struct, tag="details"):
    details: MatchDetails


ReviewChange = ChooseAnswer | TypeTurn | StrikeTurn | LeaveDoubt | SayFact | SetDetails


def changed(sheet: ReviewSheet, change: ReviewChange) -> ReviewSheet:
    now = sheet.corrections
    match change:
        case TypeTurn():
            return _with_turn(sheet, change)
        case ChooseAnswer(at, choice):
            now = _answered(sheet, at, choice)
        case StrikeTurn(at) if row_at(sheet, at).kind == "turn":
            now = _struck(now, row_at(sheet, at))
        case LeaveDoubt(at):
            row = row_at(sheet, at)
            now = replace(now, left=tuple({*now.left} ^ {(row.words, row.at_s)}))
        case SayFact(said):
            _check_fact(said, now.details)
            now = replace(now, said=(*now.said, said))
        case SetDetails(details):
            now = replace(now, details=checked_details(details))
            for each in now.said:
                _check_fact(each, details)
    return ReviewSheet(sheet.film, now)


def checked_details(details: MatchDetails) -> MatchDetails:
    first, second = (check_text(it, "a name", MAX_NAME_CHARS) for it in details.names)
    if name_key(first) == name_key(second):
        raise Refused(f"Both players are called {first}. Tell them apart.")
    event, round_ = (
        text.strip() and check_text(text, what, MAX_TAG_CHARS)
        for text, what in ((details.event, "the event"), (details.round, "the round"))
    )
    return replace(details, names=(first, second), event=event, round=round_)


def row_at(sheet: ReviewSheet, at: int, *, insert: bool = False) -> ReviewRow:
    """To insert before a row is to fill a gap that begins and ends with its board."""
    if not 0 <= at < len(sheet.rows):
        raise Refused("There is no such row.")
    row = sheet.rows[at]
    if insert:
        return replace(row, kind="doubt", doubt="gap", to_s=row.at_s, after=row.before, dice=None)
    return row


def _check_fact(said: Said, details: MatchDetails) -> None:
    if isinstance(said, SaidScore) and 0 < details.length <= max(said.score):
        raise Refused(f"At {max(said.score)} points, a match to {details.length} is over.")
    if isinstance(said, SaidPosition):
        if any(len(it) != BAR + 1 or min(it) < 0 or sum(it) != CHECKERS for it in said.board):
            raise Refused(f"Each side has {CHECKERS} checkers.")
        if any(map(all_off, said.board)):
            raise Refused("One side has no checker on the board.")
        check_position(said.board)


def _answered(sheet: ReviewSheet, at: int, choice: int) -> Corrections:
    row, now = row_at(sheet, at), sheet.corrections
    if choice >= len(row.answers):
        raise Refused("There is no such answer.")
    said = row.answers[choice].said
    if row.doubt == "dice" and isinstance(turn := said[0], SaidTurn):
        return _instead(sheet, at - 1, turn)
    return replace(now, said=(*now.said, *said))


def _instead(sheet: ReviewSheet, at: int, turn: SaidTurn) -> Corrections:
    now, row = sheet.corrections, sheet.rows[at]
    if row.said is None:
        # Hidden turns that were worked out from one scene would give way to a later one.
        earlier = (it for it in sheet.rows[:at] if it.kind == "turn" and it.said is None)
        hidden = [
            SaidTurn(it.at_s, it.player or 0, it.dice, write_steps(it.steps))
            for it in earlier
            if it.at_s == row.at_s
        ]
        return replace(now, said=(*now.said, *hidden, turn))
    if isinstance(was := now.said[row.said], SaidTurn):
        turn = replace(turn, at_s=was.at_s, unfilmed=was.unfilmed)
    return replace(now, said=(*now.said[: row.said], turn, *now.said[row.said + 1 :]))


def _struck(now: Corrections, row: ReviewRow) -> Corrections:
    if row.said is None:
        return replace(now, said=(*now.said, SaidNoThrow(row.at_s)))
    return replace(now, said=now.said[: row.said] + now.said[row.said + 1 :])


def _with_turn(sheet: ReviewSheet, change: TypeTurn) -> ReviewSheet:
    at = change.row - (row_at(sheet, change.row).doubt == "dice")
    row = row_at(sheet, at, insert=change.insert)
    turns = guess(row, change.player, change.typed).turns
    if change.choice >= len(turns):
        raise Refused("Give the roll, as in 31.")
    meant = turns[change.choice]
    turn = SaidTurn(row.at_s, change.player, meant.dice, write_steps(meant.steps))
    if row.kind == "turn":
        ways = iter([_instead(sheet, at, turn)])
    else:
        turns_after = (it for it in sheet.rows[at:] if (it.kind, it.game) == ("turn", row.game))
        following = next(turns_after, None)
        ways = _fillings(sheet.corrections, row, turn, following)
        if not following:
            # A game whose result is asked for has no more in the film for the search to find.
            ways = chain(() if row.doubt == "result" else ways, _unfilmed(sheet, at, turn))
    kept, costly = _plays_of(sheet), None
    for way in ways:
        tried = ReviewSheet(sheet.film, way)
        if _has_turn(tried, row, meant):
            if kept <= _plays_of(tried):
                return tried
            costly = costly or tried
    if costly is None:
        raise Refused("That turn cannot be placed there. Mend the turn before it first.")
    return costly


def _plays_of(sheet: ReviewSheet) -> set[object]:
    return {(it.before, it.after) for it in sheet.rows if it.kind == "turn"}


def _has_turn(sheet: ReviewSheet, row: ReviewRow, meant: GuessedTurn) -> bool:
    """As a person's word; and in a gap, straight after the turn that came before."""
    return any(
        it.said is not None
        and (it.before, it.dice, it.after) == (row.before, meant.dice, meant.after)
        and (row.kind == "turn" or earlier.doubt not in ("gap", "illegal"))
        for earlier, it in pairwise(sheet.rows)
    )


def _fillings(
    now: Corrections, gap: ReviewRow, turn: SaidTurn, following: ReviewRow | None
) -> Iterator[Corrections]:
    """Ways to say the next of a gap's turns, the one that presumes least first.

    The board at the gap's end is said too, so that the rest of the gap stays where it is.
    """
    noticed_s = gap.at_s if gap.noticed_s is None else gap.noticed_s
    times_s = [(gap.to_s, gap.to_s), (noticed_s, gap.to_s), (noticed_s, noticed_s)]
    if following and gap.after:
        times_s.append((following.at_s, following.at_s))
    kept = [it for it in now.said if not _ends(gap, it)]
    own = now.said[following.said] if following and following.said is not None else None
    place = kept.index(own) if own else len(kept)
    for lead_in, (at_s, to_s) in product((False, True), dict.fromkeys(times_s)):
        new: list[Said] = [SaidPosition(at_s, gap.before, turn.player)] if lead_in else []
        new.append(replace(turn, at_s=at_s))
        if gap.after and following and following.player is not None:
            new.append(SaidPosition(to_s, gap.after, following.player))
        yield replace(now, said=(*kept[:place], *new, *kept[place:]))


def _unfilmed(sheet: ReviewSheet, at: int, turn: SaidTurn) -> Iterator[Corrections]:
    """As its game's last turn, in place of any that were typed there and no longer follow."""
    now, game = sheet.corrections, sheet.rows[at].game
    turns = [it for it in sheet.rows if (it.kind, it.game) == ("turn", game)]
    if not turns:
        return
    in_use = {it.said for it in turns}
    end_s = turns[-1].to_s
    kept = (
        it
        for place, it in enumerate(now.said)
        if place in in_use or not (isinstance(it, SaidTurn) and it.unfilmed and it.at_s == end_s)
    )
    yield replace(now, said=(*kept, replace(turn, at_s=end_s, unfilmed=True)))


def _ends(gap: ReviewRow, said: Said) -> bool:
    within = gap.at_s - SAME_TIME_S <= said.at_s <= gap.to_s + SAME_TIME_S
    return within and isinstance(said, SaidPosition) and said.board == gap.after
