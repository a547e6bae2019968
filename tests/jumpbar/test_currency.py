import re

import pytest

from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.records.export import write_transcripts
from controller.refusal import Refused
from controller.table.changes import changes
from controller.table.house import House
from jumpbar.script.lines import read_script
from jumpbar.settings import load_settings, template
from tests.amounts import AWKWARD_CURRENCIES, AWKWARD_LOCALES, amounts_in
from tests.cli import json_lines, jumpbar, refusal
from tests.needs import ROOT


@pytest.fixture
def save(tmp_path):
    def save(text, name="jumpbar.toml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("currency", "cents", "written"),
    [
        (Currency(), -120_050, "-$1,200.50"),
        (Currency("EUR", "de_DE"), 120_050, "1.200,50 €"),
        (Currency("EUR", "en_IE"), 120_000, "€1,200"),
        (Currency("JPY", "en_US"), 500_000, "¥5,000"),
        (Currency("INR", "en_IN"), 12_345_600, "₹1,23,456"),
        (Currency("KWD", "en_US"), 120_050, "KWD 1,200.500"),
        (Currency("CHF", "en_US"), -1_000, "-CHF 10"),
        (Currency("CHF", "de_CH"), 120_050, "CHF 1'200.50"),
        (Currency("chips"), 120_050, "1,200.50"),
    ],
)
def test_an_amount_is_written_as_its_locale_writes_it(currency, cents, written):
    assert currency.write(cents).replace("\xa0", " ") == written


@pytest.mark.parametrize("typed", ["7.50", "7,50", "€7.50", "7,5 €", "EUR 7.50", "7.50eur"])
def test_an_amount_is_read_with_the_tables_own_sign(typed):
    assert parse_money(typed, Currency("EUR", "de_DE")) == 750


@pytest.mark.parametrize("locale", AWKWARD_LOCALES)
def test_what_the_table_writes_it_reads(locale):
    for money in (Currency(code, locale) for code in AWKWARD_CURRENCIES):
        for cents in amounts_in(money):
            written = money.write(cents)
            assert parse_money(written, money) == cents
            assert parse_money(money.with_signs_joined(written), money) == cents


def test_a_maximum_in_shekels_is_read_as_the_table_writes_it(save):
    written = Currency("ILS", "he_IL").write(200_00)
    path = save(f'[table]\ncurrency = "ILS"\nlocale = "he_IL"\n[casino]\nmax = "{written}"')
    assert load_settings(path).house.casino.limits(1).max_cents == 200_00
    script = save(f"bet 1 {written}\nroll 4 5\nroll 5 6", "script.txt")
    [played] = json_lines("play", script, "--dice", "manual", "--config", path)
    assert played["seats"]["1"]["out"] == 200_00


def test_a_toml_number_is_never_read_as_a_german_thousand(save):
    path = save('[table]\ncurrency = "chips"\nlocale = "de_DE"\n[casino]\nmax = 1.000')
    assert "two ways: write 1000 or 1.00" in refusal("odds", "--config", path)


def test_dinars_are_written_to_a_thousandth(save):
    house = load_settings(save('[table]\ncurrency = "KWD"\nchips = [0.250, 1.000, 5]\n')).house
    assert house.chips_cents == (25, 100, 500)


@pytest.mark.parametrize("typed", ["$5", "1.000", "1.00,50", "7,500 €"])
def test_another_currency_or_an_ambiguous_number_is_refused(typed):
    with pytest.raises(Refused, match="not an amount"):
        parse_money(typed, Currency("EUR", "de_DE"))


def test_a_script_is_dealt_in_the_tables_currency_which_its_journal_keeps(save, tmp_path):
    euros = save('[table]\ncurrency = "eur"\nlocale = "en-IE"\n')
    script = save("bet 1 €10\nroll 4 5\nroll 5 6\n", "script.txt")
    play = "play", script, "--dice", "manual", "--data", tmp_path / "data"
    assert "pay Jump €6, pay Out €10" in jumpbar(*play, "--config", euros).output
    assert json_lines(*play, "--config", euros)[0]["seats"]["1"]["jump"] == 2_000
    assert "pay Jump €6" in jumpbar("rounds", "--data", tmp_path / "data").output
    script.write_text("bet 1 10\n")
    assert "books are in EUR" in refusal(*play, "--config", save("format = 1", "usd.toml"))


def test_a_sign_may_stand_apart_in_any_game_and_a_transcript_keeps_it(save, tmp_path):
    euros, data = save('[table]\ncurrency = "EUR"\n'), tmp_path / "data"
    lines = """bet 1 10 € doubles € 5; roll 1 2; roll 1 2
        chouette 10 € Ann Bob Cy cube-and-result; wins box single; close
        sitting EUR 10 settlements loss-limit 90 €; roll 3 1; move 8/5 6/5
        settle black 4 €; accept"""
    script = save(lines.replace(";", "\n"), "script.txt")
    played = jumpbar("play", script, "--dice", "manual", "--data", data, "--config", euros)
    assert played.exit_code == 0, played.output
    assert "take Doubles €5" in played.output
    assert "$" not in played.output
    assert "settled: €4" in jumpbar("match", "export", "--data", data, "--sitting", 1).output
    assert any("settled: €4" in it.read_text() for it in write_transcripts(data, tmp_path / "usb"))


