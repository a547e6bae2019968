"""Tells the table what the bet camera sees: bets as they go down, and any that change too late."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from controller.devices.bet_camera import BetCamera, FeltScene, SeatWager
from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.games.casino.commands import KeepBetsPhoto, ReportLateChips, SeeBets
from controller.games.casino.felt import BetsPhoto, Felt, Mismatch, stake_on
from controller.games.casino.game import CASINO
from controller.games.casino.layout import JUMP, OUT, SEATS
from controller.games.casino.round import Round
from controller.games.casino.state import Casino
from controller.messages import Message
from controller.refusal import Refused
from controller.runtime.health import keep_photograph
from controller.table.order import Order
from controller.table.table import Table

# How long a spot may stay unread after No more bets, before the dealer is asked to look at it.
UNCHECKED_S = 4.0
# How long after its payout appears a spot's first clear reading still counts as the player's doing.
DECIDED_S = 3.0
NEXT_LOOK_S = 0.4  # too soon after a payout appears for the dealer to have paid it


@dataclass
class _WatchedRound:
    number: int
    closed_s: float
    unchecked: set[SeatWager]
    """Spots that were changing as the betting closed, and have not been read since."""

    confirmed: bool = False
    """The camera was told of the close, and so knows how the felt looked then."""

    decided_s: dict[str, float] = field(default_factory=dict)
    released: set[SeatWager] = field(default_factory=set)
    """Spots that are now the dealer's to pay or take."""

    held: set[SeatWager] = field(default_factory=set)
    """Spots seen changed while live, but beside a hand or an unsure spot, and so not yet shown."""

    reported: set[Mismatch] = field(default_factory=set)


class BetWatcher:
    def __init__(self, table: Table, camera: BetCamera, photos: Photos) -> None:
        self._table, self._camera, self._photos = table, camera, photos
        self._unset = False
        self.forget()

    @property
    def trouble(self) -> Fault | None:
        return self._camera.trouble or (Fault.BET_CAMERA_UNSET if self._unset else None)

    def forget(self) -> None:
        """As a new process would."""
        self._round: _WatchedRound | None = None
        self._handled: tuple[FeltScene | None, int] = None, -1

    def close(self) -> None:
        """The camera is being taken away, so bets are keyed from now on."""
        if self._table.state.of(CASINO).felt is not None:
            self._give(SeeBets(None))

    def turn(self) -> None:
        camera = self._camera
        news = camera.scene, self._table.changes
        if news == self._handled:
            return
        self._handled, state = news, self._table.state
        casino, terms = state.of(CASINO), CASINO.terms(state.house)
        camera.watching = state.playing is CASINO and state.floor.shift_open
        spots = {(at, it) for at in SEATS[: terms.seats] for it in (JUMP, OUT, *terms.offered)}
        ready = camera.knows(spots, state.house.chips_cents)
        self._unset = camera.watching and not ready
        if self._table.halt or not state.floor.shift_open:
            return
        scene = camera.scene if ready else None
        if scene:
            scene = scene._replace(spots={spot: scene.spots[spot] for spot in sorted(spots)})
        if casino.in_play is None:
            self._round = None
            if (felt := _felt_in(scene)) != casino.felt:
                self._give(SeeBets(felt))
        elif scene:
            self._watch(casino, casino.in_play, scene)

    def _watch(self, casino: Casino, round_: Round, scene: FeltScene) -> None:
        now_s = self._table.clock.monotonic()
        if self._round is None or self._round.number != round_.number:
            self._round = self._begin(casino, round_, scene, now_s)
        watched = self._round
        decided = _decided(round_, scene)
        if decided - watched.decided_s.keys():
            self._camera.look_afresh()
        # A roll that is called off makes its bets live again.
        watched.decided_s = {wager: watched.decided_s.get(wager, now_s) for wager in decided}
        watched.released = {spot for spot in watched.released if spot[1] in decided}
        found = [_late_change(casino, round_, watched, scene, spot) for spot in scene.spots]
        if late := tuple(each for each in found if each and each not in watched.reported):
            watched.reported.update(late)
            self._give(ReportLateChips(round_.number, late, self._photograph()))

    def _begin(
        self, casino: Casino, round_: Round, scene: FeltScene, now_s: float
    ) -> _WatchedRound:
        if round_.rolls or casino.bets_photo:
            # Met in mid round, so the dealer may already have been at the decided spots.
            paid = {spot for spot in scene.spots if spot[1] in _decided(round_, scene)}
            return _WatchedRound(round_.number, now_s, set(), released=paid)
        self._camera.confirm(
            {(at, it): stake_on(round_.bets.get(at), it) for at, it in scene.spots}
        )
        if photo := self._photograph():
            self._give(KeepBetsPhoto(round_.number, photo))
        unchecked = {spot for spot in scene.changing if spot[0] in casino.read_seats}
        return _WatchedRound(round_.number, now_s, unchecked, confirmed=True)

    def _photograph(self) -> BetsPhoto | None:
        if (picture := self._camera.photograph()) is None:
            return None
        photo = keep_photograph(self._table, self._photos, picture.jpeg, "the bets")
        return BetsPhoto(photo, picture.seats) if photo else None

    def _give(self, command: Message) -> None:
        with suppress(Refused):  # the dealer's tap came first, and the next turn sees what follows
            self._table.submit(Order(command))


