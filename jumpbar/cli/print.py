"""`jumpbar print`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from controller.games.casino.game import CASINO
from controller.games.casino.paytable import CasinoTerms
from controller.refusal import Refused
from jumpbar.cli import _options
from jumpbar.games.casino.printing.card import print_card, print_dealers_card
from jumpbar.games.casino.printing.felt import WIDTH
from jumpbar.games.casino.printing.lettering import Lettering
from jumpbar.games.casino.printing.pen import ON_GREEN, ON_WHITE
from jumpbar.games.casino.printing.sheets import print_felt
from jumpbar.settings import load_settings

PAPERS = {"a4": A4, "letter": LETTER}
# Any narrower, and a 39 mm chip would hide its betting spot.
WIDTHS_MM = click.IntRange(1200, 2400)

_output = click.option(
    "-o", "--output", type=_options.NEW_FILE, required=True, help="The PDF to write."
)
_paper = click.option(
    "--paper",
    type=click.Choice([*PAPERS], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the page.",
)


@click.group()
def command() -> None:
    """Draw Casino Backgammon's felt, or a card for the players or the dealer, as a PDF."""


@command.command()
@_options.config
@_output
@click.option(
    "--paper",
    type=click.Choice([*PAPERS], case_sensitive=False),
    help="Tile it on office paper, instead of one sheet for a printer of cloth.",
)
@click.option(
    "--width", type=WIDTHS_MM, default=WIDTH, show_default=True, help="In mm. It is half as deep."
)
@click.option(
    "--green/--white",
    default=None,
    help="The background. One sheet is green, and tiles are white to spare ink.",
)
def felt(
    config: Path | None, output: Path, paper: str | None, width: int, green: bool | None
) -> None:
    """Draw the layout to play on, at full size, with the table's seats, odds and limits."""
    colours = ON_GREEN if (paper is None if green is None else green) else ON_WHITE
    with _drawing("felt", config, output) as (canvas, terms, lettering):
        size = PAPERS[paper] if paper else None
        print_felt(canvas, terms, lettering, width_mm=width, paper=size, colours=colours)


@command.command()
@_options.config
@_output
@_paper
def card(config: Path | None, output: Path, paper: str) -> None:
    """Draw the players' card of rules, odds and limits, on one page."""
    with _drawing("card", config, output) as (canvas, terms, lettering):
        print_card(canvas, terms, lettering, PAPERS[paper])


@command.command()
@_options.config
@_output
@_paper
def dealer(config: Path | None, output: Path, paper: str) -> None:
    """Draw the dealer's card of steps, remedies and payouts, on one page."""
    with _drawing("dealer's card", config, output) as (canvas, terms, lettering):
        print_dealers_card(canvas, terms, lettering, PAPERS[paper])


@contextmanager
def _drawing(
    what: str, config: Path | None, output: Path
) -> Iterator[tuple[Canvas, CasinoTerms, Lettering]]:
    if output.suffix.lower() != ".pdf" and output.is_file():
        raise Refused(f"{output} would be overwritten by a PDF: give a name that ends in .pdf.")
    house = load_settings(config).house
    lettering = Lettering(house)
    if house.house_name and not lettering.house_name:
        click.echo("The house's name is left off: the font lacks some of its letters.", err=True)
    canvas = Canvas(str(output))
    canvas.setTitle(f"Casino Backgammon {what}")
    canvas.setAuthor(house.house_name or "Jumpbar")
    canvas.setViewerPreference("PrintScaling", "None")
    yield canvas, CASINO.terms(house), lettering
    pages = canvas.getPageNumber() - 1
    canvas.save()
    click.echo(f"Wrote the {what} to {output}, on {pages} page{'s' * (pages > 1)}.")
