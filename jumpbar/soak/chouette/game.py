"""One game of the soak's chouette: doubles, answers, slips that are taken back, and an ending."""

from copy import deepcopy
from typing import get_args

from controller.dice import is_double
from controller.games.backgammon.board import Level, facing
from controller.games.backgammon.commands import Play
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import Cube, Mode
from controller.games.backgammon.terms import Options
from controller.games.chouette import commands as c
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.state import Chouette, Customs
from controller.messages import Message
from controller.refusal import Refused
from jumpbar.soak.backgammon import auditor as backgammon
from jumpbar.soak.books import Discrepancy
from jumpbar.soak.chouette.auditor import BOX, TEAM, Night, Stake
from jumpbar.soak.hands import Hands

LEVELS: tuple[Level, ...] = get_args(Level)


def on_table(hands: Hands) -> Chouette:
    if chouette := hands.state.of(CHOUETTE).chouette:
        return chouette
    raise Discrepancy("The table has lost the chouette.")


class GameInPlay:
    def __init__(
        self, hands: Hands, night: Night, options: Options, customs: Customs, mode: Mode
    ) -> None:
        self.centred = 1
        self._hands, self._luck, self._night = hands, hands.luck, night
        self._options, self._customs, self._mode = options, customs, mode
        self._stakes = {name: Stake() for name in night.team}
        self._checkers = backgammon.Game()

    @property
    def _in_play(self) -> list[str]:
        return [name for name, stake in self._stakes.items() if stake.cents is None]

    def play(self) -> dict[str, int]:
        """Plays it to its end, and gives what each member should have won."""
        if self._mode == "moves":
            self._with_moves()
        else:
            side = self._luck.choice([BOX, TEAM])
            while self._in_play and self._luck.random() < 0.55:
                self._on_the_cubes(side := 1 - side)
        if self._in_play:
            winner = self._luck.choice([BOX, TEAM])
            most = self._checkers.times_lost(1 - winner)
            level = self._luck.choice(LEVELS[:most])
            self._hands.tap(c.DeclareResult(winner, level))
            self._close(self._in_play, winner, backgammon.TIMES[level])
        return {name: stake.cents or 0 for name, stake in self._stakes.items()}

    def _with_moves(self) -> None:
        hands, checkers = self._hands, self._checkers
        while is_double(faces := hands.throw()):
            if self.centred < min(2**self._options.automatic_doubles, self._options.cube_cap):
                self.centred *= 2
        self._stakes = {name: Stake(self.centred) for name in self._stakes}
        side = faces.index(max(faces))
        # Games between random movers are long, so few are played to the last checker.
        haste = 0.0 if self._luck.random() < 0.02 else 0.4
        while True:
            game = on_table(hands).board.game
            plays = legal_plays(facing(game.board, side), faces) if game and game.board else {}
            steps = self._luck.choice([*plays.values()] or [()])
            hands.tap(Play(write_steps(steps)))
            for step in steps:
                checkers.move(side, step.start, step.end)
            if checkers.borne_off(side):
                hands.tally["chouette games borne off"] += 1
                return self._close(self._in_play, side, checkers.times_lost(1 - side))
            side = 1 - side
            if self._luck.random() < 0.01 + haste:
                self._on_the_cubes(side)
            if not self._in_play or self._luck.random() < haste:
                return None
            faces = hands.throw()

    def _close(self, members: list[str], winner: int, times: int = 1) -> None:
        for stake in map(self._stakes.__getitem__, members):
            doubled = stake.holder is not None
            stake.cents = self._night.worth(winner, stake.cube, times, doubled=doubled)

    def _on_the_cubes(self, side: int) -> None:
        hands = self._hands
        if hands.happens("chouette cube actions taken back", 0.05):
            stakes = deepcopy(self._stakes)
            for _ in range(self._double(side)):
                hands.tap(c.TakeBack("Wrong cube action"))
            self._stakes = stakes
        if self._options.settlements and hands.happens("chouette settlements", 0.1):
            self._settle(self._luck.choice(self._in_play))
        elif on_table(hands).cubes and hands.happens("chouette cubes set", 0.03):
            name, holder = self._luck.choice(list(self._stakes)), self._luck.choice([BOX, TEAM])
            hands.tap(c.SetCube(name, Cube(4, holder), "Double not entered"))
            self._stakes[name] = Stake(4, holder)
        else:
            self._double(side)

    def _settle(self, name: str) -> None:
        cents = self._hands.chip_cents * self._luck.randint(-6, 6)
        payer, payee = (name, "box") if cents < 0 else ("box", name)
        self._hands.tap(c.Settle(payer, abs(cents), payee))
        self._stakes[name].cents = cents

    def _may_turn(self, name: str) -> bool:
        return 2 * self._stakes[name].cube <= self._options.cube_cap

    def _double(self, side: int) -> int:
        """Gives the number of commands that it took."""
        in_play, luck = self._in_play, self._luck
        free = [it for it in in_play if self._stakes[it].holder != 1 - side and self._may_turn(it)]
        if not free:
            return 0
        doubled = free if luck.random() < 0.6 else luck.sample(free, luck.randint(1, len(free)))
        named = () if doubled is free else tuple(doubled)
        self._hands.tap(c.Double(self._night.box if side == BOX else "team", named))
        on_all = len(doubled) == len(in_play) > 1
        takers = [name for name in doubled if luck.random() < 0.6]
        half = self._customs.half_the_cubes and on_all and side == TEAM
        if half and 0 < 2 * len(takers) < len(doubled):
            return 1 + self._take_half(doubled)
        droppers = tuple(name for name in doubled if name not in takers)
        if self._customs.no_lone_taker and on_all and side == BOX and len(takers) == 1:
            self._hands.tally["chouette lone takers"] += 1
            self._hands.tap(c.Take(tuple(takers)))
            self._hands.tap(c.Drop(droppers))
            self._close(doubled, BOX)
            return 3
        if droppers:
            self._hands.tap(c.Drop(droppers))
            self._close(list(droppers), side)
        return 1 + bool(droppers) + self._take(takers, 1 - side)

    def _take_half(self, doubled: list[str]) -> int:
        """The box would like to drop more than he may."""
        self._hands.tally["chouette boxes held to half"] += 1
        dropped, taken = doubled[: len(doubled) // 2], doubled[len(doubled) // 2 :]
        self._hands.tap(c.Drop(tuple(dropped)))
        self._close(dropped, TEAM)
        self._must_refuse(c.Take((taken[0],)), then=c.Drop(tuple(taken[1:])))
        self._stakes[taken[0]].pass_to(BOX)
        return 2 + self._take(taken[1:], BOX)

    def _must_refuse(self, first: Message, *, then: c.Drop) -> None:
        self._hands.tap(first)
        try:
            self._hands.tap(then)
        except Refused:
            return
        raise Discrepancy("The box dropped more than half of the cubes, and took one.")

    def _take(self, takers: list[str], side: int) -> int:
        """One of them may redouble. Gives the number of commands."""
        if not takers:
            return 0
        for name in takers:
            self._stakes[name].pass_to(side)
        bold, options = takers[0], self._options
        if not (options.beavers and self._may_turn(bold) and self._luck.random() < 0.2):
            self._hands.tap(c.Take(tuple(takers)))
            return 1
        said: list[Message] = [c.Take(tuple(takers[1:]))] if takers[1:] else []
        said.append(c.Beaver((bold,)))
        self._hands.tally["chouette beavers"] += 1
        stake, offerer = self._stakes[bold], side
        if options.raccoons and 4 * stake.cube <= options.cube_cap and self._luck.random() < 0.4:
            said.append(c.Raccoon((bold,)))
            stake.cube, offerer = 2 * stake.cube, 1 - side
        if self._luck.random() < 0.3:
            said.append(c.Drop((bold,)))
            self._close([bold], offerer)
        else:
            said.append(c.Take((bold,)))
            stake.cube *= 2
        for command in said:
            self._hands.tap(command)
        return len(said)
