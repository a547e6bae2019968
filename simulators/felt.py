"""A felt with its players' chips and hands, under the real driver of the bet camera."""

import math
import random
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from controller.devices.bet_camera import SeatWager
from controller.devices.ports import Clock
from controller.games.casino import watched
from controller.games.casino.betting import without
from controller.games.casino.commands import PlaceBet, RepeatBets, SitOut
from controller.games.casino.game import CASINO
from controller.games.casino.layout import JUMP, OUT, PRINTED_WAGERS, SEATS
from controller.games.casino.round import Bet, Round, WagerResult
from controller.house import HouseBasics
from controller.messages import Message
from controller.money.amounts import in_chips
from controller.refusal import Refused
from controller.table.order import Order
from controller.table.state import TableState
from controller.table.table import Table
from hardware.bet_camera.driver import BetCameraDriver
from simulators.render.chips.felt import ChipStack, FeltStage, ReachingHand
from simulators.ticking import TickingCamera
from vision.chips.layout import Point, Spot
from vision.chips.planes import MOST_CHIPS
from vision.reading import Frame

UNPLUGGED_S = 8.0
REACH_S = 0.7
LESSONS = 6  # tries at teaching one chip
# From the smallest chip up, which gives the usual chips their customary colours.
COLOURS = "blue", "white", "red", "green", "black", "purple", "yellow", "orange", "pink", "brown"

FAULTS = {
    "late-chip": "A player adds a chip to a live bet after No more bets.",
    "withdrawn-chip": "A player takes a chip off a live bet after No more bets.",
    "unequal-pair": "The next bet has a chip too many on Jump.",
    "over-limit": "The next bet is over the table's limit.",
    "bets-unplug": "The cable of the bet camera is out for eight seconds.",
}

Stacks = dict[Spot, tuple[ChipStack, ...]]
Deed = Iterator[float]  # changes the felt, and yields how long each change is held