def _felt_in(scene: FeltScene | None) -> Felt | None:
    if scene is None:
        return None
    felt: Felt = {}
    for (seat, wager), seen in scene.spots.items():
        if seen:
            felt.setdefault(seat, {})[wager] = seen
    return felt


def _decided(round_: Round, scene: FeltScene) -> set[str]:
    """The last roll ends even a wager that nobody placed."""
    return {it for _, it in scene.spots if round_.outcome.over or it in round_.outcome.won}


def _late_change(
    casino: Casino, round_: Round, watched: _WatchedRound, scene: FeltScene, spot: SeatWager
) -> Mismatch | None:
    (seat, wager), seen = spot, scene.spots[spot]
    decided_s = watched.decided_s.get(wager)
    if spot in watched.released or (decided_s is not None and scene.at_s > decided_s + DECIDED_S):
        return None
    stake_cents = stake_on(round_.bets.get(seat), wager)
    if isinstance(seen, str) or spot in scene.changing:
        overdue = spot in watched.unchecked and scene.at_s > watched.closed_s + UNCHECKED_S
        unread = (overdue and stake_cents) or _moved_while_live(watched, scene, spot)
        return Mismatch(seat, wager, stake_cents, None) if unread else None
    if scene.at_s > watched.closed_s:
        watched.unchecked.discard(spot)
    # A keyed stake wins over what the camera saw then, so only a change from both is news.
    felt = casino.felt_at_close
    at_close = stake_cents if felt is None else felt.get(seat, {}).get(wager, 0)
    expected = {stake_cents, at_close}
    if decided_s is None:
        watched.held.discard(spot)
        if seen not in expected and not _is_calm_round(watched, scene, spot):
            watched.held.add(spot)
            return None
    else:
        if scene.at_s > decided_s:
            watched.released.add(spot)
        if scene.at_s > decided_s + NEXT_LOOK_S and spot not in watched.held:
            if isinstance(at_close, str):  # never clear while it was live, so it may be paid by now
                return None
            net = (each.cents for each in round_.results if (each.seat, each.wager) == spot)
            expected.add(stake_cents + sum(net))  # taken, or paid on top
    return None if seen in expected else Mismatch(seat, wager, stake_cents, seen)


def _is_calm_round(watched: _WatchedRound, scene: FeltScene, spot: SeatWager) -> bool:
    """A hand's edge can pass for chips, so a change beside one waits, at most for its payout."""
    near = [each for each in scene.spots if abs(each[0] - spot[0]) <= 1]
    # Winnings leave a decided spot unsure for as long as they lie there.
    live = (scene.spots[each] for each in near if each[1] not in watched.decided_s)
    return scene.changing.isdisjoint(near) and not any(isinstance(each, str) for each in live)


def _moved_while_live(watched: _WatchedRound, scene: FeltScene, spot: SeatWager) -> bool:
    if not watched.confirmed or spot not in scene.moved or spot in scene.changing:
        return False
    since_s = scene.moved[spot]
    return watched.closed_s < since_s < watched.decided_s.get(spot[1], math.inf) + NEXT_LOOK_S
