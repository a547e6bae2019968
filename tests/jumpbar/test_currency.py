import pytest

from controller.currency import Currency, use_currency
from controller.money import parse_dollars
from controller.refusal import Refused
from jumpbar.settings import load_settings
from tests.cli import json_lines, jumpbar, refusal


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
        (Currency("chips"), 120_050, "1,200.50"),
    ],
)
def test_an_amount_is_written_as_its_locale_writes_it(currency, cents, written):
    assert currency.write(cents).replace("\xa0", " ") == written


@pytest.mark.parametrize("typed", ["7.50", "7,50", "€7.50", "7,5 €", "EUR 7.50", "7.50eur"])
def test_an_amount_is_read_with_the_tables_own_sign(typed):
    use_currency(Currency("EUR", "de_DE"))
    assert parse_dollars(typed) == 750


@pytest.mark.parametrize("typed", ["$5", "1.000", "1.00,50"])
def test_another_currency_or_an_ambiguous_number_is_refused(typed):
    use_currency(Currency("EUR", "de_DE"))
    with pytest.raises(Refused, match="not an amount"):
        parse_dollars(typed)


def test_a_script_is_dealt_in_the_tables_currency_which_its_journal_keeps(save, tmp_path):
    euros = save('[table]\ncurrency = "eur"\nlocale = "en-IE"\n')
    script = save("bet 1 €10\nroll 4 5\nroll 5 6\n", "script.txt")
    play = "play", script, "--dice", "manual", "--data", tmp_path / "data"
    assert "pay Jump €6, pay Out €10" in jumpbar(*play, "--config", euros).output
    assert json_lines(*play, "--config", euros)[0]["seats"]["1"]["jump"] == 2_000
    script.write_text("bet 1 10\n")
    assert "books are in EUR" in refusal(*play)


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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Mesa Niño", "cp1252"), ("São João", "cp1252"), ("Стол Ивана", "cp1251"), ("€5", "utf-8")],
)
def test_a_name_survives_its_code_page(save, name, encoding):
    path = save(f'[table]\nname = "{name}"\n', encoding=encoding)
    assert load_settings(path).house.table_name == name
