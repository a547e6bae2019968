"""Drawing in millimetres, in the colours of a felt."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfgen.canvas import Canvas

from jumpbar.games.casino.printing.lettering import BOLD

CAPITAL_HEIGHT = 0.73  # of the font's size


class Colours(NamedTuple):
    cloth: Color
    ink: Color
    brass: Color
    points: tuple[Color, Color]


def _colours(cloth: str, ink: str, brass: str, light: str, dark: str) -> Colours:
    return Colours(
        HexColor(cloth), HexColor(ink), HexColor(brass), (HexColor(light), HexColor(dark))
    )


ON_GREEN = _colours("#0e5039", "#f6f0e0", "#e2c06c", "#d9cba2", "#7d2226")
ON_WHITE = _colours("#ffffff", "#14201b", "#0e5039", "#cfdccf", "#e6c3bd")


class Pen:
    """Shapes are placed by their middles. The canvas must already be scaled to millimetres."""

    def __init__(self, canvas: Canvas, colours: Colours) -> None:
        self.canvas, self.colours = canvas, colours
        canvas.setStrokeColor(colours.brass)
        canvas.setLineWidth(1.6)

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(degrees)
        yield
        self.canvas.restoreState()

    def write(
        self, text: str, x: float, y: float, size: float, room: float, *, brass: bool = False
    ) -> None:
        """Smaller than `size` if it would be wider than `room`."""
        size = min(size, room / (self.canvas.stringWidth(text, BOLD, 1) or 1))
        self.canvas.setFillColor(self.colours.brass if brass else self.colours.ink)
        self.canvas.setFont(BOLD, size)
        self.canvas.drawCentredString(x, y - size * CAPITAL_HEIGHT / 2, text)

    def box(self, x: float, y: float, width: float, height: float, corner: float = 8) -> None:
        self.canvas.roundRect(x - width / 2, y - height / 2, width, height, corner)

    def triangle(self, x: float, base: float, width: float, height: float, colour: Color) -> None:
        path = self.canvas.beginPath()
        path.moveTo(x - width / 2, base)
        path.lineTo(x, base + height)
        path.lineTo(x + width / 2, base)
        path.close()
        self.canvas.setFillColor(colour)
        self.canvas.drawPath(path, stroke=0, fill=1)
