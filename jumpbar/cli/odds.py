"""`jumpbar odds`."""

import json
from fractions import Fraction
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from controller.casino.layout import POINTS, DoublesLine, Wager
from controller.casino.odds import chance, expected_return, house_edge
from controller.casino.paytable import Terms
from jumpbar.cli import _options
from jumpbar.settings import load_settings


@click.command()
@_options.config
@click.option("--json", "as_json", is_flag=True, help="Print each bet's exact return per unit.")
def command(config: Path | None, as_json: bool) -> None:
    """Show the exact odds and house edges of Casino Backgammon.

    Every sequence of rolls is run through the code that settles real bets.
    """
    terms = load_settings(config).house.casino
    if as_json:
        points = {
            point: {
                wager: str(expected_return(point, terms.pay_table(point), wager))
                for wager in (Wager.JUMP, Wager.OUT)
            }
            for point in POINTS
        }
        click.echo(json.dumps({"points": points, "doubles": str(_doubles_return(terms))}))
    else:
        Console().print(_points_table(terms), _doubles_table(terms))


def _doubles_return(terms: Terms) -> Fraction:
    return expected_return(1, terms.pay_table(1), Wager.DOUBLES)


def _percent(share: Fraction) -> str:
    return f"{float(share):.2%}"


def _points_table(terms: Terms) -> Table:
    headings = ["Point", "Jump pays", "Jump wins", "Out pays", "Out wins", "House edge"]
    table = Table(*headings, box=box.SIMPLE)
    for point in POINTS:
        pays = terms.pay_table(point)
        jump, out = (_percent(chance(point, wager)) for wager in (Wager.JUMP, Wager.OUT))
        edge = _percent(house_edge(point, pays))
        table.add_row(str(point), str(pays.jump), jump, str(pays.out), out, edge)
    return table


def _doubles_table(terms: Terms) -> Table:
    table = Table("Doubles", "Pays", box=box.SIMPLE)
    for line in DoublesLine:
        table.add_row(line.replace("_same", ", the same"), str(terms.doubles[line]))
    table.add_row("House edge", _percent(-_doubles_return(terms)))
    return table
