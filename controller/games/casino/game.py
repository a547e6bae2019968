"""Casino Backgammon, behind the table's interface."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from controller.dice import Roll
from controller.games.casino import amending, betting, dealing, evolve, postings, report, watched
from controller.games.casino import commands as c
from controller.games.casino import events as e
from controller.games.casino import round as rounds
from controller.games.casino.paytable import DEFAULT_TERMS, CasinoTerms
from controller.games.casino.recount import CasinoRecount
from controller.games.casino.state import Casino
from controller.games.casino.tally import CasinoTally
from controller.games.game import Facts, Game, GameStatus, Phase
from controller.games.records import GameRecords
from controller.house import HouseBasics
from controller.messages import Message
from controller.money.currency import Currency
from controller.refusal import Refused
from controller.throw import RollArmed

SEVERAL_ROUNDS = 0  # the number that a row is filed under when it is about more than one


class CasinoRecords(GameRecords[Casino]):
    recount = staticmethod(lambda: CasinoRecount(CASINO.terms))
    tally = CasinoTally
    counted = (e.RoundFinished, e.RoundAmended)
    note_on = staticmethod(report.note_on)

    def latest(self, state: Casino) -> int:
        return state.next_number - 1

    def filed_under(self, command: Message, before: Casino, after: Casino) -> int:
        if isinstance(command, c.ResolveDifference):
            return command.round
        if isinstance(command, c.SettleDifferences):
            first, *others = {each.round for each in command.differences}
            return SEVERAL_ROUNDS if others else first
        return before.in_play.number if before.in_play else before.next_number

    def looks_back_at(self, command: Message, state: Casino) -> int | None:
        return command.round if isinstance(command, c.Amendment) else None


class CasinoBank:
    def exposure_cents(self, state: Casino, house: HouseBasics) -> int:
        if round_ := state.in_play:
            return rounds.exposure_cents(round_.bets, round_.pay_table, round_.outcome.won)
        return rounds.exposure_cents(state.bets, CASINO.terms(house).pay_table(state.turn.point))

    def largest_stake_cents(self, house: HouseBasics) -> int:
        terms = CASINO.terms(house)
        limits = [it.limits for it in terms.points] + [it.limits for it in terms.offered.values()]
        return max(each.max_cents for each in limits)

    def shift_closed(self, state: Casino) -> Casino:
        return evolve.emptied(state)

    def large_payment(
        self, state: Casino, command: Message, large_cents: int, money: Currency
    ) -> str | None:
        return dealing.large_win(state, large_cents, money) if isinstance(command, c.Paid) else None


class CasinoGame(Game[Casino, CasinoTerms, c.Command, e.Event]):
    name = "casino"
    title = "Casino Backgammon"
    unit = "round"
    initial = Casino()
    default_terms = DEFAULT_TERMS
    commands = get_args(c.Command)
    events = get_args(e.Event)
    withdrawals = (e.RollWithdrawn, e.RoundAmended)
    quiet = (e.BetsSeen, e.BetsPhotographed)  # chips move while the dealer is tapping
    records = CasinoRecords()
    bank = CasinoBank()
    transfers = staticmethod(postings.transfers)

    def decide(self, state: Casino, command: c.Command, facts: Facts) -> Sequence[Message]:
        money = facts.house.money
        if isinstance(command, c.CameraCommand):
            return [watched.decide(state, command)]
        match command:
            case c.CorrectRound() | c.CorrectStake() | c.VoidRound():
                return self._amend(state, command, facts)
            case c.ResolveDifference():
                return [amending.resolve(state, command, money)]
            case c.SettleDifferences(differences):
                return amending.settle(state, differences, money)
            case c.CorrectRoll(faces):
                return dealing.correct_roll(state, faces)
            case c.Paid(roll_next):
                paid = dealing.paid(state, facts.now.wall)
                rolls_on = roll_next and not isinstance(paid[-1], e.RoundFinished)
                return [*paid, RollArmed(facts.roll_id)] if rolls_on else paid
        changed = betting.decide(state, command, self.terms(facts.house), money)
        if isinstance(command, c.RepeatBets) and command.roll:
            began = self.arm(self.evolve(state, changed), facts)
            return [changed, *began, RollArmed(facts.roll_id)]
        return [changed]

    def _amend(self, state: Casino, command: c.Amendment, facts: Facts) -> list[Message]:
        house = facts.house
        amended = amending.amend(state, command, facts.past, self.terms(house), house.money)
        if command.round != self.records.latest(state):
            return [amended]
        if not facts.on_table:
            if amended.round.status is rounds.Status.OPEN:
                raise Refused("A roll would be owed: switch to Casino Backgammon first.")
            return [amended]
        if isinstance(command, c.CorrectStake) and amended.round.status is rounds.Status.OPEN:
            return [amended]  # the throw in hand is still wanted
        if isinstance(command, c.CorrectRound) and facts.throw and facts.throw.faces:
            raise Refused("A reading is waiting: confirm it, or call no roll, first.")
        return [*facts.call_off("ruling"), amended]

    def evolve(self, state: Casino, event: e.Event) -> Casino:
        return evolve.evolve(state, event)

    def status(self, state: Casino) -> GameStatus:
        waiting = Phase.PAY if state.payout else Phase.BETTING
        withdrawal = dealing.withdrawal(state)
        return GameStatus(
            phase=Phase.TO_ROLL if state.wants_roll else waiting,
            in_play=state.in_play is not None,
            bets_down=bool(state.bets),
            bets_closed=state.in_play is not None,
            unsettled="Settle the open differences" if state.differences else None,
            confirm=c.Paid() if state.payout else None,
            roll=c.RepeatBets() if state.rest_to_follow and state.to_repeat else None,
            last_roll=state.round.rolls[-1] if state.round and state.round.rolls else None,
            correct_roll=c.CorrectRoll if withdrawal else None,
            withdrawal=withdrawal,
            rolls=len(state.in_play.rolls) if state.in_play else None,
        )

    def is_ruling(self, command: c.Command) -> bool:
        return isinstance(command, c.Ruling | c.CameraCommand)

    def needs_supervisor(self, state: Casino, command: c.Command, *, thrown: bool) -> bool:
        if not isinstance(command, c.CorrectStake):
            return False
        round_ = state.in_play
        return thrown or not round_ or round_.number != command.round or bool(round_.rolls)

    def waits_for_dice(self, command: c.Command) -> bool:
        # A late bet is refused anyway, and "no more bets" is the better reason.
        return not isinstance(command, c.BettingCommand)

    def restarted(self, state: Casino) -> Casino:
        return replace(watched.unwatched(state), payout_unconfirmed=bool(state.payout))

    def check_wants_roll(self, state: Casino) -> None:
        dealing.check_wants_roll(state)

    def arm(self, state: Casino, facts: Facts) -> Sequence[e.Event]:
        if state.in_play:
            return super().arm(state, facts)
        terms, money = self.terms(facts.house), facts.house.money
        watched.check_ready(state, terms, money)
        began = betting.no_more_bets(state, terms, facts.now.wall, money)
        overruled = watched.overruled(state)
        return [began, e.CameraOverruled(overruled)] if overruled else [began]

    def trusts_readings(self, house: HouseBasics) -> bool:
        return self.terms(house).paid_confirms

    def roll(self, state: Casino, faces: Roll, facts: Facts) -> Sequence[e.Event]:
        read = facts.throw.faces if facts.throw else None
        return dealing.roll(state, faces, read, self.terms(facts.house))


CASINO: CasinoGame = CasinoGame()
