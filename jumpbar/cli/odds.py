"""`jumpbar odds`."""

import json
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from controller.games.casino.game import CASINO
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.odds import chance, expected_return, house_edge
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Wager
from controller.money.currency import Currency
from jumpbar.cli import _options
from jumpbar.settings import load_settings


@click.command()
@_options.config
@click.option("--json", "as_json", is_flag=True, help="Print each bet's exact return per unit.")
def command(config: Path | None, as_json: bool) -> None:
    """Show the exact odds and house edges of Casino Backgammon.

    Every sequence of rolls is run through the code that settles real bets. Where wins are
    rounded down, the true edge at each stake follows.
    """
    house = load_settings(config).house
    terms, money = CASINO.terms(house), house.money
    if as_json:
        points = {
            point: {
                wager: str(expected_return(point, terms.pay_table(point), wager))
                for wager in (JUMP, OUT)
            }
            for point in POINTS
        }
        side_bets = {wager: str(_side_return(terms, wager)) for wager in terms.side_bets}
        rounded = {"by_stake": _returns_by_stake(terms)} if terms.round_down_to_cents else {}
        click.echo(json.dumps({"points": points, **side_bets, **rounded}))
    else:
        console = Console()
        console.print(_points_table(terms), *(_side_table(terms, it) for it in terms.offered))
        if terms.round_down_to_cents:
            chip = money.write(terms.round_down_to_cents)
            console.print(f"Wins are rounded down to {chip}, so the true house edge is:")
            console.print(
                _stakes_table(terms, money),
                *(_side_stakes(terms, it, money) for it in terms.offered),
            )


def _returns_by_stake(terms: CasinoTerms) -> dict[str, object]:
    def returns(point: int, wager: Wager, limits: Limits) -> dict[int, str]:
        odds = terms.pay_table(point)
        return {it: str(expected_return(point, odds, wager, it)) for it in limits.stakes_cents}

    points = {
        point: {wager: returns(point, wager, terms.limits(point)) for wager in (JUMP, OUT)}
        for point in POINTS
    }
    side_bets = {wager: returns(1, wager, side.limits) for wager, side in terms.offered.items()}
    return {"points": points, **side_bets}


def _side_return(terms: CasinoTerms, wager: Wager) -> Fraction:
    return expected_return(1, terms.pay_table(1), wager)  # it is the same at every point


def _percent(share: Fraction) -> str:
    return f"{float(share):.2%}"


def _points_table(terms: CasinoTerms) -> Table:
    headings = ["Point", "Jump pays", "Jump wins", "Out pays", "Out wins", "House edge"]
    table = Table(*headings, box=box.SIMPLE)
    for point in POINTS:
        pays = terms.pay_table(point)
        jump, out = (_percent(chance(point, wager)) for wager in (JUMP, OUT))
        edge = _percent(house_edge(point, pays))
        table.add_row(str(point), str(pays.jump), jump, str(pays.out), out, edge)
    return table


def _stakes_table(terms: CasinoTerms, money: Currency) -> Table:
    def edge(point: int, stake: int) -> str:
        allowed = stake in terms.limits(point).stakes_cents
        return _percent(house_edge(point, terms.pay_table(point), stake)) if allowed else ""

    table = Table("Jump and Out", *(f"Point {point}" for point in POINTS), box=box.SIMPLE)
    for stake in sorted({it for point in POINTS for it in terms.limits(point).stakes_cents}):
        table.add_row(money.write(stake), *(edge(point, stake) for point in POINTS))
    return table


def _side_stakes(terms: CasinoTerms, wager: Wager, money: Currency) -> Table:
    """Stakes in a row that have the same edge share a line."""

    def edge(stake: int) -> str:
        return _percent(-expected_return(1, terms.pay_table(1), wager, stake))

    table = Table(SIDE_BETS[wager].name, "House edge", box=box.SIMPLE)
    for percent, (first, *rest) in groupby(terms.side_bets[wager].limits.stakes_cents, edge):
        table.add_row(" to ".join(map(money.write, [first, *rest[-1:]])), percent)
    return table


def _side_table(terms: CasinoTerms, wager: Wager) -> Table:
    table = Table(SIDE_BETS[wager].name, "Pays", box=box.SIMPLE)
    for line, odds in terms.side_bets[wager].odds.items():
        table.add_row(SIDE_BETS[wager].lines[line].words, str(odds))
    table.add_row("House edge", _percent(-_side_return(terms, wager)))
    return table
