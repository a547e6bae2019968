"""The felt and the card, read back as a printer would see them."""

import re
import subprocess

import cv2
import numpy as np
import pytest

from controller.games.casino.layout import PRINTED_WAGERS
from tests import needs
from tests.cli import jumpbar, refusal
from vision.chips.layout import spot_radius
from vision.chips.setting_up import by_marks
from vision.chips.viewpoint import Viewpoint

PARTY = """
[table]
currency = "EUR"
locale = "de_DE"
chips = [1, 5, 25, 100]
[casino]
seats = 3
rounding = "down"
[casino.point5]
jump = "35 to 1"
max = 25
"""


@pytest.fixture
def printed(tmp_path):
    def printed(*arguments, settings=PARTY):
        (tmp_path / "jumpbar.toml").write_text(settings, encoding="utf-8")
        pdf = tmp_path / f"{len([*tmp_path.iterdir()])}.pdf"
        result = jumpbar("print", *arguments, "--config", tmp_path / "jumpbar.toml", "-o", pdf)
        assert result.exit_code == 0, result.output
        return pdf

    return printed


def poppler(tool, *arguments):
    return subprocess.check_output([needs.program(tool), *map(str, arguments)])


def text_of(pdf):
    return " ".join(poppler("pdftotext", "-raw", pdf, "-").decode().split())


def size_mm(pdf):
    size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", pdf).decode())
    return tuple(round(float(points) / 72 * 25.4) for points in size.groups())


def picture(pdf, page=1):
    """At one pixel to the millimetre."""
    png = poppler("pdftoppm", "-png", "-gray", "-r", 25.4, "-f", page, "-l", page, pdf)
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE)


def test_the_felt_is_full_size_and_has_the_tables_seats_odds_and_limits(printed):
    pdf = printed("felt")
    assert size_mm(pdf) == (1800, 900)
    text = text_of(pdf)
    assert "5 35 to 1 9 to 1 5 € to 25 €" in text
    assert "Wins are rounded down to 1 €" in text
    assert text.replace(" ", "").count("DOUBLES") == 3


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("Letter", (279, 216))])
def test_a_tile_is_its_part_of_the_felt_at_full_size(printed, paper, size):
    whole, tiled = picture(printed("felt", "--white")), printed("felt", "--paper", paper)
    assert sorted(size_mm(tiled)) == sorted(size)
    label = poppler("pdftotext", "-f", 12, "-l", 12, tiled, "-").decode()
    row, column = re.search(r"Sheet ([A-Z])(\d+)", label).groups()
    tile = picture(tiled, page=12)[14:-14, 14:-14]
    _, match, _, corner = cv2.minMaxLoc(cv2.matchTemplate(whole, tile, cv2.TM_CCOEFF_NORMED))
    across, down = (each - 24 for each in size_mm(tiled))
    assert match > 0.9
    place = (int(column) - 1) * across + 2, "ABCDEF".index(row) * down + 2
    assert corner == pytest.approx(place, abs=2)


def test_the_card_gives_the_true_edges_on_one_page(printed):
    pdf = printed("card")
    assert re.search(r"Pages: +1\n", poppler("pdfinfo", pdf).decode())
    text = text_of(pdf)
    assert "3 4 pips 4 to 1 10 pips 5 to 2 5 € to 100 € 5.84% to 6.74%" in text
    assert "Wins are rounded down to 1 €" in text


@pytest.mark.parametrize(
    ("currency", "locale", "written"),
    [("JPY", "ja_JP", "¥100"), ("AED", "ar_AE", "100 AED"), ("chips", "en_GB", "to 100 ")],
)
def test_money_is_printed_in_letters_that_the_font_has(printed, currency, locale, written):
    table = f'[table]\ncurrency = "{currency}"\nlocale = "{locale}"\nchips = [1, 5, 25]\n'
    text = text_of(printed("card", settings=f"{table}[casino.doubles]\noffered = false"))
    assert written in text
    assert "Doubles" not in text


def test_it_does_not_write_over_the_settings_or_into_a_missing_folder(tmp_path):
    settings = tmp_path / "jumpbar.toml"
    settings.write_text(PARTY, encoding="utf-8")
    assert "ends in .pdf" in refusal("print", "card", "-o", settings)
    assert settings.read_text(encoding="utf-8") == PARTY
    assert "nowhere" in refusal("print", "card", "-o", tmp_path / "nowhere" / "card.pdf")


@pytest.mark.parametrize(("name", "shown"), [("Café <b> & Co", "Café <b> & Co "), ("東京", "")])
def test_a_house_name_is_text_and_is_left_off_if_it_cannot_be_spelt(printed, name, shown):
    text = text_of(printed("card", settings=f'[table]\nhouse_name = "{name}"'))
    assert text.startswith(f"Casino Backgammon {shown}OUT BAR")


@pytest.mark.parametrize("cloth", ["--green", "--white"])
def test_the_bet_camera_finds_itself_and_every_spot_by_the_printed_marks(printed, cloth):
    felt = picture(printed("felt", cloth))
    camera = Viewpoint.aimed((1920, 1080), 60, (30, -150, 320), (0.4, 0.02, 0.01))
    corners = np.float32([(-400, 400, 0), (400, 400, 0), (400, 800, 0), (-400, 800, 0)])
    on_paper = np.float32(corners[:, :2] * (-1, 1) + (899.5, 14.5))
    seen = cv2.getPerspectiveTransform(on_paper, np.float32(camera.project(corners)))
    frame = cv2.cvtColor(cv2.warpPerspective(felt, seen, camera.size), cv2.COLOR_GRAY2BGR)

    rig = by_marks(frame, PRINTED_WAGERS)
    assert len(rig.spots) == 9
    assert rig.places[1, "jump"][0] < rig.places[1, "out"][0] < rig.places[3, "jump"][0]
    turns = np.linspace(0, 2 * np.pi, 40)
    ring = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]) * spot_radius(PRINTED_WAGERS)
    for place in rig.places.values():
        xs, ys = np.rint(rig.viewpoint.project(ring + np.append(place, 0))).astype(int).T
        assert np.median(abs(frame[ys, xs, 0].astype(int) - felt[5, 5])) > 40


def test_the_dealers_card_is_one_page_with_the_tables_own_payouts(printed):
    pdf = printed("dealer")
    assert re.search(r"Pages: +1\n", poppler("pdfinfo", pdf).decode())
    text = text_of(pdf)
    assert "No roll, and the reason" in text
    assert "Point 1, Jump 3 to 5 3 € 6 € 9 € 12 € 15 € 30 € 60 €" in text
    assert "Point 5, Jump 35 to 1 175 € 350 € 525 € 700 € 875 € Point 5, Out" in text
