"""A past sitting: its score sheet, and each game step by step."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from controller.games.backgammon import events as e
from controller.games.backgammon.evolve import evolve
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.state import Cube, Result, Sitting, SittingLine
from controller.games.backgammon.transcript.write import export_mat
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import Currency
from controller.throw import NoRollCalled
from dealer_ui.games.backgammon.view import sitting_view
from dealer_ui.games.board.game import BoardGame, ScoreSheet, SheetGame
from dealer_ui.games.board.recall import RecallFrame, Reel, words_for

_ENDINGS = {"resignation": "resigned", "ruling": "ruled", "time": "on time"}


class PastBackgammon(BoardGame[Sitting]):
    game = BACKGAMMON
    starts, ends = e.GameStarted, (e.GamePaid, e.GameVoided)
    quiet = (e.ModeChosen, e.GameStarted, e.OpeningTied, e.PositionSet)
    outline = (e.SittingOpened, *quiet, *ends, e.ResultCorrected, e.StakeCorrected)
    mat = staticmethod(export_mat)

    def evolve(self, state: Sitting | None, event: Message) -> Sitting | None:
        if isinstance(event, e.Event) and not isinstance(event, e.SittingClosed):
            return evolve(state, event)
        return state

    def score_sheet(self, state: Sitting, number: int, money: Currency) -> ScoreSheet:
        stake, length = state.terms.stake_cents, state.terms.options.match_length
        match = f"Match to {length}" + (f" for {money.write(stake)}" if stake else "")
        winner = state.names[state.score.index(max(state.score))]
        return ScoreSheet(
            title=" v ".join(state.names),
            terms=match if length else f"{money.write(stake)} a point",
            in_points=bool(length),
            names=state.names,
            games=[_sheet_game(state, line) for line in state.sheet],
            totals=dict(zip(state.names, state.score if length else state.net_cents, strict=True)),
            notes=[f"{winner} wins the match."] if state.match_won else [],
        )

    def frames(
        self, before: Sitting, rows: Iterable[Recorded], now: Sitting, game: int, money: Currency
    ) -> list[RecallFrame]:
        """The players' standings count the earlier games as they are now."""
        reel, sitting = Reel(), replace(before, sheet=now.sheet[: game - 1])
        shown = sitting
        for row, events in rows:
            over = len(sitting.sheet) >= game
            ours = tuple(it for it in events if _concerns(it, game, over=over))
            for event in ours:
                sitting = self.evolve(sitting, event) or sitting
            reel.see(ours)
            shown = _as_written(shown, sitting) if len(sitting.sheet) >= game else sitting
            begun = shown.game or any(isinstance(event, NoRollCalled | e.Undone) for event in ours)
            if begun and (words := words_for(sitting, ours, money)):
                reel.add(Recorded(row, ours), words, sitting_view(shown, 0, money))
        return reel.frames

    def as_played(self, before: Sitting, rows: Iterator[Recorded], now: Sitting, game: int) -> str:
        return export_mat(rows, Currency(), game, as_played=True, before=before)


def _concerns(event: Message, game: int, *, over: bool) -> bool:
    if isinstance(event, e.ResultCorrected):
        return event.game == game
    return isinstance(event, e.StakeCorrected) or not (over or isinstance(event, e.SittingReopened))


def _as_written(shown: Sitting, sitting: Sitting) -> Sitting:
    """Payment clears the board. The last position stays in view, with the result on the sheet."""
    game, result = shown.game, sitting.sheet[-1].result
    if game and result and result.cube != game.cube.value:
        game = replace(game, cube=Cube(result.cube))
    game = game and replace(game, result=result)
    return replace(shown, terms=sitting.terms, sheet=sitting.sheet, game=game)


def _sheet_game(sitting: Sitting, line: SittingLine) -> SheetGame:
    result, figures = line.result, {}
    if result and sitting.terms.options.match_length:
        figures = {sitting.names[result.winner]: result.points}
    elif result:
        figures = {name: result.net_cents(player) for player, name in enumerate(sitting.names)}
    return SheetGame(
        game=line.game,
        words=_ending(result) if result else "Void",
        corrected=line.corrected,
        figures=figures,
        centred=line.centred,
    )


def _ending(result: Result) -> str:
    if result.ending == "settlement":
        return "Settled"
    if not result.multiplier:
        return "Lost on time"
    level = "dropped" if result.ending == "drop" else result.level
    parts = level, f"cube {result.cube}" * (result.cube > 1), _ENDINGS.get(result.ending)
    return ", ".join(filter(None, parts)).capitalize()
