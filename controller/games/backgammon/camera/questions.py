"""Puts into words why the next turn cannot be entered, with the answers that a tap could give."""

from typing import Literal, NamedTuple

from controller.dice import Roll, ascending
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import BAR, Board
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.history import (
    BoardThrow,
    FollowedTurn,
    Gap,
    NewGame,
    gist,
)
from controller.games.backgammon.camera.search import HistorySearch, Standing
from controller.games.backgammon.camera.turns import (
    MAX_CHOICES,
    SHORT_PILE,
    is_plainly_his_play,
    is_short_of_a_pile,
    likely_turns,
    name_roll,
)
from controller.games.backgammon.notation import write_steps
from controller.games.following import ChoiceView, QuestionView

PLAINLY = 7.0  # by which what is read must beat the game's board, or every legal play
MOST_NAMED = 6  # points

Choice = FollowedTurn | Gap | BoardThrow  # a Gap lets the board stand, and a throw counts


class PlayQuestion(NamedTuple):
    kind: Literal["illegal", "mismatch", "unsure", "dice", "ended"]
    words: str
    points: tuple[int, ...] = ()  # player 0's, with BAR for the bar
    choices: tuple[Choice, ...] = ()
    seen: Board | None = None
    glimpse: Glimpse | None = None  # that it is about

    def view(self, standing: Standing) -> QuestionView:
        player = standing.turn or 0
        return QuestionView(
            kind=self.kind,
            words=" ".join(filter(None, [self.words, _where(self.points, player)])),
            points=self.points,
            board=self.seen or standing.board,
            player=player,
            choices=tuple(map(_key_for, self.choices)),
        )


def question_for(search: HistorySearch, standing: Standing) -> PlayQuestion | None:
    """None while the players are only in the middle of something."""
    best = search.best
    first = best.events[0] if best.events else None
    laid_out = any(isinstance(it, NewGame) for it in best.events)
    if laid_out and standing.turn is not None and not isinstance(first, FollowedTurn):
        return PlayQuestion("ended", "A new game has been laid out. Tap how this one ended.")
    glimpse = _scene_in_question(search)
    if glimpse is None or best.seating is None:
        return None
    player, throw = best.next_throw or (standing.turn, None)
    if player is None or throw is None:
        return _about_board(search, standing, glimpse)
    if (
        standing.dice
        and player == standing.turn
        and throw.faces not in (None, ascending(standing.dice))
    ):
        words = f"The dice were thrown again, but {name_roll(standing.dice)} stands."
        return PlayQuestion("dice", words, choices=(throw,))
    seen_thrown = throw.dice or throw.said
    if seen_thrown and any(it.throw and not (it.events or it.overdue) for it in search.near(1)):
        return None
    asked = _about_turn(search, standing, glimpse, player, throw)
    return asked if asked or seen_thrown else _about_board(search, standing, glimpse)


def _scene_in_question(search: HistorySearch) -> Glimpse | None:
    """What the next player threw against, or else the latest clear view."""
    best = search.best
    played_on = len(best.throws) > bool(best.next_throw)
    if played_on and best.events:
        return next(iter(search.glimpses(best.events[0].when.scene)), None)
    return next((it for it in reversed(search.glimpses()) if it.clear), None)


def _about_board(
    search: HistorySearch, standing: Standing, glimpse: Glimpse
) -> PlayQuestion | None:
    """Between turns, the checkers should stand as the last play left them."""
    habits = search.best_habits
    evidence = habits.evidence(glimpse)
    if evidence.cost(standing.board) < PLAINLY:
        spoilt = glimpse.dice[1:] and any(die.is_spoilt for die in glimpse.dice)
        words = "A die is cocked, or lies on a checker. Throw again."
        return PlayQuestion("dice", words) if spoilt and not standing.dice else None
    if standing.turn is None:
        return None
    seen, first = habits.position(glimpse, standing.board), next(iter(search.best.events), None)
    turn = first.turn if isinstance(first, Gap) and search.best.throws else standing.turn
    choices = (_let_stand(glimpse, seen, turn),) if seen else ()
    points = evidence.differences(standing.board)
    return PlayQuestion("mismatch", "The board does not match the game.", points, choices, seen)


def _about_turn(
    search: HistorySearch, standing: Standing, glimpse: Glimpse, player: int, throw: BoardThrow
) -> PlayQuestion | None:
    habits, board = search.best_habits, standing.board
    evidence, seen = habits.evidence(glimpse), habits.position(glimpse, board)
    likely = likely_turns(glimpse, habits, board, player, throw)
    if not likely:
        return None
    points, fits = evidence.differences(likely[0].board), evidence.cost(likely[0].board) < PLAINLY
    if evidence.shows(board) and (throw.doubtful or not fits):
        words = f"The dice are gone, but {name_roll(standing.dice)} has not been played."
        return PlayQuestion("dice", words) if standing.dice and not fits else None
    if not (fits or throw.dice or throw.said):
        return None
    stands = (_let_stand(glimpse, seen, 1 - player),) if seen and not fits else ()
    if stands and seen and is_short_of_a_pile(board, likely[0].board, seen, player):
        return PlayQuestion("mismatch", SHORT_PILE, points, (likely[0], *stands), seen, glimpse)
    final = not glimpse.still_has(throw.dice) or glimpse.new or glimpse.pressed
    if (
        stands
        and seen
        and standing.dice
        and final
        and is_plainly_his_play(board, seen, player, throw)
    ):
        meant = likely[:1] if len(points) <= 2 else []  # so few may also have been misread
        words = f"That is not a legal play of {name_roll(standing.dice)}."
        return PlayQuestion("illegal", words, points, (*meant, *stands), seen, glimpse)
    firsts = (it.events[0] for it in search.near() if it.events)
    turns = {gist(it): it for it in firsts if isinstance(it, FollowedTurn)}
    only_dice = len(turns) <= 1 and not throw.faces
    only_dice &= evidence.shows_play(likely[0].board, player, likely[0].steps)
    turns = {gist(it): it for it in [*turns.values(), *likely[: 1 if only_dice else None]]}
    choices = [it._replace(ways=(way,)) for it in turns.values() for way in it.ways]
    words = "The dice were not read." if only_dice else "The play could not be seen for certain."
    return PlayQuestion("unsure", words, points, (*choices[:MAX_CHOICES], *stands), seen, glimpse)


def _let_stand(glimpse: Glimpse, board: Board, turn: int | None) -> Gap:
    return Gap(glimpse.when, board, turn, "said", glimpse.when)


def _where(points: tuple[int, ...], player: int) -> str:
    numbers = sorted(BAR - point if player else point for point in points if point != BAR)
    places = [*map(str, numbers), *(["the bar"] if BAR in points else [])]
    if not 0 < len(places) <= MOST_NAMED:
        return ""
    listed = " and ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
    return f"Look at {'point' + 's' * (len(numbers) > 1) + ' ' if numbers else ''}{listed}."


def _key_for(choice: Choice) -> ChoiceView:
    match choice:
        case BoardThrow():
            return ChoiceView(f"Count {_on_a_key(choice.faces)}", "Replaces the roll")
        case FollowedTurn():
            hint = f"{c.COLOURS[choice.player]} played {_on_a_key(choice.dice)}"
            return ChoiceView(write_steps(choice.steps) or "No move", hint)
        case Gap():
            return ChoiceView("Let it stand", "Goes on the record")


def _on_a_key(roll: Roll | None) -> str:
    return name_roll(roll).replace("-", "–")
