"""The fonts, and a house's name and money in letters that they have."""

import unicodedata
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from controller.games.casino.stakes import Limits
from controller.house import HouseBasics
from controller.money.currency import PLAY_MONEY, Currency

REGULAR, BOLD = "Jumpbar", "Jumpbar-Bold"

# Vera comes with reportlab. The fonts of Linux, Windows and macOS have many more alphabets.
_SYSTEM_FONTS = (
    ("/usr/share/fonts/truetype/dejavu", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("C:/Windows/Fonts", "verdana.ttf", "verdanab.ttf"),
    ("/System/Library/Fonts/Supplemental", "Verdana.ttf", "Verdana Bold.ttf"),
)
_RIGHT_TO_LEFT = ("R", "AL")  # reportlab would set these backwards


class Lettering:
    def __init__(self, house: HouseBasics) -> None:
        pairs = ([f"{folder}/{name}" for name in names] for folder, *names in _SYSTEM_FONTS)
        files = next((it for it in pairs if Path(it[1]).exists()), ["Vera.ttf", "VeraBd.ttf"])
        fonts = [TTFont(REGULAR, files[0]), TTFont(BOLD, files[1])]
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