@pytest.mark.parametrize(("code", "chip"), [("KRW", 1_000), ("IDR", 5_000), ("VND", 10_000)])
def test_stakes_and_the_float_follow_chips_that_are_worth_thousands(save, code, chip):
    path = save(f'[table]\ncurrency = "{code}"\nchips = [{chip}, {5 * chip}, {100 * chip}]\n')
    rules = load_settings(path).house.backgammon
    assert (rules.min_stake_cents, rules.max_stake_cents) == (chip * 100, chip * 100_00)
    script = save(
        f"game backgammon\nsitting {5 * chip} cube-and-result\nwins white single", "s.txt"
    )
    assert f"{5 * chip:,}" in jumpbar("play", script, "--dice", "manual", "--config", path).stdout


def test_chips_may_have_colours(save):
    chips = '[0.5, { value = 1, color = "Light Blue" }, { value = 5, colour = "#F00" }]'
    house = load_settings(save(f"[table]\nchips = {chips}\n")).house
    assert house.chips_cents == (50, 100, 500)
    assert house.chip_colours == {100: "#add8e6", 500: "#ff0000"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('currency = "euros"', "line 2, table.currency: 'euros' is not a currency"),
        ('locale = "xx_YY"', "line 2, table.locale: 'xx_YY' is not a locale"),
        ('locale = "root"', "'root' is not a locale"),
        ('currency = "JPY"\nchips = [0.5, 1]', "line 3, table.chips: JPY has no coins under ¥1"),
        ('chips = [{ value = 1, colour = "reddish" }]', "'reddish' is not a colour"),
        ('chips = [{ colour = "red" }]', "Write a chip as 5"),
        ("a" + ".a" * 20_000 + " = 1", "line 2 has over 100 dots"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_setting_is_refused_at_its_line(save, text, cause):
    assert cause in refusal("odds", "--config", save(f"[table]\n{text}\n"))


def test_an_empty_file_is_not_the_defaults(save):
    assert "is empty" in refusal("odds", "--config", save("\n"))


NAMES = {
    "cp1252": [
        "Mesa Niño",
        "São João",
        "Conceição",
        "Café à Noël",
        "Città",
        "Léa Núñez",
        "Ann\u2019s €5 table",
    ],
    "cp1251": ["Стол Ивана"],
    "cp1253": ["Τραπέζι 1"],
    "cp1255": ["שולחן 1"],
    "cp932": ["テーブル1"],
    "gbk": ["一号桌"],
    "utf-8": ["€5", "É"],
    "utf-8-sig": ["Zoë"],
    "utf-16": ["Table 1", "Стол 1"],
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_name_survives_its_encoding(save, encoding):
    """A guess needs something to go on: English around a Western name, and little around others."""
    text = template() if encoding == "cp1252" else '[table]\nname = "Table 1"\n'
    for name in NAMES[encoding]:
        path = save(text.replace("Table 1", name) + "\x1a", encoding=encoding)
        assert load_settings(path).house.table_name == name


def test_many_dots_are_fine_outside_a_key(save):
    hosts = [f"screen{number}.pit.casino.example" for number in range(40)]
    assert [*load_settings(save(f"[screen]\nhosts = {hosts}\n")).screen.hosts] == hosts


def test_a_colour_from_the_screen_is_signed_for_by_its_name():
    art = (ROOT / "dealer_ui/static/lib/art.js").read_text(encoding="utf-8")
    offered = re.findall(r'^  (\w+): "(#\w{6})",$', art, re.MULTILINE)
    assert offered
    before = House(chips_cents=(500,))
    for name, colour in offered:
        after = House(chips_cents=(500,), chip_colours={500: colour})
        assert changes(before, after) == (f"Chips: $5 → $5 {name.lower()}",)


@pytest.mark.parametrize("locale", AWKWARD_LOCALES)
@pytest.mark.parametrize("code", ["EUR", "chips"])
def test_a_script_reads_a_stake_as_the_table_writes_it(save, locale, code):
    money = Currency(code, locale)
    script = save(f"chouette {money.write(12_000_00)} Ann Bob Cy", "script.txt")
    opened = read_script(script, money)[-1].step
    assert (opened.stake_cents, opened.names) == (12_000_00, ("Ann", "Bob", "Cy"))


def test_a_no_break_space_parts_words_where_it_groups_no_thousands(save):
    [(_, bet)] = read_script(save("bet\xa01\xa0100", "script.txt"), Currency())
    assert (bet.seat, bet.jump_cents) == (1, 100_00)
