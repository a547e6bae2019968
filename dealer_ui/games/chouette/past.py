"""A past chouette: its score sheet, and each game step by step with every cube as it stood."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from controller.games.backgammon.events import GameEnded
from controller.games.chouette import events as e
from controller.games.chouette import transcript, wording
from controller.games.chouette.evolve import replay
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.lineup import SIDES
from controller.games.chouette.payments import fewest_payments
from controller.games.chouette.report import note_on
from controller.games.chouette.state import Chouette, ChouetteLine
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import Currency
from dealer_ui.games.board.game import BoardGame, ScoreSheet, SheetGame
from dealer_ui.games.board.recall import UNDONE, RecallFrame, Reel, words_for
from dealer_ui.games.chouette.view import table_view

NAMES_ON_A_PHONE = 4  # more columns than this scroll sideways

_SEATING = (e.Joined, e.Left, e.PartnerChosen, e.OrderSet, e.SettlingCancelled)
_OF_A_GAME = (e.OnCubes, e.ResultDeclared, e.TakenBack, e.CubeSet, e.ResultsRuled, GameEnded)


class PastChouette(BoardGame[Chouette]):
    game = CHOUETTE
    starts, ends = e.GameStarted, (e.GameRecorded, e.GameVoided)
    outline = (e.Opened, e.Reopened, e.Closed, *_SEATING, *ends, e.LineCorrected, e.StakeCorrected)
    mat = staticmethod(transcript.export_mat)

    def evolve(self, state: Chouette | None, event: Message) -> Chouette | None:
        return replay([event], state)

    def score_sheet(self, state: Chouette, number: int, money: Currency) -> ScoreSheet:
        paid = (it for it in state.settlings if not it.cancelled)
        notes = [wording.settled(it.leaver, it.payments, money) for it in paid]
        if len(state.names) > NAMES_ON_A_PHONE:
            notes.insert(0, f"In all: {wording.amounts(state.won_cents, money)}")
        if to_settle := fewest_payments(state.balance_cents):
            notes.append(f"Still to settle: {', '.join(wording.payments(to_settle, money))}")
        return ScoreSheet(
            title=f"Chouette {number}",
            terms=f"{money.write(state.terms.stake_cents)} a point",
            names=state.names,
            games=list(map(_sheet_game, state.sheet)),
            totals=state.won_cents,
            notes=[f"{note}." for note in notes],
            settlings=state.settlings,
            to_settle=to_settle,
        )

    def frames(
        self, before: Chouette, rows: Iterable[Recorded], now: Chouette, game: int, money: Currency
    ) -> list[RecallFrame]:
        reel, chouette, shown = Reel(), before, None
        for row, events in rows:
            was, chouette = chouette, replay(events, chouette) or chouette
            reel.see(unwrapped := tuple(map(_unwrapped, events)))
            if not (words := self._words(game, was, unwrapped, money)):
                continue
            if len(chouette.sheet) < game or shown is None:
                shown = table_view(chouette, money)
            cubes = shown.cubes
            # Recording clears the table. It stays in view, with the results that the sheet has.
            for line in chouette.sheet[game - 1 : game]:
                cubes = [replace(it, result=line.results.get(it.member)) for it in cubes]
            reel.add(Recorded(row, unwrapped), words, shown.board, cubes)
        return reel.frames

    def _words(
        self, game: int, before: Chouette, events: tuple[Message, ...], money: Currency
    ) -> str:
        said = []
        told: tuple[type[Message], ...] = (e.StakeCorrected,)
        if before.game == game:
            told = (*_OF_A_GAME, *self.ends, *(told if before.cubes else ()))
            on_board = tuple(it for it in events if not isinstance(it, GameEnded))
            said.append(words_for(before.checkers, on_board, money))
        for event in events:
            if isinstance(event, e.LineCorrected) and event.now.game == game:
                why = f" ({event.reason})" if event.reason else ""
                said.append(wording.corrected(event.was, event.now, money) + why)
            elif isinstance(event, told):
                said.append(_said(before, event, money))
        return ". ".join(filter(None, said))

    def as_played(
        self, before: Chouette, rows: Iterator[Recorded], now: Chouette, game: int
    ) -> str:
        return transcript.as_played(before, rows, now.sheet[game - 1], Currency())


def _sheet_game(line: ChouetteLine) -> SheetGame:
    return SheetGame(
        game=line.game,
        words=f"{line.lineup.box} v {line.lineup.captain}" if line.results else "Void",
        corrected=line.corrected,
        figures=line.net_cents if line.results else {},
        centred=line.centred,
        lineup=line.lineup,
        results=line.results,
    )


def _unwrapped(event: Message) -> Message:
    return event.event if isinstance(event, e.OnBoard) else event


def _said(before: Chouette, event: Message, money: Currency) -> str:
    match event:
        case e.OnCubes(acts):
            return ". ".join(wording.acts(before.lineup.box, acts, money))
        case e.TakenBack(""):
            return UNDONE
        case e.ResultDeclared(winner, level):
            return f"The {SIDES[winner]} wins a {level}"
        case GameEnded(result=result):
            return f"The {SIDES[result.winner]} wins a {result.level}"
        case e.GameRecorded(line):
            return f"Recorded: {wording.amounts(line.net_cents, money)}"
    note = note_on(event, money) if isinstance(event, e.Event) else None
    return f"{note.kind.title()}: {note.detail.rstrip('.')}" if note else ""
