"""A second side bet, added as docs/architecture.md says. `python -m tests.seven` is its Jumpbar."""

from controller.games.casino.side_bets import SIDE_BETS, SideBet, WinningLine
from controller.games.casino.stakes import Limits, Odds

SEVEN = SideBet(
    name="Seven",
    short_name="Seven",
    limits=Limits(min_cents=100, max_cents=1_000, step_cents=100),
    lines={"any": WinningLine("A roll of seven", Odds(2))},
    winning_line=lambda rolls: "any" if 7 in map(sum, rolls) else None,
)

if __name__ == "__main__":
    SIDE_BETS["seven"] = SEVEN
    from jumpbar.cli import main

    main()
