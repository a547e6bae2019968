"""The kinds of house that the soak deals in."""

from typing import NamedTuple

from controller.table.house import House


class Venue(NamedTuple):
    house: House
    solo: bool = False
    rounds_down: bool = False


VENUES = {
    "casino": Venue(House()),
    "party": Venue(
        House(chips_cents=(1_00, 5_00, 25_00, 100_00, 500_00), currency="JPY", locale="ja_JP"),
        solo=True,
        rounds_down=True,
    ),
}
