"""The fonts, and a house's name and money in letters that they have."""

import unicodedata
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from controller.games.casino.stakes import Limits
from controller.house import HouseBasics
from controller.money.currency import PLAY_MONEY, Currency

REGULAR, BOLD = "Jumpbar", "Jumpbar-Bold"

_DEJAVU = Path("/usr/share/fonts/truetype/dejavu")
# Vera comes with reportlab. DejaVu is Vera with many more alphabets and currency signs.
_FILES = {
    REGULAR: (_DEJAVU / "DejaVuSans.ttf", "Vera.ttf"),
    BOLD: (_DEJAVU / "DejaVuSans-Bold.ttf", "VeraBd.ttf"),
}
_RIGHT_TO_LEFT = ("R", "AL")  # reportlab would set these backwards


class Lettering:
    def __init__(self, house: HouseBasics) -> None:
        fonts = [
            TTFont(name, str(wide) if wide.exists() else plain)
            for name, (wide, plain) in _FILES.items()
        ]
        for font in fonts:
            pdfmetrics.registerFont(font)
        self._letters = set.intersection(*({*font.face.charToGlyph} for font in fonts))
        self._currency = house.money
        self.house_name = self._drawable(house.house_name)
        """Empty if the fonts cannot spell it."""

    def money(self, cents: int) -> str:
        """A currency whose sign the fonts lack goes by its code."""
        figures = _plain(Currency(PLAY_MONEY, self._currency.locale).write(cents))
        return self._drawable(self._currency.write(cents)) or f"{figures} {self._currency.code}"

    def span(self, limits: Limits) -> str:
        return f"{self.money(limits.min_cents)} to {self.money(limits.max_cents)}"

    def _drawable(self, text: str) -> str:
        text = _plain(text)
        forwards = all(unicodedata.bidirectional(each) not in _RIGHT_TO_LEFT for each in text)
        return text if forwards and self._letters.issuperset(map(ord, text)) else ""


def _plain(text: str) -> str:
    """Without full-width forms, special spaces or marks of direction."""
    composed = unicodedata.normalize("NFKC", text)
    return "".join(each for each in composed if unicodedata.category(each) != "Cf")