class SimulatedFelt:
    """`look` chooses the cloth, the chips, the light and the camera's place; 0 is a plain table."""

    def __init__(
        self, clock: Clock, house: HouseBasics, seed: int | None = None, look: int = 0
    ) -> None:
        if len(house.chips_cents) > len(COLOURS):
            raise Refused(f"The simulated felt has up to {len(COLOURS)} kinds of chip.")
        self.bets: dict[int, Bet] = {}
        """What the players mean to bet."""

        self.stacks: Stacks = {}
        self.tampered: list[tuple[int, Spot]] = []
        """The round and spot of each chip that was added or withdrawn late."""

        self.chips_cents, self._terms = house.chips_cents, CASINO.terms(house)
        colours = dict(zip(sorted(house.chips_cents), COLOURS, strict=False))
        self.stage = FeltStage(look, self._terms.seats, PRINTED_WAGERS, colours)
        self.lens = TickingCamera(clock, self.frame)
        self.camera: BetCameraDriver = _PosedCamera(self, clock)
        self._clock, self._luck = clock, random.Random(seed)
        self._table: Callable[[], TableState] | None = None
        self._hands: tuple[ReachingHand, ...] = ()
        self._posed: Stacks | None = None
        self._drawn: tuple[object, Frame] | None = None
        self._deeds: deque[Deed] = deque()
        self._slips: Counter[str] = Counter()
        self._round, self._paid = 0, set[WagerResult]()
        self._bet_unasked = False
        self._held_until_s = self._changed_s = -math.inf

    def set_up(self) -> None:
        """As a technician would."""
        self.camera.find_marks(PRINTED_WAGERS)
        for cents in self.chips_cents:
            self.camera.teach(((self._terms.seats + 1) // 2, JUMP), cents)

    def follow(self, table: Callable[[], TableState]) -> None:
        """From now on chips are paid and taken as that table says."""
        self._table = table

    def play_on(self) -> None:
        """From now on the players bet by themselves."""
        self._bet_unasked = True
        self._deeds.append(self._bet_at_will())

    @property
    def busy(self) -> bool:
        """Until the hands are gone, and the camera has made up its mind or is out."""
        self._follow_table()
        if self._deeds or self._clock.monotonic() < self._held_until_s:
            return True
        scene = self.camera.scene
        return not self.camera.trouble and (
            scene is None or scene.at_s <= self._changed_s or bool(scene.changing)
        )

    def cents_on(self, spot: Spot) -> int:
        return sum(sum(stack.chips) for stack in self.stacks.get(spot, ()))

    def lay(self, bets: Mapping[int, Bet]) -> None:
        """These become all the bets on the felt."""
        self._follow_table()
        self.bets = dict(bets)
        self._deeds.append(self._laying(self.bets))

    def act_out(self, command: Message, table: Table) -> bool:
        """False if it is not a bet for the players to put down. One that may not be is refused."""
        match command:
            case PlaceBet(seat, cents, _, sides):
                table.preview(Order(command))
                bet = Bet(cents, {wager: each for wager, each in sides.items() if each})
                self.lay(self.bets | {seat: bet})
            case RepeatBets() if last_bets := table.state.of(CASINO).last_bets:
                if table.state.in_play:
                    return False
                self.lay(last_bets | self.bets)
            case _:
                return False
        return True

    def to_key(self, state: TableState) -> list[Message]:
        """What a dealer who looks at the felt would key, where the screen does not match it."""
        casino = state.of(CASINO)
        if casino.in_play:
            return []
        troubled = watched.troubles(casino, CASINO.terms(state.house), state.house.money)
        keys: list[Message] = []
        for seat in sorted({*self.bets, *casino.bets, *troubled}):
            bet = self.bets.get(seat)
            if seat in troubled or bet != casino.bets.get(seat):
                cents = bet.stake_cents if bet else 0
                keys.append(
                    PlaceBet(seat, cents, cents, bet.side_cents) if bet else SitOut((seat,))
                )
        return keys

    def strike(self, name: str) -> None:
        if name == "bets-unplug":
            self.lens.unplug(UNPLUGGED_S)
        else:
            self._slips[name] += 1

    def tick(self) -> None:
        self._follow_table()
        while self._deeds and (now_s := self._clock.monotonic()) >= self._held_until_s:
            self._changed_s = now_s
            if (held_s := next(self._deeds[0], None)) is None:
                self._deeds.popleft()
            else:
                self._held_until_s = now_s + held_s

    def frame(self) -> Frame:
        shown = (self.stacks, self._hands) if self._posed is None else (self._posed, ())
        if self._drawn is None or self._drawn[0] != shown:
            self._drawn = shown, self.stage.frame(*shown)
        return self._drawn[1]

    @contextmanager
    def posed(self, stacks: Stacks) -> Iterator[None]:
        """The felt holds only these, for setting up."""
        self._posed = stacks
        self.camera.frames.latest = self.frame()
        try:
            yield
        finally:
            self._posed = None

    def _follow_table(self) -> None:
        if self._table is None:
            return
        casino = self._table().of(CASINO)
        if round_ := casino.in_play:
            if self._round != round_.number:
                self._round, self._paid = round_.number, set()
                self._deeds.clear()  # nobody goes on betting, and the chips stay as they are
                self._hands = ()
            if unpaid := [each for each in casino.payout if each not in self._paid]:
                self._paid.update(unpaid)
                self._deeds.append(self._paying(unpaid))
            for slip in "late-chip", "withdrawn-chip":
                if not casino.payout and OUT not in round_.outcome.won and self._slips.pop(slip, 0):
                    self._deeds.append(self._tampering(round_, adds=slip == "late-chip"))
        elif self._round:
            self._round = 0
            self.bets = {}
            self._deeds.append(self._bet_at_will() if self._bet_unasked else self._laying({}))

    # What hands do

    def _reaching(self, changes: Stacks, *, dealers: bool = False) -> Deed:
        """One hand at each seat that changes."""
        spots = {spot.seat: spot for spot, it in changes.items() if it != self.stacks.get(spot, ())}
        if spots:
            seed = self._luck.randrange(100)
            self._hands = tuple(ReachingHand(spot, 1, dealers, seed) for spot in spots.values())
            yield REACH_S
            self.stacks = {spot: it for spot, it in (self.stacks | changes).items() if it}
            self._hands = ()

    def _laying(self, bets: Mapping[int, Bet]) -> Deed:
        wanted = {
            Spot(at, it): cents for at, bet in bets.items() for it, cents in bet.stakes.items()
        }
        if bets:
            jump, out = (Spot([*bets][-1], wager) for wager in (JUMP, OUT))
            if self._slips.pop("over-limit", 0):
                most = max(it.limits.max_cents for it in self._terms.points)
                wanted[jump] = wanted[out] = wanted[out] + most
            if self._slips.pop("unequal-pair", 0):
                wanted[jump] += self._luck.choice(self.chips_cents[:3])
        changes: Stacks = dict.fromkeys(self.stacks, ())
        for spot, cents in wanted.items():
            there = self.stacks.get(spot, ())
            stays = len(there) == 1 and sum(there[0].chips) == cents
            changes[spot] = there if stays else (self._stack(cents),)
        yield from self._reaching(changes)

    def _bet_at_will(self) -> Deed:
        """Players bet in their own time, change their minds, and put their slips right."""
        yield 1.5
        yield from self._laying({})
        most = self._terms.seats
        seats = self._luck.sample(SEATS[:most], self._luck.randint((most + 1) // 2, most))
        for seat in [*seats, *(it for it in seats if self._luck.random() < 0.15)]:
            self.bets = without(self.bets, seat) | {seat: self.any_bet()}
            slipped = self._slips["over-limit"] or self._slips["unequal-pair"]
            yield from self._laying(self.bets)
            yield 10.0 if slipped else self._luck.uniform(0.2, 0.8)
        yield from self._laying(self.bets)
        if self._luck.random() < 0.1:
            self.strike(self._luck.choice(["late-chip", "withdrawn-chip"]))
        while True:  # until the round begins
            yield 4.0
            seen = scene.spots if (scene := self.camera.scene) else {}
            unsure = [spot for spot in self.stacks if isinstance(seen.get(spot), str)]
            yield from self._reaching({it: (self._stack(self.cents_on(it)),) for it in unsure})

    def any_bet(self) -> Bet:
        """Within the limits of every point."""
        luck, terms = self._luck, self._terms
        stakes = min((it.limits.stakes_cents for it in terms.points), key=len)
        sides = {it: luck.choice(side.limits.stakes_cents) for it, side in terms.offered.items()}
        return Bet(luck.choice(stakes), {it: sides[it] for it in sides if luck.random() < 0.5})

    def _paying(self, results: Sequence[WagerResult]) -> Deed:
        yield self._luck.uniform(0.5, 1.5)
        changes: Stacks = {}
        for each in results:
            spot = Spot(each.seat, each.wager)
            there = self.stacks.get(spot, ())
            beside: Point = 0, self._luck.choice([-44, 44])
            changes[spot] = (*there, self._stack(each.cents, beside)) if each.cents > 0 else ()
        yield from self._reaching(changes, dealers=True)

    def _tampering(self, round_: Round, *, adds: bool) -> Deed:
        live = [it for it in self.stacks if it.wager not in round_.outcome.won]
        if live:
            spot = self._luck.choice(live)
            stack = self.stacks[spot][0]
            chips = (
                (*stack.chips, self._luck.choice(self.chips_cents)) if adds else stack.chips[:-1]
            )
            self.tampered.append((round_.number, spot))
            changed = ChipStack(chips, stack.seed, stack.untidy)
            yield from self._reaching({spot: (changed,) if chips else ()})

    def _stack(self, cents: int, shift_mm: Point = (0, 0)) -> ChipStack:
        """Players use the chips that they have, and do not always sort or square them."""
        luck = self._luck
        chips = _chips(cents, self.chips_cents)
        for _ in range(luck.choice([0, 0, 1, 2])):
            broken = luck.choice(chips)
            smaller = _chips(broken, [it for it in self.chips_cents if it < broken])
            if 0 < len(smaller) <= MOST_CHIPS - len(chips):
                chips.remove(broken)
                chips = sorted(chips + smaller, reverse=True)
        if luck.random() < 0.25:
            luck.shuffle(chips)
        untidy = luck.choice([0.006, 0.012, 0.012, 0.025])
        return ChipStack(tuple(chips[:MOST_CHIPS]), luck.randrange(2**31), untidy, shift_mm)


def _chips(cents: int, chips_cents: Sequence[int]) -> list[int]:
    return [chip for chip, count in in_chips(cents, chips_cents) or () for _ in range(count)]


class _PosedCamera(BetCameraDriver):
    """Nobody can reach into a simulation, so each step of setting up lays the felt for itself."""

    def __init__(self, felt: SimulatedFelt, clock: Clock) -> None:
        super().__init__(felt.lens.open, clock)
        self._felt = felt

    def find_marks(self, wagers: Sequence[str]) -> None:
        with self._felt.posed({}):
            super().find_marks(wagers)

    def mark_spots(self, touches: Mapping[SeatWager, Point]) -> None:
        with self._felt.posed({}):
            super().mark_spots(touches)

    def teach(self, spot: SeatWager, cents: int) -> None:
        """A stack that is refused is squared up, and shown again."""
        for lesson in range(1, LESSONS + 1):
            try:
                with self._felt.posed({Spot(*spot): (ChipStack((cents,) * 10, lesson, 0.005),)}):
                    return super().teach(spot, cents)
            except Refused:
                if lesson == LESSONS:
                    raise
        return None
