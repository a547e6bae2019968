"""`jumpbar odds`."""

import json
from fractions import Fraction
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from controller.games.casino.game import CASINO
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.odds import chance, expected_return, house_edge
from controller.games.casino.paytable import Terms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Wager
from jumpbar.cli import _options
from jumpbar.settings import load_settings


@click.command()
@_options.config
@click.option("--json", "as_json", is_flag=True, help="Print each bet's exact return per unit.")
def command(config: Path | None, as_json: bool) -> None:
    """Show the exact odds and house edges of Casino Backgammon.

    Every sequence of rolls is run through the code that settles real bets.
    """
    terms = CASINO.terms(load_settings(config).house)
    if as_json:
        points = {
            point: {
                wager: str(expected_return(point, terms.pay_table(point), wager))
                for wager in (JUMP, OUT)
            }
            for point in POINTS
        }
        side_bets = {wager: str(_side_return(terms, wager)) for wager in terms.side_bets}
        click.echo(json.dumps({"points": points, **side_bets}))
    else:
        offered = (wager for wager, side in terms.side_bets.items() if side.offered)
        Console().print(_points_table(terms), *(_side_table(terms, wager) for wager in offered))


def _side_return(terms: Terms, wager: Wager) -> Fraction:
    return expected_return(1, terms.pay_table(1), wager)  # it is the same at every point


def _percent(share: Fraction) -> str:
    return f"{float(share):.2%}"


def _points_table(terms: Terms) -> Table:
    headings = ["Point", "Jump pays", "Jump wins", "Out pays", "Out wins", "House edge"]
    table = Table(*headings, box=box.SIMPLE)
    for point in POINTS:
        pays = terms.pay_table(point)
        jump, out = (_percent(chance(point, wager)) for wager in (JUMP, OUT))
        edge = _percent(house_edge(point, pays))
        table.add_row(str(point), str(pays.jump), jump, str(pays.out), out, edge)
    return table


def _side_table(terms: Terms, wager: Wager) -> Table:
    table = Table(SIDE_BETS[wager].name, "Pays", box=box.SIMPLE)
    for line, odds in terms.side_bets[wager].odds.items():
        table.add_row(SIDE_BETS[wager].lines[line].words, str(odds))
    table.add_row("House edge", _percent(-_side_return(terms, wager)))
    return table
