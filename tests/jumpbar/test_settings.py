import re
from itertools import count

import pytest

from controller.games.casino.stakes import Odds
from controller.refusal import Refused
from controller.table.house import House
from jumpbar.settings import load_settings, template
from jumpbar.settings.file import SettingsFile
from tests.cli import json_lines
from tests.needs import ROOT
from tools.settings_reference import reference


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "table.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "table.toml")

    return load


def test_the_template_shows_the_built_in_defaults(load):
    assert load_settings(None).house == load("format = 1").house == House()
    # The focus has no default to show: left out, the camera finds it.
    text, numbers = re.sub(r"(?m)^# (?!focus_mm)(\[\w+\]|\w+ = )", r"\1", template()), count()
    fitted = load(re.sub("source = 0", lambda _: f"source = {next(numbers)}", text))
    bare = load("[shaker]\n[camera]\n[panel]")
    assert (fitted.shaker, fitted.camera, fitted.panel) == (bare.shaker, bare.camera, bare.panel)
    assert "PASSWORD" not in repr(fitted)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_save_them(load, encoding):
    text = '[Table]\r\nName = "Café"\r\n\r\n[CASINO.Point5]\r\n\tMax\t= "$25"\r\nJUMP = "35:1"\r\n'
    house = load(text, encoding).house
    assert (house.table_name, house.casino.limits(5).max_cents) == ("Café", 2500)
    assert house.casino.pay_table(5).jump == Odds(35)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[casino]\nmaks = 50", "line 2, casino.maks: There is no such setting. Did you mean max"),
        ("[casnio]\nmax = 50", "line 1, casnio: .* Did you mean casino"),
        ("chips = [1]", r"line 1, chips: .* belongs under \[table\]"),
        ("[casino]\nmax = 50\nMax = 60", "set twice"),
        ("[casino]\nmax = $50", "line 2.*in quotes"),
        ('[casino]\n\nmax = "lots"', "line 3, casino.max: 'lots' is not an amount"),
        ('[casino.doubles]\nthree_same = "2 to 1"', "line 2.*Three alike is the better line"),
        ("[casino]\nstep = 0", "line 2, casino.step: .*more than"),
        ("[casino]\nmin = 200", "line 2, casino.min: The minimum is over the maximum"),
        ("[casino]\nmax = 50\nmin = 1", r"line 3, casino.min: A bet of \$1 at 3 to 5 cannot be"),
        ("[table]\nchips = [1, 5]\n[casino]\nmin = 5", r"line 4, casino.min: .*min = 10 would"),
        ('[casino.point1]\njump = "1 to 1"', "line 2, casino.point1.jump: .*favour the player"),
        ('[casino.doubles]\none = "2 to 1"', "line 2, casino.doubles.one: .*favour the player"),
        ('[casino.point2]\nout = "evens"', "line 2, casino.point2.out: 'evens' is not odds"),
        ('[table]\nday_starts = "dawn"', "line 2, table.day_starts"),
        ("[backgammon]\ncube_cap = 60", "line 2, backgammon.cube_cap: .*power of two"),
        ("[backgammon]\ncommission_percent = nan", "line 2, backgammon.commission_percent"),
        ('[shaker]\nkind = "cup"', "line 2, shaker.kind: It cannot be 'cup'.*digits"),
        ("[screen]\nport = 0", "line 2, screen.port: .* from 1 to 65,535. port = 1 would work"),
        ("[backgammon]\njacoby = 1", "line 2, backgammon.jacoby: Give true or false"),
        ("[backgammon]\nraccoons = true\nbeavers = false", "line 2.*So would beavers = true"),
        ("[panel]\nbuzzer = 17", "line 2, panel.buzzer: roll_button and buzzer are both"),
        ("[pit]", "line 1, pit.url: It must be given"),
        ("casino = 5", "line 1, casino: Give a .section"),
        ("format = 2", "newer Jumpbar"),
    ],
)
def test_a_bad_setting_is_refused_by_its_line(load, text, message):
    with pytest.raises(Refused, match=message):
        load(text)


def test_the_changed_line_of_a_whole_template_is_the_one_blamed(load):
    with pytest.raises(Refused, match=r"casino\.step: A bet of \$6 at 3 to 5"):
        load(template().replace("# step = 5", "step = 1"))


def test_odds_follow_the_settings(tmp_path):
    [default] = json_lines("odds")
    assert default["points"]["1"] == {"jump": "1/9", "out": "-4595/23328"}
    assert default["doubles"] == "-265/3888"
    (tmp_path / "table.toml").write_text('[casino.point5]\njump = "35 to 1"')
    [changed] = json_lines("odds", "--config", tmp_path / "table.toml")
    assert changed["points"]["5"]["jump"] == "0"


def test_a_file_of_only_comments_says_that_it_gives_the_defaults(load, caplog):
    assert load("# min = 10").house == House()
    assert "only comments" in caplog.text


def test_a_ruled_line_is_not_taken_for_a_key_of_many_parts(load):
    assert load(f"[table]  # {'.' * 200}\nname = 'Corner'").house.table_name == "Corner"


def test_the_manual_lists_the_settings_as_they_are_declared():
    assert (ROOT / "docs/reference/every-setting.md").read_text("utf-8") == reference(), (
        "make reference"
    )


@pytest.mark.parametrize("text", [None, "[casino]\nmin = 20\nmax = 'lots'\n[shaker]\nbaud = 9600"])
def test_a_journals_house_is_written_back_as_settings(load, tmp_path, text):
    house = load("""
        table = { currency = "EUR", locale = "de_DE", chips = [1, { value = 5, colour = "red" }] }
        casino = { min = 10, max = 200, point1.max = 50, point5.jump = "30 to 1" }
        backgammon = { commission_percent = 2.5, loss_limit = 80, beavers = false }
        chouette.partners = true
    """).house
    path = tmp_path / "restored.toml"
    if text:
        path.write_text(text)
    SettingsFile(path).save_house(house)
    restored = load_settings(path)
    assert restored.house == house
    assert (restored.shaker and restored.shaker.baud) == (text and 9600)


def test_a_choice_may_be_in_capitals_and_a_number_in_quotes(load):
    casino = load('[casino]\nrounding = "Down"\nseats = "5"').house.casino
    assert (casino.round_down_to_cents, casino.seats) == (50, 5)


@pytest.mark.parametrize(
    ("name", "code_page", "said"),
    [("Łukasz", "cp1250", "Central European"), ("Işık Masası", "cp1254", "Turkish")],  # noqa: RUF001
)
def test_a_guessed_code_page_is_named(load, caplog, name, code_page, said):
    assert load(f'[table]\nname = "{name}"\n', "utf-8").house.table_name == name
    assert not caplog.text
    assert load(f'[table]\nname = "{name}"\n', code_page).house.table_name == name
    assert re.search(rf"table.toml is not Unicode, .*{said}.*save it as UTF-8", caplog.text)
