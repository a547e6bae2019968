"""Puts the felt on one sheet of its own size, or on office paper to be cut and joined."""

from collections.abc import Iterator
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from reportlab.lib.colors import black, grey
from reportlab.lib.pagesizes import landscape, portrait
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from controller.games.casino.paytable import CasinoTerms
from jumpbar.games.casino.printing import felt
from jumpbar.games.casino.printing.lettering import BOLD, REGULAR, Lettering
from jumpbar.games.casino.printing.pen import Colours, Pen

Paper = tuple[float, float]

MARGIN = 12 * mm
BLEED = 3 * mm  # drawn past each cut, so that an uneven one leaves no white line
RULER_MM = 100


class Tile(NamedTuple):
    """`left` and `bottom` place it on the felt, in points."""

    name: str
    left: float
    bottom: float


def print_felt(
    canvas: Canvas,
    terms: CasinoTerms,
    lettering: Lettering,
    *,
    width_mm: int,
    paper: Paper | None,
    colours: Colours,
) -> None:
    scale = width_mm * mm / felt.WIDTH
    width, height = felt.WIDTH * scale, felt.HEIGHT * scale
    # It is drawn once, and each page shows its part.
    canvas.beginForm("felt", 0, 0, width, height)
    canvas.scale(scale, scale)
    felt.draw_felt(Pen(canvas, colours), terms, lettering)
    canvas.endForm()
    if paper is None:
        canvas.setPageSize((width, height))
        canvas.doForm("felt")
        canvas.showPage()
        return
    paper = min(landscape(paper), portrait(paper), key=lambda it: len([*_tiles(it, scale)]))
    canvas.setPageSize(paper)
    tiles = [*_tiles(paper, scale)]
    _key_page(canvas, paper, tiles, width)
    for tile in tiles:
        _tile_page(canvas, paper, tile)


def _inside(paper: Paper) -> Paper:
    return paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN


def _tiles(paper: Paper, scale: float) -> Iterator[Tile]:
    across, down = _inside(paper)
    for row in range(ceil(felt.HEIGHT * scale / down)):
        for column in range(ceil(felt.WIDTH * scale / across)):
            left, top = column * across, felt.HEIGHT * scale - row * down
            if felt.is_played_on(left / scale, (left + across) / scale, top / scale):
                yield Tile(f"{ascii_uppercase[row]}{column + 1}", left, top - down)


def _tile_page(canvas: Canvas, paper: Paper, tile: Tile) -> None:
    across, down = _inside(paper)
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(MARGIN - BLEED, MARGIN - BLEED, across + 2 * BLEED, down + 2 * BLEED)
    canvas.clipPath(window, stroke=0)
    canvas.translate(MARGIN - tile.left, MARGIN - tile.bottom)
    canvas.doForm("felt")
    canvas.restoreState()
    canvas.setStrokeColor(grey)
    canvas.setLineWidth(0.3)
    canvas.setDash(2, 4)
    canvas.rect(MARGIN, MARGIN, across, down)
    canvas.setFont(BOLD, 8)
    canvas.drawString(MARGIN, MARGIN + down + BLEED + 2, f"Sheet {tile.name}")
    canvas.showPage()


def _key_page(canvas: Canvas, paper: Paper, tiles: list[Tile], width: float) -> None:
    across, down = _inside(paper)
    text = canvas.beginText(MARGIN, down)
    text.setFont(BOLD, 14, leading=22)
    text.textLine(f"The felt, {width / mm:.0f} mm wide, on {len(tiles)} sheets")
    text.setFont(REGULAR, 10, leading=14)
    text.textLine(f"Print at 100%, not fitted to the page: the line below must be {RULER_MM} mm.")
    text.textLine("Cut along the dotted lines, and tape the sheets edge to edge from behind.")
    canvas.drawText(text)
    canvas.line(MARGIN, text.getY(), MARGIN + RULER_MM * mm, text.getY())

    shrink = 0.9 * across / (max(tile.left for tile in tiles) + across)
    canvas.translate(MARGIN, text.getY() - MARGIN)
    canvas.scale(shrink, shrink)
    canvas.translate(0, -(tiles[0].bottom + down))
    canvas.doForm("felt")
    canvas.setStrokeColor(grey)
    canvas.setLineWidth(0.5 / shrink)
    canvas.setFillColor(black)
    canvas.setFont(BOLD, 8 / shrink)
    for tile in tiles:
        canvas.rect(tile.left, tile.bottom, across, down)
        canvas.drawString(tile.left + 2 / shrink, tile.bottom + down - 9 / shrink, tile.name)
    canvas.showPage()
