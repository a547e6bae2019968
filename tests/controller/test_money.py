import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.house import DEFAULT_CHIPS_CENTS
from controller.money.amounts import MAX_CENTS, in_chips, parse_money
from controller.money.currency import Currency
from controller.refusal import Refused


@given(st.integers(0, MAX_CENTS))
def test_amounts_read_back_as_they_were_written(cents):
    assert parse_money(Currency().write(cents), Currency()) == cents


@pytest.mark.parametrize("text", ["", "$", "ten", "-5", "1.234", "7,50", "1e3", "9" * 12, "10."])
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(Refused):
        parse_money(text, Currency())


@given(st.integers(0, 200_000))
def test_chips_add_up_exactly(halves):
    chips = in_chips(halves * 50, DEFAULT_CHIPS_CENTS)
    assert sum(chip * count for chip, count in chips) == halves * 50


def test_chips_take_the_largest_that_leave_no_remainder():
    assert in_chips(63_150, DEFAULT_CHIPS_CENTS) == (
        (50_000, 1),
        (10_000, 1),
        (2_500, 1),
        (500, 1),
        (100, 1),
        (50, 1),
    )
    assert in_chips(300, [100, 250]) == ((100, 3),)
    assert in_chips(150, [100, 250]) is None


@pytest.mark.parametrize(
    ("currency", "typed", "cents"),
    [
        (Currency("EUR", "de_DE"), "1.200,50 €", 1200_50),
        (Currency("EUR", "de_DE"), "1.000 €", 1000_00),
        (Currency("EUR", "de_DE"), "7,5", 7_50),
        (Currency("EUR", "de_DE"), "1200,50", 1200_50),
        (Currency("EUR", "de_DE"), "7.50", 7_50),
        (Currency("EUR", "fr_FR"), "1 200,50 €", 1200_50),
        (Currency("CHF", "de_CH"), "CHF 1'200.50", 1200_50),
        (Currency("INR", "en_IN"), "₹1,00,000", 100_000_00),
    ],
)
def test_an_amount_is_read_as_its_table_writes_it(currency, typed, cents):
    assert parse_money(typed, currency) == parse_money(currency.write(cents), currency) == cents
